# Generated from the table of steps: `REWRITE_GENERATED=1 cargo test --workspace --test docs generated`.
# ruff: noqa: UP013

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, Unpack


class StepOptions(TypedDict, total=False):
    """What may stand beside any verb."""

    label: str
    meant: bool


class Steps(ABC):
    """A method for each verb."""

    @abstractmethod
    def _step(self, verb: str, value: object, options: StepOptions) -> None: ...

    def launch(self, value: LaunchStep | None = None, **options: Unpack[StepOptions]) -> None:
        """Starts the client, or the case's `command`, in the same home. The screen starts empty."""
        self._step("launch", value, options)

    def run(self, value: Sequence[str | float | bool] | RunStepFields, **options: Unpack[StepOptions]) -> None:
        """Runs a program to its end, on pipes, with the client's environment."""
        self._step("run", value, options)

    def type(self, value: str | float | bool, **options: Unpack[StepOptions]) -> None:
        """Types key by key. `\"\\r\"` is Enter."""
        self._step("type", value, options)

    def paste(self, value: str | float | bool, **options: Unpack[StepOptions]) -> None:
        """Sends text at once; bracketed if the program asked for that."""
        self._step("paste", value, options)

    def press(self, value: Key | Sequence[Key], **options: Unpack[StepOptions]) -> None:
        """Presses a key, or each of a list."""
        self._step("press", value, options)

    def click(self, value: Click, **options: Unpack[StepOptions]) -> None:
        """Clicks on a text or a cell, or turns the wheel."""
        self._step("click", value, options)

    def resize(self, value: ResizeStep, **options: Unpack[StepOptions]) -> None:
        """Changes the terminal's size."""
        self._step("resize", value, options)

    def signal(self, value: str | float | bool, **options: Unpack[StepOptions]) -> None:
        """Sends this signal to the client's own process."""
        self._step("signal", value, options)

    def prompt(self, value: str | float | bool | PromptStepFields, **options: Unpack[StepOptions]) -> None:
        """Submits text as the profile says, and waits until the model has it."""
        self._step("prompt", value, options)

    def do(self, value: str | float | bool | DoStepFields, **options: Unpack[StepOptions]) -> None:
        """Runs a profile's action, such as `list_tools`, `approve`, `deny`, `cancel` or `quit`."""
        self._step("do", value, options)

    def server(self, value: ServerChange, **options: Unpack[StepOptions]) -> None:
        """Changes a server in mid-case."""
        self._step("server", value, options)

    def pause(self, value: Duration, **options: Unpack[StepOptions]) -> None:
        """A fixed pause. Prefer an expectation."""
        self._step("pause", value, options)

    def call_tool(self, value: str | float | bool | FrontCall, **options: Unpack[StepOptions]) -> None:
        """Calls a tool through a gateway."""
        self._step("call_tool", value, options)

    def request(self, value: str | float | bool | FrontMessage, **options: Unpack[StepOptions]) -> None:
        """Sends any request to a gateway."""
        self._step("request", value, options)

    def notify(self, value: str | float | bool | FrontMessage, **options: Unpack[StepOptions]) -> None:
        """Sends any notification to a gateway."""
        self._step("notify", value, options)

    def send_raw(self, value: str | float | bool, **options: Unpack[StepOptions]) -> None:
        """Sends a gateway one line or one HTTP body, unchanged."""
        self._step("send_raw", value, options)

    def probe(self, value: str | float | bool | Probe, **options: Unpack[StepOptions]) -> None:
        """Sends a plain HTTP request to a gateway's port."""
        self._step("probe", value, options)

    def expect_reply(self, value: ReplyExpectation, **options: Unpack[StepOptions]) -> None:
        """Checks a gateway's reply to the last request."""
        self._step("expect_reply", value, options)

    def expect_notification(self, value: str | float | bool | ExpectNotificationStepFields, **options: Unpack[StepOptions]) -> None:
        """A gateway sent this by itself."""
        self._step("expect_notification", value, options)

    def expect_text(self, value: Text, **options: Unpack[StepOptions]) -> None:
        """The text is on the screen or in its scrollback, or was written since the last input."""
        self._step("expect_text", value, options)

    def expect_no_text(self, value: Text, **options: Unpack[StepOptions]) -> None:
        """The text is not there at the end of the turn, nor at the next input."""
        self._step("expect_no_text", value, options)

    def expect_screen(self, value: Text, **options: Unpack[StepOptions]) -> None:
        """The text is visible now."""
        self._step("expect_screen", value, options)

    def expect_gone(self, value: Text, **options: Unpack[StepOptions]) -> None:
        """The text was shown, and has stayed away."""
        self._step("expect_gone", value, options)

    def expect_title(self, value: Text, **options: Unpack[StepOptions]) -> None:
        """The text is in the window's title."""
        self._step("expect_title", value, options)

    def expect_style(self, value: StyleExpectation, **options: Unpack[StepOptions]) -> None:
        """A text has this style."""
        self._step("expect_style", value, options)

    def expect_cursor(self, value: CursorExpectation, **options: Unpack[StepOptions]) -> None:
        """The cursor rests here."""
        self._step("expect_cursor", value, options)

    def expect_snapshot(self, value: Snapshot, **options: Unpack[StepOptions]) -> None:
        """The screen is as stored."""
        self._step("expect_snapshot", value, options)

    def expect_file(self, value: FileExpectation, **options: Unpack[StepOptions]) -> None:
        """A file in the sandbox is like this."""
        self._step("expect_file", value, options)

    def expect_stdout(self, value: OutputExpectation, **options: Unpack[StepOptions]) -> None:
        """The last `run` or headless prompt wrote this to its standard output."""
        self._step("expect_stdout", value, options)

    def expect_stderr(self, value: OutputExpectation, **options: Unpack[StepOptions]) -> None:
        """The last `run` or headless prompt wrote this to its standard error."""
        self._step("expect_stderr", value, options)

    def expect_exit(self, value: str | int | ExpectExitStepFields, **options: Unpack[StepOptions]) -> None:
        """The last launch, `run` or headless prompt has ended with this code or signal."""
        self._step("expect_exit", value, options)

    def expect_mcp(self, value: McpExpectation, **options: Unpack[StepOptions]) -> None:
        """A server sees this. Each such step takes a different event."""
        self._step("expect_mcp", value, options)

    def expect_model(self, value: ModelExpectation, **options: Unpack[StepOptions]) -> None:
        """A main request of this turn meets all of this."""
        self._step("expect_model", value, options)

    def release_model(self, **options: Unpack[StepOptions]) -> None:
        """Lets the model's held reply go."""
        self._step("release_model", None, options)

    def open_authorization_url(self, **options: Unpack[StepOptions]) -> None:
        """Plays the browser for a client that only prints its OAuth URL."""
        self._step("open_authorization_url", None, options)

    def initialize(self, **options: Unpack[StepOptions]) -> None:
        """Makes the handshake with a gateway. At a stateless front, sends `server/discover` and listens for changes."""
        self._step("initialize", None, options)

    def list_tools(self, **options: Unpack[StepOptions]) -> None:
        """Reads every page of a gateway's tools."""
        self._step("list_tools", None, options)

    def disconnect(self, **options: Unpack[StepOptions]) -> None:
        """Ends the session with a gateway."""
        self._step("disconnect", None, options)

    def expect_idle(self, **options: Unpack[StepOptions]) -> None:
        """The model has nothing more to do, and the client shows that it is idle."""
        self._step("expect_idle", None, options)

    def expect_no_survivors(self, **options: Unpack[StepOptions]) -> None:
        """The client has ended without a crash, and so has every process that it started."""
        self._step("expect_no_survivors", None, options)


