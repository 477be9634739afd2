description: A tool that runs only as a task is called as one, once, and the task's result reaches the model.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: must }
spec: 2025-11-25 basic/utilities/tasks#tool-level-negotiation
protocol: strict
requires: [tasks]
servers:
  oven:
    capabilities: { tasks: { cancel: {}, requests: { tools: { call: {} } } } }
    tools:
      - name: bake
        description: Bakes bread.
        execution: { taskSupport: required }
        result: the bread is done
model:
  - call: { server: oven, tool: bake }
  - say: All done
steps:
  - prompt: bake some bread
    label: prompted
  - expect_mcp: { server: oven, method: tools/call, params: { task: {} }, count: 1, wait: 15s }
    label: as_task
  - expect_model: { tool_result: the bread is done, wait: 15s }
    label: result_arrives
