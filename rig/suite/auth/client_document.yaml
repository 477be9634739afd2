# Conformance: auth/basic-cimd
description: >-
  Where the issuer takes client ID metadata documents, the client uses its document's URL, and does not register.
kind: requirement
spec: 2025-11-25 basic/authorization#client-id-metadata-documents
level: { 2025-11-25: should }
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
    oauth: { client_documents: true }
    ready: false
steps:
  - do: authorize
    label: signed_in
  - expect_mcp: { server: notes, method: tools/list, wait: 20s }
    label: listed
  - expect_mcp: { server: notes, oauth: { step: authorize, fields: { client_id: { $regex: '^https://[^/]+/.' } } }, wait: 2s }
    label: url_as_id
  - expect_mcp: { server: notes, oauth: { step: register }, absent: true }
    label: not_registered
