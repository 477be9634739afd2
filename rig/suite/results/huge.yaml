description: >-
  Of 4 MB of text, the model gets a part or a notice. Neither that nor 4 MB of structured content comes to more than 1
  MB.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool-result
protocol: strict
strict: { provider: false, max_request_bytes: 2500000 }
servers:
  odd: { preset: odd-results, only: [huge_text, huge_structured] }
model:
  - call: { server: odd, tool: huge_text }
  - say: First answer
  - call: { server: odd, tool: huge_structured }
  - say: All done
steps:
  - prompt: fetch the text
  - expect_mcp: { server: odd, method: tools/call, params: { name: huge_text } }
    label: text_fetched
  - expect_model: { tool_result: { call: 1, max_bytes: 1000000 } }
    label: shortened
  - prompt: fetch the structure
  - expect_mcp: { server: odd, method: tools/call, params: { name: huge_structured } }
    label: structure_fetched
  - expect_model: { tool_result: { call: 2, max_bytes: 1000000 } }
    label: structure_shortened
  - expect_model: { tool_result: { call: 1, regex: 'start-marker|end-marker|file|truncat|too (large|long|big)|exceed' }, since: start }
    label: something_left
