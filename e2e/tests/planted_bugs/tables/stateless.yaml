fallback-on-one-code:
  effect: "Only error -32601 to `server/discover` leads to `initialize`."
  caught: { revisions/fallback_to_initialize: [step 2] }
