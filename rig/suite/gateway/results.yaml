description: Structured content, an image between two texts, and a tool's own error pass through unchanged.
kind: tolerance
level: none
spec: 2025-11-25 server/tools#tool-result
protocol: strict
servers:
  odd:
    preset: odd-results
    only: [structured_and_text, is_error]
    tools:
      - name: chart
        description: Draws a chart.
        result:
          content: &blocks
            - { type: text, text: above the chart }
            - type: image
              mimeType: image/png
              data: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC
            - { type: text, text: below the chart }
    resources: []
    prompts: []
steps:
  - initialize:
    label: greeted
  - list_tools:
    label: listed
  - call_tool: { server: odd, tool: structured_and_text }
    label: structure_answered
  - expect_reply: { path: result.structuredContent, equals: { value: structured-marker } }
    label: structure_kept
  - call_tool: { server: odd, tool: chart }
    label: blocks_answered
  - expect_reply: { path: result.content, matches: *blocks }
    label: blocks_kept
  - call_tool: { server: odd, tool: is_error }
    label: error_answered
  - expect_reply: { path: result.isError, equals: true, text: error-marker }
    label: error_kept
