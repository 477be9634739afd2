//! One entry of a script.

use std::fmt;
use std::time::Duration;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::excerpt;
use super::shorthand::{self, Form};
use crate::mcp::SpecError;
use crate::schema::{Scalar, without_empty_defaults};
use crate::template::{Texts, no_texts_in, texts_in};

/// What the model does with one main request: an entry of a case's `model:` list.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "TurnFields")]
#[schemars(with = "TurnFields")]
pub struct Turn {
    pub(super) text: String,
    pub(super) calls: Vec<Call>,
    pub(super) error: Option<ApiError>,
    pub(super) broken: Option<Breakage>,
    pub(super) delay: Duration,
    pub(super) hold: bool,
    pub(super) repeat: bool,
    pub(super) optional: bool,
}

/// A call of a tool.
#[derive(Clone, Debug, Deserialize, serde::Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = without_empty_defaults)]
pub(super) struct Call {
    /// The tool's server. Without it, the tool is one of the client's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default)]
    #[schemars(with = "Scalar")]
    pub server: Option<String>,
    /// The tool, as its server names it.
    #[schemars(with = "Scalar")]
    pub tool: String,
    /// The arguments; none by default.
    #[serde(default = "no_arguments")]
    #[schemars(with = "Map<String, Value>")]
    pub arguments: Value,
}

/// An error in the provider's shape.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = without_empty_defaults)]
pub(super) struct ApiError {
    /// The HTTP status.
    #[schemars(with = "ErrorStatus")]
    pub status: u16,
    /// What the error says.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    pub message: Option<String>,
    /// The error's code, which only OpenAI's shape has.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    pub code: Option<String>,
    /// When the client may try again.
    #[serde(default, deserialize_with = "crate::duration::optional")]
    #[schemars(with = "crate::duration::Written")]
    pub retry_after: Option<Duration>,
}

/// How a reply goes wrong after it has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Breakage {
    /// The connection drops.
    Cut,
    /// The HTTP response ends properly, but without the API's closing events.
    Unfinished,
    /// The last event is not JSON.
    Garbled,
}

/// What the model does with one main request.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a model turn such as `say: Hello`")]
#[schemars(inline, transform = without_empty_defaults, extend("anyOf" = [{ "required": ["say"] }, { "required": ["call"] }, { "required": ["calls"] }, { "required": ["error"] }]))]
struct TurnFields {
    /// Answers with this text, before any calls.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    say: Option<String>,
    /// Calls a tool.
    call: Option<Call>,
    /// Calls several tools at once.
    calls: Option<Vec<Call>>,
    /// Answers with an HTTP error.
    #[serde(default, deserialize_with = "status_or_map")]
    #[schemars(with = "StatusOrMap")]
    error: Option<ApiError>,
    /// Breaks the reply after it has begun.
    broken: Option<Breakage>,
    /// Waits this long before answering.
    #[serde(default, deserialize_with = "crate::duration::required")]
    #[schemars(with = "crate::duration::Written")]
    delay: Duration,
    /// Sends nothing until a `release_model` step.
    #[serde(default)]
    hold: bool,
    /// Gives this error or broken reply to every retry.
    #[serde(default)]
    repeat: bool,
    /// The turn may stay unused.
    #[serde(default)]
    optional: bool,
}

no_texts_in!(Breakage);

texts_in! {
    Turn { text, calls, error, broken, delay, hold, repeat, optional }
    Call { server, tool, arguments }
    ApiError { status, message, code, retry_after }
}

impl Turn {
    /// Answers with text.
    pub fn say(text: impl Into<String>) -> Self {
        Self::default().with_text(text)
    }

    /// Calls a server's tool, named as the server names it.
    pub fn call(server: impl Into<String>, tool: impl Into<String>, arguments: Value) -> Self {
        Self::default().and_call(server, tool, arguments)
    }

    /// Calls one of the client's own tools.
    pub fn call_builtin(tool: impl Into<String>, arguments: Value) -> Self {
        Self {
            calls: vec![Call {
                server: None,
                tool: tool.into(),
                arguments,
            }],
            ..Self::default()
        }
    }

    /// Answers with this HTTP status, in the provider's error shape.
    ///
    /// # Panics
    /// If `status` is not from 400 to 599.
    pub fn error(status: u16) -> Self {
        Self::from_json(serde_json::json!({ "error": status }))
            .unwrap_or_else(|cause| panic!("{cause}"))
    }

    /// Reads a turn as a case file writes it.
    pub fn from_json(turn: Value) -> Result<Self, SpecError> {
        Ok(serde_json::from_value(turn)?)
    }

