description: With no request before it, a list or a call is answered in the form of 2026-07-28.
kind: requirement
level: must
spec: 2026-07-28 basic#statelessness
protocol: strict
extends: _stateless.yaml
each: { front: [stdio, http] }
front: { transport: "{{each.front}}", stateless: true }
steps:
  - list_tools:
    label: listed
  - expect_reply: { tools: [{ server: notes, tool: read }] }
    label: has_tool
  - expect_reply:
      path: result
      matches: { resultType: complete, ttlMs: { $absent: false }, cacheScope: { $regex: ^(public|private)$ } }
    label: caching_hints
  - call_tool: { server: notes, tool: read }
    label: answered
  - expect_reply: the note says hi
    label: works
  - expect_reply: { path: result.resultType, equals: complete }
    label: call_complete
