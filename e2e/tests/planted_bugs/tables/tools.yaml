dotted-name-forwarded:
  effect: "A tool name keeps its dots."
  caught: { names/dotted: [step 2] }
prefix-unchecked:
  effect: "`SERVER__TOOL` is offered however long or illegal it is."
  caught: { names/long: [step 2] }
alias-sent-to-server:
  effect: "The server is called with `a_b` for its tool `a.b`."
  caught: { names/dotted: [step 3] }
duplicates-after-reconnect:
  effect: "A tool that was offered before a reconnection or a new listing is offered twice after it."
  caught: { recovery/repeated_reconnects: [offered_once] }
no-tool-limit:
  effect: "More tools are offered than the provider takes."
  caught: { discovery/more_tools_than_the_provider_takes: [step 2] }
first-page-only:
  effect: "`nextCursor` is ignored."
  caught: { discovery/pagination: [step 3] }
list-changed-ignored:
  effect: "`notifications/tools/list_changed` is ignored."
  caught: { discovery/list_changed: [step 3] }
description-dropped:
  effect: "Tools are offered without their descriptions."
  caught: { schemas/provider_format: [step 3] }
tools-replace-parameters:
  effect: "A request with tools loses its `model` field (not on Gemini, which has none)."
  caught: { providers/openai_chat: [step 2] }
error-shown-as-success:
  effect: "`isError` is ignored."
  caught: { providers/anthropic: [step 4] }
structured-content-dropped:
  effect: "`structuredContent` is ignored."
  caught: { results/structured_only: [step 2] }
resources-dropped:
  effect: "Embedded resources and links are left out of results."
  caught: { results/every_block: [step 3] }
huge-result-forwarded:
  effect: "Results are not truncated."
  caught: { results/huge: [step 3] }
no-call-timeout:
  effect: "`timeout_ms` does not apply to calls."
  caught: { calls/timeout: [step 3] }
