version: 4.2.1
failures:
  gateway::cancellation: { step: server_told, reason: It does not pass notifications/cancelled on to the server. }
  gateway::expired_session: { step: works_again, reason: "After a 404 it keeps sending the old session id, and every call fails." }
  gateway::health: { step: shown_as_failed, reason: "It logs that the server's transport has closed, but /api/health still says `connected`." }
  gateway::manage_remove: { step: tools_withdrawn, reason: "Its MCP endpoint still lists the tools of a server that /api/servers/stop has disabled." }
  gateway::pagination: { step: last_page, reason: It reads only the first page of a server's tools. }
  gateway::restart_after_crash: { step: works_again, reason: "It does not restart a server that has died; each call fails with `Not connected`." }
  gateway::upstream_handshake: { step: end, reason: It asks for resources and prompts although the server has declared neither. }
