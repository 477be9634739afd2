version: 2.1.358
failures:
  names::collisions: { step: model, reason: "It gives `get.it` and `get_it` the same name, and the model gets only the first." }
  recovery::restart_after_crash: { step: model, reason: It withdraws the tools of a stdio server that has died and does not start it again. }
  shutdown::launcher: { step: no_survivors, reason: "On quitting it signals only the server's own process, so that the server's child lives on." }
  stateless::ttl_expired: { step: listed_again, reason: "It keeps a list of tools whose ttlMs has run out, through two turns and a call." }
  stateless::ttl_invalid: { step: negative_ttl, reason: "It refuses a list of tools whose ttlMs is negative, and so loses the tools." }
