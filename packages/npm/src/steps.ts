// Generated from the table of steps: `REWRITE_GENERATED=1 cargo test --workspace --test docs generated`.

/** What may stand beside any verb. */
export interface StepOptions {
  /** A name for this step. */
  label?: string;
  /** What looks like a slip in this step is meant. */
  meant?: boolean;
}

/** A method for each verb. */
export abstract class Steps {
  protected abstract step(verb: string, value: unknown, options?: StepOptions): Promise<void>;

  /** Starts the client, or the case's `command`, in the same home. The screen starts empty. */
  launch(value?: LaunchStep | null, options?: StepOptions): Promise<void> {
    return this.step("launch", value, options);
  }

  /** Runs a program to its end, on pipes, with the client's environment. */
  run(value: ReadonlyArray<string | number | boolean> | RunStepFields, options?: StepOptions): Promise<void> {
    return this.step("run", value, options);
  }

  /** Types key by key. `"\r"` is Enter. */
  type(value: string | number | boolean, options?: StepOptions): Promise<void> {
    return this.step("type", value, options);
  }

  /** Sends text at once; bracketed if the program asked for that. */
  paste(value: string | number | boolean, options?: StepOptions): Promise<void> {
    return this.step("paste", value, options);
  }

  /** Presses a key, or each of a list. */
  press(value: Key | ReadonlyArray<Key>, options?: StepOptions): Promise<void> {
    return this.step("press", value, options);
  }

  /** Clicks on a text or a cell, or turns the wheel. */
  click(value: Click, options?: StepOptions): Promise<void> {
    return this.step("click", value, options);
  }

  /** Changes the terminal's size. */
  resize(value: ResizeStep, options?: StepOptions): Promise<void> {
    return this.step("resize", value, options);
  }

  /** Sends this signal to the client's own process. */
  signal(value: string | number | boolean, options?: StepOptions): Promise<void> {
    return this.step("signal", value, options);
  }

  /** Submits text as the profile says, and waits until the model has it. */
  prompt(value: string | number | boolean | PromptStepFields, options?: StepOptions): Promise<void> {
    return this.step("prompt", value, options);
  }

  /** Runs a profile's action, such as `list_tools`, `approve`, `deny`, `cancel` or `quit`. */
  do(value: string | number | boolean | DoStepFields, options?: StepOptions): Promise<void> {
    return this.step("do", value, options);
  }

  /** Changes a server in mid-case. */
  server(value: ServerChange, options?: StepOptions): Promise<void> {
    return this.step("server", value, options);
  }

  /** A fixed pause. Prefer an expectation. */
  pause(value: Duration, options?: StepOptions): Promise<void> {
    return this.step("pause", value, options);
  }

  /** Calls a tool through a gateway. */
  callTool(value: string | number | boolean | FrontCall, options?: StepOptions): Promise<void> {
    return this.step("call_tool", value, options);
  }

  /** Sends any request to a gateway. */
  request(value: string | number | boolean | FrontMessage, options?: StepOptions): Promise<void> {
    return this.step("request", value, options);
  }

  /** Sends any notification to a gateway. */
  notify(value: string | number | boolean | FrontMessage, options?: StepOptions): Promise<void> {
    return this.step("notify", value, options);
  }

  /** Sends a gateway one line or one HTTP body, unchanged. */
  sendRaw(value: string | number | boolean, options?: StepOptions): Promise<void> {
    return this.step("send_raw", value, options);
  }

  /** Sends a plain HTTP request to a gateway's port. */
  probe(value: string | number | boolean | Probe, options?: StepOptions): Promise<void> {
    return this.step("probe", value, options);
  }

  /** Checks a gateway's reply to the last request. */
  expectReply(value: ReplyExpectation, options?: StepOptions): Promise<void> {
    return this.step("expect_reply", value, options);
  }

  /** A gateway sent this by itself. */
  expectNotification(value: string | number | boolean | ExpectNotificationStepFields, options?: StepOptions): Promise<void> {
    return this.step("expect_notification", value, options);
  }

  /** The text is on the screen or in its scrollback, or was written since the last input. */
  expectText(value: Text, options?: StepOptions): Promise<void> {
    return this.step("expect_text", value, options);
  }

  /** The text is not there at the end of the turn, nor at the next input. */
  expectNoText(value: Text, options?: StepOptions): Promise<void> {
    return this.step("expect_no_text", value, options);
  }

  /** The text is visible now. */
  expectScreen(value: Text, options?: StepOptions): Promise<void> {
    return this.step("expect_screen", value, options);
  }

  /** The text was shown, and has stayed away. */
  expectGone(value: Text, options?: StepOptions): Promise<void> {
    return this.step("expect_gone", value, options);
  }

  /** The text is in the window's title. */
  expectTitle(value: Text, options?: StepOptions): Promise<void> {
    return this.step("expect_title", value, options);
  }

  /** A text has this style. */
  expectStyle(value: StyleExpectation, options?: StepOptions): Promise<void> {
    return this.step("expect_style", value, options);
  }

  /** The cursor rests here. */
  expectCursor(value: CursorExpectation, options?: StepOptions): Promise<void> {
    return this.step("expect_cursor", value, options);
  }

  /** The screen is as stored. */
  expectSnapshot(value: Snapshot, options?: StepOptions): Promise<void> {
    return this.step("expect_snapshot", value, options);
  }

  /** A file in the sandbox is like this. */
  expectFile(value: FileExpectation, options?: StepOptions): Promise<void> {
    return this.step("expect_file", value, options);
  }

  /** The last `run` or headless prompt wrote this to its standard output. */
  expectStdout(value: OutputExpectation, options?: StepOptions): Promise<void> {
    return this.step("expect_stdout", value, options);
  }

  /** The last `run` or headless prompt wrote this to its standard error. */
  expectStderr(value: OutputExpectation, options?: StepOptions): Promise<void> {
    return this.step("expect_stderr", value, options);
  }

  /** The last launch, `run` or headless prompt has ended with this code or signal. */
  expectExit(value: string | number | ExpectExitStepFields, options?: StepOptions): Promise<void> {
    return this.step("expect_exit", value, options);
  }

  /** A server sees this. Each such step takes a different event. */
  expectMcp(value: McpExpectation, options?: StepOptions): Promise<void> {
    return this.step("expect_mcp", value, options);
  }

  /** A main request of this turn meets all of this. */
  expectModel(value: ModelExpectation, options?: StepOptions): Promise<void> {
    return this.step("expect_model", value, options);
  }

  /** Lets the model's held reply go. */
  releaseModel(options?: StepOptions): Promise<void> {
    return this.step("release_model", undefined, options);
  }

  /** Plays the browser for a client that only prints its OAuth URL. */
  openAuthorizationUrl(options?: StepOptions): Promise<void> {
    return this.step("open_authorization_url", undefined, options);
  }

  /** Makes the handshake with a gateway. At a stateless front, sends `server/discover` and listens for changes. */
  initialize(options?: StepOptions): Promise<void> {
    return this.step("initialize", undefined, options);
  }

  /** Reads every page of a gateway's tools. */
  listTools(options?: StepOptions): Promise<void> {
    return this.step("list_tools", undefined, options);
  }

  /** Ends the session with a gateway. */
  disconnect(options?: StepOptions): Promise<void> {
    return this.step("disconnect", undefined, options);
  }

  /** The model has nothing more to do, and the client shows that it is idle. */
  expectIdle(options?: StepOptions): Promise<void> {
    return this.step("expect_idle", undefined, options);
  }

  /** The client has ended without a crash, and so has every process that it started. */
  expectNoSurvivors(options?: StepOptions): Promise<void> {
    return this.step("expect_no_survivors", undefined, options);
  }
}

