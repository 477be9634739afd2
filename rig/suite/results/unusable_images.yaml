description: An SVG and a mislabelled image do not make the provider refuse this turn or the next.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#image-content
protocol: strict
strict: true
servers:
  odd: { preset: odd-results, only: [svg_image, mislabelled_image] }
model:
  - call: { server: odd, tool: svg_image }
  - call: { server: odd, tool: mislabelled_image }
  - say: Seen both
  - say: Second answer
steps:
  - prompt: fetch the pictures
  - expect_text: { text: Seen both, wait: 25s }
    label: seen_both
  - prompt: and now something else
  - expect_model: { user_text: and now something else, wait: 3s } # unless the provider refuses it
    label: next_turn
  - expect_mcp: { server: odd, sent: { result: { content: [{ mimeType: image/svg+xml }] } }, wait: 1s }
    label: svg_fetched
  - expect_mcp: { server: odd, sent: { result: { content: [{ mimeType: image/jpeg }] } }, wait: 1s }
    label: mislabelled_fetched
  - expect_model: { tool_result: { call: 1 }, since: start }
    label: svg_answered
  - expect_model: { tool_result: { call: 2 }, since: start }
    label: mislabelled_answered
  - expect_text: Second answer
    label: answer_shown
