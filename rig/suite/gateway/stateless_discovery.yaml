description: The reply to server/discover names 2026-07-28 and the tools capability, and says how it may be cached.
kind: requirement
level: must
spec: 2026-07-28 server/discover#response
protocol: strict
extends: _stateless.yaml
each: { front: [stdio, http] }
front: { transport: "{{each.front}}", stateless: true }
steps:
  - request: server/discover
    label: answered
  - expect_reply: { path: result.supportedVersions, contains: "2026-07-28" }
    label: names_revision
  - expect_reply: { path: result.capabilities.tools, matches: {} }
    label: declares_tools
  - expect_reply:
      path: result
      matches: { resultType: complete, ttlMs: { $absent: false }, cacheScope: { $regex: ^(public|private)$ } }
    label: caching_hints
