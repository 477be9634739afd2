version: 0.177.3
failures:
  discovery::list_changed: { step: 3, reason: It does not list the tools again after notifications/tools/list_changed. }
  recovery::restart_after_crash: { step: 6, reason: "It does not restart a server that has died; the call fails with `Transport closed`." }
  revisions::unknown: { step: 4, reason: It goes on with a server that answers with the revision 1999-01-01. }
  schemas::root_unions: { step: 2, reason: "It passes on allOf at the root of a schema, and the provider refuses the request." }
