tool_name: "mcp__{server}__{tool}"
side_requests:
  - name: title
    when: { header: { x-codex-turn-metadata: thread_title } }
    reply: { title: Untitled }
tool_search:
  tool: tool_search
  arguments: { query: "{server} {tool}" }
code_mode:
  tool: exec
  list: "text(JSON.stringify(ALL_TOOLS.map(tool => tool.name)))"
  call: "text(await tools.{name}({arguments}))"
