//! Lets a server use the model, if the user agrees.

use rmcp::ErrorData;
use rmcp::model::ErrorCode;
use serde_json::{Value, json};

use super::Handler;
use crate::bugs;
use crate::model::Message;
use crate::tools::Outcome;
use crate::ui::{Answer, Dialog};

const REJECTED: ErrorCode = ErrorCode(-1);

impl Handler {
    pub(super) async fn sample(&self, params: &Value) -> Result<Value, ErrorData> {
        let failure = |cause: String| ErrorData::internal_error(cause, None);
        let model = self.host.model.as_ref();
        let model = model.ok_or_else(|| failure("the client has no model".into()))?;
        let messages = params["messages"].as_array().map_or(&[][..], Vec::as_slice);
        let is_about_tools =
            |block: &Value| block["type"] == "tool_use" || block["type"] == "tool_result";
        if !params["tools"].is_null()
            || !params["toolChoice"].is_null()
            || messages.iter().flat_map(blocks).any(is_about_tools)
        {
            return Err(ErrorData::invalid_params(
                "this client has no tools in sampling",
                None,
            ));
        }
        let texts: Vec<_> = messages.iter().map(text_of).collect();
        let question = format!(
            "{} wants to ask the model:\n{}\nLet it? [y/n]",
            self.server,
            bugs::preview(texts.join("\n"))
        );
        let answer = self.ask(Dialog::consent(question)).await;
        if !bugs::consent(matches!(answer, Answer::Yes(_))) {
            return Err(ErrorData::new(
                REJECTED,
                "the user rejected the request",
                None,
            ));
        }
        let history: Vec<_> = messages.iter().map(message_of).collect();
        let reply = model
            .sample(&history, params["maxTokens"].as_u64(), &self.ui)
            .await;
        let text = reply.map_err(|error| failure(format!("{error:#}")))?.text;
        Ok(
            json!({"role": "assistant", "content": {"type": "text", "text": text}, "model": model.name()}),
        )
    }
}

/// A message of a prompt or of a sampling request, as the model gets it.
pub fn message_of(message: &Value) -> Message {
    let text = text_of(message);
    match message["role"].as_str() {
        Some("assistant") => Message::Assistant(crate::model::Reply {
            text,
            calls: Vec::new(),
        }),
        _ => Message::User(text),
    }
}

fn text_of(message: &Value) -> String {
    Outcome::of(&json!({"content": blocks(message)})).text
}

fn blocks(message: &Value) -> &[Value] {
    match &message["content"] {
        Value::Array(blocks) => blocks,
        block => std::slice::from_ref(block),
    }
}