export interface CaseRequiresFields {
  /** What the profile must support. */
  features?: string | ReadonlyArray<string>;
  /** The variables that must be set. They reach the client, and are masked in all output. */
  env?: string | ReadonlyArray<string>;
}

/** The terminal's size; 120 by 40 by default. */
export interface CaseTerminal {
  cols?: number | null;
  rows?: number | null;
}

/** What a client talks to, and the steps to play. */
export interface Case {
  /** What the case shows. */
  description?: string | number | boolean | null;
  /** What the case tests. */
  kind?: "requirement" | "tolerance" | "disputed" | null;
  /** How strongly the specification asks for it. A map gives each level by the revision from which it holds. */
  level?: "must" | "should" | "may" | "none" | Record<string, "must" | "should" | "may" | "none"> | null;
  /** The section of the specification, as in `2025-11-25 basic/lifecycle#timeouts`. */
  spec?: string | number | boolean | null;
  /** `--tag` selects by these. */
  tags?: string | number | boolean | ReadonlyArray<string | number | boolean>;
  /** Another file, whose keys this one starts from. Maps merge, `null` removes, and anything else replaces. */
  extends?: string | null;
  /** Skips the case, for this reason. */
  skip?: string | number | boolean | null;
  /** With `headless`, each `prompt` is one run of the client without a terminal. */
  mode?: "interactive" | "headless" | null;
  /** With `false`, nothing starts before a `launch` step. */
  launch?: boolean | null;
  /** Added to the profile's or the command's arguments, for every launch. */
  args?: ReadonlyArray<string | number | boolean>;
  /** A program and its arguments, to run with no profile. */
  command?: ReadonlyArray<string | number | boolean> | null;
  /** Limits the case to these profiles, and to those that extend them. */
  clients?: string | ReadonlyArray<string> | null;
  /** Features and, in capitals, environment variables. The case is skipped without them. */
  requires?: string | ReadonlyArray<string> | CaseRequiresFields;
  /** The MCP servers that the rig plays, by name. */
  servers?: Record<string, ServerSpec>;
  /** Where the gateway under test speaks MCP as a server. */
  front?: Transport | Front | null;
  /** Servers that are started but left out of the gateway's configuration. */
  withheld?: ReadonlyArray<string>;
  /** The model's main turns, in order. */
  model?: ReadonlyArray<Turn>;
  /** A live model in the script's place. The case is skipped unless `MCP_RIG_LIVE=1`. */
  live?: Live | null;
  /** How the client talks to its model, as under `model` in a profile. */
  model_rules?: ClientRules | null;
  /** Makes the model refuse the requests that a provider would. */
  strict?: Strictness;
  /** With `strict`, a violation by the client fails the case. */
  protocol?: "warn" | "strict" | null;
  /** With `ask`, the client asks before each call. */
  approval?: "allow" | "ask" | null;
  /** With `host`, the client is on the host's network. */
  network?: "loopback" | "host";
  /** The terminal's size; 120 by 40 by default. */
  terminal?: CaseTerminal | null;
  /** How long each expectation waits. */
  wait?: Duration;
  /** A limit on the whole case. */
  timeout?: Duration;
  /** The client's environment variables. */
  env?: Record<string, string | number | boolean>;
  /** Text by path, relative to the project or beginning with `~/`. */
  files?: Record<string, string | number | boolean>;
  /** Files and folders beside the case, by the path that they are copied to. `.` is the project, and `~` the home. */
  copy?: Record<string, string>;
  /** Merged into the client's JSON or TOML files, by path. */
  merge?: Record<string, Record<string, unknown>>;
  /** Merged into the client's own settings. */
  settings?: Record<string, unknown> | null;
}

export interface ServerSpecPagesItem {
  /** How many entries it has. */
  size: number;
  /** The cursor that leads on from it. */
  next_cursor: string;
}

/** One entry under `servers:` in a case. `docs/fixtures.md` describes the format. */
export interface ServerSpec {
  /** Ready-made servers to start from. */
  preset?: Preset | ReadonlyArray<Preset>;
  /** How many tools `many-tools` has; 150 by default. */
  count?: number | null;
  /** Keeps just these tools of the presets. */
  only?: string | ReadonlyArray<string>;
  /** How the client reaches the server. */
  transport?: Transport;
  /** With `false`, the first step does not wait for this server. */
  ready?: boolean | null;
  /** With `false`, the server exists, but the client is not told of it. */
  configured?: boolean | null;
  /** Which of the client's settings it is written into. */
  scope?: ServerScope | null;
  /** Merged into the client's own entry for this server. */
  client_settings?: unknown;
  /** The timeout that the client is configured with for this server. */
  timeout?: Duration;
  /** When the server misbehaves, and how. */
  faults?: ReadonlyArray<Fault>;
  /** The revisions that it speaks; by default, all with a handshake. */
  revisions?: Revision | ReadonlyArray<Revision>;
  /** A JSON merge patch over `serverInfo`. */
  server_info?: unknown;
  /** The server's instructions to the model. */
  instructions?: string | null;
  /** A JSON merge patch over the declared capabilities. */
  capabilities?: Record<string, unknown>;
  /** With `false`, changes are neither declared nor announced. */
  list_changed?: boolean | null;
  /** Entries in one page of any list; by default there is no paging. */
  page_size?: number | null;
  /** The first pages of any list, one by one. One more has the rest. */
  pages?: ReadonlyArray<ServerSpecPagesItem>;
  /** A longer message is refused; 16MiB by default. */
  max_message_size?: ByteSize | null;
  /** Its tools. */
  tools?: ReadonlyArray<FixtureTool>;
  /** Its resources. */
  resources?: ReadonlyArray<FixtureResource> | null;
  /** Its resource templates. */
  resource_templates?: ReadonlyArray<FixtureResourceTemplate>;
  /** Its prompts. */
  prompts?: ReadonlyArray<FixturePrompt> | null;
  /** How it behaves over HTTP. */
  http?: HttpOptions;
  /** Headers that the client is configured to send. */
  headers?: Record<string, string | number | boolean>;
  /** Serves HTTPS with this kind of certificate. */
  tls?: Certificate | null;
  /** Demands this token. */
  bearer?: string | number | boolean | Bearer;
  /** Adds an OAuth 2.1 server on the same origin. */
  oauth?: true | OAuthOptions;
  /** A real stdio server, which answers in the fixture's place: its program and arguments. */
  command?: ReadonlyArray<string | number | boolean>;
  /** Variables for `command`. */
  env?: Record<string, string | number | boolean>;
  /** The working folder of `command`, relative to the file. */
  cwd?: string | null;
  /** With `host`, `command` runs outside the sandbox: with the network, and your home and variables. */
  network?: "host" | null;
  /** A real HTTP server, which answers in the fixture's place. */
  url?: string | null;
  /** Headers to send to `url`. */
  url_headers?: Record<string, string | number | boolean>;
  /** The revisions that it speaks; by default, all with a handshake. */
  revision?: Revision | ReadonlyArray<Revision>;
}

export type Preset = "cyclic-schema" | "echo" | "empty" | "everything" | "many-tools" | "odd-names" | "odd-results" | "odd-schemas" | "probe" | "sloppy";

/** How a client reaches a server. */
export type Transport = "stdio" | "http" | "sse";

/** Which of the client's settings a server is written into. */
export type ServerScope = "user" | "project";

/** A duration with its unit, such as `500ms`, `2.5s` or `1m 30s`. */
export type Duration = string | 0;

