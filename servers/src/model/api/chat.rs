//! OpenAI Chat Completions.

use serde_json::{Value, json};

use super::conversation::{Part, declared_tool};
use super::{CREATED, Conversation, Said, SaidCall, Stamp, Stream, list};
use crate::model::ToolCall;
use crate::model::reply::Reply;
use crate::model::turn::{ApiError, Usage};

/// Also reads Ollama's requests, which only add `images`.
pub(super) fn read(body: &Value) -> Conversation {
    let mut conversation = Conversation::default();
    for message in list(&body["messages"]) {
        let mut parts = Part::all(&message["content"]);
        parts.extend(
            list(&message["images"])
                .iter()
                .map(|data| Part::image(&Value::Null, data)),
        );
        match message["role"].as_str().unwrap_or("user") {
            "tool" | "function" => conversation.add_result(
                &message["tool_call_id"],
                &message["tool_name"],
                None,
                parts,
            ),
            "assistant" | "model" => conversation.add_said(said(message)),
            role => conversation.add_message(role, parts),
        }
    }
    let functions = list(&body["tools"])
        .iter()
        .filter_map(|tool| tool.get("function"));
    conversation.tools = functions
        .map(|function| declared_tool(function, "parameters"))
        .collect();
    conversation
}

pub(in crate::model) fn said(message: &Value) -> Said {
    let calls = list(&message["tool_calls"]).iter().map(|call| {
        let function = &call["function"];
        SaidCall::new(&call["id"], &function["name"], &function["arguments"])
    });
    Said::of_content(&message["content"]).with_calls(calls)
}

pub(super) fn document(reply: &Reply, stamp: &Stamp) -> Value {
    let only_calls = reply.text.is_empty() && !reply.calls.is_empty();
    let mut message = json!({ "role": "assistant", "content": (!only_calls).then_some(&reply.text), "refusal": null });
    if let Some(reasoning) = &reply.reasoning {
        message["reasoning_content"] = reasoning.text.as_str().into();
    }
    if !reply.calls.is_empty() {
        message["tool_calls"] = reply
            .calls
            .iter()
            .map(|call| tool_call(call, &call.input()))
            .collect();
    }
    let choice = json!({ "index": 0, "message": message, "logprobs": null, "finish_reason": finish_reason(reply) });
    let mut completion = envelope("chat.completion", stamp, json!([choice]));
    completion["usage"] = usage(reply.usage);
    completion
}

pub(super) fn stream(reply: &Reply, stamp: &Stamp) -> Stream {
    let chunk = |choices| envelope("chat.completion.chunk", stamp, choices);
    let delta = |delta: Value, finish: Option<&str>| {
        chunk(json!([{ "index": 0, "delta": delta, "finish_reason": finish }]))
    };
    let mut content = vec![delta(json!({ "role": "assistant", "content": "" }), None)];
    let thoughts = reply.reasoning_deltas().into_iter();
    content.extend(thoughts.map(|text| delta(json!({ "reasoning_content": text }), None)));
    content.extend(
        reply
            .text_deltas()
            .iter()
            .map(|text| delta(json!({ "content": text }), None)),
    );
    for (index, call) in reply.calls.iter().enumerate() {
        let mut opening = tool_call(call, "");
        opening["index"] = index.into();
        let pieces = reply
            .input_deltas(call)
            .into_iter()
            .map(|piece| json!({ "index": index, "function": { "arguments": piece } }));
        content.extend(
            [opening]
                .into_iter()
                .chain(pieces)
                .map(|call| delta(json!({ "tool_calls": [call] }), None)),
        );
    }
    let mut closing = vec![delta(json!({}), Some(finish_reason(reply)))];
    if stamp.wants_usage {
        let mut last = chunk(json!([]));
        last["usage"] = usage(reply.usage);
        closing.push(last);
    }
    Stream { content, closing }
}

pub(super) fn error(error: &ApiError) -> Value {
    let (kind, code) = match error.status {
        429 => ("rate_limit_error", Some("rate_limit_exceeded")),
        500.. => ("server_error", None),
        _ => ("invalid_request_error", None),
    };
    json!({ "error": { "message": error.message(), "type": kind, "param": null, "code": error.code.as_deref().or(code) } })
}

fn envelope(object: &str, stamp: &Stamp, choices: Value) -> Value {
    json!({
        "id": format!("chatcmpl-rig{}", stamp.id),
        "object": object,
        "created": CREATED,
        "model": stamp.model,
        "choices": choices,
    })
}

fn tool_call(call: &ToolCall, arguments: &str) -> Value {
    json!({ "id": call.id, "type": "function", "function": { "name": call.name, "arguments": arguments } })
}

fn finish_reason(reply: &Reply) -> &'static str {
    if reply.calls.is_empty() {
        "stop"
    } else {
        "tool_calls"
    }
}

fn usage(usage: Usage) -> Value {
    json!({
        "prompt_tokens": usage.input,
        "prompt_tokens_details": { "cached_tokens": usage.cached },
        "completion_tokens": usage.output,
        "completion_tokens_details": { "reasoning_tokens": usage.reasoning },
        "total_tokens": usage.total(),
    })
}
