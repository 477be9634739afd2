//! Gemini's `streamGenerateContent`.

use serde_json::{Value, json};

use super::{Call, Draft, Message, Request, declaration, items, text};
use crate::config::ModelConfig;
use crate::tools::Offer;

pub fn request(config: &ModelConfig, history: &[Message], tools: &[Offer]) -> Request {
    let declarations = Value::from_iter(tools.iter().map(|tool| declaration(tool, "parameters")));
    Request {
        path: format!(
            "/v1beta/models/{}:streamGenerateContent?alt=sse",
            config.name
        ),
        headers: vec![("x-goog-api-key", config.api_key.clone())],
        body: json!({
            "contents": Value::from_iter(history.iter().map(content)),
            "tools": [{"functionDeclarations": declarations}],
        }),
    }
}

fn content(message: &Message) -> Value {
    match message {
        Message::User(text) => json!({"role": "user", "parts": [{"text": text}]}),
        Message::Assistant(reply) => {
            let said = (!reply.text.is_empty()).then(|| json!({"text": reply.text}));
            let calls = reply.calls.iter().map(|call| {
                let mut part =
                    json!({"functionCall": about(call, "args", call.arguments_for_history())});
                if let Some(signature) = &call.signature {
                    part["thoughtSignature"] = signature.clone();
                }
                part
            });
            json!({"role": "model", "parts": Value::from_iter(said.into_iter().chain(calls))})
        }
        Message::Results(results) => {
            let parts = results.iter().map(|(call, outcome)| {
                let field = if outcome.failed { "error" } else { "output" };
                json!({"functionResponse": about(call, "response", json!({field: outcome.text}))})
            });
            json!({"role": "user", "parts": Value::from_iter(parts)})
        }
    }
}

fn about(call: &Call, field: &str, value: Value) -> Value {
    let mut object = json!({"name": call.name, field: value});
    if !call.id.is_empty() {
        object["id"] = json!(call.id);
    }
    object
}

pub fn read(event: &Value, draft: &mut Draft) {
    let candidate = &event["candidates"][0];
    for part in items(&candidate["content"]["parts"]) {
        if let Some(function) = part.get("functionCall") {
            *draft.call(&Value::Null) = Call {
                id: text(&function["id"]).to_owned(),
                name: text(&function["name"]).to_owned(),
                arguments: function["args"].to_string(),
                signature: part.get("thoughtSignature").cloned(),
            };
        } else if part["thought"] != true {
            draft.text += text(&part["text"]);
        }
    }
    draft.finished |= candidate["finishReason"].is_string();
}
