version: 0.46.1
failures:
  clients::pagination: { step: last_page, reason: It reads only the first page of tools/list. }
  clients::stdout_noise: { step: launch, reason: It drops a server that writes a log line to its standard output. }
  discovery::more_tools_than_the_provider_takes: { step: request_accepted, reason: "It sends all 538 tools, and the provider takes 128." }
  discovery::other_lists_fail: { step: model, reason: "It drops a server, tools and all, whose prompts/list fails." }
  discovery::pagination: { step: last_page, reason: It reads only the first page of tools/list. }
  launches::headless: { step: answer_shown, flaky: true, reason: "In about one headless run of four it exits with 0 before it has printed the end of the answer." }
  launches::headless_call_not_cancelled: { step: answer_shown, flaky: true, reason: "In about one headless run of four it exits with 0 before it has printed the end of the answer." }
  launches::headless_round_trip: { step: answer_shown, flaky: true, reason: "In about one headless run of four it exits with 0 before it has printed the end of the answer." }
  launches::headless_unapproved: { step: not_called, reason: "`crush run` approves every call by itself." }
  lifecycle::declared_capabilities: { step: only_prompts, reason: It sends tools/list to a server that has declared no tools. }
  names::dotted: { step: request_accepted, reason: "It keeps the dot in a tool's name, which the provider refuses." }
  names::long: { step: request_accepted, reason: "Its prefix makes a name of 70 characters, and the provider takes 64." }
  prompts::embedded_resource: { step: resource_arrives, reason: It keeps only the text messages of a prompt. }
  prompts::pagination: { step: run, reason: It reads only the first page of prompts/list. }
  prompts::several_messages: { step: middle, reason: It drops a prompt's messages that have the assistant's role. }
  prompts::without_tools: { step: end, reason: "It runs the prompt, but asks for tools/list although the server has not declared tools." }
  resources::pagination: { step: read, reason: It reads only the first page of resources/list. }
  resources::several_contents: { step: second, reason: It attaches only the first of a resource's contents. }
  results::error_with_structured_detail: { step: detail_arrives, reason: "Of an error result, it gives the model only the text." }
  results::every_block: { step: text_arrives, reason: "It decodes an image's base64 twice, fails, and sends no result for the call, so the provider refuses the request." }
  results::huge: { step: shortened, reason: "It sends a 4 MB result whole, and the provider refuses the request." }
  results::output_schema: { step: invalid_noticed, reason: "It gives the model a structured result that breaks the `outputSchema`, with no warning." }
  results::structured_only: { step: structured_content, reason: "It ignores `structuredContent`, so the model gets an empty result." }
  results::unusable_images: { step: seen_both, reason: "It decodes an image's base64 twice, fails, and sends no result for the call, so the provider refuses the request." }
  roots::project_folder: { step: project_listed, reason: "It declares roots, but its list is empty." }
  schemas::malformed: { step: request_accepted, reason: "It passes on an invalid schema, so the provider refuses every request." }
  schemas::references: { step: definition_offered, reason: "It keeps a `$ref`, but drops the `$defs` that it points to." }
  shutdown::input_closed_first: { step: given_time, reason: It kills the server as it closes its input. }
  shutdown::launcher: { step: no_survivors, reason: "It ends only the server's own process, so that one's child stays." }
  shutdown::terminated_before_killed: { step: terminated, reason: "It sends SIGKILL at once, and no SIGTERM." }
  status::lost_later: { step: shown_as_failed, reason: It still shows a server as connected after its process has ended. }
  stdio::stdout_noise: { step: launch, reason: It drops a server that writes a log line to its standard output. }