/** One entry of a server's `faults`. `docs/fixtures.md` lists the selectors and effects. */
export interface Fault {
  /** Selects each start of the server, or each new TCP connection, instead of requests. */
  at?: FaultMoment | null;
  /** Selects requests or notifications with this method. */
  method?: string | null;
  /** Selects calls of this tool. */
  tool?: string | null;
  /** Selects HTTP requests to the MCP endpoint by their verb. */
  http?: HttpVerb | null;
  /** Selects HTTP requests for another path, such as `/token`. */
  path?: string | null;
  /** Only this match or these matches, counted from 1 across restarts. */
  nth?: number | ReadonlyArray<number>;
  /** From this match on. */
  from?: number | null;
  /** At most this often. */
  times?: number | null;
  /** Lets the case pass although the fault never fired. */
  optional?: boolean;
  /** Takes a `method` or `tool` that looks like a mistake. */
  force?: boolean;
  /** Writes this to standard error. */
  stderr?: string | null;
  /** Writes this much to standard error, and blocks while the pipe is full. */
  stderr_flood?: ByteSize | null;
  /** Writes a line that is no message; over HTTP, an event. */
  raw_line?: string | null;
  /** Sends an unsolicited `notifications/initialized`. */
  initialized?: boolean;
  /** Sends a notification. */
  notify?: string | number | boolean | ServerNotification;
  /** Sends a request, and does not wait for the answer. */
  request?: string | number | boolean | ServerRequest;
  /** Sends a response with an id that the client never used. */
  wrong_id?: boolean;
  /** Waits this long. */
  delay?: Duration;
  /** Waits for the action `release`. */
  hold?: boolean;
  /** Goes on only once the client has cancelled the request. */
  late?: boolean;
  /** Never answers. */
  hang?: boolean;
  /** Answers with this JSON-RPC error. */
  error?: RpcError | null;
  /** Answers with this result. */
  result?: unknown;
  /** Lays a JSON merge patch over the result. */
  patch?: unknown;
  /** Pads the reply by this much, in `_meta`. */
  oversized?: ByteSize | null;
  /** Sends half of the reply as if it were whole. */
  malformed?: boolean;
  /** Sends the reply twice. */
  duplicate?: boolean;
  /** Writes the reply in single bytes. */
  byte_by_byte?: boolean;
  /** Exits with this code. */
  crash?: number | null;
  /** Exits with this code after half of the reply. */
  crash_mid_reply?: number | null;
  /** Exits with this code after the reply. */
  crash_after_reply?: number | null;
  /** The process stays when its input closes. */
  ignore_eof?: boolean;
  /** The process survives SIGTERM, SIGINT, SIGHUP and SIGQUIT. */
  ignore_sigterm?: boolean;
  /** The process starts a child that ignores those signals. */
  grandchild?: boolean;
  /** Answers with this HTTP status. */
  status?: number | null;
  /** The headers of the answer with `status`. */
  headers?: Record<string, string | number | boolean>;
  /** The body of the answer with `status`. */
  body?: string | null;
  /** Ends the event stream cleanly before the reply. */
  drop_stream?: boolean;
  /** Closes the TCP connection without a response. */
  drop_connection?: boolean;
  /** Forgets the session, and answers 404. */
  expire_session?: boolean;
  /** Ends the life of all access tokens, and answers 401. */
  expire_token?: boolean;
  /** Closes all connections, and stops listening for this long. */
  refuse_connections?: Duration;
}

export type FaultMoment = "start" | "connect" | "request";

export type HttpVerb = "GET" | "POST" | "DELETE";

/** A number of bytes, such as `512`, `64KiB` or `2MB`. */
export type ByteSize = number | string;

/** A notification to the client. */
export interface ServerNotification {
  /** Its method. */
  method: string;
  /** Its parameters. */
  params?: unknown;
}

/** A request to the client. */
export interface ServerRequest {
  /** Its method. */
  method: string;
  /** Its parameters. */
  params?: unknown;
  /** Its id; by default a number that the server has not used in this session. */
  id?: unknown;
  /** Take the id of the client's own pending request, which is legal and confuses some clients. */
  same_id?: boolean;
  /** In a call's steps: send it even if the client did not declare the capability. */
  force?: boolean;
}

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

/** A revision of the Model Context Protocol. */
export type Revision = "2024-11-05" | "2025-03-26" | "2025-06-18" | "2025-11-25" | "2026-07-28";

/** A tool: MCP's own fields, passed on untouched, and what using it does. */
export interface FixtureTool {
  name: string;
  /** What the client is told about it. */
  description?: unknown;
  /** Its name for people. */
  title?: unknown;
  /** A list of `{src, mimeType, sizes}`. */
  icons?: unknown;
  /** Anything, passed on to the client. */
  _meta?: unknown;
  /** Fields to pass on to the client although they look like mistakes. */
  extra_fields?: Record<string, unknown>;
  /** The whole MCP result, or a string for one piece of text. */
  result?: unknown;
  /** One result for each use; the last one repeats. */
  results?: ReadonlyArray<unknown>;
  /** What happens before the result. */
  steps?: ReadonlyArray<CallStep>;
  /** For prompts and templates: the values to offer for each argument. */
  completions?: Record<string, ReadonlyArray<string | number | boolean>>;
  /** The JSON Schema of its arguments; `null` leaves the field out. */
  inputSchema?: unknown;
  /** The JSON Schema of its structured result. */
  outputSchema?: unknown;
  /** Whether it can run as a task. */
  execution?: unknown;
  /** Hints such as `readOnlyHint`. */
  annotations?: unknown;
  [key: string]: unknown;
}

/** Pauses. */
export interface CallStepWait {
  /** Pauses. */
  wait: Duration;
}

/** Pauses until the action `release`. */
export interface CallStepHold {
  /** Pauses until the action `release`. */
  hold: Yes;
}

/** Reports progress, if the call has a progress token. */
export interface CallStepProgressProgress {
  progress: number;
  total?: number | null;
  message?: string | null;
}

/** Reports progress, if the call has a progress token. */
export interface CallStepProgress {
  /** Reports progress, if the call has a progress token. */
  progress: CallStepProgressProgress;
}

/** Reports progress at an interval, `times` times. */
export interface CallStepWorkWork {
  times: number;
  every: Duration;
}

/** Reports progress at an interval, `times` times. */
export interface CallStepWork {
  /** Reports progress at an interval, `times` times. */
  work: CallStepWorkWork;
}

/** Logs, if the client's level lets it. */
export interface CallStepLogLog {
  level?: LogLevel;
  logger?: string | null;
  data: unknown;
}

/** Logs, if the client's level lets it. */
export interface CallStepLog {
  /** Logs, if the client's level lets it. */
  log: CallStepLogLog;
}

/** Sends a notification. */
export interface CallStepNotify {
  /** Sends a notification. */
  notify: string | number | boolean | ServerNotification;
}

/** Asks the client, and waits for its answer. */
export interface CallStepRequest {
  /** Asks the client, and waits for its answer. */
  request: string | number | boolean | ServerRequest;
}

/** Replaces the tools, and tells the clients. */
export interface CallStepSetTools {
  /** Replaces the tools, and tells the clients. */
  set_tools: ReadonlyArray<FixtureTool>;
}

/** Adds tools, replacing any of the same name, and tells the clients. */
export interface CallStepAddTools {
  /** Adds tools, replacing any of the same name, and tells the clients. */
  add_tools: ReadonlyArray<FixtureTool>;
}

/** Removes tools by name, and tells the clients. */
export interface CallStepRemoveTools {
  /** Removes tools by name, and tells the clients. */
  remove_tools: ReadonlyArray<string>;
}

/** With `http.resumable`, ends the call's event stream; the rest waits for the client to resume it. */
export interface CallStepDropStream {
  /** With `http.resumable`, ends the call's event stream; the rest waits for the client to resume it. */
  drop_stream: Yes;
}

