tool_name: "{server}-{tool}"
