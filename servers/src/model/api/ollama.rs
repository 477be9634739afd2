//! Ollama `/api/chat`. Its requests are read as Chat Completions.

use serde_json::{Value, json};

use super::{CREATED_AT, INPUT_TOKENS, OUTPUT_TOKENS, Stamp, Stream};
use crate::model::ToolCall;
use crate::model::reply::Reply;

pub(super) fn document(reply: &Reply, stamp: &Stamp) -> Value {
    finished(chunk(stamp, &reply.text, &reply.calls))
}

pub(super) fn stream(reply: &Reply, stamp: &Stamp) -> Stream {
    let mut content: Vec<_> = reply
        .text_deltas()
        .iter()
        .map(|text| chunk(stamp, text, &[]))
        .collect();
    if content.is_empty() || !reply.calls.is_empty() {
        content.push(chunk(stamp, "", &reply.calls));
    }
    Stream {
        content,
        closing: vec![finished(chunk(stamp, "", &[]))],
    }
}

fn chunk(stamp: &Stamp, text: &str, calls: &[ToolCall]) -> Value {
    let mut message = json!({ "role": "assistant", "content": text });
    if !calls.is_empty() {
        let calls = calls.iter().enumerate().map(|(index, call)| {
            json!({ "id": call.id, "function": { "index": index, "name": call.name, "arguments": call.arguments } })
        });
        message["tool_calls"] = calls.collect();
    }
    json!({ "model": stamp.model, "created_at": CREATED_AT, "message": message, "done": false })
}

fn finished(mut last: Value) -> Value {
    last["done"] = true.into();
    last["done_reason"] = "stop".into();
    last["prompt_eval_count"] = INPUT_TOKENS.into();
    last["eval_count"] = OUTPUT_TOKENS.into();
    last
}
