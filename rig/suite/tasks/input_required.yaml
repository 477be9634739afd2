description: When a task needs input, the client asks for its result, which brings the server's question.
kind: requirement
level: { 2024-11-05: none, 2025-11-25: should }
spec: 2025-11-25 basic/utilities/tasks#input-required-status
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
        result: "bread for {{answer.content.name}}"
model:
  - call: { server: oven, tool: bake }
  - say: All done
steps:
  - prompt: bake some bread
    label: prompted
  - expect_mcp: { server: oven, method: tools/call, params: { task: {} }, wait: 15s }
    label: as_task
  - expect_mcp: { server: oven, method: tasks/result, params: { taskId: task-1 }, wait: 15s }
    label: result_awaited
  - expect_screen: { text: Who is asking, wait: 15s }
    label: shown
  - do: { action: accept_form, text: Ada }
    label: entered
  - expect_model: { tool_result: bread for Ada, wait: 15s }
    label: result_arrives
