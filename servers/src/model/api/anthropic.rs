//! Anthropic Messages.

use serde_json::{Value, json};

use super::conversation::{Part, declared_tool};
use super::{Conversation, Said, SaidCall, Stamp, Stream, list};
use crate::model::ToolCall;
use crate::model::reply::Reply;
use crate::model::request::CallStyle;
use crate::model::turn::ApiError;

pub(super) fn read(body: &Value) -> Conversation {
    let mut conversation = Conversation::default();
    conversation.add_message("system", Part::all(&body["system"]));
    for message in list(&body["messages"]) {
        match (
            message["role"].as_str().unwrap_or("user"),
            &message["content"],
        ) {
            ("assistant", content) => conversation.add_said(said(content)),
            (role, Value::Array(blocks)) => {
                for block in blocks {
                    if block["type"] == "tool_result" {
                        let is_error = Some(block["is_error"] == true);
                        conversation.add_result(
                            &block["tool_use_id"],
                            &Value::Null,
                            is_error,
                            Part::all(&block["content"]),
                        );
                    } else {
                        conversation.add_message(role, [Part::one(block)]);
                    }
                }
            }
            (role, content) => conversation.add_message(role, Part::all(content)),
        }
    }
    for declaration in list(&body["tools"]) {
        let mut tool = declared_tool(declaration, "input_schema");
        if declaration["type"]
            .as_str()
            .is_some_and(|kind| kind != "custom")
        {
            tool.style = CallStyle::Hosted;
        }
        conversation.tools.push(tool);
    }
    conversation
}

pub(in crate::model) fn said(content: &Value) -> Said {
    let calls = list(content)
        .iter()
        .filter(|block| block["type"] == "tool_use");
    Said::of_content(content)
        .with_calls(calls.map(|call| SaidCall::new(&call["id"], &call["name"], &call["input"])))
}

pub(super) fn document(reply: &Reply, stamp: &Stamp) -> Value {
    let thinking = reply
        .reasoning
        .iter()
        .map(|it| thinking(&it.text, &it.signature));
    let text = (!reply.text.is_empty()).then(|| json!({ "type": "text", "text": reply.text }));
    let calls = reply
        .calls
        .iter()
        .map(|call| tool_use(call, &call.arguments));
    message(
        reply,
        stamp,
        thinking.chain(text).chain(calls).collect(),
        Some(stop_reason(reply)),
    )
}

pub(super) fn stream(reply: &Reply, stamp: &Stamp) -> Stream {
    let mut blocks: Vec<(Value, Vec<Value>)> = Vec::new();
    if let Some(reasoning) = &reply.reasoning {
        let thoughts = reply.reasoning_deltas().into_iter();
        let deltas = thoughts
            .map(|text| json!({ "type": "thinking_delta", "thinking": text }))
            .chain([json!({ "type": "signature_delta", "signature": reasoning.signature })]);
        blocks.push((thinking("", ""), deltas.collect()));
    }
    if !reply.text.is_empty() {
        let deltas = reply
            .text_deltas()
            .into_iter()
            .map(|text| json!({ "type": "text_delta", "text": text }));
        blocks.push((json!({ "type": "text", "text": "" }), deltas.collect()));
    }
    for call in &reply.calls {
        let deltas = reply
            .input_deltas(call)
            .into_iter()
            .map(|piece| json!({ "type": "input_json_delta", "partial_json": piece }));
        blocks.push((tool_use(call, &json!({})), deltas.collect()));
    }
    let mut content = vec![
        json!({ "type": "message_start", "message": message(reply, stamp, Vec::new(), None) }),
    ];
    for (index, (block, deltas)) in blocks.into_iter().enumerate() {
        content
            .push(json!({ "type": "content_block_start", "index": index, "content_block": block }));
        content.extend(
            deltas.iter().map(
                |delta| json!({ "type": "content_block_delta", "index": index, "delta": delta }),
            ),
        );
        content.push(json!({ "type": "content_block_stop", "index": index }));
    }
    // Clients act on a finished block, so a broken stream must stop before the last one is.
    let mut closing = Vec::from_iter(content.pop_if(|event| event["type"] == "content_block_stop"));
    closing.push(json!({
        "type": "message_delta",
        "delta": { "stop_reason": stop_reason(reply), "stop_sequence": null },
        "usage": { "output_tokens": reply.usage.output },
    }));
    closing.push(json!({ "type": "message_stop" }));
    Stream { content, closing }
}

pub(super) fn error(error: &ApiError) -> Value {
    let kind = match error.status {
        401 => "authentication_error",
        403 => "permission_error",
        404 => "not_found_error",
        413 => "request_too_large",
        429 => "rate_limit_error",
        529 => "overloaded_error",
        500.. => "api_error",
        _ => "invalid_request_error",
    };
    json!({ "type": "error", "error": { "type": kind, "message": error.message() } })
}

fn message(reply: &Reply, stamp: &Stamp, content: Vec<Value>, stop_reason: Option<&str>) -> Value {
    json!({
        "id": format!("msg_rig{}", stamp.id),
        "type": "message",
        "role": "assistant",
        "model": stamp.model,
        "content": content,
        "stop_reason": stop_reason,
        "stop_sequence": null,
        "usage": {
            "input_tokens": reply.usage.input - reply.usage.cached,
            "cache_read_input_tokens": reply.usage.cached,
            "output_tokens": reply.usage.output,
        },
    })
}

fn thinking(text: &str, signature: &str) -> Value {
    json!({ "type": "thinking", "thinking": text, "signature": signature })
}

fn tool_use(call: &ToolCall, input: &Value) -> Value {
    json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": input })
}

fn stop_reason(reply: &Reply) -> &'static str {
    if reply.calls.is_empty() {
        "end_turn"
    } else {
        "tool_use"
    }
}
