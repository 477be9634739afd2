servers:
  calc:
    tools:
      - name: look_up
        description: Looks a word up.
        inputSchema: { type: object, properties: { word: { type: string } } }
        result: "{{arguments.word}} is a bird"
model:
  - call: { server: calc, tool: look_up, arguments: { word: heron } }
  - say: Found the first
  - call: { server: calc, tool: look_up, arguments: { word: plover } }
  - say: Found the second