    /// Its text, its calls and whether it is optional, as a case file writes them.
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        let mut turn = Map::new();
        if !self.text.is_empty() || self.calls.is_empty() {
            turn.insert("say".into(), self.text.clone().into());
        }
        turn.extend(match &self.calls[..] {
            [] => None,
            [call] => Some(("call".into(), serde_json::json!(call))),
            calls => Some(("calls".into(), serde_json::json!(calls))),
        });
        turn.extend(self.optional.then(|| ("optional".into(), true.into())));
        turn.into()
    }

    /// Adds a parallel call.
    pub fn and_call(
        mut self,
        server: impl Into<String>,
        tool: impl Into<String>,
        arguments: Value,
    ) -> Self {
        self.calls.push(Call {
            server: Some(server.into()),
            tool: tool.into(),
            arguments,
        });
        self
    }

    /// Sets the text, which comes before any calls.
    pub fn with_text(mut self, text: impl Into<String>) -> Self {
        self.text = text.into();
        self
    }

    /// Waits before answering.
    pub fn delayed(mut self, delay: Duration) -> Self {
        self.delay = delay;
        self
    }

    /// Waits for [`ScriptedModel::release`](super::ScriptedModel::release) before answering.
    pub fn held(mut self) -> Self {
        self.hold = true;
        self
    }

    /// Gives an error to every retry of the request too.
    pub fn repeated(mut self) -> Self {
        self.repeat = true;
        self
    }

    /// Allows the turn to stay unused.
    pub fn optional(mut self) -> Self {
        self.optional = true;
        self
    }

    /// The server of each call that names one.
    #[doc(hidden)]
    pub fn servers_called(&self) -> impl Iterator<Item = &str> {
        self.calls.iter().filter_map(|call| call.server.as_deref())
    }

    /// The server, if there is one, and the tool of each call.
    #[doc(hidden)]
    pub fn tools_called(&self) -> impl Iterator<Item = (Option<&str>, &str)> {
        let calls = self.calls.iter();
        calls.map(|call| (call.server.as_deref(), call.tool.as_str()))
    }

    /// Passes every text in it through `fill`.
    #[doc(hidden)]
    pub fn fill(&mut self, fill: &dyn Fn(&str) -> String) {
        self.rewrite(fill);
    }

    /// Whether the turn waits to be released.
    #[doc(hidden)]
    pub fn is_held(&self) -> bool {
        self.hold
    }

    /// Whether a retry of this turn's request moves on to the next turn.
    pub(super) fn fails_once(&self) -> bool {
        (self.error.is_some() || self.broken.is_some()) && !self.repeat
    }
}

impl TryFrom<TurnFields> for Turn {
    type Error = String;

    fn try_from(fields: TurnFields) -> Result<Self, String> {
        let calls = match (fields.call, fields.calls) {
            (Some(_), Some(_)) => return Err("a turn takes `call` or `calls`, not both".into()),
            (_, Some(calls)) if calls.is_empty() => return Err("`calls` is empty".into()),
            (call, calls) => calls.unwrap_or_else(|| call.into_iter().collect()),
        };
        for call in &calls {
            if call.tool.is_empty() || call.server.as_deref() == Some("") {
                return Err("a call's `tool` and `server` cannot be empty".into());
            }
            if !call.arguments.is_object() {
                return Err(format!("the `arguments` of `{}` must be a map", call.tool));
            }
        }
        let answers = fields.say.is_some() || !calls.is_empty();
        match &fields.error {
            Some(_) if answers || fields.broken.is_some() => {
                return Err(
                    "`error` cannot be combined with `say`, `call`, `calls` or `broken`".into(),
                );
            }
            Some(error) if !(400..600).contains(&error.status) => {
                return Err(format!(
                    "the error status {} is not from 400 to 599",
                    error.status
                ));
            }
            None if !answers => return Err("a turn needs `say`, `call`, `calls` or `error`".into()),
            None if fields.repeat && fields.broken.is_none() => {
                return Err("`repeat` needs `error` or `broken`; other replies are always repeated for a retry".into());
            }
            _ => {}
        }
        Ok(Self {
            text: fields.say.unwrap_or_default(),
            calls,
            error: fields.error,
            broken: fields.broken,
            delay: fields.delay,
            hold: fields.hold,
            repeat: fields.repeat,
            optional: fields.optional,
        })
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(error) = &self.error {
            return write!(f, "error {}", error.status);
        }
        let mut parts = Vec::new();
        if !self.text.is_empty() || self.calls.is_empty() {
            parts.push(format!("say {}", excerpt(&self.text)));
        }
        parts.extend(self.calls.iter().map(|call| format!("call {call}")));
        f.write_str(&parts.join(", "))
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.server {
            Some(server) => write!(f, "`{}` of server `{server}`", self.tool),
            None => write!(f, "the client's own `{}`", self.tool),
        }
    }
}

impl ApiError {
    pub fn new(status: u16, message: impl Into<String>) -> Self {
        Self {
            status,
            message: Some(message.into()),
            ..Self::default()
        }
    }

    pub fn message(&self) -> &str {
        self.message.as_deref().unwrap_or(match self.status {
            429 => "Scripted rate limit",
            500.. => "Scripted server error",
            _ => "Scripted request error",
        })
    }
}

#[derive(JsonSchema)]
#[schemars(inline, untagged)]
#[expect(dead_code, reason = "it only describes what `status_or_map` reads")]
enum StatusOrMap {
    Status(ErrorStatus),
    Map(ApiError),
}

#[derive(JsonSchema)]
#[schemars(inline)]
#[expect(dead_code, reason = "it only describes a field")]
struct ErrorStatus(#[schemars(range(min = 400, max = 599))] u16);

fn no_arguments() -> Value {
    Value::Object(Map::new())
}

fn status_or_map<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<ApiError>, D::Error> {
    const EXPECTED: &str = "an HTTP status from 400 to 599, or a map with `status`";
    match shorthand::read(deserializer, EXPECTED)? {
        Form::Long(error) => Ok(Some(error)),
        Form::Number(status @ 400..600) => Ok(Some(ApiError {
            status: status as u16,
            ..ApiError::default()
        })),
        _ => Err(D::Error::custom(format!("`error` takes {EXPECTED}"))),
    }
}
