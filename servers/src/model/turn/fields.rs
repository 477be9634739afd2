//! A turn as it is written, and its conversion into a checked [`Turn`].

use std::num::NonZeroUsize;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ApiError, Breakage, Call, Reasoning, Turn, Usage};
use crate::schema::{Scalar, without_empty_defaults};
use crate::shorthand::{OneOrMany, Short, Shorthand, one_or_more, optional_short};

/// What the model does with one main request.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a model turn such as `say: Hello`")]
#[schemars(inline, transform = without_empty_defaults, extend("anyOf" = [{ "required": ["say"] }, { "required": ["call"] }, { "required": ["calls"] }, { "required": ["reasoning"] }, { "required": ["error"] }]))]
pub(super) struct TurnFields {
    /// Answers the next side request that the rule of this name recognises, instead of a main request.
    side: Option<String>,
    /// Reasons before it answers.
    #[serde(default, deserialize_with = "optional_short")]
    #[schemars(with = "Short<Reasoning>")]
    reasoning: Option<Reasoning>,
    /// Answers with this text, before any calls.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    say: Option<String>,
    /// Calls a tool.
    call: Option<Call>,
    /// Calls several tools at once.
    calls: Option<Vec<Call>>,
    /// Answers with an HTTP error.
    #[serde(default, deserialize_with = "optional_short")]
    #[schemars(with = "StatusOrMap")]
    error: Option<ApiError>,
    /// The token counts that the reply reports.
    usage: Option<Usage>,
    /// How many characters each chunk of a stream has. In a list, the last size repeats.
    #[serde(default, deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMany<NonZeroUsize>", extend("minItems" = 1))]
    chunk_size: Vec<NonZeroUsize>,
    /// Breaks the reply after it has begun.
    broken: Option<Breakage>,
    /// Waits this long before answering.
    #[serde(default, deserialize_with = "crate::duration::required")]
    #[schemars(with = "crate::duration::Written")]
    delay: Duration,
    /// Sends nothing until a `release_model` step.
    #[serde(default)]
    hold: bool,
    /// Gives this error or broken reply to every retry; with `side`, any reply to every such request.
    #[serde(default)]
    repeat: bool,
    /// The turn may stay unused.
    #[serde(default)]
    optional: bool,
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
        if fields.side.as_deref() == Some("") {
            return Err("`side` needs the name of a rule".into());
        }
        let usage = fields.usage.unwrap_or_default();
        if usage.cached > usage.input || usage.reasoning > usage.output {
            return Err(
                "in `usage`, `cached` is a part of `input`, and `reasoning` a part of `output`"
                    .into(),
            );
        }
        let shapes_reply =
            fields.reasoning.is_some() || fields.usage.is_some() || !fields.chunk_size.is_empty();
        let answers = fields.say.is_some() || !calls.is_empty() || fields.reasoning.is_some();
        match &fields.error {
            Some(_) if shapes_reply => {
                return Err(
                    "`error` cannot be combined with `reasoning`, `usage` or `chunk_size`".into(),
                );
            }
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
            None if fields.repeat && fields.broken.is_none() && fields.side.is_none() => {
                return Err("`repeat` needs `error` or `broken`; other replies are always repeated for a retry".into());
            }
            _ => {}
        }
        Ok(Self {
            text: fields.say.unwrap_or_default(),
            calls,
            side: fields.side,
            reasoning: fields.reasoning,
            usage,
            chunk_sizes: fields.chunk_size,
            error: fields.error,
            broken: fields.broken,
            delay: fields.delay,
            hold: fields.hold,
            repeat: fields.repeat,
            optional: fields.optional,
        })
    }
}

#[derive(JsonSchema)]
#[schemars(inline, untagged)]
#[expect(dead_code, reason = "it only describes what `error` reads")]
enum StatusOrMap {
    Status(ErrorStatus),
    Map(ApiError),
}

#[derive(JsonSchema)]
#[schemars(inline)]
#[expect(dead_code, reason = "it only describes a field")]
pub(super) struct ErrorStatus(#[schemars(range(min = 400, max = 599))] u16);

impl Shorthand for ApiError {
    const EXPECTED: &str = "an HTTP status from 400 to 599, or a map with `status`";

    fn from_number(status: u64) -> Option<Self> {
        (400..600).contains(&status).then(|| Self {
            status: status as u16,
            ..Self::default()
        })
    }
}

impl Shorthand for Reasoning {
    const EXPECTED: &str = "text, or a map with `text` and `signature`";

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            text: text.into(),
            signature: super::usual_signature(),
        })
    }
}
