description: A tool that says nothing of tasks is not called as one, although its server has them.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: must }
spec: 2025-11-25 basic/utilities/tasks#tool-level-negotiation
protocol: strict
servers:
  oven:
    capabilities: { tasks: { cancel: {}, requests: { tools: { call: {} } } } }
    tools:
      - name: bake
        description: Bakes bread.
        result: the bread is done
model:
  - call: { server: oven, tool: bake }
  - say: All done
steps:
  - prompt: bake some bread
    label: prompted
  - expect_mcp: { server: oven, method: tools/call, params: { task: { $absent: true } }, wait: 15s }
    label: no_task
