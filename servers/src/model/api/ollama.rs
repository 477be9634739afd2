//! Ollama `/api/chat`. Its requests are read as Chat Completions.

use serde_json::{Value, json};

use super::{CREATED_AT, Stamp, Stream};
use crate::model::ToolCall;
use crate::model::reply::Reply;

pub(super) fn document(reply: &Reply, stamp: &Stamp) -> Value {
    let mut whole = chunk(stamp, &reply.text, &reply.calls);
    if let Some(reasoning) = &reply.reasoning {
        whole["message"]["thinking"] = reasoning.text.as_str().into();
    }
    finished(whole, reply)
}

pub(super) fn stream(reply: &Reply, stamp: &Stamp) -> Stream {
    let thoughts = reply.reasoning_deltas().into_iter().map(|text| {
        let mut thought = chunk(stamp, "", &[]);
        thought["message"]["thinking"] = text.into();
        thought
    });
    let texts = reply
        .text_deltas()
        .into_iter()
        .map(|text| chunk(stamp, text, &[]));
    let mut content: Vec<_> = thoughts.chain(texts).collect();
    if content.is_empty() || !reply.calls.is_empty() {
        content.push(chunk(stamp, "", &reply.calls));
    }
    Stream {
        content,
        closing: vec![finished(chunk(stamp, "", &[]), reply)],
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

fn finished(mut last: Value, reply: &Reply) -> Value {
    last["done"] = true.into();
    last["done_reason"] = "stop".into();
    last["prompt_eval_count"] = reply.usage.input.into();
    last["eval_count"] = reply.usage.output.into();
    last
}
