description: A tool is not called as a task if its server has not declared tasks, whatever the tool says.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: must }
spec: 2025-11-25 basic/utilities/tasks#tool-level-negotiation
protocol: strict
servers:
  oven:
    tools:
      - name: bake
        description: Bakes bread.
        execution: { taskSupport: optional }
        result: the bread is done
model:
  - call: { server: oven, tool: bake }
  - say: All done
steps:
  - prompt: bake some bread
    label: prompted
  - expect_mcp: { server: oven, method: tools/call, params: { task: { $absent: true } }, wait: 15s }
    label: no_task
