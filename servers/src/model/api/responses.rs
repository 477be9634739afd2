//! OpenAI Responses.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::conversation::{Part, declared_tool};
use super::{CREATED, Conversation, Said, SaidCall, Stamp, Stream, list, string};
use crate::model::reply::Reply;
use crate::model::request::CallStyle;
use crate::model::turn::Reasoning;
use crate::model::{OfferedTool, ToolCall};

/// Where tools are by default, so that their plain names reach them.
const USUAL_NAMESPACE: &str = "functions";

pub(super) fn read(body: &Value) -> Conversation {
    let mut conversation = Conversation {
        tools: tools(&body["tools"]),
        continues: string(&body["previous_response_id"]),
        is_partial: !body["previous_response_id"].is_null()
            || !body["conversation"].is_null()
            || list(&body["input"])
                .iter()
                .any(|item| item["type"] == "item_reference"),
        ..Conversation::default()
    };
    conversation.add_message("system", Part::all(&body["instructions"]));
    conversation.add_message("user", string(&body["input"]).map(Part::Text));
    for item in list(&body["input"]) {
        match item["type"].as_str().unwrap_or("message") {
            "message" if item["role"] == "assistant" => conversation.add_said(said(item)),
            "message" => conversation.add_message(
                item["role"].as_str().unwrap_or("user"),
                Part::all(&item["content"]),
            ),
            "additional_tools" => conversation.tools.extend(tools(&item["tools"])),
            "tool_search_output" => {
                // Two searches can find the same tool, which is not a duplicate declaration.
                let (mut found, mut names) = (tools(&item["tools"]), HashSet::new());
                found.retain(|tool| names.insert(tool.name.clone()));
                conversation
                    .tools
                    .retain(|tool| !names.contains(&tool.name));
                let deferred = |tool| OfferedTool {
                    deferred: true,
                    ..tool
                };
                conversation.tools.extend(found.into_iter().map(deferred));
                conversation.add_result(
                    &item["call_id"],
                    &Value::Null,
                    None,
                    vec![Part::Text(item["tools"].to_string())],
                );
            }
            kind if kind.ends_with("_output") => conversation.add_result(
                &item["call_id"],
                &Value::Null,
                None,
                Part::all(&item["output"]),
            ),
            _ => conversation.add_said(said(item)),
        }
    }
    conversation
}

/// Only a call that the client is to run has a `call_id`.
pub(in crate::model) fn said(item: &Value) -> Said {
    let kind = item["type"].as_str().unwrap_or("message");
    if kind == "message" {
        return Said::of_content(&item["content"]);
    }
    let call = item["call_id"].is_string().then(|| {
        let own = item["name"]
            .as_str()
            .unwrap_or(kind.trim_end_matches("_call"));
        let name = full_name(item["namespace"].as_str().unwrap_or(USUAL_NAMESPACE), own);
        SaidCall::new(
            &item["call_id"],
            &name.into(),
            item.get("input").unwrap_or(&item["arguments"]),
        )
    });
    Said::default().with_calls(call)
}

fn tools(declarations: &Value) -> Vec<OfferedTool> {
    let mut all = Vec::new();
    for declaration in list(declarations) {
        let mut tool = declared_tool(declaration, "parameters");
        match declaration["type"].as_str().unwrap_or("function") {
            "function" => {}
            "custom" => tool.style = CallStyle::Custom,
            "namespace" => {
                all.extend(
                    tools(&declaration["tools"])
                        .into_iter()
                        .map(|inner| in_namespace(&tool.name, inner)),
                );
                continue;
            }
            kind => {
                tool.name = kind.into();
                tool.style = if kind == "tool_search" {
                    CallStyle::Search
                } else {
                    CallStyle::Hosted
                };
            }
        }
        all.push(tool);
    }
    all
}

fn full_name(namespace: &str, name: &str) -> String {
    match namespace {
        USUAL_NAMESPACE => name.into(),
        _ => format!(
            "{}__{name}",
            namespace.strip_suffix("__").unwrap_or(namespace)
        ),
    }
}

fn in_namespace(namespace: &str, tool: OfferedTool) -> OfferedTool {
    if namespace == USUAL_NAMESPACE {
        return tool;
    }
    OfferedTool {
        name: full_name(namespace, &tool.name),
        style: CallStyle::Namespaced {
            namespace: namespace.into(),
            name: tool.name.clone(),
        },
        ..tool
    }
}

pub(super) fn document(reply: &Reply, stamp: &Stamp) -> Value {
    let reasoning = reply.reasoning.iter().map(|it| reasoning_item(it, stamp));
    let message = reply.has_text().then(|| message_item(reply, stamp));
    let mut response = envelope(stamp, "completed");
    response["output"] = reasoning
        .chain(message)
        .chain(reply.calls.iter().map(call_item))
        .collect();
    response["usage"] = json!({
        "input_tokens": reply.usage.input,
        "input_tokens_details": { "cached_tokens": reply.usage.cached },
        "output_tokens": reply.usage.output,
        "output_tokens_details": { "reasoning_tokens": reply.usage.reasoning },
        "total_tokens": reply.usage.total(),
    });
    response
}

