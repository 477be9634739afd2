description: A tool's name that ends in a space, which a header would lose, is sent in Mcp-Name as Base64.
kind: requirement
level: must
spec: 2026-07-28 basic/transports/streamable-http#value-encoding
protocol: strict
wait: 15s
servers:
  tailor:
    transport: http
    revisions: "2026-07-28"
    tools: [{ name: "size ", description: Tells the size., result: it is a medium }]
model:
  - call: { server: tailor, tool: "size " }
  - say: All done
steps:
  - prompt: which size
  - expect_mcp: { server: tailor, method: tools/call, params: { name: "size " }, headers: { mcp-name: "=?base64?c2l6ZSA=?=" } }
    label: encoded
  - expect_model: { tool_result: it is a medium }
    label: result_arrives
