//! Refusing a fault that contradicts itself, or could not act where it is selected.

use super::effect::{self, Kind, on};
use super::{Fault, Moment, Verb};
use crate::mcp::placeholders;
use crate::mcp::spec::web::Replies;
use crate::mcp::spec::{ServerSpec, Transport, is_near, suggest};

/// What a client can send, in any revision.
const CLIENT_METHODS: &[&str] = &[
    "initialize",
    "ping",
    "server/discover",
    "tools/list",
    "tools/call",
    "resources/list",
    "resources/templates/list",
    "resources/read",
    "resources/subscribe",
    "resources/unsubscribe",
    "prompts/list",
    "prompts/get",
    "completion/complete",
    "logging/setLevel",
    "subscriptions/listen",
    "tasks/get",
    "tasks/result",
    "tasks/list",
    "tasks/cancel",
    "notifications/initialized",
    "notifications/cancelled",
    "notifications/progress",
    "notifications/roots/list_changed",
    "notifications/tasks/status",
];
const SERVER_METHODS: &[&str] = &[
    "roots/list",
    "sampling/createMessage",
    "elicitation/create",
    "notifications/message",
    "notifications/tools/list_changed",
    "notifications/prompts/list_changed",
    "notifications/resources/list_changed",
    "notifications/resources/updated",
    "notifications/elicitation/complete",
    "notifications/subscriptions/acknowledged",
];
const IF_MEANT: &str = "(if it is meant, add `force: true`)";

impl Fault {
    pub(super) fn check(&self) -> Result<(), String> {
        let it = &self.selector;
        if self.effects.is_empty() {
            return Err(
                "this fault has no effect: add one, such as `delay`, `error` or `crash`".into(),
            );
        }
        if !it.nth.is_empty() && (it.from.is_some() || it.times.is_some()) {
            return Err("`nth` does not go with `from` or `times`".into());
        }
        self.check_method()?;
        self.check_occasion()?;
        if self.among(&[Kind::DropStream]).is_some()
            && (it.path.is_some() || it.http == Some(Verb::Delete))
        {
            return Err("`drop_stream` needs a request that has a stream".into());
        }
        let set = |kinds: &[Kind]| Vec::from_iter(self.kinds().filter(|kind| kinds.contains(kind)));
        let mut rivals = set(effect::ENDINGS);
        // It says for how long a crashed server stays down.
        rivals.retain(|kind| *kind != Kind::RefuseConnections);
        rivals.extend(self.among(effect::NEED_A_REPLY));
        for group in [
            rivals,
            set(&[Kind::Error, Kind::Result]),
            set(&[Kind::Error, Kind::Patch]),
            set(&[Kind::CrashMidReply, Kind::CrashAfterReply]),
        ] {
            if let [first, second, ..] = group[..] {
                return Err(format!("`{first}` and `{second}` exclude each other"));
            }
        }
        Ok(())
    }

    /// A method that is like none of MCP's may be an extension's.
    fn check_method(&self) -> Result<(), String> {
        let method = match self.selector.method.as_deref() {
            Some(method) if !self.selector.is_forced && !CLIENT_METHODS.contains(&method) => method,
            _ => return Ok(()),
        };
        if SERVER_METHODS.contains(&method) {
            return Err(format!(
                "only a server sends `{method}`, and a fault selects what the client sends {IF_MEANT}"
            ));
        }
        let lacks_prefix = |known: &&&str| known.rsplit('/').next() == Some(method);
        let near: Vec<_> = CLIENT_METHODS
            .iter()
            .filter(|known| is_near(method, known))
            .copied()
            .collect();
        let hint = match CLIENT_METHODS.iter().find(lacks_prefix) {
            Some(known) => format!("did you mean `{known}`?"),
            None if near.is_empty() => return Ok(()),
            None => suggest(method, near),
        };
        Err(format!("MCP has no method `{method}`: {hint} {IF_MEANT}"))
    }

    /// Refuses a `tool` that is none of `tools`.
    pub(crate) fn check_tool(&self, tools: &[&str]) -> Result<(), String> {
        match self.selector.tool.as_deref() {
            Some(tool) if !self.selector.is_forced && !tools.contains(&tool) => {
                let hint = suggest(tool, tools.iter().copied());
                Err(format!(
                    "a fault selects the tool `{tool}`, which the server never has: {hint} {IF_MEANT}"
                ))
            }
            _ => Ok(()),
        }
    }

