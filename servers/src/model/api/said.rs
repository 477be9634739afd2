//! What the model said in one message, free of any API's shape.

use serde_json::{Value, json};

use super::{list, string};

#[derive(Clone, Default)]
pub(in crate::model) struct Said {
    pub text: String,
    pub calls: Vec<SaidCall>,
}

#[derive(Clone)]
pub(in crate::model) struct SaidCall {
    /// Empty where the API has none.
    pub id: String,
    pub name: String,
    /// A map, or else the text as the model wrote it.
    pub arguments: Value,
}

impl Said {
    /// Reads a string, or a list of parts. Reasoning is left out.
    pub(super) fn of_content(content: &Value) -> Self {
        let parts = list(content).iter().filter(|part| part["thought"] != true);
        let texts = parts.filter_map(|part| part["text"].as_str());
        Self {
            text: string(content).unwrap_or_else(|| texts.collect()),
            calls: Vec::new(),
        }
    }

    pub(super) fn with_calls(mut self, calls: impl IntoIterator<Item = SaidCall>) -> Self {
        self.calls.extend(calls);
        self
    }
}

impl FromIterator<Said> for Said {
    fn from_iter<I: IntoIterator<Item = Said>>(pieces: I) -> Self {
        pieces
            .into_iter()
            .fold(Self::default(), |mut whole, piece| {
                whole.text += &piece.text;
                whole.with_calls(piece.calls)
            })
    }
}

impl SaidCall {
    /// `arguments` may be a map, or JSON text.
    pub fn new(id: &Value, name: &Value, arguments: &Value) -> Self {
        let arguments = match arguments {
            Value::Null => json!({}),
            Value::String(text) if text.trim().is_empty() => json!({}),
            Value::String(text) => {
                serde_json::from_str(text).map_or_else(|_| arguments.clone(), Value::Object)
            }
            other => other.clone(),
        };
        Self {
            id: string(id).unwrap_or_default(),
            name: string(name).unwrap_or_default(),
            arguments,
        }
    }
}
