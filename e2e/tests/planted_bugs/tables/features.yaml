roots-unhandled:
  effect: "So is `roots/list`, though roots are advertised."
  caught: { requests/roots: [step 3] }
elicitation-declined-unseen:
  effect: "Forms are declined without being shown."
  caught: { elicitation/accept: [step 3] }
elicitation-untyped:
  effect: "All answers in a form are sent as strings."
  caught: { elicitation/typed_answer: [step 5] }