    fn check_occasion(&self) -> Result<(), String> {
        let names_message = self.selector.method.is_some() || self.selector.tool.is_some();
        let is_bare = self.selector.path.is_some()
            || self.selector.http.is_some_and(|verb| verb != Verb::Post);
        if names_message && is_bare {
            return Err("`method` and `tool` select messages, which only a POST to the MCP endpoint carries".into());
        }
        if self.selector.tool.is_some()
            && self
                .selector
                .method
                .as_ref()
                .is_some_and(|method| method != "tools/call")
        {
            return Err("`tool` goes only with the method `tools/call`".into());
        }
        let (place, words) = match self.selector.moment {
            Moment::Start | Moment::Connect
                if names_message || is_bare || self.selector.http.is_some() =>
            {
                return Err(
                    "a fault that acts at start or on a new connection cannot select requests"
                        .into(),
                );
            }
            Moment::Start => (on::START, "at start"),
            Moment::Connect => (on::CONNECT, "on a new connection"),
            Moment::Request if is_bare => (on::BARE, "on an HTTP request without a message"),
            Moment::Request if self.selector.is_on_notification() => {
                (on::NOTIFICATION, "on a notification")
            }
            Moment::Request => (on::REQUEST, "on a request"),
        };
        if let Some(kind) = self.kinds().find(|kind| !kind.acts(place)) {
            return Err(format!("`{kind}` cannot act {words}"));
        }
        let known: &[&str] = match place {
            on::REQUEST => &[
                "count",
                "session",
                "pid",
                "env",
                "headers",
                "params",
                "arguments",
                "id",
            ],
            on::NOTIFICATION => &["count", "session", "pid", "env", "headers", "params"],
            on::BARE => &["count", "headers"],
            _ => &["count", "session", "pid", "env"],
        };
        placeholders::check(
            &self.effects,
            known,
            &format!("in a fault that acts {words}"),
        )
    }

    pub(crate) fn check_transport(&self, transport: Transport) -> Result<(), String> {
        let (place, other) = match transport {
            Transport::Stdio => (on::STDIO, "`transport: http` or `sse`"),
            Transport::Http | Transport::Sse => (on::WEB, "`transport: stdio`"),
        };
        let selects_http = self.selector.http.is_some()
            || self.selector.path.is_some()
            || self.selector.moment == Moment::Connect;
        if (selects_http && place == on::STDIO) || self.kinds().any(|kind| !kind.acts(place)) {
            return Err(format!("the fault `{}` needs {other}", self.describe()));
        }
        match self
            .kinds()
            .find(|kind| place == on::WEB && self.is_lost_over_http(*kind))
        {
            Some(name) => Err(format!(
                "over HTTP, `{name}` would do nothing in the fault `{}`",
                self.describe()
            )),
            None => Ok(()),
        }
    }

    /// Refuses an effect that the server's other settings keep from the client.
    pub(crate) fn check_reach(
        &self,
        spec: &ServerSpec,
        transport: Transport,
    ) -> Result<(), String> {
        let is_streamable = transport == Transport::Http;
        let is_stateless = spec.newest_with_handshake().is_none();
        let lacks_get = is_streamable && !spec.http.get_stream;
        let noise_needs_get = self.selector.moment == Moment::Start
            || self.selector.is_on_notification()
            || (spec.http.replies == Replies::Json && !is_stateless);
        let has_sequel = spec.is_real()
            || self.among(&[Kind::Crash]).is_some()
            || self.among(effect::PREEMPTING).is_some();
        let drops_get = self.selector.http == Some(Verb::Get) && !spec.http.resumable;
        let obstacles = [
            (
                effect::NOISE,
                lacks_get && noise_needs_get,
                "it needs the GET stream, and `get_stream` is false",
            ),
            (
                &[Kind::DropStream][..],
                lacks_get && drops_get,
                "`get_stream` is false",
            ),
            (
                effect::STALLS,
                self.selector.is_on_notification() && !has_sequel,
                "a notification has no reply to keep back",
            ),
            (
                &[Kind::Late][..],
                is_streamable && is_stateless,
                "on 2026-07-28 a client cancels by closing the stream",
            ),
        ];
        for (names, applies, reason) in obstacles {
            if let (Some(name), true) = (self.among(names), applies) {
                return Err(format!(
                    "`{name}` would do nothing in the fault `{}`: {reason}",
                    self.describe()
                ));
            }
        }
        Ok(())
    }

    /// Whether HTTP ends the exchange before `effect` can act, or has no moment for it.
    fn is_lost_over_http(&self, effect: Kind) -> bool {
        let is_start = self.selector.moment == Moment::Start;
        let has = |kind| self.among(&[kind]).is_some();
        match effect {
            Kind::Delay => is_start,
            Kind::Status | Kind::ExpireSession | Kind::ExpireToken => has(Kind::RefuseConnections),
            Kind::Hold
            | Kind::Hang
            | Kind::Crash
            | Kind::DropConnection
            | Kind::RefuseConnections => false,
            _ => self.among(effect::PREEMPTING).is_some() || (is_start && has(Kind::Crash)),
        }
    }
}
