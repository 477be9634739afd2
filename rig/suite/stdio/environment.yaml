description: >-
  A server inherits the client's variables, such as those that name a certificate authority. Some clients pass
  on only a few.
kind: disputed
level: none
spec: 2025-11-25 basic/transports#stdio
env: { REQUESTS_CA_BUNDLE: /etc/ssl/company.pem }
servers:
  probe: { preset: probe, only: env }
model:
  - call: { server: probe, tool: env, arguments: { name: REQUESTS_CA_BUNDLE } }
  - say: All done
steps:
  - prompt: look it up
  - expect_model: { tool_result: company.pem }
    label: inherited
