//! OpenAI Responses.

use serde_json::{Value, json};

use super::{Draft, Message, Request, declaration, text};
use crate::config::ModelConfig;
use crate::tools::Offer;

pub fn request(config: &ModelConfig, history: &[Message], tools: &[Offer]) -> Request {
    let mut input = Vec::new();
    for message in history {
        match message {
            Message::User(text) => input.push(json!({"type": "message", "role": "user", "content": text})),
            Message::Assistant(reply) => {
                if !reply.text.is_empty() {
                    input.push(json!({"type": "message", "role": "assistant", "content": reply.text}));
                }
                input.extend(reply.calls.iter().map(|call| {
                    let arguments = call.arguments_for_history().to_string();
                    json!({"type": "function_call", "call_id": call.id, "name": call.name, "arguments": arguments})
                }));
            }
            Message::Results(results) => input.extend(results.iter().map(|(call, outcome)| {
                json!({"type": "function_call_output", "call_id": call.id, "output": outcome.labelled()})
            })),
        }
    }
    let tools = Value::from_iter(tools.iter().map(|tool| {
        let mut function = declaration(tool, "parameters");
        function["type"] = json!("function");
        // Strict mode would make every optional argument required.
        function["strict"] = json!(false);
        function
    }));
    let body = json!({"model": config.name, "stream": true, "store": false, "input": input, "tools": tools});
    Request::with_bearer("/v1/responses", config, body)
}

pub fn read(event: &Value, draft: &mut Draft) {
    let item = &event["item"];
    match text(&event["type"]) {
        "response.output_text.delta" => draft.text += text(&event["delta"]),
        "response.output_item.done" if item["type"] == "function_call" => {
            let call = draft.call(&event["output_index"]);
            call.id += text(&item["call_id"]);
            call.name += text(&item["name"]);
            call.arguments += text(&item["arguments"]);
        }
        "response.completed" | "response.incomplete" => draft.finished = true,
        _ => {}
    }
}
