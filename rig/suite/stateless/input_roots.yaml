description: A request for roots in a result is answered in the retry, under the server's key.
kind: requirement
level: must
spec: 2026-07-28 basic/patterns/mrtr#client-requirements-basic-workflow
protocol: strict
requires: [roots]
wait: 15s
servers:
  desk:
    revisions: "2026-07-28"
    tools:
      - name: index
        description: Indexes the folders.
        steps: [{ request: roots/list }]
        result: the folders are indexed
model:
  - call: { server: desk, tool: index }
  - say: All done
steps:
  - prompt: index the folders
  - expect_mcp: { server: desk, method: tools/call, params: { inputResponses: { input-1: { roots: { $absent: false } } } } }
    label: retried
  - expect_model: { tool_result: the folders are indexed }
    label: result_arrives
