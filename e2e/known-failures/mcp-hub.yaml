version: 4.2.1
failures:
  gateway::cancellation: { step: 6, reason: It does not pass notifications/cancelled on to the server. }
  gateway::expired_session: { step: 7, reason: "After a 404 it keeps sending the old session id, and every call fails." }
  gateway::health: { step: 5, reason: "It logs that the server's transport has closed, but /api/health still says `connected`." }
  gateway::manage_remove: { step: 11, reason: "Its MCP endpoint still lists the tools of a server that /api/servers/stop has disabled." }
  gateway::pagination: { step: 3, reason: It reads only the first page of a server's tools. }
  gateway::restart_after_crash: { step: 6, reason: "It does not restart a server that has died; each call fails with `Not connected`." }
  gateway::upstream_handshake: { step: end, reason: It asks for resources and prompts although the server has declared neither. }
