dotted-name-forwarded:
  effect: "A tool name keeps its dots."
  caught: { names/dotted: [request_accepted] }
prefix-unchecked:
  effect: "`SERVER__TOOL` is offered however long or illegal it is."
  caught: { names/long: [request_accepted] }
alias-sent-to-server:
  effect: "The server is called with `a_b` for its tool `a.b`."
  caught: { names/dotted: [called] }
duplicates-after-reconnect:
  effect: "A tool that was offered before a reconnection or a new listing is offered twice after it."
  caught: { recovery/repeated_reconnects: [offered_once] }
no-tool-limit:
  effect: "More tools are offered than the provider takes."
  caught: { discovery/more_tools_than_the_provider_takes: [request_accepted] }
first-page-only:
  effect: "`nextCursor` is ignored."
  caught: { discovery/pagination: [last_page] }
list-changed-ignored:
  effect: "`notifications/tools/list_changed` is ignored."
  caught: { discovery/list_changed: [listed_again] }
description-dropped:
  effect: "Tools are offered without their descriptions."
  caught: { schemas/provider_format: [described] }
tools-replace-parameters:
  effect: "A request with tools loses its `model` field (not on Gemini, which has none)."
  caught: { providers/openai_chat: [step 2] }
name-cut-at-65:
  effect: "Names are cut one character too late."
  caught: { names/long: [request_accepted] }
name-sent-in-lower-case:
  effect: "The server is called with the tool's name in lower case."
  caught: { names/letter_case: [capital_kept] }
routed-by-tool-name:
  effect: "A call goes to the first server that has a tool of that name."
  caught: { names/collisions: [right_server], names/two_servers: [second_server] }
limit-off-by-one:
  effect: "One tool more is offered than the provider takes."
  caught: { discovery/more_tools_than_the_provider_takes: [request_accepted] }
limit-of-a-hundred:
  effect: "Only 100 tools are offered."
  caught: { discovery/hundred_tools: [model] }
none-offered-at-the-limit:
  effect: "With too many tools, none is offered."
  caught: { discovery/more_tools_than_the_provider_takes: [some_left] }
empty-list-declares-blank-tool:
  effect: "An empty list becomes one tool with an empty name."
  caught: { discovery/no_tools: [request_accepted] }
other-capability-hides-tools:
  effect: "A server that declares resources is not asked for tools."
  caught: { discovery/other_lists_fail: [model] }
list-timeout-in-seconds:
  effect: "For `tools/list`, the timeout's milliseconds are read as seconds."
  caught: { discovery/list_hangs: [takes_prompt] }
last-of-page-lost:
  effect: "Each page but the last loses its last tool."
  caught: { discovery/pagination: [end_of_page] }
short-page-ends-list:
  effect: "A page that is shorter than the first is taken for the last."
  caught: { discovery/uneven_pages: [past_short_page] }
empty-page-ends-list:
  effect: "An empty page is taken for the last."
  caught: { discovery/uneven_pages: [past_empty_page] }
cursor-trimmed:
  effect: "A cursor loses the spaces around it."
  caught: { discovery/opaque_cursors: [text_kept] }
cursor-read-as-number:
  effect: "A cursor of digits loses its leading zeros."
  caught: { discovery/opaque_cursors: [digits_kept] }
cursor-outlives-session:
  effect: "A new session's listing begins with the last cursor of the old one."
  caught: { discovery/cursors_after_reconnect: [no_stale_cursor] }
removed-tools-kept:
  effect: "A new list is added to the old one."
  caught: { discovery/list_changed: [removed_gone] }
new-list-read-as-difference:
  effect: "Of a new list, only the tools that were not there before are kept."
  caught: { discovery/list_changed: [unchanged_kept] }
first-schema-kept:
  effect: "A tool's converted schema is cached by its name."
  caught: { discovery/changed_definition: [new_schema] }
