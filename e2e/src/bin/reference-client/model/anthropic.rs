//! Anthropic Messages.

use serde_json::{Value, json};

use super::{Draft, Message, Request, declaration, text};
use crate::config::ModelConfig;
use crate::tools::Offer;

const MAX_TOKENS: u32 = 4096;

pub fn request(config: &ModelConfig, history: &[Message], tools: &[Offer]) -> Request {
    let body = json!({
        "model": config.name,
        "stream": true,
        "max_tokens": MAX_TOKENS,
        "messages": Value::from_iter(history.iter().map(message)),
        "tools": Value::from_iter(tools.iter().map(|tool| declaration(tool, "input_schema"))),
    });
    let headers = vec![
        ("x-api-key", config.api_key.clone()),
        ("anthropic-version", "2023-06-01".into()),
    ];
    Request {
        path: "/v1/messages".into(),
        headers,
        body,
    }
}

fn message(message: &Message) -> Value {
    match message {
        Message::User(text) => json!({"role": "user", "content": text}),
        Message::Assistant(reply) => {
            let said =
                (!reply.text.is_empty()).then(|| json!({"type": "text", "text": reply.text}));
            let calls = reply.calls.iter().map(|call| {
                json!({"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments_for_history()})
            });
            json!({"role": "assistant", "content": Value::from_iter(said.into_iter().chain(calls))})
        }
        Message::Results(results) => {
            let blocks = results.iter().map(|(call, outcome)| {
                json!({"type": "tool_result", "tool_use_id": call.id, "content": outcome.text, "is_error": outcome.failed})
            });
            json!({"role": "user", "content": Value::from_iter(blocks)})
        }
    }
}

pub fn read(event: &Value, draft: &mut Draft) {
    let (block, delta) = (&event["content_block"], &event["delta"]);
    match text(&event["type"]) {
        "content_block_start" if block["type"] == "tool_use" => {
            let call = draft.call(&event["index"]);
            call.id += text(&block["id"]);
            call.name += text(&block["name"]);
        }
        "content_block_delta" if delta["type"] == "input_json_delta" => {
            draft.call(&event["index"]).arguments += text(&delta["partial_json"]);
        }
        "content_block_delta" => draft.text += text(&delta["text"]),
        "message_stop" => draft.finished = true,
        _ => {}
    }
}
