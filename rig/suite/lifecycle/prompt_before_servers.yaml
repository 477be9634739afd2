description: A prompt sent while a server is starting waits for its tools. Some clients prefer to answer at once.
kind: disputed
level: none
spec: 2025-11-25 basic/lifecycle#initialization
servers:
  slow:
    ready: false
    tools: [{ name: read, description: Reads the note., result: the note says hi }]
    faults:
      - { method: initialize, nth: 1, hold: true }
model:
  - say: Hello there
steps:
  - expect_mcp: { server: slow, fault: 1 }
    label: fault_fired
  - prompt: { text: greet me, confirm: false }
  - pause: 8s # the time in which a client that does not wait sends its request
  - server: { name: slow, release: true }
  - expect_model: { user_text: greet me }
    label: prompt_sent
  - expect_model: { offers: { server: slow, tool: read }, wait: 10s }
    label: offered
