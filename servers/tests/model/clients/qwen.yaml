tool_name: "mcp__{server}__{tool}"
side_requests:
  - name: memory
    when: { system: managed memory extraction subagent }
  - name: utility
    when: { no_tools: true }
tool_search:
  tool: tool_search
  arguments: { query: "select:{name}" }
  listed_after: "## Deferred Tools"