CaseRequiresFields = TypedDict("CaseRequiresFields", {
    "features": NotRequired["str | Sequence[str]"],
    "env": NotRequired["str | Sequence[str]"],
})

CaseTerminal = TypedDict("CaseTerminal", {
    "cols": NotRequired["int | None"],
    "rows": NotRequired["int | None"],
})

Case = TypedDict("Case", {
    "description": NotRequired["str | float | bool | None"],
    "kind": NotRequired["Literal['requirement', 'tolerance', 'disputed'] | None"],
    "level": NotRequired["Literal['must', 'should', 'may', 'none'] | Mapping[str, Literal['must', 'should', 'may', 'none']] | None"],
    "spec": NotRequired["str | float | bool | None"],
    "tags": NotRequired["str | float | bool | Sequence[str | float | bool]"],
    "extends": NotRequired["str | None"],
    "skip": NotRequired["str | float | bool | None"],
    "mode": NotRequired["Literal['interactive', 'headless'] | None"],
    "launch": NotRequired["bool | None"],
    "args": NotRequired["Sequence[str | float | bool]"],
    "command": NotRequired["Sequence[str | float | bool] | None"],
    "clients": NotRequired["str | Sequence[str] | None"],
    "requires": NotRequired["str | Sequence[str] | CaseRequiresFields"],
    "servers": NotRequired["Mapping[str, ServerSpec]"],
    "front": NotRequired["Transport | Front | None"],
    "withheld": NotRequired["Sequence[str]"],
    "model": NotRequired["Sequence[Turn]"],
    "live": NotRequired["Live | None"],
    "model_rules": NotRequired["ClientRules | None"],
    "strict": NotRequired["Strictness"],
    "protocol": NotRequired["Literal['warn', 'strict'] | None"],
    "approval": NotRequired["Literal['allow', 'ask'] | None"],
    "network": NotRequired["Literal['loopback', 'host']"],
    "terminal": NotRequired["CaseTerminal | None"],
    "wait": NotRequired["Duration"],
    "timeout": NotRequired["Duration"],
    "env": NotRequired["Mapping[str, str | float | bool]"],
    "files": NotRequired["Mapping[str, str | float | bool]"],
    "copy": NotRequired["Mapping[str, str]"],
    "merge": NotRequired["Mapping[str, Mapping[str, Any]]"],
    "settings": NotRequired["Mapping[str, Any] | None"],
})

ServerSpecPagesItem = TypedDict("ServerSpecPagesItem", {
    "size": "int",
    "next_cursor": "str",
})

