tool_name: "mcp__{server}__{tool}"
side_requests:
  - name: title
    when: { has: /output_config/format/schema/properties/title }
    reply: { title: Untitled }
  - name: utility
    when: { no_tools: true }
tool_search:
  tool: ToolSearch
  arguments: { query: "select:{name}" }
  listed_after: "following (deferred )?tools are (now )?available( via| again)"
  withdrawn_after: "following (deferred )?tools are no longer available"
injected_texts: ["^Tool loaded\\.$", "^\\[Request interrupted by user"]
