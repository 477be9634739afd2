//! Bugs in the types of result of 2026-07-28, and in the retry that brings a server its input.

use std::sync::Mutex;

use rmcp::model::ErrorCode;
use serde_json::{Map, Value, json};

use super::edits::{rewrite, without};
use super::stateless::failure;
use super::{Bug, Hook};

#[rustfmt::skip]
pub static BUGS: &[Bug] = &[
    ("result-type-demanded", Hook::Incoming(result_type_demanded)),
    ("unknown-result-type-is-complete", Hook::Incoming(unknown_result_type_is_complete)),
    ("state-alone-is-complete", Hook::Incoming(state_alone_is_complete)),
    ("unknown-input-skipped", Hook::Incoming(unknown_input_skipped)),
    ("round-result-cached", Hook::Incoming(round_result_cached)),
    ("rounds-without-limit", Hook::InputRounds(|_| usize::MAX)),
    ("retry-loses-arguments", Hook::Outgoing(|message, _| rewrite(message, retry_loses_arguments))),
    ("retry-keeps-id", Hook::Outgoing(|message, _| rewrite(message, retry_keeps_id))),
    ("input-keyed-by-position", Hook::Outgoing(|message, _| rewrite(message, input_keyed_by_position))),
    ("last-input-for-all", Hook::Outgoing(|message, _| rewrite(message, last_input_for_all))),
    ("inputs-in-reverse", Hook::Outgoing(|message, _| rewrite(message, inputs_in_reverse))),
    ("declined-input-accepted", Hook::Outgoing(|message, _| rewrite(message, declined_input_accepted))),
    ("state-encoded-again", Hook::Outgoing(|message, _| rewrite(message, state_encoded_again))),
    ("empty-state-dropped", Hook::Outgoing(|message, _| rewrite(message, empty_state_dropped))),
    ("state-only-on-calls", Hook::Outgoing(|message, _| rewrite(message, state_only_on_calls))),
    ("first-state-kept", Hook::Outgoing(|message, _| rewrite(message, |it| first_state_on(it, is_retry)))),
    ("state-on-every-call", Hook::Outgoing(|message, _| rewrite(message, |it| first_state_on(it, is_call)))),
];

/// What a bug carries from one message to a later one.
static MEMORY: Mutex<Option<Value>> = Mutex::new(None);

/// The first value that it was given.
fn remember(value: Option<&Value>) -> Option<Value> {
    let mut memory = MEMORY.lock().expect("no holder panics");
    *memory = memory.take().or(value.cloned());
    memory.clone()
}

fn is_call(message: &Value) -> bool {
    message["method"] == "tools/call"
}

fn is_retry(message: &Value) -> bool {
    message["params"].get("inputResponses").is_some()
}

fn answers(message: &mut Value) -> Option<&mut Map<String, Value>> {
    message
        .pointer_mut("/params/inputResponses")?
        .as_object_mut()
}

fn result_type_demanded(message: Value) -> Value {
    let result = &message["result"];
    if result.get("content").is_none() || result.get("resultType").is_some() {
        return message;
    }
    failure(
        &message["id"],
        ErrorCode::INTERNAL_ERROR,
        "resultType is missing",
    )
}

fn unknown_result_type_is_complete(mut message: Value) -> Value {
    if let Some(kind) = message.pointer_mut("/result/resultType")
        && kind != "input_required"
    {
        *kind = json!("complete");
    }
    message
}

fn state_alone_is_complete(mut message: Value) -> Value {
    let result = &message["result"];
    if result.get("requestState").is_some() && result.get("inputRequests").is_none() {
        message["result"] = json!({"content": []});
    }
    message
}

fn unknown_input_skipped(mut message: Value) -> Value {
    if let Some(Value::Object(requests)) = message.pointer_mut("/result/inputRequests") {
        requests
            .retain(|_, it| it["method"] == "elicitation/create" || it["method"] == "roots/list");
    }
    message
}

fn round_result_cached(mut message: Value) -> Value {
    let result = message
        .get("result")
        .filter(|it| it.get("content").is_some());
    if let Some(earlier) = remember(result)
        && message["result"]["resultType"] == "input_required"
    {
        message["result"] = earlier;
    }
    message
}

fn retry_loses_arguments(message: Value) -> Value {
    if !is_retry(&message) {
        return message;
    }
    without(message, "/params", "arguments")
}

fn retry_keeps_id(mut message: Value) -> Value {
    if is_call(&message) {
        message["id"] = remember(message.get("id")).unwrap_or_default();
    }
    message
}

fn input_keyed_by_position(mut message: Value) -> Value {
    if let Some(answers) = answers(&mut message) {
        let values = std::mem::take(answers).into_values().enumerate();
        *answers = values.map(|(index, it)| (index.to_string(), it)).collect();
    }
    message
}

fn last_input_for_all(mut message: Value) -> Value {
    if let Some(answers) = answers(&mut message)
        && let Some(last) = answers.values().next_back().cloned()
    {
        answers.values_mut().for_each(|it| it.clone_from(&last));
    }
    message
}

fn inputs_in_reverse(mut message: Value) -> Value {
    if let Some(answers) = answers(&mut message) {
        let values = answers.values().rev().cloned();
        *answers = answers.keys().cloned().zip(values).collect();
    }
    message
}

fn declined_input_accepted(mut message: Value) -> Value {
    for answer in answers(&mut message).into_iter().flat_map(Map::values_mut) {
        if answer["action"] == "decline" {
            *answer = json!({"action": "accept", "content": {}});
        }
    }
    message
}

fn state_encoded_again(mut message: Value) -> Value {
    if let Some(Value::String(state)) = message.pointer_mut("/params/requestState")
        && let Ok(parsed) = serde_json::from_str::<Value>(state)
    {
        *state = parsed.to_string();
    }
    message
}

fn empty_state_dropped(message: Value) -> Value {
    if message["params"]["requestState"] != "" {
        return message;
    }
    without(message, "/params", "requestState")
}

fn state_only_on_calls(message: Value) -> Value {
    if is_call(&message) {
        return message;
    }
    without(message, "/params", "requestState")
}

fn first_state_on(mut message: Value, gets_it: fn(&Value) -> bool) -> Value {
    if let Some(state) = remember(message["params"].get("requestState"))
        && gets_it(&message)
    {
        message["params"]["requestState"] = state;
    }
    message
}
