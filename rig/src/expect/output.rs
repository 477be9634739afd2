//! What is expected of the standard output or error of a run.

use std::time::Duration;

use mcp_rig_servers::duration;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::files::even_null;
use super::subset::Subset;
use crate::error::{Error, Result};
use crate::terminal::{Found, Text};
use crate::yaml::{Scalar, Short, Shorthand, without_empty_defaults};

/// A text or some JSON in what a run wrote. A `&str`, a `String` or a [`Text`] converts into it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Short<Fields>")]
#[schemars(with = "Short<Fields>")]
pub struct OutputExpectation(Wanted);

#[derive(Clone, Debug)]
enum Wanted {
    Text(Text),
    NoText(Text),
    Json(Subset),
    JsonLine(Subset),
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
struct Fields {
    /// This text. Letter case, colours and runs of white space do not matter.
    #[schemars(with = "Scalar")]
    text: Option<String>,
    /// A regular expression. It goes by lines, and `(?-i)` makes letter case matter.
    #[schemars(with = "Scalar")]
    regex: Option<String>,
    /// Rejects a match with a letter, digit or `_` beside it.
    word: bool,
    /// The text or the regex is not there.
    absent: bool,
    /// All of it is JSON with this subset.
    #[serde(deserialize_with = "even_null")]
    #[schemars(with = "Value")]
    json: Option<Subset>,
    /// Every line is JSON, and one has this subset.
    #[serde(deserialize_with = "even_null")]
    #[schemars(with = "Value")]
    json_line: Option<Subset>,
    /// Has no effect, since the run has ended.
    #[serde(rename = "wait", deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    _wait: Option<Duration>,
}

impl OutputExpectation {
    /// Everything that an `expect_stdout` step can say, in the same form.
    pub fn from_json(step: Value) -> Result<Self> {
        super::from_json(step)
    }

    pub(crate) fn rules_out(&self) -> bool {
        match &self.0 {
            Wanted::Text(_) => false,
            Wanted::NoText(_) => true,
            Wanted::Json(subset) | Wanted::JsonLine(subset) => subset.rules_out(),
        }
    }

    /// The inner error completes "the output". A text that is found only inside a longer word is returned.
    pub(crate) fn compare(&self, output: &str) -> Result<Result<Option<Text>, String>> {
        // By lines and cells, since the library drops tabs and carriage returns too.
        let plain = output.split_inclusive(['\t', '\r']).map(|piece| {
            let end = piece
                .strip_prefix(piece.trim_end_matches(['\t', '\r']))
                .unwrap_or_default();
            strip_ansi_escapes::strip_str(piece) + end
        });
        let plain = plain.collect::<String>().replace("\r\n", "\n");
        let parse = |text: &str| {
            serde_json::from_str(text).map_err(|cause| format!("is not JSON: {cause}"))
        };
        Ok(match &self.0 {
            Wanted::Text(text) => match text.compile()?.find(&plain) {
                Some(found) => Ok((found == Found::InsideWord).then(|| text.clone())),
                None => Err(format!("lacks {text}")),
            },
            Wanted::NoText(text) if text.compile()?.is_in(&plain) => {
                Err(format!("has {text}, and should not"))
            }
            Wanted::NoText(_) => Ok(None),
            Wanted::Json(subset) => parse(output).and_then(|json| {
                let difference = subset.difference("json", Some(&json));
                difference.map_or(Ok(None), |difference| Err(format!("differs: {difference}")))
            }),
            Wanted::JsonLine(subset) => {
                let lines = output.lines().filter(|line| !line.trim().is_empty());
                lines
                    .map(parse)
                    .collect::<Result<Vec<Value>, _>>()
                    .and_then(
                        |lines| match lines.iter().find(|line| subset.forbids(line)) {
                            Some(line) => Err(format!(
                                "has a line whose {}",
                                subset.difference("json", Some(line)).unwrap_or_default()
                            )),
                            None if lines
                                .iter()
                                .any(|line| subset.difference("", Some(line)).is_none()) =>
                            {
                                Ok(None)
                            }
                            None => Err(format!("has no line with {subset}")),
                        },
                    )
            }
        })
    }
}

impl<T: Into<Text>> From<T> for OutputExpectation {
    fn from(text: T) -> Self {
        Self(Wanted::Text(text.into()))
    }
}

impl Shorthand for Fields {
    const EXPECTED: &str = "text, or a map with `text`, `regex`, `json` or `json_line`";

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            text: Some(text.into()),
            ..Self::default()
        })
    }
}

impl TryFrom<Short<Fields>> for OutputExpectation {
    type Error = String;

    fn try_from(Short(it): Short<Fields>) -> Result<Self, String> {
        let is_plain = !it.word && !it.absent;
        let text = match (it.text, it.regex, it.json, it.json_line) {
            (Some(text), None, None, None) => Text::new(text),
            (None, Some(regex), None, None) => Text::regex(regex),
            (None, None, Some(json), None) if is_plain => return Ok(Self(Wanted::Json(json))),
            (None, None, None, Some(json)) if is_plain => return Ok(Self(Wanted::JsonLine(json))),
            _ => return Err("give exactly one of `text`, `regex`, `json` and `json_line`; `word` and `absent` go with the first two".into()),
        };
        let text = if it.word { text.word() } else { text };
        text.compile()
            .map_err(|error: Error| error.message().to_owned())?;
        Ok(Self(if it.absent {
            Wanted::NoText(text)
        } else {
            Wanted::Text(text)
        }))
    }
}