ServerSpec = TypedDict("ServerSpec", {
    "preset": NotRequired["Preset | Sequence[Preset]"],
    "count": NotRequired["int | None"],
    "only": NotRequired["str | Sequence[str]"],
    "transport": NotRequired["Transport"],
    "ready": NotRequired["bool | None"],
    "configured": NotRequired["bool | None"],
    "scope": NotRequired["ServerScope | None"],
    "client_settings": NotRequired["Any"],
    "timeout": NotRequired["Duration"],
    "faults": NotRequired["Sequence[Fault]"],
    "revisions": NotRequired["Revision | Sequence[Revision]"],
    "server_info": NotRequired["Any"],
    "instructions": NotRequired["str | None"],
    "capabilities": NotRequired["Mapping[str, Any]"],
    "list_changed": NotRequired["bool | None"],
    "page_size": NotRequired["int | None"],
    "pages": NotRequired["Sequence[ServerSpecPagesItem]"],
    "max_message_size": NotRequired["ByteSize | None"],
    "tools": NotRequired["Sequence[FixtureTool]"],
    "resources": NotRequired["Sequence[FixtureResource] | None"],
    "resource_templates": NotRequired["Sequence[FixtureResourceTemplate]"],
    "prompts": NotRequired["Sequence[FixturePrompt] | None"],
    "http": NotRequired["HttpOptions"],
    "headers": NotRequired["Mapping[str, str | float | bool]"],
    "tls": NotRequired["Certificate | None"],
    "bearer": NotRequired["str | float | bool | Bearer"],
    "oauth": NotRequired["Literal[True] | OAuthOptions"],
    "command": NotRequired["Sequence[str | float | bool]"],
    "env": NotRequired["Mapping[str, str | float | bool]"],
    "cwd": NotRequired["str | None"],
    "network": NotRequired["Literal['host'] | None"],
    "url": NotRequired["str | None"],
    "url_headers": NotRequired["Mapping[str, str | float | bool]"],
    "revision": NotRequired["Revision | Sequence[Revision]"],
})

Preset: TypeAlias = "Literal['cyclic-schema', 'echo', 'empty', 'everything', 'many-tools', 'odd-names', 'odd-results', 'odd-schemas', 'probe', 'sloppy']"

Transport: TypeAlias = "Literal['stdio', 'http', 'sse']"

ServerScope: TypeAlias = "Literal['user', 'project']"

Duration: TypeAlias = "Literal[0] | str"

Fault = TypedDict("Fault", {
    "at": NotRequired["FaultMoment | None"],
    "method": NotRequired["str | None"],
    "tool": NotRequired["str | None"],
    "http": NotRequired["HttpVerb | None"],
    "path": NotRequired["str | None"],
    "nth": NotRequired["int | Sequence[int]"],
    "from": NotRequired["int | None"],
    "times": NotRequired["int | None"],
    "optional": NotRequired["bool"],
    "force": NotRequired["bool"],
    "stderr": NotRequired["str | None"],
    "stderr_flood": NotRequired["ByteSize | None"],
    "raw_line": NotRequired["str | None"],
    "initialized": NotRequired["bool"],
    "notify": NotRequired["str | float | bool | ServerNotification"],
    "request": NotRequired["str | float | bool | ServerRequest"],
    "wrong_id": NotRequired["bool"],
    "delay": NotRequired["Duration"],
    "hold": NotRequired["bool"],
    "late": NotRequired["bool"],
    "hang": NotRequired["bool"],
    "error": NotRequired["RpcError | None"],
    "result": NotRequired["Any"],
    "patch": NotRequired["Any"],
    "oversized": NotRequired["ByteSize | None"],
    "malformed": NotRequired["bool"],
    "duplicate": NotRequired["bool"],
    "byte_by_byte": NotRequired["bool"],
    "crash": NotRequired["int | None"],
    "crash_mid_reply": NotRequired["int | None"],
    "crash_after_reply": NotRequired["int | None"],
    "ignore_eof": NotRequired["bool"],
    "ignore_sigterm": NotRequired["bool"],
    "grandchild": NotRequired["bool"],
    "status": NotRequired["int | None"],
    "headers": NotRequired["Mapping[str, str | float | bool]"],
    "body": NotRequired["str | None"],
    "drop_stream": NotRequired["bool"],
    "drop_connection": NotRequired["bool"],
    "expire_session": NotRequired["bool"],
    "expire_token": NotRequired["bool"],
    "refuse_connections": NotRequired["Duration"],
})

FaultMoment: TypeAlias = "Literal['start', 'connect', 'request']"

HttpVerb: TypeAlias = "Literal['GET', 'POST', 'DELETE']"

ByteSize: TypeAlias = "int | str"

ServerNotification = TypedDict("ServerNotification", {
    "method": "str",
    "params": NotRequired["Any"],
})

ServerRequest = TypedDict("ServerRequest", {
    "method": "str",
    "params": NotRequired["Any"],
    "id": NotRequired["Any"],
    "same_id": NotRequired["bool"],
    "force": NotRequired["bool"],
})

RpcError = TypedDict("RpcError", {
    "code": "int",
    "message": "str",
    "data": NotRequired["Any"],
})

Revision: TypeAlias = "Literal['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25', '2026-07-28']"

FixtureTool: TypeAlias = "Mapping[str, Any]"

CallStepWait = TypedDict("CallStepWait", {
    "wait": "Duration",
})

CallStepHold = TypedDict("CallStepHold", {
    "hold": "Yes",
})

