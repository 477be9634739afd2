tool_name: "mcp_{server}_{tool}"
side_requests:
  - name: router
    when: { has: /generationConfig/responseJsonSchema/properties/complexity_score }
    reply: { complexity_reasoning: scripted, complexity_score: 1 }
  - name: utility
    when: { path: ":generateContent" }
    reply: {}
injected_texts: ["^Binary content (of type|provided)"]
