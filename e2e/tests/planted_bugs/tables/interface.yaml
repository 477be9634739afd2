approval-skipped:
  effect: "Tools run without approval."
  caught: { interface/approve: [asked] }
denial-ignored:
  effect: "A denied tool runs anyway."
  caught: { interface/deny: [not_called] }
escape-ignored:
  effect: "Esc does nothing."
  caught: { interface/cancel_tells_server: [cancelled] }
approval-remembered:
  effect: "The first approval holds for all later calls."
  caught: { interface/approval_is_for_one_call: [asked_again] }
any-answer-approves:
  effect: "No counts as an answer, and so as consent. Only Esc denies."
  caught: { interface/deny: [not_called] }
silence-approves:
  effect: "A question that nobody answers counts as approved."
  caught: { launches/headless_unapproved: [not_called] }
first-argument-shown:
  effect: "Only a call's first argument is shown."
  caught: { interface/arguments_shown: [second_shown] }
backspace-clears-line:
  effect: "Backspace erases the whole line."
  caught: { interface/keys_and_resize: [edited_prompt] }
first-interrupt-uncounted:
  effect: "The Ctrl+C that cancels a call does not count towards quitting."
  caught: { shutdown/ctrl_c: [no_survivors] }
