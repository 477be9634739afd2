//! A reply, before an API gives it a shape.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde_json::Value;

use super::ToolCall;
use super::turn::{ApiError, Breakage, Reasoning, Usage};

#[derive(Clone, Debug, Default)]
pub(super) struct Reply {
    pub text: String,
    pub calls: Vec<ToolCall>,
    pub reasoning: Option<Reasoning>,
    pub usage: Usage,
    pub chunk_sizes: Vec<NonZeroUsize>,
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

    pub fn text_deltas(&self) -> Vec<&str> {
        self.prose_deltas(&self.text)
    }

    pub fn reasoning_deltas(&self) -> Vec<&str> {
        self.prose_deltas(self.reasoning.as_ref().map_or("", |it| &it.text))
    }

    pub fn input_deltas(&self, call: &ToolCall) -> Vec<String> {
        let input = call.input();
        let deltas = self.deltas(&input, input.floor_char_boundary(input.len() / 2));
        deltas.into_iter().map(str::to_owned).collect()
    }

    /// Whether it needs a text even if that is empty, because it has nothing else.
    pub fn has_text(&self) -> bool {
        !self.text.is_empty() || (self.calls.is_empty() && self.reasoning.is_none())
    }

    /// Words stay whole, unless the turn chooses the sizes.
    fn prose_deltas<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let middle = text.floor_char_boundary(text.len() / 2);
        let space = text[middle..].find(' ').map(|at| middle + at);
        self.deltas(text, space.or(text.rfind(' ')).unwrap_or(0))
    }

    /// In the chosen sizes, or else in two at `cut`, so that a client has to join them.
    fn deltas<'a>(&self, mut text: &'a str, cut: usize) -> Vec<&'a str> {
        let Some(last) = self.chunk_sizes.last() else {
            let halves = [&text[..cut], &text[cut..]];
            return halves.into_iter().filter(|it| !it.is_empty()).collect();
        };
        let sizes = self.chunk_sizes.iter().chain(std::iter::repeat(last));
        let deltas = sizes.map_while(|size| {
            let end = text.char_indices().nth(size.get());
            let delta;
            (delta, text) = text.split_at(end.map_or(text.len(), |(at, _)| at));
            (!delta.is_empty()).then_some(delta)
        });
        deltas.collect()
    }
}

impl ToolCall {
    /// The arguments as JSON text, or the code for a code tool.
    pub(super) fn input(&self) -> String {
        self.arguments
            .as_str()
            .map_or_else(|| self.arguments.to_string(), str::to_owned)
    }
}
