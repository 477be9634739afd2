description: An SVG and a mislabelled image do not make the provider refuse this turn or the next.
kind: tolerance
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
