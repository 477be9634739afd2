roots-unhandled:
  effect: "`roots/list` gets -32601, though roots are advertised."
  caught: { requests/roots: [answered] }
roots-undeclared:
  effect: "Roots are listed, but not declared."
  caught: { requests/roots: [declared] }
root-as-path:
  effect: "A root is a path, not a URI."
  caught: { requests/roots: [file_uris] }
root-not-encoded:
  effect: "A space in a root's URI stays a space."
  caught: { roots/encoded: [encoded] }
root-is-parent:
  effect: "The root is the folder above the project."
  caught: { roots/project_folder: [project_listed] }
roots-answered-once:
  effect: "The first list of roots is sent ever after."
  caught: { roots/changed: [new_root_listed] }
early-request-lost:
  effect: "`roots/list` is dropped until the tools are known."
  caught: { roots/right_after_handshake: [answered] }
elicitation-declined-unseen:
  effect: "Forms are declined without being shown."
  caught: { elicitation/accept: [shown] }
elicitation-untyped:
  effect: "All answers in a form are sent as strings."
  caught: { elicitation/typed_answer: [answer] }
answer-type-guessed:
  effect: "An answer that looks like a number is sent as one."
  caught: { elicitation/digits_stay_text: [answer] }
answer-keeps-enter:
  effect: "An answer ends with the Enter that submitted it."
  caught: { elicitation/accept: [answer] }
earlier-answer-kept:
  effect: "A second form gets the answer to the first."
  caught: { elicitation/second_form: [second_answer] }
decline-sent-as-cancel:
  effect: "Declining a form is sent as `cancel`."
  caught: { elicitation/decline: [answer] }
cancel-sent-as-decline:
  effect: "Dismissing a form is sent as `decline`."
  caught: { elicitation/cancel: [answer] }
first-server-named:
  effect: "Every form has the name of the server that started first."
  caught: { elicitation/server_named: [first_named, second_named] }
falsy-default-dropped:
  effect: "A default of 0 or false is taken for none."
  caught: { elicitation/defaults: [answer] }
choice-title-sent:
  effect: "A choice's title is sent in place of its value."
  caught: { elicitation/titled_choice: [answer] }
minimum-off-by-one:
  effect: "A number one below the minimum is let through."
  caught: { elicitation/below_minimum: [held_back] }
required-ignored:
  effect: "A required field may stay empty."
  caught: { elicitation/required_field: [held_back] }
backspace-is-text:
  effect: "Backspace is added to an answer, and erases nothing."
  caught: { elicitation/corrected_answer: [answer] }
invalid-params-as-internal:
  effect: "A request with bad parameters gets -32603."
  caught: { elicitation/undeclared_mode: [invalid_params] }
url-query-dropped:
  effect: "An address loses its query."
  caught: { elicitation/url_shown: [whole_address], elicitation/url_accepted: [opened] }
any-completion-closes-dialog:
  effect: "The completion of any elicitation closes the one that is open."
  caught: { elicitation/unknown_completion: [still_shown] }
refusal-only-reported:
  effect: "The user's no is shown, but the address is opened or the model asked."
  caught: { elicitation/url_declined: [not_opened], sampling/denied: [model_not_asked] }
sample-has-users-role:
  effect: "The model's reply goes to the server with the role `user`."
  caught: { sampling/approved: [reply] }
rejection-as-internal:
  effect: "A denied sampling request gets -32603."
  caught: { sampling/rejection_code: [code] }
preview-of-first-line:
  effect: "The user sees only the first line of a sampling request."
  caught: { sampling/prompt_shown: [end_shown] }
last-message-only:
  effect: "Only the last message of a sampling request reaches the model."
  caught: { sampling/earlier_messages: [first] }
sampling-gets-the-chat:
  effect: "A sampling request is added to the user's chat."
  caught: { sampling/chat_kept_out: [no_chat] }
max-tokens-is-the-clients:
  effect: "A sampling request has the client's own limit of tokens."
  caught: { sampling/max_tokens: [limited] }
sampling-tools-ignored:
  effect: "The tools of a sampling request are dropped without a word."
  caught: { sampling/undeclared_tools: [refused] }
