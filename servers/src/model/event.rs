//! What the model records in the journal.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::request::CallStyle;
use super::{Request, RequestKind, excerpt};

/// Something that happened at the model.
#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(
    clippy::large_enum_variant,
    reason = "journal entries are already behind an Arc"
)]
pub enum ModelEvent {
    /// A request arrived.
    Request(Request),
    /// A reply was written, or the client hung up first.
    #[non_exhaustive]
    Reply {
        /// The id of the request.
        request: u64,
        /// The kind of the request.
        #[serde(rename = "request_kind")]
        kind: RequestKind,
        /// The script's turn, from 0, if it is one.
        turn: Option<usize>,
        /// The HTTP status.
        status: u16,
        /// What the model said, or the error's message.
        text: String,
        /// The tools that it called.
        calls: Vec<ToolCall>,
        /// Whether the connection closed before the reply was written.
        aborted: bool,
        /// Whether the script broke the reply on purpose.
        broken: bool,
        /// Whether it is a complete reply to a main request or a retry, with no tool calls.
        ends_turn: bool,
    },
    /// The script cannot go on, or the live endpoint failed.
    #[non_exhaustive]
    Failure {
        /// Why.
        text: String,
    },
    /// An HTTP request that asks for no reply from the model, such as a list of models.
    #[non_exhaustive]
    Http {
        /// `GET`, `POST` and so on.
        method: String,
        /// The path, with its query.
        path: String,
        /// The status of the response.
        status: u16,
    },
}

/// A call as the model sent it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ToolCall {
    /// The call's id.
    pub id: String,
    /// The client's name for the tool.
    pub name: String,
    /// The arguments; for a code tool, the code.
    pub arguments: Value,
    #[serde(skip)]
    pub(super) style: CallStyle,
}

impl fmt::Display for ModelEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Request(request) => request.fmt(f),
            Self::Reply {
                request,
                kind,
                status,
                text,
                calls,
                aborted,
                broken,
                ..
            } => {
                write!(f, "reply {request} ({kind}): {status}")?;
                if !text.is_empty() {
                    write!(f, " {}", excerpt(text))?;
                }
                for call in calls {
                    write!(f, ", calls {}", call.name)?;
                }
                match (aborted, broken) {
                    (true, _) => f.write_str(", but the connection closed first"),
                    (_, true) => f.write_str(", broken on purpose"),
                    _ => Ok(()),
                }
            }
            Self::Failure { text } => write!(f, "failure: {}", text.replace('\n', " ")),
            Self::Http {
                method,
                path,
                status,
            } => write!(f, "{method} {path}: {status}"),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "request {} ({}) on {}, tools: {}",
            self.id,
            self.kind,
            self.api,
            self.tools.len()
        )?;
        if !self.named.is_empty() {
            write!(f, " and {} deferred", self.named.len())?;
        }
        for result in &self.new_tool_results {
            write!(f, ", tool result {}", excerpt(&result.text))?;
        }
        for result in &self.stray_tool_results {
            let id = result.call_id.as_deref().map_or("none".into(), excerpt);
            write!(
                f,
                ", a result that answers no call (id: {id}) {}",
                excerpt(&result.text)
            )?;
        }
        if let Some(text) = self.new_user_texts.last() {
            write!(f, ", user text {}", excerpt(text))?;
        }
        match &self.refusal {
            Some(refusal) => write!(f, ", refused: {}", refusal.replace('\n', " ")),
            None => Ok(()),
        }
    }
}
