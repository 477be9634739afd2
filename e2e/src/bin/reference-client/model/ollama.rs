//! Ollama's own chat API.

use serde_json::{Value, json};

use super::{Draft, Message, Request, functions, items, text};
use crate::config::ModelConfig;
use crate::tools::Offer;

pub fn request(config: &ModelConfig, history: &[Message], tools: &[Offer]) -> Request {
    let messages = history.iter().flat_map(|message| match message {
        Message::User(text) => vec![json!({"role": "user", "content": text})],
        Message::Assistant(reply) => {
            let calls = Value::from_iter(reply.calls.iter().map(|call| {
                json!({"id": call.id, "function": {"name": call.name, "arguments": call.arguments_for_history()}})
            }));
            vec![json!({"role": "assistant", "content": reply.text, "tool_calls": calls})]
        }
        Message::Results(results) => Vec::from_iter(results.iter().map(|(call, outcome)| {
            json!({"role": "tool", "tool_name": call.name, "tool_call_id": call.id, "content": outcome.labelled()})
        })),
    });
    let messages = Value::from_iter(messages);
    let body = json!({"model": config.name, "stream": true, "messages": messages, "tools": functions(tools)});
    Request::with_bearer("/api/chat", config, body)
}

pub fn read(event: &Value, draft: &mut Draft) {
    draft.text += text(&event["message"]["content"]);
    for whole in items(&event["message"]["tool_calls"]) {
        let call = draft.call(&Value::Null);
        call.id += text(&whole["id"]);
        call.name += text(&whole["function"]["name"]);
        call.arguments = whole["function"]["arguments"].to_string();
    }
    draft.finished |= event["done"] == true;
}
