//! Faults: when a server misbehaves, and how.

mod check;

use std::num::NonZeroU64;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::scalar::{Size, present};
use super::schema::{TextMap, without_empty_defaults};
use super::{Notification, Request, SpecError};
use crate::duration;
use crate::journal::Headers;
use crate::mcp::rpc::RpcError;
use crate::shorthand::{OneOrMany, Short, one_or_more, optional_short};

/// One entry of a server's `faults`. `docs/fixtures.md` lists the selectors and effects.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "FaultFields")]
#[schemars(with = "FaultFields")]
pub struct Fault(pub(crate) Box<FaultFields>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FaultMoment")]
pub(crate) enum Moment {
    Start,
    Connect,
    Request,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
#[schemars(rename = "HttpVerb")]
pub(crate) enum Verb {
    Get,
    Post,
    Delete,
}

impl Verb {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Delete => "DELETE",
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
pub(crate) struct FaultFields {
    /// Selects each start of the server, or each new TCP connection, instead of requests.
    pub at: Option<Moment>,
    /// Selects requests or notifications with this method.
    pub method: Option<String>,
    /// Selects calls of this tool.
    pub tool: Option<String>,
    /// Selects HTTP requests to the MCP endpoint by their verb.
    pub http: Option<Verb>,
    /// Selects HTTP requests for another path, such as `/token`.
    pub path: Option<String>,
    /// Only this match or these matches, counted from 1 across restarts.
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMany<NonZeroU64>", extend("minItems" = 1))]
    pub nth: Vec<NonZeroU64>,
    /// From this match on.
    pub from: Option<NonZeroU64>,
    /// At most this often.
    pub times: Option<NonZeroU64>,
    /// Lets the case pass although the fault never fired.
    pub optional: bool,

    /// Writes this to standard error.
    pub stderr: Option<String>,
    /// Writes this much to standard error, and blocks while the pipe is full.
    pub stderr_flood: Option<Size>,
    /// Writes a line that is no message; over HTTP, an event.
    pub raw_line: Option<String>,
    /// Sends an unsolicited `notifications/initialized`.
    pub initialized: bool,
    /// Sends a notification.
    #[serde(deserialize_with = "optional_short")]
    #[schemars(with = "Short<Notification>")]
    pub notify: Option<Notification>,
    /// Sends a request, and does not wait for the answer.
    #[serde(deserialize_with = "optional_short")]
    #[schemars(with = "Short<Request>")]
    pub request: Option<Request>,
    /// Sends a response with an id that the client never used.
    pub wrong_id: bool,

    /// Waits this long.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub delay: Option<Duration>,
    /// Waits for the action `release`.
    pub hold: bool,
    /// Goes on only once the client has cancelled the request.
    pub late: bool,
    /// Never answers.
    pub hang: bool,

    /// Answers with this JSON-RPC error.
    pub error: Option<RpcError>,
    /// Answers with this result.
    #[serde(deserialize_with = "present")]
    pub result: Option<Value>,
    /// Lays a JSON merge patch over the result.
    pub patch: Option<Value>,
    /// Pads the reply by this much, in `_meta`.
    pub oversized: Option<Size>,
    /// Sends half of the reply as if it were whole.
    pub malformed: bool,
    /// Sends the reply twice.
    pub duplicate: bool,
    /// Writes the reply in single bytes.
    pub byte_by_byte: bool,

    /// Exits with this code.
    pub crash: Option<u8>,
    /// Exits with this code after half of the reply.
    pub crash_mid_reply: Option<u8>,
    /// Exits with this code after the reply.
    pub crash_after_reply: Option<u8>,
    /// The process stays when its input closes.
    pub ignore_eof: bool,
    /// The process survives SIGTERM, SIGINT, SIGHUP and SIGQUIT.
    pub ignore_sigterm: bool,
    /// The process starts a child that ignores those signals.
    pub grandchild: bool,

    /// Answers with this HTTP status.
    pub status: Option<u16>,
    /// The headers of the answer with `status`.
    #[schemars(with = "TextMap")]
    pub headers: Headers,
    /// The body of the answer with `status`.
    pub body: Option<String>,
    /// Ends the event stream cleanly before the reply.
    pub drop_stream: bool,
    /// Closes the TCP connection without a response.
    pub drop_connection: bool,
    /// Forgets the session, and answers 404.
    pub expire_session: bool,
    /// Ends the life of all access tokens, and answers 401.
    pub expire_token: bool,
    /// Closes all connections, and stops listening for this long.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub refuse_connections: Option<Duration>,
}

/// Sets of places, as bits: the transports, and the moments at which an effect can act.
mod on {
    pub const STDIO: u8 = 1;
    pub const WEB: u8 = 2;
    pub const ANY: u8 = STDIO | WEB;
    pub const START: u8 = 4;
    pub const CONNECT: u8 = 8;
    /// An HTTP request that carries no message.
    pub const BARE: u8 = 16;
    pub const NOTIFICATION: u8 = 32;
    pub const REQUEST: u8 = 64;
    pub const MESSAGE: u8 = NOTIFICATION | REQUEST;
}

impl FaultFields {
    /// The effects that are set, and where each can act.
    fn effects(&self) -> impl Iterator<Item = (&'static str, u8)> {
        use on::*;
        [
            ("stderr", self.stderr.is_some(), STDIO | START | MESSAGE),
            (
                "stderr_flood",
                self.stderr_flood.is_some(),
                STDIO | START | MESSAGE,
            ),
            ("raw_line", self.raw_line.is_some(), ANY | START | MESSAGE),
            ("initialized", self.initialized, ANY | START | MESSAGE),
            ("notify", self.notify.is_some(), ANY | START | MESSAGE),
            ("request", self.request.is_some(), ANY | START | MESSAGE),
            ("wrong_id", self.wrong_id, ANY | REQUEST),
            (
                "delay",
                self.delay.is_some(),
                ANY | START | CONNECT | BARE | MESSAGE,
            ),
            ("hold", self.hold, ANY | BARE | MESSAGE),
            ("late", self.late, ANY | REQUEST),
            ("hang", self.hang, ANY | CONNECT | BARE | MESSAGE),
            ("error", self.error.is_some(), ANY | REQUEST),
            ("result", self.result.is_some(), ANY | REQUEST),
            ("patch", self.patch.is_some(), ANY | REQUEST),
            ("oversized", self.oversized.is_some(), ANY | REQUEST),
            ("malformed", self.malformed, ANY | REQUEST),
            ("duplicate", self.duplicate, ANY | REQUEST),
            ("byte_by_byte", self.byte_by_byte, ANY | REQUEST),
            ("crash", self.crash.is_some(), ANY | START | BARE | MESSAGE),
            (
                "crash_mid_reply",
                self.crash_mid_reply.is_some(),
                ANY | REQUEST,
            ),
            (
                "crash_after_reply",
                self.crash_after_reply.is_some(),
                ANY | REQUEST,
            ),
            ("ignore_eof", self.ignore_eof, STDIO | START),
            ("ignore_sigterm", self.ignore_sigterm, STDIO | START),
            ("grandchild", self.grandchild, STDIO | START),
            ("status", self.status.is_some(), WEB | BARE | MESSAGE),
            ("drop_stream", self.drop_stream, WEB | BARE | REQUEST),
            (
                "drop_connection",
                self.drop_connection,
                WEB | CONNECT | BARE | MESSAGE,
            ),
            ("expire_session", self.expire_session, WEB | BARE | MESSAGE),
            ("expire_token", self.expire_token, WEB | BARE | MESSAGE),
            (
                "refuse_connections",
                self.refuse_connections.is_some(),
                WEB | START | BARE | MESSAGE,
            ),
        ]
        .into_iter()
        .filter_map(|(name, is_set, places)| is_set.then_some((name, places)))
    }

    pub fn effect_names(&self) -> impl Iterator<Item = &'static str> {
        self.effects().map(|(name, _)| name)
    }

    fn is_on_notification(&self) -> bool {
        self.method
            .as_ref()
            .is_some_and(|method| method.starts_with("notifications/"))
    }

    pub fn moment(&self) -> Moment {
        let shapes_process = self.ignore_eof || self.ignore_sigterm || self.grandchild;
        self.at.unwrap_or(if shapes_process {
            Moment::Start
        } else {
            Moment::Request
        })
    }

    /// Whether the `count`th occasion that matches is one to act on.
    pub fn is_due(&self, count: u64) -> bool {
        if !self.nth.is_empty() {
            return self.nth.iter().any(|nth| nth.get() == count);
        }
        let since = count.checked_sub(self.from.map_or(1, NonZeroU64::get));
        since.is_some_and(|since| self.times.is_none_or(|times| since < times.get()))
    }

    /// The effects and what they wait for, such as `crash on tools/call (nth: 2)`.
    pub fn describe(&self) -> String {
        let effects: Vec<_> = self.effects().map(|(name, _)| name).collect();
        let selectors = [
            self.http.map(Verb::as_str),
            self.path.as_deref(),
            self.method.as_deref(),
            self.tool.as_deref(),
        ];
        let selectors: Vec<_> = selectors.into_iter().flatten().collect();
        let occasion = match self.moment() {
            Moment::Start => "at start".into(),
            Moment::Connect => "on a new connection".into(),
            Moment::Request if selectors.is_empty() => "on any request".into(),
            Moment::Request => format!("on {}", selectors.join(" ")),
        };
        let nth: Vec<_> = self.nth.iter().map(ToString::to_string).collect();
        let which = match self.from {
            Some(from) => format!(" (from: {from})"),
            None if nth.is_empty() => String::new(),
            None => format!(" (nth: {})", nth.join(", ")),
        };
        format!("{} {occasion}{which}", effects.join(" and "))
    }
}

impl TryFrom<FaultFields> for Fault {
    type Error = String;

    fn try_from(fields: FaultFields) -> Result<Self, String> {
        fields.check()?;
        Ok(Self(Box::new(fields)))
    }
}

impl Fault {
    /// Reads a fault as a case file gives it.
    pub fn from_json(fault: Value) -> Result<Self, SpecError> {
        Ok(serde_json::from_value(fault)?)
    }

    /// Waits before answering `method`.
    pub fn delay(method: &str, delay: Duration) -> Self {
        Self::on(
            method,
            FaultFields {
                delay: Some(delay),
                ..FaultFields::default()
            },
        )
    }

    /// Never answers `method`.
    pub fn hang(method: &str) -> Self {
        Self::on(
            method,
            FaultFields {
                hang: true,
                ..FaultFields::default()
            },
        )
    }

    /// Answers `method` with a JSON-RPC error.
    pub fn error(method: &str, code: i64, message: &str) -> Self {
        let error = Some(RpcError::new(code, message));
        Self::on(
            method,
            FaultFields {
                error,
                ..FaultFields::default()
            },
        )
    }

    /// Exits with `code` on `method`.
    pub fn crash(method: &str, code: u8) -> Self {
        Self::on(
            method,
            FaultFields {
                crash: Some(code),
                ..FaultFields::default()
            },
        )
    }

    /// Acts only on the `nth` request that matches, counting from 1.
    ///
    /// # Panics
    /// If `nth` is 0.
    pub fn nth(mut self, nth: u64) -> Self {
        self.0
            .nth
            .push(NonZeroU64::new(nth).expect("`nth` counts from 1"));
        self
    }

    /// Lets a case pass although this fault never fired.
    pub fn optional(mut self) -> Self {
        self.0.optional = true;
        self
    }

    fn on(method: &str, effects: FaultFields) -> Self {
        Self(Box::new(FaultFields {
            method: Some(method.into()),
            ..effects
        }))
    }
}