prompt-name-mangled:
  effect: "A prompt is fetched with `-` for each `_` of its name."
  caught: { prompts/run: [fetched] }
prompt-arguments-reversed:
  effect: "Values are paired with a prompt's arguments from the last."
  caught: { prompts/arguments: [values] }
prompt-argument-lowercased:
  effect: "The values of a prompt's arguments lose their capitals."
  caught: { prompts/arguments: [values] }
optional-argument-filled:
  effect: "An argument that is left out is sent as `undefined`."
  caught: { prompts/optional_argument: [left_out] }
only-tools-paginated:
  effect: "`nextCursor` is followed only for tools."
  caught: { prompts/pagination: [text_arrives], resources/pagination: [text_arrives] }
prompts-listed-once:
  effect: "The first list of prompts is kept."
  caught: { prompts/list_changed: [new_text_arrives] }
prompt-fetched-once:
  effect: "The first text of a prompt is kept."
  caught: { prompts/fetched_again: [fresh_text] }
first-message-only:
  effect: "Only a prompt's first message is used."
  caught: { prompts/several_messages: [middle] }
prompt-text-quoted:
  effect: "A prompt's text reaches the model as a JSON string."
  caught: { prompts/verbatim: [unchanged] }
embedded-resource-as-link:
  effect: "A resource in a prompt is reduced to its URI."
  caught: { prompts/embedded_resource: [resource_arrives] }
failed-fetch-never-ends:
  effect: "An error for a prompt or a resource is not taken for the reply."
  caught: { prompts/get_fails: [chat_goes_on], resources/not_found: [chat_goes_on] }
no-tools-no-server:
  effect: "A server without tools is taken to have nothing."
  caught: { prompts/without_tools: [text_arrives] }
resource-cut-short:
  effect: "A resource ends after 1,024 characters."
  caught: { resources/read: [whole_text] }
first-content-only:
  effect: "Only the first part of a resource is used."
  caught: { resources/several_contents: [second] }
resources-listed-once:
  effect: "The first list of resources is kept."
  caught: { resources/list_changed: [new_text_arrives] }
resource-cached-by-uri:
  effect: "The first text of a resource is kept."
  caught: { resources/read_again: [fresh_text] }
uri-decoded:
  effect: "A URI is percent-decoded before it is read."
  caught: { resources/uri_unchanged: [fetched] }
completion-one-key-behind:
  effect: "Suggestions are asked for without the last key."
  caught: { completion/template_variable: [asked] }
completion-context-emptied:
  effect: "The earlier arguments are left out of a request for suggestions."
  caught: { completion/prompt_argument: [asked] }
completion-only-delayed:
  effect: "Each key's request for suggestions is put off, but none is dropped."
  caught: { completion/debounced: [few_requests] }
completions-assumed:
  effect: "Every server is taken to have suggestions."
  caught: { completion/undeclared: [not_asked] }
completion-off-after-error:
  effect: "After one error, no suggestion is shown again."
  caught: { completion/after_error: [suggested] }
clear-drops-tools:
  effect: "The tools are attached to the first conversation only."
  caught: { interface/tools_after_clear: [second_result, prompted_again, model] }
task-by-server-alone:
  effect: "Every tool of a server with tasks is called as a task."
  caught: { tasks/tool_without_tasks: [no_task] }
task-by-tool-alone:
  effect: "A tool's `taskSupport` is believed without the server's capability."
  caught: { tasks/server_without_tasks: [no_task] }
task-taken-for-result:
  effect: "The model gets the new task in place of its result."
  caught: { tasks/required: [result_arrives] }
poll-interval-in-wrong-unit:
  effect: "`pollInterval` is read as microseconds."
  caught: { tasks/poll_interval: [few_polls] }
failed-task-polled-on:
  effect: "A failed task is taken for a working one."
  caught: { tasks/failed: [result_arrives] }
waiting-task-polled-on:
  effect: "A task that needs input is taken for a working one."
  caught: { tasks/input_required: [result_awaited] }
task-cancelled-by-other-id:
  effect: "`tasks/cancel` has a counter in place of the task's id."
  caught: { tasks/cancel: [task_cancelled] }
answer-without-its-task:
  effect: "The answer to a task's question loses its `_meta`."
  caught: { tasks/answer_names_task: [task_named] }
