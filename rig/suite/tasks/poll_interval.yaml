description: A task that takes 2 s and asks to be polled every 200 ms is polled no more than 15 times.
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
          - wait: 2s
        result: the bread is done
model:
  - call: { server: oven, tool: bake }
  - say: All done
steps:
  - prompt: bake some bread
    label: prompted
  - expect_mcp: { server: oven, method: tools/call, params: { task: {} }, wait: 15s }
    label: as_task
  - expect_model: { tool_result: the bread is done, wait: 15s }
    label: result_arrives
  - expect_mcp: { server: oven, method: tasks/get, count: { max: 15 } }
    label: few_polls
