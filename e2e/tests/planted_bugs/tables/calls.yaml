no-call-timeout:
  effect: "`timeout_ms` does not apply to calls."
  caught: { calls/timeout: [timeout_reported] }
call-timeout-halved:
  effect: "A call gets half of its timeout."
  caught: { calls/timeout: [not_cut_short] }
call-timeout-tripled:
  effect: "A call gets three times its timeout."
  caught: { calls/timeout_on_time: [given_up] }
one-progress-token-for-all:
  effect: "Every request has the same progress token."
  caught: { calls/progress_tokens: [tokens_valid] }
numbers-sent-as-text:
  effect: "An argument that is a number is sent as a string."
  caught: { schemas/enums_and_formats: [number_kept], schemas/loose_types: [integer_kept] }
objects-sent-as-text:
  effect: "An argument that is an object is sent as JSON text."
  caught: { calls/object_argument: [arguments_kept], schemas/loose_types: [map_kept] }
texts-read-as-json:
  effect: "A string that looks like JSON is sent as what it looks like."
  caught: { calls/argument_values: [arguments_kept], schemas/enums_and_formats: [digits_kept] }
empty-arguments-pruned:
  effect: "Null and empty values are left out of the arguments."
  caught: { calls/argument_values: [arguments_kept], schemas/cyclic: [arguments_kept] }
filler-argument-sent:
  effect: "A call without arguments gets a made-up one."
  caught: { schemas/no_properties: [no_arguments] }
