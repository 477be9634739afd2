//! Faults: when a server misbehaves, and how.

use std::num::NonZeroU64;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::shorthand::{Size, one_or_many, optional_short_or_map, present};
use super::web::{Replies, check_headers};
use super::{Notification, Request, ServerSpec, SpecError, Transport, effect};
use crate::duration;
use crate::journal::Headers;
use crate::mcp::rpc::RpcError;

/// One entry of a server's `faults`. `docs/fixtures.md` lists the selectors and effects.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "FaultFields")]
pub struct Fault(pub(crate) Box<FaultFields>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Moment {
    Start,
    Connect,
    Request,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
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

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FaultFields {
    pub at: Option<Moment>,
    pub method: Option<String>,
    pub tool: Option<String>,
    pub http: Option<Verb>,
    pub path: Option<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub nth: Vec<NonZeroU64>,
    pub from: Option<NonZeroU64>,
    pub times: Option<NonZeroU64>,
    pub optional: bool,

    pub stderr: Option<String>,
    pub stderr_flood: Option<Size>,
    pub raw_line: Option<String>,
    pub initialized: bool,
    #[serde(deserialize_with = "optional_short_or_map")]
    pub notify: Option<Notification>,
    #[serde(deserialize_with = "optional_short_or_map")]
    pub request: Option<Request>,
    pub wrong_id: bool,

    #[serde(deserialize_with = "duration::optional")]
    pub delay: Option<Duration>,
    pub hold: bool,
    pub late: bool,
    pub hang: bool,

    pub error: Option<RpcError>,
    #[serde(deserialize_with = "present")]
    pub result: Option<Value>,
    pub patch: Option<Value>,
    pub oversized: Option<Size>,
    pub malformed: bool,
    pub duplicate: bool,
    pub byte_by_byte: bool,

    pub crash: Option<u8>,
    pub crash_mid_reply: Option<u8>,
    pub crash_after_reply: Option<u8>,
    pub ignore_eof: bool,
    pub ignore_sigterm: bool,
    pub grandchild: bool,

    pub status: Option<u16>,
    pub headers: Headers,
    pub body: Option<String>,
    pub drop_stream: bool,
    pub drop_connection: bool,
    pub expire_session: bool,
    pub expire_token: bool,
    #[serde(deserialize_with = "duration::optional")]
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

    fn check(&self) -> Result<(), String> {
        if self.effects().next().is_none() {
            return Err(
                "this fault has no effect: add one, such as `delay`, `error` or `crash`".into(),
            );
        }
        if !self.nth.is_empty() && (self.from.is_some() || self.times.is_some()) {
            return Err("`nth` does not go with `from` or `times`".into());
        }
        self.check_occasion()?;
        if self.drop_stream && (self.path.is_some() || self.http == Some(Verb::Delete)) {
            return Err("`drop_stream` needs a request that has a stream".into());
        }
        let endings = [
            "hang",
            "crash",
            "status",
            "drop_connection",
            "expire_session",
            "expire_token",
        ];
        let set = |names: &[&str]| -> Vec<_> {
            self.effects()
                .map(|(name, _)| name)
                .filter(|name| names.contains(name))
                .collect()
        };
        let mut rivals = set(&endings);
        rivals.extend(set(effect::NEED_A_REPLY).first());
        for group in [
            rivals,
            set(&["error", "result"]),
            set(&["error", "patch"]),
            set(&["crash_mid_reply", "crash_after_reply"]),
        ] {
            if let [first, second, ..] = group[..] {
                return Err(format!("`{first}` and `{second}` exclude each other"));
            }
        }
        match self.status {
            Some(status) if !(200..=599).contains(&status) => {
                Err(format!("the status {status} is not between 200 and 599"))
            }
            None if self.body.is_some() || !self.headers.is_empty() => {
                Err("`headers` and `body` need `status`".into())
            }
            _ => check_headers(&self.headers),
        }
    }

    fn check_occasion(&self) -> Result<(), String> {
        let names_message = self.method.is_some() || self.tool.is_some();
        let is_bare = self.path.is_some() || self.http.is_some_and(|verb| verb != Verb::Post);
        if names_message && is_bare {
            return Err("`method` and `tool` select messages, which only a POST to the MCP endpoint carries".into());
        }
        if self.tool.is_some()
            && self
                .method
                .as_ref()
                .is_some_and(|method| method != "tools/call")
        {
            return Err("`tool` goes only with the method `tools/call`".into());
        }
        let (place, words) = match self.moment() {
            Moment::Start | Moment::Connect if names_message || is_bare || self.http.is_some() => {
                return Err(
                    "a fault that acts at start or on a new connection cannot select requests"
                        .into(),
                );
            }
            Moment::Start => (on::START, "at start"),
            Moment::Connect => (on::CONNECT, "on a new connection"),
            Moment::Request if is_bare => (on::BARE, "on an HTTP request without a message"),
            Moment::Request if self.is_on_notification() => (on::NOTIFICATION, "on a notification"),
            Moment::Request => (on::REQUEST, "on a request"),
        };
        match self.effects().find(|(_, places)| places & place == 0) {
            Some((name, _)) => Err(format!("`{name}` cannot act {words}")),
            None => Ok(()),
        }
    }

    pub fn check_transport(&self, transport: Transport) -> Result<(), String> {
        let (place, other) = match transport {
            Transport::Stdio => (on::STDIO, "`transport: http` or `sse`"),
            Transport::Http | Transport::Sse => (on::WEB, "`transport: stdio`"),
        };
        let selects_http =
            self.http.is_some() || self.path.is_some() || self.at == Some(Moment::Connect);
        if (selects_http && place == on::STDIO)
            || self.effects().any(|(_, places)| places & place == 0)
        {
            return Err(format!("the fault `{}` needs {other}", self.describe()));
        }
        match self
            .effects()
            .find(|(name, _)| place == on::WEB && self.is_lost_over_http(name))
        {
            Some((name, _)) => Err(format!(
                "over HTTP, `{name}` would do nothing in the fault `{}`",
                self.describe()
            )),
            None => Ok(()),
        }
    }

    /// Refuses an effect that the server's other settings keep from the client.
    pub fn check_reach(&self, spec: &ServerSpec, transport: Transport) -> Result<(), String> {
        let among = |names: &[&str]| self.effect_names().find(|name| names.contains(name));
        let is_streamable = transport == Transport::Http;
        let is_stateless = spec.newest_with_handshake().is_none();
        let lacks_get = is_streamable && !spec.http.get_stream;
        let noise_needs_get = self.moment() == Moment::Start
            || self.is_on_notification()
            || (spec.http.replies == Replies::Json && !is_stateless);
        let has_sequel =
            spec.is_real() || self.crash.is_some() || among(effect::PREEMPTING).is_some();
        let drops_get = self.http == Some(Verb::Get) && !spec.http.resumable;
        let obstacles = [
            (
                effect::NOISE,
                lacks_get && noise_needs_get,
                "it needs the GET stream, and `get_stream` is false",
            ),
            (
                &["drop_stream"][..],
                lacks_get && drops_get,
                "`get_stream` is false",
            ),
            (
                effect::STALLS,
                self.is_on_notification() && !has_sequel,
                "a notification has no reply to keep back",
            ),
            (
                &["late"][..],
                is_streamable && is_stateless,
                "on 2026-07-28 a client cancels by closing the stream",
            ),
        ];
        for (names, applies, reason) in obstacles {
            if let (Some(name), true) = (among(names), applies) {
                return Err(format!(
                    "`{name}` would do nothing in the fault `{}`: {reason}",
                    self.describe()
                ));
            }
        }
        Ok(())
    }

    /// Whether HTTP ends the exchange before `effect` can act, or has no moment for it.
    fn is_lost_over_http(&self, effect: &str) -> bool {
        let is_start = self.moment() == Moment::Start;
        let has_no_stream = self.status.is_some()
            || self.drop_connection
            || self.expire_session
            || self.expire_token
            || self.refuse_connections.is_some()
            || (is_start && self.crash.is_some());
        match effect {
            "delay" => is_start,
            "status" | "expire_session" | "expire_token" => self.refuse_connections.is_some(),
            "hold" | "hang" | "crash" | "drop_connection" | "refuse_connections" => false,
            _ => has_no_stream,
        }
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
