//! OpenAI Chat Completions.

use serde_json::{Value, json};

use super::{Draft, Message, Request, functions, items, text};
use crate::config::ModelConfig;
use crate::tools::Offer;

pub fn request(config: &ModelConfig, history: &[Message], tools: &[Offer]) -> Request {
    let mut messages = Vec::new();
    for message in history {
        match message {
            Message::User(text) => messages.push(json!({"role": "user", "content": text})),
            Message::Assistant(reply) => {
                let mut message = json!({"role": "assistant", "content": reply.text});
                if !reply.calls.is_empty() {
                    message["tool_calls"] = Value::from_iter(reply.calls.iter().map(|call| {
                        let arguments = call.arguments_for_history().to_string();
                        let function = json!({"name": call.name, "arguments": arguments});
                        json!({"id": call.id, "type": "function", "function": function})
                    }));
                }
                messages.push(message);
            }
            Message::Results(results) => messages.extend(results.iter().map(|(call, outcome)| {
                json!({"role": "tool", "tool_call_id": call.id, "content": outcome.labelled()})
            })),
        }
    }
    let body = json!({"model": config.name, "stream": true, "messages": messages, "tools": functions(tools)});
    Request::with_bearer("/v1/chat/completions", config, body)
}

pub fn read(event: &Value, draft: &mut Draft) {
    let choice = &event["choices"][0];
    draft.text += text(&choice["delta"]["content"]);
    for piece in items(&choice["delta"]["tool_calls"]) {
        let call = draft.call(&piece["index"]);
        if call.id.is_empty() {
            call.id += text(&piece["id"]);
        }
        call.name += text(&piece["function"]["name"]);
        call.arguments += text(&piece["function"]["arguments"]);
    }
    draft.finished |= choice["finish_reason"].is_string();
}
