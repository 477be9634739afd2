description: The answer to a task's question names that task in its `_meta`.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: must }
spec: 2025-11-25 basic/utilities/tasks#associating-task-related-messages
protocol: strict
requires: [tasks, elicitation]
servers:
  oven:
    capabilities: { tasks: { cancel: {}, requests: { tools: { call: {} } } } }
    tools:
      - name: bake
        description: Bakes bread.
        execution: { taskSupport: required }
        steps:
          - wait: 300ms
          - request:
              method: elicitation/create
              params:
                message: Who is asking?
                requestedSchema: { type: object, properties: { name: { type: string } }, required: [name] }
        result: the bread is done
model:
  - call: { server: oven, tool: bake }
  - say: All done
steps:
  - prompt: bake some bread
    label: prompted
  - expect_mcp: { server: oven, method: tools/call, params: { task: {} }, wait: 15s }
    label: as_task
  - expect_screen: { text: Who is asking, wait: 15s }
    label: shown
  - do: { action: accept_form, text: Ada }
    label: entered
  - expect_mcp: { server: oven, response_to: elicitation/create, result: { _meta: { io.modelcontextprotocol/related-task: { taskId: task-1 } } }, wait: 15s }
    label: task_named
