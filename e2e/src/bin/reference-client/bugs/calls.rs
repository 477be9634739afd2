//! Bugs in making a call: its arguments, its approval and its time.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::{Value, json};

use super::edits::rewrite;
use super::{Bug, Hook};

pub static BUGS: &[Bug] = &[
    (
        "no-call-timeout",
        Hook::CallTimeout(|_| Duration::from_secs(86_400)),
    ),
    ("result-races-spinner", Hook::Call(race_with_spinner)),
    ("call-timeout-halved", Hook::CallTimeout(|limit| limit / 2)),
    ("call-timeout-tripled", Hook::CallTimeout(|limit| limit * 3)),
    (
        "one-progress-token-for-all",
        Hook::Outgoing(|message, _| rewrite(message, one_progress_token_for_all)),
    ),
    (
        "numbers-sent-as-text",
        Hook::Arguments(|arguments, _| {
            each_value(arguments, |it| {
                if it.is_number() {
                    json!(it.to_string())
                } else {
                    it
                }
            })
        }),
    ),
    (
        "objects-sent-as-text",
        Hook::Arguments(|arguments, _| {
            each_value(arguments, |it| {
                if it.is_object() {
                    json!(it.to_string())
                } else {
                    it
                }
            })
        }),
    ),
    (
        "texts-read-as-json",
        Hook::Arguments(|arguments, _| {
            each_value(arguments, |it| {
                it.as_str().and_then(|text| text.parse().ok()).unwrap_or(it)
            })
        }),
    ),
    (
        "empty-arguments-pruned",
        Hook::Arguments(|arguments, _| arguments.map(pruned)),
    ),
    (
        "filler-argument-sent",
        Hook::Arguments(|arguments, _| {
            arguments.map(|it| {
                if it == json!({}) {
                    json!({"unused": ""})
                } else {
                    it
                }
            })
        }),
    ),
];

/// The reply and the spinner's first frame fill one slot, and the first to come wins.
/// By the clock: of two futures that are both ready after a stall, the first would win.
fn race_with_spinner(call: BoxFuture<'_, Result<Value>>) -> BoxFuture<'_, Result<Value>> {
    let spinner_shows = Instant::now() + Duration::from_millis(30);
    let spinner = json!({ "content": [{ "type": "text", "text": "Running..." }] });
    call.map(move |result| {
        if Instant::now() < spinner_shows {
            result
        } else {
            Ok(spinner)
        }
    })
    .boxed()
}

fn one_progress_token_for_all(mut message: Value) -> Value {
    if let Some(token) = message.pointer_mut("/params/_meta/progressToken") {
        *token = json!(1);
    }
    message
}

fn each_value(arguments: Result<Value>, change: fn(Value) -> Value) -> Result<Value> {
    let mut arguments = arguments?;
    for value in arguments
        .as_object_mut()
        .into_iter()
        .flat_map(|it| it.values_mut())
    {
        *value = change(value.take());
    }
    Ok(arguments)
}

fn pruned(value: Value) -> Value {
    let empty = [json!(null), json!(""), json!([]), json!({})];
    match value {
        Value::Array(items) => items.into_iter().map(pruned).collect(),
        Value::Object(members) => (members.into_iter())
            .filter(|(_, member)| !empty.contains(member))
            .map(|(name, member)| (name, pruned(member)))
            .collect(),
        other => other,
    }
}
