description: When the user cancels the turn, the running task is cancelled by its id. A client may also let it run.
kind: tolerance
level: { 2024-11-05: none, 2025-11-25: may }
spec: 2025-11-25 basic/utilities/tasks#cancelling-tasks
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
          - hold: true
        result: the bread is done
model:
  - call: { server: oven, tool: bake }
  - { say: All done, optional: true }
steps:
  - prompt: bake some bread
    label: prompted
  - expect_mcp: { server: oven, method: tools/call, params: { task: {} }, wait: 15s }
    label: as_task
  - expect_mcp: { server: oven, message: { method: { $regex: ^tasks/(get|result)$ } }, wait: 15s }
    label: followed
  - do: cancel
    label: cancelled
  - expect_mcp: { server: oven, method: tasks/cancel, params: { taskId: task-1 }, wait: 15s }
    label: task_cancelled
