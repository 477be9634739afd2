description: The client listens on a GET stream, and answers the server's request there with a POST.
kind: tolerance
level: may
spec: 2025-11-25 basic/transports#listening-for-messages-from-the-server
protocol: strict
servers:
  notes:
    preset: echo
    transport: http
steps:
  - expect_mcp: { server: notes, http: { method: GET, status: 200 }, wait: 10s }
    label: listens
  - server: { name: notes, request: { method: ping, id: unasked } }
  - expect_mcp: { server: notes, response_to: ping, message: { id: unasked, result: {} }, wait: 10s }
    label: answered
