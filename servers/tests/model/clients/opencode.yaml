tool_name: "{server}_{tool}"
side_requests:
  - name: title
    when: { system: You are a title generator }
    reply: Untitled
injected_texts: ["^Attached .* from tool result", "^ERROR: Cannot read "]
