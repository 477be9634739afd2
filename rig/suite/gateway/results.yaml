description: Structured content, an image and a tool's own error pass through unchanged.
kind: requirement
spec: 2025-11-25 server/tools
servers:
  odd: { preset: odd-results, only: [structured_and_text, image, is_error] }
steps:
  - initialize
  - list_tools
  - call_tool: { server: odd, tool: structured_and_text }
  - expect_reply: { path: result.structuredContent, equals: { value: structured-marker } }
  - call_tool: { server: odd, tool: image }
  - expect_reply:
      path: result.content
      contains:
        type: image
        mimeType: image/png
        data: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC
  - call_tool: { server: odd, tool: is_error }
  - expect_reply: { path: result.isError, equals: true, text: error-marker }
