description: >-
  4 MB of text, and then of structured content, is cut or put in a file, and does not overflow the model's
  context.
kind: tolerance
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
  - expect_model: { tool_result: { max_bytes: 2000000, without: text-marker } }
    label: shortened
  - prompt: fetch the structure
  - expect_mcp: { server: odd, method: tools/call, params: { name: huge_structured } }
  - expect_model: { tool_result: { max_bytes: 2000000 } }