CallStepProgressProgress = TypedDict("CallStepProgressProgress", {
    "progress": "float",
    "total": NotRequired["float | None"],
    "message": NotRequired["str | None"],
})

CallStepProgress = TypedDict("CallStepProgress", {
    "progress": "CallStepProgressProgress",
})

CallStepWorkWork = TypedDict("CallStepWorkWork", {
    "times": "int",
    "every": "Duration",
})

CallStepWork = TypedDict("CallStepWork", {
    "work": "CallStepWorkWork",
})

CallStepLogLog = TypedDict("CallStepLogLog", {
    "level": NotRequired["LogLevel"],
    "logger": NotRequired["str | None"],
    "data": "Any",
})

CallStepLog = TypedDict("CallStepLog", {
    "log": "CallStepLogLog",
})

CallStepNotify = TypedDict("CallStepNotify", {
    "notify": "str | float | bool | ServerNotification",
})

CallStepRequest = TypedDict("CallStepRequest", {
    "request": "str | float | bool | ServerRequest",
})

CallStepSetTools = TypedDict("CallStepSetTools", {
    "set_tools": "Sequence[FixtureTool]",
})

CallStepAddTools = TypedDict("CallStepAddTools", {
    "add_tools": "Sequence[FixtureTool]",
})

CallStepRemoveTools = TypedDict("CallStepRemoveTools", {
    "remove_tools": "Sequence[str]",
})

CallStepDropStream = TypedDict("CallStepDropStream", {
    "drop_stream": "Yes",
})

CallStep: TypeAlias = "CallStepWait | CallStepHold | CallStepProgress | CallStepWork | CallStepLog | CallStepNotify | CallStepRequest | CallStepSetTools | CallStepAddTools | CallStepRemoveTools | CallStepDropStream"

Yes: TypeAlias = "Literal[True]"

LogLevel: TypeAlias = "Literal['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency']"

FixtureResource: TypeAlias = "Mapping[str, Any]"

FixtureResourceTemplate: TypeAlias = "Mapping[str, Any]"

FixturePrompt: TypeAlias = "Mapping[str, Any]"

HttpOptions = TypedDict("HttpOptions", {
    "path": NotRequired["UrlPath"],
    "replies": NotRequired["Replies"],
    "sessions": NotRequired["bool"],
    "get_stream": NotRequired["bool"],
    "resumable": NotRequired["bool"],
    "retry": NotRequired["Duration"],
    "line_ending": NotRequired["LineEnding"],
    "split_line_endings": NotRequired["bool"],
    "keep_alive": NotRequired["bool"],
    "idle_timeout": NotRequired["Duration"],
    "max_connections": NotRequired["int | None"],
})

UrlPath: TypeAlias = "str"

Replies: TypeAlias = "Literal['json', 'sse', 'auto']"

LineEnding: TypeAlias = "Literal['lf', 'crlf', 'cr']"

Certificate: TypeAlias = "Literal['valid', 'expired', 'wrong-name', 'untrusted', 'wrong_name']"

Bearer = TypedDict("Bearer", {
    "token": "str",
    "given": NotRequired["bool"],
})

OAuthOptions = TypedDict("OAuthOptions", {
    "token_lifetime": NotRequired["Duration"],
    "refresh": NotRequired["bool"],
    "registration": NotRequired["bool"],
    "client_id": NotRequired["str | None"],
    "client_secret": NotRequired["str | None"],
    "client_given": NotRequired["bool"],
    "client_documents": NotRequired["bool"],
    "authentication": NotRequired["Authentication | None"],
    "require_resource": NotRequired["bool"],
    "scopes": NotRequired["Sequence[str]"],
    "required_scopes": NotRequired["Sequence[str]"],
    "tool_scopes": NotRequired["Mapping[str, Sequence[str]]"],
    "issuer_path": NotRequired["UrlPath"],
    "resource_metadata": NotRequired["ResourceMetadata"],
    "discovery": NotRequired["Discovery"],
    "deny": NotRequired["bool"],
    "resource_metadata_patch": NotRequired["Mapping[str, Any]"],
    "server_metadata_patch": NotRequired["Mapping[str, Any]"],
    "callback_patch": NotRequired["Mapping[str, Any]"],
})

Authentication: TypeAlias = "Literal['none', 'client_secret_basic', 'client_secret_post']"

ResourceMetadata: TypeAlias = "Literal['both', 'advertised', 'well-known', 'absent']"

Discovery: TypeAlias = "Literal['oauth', 'openid']"

Front = TypedDict("Front", {
    "transport": "Transport",
    "stateless": NotRequired["bool"],
    "path": NotRequired["str | None"],
    "port": NotRequired["int | None"],
    "headers": NotRequired["Mapping[str, str | float | bool]"],
    "tool_name": NotRequired["str | None"],
    "args": NotRequired["Sequence[str | float | bool]"],
})

Turn = TypedDict("Turn", {
    "side": NotRequired["str | None"],
    "reasoning": NotRequired["str | float | bool | Reasoning"],
    "say": NotRequired["str | float | bool"],
    "call": NotRequired["Call | None"],
    "calls": NotRequired["Sequence[Call] | None"],
    "error": NotRequired["int | ApiError"],
    "usage": NotRequired["TokenUsage | None"],
    "chunk_size": NotRequired["int | Sequence[int]"],
    "broken": NotRequired["Breakage | None"],
    "delay": NotRequired["Duration"],
    "hold": NotRequired["bool"],
    "repeat": NotRequired["bool"],
    "optional": NotRequired["bool"],
})

