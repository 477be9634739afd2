approval-skipped:
  effect: "Tools run without approval."
  caught: { interface/approve: [step 2] }
denial-ignored:
  effect: "A denied tool runs anyway."
  caught: { interface/deny: [step 5] }
escape-ignored:
  effect: "Esc does nothing."
  caught: { interface/cancel_tells_server: [step 3] }
