//! Faults: when a server misbehaves, and how.

mod check;
pub(crate) mod effect;
mod fields;

use std::num::NonZeroU64;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use self::effect::{Effect, Kind};
use self::fields::FaultFields;
use super::SpecError;
use crate::mcp::rpc::RpcError;

/// One entry of a server's `faults`. `docs/fixtures.md` lists the selectors and effects.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "FaultFields")]
#[schemars(with = "FaultFields")]
pub struct Fault {
    pub(crate) selector: Selector,
    pub(crate) effects: Vec<Effect>,
    pub(crate) is_optional: bool,
}

/// The occasions on which a fault acts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selector {
    pub moment: Moment,
    pub method: Option<String>,
    pub tool: Option<String>,
    pub http: Option<Verb>,
    pub path: Option<String>,
    pub nth: Vec<NonZeroU64>,
    pub from: Option<NonZeroU64>,
    pub times: Option<NonZeroU64>,
    /// Whether an odd `method` or `tool` is meant.
    pub is_forced: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FaultMoment")]
pub(crate) enum Moment {
    Start,
    Connect,
    #[default]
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

impl Selector {
    fn is_on_notification(&self) -> bool {
        self.method
            .as_ref()
            .is_some_and(|method| method.starts_with("notifications/"))
    }

    /// Whether the `count`th occasion that matches is one to act on.
    pub fn is_due(&self, count: u64) -> bool {
        if !self.nth.is_empty() {
            return self.nth.iter().any(|nth| nth.get() == count);
        }
        let since = count.checked_sub(self.from.map_or(1, NonZeroU64::get));
        since.is_some_and(|since| self.times.is_none_or(|times| since < times.get()))
    }
}

impl Fault {
    /// Reads a fault as a case file gives it.
    pub fn from_json(fault: Value) -> Result<Self, SpecError> {
        Ok(serde_json::from_value(fault)?)
    }

    /// Waits before answering `method`.
    pub fn delay(method: &str, delay: Duration) -> Self {
        Self::on(method, Effect::Delay(delay))
    }

    /// Never answers `method`.
    pub fn hang(method: &str) -> Self {
        Self::on(method, Effect::Hang)
    }

    /// Answers `method` with a JSON-RPC error.
    pub fn error(method: &str, code: i64, message: &str) -> Self {
        Self::on(method, Effect::Error(RpcError::new(code, message)))
    }

    /// Exits with `code` on `method`.
    pub fn crash(method: &str, code: u8) -> Self {
        Self::on(method, Effect::Crash(code))
    }

    /// Acts only on the `nth` request that matches, counting from 1.
    ///
    /// # Panics
    /// If `nth` is 0.
    pub fn nth(mut self, nth: u64) -> Self {
        self.selector
            .nth
            .push(NonZeroU64::new(nth).expect("`nth` counts from 1"));
        self
    }

    /// Lets a case pass although this fault never fired.
    pub fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }

    fn on(method: &str, effect: Effect) -> Self {
        Self {
            selector: Selector {
                method: Some(method.into()),
                ..Selector::default()
            },
            effects: vec![effect],
            is_optional: false,
        }
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.effects.iter().map(Effect::kind)
    }

    /// Its first effect of these kinds.
    pub(crate) fn among(&self, kinds: &[Kind]) -> Option<Kind> {
        self.kinds().find(|kind| kinds.contains(kind))
    }

    /// The effects and what they wait for, such as `crash on tools/call (nth: 2)`.
    pub(crate) fn describe(&self) -> String {
        let effects: Vec<_> = self.kinds().map(|kind| kind.to_string()).collect();
        let it = &self.selector;
        let selectors = [
            it.http.map(Verb::as_str),
            it.path.as_deref(),
            it.method.as_deref(),
            it.tool.as_deref(),
        ];
        let selectors: Vec<_> = selectors.into_iter().flatten().collect();
        let occasion = match it.moment {
            Moment::Start => "at start".into(),
            Moment::Connect => "on a new connection".into(),
            Moment::Request if selectors.is_empty() => "on any request".into(),
            Moment::Request => format!("on {}", selectors.join(" ")),
        };
        let nth: Vec<_> = it.nth.iter().map(ToString::to_string).collect();
        let which = match it.from {
            Some(from) => format!(" (from: {from})"),
            None if nth.is_empty() => String::new(),
            None => format!(" (nth: {})", nth.join(", ")),
        };
        format!("{} {occasion}{which}", effects.join(" and "))
    }
}
