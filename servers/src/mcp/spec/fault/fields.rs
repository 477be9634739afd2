//! A fault as it is written, and its conversion into a checked [`Fault`].

use std::num::NonZeroU64;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::effect::{Effect, HttpAnswer};
use super::{Fault, Moment, Selector, Verb};
use crate::duration;
use crate::journal::Headers;
use crate::mcp::rpc::RpcError;
use crate::mcp::spec::scalar::{Size, present};
use crate::mcp::spec::schema::{TextMap, without_empty_defaults};
use crate::mcp::spec::web::check_headers;
use crate::mcp::spec::{Notification, Request};
use crate::shorthand::{OneOrMany, Short, one_or_more, optional_short};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
pub(super) struct FaultFields {
    /// Selects each start of the server, or each new TCP connection, instead of requests.
    at: Option<Moment>,
    /// Selects requests or notifications with this method.
    method: Option<String>,
    /// Selects calls of this tool.
    tool: Option<String>,
    /// Selects HTTP requests to the MCP endpoint by their verb.
    http: Option<Verb>,
    /// Selects HTTP requests for another path, such as `/token`.
    path: Option<String>,
    /// Only this match or these matches, counted from 1 across restarts.
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMany<NonZeroU64>", extend("minItems" = 1))]
    nth: Vec<NonZeroU64>,
    /// From this match on.
    from: Option<NonZeroU64>,
    /// At most this often.
    times: Option<NonZeroU64>,
    /// Lets the case pass although the fault never fired.
    optional: bool,
    /// Takes a `method` or `tool` that looks like a mistake.
    force: bool,

    /// Writes this to standard error.
    stderr: Option<String>,
    /// Writes this much to standard error, and blocks while the pipe is full.
    stderr_flood: Option<Size>,
    /// Writes a line that is no message; over HTTP, an event.
    raw_line: Option<String>,
    /// Sends an unsolicited `notifications/initialized`.
    initialized: bool,
    /// Sends a notification.
    #[serde(deserialize_with = "optional_short")]
    #[schemars(with = "Short<Notification>")]
    notify: Option<Notification>,
    /// Sends a request, and does not wait for the answer.
    #[serde(deserialize_with = "optional_short")]
    #[schemars(with = "Short<Request>")]
    request: Option<Request>,
    /// Sends a response with an id that the client never used.
    wrong_id: bool,

    /// Waits this long.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    delay: Option<Duration>,
    /// Waits for the action `release`.
    hold: bool,
    /// Goes on only once the client has cancelled the request.
    late: bool,
    /// Never answers.
    hang: bool,

    /// Answers with this JSON-RPC error.
    error: Option<RpcError>,
    /// Answers with this result.
    #[serde(deserialize_with = "present")]
    result: Option<Value>,
    /// Lays a JSON merge patch over the result.
    patch: Option<Value>,
    /// Pads the reply by this much, in `_meta`.
    oversized: Option<Size>,
    /// Sends half of the reply as if it were whole.
    malformed: bool,
    /// Sends the reply twice.
    duplicate: bool,
    /// Writes the reply in single bytes.
    byte_by_byte: bool,

    /// Exits with this code.
    crash: Option<u8>,
    /// Exits with this code after half of the reply.
    crash_mid_reply: Option<u8>,
    /// Exits with this code after the reply.
    crash_after_reply: Option<u8>,
    /// The process stays when its input closes.
    ignore_eof: bool,
    /// The process survives SIGTERM, SIGINT, SIGHUP and SIGQUIT.
    ignore_sigterm: bool,
    /// The process starts a child that ignores those signals.
    grandchild: bool,

    /// Answers with this HTTP status.
    status: Option<u16>,
    /// The headers of the answer with `status`.
    #[schemars(with = "TextMap")]
    headers: Headers,
    /// The body of the answer with `status`.
    body: Option<String>,
    /// Ends the event stream cleanly before the reply.
    drop_stream: bool,
    /// Closes the TCP connection without a response.
    drop_connection: bool,
    /// Forgets the session, and answers 404.
    expire_session: bool,
    /// Ends the life of all access tokens, and answers 401.
    expire_token: bool,
    /// Closes all connections, and stops listening for this long.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    refuse_connections: Option<Duration>,
}

impl TryFrom<FaultFields> for Fault {
    type Error = String;

    fn try_from(it: FaultFields) -> Result<Self, String> {
        match it.status {
            Some(status) if !(200..=599).contains(&status) => {
                return Err(format!("the status {status} is not between 200 and 599"));
            }
            None if it.body.is_some() || !it.headers.is_empty() => {
                return Err("`headers` and `body` need `status`".into());
            }
            _ => check_headers(&it.headers)?,
        }
        let answer = it.status.map(|status| HttpAnswer {
            status,
            headers: it.headers,
            body: it.body.unwrap_or_default(),
        });
        let shapes_process = it.ignore_eof || it.ignore_sigterm || it.grandchild;
        let effects = [
            it.stderr.map(Effect::Stderr),
            it.stderr_flood.map(Effect::StderrFlood),
            it.raw_line.map(Effect::RawLine),
            it.initialized.then_some(Effect::Initialized),
            it.notify.map(Effect::Notify),
            it.request.map(Effect::Request),
            it.wrong_id.then_some(Effect::WrongId),
            it.delay.map(Effect::Delay),
            it.hold.then_some(Effect::Hold),
            it.late.then_some(Effect::Late),
            it.hang.then_some(Effect::Hang),
            it.error.map(Effect::Error),
            it.result.map(Effect::Result),
            it.patch.map(Effect::Patch),
            it.oversized.map(Effect::Oversized),
            it.malformed.then_some(Effect::Malformed),
            it.duplicate.then_some(Effect::Duplicate),
            it.byte_by_byte.then_some(Effect::ByteByByte),
            it.crash.map(Effect::Crash),
            it.crash_mid_reply.map(Effect::CrashMidReply),
            it.crash_after_reply.map(Effect::CrashAfterReply),
            it.ignore_eof.then_some(Effect::IgnoreEof),
            it.ignore_sigterm.then_some(Effect::IgnoreSigterm),
            it.grandchild.then_some(Effect::Grandchild),
            answer.map(Effect::Status),
            it.drop_stream.then_some(Effect::DropStream),
            it.drop_connection.then_some(Effect::DropConnection),
            it.expire_session.then_some(Effect::ExpireSession),
            it.expire_token.then_some(Effect::ExpireToken),
            it.refuse_connections.map(Effect::RefuseConnections),
        ];
        let fault = Self {
            selector: Selector {
                moment: it.at.unwrap_or(if shapes_process {
                    Moment::Start
                } else {
                    Moment::Request
                }),
                method: it.method,
                tool: it.tool,
                http: it.http,
                path: it.path,
                nth: it.nth,
                from: it.from,
                times: it.times,
                is_forced: it.force,
            },
            effects: effects.into_iter().flatten().collect(),
            is_optional: it.optional,
        };
        fault.check()?;
        Ok(fault)
    }
}