/** Something that a call does before it returns. */
export type CallStep = CallStepWait | CallStepHold | CallStepProgress | CallStepWork | CallStepLog | CallStepNotify | CallStepRequest | CallStepSetTools | CallStepAddTools | CallStepRemoveTools | CallStepDropStream;

export type Yes = true;

export type LogLevel = "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency";

/** A resource: MCP's own fields, passed on untouched, and what using it does. */
export interface FixtureResource {
  uri: string;
  /** What the client is told about it. */
  description?: unknown;
  /** Its name for people. */
  title?: unknown;
  /** A list of `{src, mimeType, sizes}`. */
  icons?: unknown;
  /** Anything, passed on to the client. */
  _meta?: unknown;
  /** Fields to pass on to the client although they look like mistakes. */
  extra_fields?: Record<string, unknown>;
  /** The whole MCP result, or a string for one piece of text. */
  result?: unknown;
  /** One result for each use; the last one repeats. */
  results?: ReadonlyArray<unknown>;
  /** What happens before the result. */
  steps?: ReadonlyArray<CallStep>;
  /** For prompts and templates: the values to offer for each argument. */
  completions?: Record<string, ReadonlyArray<string | number | boolean>>;
  /** The type of its content. */
  mimeType?: unknown;
  [key: string]: unknown;
}

/** A resource template: MCP's own fields, passed on untouched, and what using it does. */
export interface FixtureResourceTemplate {
  uriTemplate: string;
  /** What the client is told about it. */
  description?: unknown;
  /** Its name for people. */
  title?: unknown;
  /** A list of `{src, mimeType, sizes}`. */
  icons?: unknown;
  /** Anything, passed on to the client. */
  _meta?: unknown;
  /** Fields to pass on to the client although they look like mistakes. */
  extra_fields?: Record<string, unknown>;
  /** The whole MCP result, or a string for one piece of text. */
  result?: unknown;
  /** One result for each use; the last one repeats. */
  results?: ReadonlyArray<unknown>;
  /** What happens before the result. */
  steps?: ReadonlyArray<CallStep>;
  /** For prompts and templates: the values to offer for each argument. */
  completions?: Record<string, ReadonlyArray<string | number | boolean>>;
  /** The type of its content. */
  mimeType?: unknown;
  [key: string]: unknown;
}

/** A prompt: MCP's own fields, passed on untouched, and what using it does. */
export interface FixturePrompt {
  name: string;
  /** What the client is told about it. */
  description?: unknown;
  /** Its name for people. */
  title?: unknown;
  /** A list of `{src, mimeType, sizes}`. */
  icons?: unknown;
  /** Anything, passed on to the client. */
  _meta?: unknown;
  /** Fields to pass on to the client although they look like mistakes. */
  extra_fields?: Record<string, unknown>;
  /** The whole MCP result, or a string for one piece of text. */
  result?: unknown;
  /** One result for each use; the last one repeats. */
  results?: ReadonlyArray<unknown>;
  /** What happens before the result. */
  steps?: ReadonlyArray<CallStep>;
  /** For prompts and templates: the values to offer for each argument. */
  completions?: Record<string, ReadonlyArray<string | number | boolean>>;
  /** A list of `{name, description, required}`. */
  arguments?: unknown;
  [key: string]: unknown;
}

export interface HttpOptions {
  /** The endpoint; `/mcp` by default. */
  path?: UrlPath;
  /** The form of a reply to a POST. */
  replies?: Replies;
  /** With `false`, no session id is issued. */
  sessions?: boolean;
  /** With `false`, GET answers 405. */
  get_stream?: boolean;
  /** Events have ids, and `Last-Event-ID` replays them. */
  resumable?: boolean;
  /** The `retry` field of event streams. */
  retry?: Duration;
  /** What ends a line in event streams. */
  line_ending?: LineEnding;
  /** Ends a chunk after each CR and each LF. */
  split_line_endings?: boolean;
  /** With `false`, a connection closes after one response. */
  keep_alive?: boolean;
  /** Closes a connection that brings no request for this long. */
  idle_timeout?: Duration;
  /** A connection beyond this number gets 503. */
  max_connections?: number | null;
}

export type UrlPath = string;

export type Replies = "json" | "sse" | "auto";

export type LineEnding = "lf" | "crlf" | "cr";

export type Certificate = "valid" | "expired" | "wrong-name" | "untrusted" | "wrong_name";

export interface Bearer {
  /** What the server demands. */
  token: string;
  /** Whether the client is configured to send it. */
  given?: boolean;
}

export interface OAuthOptions {
  /** How long an access token works; an hour by default. */
  token_lifetime?: Duration;
  /** Whether refresh tokens are issued. */
  refresh?: boolean;
  /** Whether `/register` exists. */
  registration?: boolean;
  /** A client that is registered from the start. */
  client_id?: string | null;
  /** That client's secret. */
  client_secret?: string | null;
  /** Whether the client under test is configured with `client_id` and `client_secret`. */
  client_given?: boolean;
  /** Whether an https URL is taken as a client's id, and the metadata says so. */
  client_documents?: boolean;
  /** The only way in which `/token` takes a client. Registration issues a secret if that needs one. */
  authentication?: Authentication | null;
  /** Refuses an authorization or token request without `resource`. */
  require_resource?: boolean;
  /** Advertised in the 401 and in the metadata. */
  scopes?: ReadonlyArray<string>;
  /** A token without all of these gets 403. */
  required_scopes?: ReadonlyArray<string>;
  /** Likewise for the calls of each tool. */
  tool_scopes?: Record<string, ReadonlyArray<string>>;
  /** Puts the issuer and its endpoints under this path. */
  issuer_path?: UrlPath;
  /** Where the protected resource's metadata can be found. */
  resource_metadata?: ResourceMetadata;
  /** Which well-known document describes the issuer. */
  discovery?: Discovery;
  /** The user refuses. */
  deny?: boolean;
  /** A JSON merge patch over the protected resource's metadata. `{{origin}}` is the server's own. */
  resource_metadata_patch?: Record<string, unknown>;
  /** Likewise over the authorization server's metadata. */
  server_metadata_patch?: Record<string, unknown>;
  /** Likewise over the query with which the browser returns to the client. */
  callback_patch?: Record<string, unknown>;
}

/** How a client proves itself at `/token`. */
export type Authentication = "none" | "client_secret_basic" | "client_secret_post";

/** How a client can find the protected resource's metadata. */
export type ResourceMetadata = "both" | "advertised" | "well-known" | "absent";

/** Which well-known document describes the authorization server. */
export type Discovery = "oauth" | "openid";

/** The side of a gateway that its clients talk to.  An HTTP front listens on 127.0.0.1, at the port that `{{port}}` gives it. */
export interface Front {
  /** `stdio`, `http` (streamable) or `sse`. */
  transport: Transport;
  /** The rig speaks revision 2026-07-28 there, which has no handshake. */
  stateless?: boolean;
  /** The endpoint. With `{server}` in it, each server has its own. */
  path?: string | null;
  /** For a gateway whose port cannot be set. */
  port?: number | null;
  /** Sent with every HTTP request. */
  headers?: Record<string, string | number | boolean>;
  /** The gateway's name for a tool, from `{server}` and `{tool}`. */
  tool_name?: string | null;
  /** Added to the program's own. */
  args?: ReadonlyArray<string | number | boolean>;
}

