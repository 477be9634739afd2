//! Refusing a fault that contradicts itself, or could not act where it is selected.

use super::{FaultFields, Moment, Verb, on};
use crate::mcp::spec::web::{Replies, check_headers};
use crate::mcp::spec::{ServerSpec, Transport, effect};

impl FaultFields {
    pub(super) fn check(&self) -> Result<(), String> {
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