Reasoning = TypedDict("Reasoning", {
    "text": "str | float | bool",
    "signature": NotRequired["str"],
})

Call = TypedDict("Call", {
    "server": NotRequired["str | float | bool"],
    "tool": "str | float | bool",
    "arguments": NotRequired["Mapping[str, Any]"],
    "force": NotRequired["bool"],
})

ApiError = TypedDict("ApiError", {
    "status": "int",
    "message": NotRequired["str | float | bool"],
    "code": NotRequired["str | float | bool"],
    "retry_after": NotRequired["Duration"],
})

TokenUsage = TypedDict("TokenUsage", {
    "input": NotRequired["int"],
    "output": NotRequired["int"],
    "cached": NotRequired["int"],
    "reasoning": NotRequired["int"],
})

Breakage: TypeAlias = "Literal['cut', 'unfinished', 'garbled']"

Live = TypedDict("Live", {
    "base_url": "str",
    "key_env": NotRequired["str | None"],
    "no_key": NotRequired["bool"],
    "model": NotRequired["str | float | bool | None"],
    "api": NotRequired["Api | None"],
    "max_requests": NotRequired["int | None"],
})

Api: TypeAlias = "Literal['chat', 'responses', 'anthropic', 'gemini', 'ollama']"

ClientRules = TypedDict("ClientRules", {
    "tool_name": NotRequired["str | None"],
    "side_requests": NotRequired["Sequence[SideRule]"],
    "tool_search": NotRequired["ToolSearch | None"],
    "code_mode": NotRequired["CodeMode | None"],
    "injected_texts": NotRequired["Sequence[str]"],
    "errand": NotRequired["str | None"],
})

SideRuleWhen = TypedDict("SideRuleWhen", {
    "path": NotRequired["str | None"],
    "header": NotRequired["Mapping[str, str | float | bool]"],
    "system": NotRequired["str | float | bool"],
    "last_user_text": NotRequired["str | float | bool"],
    "has": NotRequired["str | None"],
    "equals": NotRequired["Mapping[str, Any]"],
    "no_tools": NotRequired["bool"],
})

SideRule = TypedDict("SideRule", {
    "name": "str",
    "when": "SideRuleWhen",
    "reply": NotRequired["Any"],
    "body": NotRequired["Any"],
})

ToolSearch = TypedDict("ToolSearch", {
    "tool": "str",
    "arguments": "Mapping[str, Any]",
    "at_once": NotRequired["int | None"],
    "listed_after": NotRequired["str | None"],
    "withdrawn_after": NotRequired["str | None"],
    "reset_by": NotRequired["str | None"],
    "dispatcher": NotRequired["Dispatcher | None"],
})

Dispatcher = TypedDict("Dispatcher", {
    "tool": "str",
    "name_key": "str",
    "arguments_key": "str",
})

CodeMode = TypedDict("CodeMode", {
    "tool": "str",
    "list": "str",
    "describe": NotRequired["str | None"],
    "call": "str",
})

StrictnessFields = TypedDict("StrictnessFields", {
    "provider": NotRequired["bool | None"],
    "also": NotRequired["Sequence[StrictRule]"],
    "except": NotRequired["Sequence[StrictRule]"],
    "max_request_bytes": NotRequired["int | None"],
    "max_tools": NotRequired["int | None"],
    "max_name_length": NotRequired["int | None"],
    "name_pattern": NotRequired["str | None"],
    "max_schema_depth": NotRequired["int | None"],
    "forbidden_keywords": NotRequired["Sequence[str] | None"],
    "forbidden_formats": NotRequired["Sequence[str] | None"],
    "no_recursion": NotRequired["bool"],
    "image_types": NotRequired["Sequence[str] | None"],
})

Strictness: TypeAlias = "bool | StrictnessFields"

StrictRule: TypeAlias = "Literal['openai-name-pattern', 'openai-name-length', 'openai-tool-count', 'openai-root-object', 'openai-root-keywords', 'openai-root-properties', 'openai-array-items', 'openai-required-list', 'openai-strict-closed', 'openai-strict-required', 'openai-strict-formats', 'openai-image-types', 'openai-image-bytes', 'openai-image-url', 'openai-call-result', 'openai-result-call', 'openai-call-output', 'openai-output-call', 'anthropic-name', 'anthropic-unique-names', 'anthropic-property-keys', 'anthropic-root-keywords', 'anthropic-valid-schema', 'anthropic-image-types', 'anthropic-image-base64', 'anthropic-image-bytes', 'anthropic-call-result', 'anthropic-result-call', 'gemini-name-pattern', 'gemini-name-length', 'gemini-tool-count', 'gemini-unique-names', 'gemini-keywords', 'gemini-single-type', 'gemini-type-required', 'gemini-string-enums', 'gemini-formats', 'gemini-refs-resolve', 'gemini-required-loops', 'gemini-image-types', 'gemini-image-base64', 'gemini-call-result', 'gemini-result-call', 'ollama-image-base64', 'ollama-properties']"