/** What the model does with one request: an entry of a case's `model:` list. */
export interface Turn {
  /** Answers the next side request that the rule of this name recognises, instead of a main request. */
  side?: string | null;
  /** Reasons before it answers. */
  reasoning?: string | number | boolean | Reasoning;
  /** Answers with this text, before any calls. */
  say?: string | number | boolean;
  /** Calls a tool. */
  call?: Call | null;
  /** Calls several tools at once. */
  calls?: ReadonlyArray<Call> | null;
  /** Answers with an HTTP error. */
  error?: number | ApiError;
  /** The token counts that the reply reports. */
  usage?: TokenUsage | null;
  /** How many characters each chunk of a stream has. In a list, the last size repeats. */
  chunk_size?: number | ReadonlyArray<number>;
  /** Breaks the reply after it has begun. */
  broken?: Breakage | null;
  /** Waits this long before answering. */
  delay?: Duration;
  /** Sends nothing until a `release_model` step. */
  hold?: boolean;
  /** Gives this error or broken reply to every retry; with `side`, any reply to every such request. */
  repeat?: boolean;
  /** The turn may stay unused. */
  optional?: boolean;
}

/** What the model thinks before it answers. */
export interface Reasoning {
  /** The thoughts. */
  text: string | number | boolean;
  /** What the client must send back with them, where the API has that. */
  signature?: string;
}

/** A call of a tool. */
export interface Call {
  /** The tool's server. Without it, the tool is one of the client's own. */
  server?: string | number | boolean;
  /** The tool, as its server names it. */
  tool: string | number | boolean;
  /** The arguments; none by default. */
  arguments?: Record<string, unknown>;
  /** Calls it even if the client does not offer it. */
  force?: boolean;
}

/** An error in the provider's shape. */
export interface ApiError {
  /** The HTTP status. */
  status: number;
  /** What the error says. */
  message?: string | number | boolean;
  /** The error's code, which only OpenAI's shape has. */
  code?: string | number | boolean;
  /** When the client may try again. */
  retry_after?: Duration;
}

/** The token counts of a reply. */
export interface TokenUsage {
  /** The tokens of the request. */
  input?: number;
  /** The tokens of the reply. */
  output?: number;
  /** The part of `input` that came from a cache. */
  cached?: number;
  /** The part of `output` that is reasoning. */
  reasoning?: number;
}

/** How a reply goes wrong after it has begun. */
export type Breakage = "cut" | "unfinished" | "garbled";

/** A model endpoint that answers in the script's place: a case's `live:` key. */
export interface Live {
  /** The endpoint's address, as its provider's SDK takes it. */
  base_url: string;
  /** The name of the environment variable that holds the key. */
  key_env?: string | null;
  /** The endpoint needs no key. */
  no_key?: boolean;
  /** The model's name, in place of the one that the client asks for. */
  model?: string | number | boolean | null;
  /** The endpoint's API; the client's by default. With `chat`, any client's requests are translated. */
  api?: Api | null;
  /** The most requests that one run may send; 50 by default. */
  max_requests?: number | null;
}

/** A provider's API. */
export type Api = "chat" | "responses" | "anthropic" | "gemini" | "ollama";

/** How one client talks to its model: the `model:` section of its profile. */
export interface ClientRules {
  /** How the client names a server's tool, such as `mcp__{server}__{tool}`. */
  tool_name?: string | null;
  /** Requests outside the conversation, such as titles. The first matching rule wins. */
  side_requests?: ReadonlyArray<SideRule>;
  /** How to load a deferred tool. */
  tool_search?: ToolSearch | null;
  /** How to reach tools from a code tool. */
  code_mode?: CodeMode | null;
  /** Regular expressions for user text that the client adds by itself. */
  injected_texts?: ReadonlyArray<string>;
  /** A regular expression for a prompt of the profile's own, whose first group names a tool to call. */
  errand?: string | null;
}

/** All of these must hold. */
export interface SideRuleWhen {
  /** The path or query contains this. */
  path?: string | null;
  /** Each header contains its text. */
  header?: Record<string, string | number | boolean>;
  /** The system or developer text contains this. */
  system?: string | number | boolean;
  /** The last user text after the model's last word contains this. */
  last_user_text?: string | number | boolean;
  /** The body has a value at this JSON pointer. */
  has?: string | null;
  /** The body has exactly these values at these JSON pointers. */
  equals?: Record<string, unknown>;
  /** The request declares no tools. */
  no_tools?: boolean;
}

/** Recognises a request that is not part of the conversation, and answers it. */
export interface SideRule {
  /** What the journal calls such a request. */
  name: string;
  /** All of these must hold. */
  when: SideRuleWhen;
  /** The model's text. A map or list is sent as JSON text. */
  reply?: unknown;
  /** The whole JSON response, for a path that belongs to none of the APIs. */
  body?: unknown;
}

export interface ToolSearch {
  /** The search tool's name. */
  tool: string;
  /** Its arguments, with `{name}`, `{server}` and `{tool}` filled in. */
  arguments: Record<string, unknown>;
  /** How many names one search takes as its `{name}`, joined by commas. */
  at_once?: number | null;
  /** Introduces the names of deferred tools. Without it, the client hides them. */
  listed_after?: string | null;
  /** Introduces the names of tools that are no longer available. */
  withdrawn_after?: string | null;
  /** Voids the earlier lists, for a client that gives a whole new one. */
  reset_by?: string | null;
  /** For a client that never declares what a search finds: the tool through which that is called. */
  dispatcher?: Dispatcher | null;
}

export interface Dispatcher {
  /** The dispatcher's name. */
  tool: string;
  /** Its argument for the name of the tool to call. */
  name_key: string;
  /** Its argument for that tool's arguments. */
  arguments_key: string;
}

export interface CodeMode {
  /** The code tool's name. */
  tool: string;
  /** Code that prints the names of all tools as a JSON array. */
  list: string;
  /** Code that prints a line of JSON for each tool in the array `{names}`: its `name`, `description`, and that text's `length`. */
  describe?: string | null;
  /** Code that calls `{name}` with the JSON `{arguments}` and prints the result. */
  call: string;
}

export interface StrictnessFields {
  /** With `false`, the provider's rules are left out. */
  provider?: boolean | null;
  /** Rules to apply on every API and to every tool. */
  also?: ReadonlyArray<StrictRule>;
  /** Rules to leave out. */
  except?: ReadonlyArray<StrictRule>;
  /** The largest body. */
  max_request_bytes?: number | null;
  /** The most declared tools, the client's own included. */
  max_tools?: number | null;
  /** The longest tool's name. */
  max_name_length?: number | null;
  /** A regular expression that every tool's name must match. */
  name_pattern?: string | null;
  /** The deepest schema; the root is level 1. */
  max_schema_depth?: number | null;
  /** Keywords that no schema may use. */
  forbidden_keywords?: ReadonlyArray<string> | null;
  /** Formats that no schema may use. */
  forbidden_formats?: ReadonlyArray<string> | null;
  /** No `$ref` may lead back to itself. */
  no_recursion?: boolean;
  /** The media types that images may have. */
  image_types?: ReadonlyArray<string> | null;
}

/** Makes the model refuse what its real provider would. A map adds limits. */
export type Strictness = boolean | StrictnessFields;

