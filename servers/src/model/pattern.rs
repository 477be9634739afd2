//! Patterns and templates in a profile's model rules.

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

/// A regular expression, compiled when it is read.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub(super) struct Pattern(pub Regex);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Regex::new(&text)
            .map(Self)
            .map_err(|cause| format!("`{text}` is not a regular expression: {cause}"))
    }
}

/// Replaces each `{key}` in one pass, so that values are never expanded again.
pub(super) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(key, rest)| {
            let (_, value) = values.iter().find(|(name, _)| *name == key)?;
            Some([*value, rest])
        });
        filled.extend(known.unwrap_or(["{", piece]));
    }
    filled
}
