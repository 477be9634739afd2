//! Gemini `generateContent`.

use serde_json::{Value, json};

use super::conversation::{Part, declared_tool};
use super::{Conversation, Said, SaidCall, Stamp, Stream, list, string};
use crate::model::ToolCall;
use crate::model::reply::Reply;
use crate::model::turn::ApiError;

pub(super) fn read(body: &Value) -> Conversation {
    let mut conversation = Conversation::default();
    let system = field(body, "systemInstruction");
    conversation.add_message("system", list(&system["parts"]).iter().map(part));
    for content in list(&body["contents"]) {
        if content["role"] == "model" {
            conversation.add_said(said(content));
            continue;
        }
        for piece in list(&content["parts"]) {
            match field(piece, "functionResponse") {
                Value::Null => conversation.add_message("user", [part(piece)]),
                result => add_result(&mut conversation, result),
            }
        }
    }
    for declaration in list(&body["tools"])
        .iter()
        .flat_map(|tool| list(field(tool, "functionDeclarations")))
    {
        let mut keys = ["parametersJsonSchema", "parameters_json_schema"].into_iter();
        let key = keys
            .find(|key| !declaration[key].is_null())
            .unwrap_or("parameters");
        conversation.tools.push(declared_tool(declaration, key));
    }
    conversation
}

pub(in crate::model) fn said(content: &Value) -> Said {
    let calls = list(&content["parts"])
        .iter()
        .map(|part| field(part, "functionCall"))
        .filter(|call| !call.is_null());
    Said::of_content(&content["parts"])
        .with_calls(calls.map(|call| SaidCall::new(&call["id"], &call["name"], &call["args"])))
}

fn add_result(conversation: &mut Conversation, result: &Value) {
    let response = &result["response"];
    // `{"output": TEXT}` is the convention; any other shape stays JSON.
    let only_text = response
        .as_object()
        .filter(|map| map.len() == 1)
        .and_then(|map| {
            ["output", "error", "result", "content"]
                .iter()
                .find_map(|key| string(map.get(*key)?))
        });
    let mut parts = vec![Part::Text(
        only_text.unwrap_or_else(|| response.to_string()),
    )];
    parts.extend(list(&result["parts"]).iter().map(part));
    conversation.add_result(
        &result["id"],
        &result["name"],
        Some(!response["error"].is_null()),
        parts,
    );
}

fn part(piece: &Value) -> Part {
    let inline = field(piece, "inlineData");
    let media_type = field(inline, "mimeType");
    if media_type
        .as_str()
        .is_some_and(|name| name.starts_with("image/"))
    {
        return Part::image(media_type, &inline["data"]);
    }
    Part::one(piece)
}

/// The API takes each key in camel case and in snake case.
fn field<'a>(object: &'a Value, camel: &str) -> &'a Value {
    object.get(camel).unwrap_or_else(|| {
        let mut snake = String::new();
        for letter in camel.chars() {
            snake.extend(letter.is_ascii_uppercase().then_some('_'));
            snake.push(letter.to_ascii_lowercase());
        }
        &object[snake]
    })
}

pub(super) fn document(reply: &Reply, stamp: &Stamp) -> Value {
    let thoughts = reply.reasoning.iter().map(|it| thought(&it.text));
    let text =
        (!reply.text.is_empty() || reply.calls.is_empty()).then(|| json!({ "text": reply.text }));
    let calls = reply.calls.iter().map(function_call);
    finished(reply, stamp, thoughts.chain(text).chain(calls).collect())
}

pub(super) fn stream(reply: &Reply, stamp: &Stamp) -> Stream {
    let thoughts = reply.reasoning_deltas().into_iter().map(thought);
    let texts = reply
        .text_deltas()
        .into_iter()
        .map(|text| json!({ "text": text }));
    let mut parts: Vec<_> = thoughts.chain(texts).collect();
    if parts.is_empty() && reply.broken.is_some() {
        // A broken stream must have begun.
        parts.push(json!({ "text": "" }));
    }
    let mut last: Vec<_> = reply.calls.iter().map(function_call).collect();
    if last.is_empty() {
        last.push(json!({ "text": "" }));
    }
    Stream {
        content: parts
            .into_iter()
            .map(|part| chunk(stamp, vec![part]))
            .collect(),
        closing: vec![finished(reply, stamp, last)],
    }
}

pub(super) fn error(error: &ApiError) -> Value {
    let status = match error.status {
        401 => "UNAUTHENTICATED",
        403 => "PERMISSION_DENIED",
        404 => "NOT_FOUND",
        429 => "RESOURCE_EXHAUSTED",
        503 => "UNAVAILABLE",
        504 => "DEADLINE_EXCEEDED",
        500.. => "INTERNAL",
        _ => "INVALID_ARGUMENT",
    };
    let mut body = json!({ "code": error.status, "message": error.message(), "status": status });
    if let Some(wait) = error.retry_after {
        let delay = format!("{}s", wait.as_secs_f64());
        body["details"] =
            json!([{ "@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay }]);
    }
    json!({ "error": body })
}

fn chunk(stamp: &Stamp, parts: Vec<Value>) -> Value {
    json!({
        "candidates": [{ "index": 0, "content": { "role": "model", "parts": parts } }],
        "modelVersion": stamp.model,
        "responseId": format!("rig{}", stamp.id),
    })
}

fn finished(reply: &Reply, stamp: &Stamp, mut parts: Vec<Value>) -> Value {
    if let Some(reasoning) = &reply.reasoning {
        // It goes with the first call, or else with the last part.
        let signed = parts.len() - reply.calls.len().max(1);
        parts[signed]["thoughtSignature"] = reasoning.signature.as_str().into();
    }
    let (mut last, usage) = (chunk(stamp, parts), reply.usage);
    last["candidates"][0]["finishReason"] = "STOP".into();
    last["usageMetadata"] = json!({
        "promptTokenCount": usage.input,
        "cachedContentTokenCount": usage.cached,
        "candidatesTokenCount": usage.output - usage.reasoning,
        "thoughtsTokenCount": usage.reasoning,
        "totalTokenCount": usage.total(),
    });
    last
}

fn thought(text: &str) -> Value {
    json!({ "text": text, "thought": true })
}

fn function_call(call: &ToolCall) -> Value {
    json!({ "functionCall": { "id": call.id, "name": call.name, "args": call.arguments } })
}