export type StrictRule = "openai-name-pattern" | "openai-name-length" | "openai-tool-count" | "openai-root-object" | "openai-root-keywords" | "openai-root-properties" | "openai-array-items" | "openai-required-list" | "openai-strict-closed" | "openai-strict-required" | "openai-strict-formats" | "openai-image-types" | "openai-image-bytes" | "openai-image-url" | "openai-call-result" | "openai-result-call" | "openai-call-output" | "openai-output-call" | "anthropic-name" | "anthropic-unique-names" | "anthropic-property-keys" | "anthropic-root-keywords" | "anthropic-valid-schema" | "anthropic-image-types" | "anthropic-image-base64" | "anthropic-image-bytes" | "anthropic-call-result" | "anthropic-result-call" | "gemini-name-pattern" | "gemini-name-length" | "gemini-tool-count" | "gemini-unique-names" | "gemini-keywords" | "gemini-single-type" | "gemini-type-required" | "gemini-string-enums" | "gemini-formats" | "gemini-refs-resolve" | "gemini-required-loops" | "gemini-image-types" | "gemini-image-base64" | "gemini-call-result" | "gemini-result-call" | "ollama-image-base64" | "ollama-properties";

/** Starts the client, or the case's `command`, in the same home. The screen starts empty. */
export interface LaunchStep {
  /** Added to the arguments, for this launch. */
  args?: ReadonlyArray<string | number | boolean>;
  /** Added to the environment, for this launch. */
  env?: Record<string, string | number | boolean>;
  /** Goes on with the last conversation. */
  resume?: boolean;
  /** With `false`, the next step does not wait until the client is ready. */
  ready?: boolean | null;
}

export interface RunStepFields {
  /** The program and its arguments. `{{program}}` is the client's executable. */
  command: ReadonlyArray<string | number | boolean>;
  /** What it reads. */
  stdin?: string | number | boolean;
  /** With `true`, its input never ends. */
  stdin_open?: boolean;
  /** Added to the client's environment. */
  env?: Record<string, string | number | boolean>;
  /** How long it may take; as long as an exit by default. */
  wait?: Duration;
}

/** Changes the terminal's size. */
export interface ResizeStep {
  /** The width. */
  cols: number;
  /** The height. */
  rows: number;
}

export interface PromptStepFields {
  /** What is submitted. */
  text: string | number | boolean;
  /** With `false`, it waits neither for the turn before nor for the model. */
  confirm?: boolean | null;
}

export interface DoStepFields {
  /** The name of one of the profile's actions. */
  action: string;
  /** Fills `{{server}}`; the first server by default. */
  server?: string | null;
  /** Fills `{{text}}`. */
  text?: string | number | boolean | null;
  /** Fills `{{name}}`: the name of a prompt or a resource. */
  name?: string | null;
  /** Fills `{{uri}}`. */
  uri?: string | null;
}

