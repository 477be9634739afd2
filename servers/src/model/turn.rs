//! One entry of a script.

mod fields;

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use self::fields::{ErrorStatus, TurnFields};
use super::excerpt;
use crate::mcp::SpecError;
use crate::schema::{Scalar, without_empty_defaults};
use crate::template::{Texts, no_texts_in, texts_in};

/// What the model does with one request: an entry of a case's `model:` list.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "TurnFields")]
#[schemars(with = "TurnFields")]
pub struct Turn {
    pub(super) side: Option<String>,
    pub(super) reasoning: Option<Reasoning>,
    pub(super) usage: Usage,
    pub(super) chunk_sizes: Vec<NonZeroUsize>,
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
    /// Calls it even if the client does not offer it.
    #[serde(default, skip_serializing)]
    pub force: bool,
}

/// What the model thinks before it answers.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Reasoning {
    /// The thoughts.
    #[schemars(with = "Scalar")]
    pub text: String,
    /// What the client must send back with them, where the API has that.
    #[serde(default = "usual_signature")]
    pub signature: String,
}

/// The token counts of a reply.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "TokenUsage")]
pub(super) struct Usage {
    /// The tokens of the request.
    pub input: u32,
    /// The tokens of the reply.
    pub output: u32,
    /// The part of `input` that came from a cache.
    pub cached: u32,
    /// The part of `output` that is reasoning.
    pub reasoning: u32,
}

impl Default for Usage {
    /// Small, so that no client starts to compact its history.
    fn default() -> Self {
        Self {
            input: 10,
            output: 5,
            cached: 0,
            reasoning: 0,
        }
    }
}

impl Usage {
    pub fn total(self) -> u64 {
        u64::from(self.input) + u64::from(self.output)
    }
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

no_texts_in!(Breakage, Usage);

texts_in! {
    Reasoning { text, signature }
    Turn { side, reasoning, usage, chunk_sizes, text, calls, error, broken, delay, hold, repeat, optional }
    Call { server, tool, arguments, force }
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
                force: false,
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
            force: false,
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

    /// The server, if there is one, and the tool of each call that the client must offer.
    #[doc(hidden)]
    pub fn tools_called(&self) -> impl Iterator<Item = (Option<&str>, &str)> {
        let calls = self.calls.iter().filter(|call| !call.force);
        calls.map(|call| (call.server.as_deref(), call.tool.as_str()))
    }

    /// The name of the rule whose side request it answers.
    #[doc(hidden)]
    pub fn side_rule(&self) -> Option<&str> {
        self.side.as_deref()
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

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(rule) = &self.side {
            write!(f, "for the side request `{rule}`, ")?;
        }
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

/// In base64, since Gemini's is bytes.
fn usual_signature() -> String {
    "bWNwLXJpZyBzaWduYXR1cmU=".into()
}

fn no_arguments() -> Value {
    Value::Object(Map::new())
}
