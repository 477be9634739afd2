description: Text blocks reach the model in their order and apart, with a repeated one and with letters outside ASCII.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#text-content
protocol: strict
servers:
  diary:
    tools:
      - name: read
        description: Reads the diary.
        result:
          content:
            - { type: text, text: woke up }
            - { type: text, text: rain }
            - { type: text, text: größe 日本 🎉 }
            - { type: text, text: rain }
            - { type: text, text: fell asleep }
model:
  - call: { server: diary, tool: read }
  - say: All done
steps:
  - prompt: read the diary
  - expect_model: { tool_result: größe 日本 🎉 }
    label: letters_kept
  - expect_model: { tool_result: { regex: '(?s)woke up.+rain.+größe.+rain.+fell asleep' } }
    label: blocks_kept
