//! Bugs in prompts, resources and their completion, and in clearing the chat.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Map, Value, json};
use tokio_util::sync::CancellationToken;

use super::{Bug, Hook, at, edit_text, items, keep_first, sent, values, without};

pub static BUGS: &[Bug] = &[
    (
        "prompt-name-mangled",
        Hook::Outgoing(|message, _| {
            sent(message, "/params/name", |it| {
                edit_text(it, |name| name.replace('_', "-"))
            })
        }),
    ),
    (
        "prompt-arguments-reversed",
        Hook::Incoming(|message| {
            each_prompt(message, |it| {
                it["arguments"]
                    .as_array_mut()
                    .into_iter()
                    .for_each(|all| all.reverse())
            })
        }),
    ),
    (
        "prompt-argument-lowercased",
        Hook::Outgoing(|message, _| {
            sent(message, "/params/arguments", |it| {
                values(it).for_each(|value| edit_text(value, str::to_lowercase))
            })
        }),
    ),
    (
        "optional-argument-filled",
        Hook::PromptArguments(optional_argument_filled),
    ),
    ("only-tools-paginated", Hook::Incoming(only_tools_paginated)),
    (
        "prompts-listed-once",
        Hook::Incoming(|message| at(message, "/result/prompts", keep_first)),
    ),
    (
        "prompt-fetched-once",
        Hook::Incoming(|message| at(message, "/result/messages", keep_first)),
    ),
    (
        "first-message-only",
        Hook::Incoming(|message| at(message, "/result/messages", |it| *it = json!([it[0]]))),
    ),
    (
        "prompt-text-quoted",
        Hook::Incoming(|message| {
            at(message, "/result/messages/0/content/text", |it| {
                *it = json!(it.to_string())
            })
        }),
    ),
    (
        "embedded-resource-as-link",
        Hook::Incoming(|message| {
            at(message, "/result/messages", |it| {
                items(it).for_each(embedded_resource_as_link)
            })
        }),
    ),
    (
        "failed-fetch-never-ends",
        Hook::Incoming(failed_fetch_never_ends),
    ),
    (
        "no-tools-no-server",
        Hook::Incoming(|message| {
            at(message, "/result/capabilities", |it| {
                if it.get("tools").is_none() {
                    *it = json!({})
                }
            })
        }),
    ),
    (
        "resource-cut-short",
        Hook::Incoming(|message| {
            at(message, "/result/contents/0/text", |it| {
                edit_text(it, |text| text.chars().take(1024).collect())
            })
        }),
    ),
    (
        "first-content-only",
        Hook::Incoming(|message| at(message, "/result/contents", |it| *it = json!([it[0]]))),
    ),
    (
        "resources-listed-once",
        Hook::Incoming(|message| at(message, "/result/resources", keep_first)),
    ),
    (
        "resource-cached-by-uri",
        Hook::Incoming(|message| at(message, "/result/contents", keep_first)),
    ),
    (
        "uri-decoded",
        Hook::Outgoing(|message, _| {
            sent(message, "/params/uri", |it| {
                edit_text(it, |uri| uri.replace("%20", " "))
            })
        }),
    ),
    (
        "completion-one-key-behind",
        Hook::Outgoing(|message, _| {
            sent(message, "/params/argument/value", |it| {
                edit_text(it, without_last_key)
            })
        }),
    ),
    (
        "completion-context-emptied",
        Hook::Outgoing(|message, _| {
            sent(message, "/params/context/arguments", |it| *it = json!({}))
        }),
    ),
    (
        "completion-only-delayed",
        Hook::Superseded(|_| CancellationToken::new()),
    ),
    (
        "completions-assumed",
        Hook::Incoming(|message| {
            at(message, "/result/capabilities", |it| {
                it["completions"] = json!({})
            })
        }),
    ),
    (
        "completion-off-after-error",
        Hook::Incoming(completion_off_after_error),
    ),
    ("clear-drops-tools", Hook::ModelRequest(clear_drops_tools)),
];

fn each_prompt(message: Value, edit: fn(&mut Value)) -> Value {
    at(message, "/result/prompts", |prompts| {
        items(prompts).for_each(edit)
    })
}

fn only_tools_paginated(message: Value) -> Value {
    match message["result"].get("tools") {
        Some(_) => message,
        None => without(message, "/result", "nextCursor"),
    }
}

fn embedded_resource_as_link(message: &mut Value) {
    if let Some(uri) = message.pointer("/content/resource/uri") {
        message["content"] = json!({"type": "resource_link", "uri": uri, "name": uri});
    }
}

/// The error of the probe is still seen.
fn failed_fetch_never_ends(message: Value) -> Value {
    match message["error"]["code"].as_i64() {
        Some(-32603 | -32002) => Value::Null,
        _ => message,
    }
}

fn without_last_key(typed: &str) -> String {
    let mut keys = typed.chars();
    keys.next_back();
    keys.collect()
}

fn completion_off_after_error(message: Value) -> Value {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    match HAS_FAILED.fetch_or(message["error"]["code"] == -32603, Ordering::Relaxed) {
        true => at(message, "/result/completion/values", |it| *it = json!([])),
        false => message,
    }
}

/// The tools are attached to the first conversation, and not to the next.
fn clear_drops_tools(body: Value) -> Value {
    static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
    let is_a_start = body["messages"]
        .as_array()
        .is_some_and(|all| all.len() == 1);
    match is_a_start && HAS_BEGUN.swap(true, Ordering::Relaxed) {
        true => without(body, "", "tools"),
        false => body,
    }
}

fn optional_argument_filled(
    mut given: Map<String, Value>,
    declared: &[String],
) -> Map<String, Value> {
    for name in declared {
        given.entry(name).or_insert(json!("undefined"));
    }
    given
}