LaunchStep = TypedDict("LaunchStep", {
    "args": NotRequired["Sequence[str | float | bool]"],
    "env": NotRequired["Mapping[str, str | float | bool]"],
    "resume": NotRequired["bool"],
    "ready": NotRequired["bool | None"],
})

RunStepFields = TypedDict("RunStepFields", {
    "command": "Sequence[str | float | bool]",
    "stdin": NotRequired["str | float | bool"],
    "stdin_open": NotRequired["bool"],
    "env": NotRequired["Mapping[str, str | float | bool]"],
    "wait": NotRequired["Duration"],
})

ResizeStep = TypedDict("ResizeStep", {
    "cols": "int",
    "rows": "int",
})

PromptStepFields = TypedDict("PromptStepFields", {
    "text": "str | float | bool",
    "confirm": NotRequired["bool | None"],
})

DoStepFields = TypedDict("DoStepFields", {
    "action": "str",
    "server": NotRequired["str | None"],
    "text": NotRequired["str | float | bool | None"],
    "name": NotRequired["str | None"],
    "uri": NotRequired["str | None"],
})

ExpectNotificationStepFields = TypedDict("ExpectNotificationStepFields", {
    "method": "str",
    "params": NotRequired["Subset | None"],
    "wait": NotRequired["Duration"],
})

ExpectExitStepFields = TypedDict("ExpectExitStepFields", {
    "code": NotRequired["int | None"],
    "signal": NotRequired["str | float | bool | None"],
    "wait": NotRequired["Duration"],
})

Key: TypeAlias = "Literal['enter', 'return', 'tab', 'esc', 'escape', 'backspace', 'space', 'up', 'down', 'right', 'left', 'home', 'end', 'insert', 'delete', 'del', 'pageup', 'pgup', 'pagedown', 'pgdn', 'f1', 'f2', 'f3', 'f4', 'f5', 'f6', 'f7', 'f8', 'f9', 'f10', 'f11', 'f12', 'focusin', 'focusout'] | str | int"

ClickFields = TypedDict("ClickFields", {
    "text": NotRequired["str | float | bool"],
    "regex": NotRequired["str | float | bool"],
    "word": NotRequired["bool"],
    "nth": NotRequired["int | None"],
    "row": NotRequired["int | None"],
    "col": NotRequired["int | None"],
    "button": NotRequired["MouseButton"],
    "times": NotRequired["int | None"],
    "wait": NotRequired["Duration"],
})

Click: TypeAlias = "str | float | bool | ClickFields"

MouseButton: TypeAlias = "Literal['left', 'middle', 'right', 'wheel_up', 'wheel_down']"

ServerChangeSetTools = TypedDict("ServerChangeSetTools", {
    "set_tools": "Sequence[FixtureTool]",
    "name": "str",
})

ServerChangeAddTools = TypedDict("ServerChangeAddTools", {
    "add_tools": "Sequence[FixtureTool]",
    "name": "str",
})

ServerChangeRemoveTools = TypedDict("ServerChangeRemoveTools", {
    "remove_tools": "Sequence[str]",
    "name": "str",
})

ServerChangeSetResultSetResult = TypedDict("ServerChangeSetResultSetResult", {
    "tool": "str",
    "result": "Any",
})

ServerChangeSetResult = TypedDict("ServerChangeSetResult", {
    "set_result": "ServerChangeSetResultSetResult",
    "name": "str",
})

ServerChangeSetResources = TypedDict("ServerChangeSetResources", {
    "set_resources": "Sequence[FixtureResource]",
    "name": "str",
})

ServerChangeUpdateResource = TypedDict("ServerChangeUpdateResource", {
    "update_resource": "FixtureResource",
    "name": "str",
})

ServerChangeSetPrompts = TypedDict("ServerChangeSetPrompts", {
    "set_prompts": "Sequence[FixturePrompt]",
    "name": "str",
})

ServerChangeNotify = TypedDict("ServerChangeNotify", {
    "notify": "str | float | bool | ServerNotification",
    "name": "str",
})

ServerChangeRequest = TypedDict("ServerChangeRequest", {
    "request": "str | float | bool | ServerRequest",
    "name": "str",
})

ServerChangeRawLine = TypedDict("ServerChangeRawLine", {
    "raw_line": "str",
    "name": "str",
})

ServerChangeCrash = TypedDict("ServerChangeCrash", {
    "crash": "int",
    "name": "str",
})

ServerChangeStop = TypedDict("ServerChangeStop", {
    "stop": "Yes",
    "name": "str",
})

ServerChangeStart = TypedDict("ServerChangeStart", {
    "start": "Yes",
    "name": "str",
})

ServerChangeRestart = TypedDict("ServerChangeRestart", {
    "restart": "Yes",
    "name": "str",
})

ServerChangeRelease = TypedDict("ServerChangeRelease", {
    "release": "Yes",
    "name": "str",
})

ServerChangeExpireSessions = TypedDict("ServerChangeExpireSessions", {
    "expire_sessions": "Yes",
    "name": "str",
})

ServerChangeExpireTokens = TypedDict("ServerChangeExpireTokens", {
    "expire_tokens": "Yes",
    "name": "str",
})

