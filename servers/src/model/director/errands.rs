//! What a profile's action must ask of the model, because the client has no command for it.

use serde_json::json;

use super::Director;
use crate::model::ToolCall;
use crate::model::api::{Conversation, Item};
use crate::model::deferred::LOOKUP_MARK;
use crate::model::reply::Reply;
use crate::model::request::CallStyle;

/// What the journal calls its requests.
pub(super) const ERRAND: &str = "errand";

impl Director {
    /// The reply, if the latest prompt is an errand.
    pub(super) fn run_errand(&mut self, conversation: &Conversation) -> Option<Reply> {
        let mut has_result = false;
        let prompt = conversation.items.iter().rev().find_map(|item| {
            has_result |= matches!(item, Item::Result(_));
            match item {
                Item::User(text) if self.rules.is_prompt(text) => Some(text),
                _ => None,
            }
        })?;
        let name = self.rules.errand.as_ref()?.0.captures(prompt)?.get(1)?;
        let tool = (conversation.tools.iter()).find(|tool| tool.name == name.as_str());
        // So that the next main request does not bring it as news.
        self.history.accept(conversation);
        Some(match tool {
            _ if has_result => Reply::text("Errand over"),
            None => Reply::text("Errand impossible: no such tool"),
            Some(tool) => Reply {
                calls: vec![ToolCall {
                    // Like a search, it is none of the case's calls.
                    id: self.call_id(LOOKUP_MARK),
                    name: tool.name.clone(),
                    arguments: json!({}),
                    style: CallStyle::Function,
                }],
                ..Reply::default()
            },
        })
    }
}
