description: The client stops waiting for a task that has failed, and the model is told.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: should }
spec: 2025-11-25 basic/utilities/tasks#getting-tasks
protocol: strict
requires: [tasks]
servers:
  oven:
    capabilities: { tasks: { cancel: {}, requests: { tools: { call: {} } } } }
    tools:
      - name: bake
        description: Bakes bread.
        execution: { taskSupport: required }
        steps:
          - wait: 300ms
        result: { isError: true, content: [{ type: text, text: the bread is burnt }] }
model:
  - call: { server: oven, tool: bake }
  - say: All done
steps:
  - prompt: bake some bread
    label: prompted
  - expect_mcp: { server: oven, method: tools/call, params: { task: {} }, wait: 15s }
    label: as_task
  # A client need not fetch the result of a failed task, so any words will do.
  - expect_model: { tool_result: { regex: "[a-z]" }, wait: 15s }
    label: result_arrives
