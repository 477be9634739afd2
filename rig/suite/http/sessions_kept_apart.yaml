description: Each of two HTTP servers gets its own session id and its own token.
kind: requirement
level: { 2025-03-26: must }
spec: 2025-11-25 basic/transports#session-management
protocol: strict
servers:
  north:
    transport: http
    bearer: north-token
    tools: [{ name: north_news, description: News of the north., result: snow has come }]
  south:
    transport: http
    bearer: south-token
    tools: [{ name: south_news, description: News of the south., result: figs are ripe }]
model:
  - call: { server: north, tool: north_news }
  - call: { server: south, tool: south_news }
  - say: All done
steps:
  - prompt: get all the news
  - expect_model: { tool_result: snow has come }
    label: north_works
  - expect_model: { tool_result: figs are ripe }
    label: south_works
  - expect_mcp: { http: { method: POST, status: 404 }, absent: true }
    label: own_session
  - expect_mcp: { server: north, http: {}, headers: { $contains: south-token }, absent: true }
    label: north_spared
  - expect_mcp: { server: south, http: {}, headers: { $contains: north-token }, absent: true }
    label: south_spared
