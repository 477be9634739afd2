//! The endpoint's key, and keeping it out of whatever the endpoint sends back.

use std::collections::HashMap;

use serde_json::Value;

/// A shorter key, such as `x` for a local server, is no secret, and masking it would garble replies.
const SHORTEST: usize = 6;
/// Any piece this long is masked too, since endpoints quote keys cut short or escaped.
const PIECE: usize = 12;

/// Printable ASCII; empty if the endpoint needs none. It has no `Debug`, on purpose.
#[derive(Default)]
pub(super) struct Key(String);

impl Key {
    pub fn from_env(name: &str) -> Result<Self, String> {
        let value = std::env::var_os(name).unwrap_or_default();
        let value = value.to_string_lossy();
        match value.trim() {
            "" => Err(format!("the variable {name} is not set")),
            key if key.bytes().all(|byte| byte.is_ascii_graphic()) => Ok(Self(key.into())),
            _ => Err(format!(
                "the key in {name} has a space, a line break or a character outside ASCII in it"
            )),
        }
    }

    pub fn reveal(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|key| !key.is_empty())
    }

    fn pieces(&self) -> impl Iterator<Item = &str> {
        let length = self.0.len().clamp(SHORTEST, PIECE);
        (length..=self.0.len()).map(move |end| &self.0[end - length..end])
    }

    pub fn mask(&self, text: &str) -> String {
        let mut masked = text.as_bytes().to_vec();
        for (start, piece) in self.pieces().flat_map(|piece| text.match_indices(piece)) {
            masked[start..start + piece.len()].fill(b'*');
        }
        String::from_utf8_lossy(&masked).into_owned()
    }

    pub fn mask_value(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => self.mask(text).into(),
            Value::Array(items) => items.iter().map(|item| self.mask_value(item)).collect(),
            Value::Object(map) => map
                .iter()
                .map(|(name, item)| (self.mask(name), self.mask_value(item)))
                .collect(),
            other => other.clone(),
        }
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.pieces().any(|piece| text.contains(piece))
    }

    /// Joins the strings of each field first, as a client joins deltas.
    pub fn is_spread_over(&self, events: &[Value]) -> bool {
        fn join<'a>(field: &'a str, value: &'a Value, texts: &mut HashMap<&'a str, String>) {
            match value {
                Value::String(text) => texts.entry(field).or_default().push_str(text),
                Value::Array(items) => items.iter().for_each(|item| join(field, item, texts)),
                Value::Object(map) => map.iter().for_each(|(name, item)| join(name, item, texts)),
                _ => {}
            }
        }
        let mut texts = HashMap::new();
        events.iter().for_each(|event| join("", event, &mut texts));
        texts.values().any(|text| self.is_in(text))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_key_is_masked_whole_and_in_pieces() {
        let key = Key("sk-0123456789abcdef/xyz".into());
        assert_eq!(
            key.mask("é sk-0123456789abcdef/xyz!"),
            format!("é {}!", "*".repeat(23))
        );
        assert_eq!(
            key.mask("sk-0123456789abcdef%2Fxyz"),
            format!("{}%2Fxyz", "*".repeat(19))
        );
        assert_eq!(key.mask("sk-0123"), "sk-0123");
        assert_eq!(Key("x".into()).mask("six"), "six");
        assert_eq!(Key::default().mask("six"), "six");
    }

    #[test]
    fn a_key_is_found_across_deltas() {
        let delta = |text| json!({ "id": "1", "delta": { "thinking": text } });
        let key = Key("sk-0123456789".into());
        assert!(key.is_spread_over(&[delta("sk-012"), delta("3456789")]));
        assert!(!key.is_spread_over(&[delta("sk-012"), delta("other")]));
    }
}
