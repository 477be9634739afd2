description: A result that has a requestState and asks for nothing is retried with that state, and the final result reaches the model.
kind: tolerance
level: may
spec: 2026-07-28 basic/patterns/mrtr#client-requirements-basic-workflow
protocol: strict
wait: 15s
servers:
  archive:
    revisions: "2026-07-28"
    tools:
      - name: export
        description: Exports the archive.
        results:
          - { resultType: input_required, requestState: half done }
          - the archive is exported
model:
  - call: { server: archive, tool: export }
  - say: All done
steps:
  - prompt: export it
  - expect_mcp: { server: archive, method: tools/call, params: { name: export, requestState: half done } }
    label: retried
  - expect_model: { tool_result: the archive is exported }
    label: result_arrives