/** A message that a gateway is expected to send by itself. */
export interface ExpectNotificationStepFields {
  /** Its method. */
  method: string;
  /** A subset of its parameters. */
  params?: Subset | null;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

export interface ExpectExitStepFields {
  /** The exit code. */
  code?: number | null;
  /** The signal that ended it, such as `INT`. */
  signal?: string | number | boolean | null;
  /** How long to wait; a minute by default. */
  wait?: Duration;
}

/** A character or a key's name, after any of `ctrl+`, `alt+` and `shift+`. */
export type Key = "enter" | "return" | "tab" | "esc" | "escape" | "backspace" | "space" | "up" | "down" | "right" | "left" | "home" | "end" | "insert" | "delete" | "del" | "pageup" | "pgup" | "pagedown" | "pgdn" | "f1" | "f2" | "f3" | "f4" | "f5" | "f6" | "f7" | "f8" | "f9" | "f10" | "f11" | "f12" | "focusin" | "focusout" | string | number;

export interface ClickFields {
  /** Clicks the middle of this text. */
  text?: string | number | boolean;
  /** Clicks the middle of what this regex matches. */
  regex?: string | number | boolean;
  /** Rejects a match with a letter, digit or `_` beside it. */
  word?: boolean;
  /** Which occurrence, in reading order from 1. Without it there must be just one. */
  nth?: number | null;
  /** With `col`, a cell. The top row is 1. */
  row?: number | null;
  /** With `row`, a cell. The first column is 1. */
  col?: number | null;
  /** The left one by default. */
  button?: MouseButton;
  /** 2 for a double click, or the notches of the wheel. */
  times?: number | null;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

/** A click, or a turn of the wheel, on a visible text or on a cell. */
export type Click = string | number | boolean | ClickFields;

/** A mouse button, or a turn of the wheel. */
export type MouseButton = "left" | "middle" | "right" | "wheel_up" | "wheel_down";

/** Replaces the tools, and tells the clients. */
export interface ServerChangeSetTools {
  /** Replaces the tools, and tells the clients. */
  set_tools: ReadonlyArray<FixtureTool>;
  /** The server's name. */
  name: string;
}

/** Adds tools, replacing any of the same name, and tells the clients. */
export interface ServerChangeAddTools {
  /** Adds tools, replacing any of the same name, and tells the clients. */
  add_tools: ReadonlyArray<FixtureTool>;
  /** The server's name. */
  name: string;
}

/** Removes tools by name, and tells the clients. */
export interface ServerChangeRemoveTools {
  /** Removes tools by name, and tells the clients. */
  remove_tools: ReadonlyArray<string>;
  /** The server's name. */
  name: string;
}

/** Changes what a tool returns. */
export interface ServerChangeSetResultSetResult {
  /** The tool's name. */
  tool: string;
  /** A whole MCP result, or a string for one block of text. */
  result: unknown;
}

/** Changes what a tool returns. */
export interface ServerChangeSetResult {
  /** Changes what a tool returns. */
  set_result: ServerChangeSetResultSetResult;
  /** The server's name. */
  name: string;
}

/** Replaces the resources, and tells the clients. */
export interface ServerChangeSetResources {
  /** Replaces the resources, and tells the clients. */
  set_resources: ReadonlyArray<FixtureResource>;
  /** The server's name. */
  name: string;
}

/** Replaces the resource with this URI, and tells its subscribers. */
export interface ServerChangeUpdateResource {
  /** Replaces the resource with this URI, and tells its subscribers. */
  update_resource: FixtureResource;
  /** The server's name. */
  name: string;
}

/** Replaces the prompts, and tells the clients. */
export interface ServerChangeSetPrompts {
  /** Replaces the prompts, and tells the clients. */
  set_prompts: ReadonlyArray<FixturePrompt>;
  /** The server's name. */
  name: string;
}

/** Sends a notification to every client. */
export interface ServerChangeNotify {
  /** Sends a notification to every client. */
  notify: string | number | boolean | ServerNotification;
  /** The server's name. */
  name: string;
}

/** Sends a request to every client, without waiting for the answer. */
export interface ServerChangeRequest {
  /** Sends a request to every client, without waiting for the answer. */
  request: string | number | boolean | ServerRequest;
  /** The server's name. */
  name: string;
}

/** Writes a line that is no message to every client. */
export interface ServerChangeRawLine {
  /** Writes a line that is no message to every client. */
  raw_line: string;
  /** The server's name. */
  name: string;
}

/** Ends the server with this exit code. On HTTP it stays down until `Start`. */
export interface ServerChangeCrash {
  /** Ends the server with this exit code. On HTTP it stays down until `Start`. */
  crash: number;
  /** The server's name. */
  name: string;
}

/** Ends the server, and keeps it down until `Start`. */
export interface ServerChangeStop {
  /** Ends the server, and keeps it down until `Start`. */
  stop: Yes;
  /** The server's name. */
  name: string;
}

/** Brings a stopped server back. */
export interface ServerChangeStart {
  /** Brings a stopped server back. */
  start: Yes;
  /** The server's name. */
  name: string;
}

/** Ends all processes, connections and sessions, and accepts new ones at once. */
export interface ServerChangeRestart {
  /** Ends all processes, connections and sessions, and accepts new ones at once. */
  restart: Yes;
  /** The server's name. */
  name: string;
}

/** Lets every held reply go. */
export interface ServerChangeRelease {
  /** Lets every held reply go. */
  release: Yes;
  /** The server's name. */
  name: string;
}

/** Forgets all HTTP sessions. */
export interface ServerChangeExpireSessions {
  /** Forgets all HTTP sessions. */
  expire_sessions: Yes;
  /** The server's name. */
  name: string;
}

/** Ends the life of all access tokens; refresh tokens stay valid. */
export interface ServerChangeExpireTokens {
  /** Ends the life of all access tokens; refresh tokens stay valid. */
  expire_tokens: Yes;
  /** The server's name. */
  name: string;
}

/** Ends the life of all access and refresh tokens. */
export interface ServerChangeRevokeTokens {
  /** Ends the life of all access and refresh tokens. */
  revoke_tokens: Yes;
  /** The server's name. */
  name: string;
}

/** Names a new authorization server under this path, which knows no client, and revokes all tokens. */
export interface ServerChangeMoveIssuer {
  /** Names a new authorization server under this path, which knows no client, and revokes all tokens. */
  move_issuer: string;
  /** The server's name. */
  name: string;
}

/** Ends all open event streams cleanly. */
export interface ServerChangeDropStreams {
  /** Ends all open event streams cleanly. */
  drop_streams: Yes;
  /** The server's name. */
  name: string;
}

/** Closes all TCP connections. */
export interface ServerChangeDropConnections {
  /** Closes all TCP connections. */
  drop_connections: Yes;
  /** The server's name. */
  name: string;
}

/** Closes all TCP connections, and refuses new ones for this long. */
export interface ServerChangeRefuseConnections {
  /** Closes all TCP connections, and refuses new ones for this long. */
  refuse_connections: Duration;
  /** The server's name. */
  name: string;
}

/** A change to a running fixture. Verbs without an argument hold `true`. */
export type ServerChange = ServerChangeSetTools | ServerChangeAddTools | ServerChangeRemoveTools | ServerChangeSetResult | ServerChangeSetResources | ServerChangeUpdateResource | ServerChangeSetPrompts | ServerChangeNotify | ServerChangeRequest | ServerChangeRawLine | ServerChangeCrash | ServerChangeStop | ServerChangeStart | ServerChangeRestart | ServerChangeRelease | ServerChangeExpireSessions | ServerChangeExpireTokens | ServerChangeRevokeTokens | ServerChangeMoveIssuer | ServerChangeDropStreams | ServerChangeDropConnections | ServerChangeRefuseConnections;

/** A `call_tool` step. Without `server`, `tool` is the name at the gateway. */
export interface FrontCall {
  /** The server behind the gateway that has the tool. */
  server?: string | null;
  /** The tool's name. */
  tool?: string;
  /** Its arguments. */
  arguments?: unknown;
  /** The request's `_meta`. */
  meta?: unknown;
  /** Over HTTP, these replace the headers that the rig would send. */
  headers?: Record<string, string | number | boolean>;
  /** The JSON-RPC id. */
  id?: unknown;
  /** With a label, the step does not wait for the reply. */
  as?: string | null;
  /** Replaces the case's `wait`. */
  wait?: Duration;
  /** The tool's name. */
  name?: string;
}

/** A `request` or `notify` step. */
export interface FrontMessage {
  /** Its method. */
  method: string;
  /** Its parameters. */
  params?: unknown;
  /** Whose endpoint to ask, if each server has its own. */
  server?: string | null;
  /** Over HTTP, these replace the headers that the rig would send. */
  headers?: Record<string, string | number | boolean>;
  /** The JSON-RPC id. */
  id?: unknown;
  /** With a label, the step does not wait for the reply. */
  as?: string | null;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

/** A plain HTTP request to a gateway's port, such as a health check. */
export interface Probe {
  /** The path, such as `/health`. */
  path: string;
  /** GET by default, or POST with a body. */
  method?: string | null;
  /** The request's headers. */
  headers?: Record<string, string | number | boolean>;
  /** Text is sent as it is, and anything else as JSON. */
  body?: unknown;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

export interface ReplyExpectationFields {
  /** The `as` of a request; the last request by default. */
  to?: string | null;
  /** `success` by default, unless another key asks for an error. */
  outcome?: "success" | "any" | "error" | "refused" | null;
  /** The JSON-RPC error has this code. */
  error_code?: number | null;
  /** The HTTP status is this. */
  status?: number | null;
  /** A text block, the error's message or a plain HTTP body contains this. */
  text?: string | number | boolean | null;
  /** Chooses what `equals`, `contains`, `matches` and `not_empty` look at. */
  path?: string | number | boolean | null;
  /** The value is exactly this. */
  equals?: unknown;
  /** The text has this part, the list has such an item, or the map has this subset. */
  contains?: Subset | null;
  /** The value matches this subset. */
  matches?: Subset | null;
  /** The value is there, and is neither null nor empty. */
  not_empty?: boolean;
  /** Each of these is listed exactly once. */
  tools?: ReadonlyArray<string | number | boolean | ListedTool>;
  /** None of these is listed. */
  without_tools?: ReadonlyArray<string | number | boolean | ListedTool>;
  /** The reply took no longer. */
  within?: Duration;
  /** Replaces the case's `wait`. */
  wait?: Duration;
  /** Sends the request again at this interval until the expectation holds. */
  poll?: Duration;
}

/** What a gateway's reply must hold. An error meets it only if it asks for one. */
export type ReplyExpectation = string | number | boolean | ReplyExpectationFields;

/** A subset of some JSON. `$absent`, `$contains`, `$equals`, `$not` or `$regex`, as a map's one key, says more. */
export type Subset = unknown;

/** Without `server`, `tool` is the name at the gateway. */
export interface ListedTool {
  server?: string | null;
  tool: string;
  matches?: Subset | null;
}

export interface TextFields {
  /** This very text. */
  text?: string | number | boolean;
  /** A regular expression. It goes by lines, and `(?-i)` makes letter case matter. */
  regex?: string | number | boolean;
  /** Rejects a match with a letter, digit or `_` beside it. */
  word?: boolean;
  /** The text must be there more often than at the last input. */
  new?: boolean;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

/** Text to look for. Letter case, colours, soft wraps and runs of white space do not matter. */
export type Text = string | number | boolean | TextFields;

/** The colours and attributes of a visible text. What is left out may be anything. */
export interface StyleExpectation {
  /** This very text. */
  text?: string | number | boolean;
  /** What this regex matches. */
  regex?: string | number | boolean;
  /** Rejects a match with a letter, digit or `_` beside it. */
  word?: boolean;
  /** The colour of the characters, as the program set it. */
  foreground?: Colour | null;
  /** The colour behind them, as the program set it. */
  background?: Colour | null;
  /** Whether it is bold. */
  bold?: boolean | null;
  /** Whether it is dim. */
  dim?: boolean | null;
  /** Whether it is italic. */
  italic?: boolean | null;
  /** Whether it has an underline of any kind. */
  underline?: boolean | null;
  /** Whether its two colours are shown swapped. */
  inverse?: boolean | null;
  /** Whether it is struck through. */
  strike?: boolean | null;
  /** Whether it is concealed. Only with `true` is concealed text found. */
  concealed?: boolean | null;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

export type Colour = "black" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan" | "white" | "bright_black" | "bright_red" | "bright_green" | "bright_yellow" | "bright_blue" | "bright_magenta" | "bright_cyan" | "bright_white" | "default" | number | string;

/** Where the terminal's cursor rests, and whether it shows. What is left out may be anything. */
export interface CursorExpectation {
  /** The top row is 1. */
  row?: number | null;
  /** The first column is 1. */
  col?: number | null;
  /** Whether it shows. */
  visible?: boolean | null;
  /** It is just after this text. Spaces at the text's end count. */
  after?: string | number | boolean;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

export interface SnapshotFields {
  /** The file is `snapshots/CASE/NAME.txt` beside the case, or `NAME.CLIENT.txt` with a profile. */
  name: string | number | boolean;
  /** Regexes for more text that changes from run to run. */
  masks?: string | ReadonlyArray<string>;
  /** Compares times and durations too. */
  keep_times?: boolean;
  /** Begins at the first line that has this text. */
  from?: string | number | boolean;
  /** Ends with the first line from there on that has this text. */
  to?: string | number | boolean;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

/** The visible text, as it is stored in a file. Paths of the sandbox, ports, times and secrets are masked. */
export type Snapshot = string | number | boolean | SnapshotFields;

export interface FileExpectationFields {
  /** Relative to the project, or to the home after `~/`. */
  path: string | number | boolean;
  /** Nothing is there at the end of the turn, nor at the next input or the end of the case. */
  absent?: boolean;
  /** It contains this text. */
  text?: string | number | boolean;
  /** It does not contain this text, at the end of the turn, nor at the next input or the end of the case. */
  without?: string | number | boolean;
  /** This regex matches in it. `^` and `$` go by lines. */
  regex?: string | number | boolean;
  /** It is JSON, and has this subset. */
  json?: unknown;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

/** A file in the client's project or home: that it exists, what it holds, or that it is absent. */
export type FileExpectation = string | number | boolean | FileExpectationFields;

export interface OutputExpectationFields {
  /** This text. Letter case, colours and runs of white space do not matter. */
  text?: string | number | boolean;
  /** A regular expression. It goes by lines, and `(?-i)` makes letter case matter. */
  regex?: string | number | boolean;
  /** Rejects a match with a letter, digit or `_` beside it. */
  word?: boolean;
  /** The text or the regex is not there. */
  absent?: boolean;
  /** All of it is JSON with this subset. */
  json?: unknown;
  /** Every line is JSON, and one has this subset. */
  json_line?: unknown;
  /** Has no effect, since the run has ended. */
  wait?: Duration;
}

/** A text or some JSON in what a run wrote. A `&str`, a `String` or a [`Text`] converts into it. */
export type OutputExpectation = string | number | boolean | OutputExpectationFields;

/** An HTTP request. */
export interface McpExpectationHttp {
  method?: string | null;
  path?: Subset | null;
  status?: number | null;
}

/** A `tls`, `oauth`, `stderr` or `stream` remark. */
export interface McpExpectationRemark {
  topic: string;
  text?: string | number | boolean | null;
}

/** A step of a sign-in. */
export interface McpExpectationOauth {
  /** Any by default. */
  step?: "resource_metadata" | "server_metadata" | "register" | "authorize" | "callback" | "token" | "refresh" | null;
  /** The request's path, without its query. */
  path?: Subset | null;
  /** A subset of its query, form or JSON. */
  fields?: Subset | null;
  /** The names in its `scope`, sorted. */
  scopes?: Subset | null;
  /** How the client proved itself. */
  authentication?: "none" | "client_secret_basic" | "client_secret_post" | null;
  /** Whether the server refused it. */
  refused?: boolean | null;
}

export interface McpExpectationCountFields {
  min?: number;
  max?: number | null;
}

/** The pauses between the events. */
export interface McpExpectationGaps {
  min?: Duration;
  max?: Duration;
  /** The last is at least 1.5 times the first. */
  growing?: boolean;
}

/** Something that a server is expected to see: by default, one message from the client. */
export interface McpExpectation {
  /** The server that sees it; any by default. */
  server?: string | null;
  /** A request or notification from the client, with this method. */
  method?: string | null;
  /** A subset of its parameters. */
  params?: Subset | null;
  /** The client's response to a server's request with this method. */
  response_to?: string | null;
  /** A subset of that response's result. */
  result?: Subset | null;
  /** A subset of that response's error. */
  error?: Subset | null;
  /** Any message from the client, by a subset of the whole. */
  message?: Subset | null;
  /** A subset of the HTTP headers of the message or request. */
  headers?: Subset | null;
  /** A message from the server, by a subset of the whole. */
  sent?: Subset | null;
  /** An HTTP request. */
  http?: McpExpectationHttp | null;
  /** A TCP connection, or a stdio process. */
  connection?: "opened" | "closed" | null;
  /** `started`, `input_closed`, `exited`, `signalled`, or a signal's name. */
  process?: string | null;
  /** The client broke this rule of the protocol, or `any`. */
  violation?: string | null;
  /** A `tls`, `oauth`, `stderr` or `stream` remark. */
  remark?: McpExpectationRemark | null;
  /** A step of a sign-in. */
  oauth?: McpExpectationOauth | null;
  /** The server's fault with this number fired. */
  fault?: number | null;
  /** It comes after the first event that matches this. */
  after?: McpExpectation | null;
  /** None so far has come sooner than this after that event, or before it. */
  earliest?: Duration;
  /** Where to look from: a step's label, `prompt`, `launch` or `start`. */
  since?: string | null;
  /** How many there are, not counting those that other steps take. */
  count?: number | McpExpectationCountFields | null;
  /** There is none in this launch. */
  absent?: boolean;
  /** The pauses between the events. */
  gaps?: McpExpectationGaps | null;
  /** Never more connections than this at once. */
  most_open?: number | null;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}

/** The request offers this tool, directly or behind a tool search. */
export interface ModelExpectationOffers {
  /** The tool's server; none for one of the client's own. */
  server?: string | number | boolean | null;
  /** The tool, as its server names it. */
  tool: string | number | boolean;
  /** The client's name for it matches this. */
  name?: unknown;
  /** Its description has this text. */
  description?: string | number | boolean | null;
  /** Its schema matches this subset. */
  schema?: unknown;
}

/** No request of the turn offers this tool. */
export interface ModelExpectationOmits {
  /** The tool's server; none for one of the client's own. */
  server?: string | number | boolean | null;
  /** The tool, as its server names it. */
  tool: string | number | boolean;
}

export interface ModelExpectationToolResultFields {
  /** It answers this call of the model, counted from 1 over the whole case. */
  call?: number | null;
  /** It has this text. */
  text?: string | number | boolean;
  /** It has a match of this regular expression. */
  regex?: string | number | boolean;
  /** It does not have this text. */
  without?: string | number | boolean;
  /** Rejects a match inside a longer word. */
  word?: boolean;
  /** Whether it is marked as an error. */
  is_error?: boolean | null;
  /** Whether it has an image. */
  image?: boolean | null;
  /** The longest that its text may be. */
  max_bytes?: number | null;
}

/** What one main-turn request since the last prompt is expected to hold. */
export interface ModelExpectation {
  /** The request offers this tool, directly or behind a tool search. */
  offers?: ModelExpectationOffers | null;
  /** No request of the turn offers this tool. */
  omits?: ModelExpectationOmits | null;
  /** It brings such a tool result for the first time. */
  tool_result?: string | number | boolean | ModelExpectationToolResultFields | null;
  /** It brings this user text for the first time. */
  user_text?: string | number | boolean;
  /** Its body matches this subset. */
  request?: unknown;
  /** Its headers match this subset. */
  headers?: unknown;
  /** Whether strict mode refuses it. */
  refused?: boolean | null;
  /** The model's last reply of the turn gives this answer, as a whole. */
  answer?: string | number | boolean;
  /** A regular expression that the whole answer matches. */
  answer_regex?: string | number | boolean;
  /** Where to look from, instead of the turn's start: a step's label, `prompt`, `launch` or `start`. */
  since?: string | null;
  /** Replaces the case's `wait`. */
  wait?: Duration;
}
