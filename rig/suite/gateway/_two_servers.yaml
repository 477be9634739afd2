extends: _notes.yaml
servers:
  healthy:
    tools: [{ name: greet, description: Says hello., result: hello from healthy }]
    resources: []
    prompts: []
