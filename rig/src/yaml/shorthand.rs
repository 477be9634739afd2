//! Values with a short and a long form.

use std::time::Duration;

use mcp_rig_servers::duration;
pub(crate) use mcp_rig_servers::shorthand::{OneOrMany, Short, Shorthand};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Scalar;
use crate::Text;

/// Text to look for. Letter case, colours, soft wraps and runs of white space do not matter.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Short<LongText>")]
#[schemars(with = "Short<LongText>", rename = "Text")]
pub(crate) struct TextSpec(pub Text);

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = super::without_empty_defaults)]
struct LongText {
    /// This very text.
    #[schemars(with = "Scalar")]
    text: Option<String>,
    /// A regular expression. It goes by lines, and `(?-i)` makes letter case matter.
    #[schemars(with = "Scalar")]
    regex: Option<String>,
    /// Rejects a match with a letter, digit or `_` beside it.
    word: bool,
    /// The text must be there more often than at the last input.
    new: bool,
    /// Replaces the case's `wait`.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    wait: Option<Duration>,
}

impl Shorthand for LongText {
    const EXPECTED: &str = "text, or a map with `text` or `regex`";

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            text: Some(text.into()),
            ..Self::default()
        })
    }
}

impl TryFrom<Short<LongText>> for TextSpec {
    type Error = String;

    fn try_from(Short(long): Short<LongText>) -> Result<Self, String> {
        let mut text = match (long.text, long.regex) {
            (Some(text), None) => Text::new(text),
            (None, Some(regex)) => Text::regex(regex),
            _ => return Err("give exactly one of `text` and `regex`".into()),
        };
        if long.word {
            text = text.word();
        }
        (text.new, text.wait) = (long.new, long.wait);
        // A placeholder is no valid regex until it is filled.
        let sample = text.filled(|source, _| source.replace("{{", "").replace("}}", "x"));
        text.compile()
            .or_else(|error| sample.compile().map_err(|_| error))
            .map_err(|error| error.message().to_owned())?;
        Ok(Self(text))
    }
}
