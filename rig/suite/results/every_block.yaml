description: >-
  Of a result with text, an image, audio, a resource and a link, the model gets the text, the resource's text and the
  link.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool-result
protocol: strict
strict: true
servers:
  odd: { preset: odd-results, only: every_block }
model:
  - call: { server: odd, tool: every_block }
  - say: All done
steps:
  - prompt: use the tool
  - expect_model: { tool_result: text-marker, wait: 20s }
    label: text_arrives
  - expect_model: { tool_result: embedded-marker }
    label: resource_text
  - expect_model: { tool_result: "test://link-marker" }
    label: resource_link
  - expect_text: All done
    label: answer_shown