ServerChangeRevokeTokens = TypedDict("ServerChangeRevokeTokens", {
    "revoke_tokens": "Yes",
    "name": "str",
})

ServerChangeMoveIssuer = TypedDict("ServerChangeMoveIssuer", {
    "move_issuer": "str",
    "name": "str",
})

ServerChangeDropStreams = TypedDict("ServerChangeDropStreams", {
    "drop_streams": "Yes",
    "name": "str",
})

ServerChangeDropConnections = TypedDict("ServerChangeDropConnections", {
    "drop_connections": "Yes",
    "name": "str",
})

ServerChangeRefuseConnections = TypedDict("ServerChangeRefuseConnections", {
    "refuse_connections": "Duration",
    "name": "str",
})

ServerChange: TypeAlias = "ServerChangeSetTools | ServerChangeAddTools | ServerChangeRemoveTools | ServerChangeSetResult | ServerChangeSetResources | ServerChangeUpdateResource | ServerChangeSetPrompts | ServerChangeNotify | ServerChangeRequest | ServerChangeRawLine | ServerChangeCrash | ServerChangeStop | ServerChangeStart | ServerChangeRestart | ServerChangeRelease | ServerChangeExpireSessions | ServerChangeExpireTokens | ServerChangeRevokeTokens | ServerChangeMoveIssuer | ServerChangeDropStreams | ServerChangeDropConnections | ServerChangeRefuseConnections"

FrontCall = TypedDict("FrontCall", {
    "server": NotRequired["str | None"],
    "tool": NotRequired["str"],
    "arguments": NotRequired["Any"],
    "meta": NotRequired["Any"],
    "headers": NotRequired["Mapping[str, str | float | bool]"],
    "id": NotRequired["Any"],
    "as": NotRequired["str | None"],
    "wait": NotRequired["Duration"],
    "name": NotRequired["str"],
})

FrontMessage = TypedDict("FrontMessage", {
    "method": "str",
    "params": NotRequired["Any"],
    "server": NotRequired["str | None"],
    "headers": NotRequired["Mapping[str, str | float | bool]"],
    "id": NotRequired["Any"],
    "as": NotRequired["str | None"],
    "wait": NotRequired["Duration"],
})

Probe = TypedDict("Probe", {
    "path": "str",
    "method": NotRequired["str | None"],
    "headers": NotRequired["Mapping[str, str | float | bool]"],
    "body": NotRequired["Any"],
    "wait": NotRequired["Duration"],
})

ReplyExpectationFields = TypedDict("ReplyExpectationFields", {
    "to": NotRequired["str | None"],
    "outcome": NotRequired["Literal['success', 'any', 'error', 'refused'] | None"],
    "error_code": NotRequired["int | None"],
    "status": NotRequired["int | None"],
    "text": NotRequired["str | float | bool | None"],
    "path": NotRequired["str | float | bool | None"],
    "equals": NotRequired["Any"],
    "contains": NotRequired["Subset | None"],
    "matches": NotRequired["Subset | None"],
    "not_empty": NotRequired["bool"],
    "tools": NotRequired["Sequence[str | float | bool | ListedTool]"],
    "without_tools": NotRequired["Sequence[str | float | bool | ListedTool]"],
    "within": NotRequired["Duration"],
    "wait": NotRequired["Duration"],
    "poll": NotRequired["Duration"],
})

ReplyExpectation: TypeAlias = "str | float | bool | ReplyExpectationFields"

Subset: TypeAlias = "Any"

ListedTool = TypedDict("ListedTool", {
    "server": NotRequired["str | None"],
    "tool": "str",
    "matches": NotRequired["Subset | None"],
})

TextFields = TypedDict("TextFields", {
    "text": NotRequired["str | float | bool"],
    "regex": NotRequired["str | float | bool"],
    "word": NotRequired["bool"],
    "new": NotRequired["bool"],
    "wait": NotRequired["Duration"],
})

Text: TypeAlias = "str | float | bool | TextFields"

StyleExpectation = TypedDict("StyleExpectation", {
    "text": NotRequired["str | float | bool"],
    "regex": NotRequired["str | float | bool"],
    "word": NotRequired["bool"],
    "foreground": NotRequired["Colour | None"],
    "background": NotRequired["Colour | None"],
    "bold": NotRequired["bool | None"],
    "dim": NotRequired["bool | None"],
    "italic": NotRequired["bool | None"],
    "underline": NotRequired["bool | None"],
    "inverse": NotRequired["bool | None"],
    "strike": NotRequired["bool | None"],
    "concealed": NotRequired["bool | None"],
    "wait": NotRequired["Duration"],
})

Colour: TypeAlias = "Literal['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white', 'bright_black', 'bright_red', 'bright_green', 'bright_yellow', 'bright_blue', 'bright_magenta', 'bright_cyan', 'bright_white', 'default'] | int | str"

CursorExpectation = TypedDict("CursorExpectation", {
    "row": NotRequired["int | None"],
    "col": NotRequired["int | None"],
    "visible": NotRequired["bool | None"],
    "after": NotRequired["str | float | bool"],
    "wait": NotRequired["Duration"],
})

