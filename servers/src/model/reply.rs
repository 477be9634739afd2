//! A reply, before an API gives it a shape.

use std::time::Duration;

use serde_json::Value;

use super::ToolCall;
use super::turn::{ApiError, Breakage};

#[derive(Clone, Debug, Default)]
pub(super) struct Reply {
    pub text: String,
    pub calls: Vec<ToolCall>,
    /// Sent instead of the text and calls.
    pub error: Option<ApiError>,
    /// Likewise: a whole response, such as a token count.
    pub body: Option<Value>,
    pub broken: Option<Breakage>,
    pub delay: Duration,
    pub hold: bool,
    pub turn: Option<usize>,
    /// The live endpoint is yet to give the reply, to the main request with this id.
    pub awaited: Option<u64>,
    /// The endpoint's own body, sent instead of one made from the text and calls.
    pub verbatim: Option<String>,
}

impl Reply {
    pub fn text(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn error(error: ApiError) -> Self {
        Self {
            error: Some(error),
            ..Self::default()
        }
    }

    pub fn body(body: Value) -> Self {
        Self {
            body: Some(body),
            ..Self::default()
        }
    }

    /// The text in two deltas, so that a client has to join them. Words stay whole.
    pub fn text_deltas(&self) -> Vec<&str> {
        let middle = self.text.floor_char_boundary(self.text.len() / 2);
        let cut = self.text[middle..]
            .find(' ')
            .map(|at| middle + at)
            .or(self.text.rfind(' '));
        let (first, second) = self.text.split_at(cut.unwrap_or(0));
        [first, second]
            .into_iter()
            .filter(|delta| !delta.is_empty())
            .collect()
    }
}

impl ToolCall {
    /// The arguments as JSON text, or the code for a code tool.
    pub(super) fn input(&self) -> String {
        self.arguments
            .as_str()
            .map_or_else(|| self.arguments.to_string(), str::to_owned)
    }

    pub(super) fn input_deltas(&self) -> [String; 2] {
        let mut first = self.input();
        let second = first.split_off(first.floor_char_boundary(first.len() / 2));
        [first, second]
    }
}