pub(super) fn stream(reply: &Reply, stamp: &Stamp) -> Stream {
    let mut events = Events::default();
    events.push(
        "created",
        json!({ "response": envelope(stamp, "in_progress") }),
    );
    if let Some(reasoning) = &reply.reasoning {
        let item = reasoning_item(reasoning, stamp);
        events.item(item, Some(("summary", json!([]))), |emit| {
            let mut emit = |kind: &str, key: &str, value: Value| {
                emit(
                    &format!("reasoning_summary_{kind}"),
                    json!({ "summary_index": 0, key: value }),
                );
            };
            emit("part.added", "part", summary_part(""));
            for delta in reply.reasoning_deltas() {
                emit("text.delta", "delta", delta.into());
            }
            emit("text.done", "text", reasoning.text.as_str().into());
            emit("part.done", "part", summary_part(&reasoning.text));
        });
    }
    if reply.has_text() {
        events.item(
            message_item(reply, stamp),
            Some(("content", json!([]))),
            |emit| {
                emit(
                    "content_part.added",
                    json!({ "content_index": 0, "part": text_part("") }),
                );
                for delta in reply.text_deltas() {
                    emit(
                        "output_text.delta",
                        json!({ "content_index": 0, "delta": delta, "logprobs": [] }),
                    );
                }
                emit(
                    "output_text.done",
                    json!({ "content_index": 0, "text": reply.text, "logprobs": [] }),
                );
                emit(
                    "content_part.done",
                    json!({ "content_index": 0, "part": text_part(&reply.text) }),
                );
            },
        );
    }
    for call in &reply.calls {
        let (topic, key) = match call.style {
            CallStyle::Search => {
                events.item(call_item(call), None, |_| {});
                continue;
            }
            CallStyle::Custom => ("custom_tool_call_input", "input"),
            _ => ("function_call_arguments", "arguments"),
        };
        events.item(call_item(call), Some((key, json!(""))), |emit| {
            for delta in reply.input_deltas(call) {
                emit(&format!("{topic}.delta"), json!({ "delta": delta }));
            }
            emit(&format!("{topic}.done"), json!({ key: call.input() }));
        });
    }
    events.push("completed", json!({ "response": document(reply, stamp) }));
    // Clients act on a finished item, so a broken stream must stop before the last one is done.
    let closing = events.all.split_off(events.all.len() - 2);
    Stream {
        content: events.all,
        closing,
    }
}

#[derive(Default)]
struct Events {
    all: Vec<Value>,
    items: usize,
}

impl Events {
    fn push(&mut self, kind: &str, mut fields: Value) {
        fields["type"] = format!("response.{kind}").into();
        fields["sequence_number"] = self.all.len().into();
        self.all.push(fields);
    }

    /// Announces `item` with one field still `empty`, lets `grow` fill it, and closes it.
    fn item(
        &mut self,
        item: Value,
        empty: Option<(&str, Value)>,
        grow: impl FnOnce(&mut dyn FnMut(&str, Value)),
    ) {
        let index = self.items;
        self.items += 1;
        let mut opening = item.clone();
        opening["status"] = "in_progress".into();
        if let Some((key, value)) = empty {
            opening[key] = value;
        }
        self.push(
            "output_item.added",
            json!({ "output_index": index, "item": opening }),
        );
        grow(&mut |kind, mut fields| {
            fields["item_id"] = item["id"].clone();
            fields["output_index"] = index.into();
            self.push(kind, fields);
        });
        self.push(
            "output_item.done",
            json!({ "output_index": index, "item": item }),
        );
    }
}

fn summary_part(text: &str) -> Value {
    json!({ "type": "summary_text", "text": text })
}

fn reasoning_item(reasoning: &Reasoning, stamp: &Stamp) -> Value {
    json!({
        "type": "reasoning",
        "id": format!("rs_rig{}", stamp.id),
        "summary": [summary_part(&reasoning.text)],
        "encrypted_content": reasoning.signature,
    })
}

fn envelope(stamp: &Stamp, status: &str) -> Value {
    json!({
        "id": format!("resp_rig{}", stamp.id),
        "object": "response",
        "created_at": CREATED,
        "status": status,
        "model": stamp.model,
        "error": null,
        "incomplete_details": null,
        "output": [],
    })
}

fn text_part(text: &str) -> Value {
    json!({ "type": "output_text", "text": text, "annotations": [] })
}

fn message_item(reply: &Reply, stamp: &Stamp) -> Value {
    json!({
        "type": "message",
        "id": format!("msg_rig{}", stamp.id),
        "role": "assistant",
        "status": "completed",
        "content": [text_part(&reply.text)],
    })
}

fn call_item(call: &ToolCall) -> Value {
    let mut item = match &call.style {
        CallStyle::Search => {
            json!({ "type": "tool_search_call", "execution": "client", "arguments": call.arguments })
        }
        CallStyle::Custom => {
            json!({ "type": "custom_tool_call", "name": call.name, "input": call.input() })
        }
        CallStyle::Namespaced { namespace, name } => {
            json!({ "type": "function_call", "namespace": namespace, "name": name, "arguments": call.input() })
        }
        _ => json!({ "type": "function_call", "name": call.name, "arguments": call.input() }),
    };
    item["id"] = format!("fc_{}", call.id).into();
    item["call_id"] = call.id.clone().into();
    item["status"] = "completed".into();
    item
}