SnapshotFields = TypedDict("SnapshotFields", {
    "name": "str | float | bool",
    "masks": NotRequired["str | Sequence[str]"],
    "keep_times": NotRequired["bool"],
    "from": NotRequired["str | float | bool"],
    "to": NotRequired["str | float | bool"],
    "wait": NotRequired["Duration"],
})

Snapshot: TypeAlias = "str | float | bool | SnapshotFields"

FileExpectationFields = TypedDict("FileExpectationFields", {
    "path": "str | float | bool",
    "absent": NotRequired["bool"],
    "text": NotRequired["str | float | bool"],
    "without": NotRequired["str | float | bool"],
    "regex": NotRequired["str | float | bool"],
    "json": NotRequired["Any"],
    "wait": NotRequired["Duration"],
})

FileExpectation: TypeAlias = "str | float | bool | FileExpectationFields"

OutputExpectationFields = TypedDict("OutputExpectationFields", {
    "text": NotRequired["str | float | bool"],
    "regex": NotRequired["str | float | bool"],
    "word": NotRequired["bool"],
    "absent": NotRequired["bool"],
    "json": NotRequired["Any"],
    "json_line": NotRequired["Any"],
    "wait": NotRequired["Duration"],
})

OutputExpectation: TypeAlias = "str | float | bool | OutputExpectationFields"

McpExpectationHttp = TypedDict("McpExpectationHttp", {
    "method": NotRequired["str | None"],
    "path": NotRequired["Subset | None"],
    "status": NotRequired["int | None"],
})

McpExpectationRemark = TypedDict("McpExpectationRemark", {
    "topic": "str",
    "text": NotRequired["str | float | bool | None"],
})

McpExpectationOauth = TypedDict("McpExpectationOauth", {
    "step": NotRequired["Literal['resource_metadata', 'server_metadata', 'register', 'authorize', 'callback', 'token', 'refresh'] | None"],
    "path": NotRequired["Subset | None"],
    "fields": NotRequired["Subset | None"],
    "scopes": NotRequired["Subset | None"],
    "authentication": NotRequired["Literal['none', 'client_secret_basic', 'client_secret_post'] | None"],
    "refused": NotRequired["bool | None"],
})

McpExpectationCountFields = TypedDict("McpExpectationCountFields", {
    "min": NotRequired["int"],
    "max": NotRequired["int | None"],
})

McpExpectationGaps = TypedDict("McpExpectationGaps", {
    "min": NotRequired["Duration"],
    "max": NotRequired["Duration"],
    "growing": NotRequired["bool"],
})

McpExpectation = TypedDict("McpExpectation", {
    "server": NotRequired["str | None"],
    "method": NotRequired["str | None"],
    "params": NotRequired["Subset | None"],
    "response_to": NotRequired["str | None"],
    "result": NotRequired["Subset | None"],
    "error": NotRequired["Subset | None"],
    "message": NotRequired["Subset | None"],
    "headers": NotRequired["Subset | None"],
    "sent": NotRequired["Subset | None"],
    "http": NotRequired["McpExpectationHttp | None"],
    "connection": NotRequired["Literal['opened', 'closed'] | None"],
    "process": NotRequired["str | None"],
    "violation": NotRequired["str | None"],
    "remark": NotRequired["McpExpectationRemark | None"],
    "oauth": NotRequired["McpExpectationOauth | None"],
    "fault": NotRequired["int | None"],
    "after": NotRequired["McpExpectation | None"],
    "earliest": NotRequired["Duration"],
    "since": NotRequired["str | None"],
    "count": NotRequired["int | McpExpectationCountFields | None"],
    "absent": NotRequired["bool"],
    "gaps": NotRequired["McpExpectationGaps | None"],
    "most_open": NotRequired["int | None"],
    "wait": NotRequired["Duration"],
})

ModelExpectationOffers = TypedDict("ModelExpectationOffers", {
    "server": NotRequired["str | float | bool | None"],
    "tool": "str | float | bool",
    "name": NotRequired["Any"],
    "description": NotRequired["str | float | bool | None"],
    "schema": NotRequired["Any"],
})

ModelExpectationOmits = TypedDict("ModelExpectationOmits", {
    "server": NotRequired["str | float | bool | None"],
    "tool": "str | float | bool",
})

ModelExpectationToolResultFields = TypedDict("ModelExpectationToolResultFields", {
    "call": NotRequired["int | None"],
    "text": NotRequired["str | float | bool"],
    "regex": NotRequired["str | float | bool"],
    "without": NotRequired["str | float | bool"],
    "word": NotRequired["bool"],
    "is_error": NotRequired["bool | None"],
    "image": NotRequired["bool | None"],
    "max_bytes": NotRequired["int | None"],
})

ModelExpectation = TypedDict("ModelExpectation", {
    "offers": NotRequired["ModelExpectationOffers | None"],
    "omits": NotRequired["ModelExpectationOmits | None"],
    "tool_result": NotRequired["str | float | bool | ModelExpectationToolResultFields | None"],
    "user_text": NotRequired["str | float | bool"],
    "request": NotRequired["Any"],
    "headers": NotRequired["Any"],
    "refused": NotRequired["bool | None"],
    "answer": NotRequired["str | float | bool"],
    "answer_regex": NotRequired["str | float | bool"],
    "since": NotRequired["str | None"],
    "wait": NotRequired["Duration"],
})
