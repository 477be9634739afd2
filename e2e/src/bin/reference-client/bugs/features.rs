//! Bugs in what a server asks of the client: roots, forms, addresses and sampling.

mod library;
mod tasks;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use rmcp::model::ClientJsonRpcMessage;
use serde_json::{Value, json};

pub use self::library::BUGS as IN_LIBRARY;
pub use self::tasks::BUGS as IN_TASKS;
use super::edits::{unknown_method, without};
use super::{Bug, Hook};
use crate::ui::Key;

const FIELDS: &str = "/params/requestedSchema/properties";

pub static BUGS: &[Bug] = &[
    (
        "roots-unhandled",
        Hook::Incoming(|message| unknown_method(message, "roots/list")),
    ),
    (
        "root-as-path",
        Hook::Outgoing(|message, _| each_root(message, |uri| uri.replace("file://", ""))),
    ),
    (
        "root-not-encoded",
        Hook::Outgoing(|message, _| each_root(message, |uri| uri.replace("%20", " "))),
    ),
    (
        "root-is-parent",
        Hook::Outgoing(|message, _| {
            each_root(message, |uri| {
                uri[..uri.rfind('/').unwrap_or_default()].to_owned()
            })
        }),
    ),
    (
        "roots-undeclared",
        Hook::Outgoing(|message, _| {
            sent(message, "/params/capabilities", |it| {
                *it = without(it.take(), "", "roots")
            })
        }),
    ),
    (
        "roots-answered-once",
        Hook::Outgoing(|message, _| sent(message, "/result/roots", keep_first)),
    ),
    ("early-request-lost", Hook::Incoming(early_request_lost)),
    ("elicitation-declined-unseen", Hook::Form(|_| None)),
    (
        "elicitation-untyped",
        Hook::Outgoing(|message, _| {
            each_answer(message, |it| {
                if !it.is_string() {
                    *it = json!(it.to_string())
                }
            })
        }),
    ),
    (
        "answer-type-guessed",
        Hook::Outgoing(|message, _| each_answer(message, guess_type)),
    ),
    (
        "answer-keeps-enter",
        Hook::Outgoing(|message, _| {
            each_answer(message, |it| {
                *it = json!(format!("{}\r", it.as_str().unwrap_or_default()))
            })
        }),
    ),
    (
        "earlier-answer-kept",
        Hook::Outgoing(|message, _| sent(message, "/result/content", keep_first)),
    ),
    (
        "decline-sent-as-cancel",
        Hook::Outgoing(|message, _| {
            sent(message, "/result/action", |it| {
                swap(it, "decline", "cancel")
            })
        }),
    ),
    (
        "cancel-sent-as-decline",
        Hook::Outgoing(|message, _| {
            sent(message, "/result/action", |it| {
                swap(it, "cancel", "decline")
            })
        }),
    ),
    ("first-server-named", Hook::Asker(first_server_named)),
    (
        "falsy-default-dropped",
        Hook::Incoming(|message| each_field(message, falsy_default_dropped)),
    ),
    (
        "choice-title-sent",
        Hook::Incoming(|message| each_field(message, choice_title_sent)),
    ),
    (
        "minimum-off-by-one",
        Hook::Incoming(|message| each_field(message, minimum_off_by_one)),
    ),
    (
        "required-ignored",
        Hook::Incoming(|message| without(message, "/params/requestedSchema", "required")),
    ),
    (
        "backspace-is-text",
        Hook::Key(|key| {
            if key == Key::Backspace {
                Key::Char('\x7f')
            } else {
                key
            }
        }),
    ),
    (
        "invalid-params-as-internal",
        Hook::Outgoing(|message, _| sent(message, "/error/code", |it| swap(it, -32602, -32603))),
    ),
    (
        "url-query-dropped",
        Hook::Incoming(|message| {
            at(message, "/params/url", |it| {
                edit_text(it, |url| url.split('?').take(1).collect())
            })
        }),
    ),
    (
        "any-completion-closes-dialog",
        Hook::Incoming(any_completion_closes_dialog),
    ),
    ("refusal-only-reported", Hook::Consent(|_| true)),
    (
        "sample-has-users-role",
        Hook::Outgoing(|message, _| sent(message, "/result/role", |it| *it = json!("user"))),
    ),
    (
        "rejection-as-internal",
        Hook::Outgoing(|message, _| sent(message, "/error/code", |it| swap(it, -1, -32603))),
    ),
    (
        "preview-of-first-line",
        Hook::Preview(|text| text.lines().take(1).collect()),
    ),
    (
        "last-message-only",
        Hook::Incoming(|message| {
            at(message, "/params/messages", |it| {
                *it = json!([it.as_array().and_then(|all| all.last())])
            })
        }),
    ),
    (
        "sampling-gets-the-chat",
        Hook::ModelRequest(sampling_gets_the_chat),
    ),
    (
        "max-tokens-is-the-clients",
        Hook::ModelRequest(|body| at(body, "/max_completion_tokens", |it| *it = json!(4096))),
    ),
    (
        "sampling-tools-ignored",
        Hook::Incoming(|message| without(message, "/params", "tools")),
    ),
];

fn at(mut message: Value, pointer: &str, edit: impl FnOnce(&mut Value)) -> Value {
    if let Some(value) = message.pointer_mut(pointer) {
        edit(value);
    }
    message
}

/// Leaves other messages alone, since `rmcp` would not read all of them back whole.
fn sent(
    message: Option<ClientJsonRpcMessage>,
    pointer: &str,
    edit: impl FnOnce(&mut Value),
) -> Option<ClientJsonRpcMessage> {
    let written = json!(message);
    if written.pointer(pointer).is_none() {
        return message;
    }
    serde_json::from_value(at(written, pointer, edit)).unwrap_or(message)
}

fn values(map: &mut Value) -> impl Iterator<Item = &mut Value> {
    map.as_object_mut()
        .into_iter()
        .flat_map(|it| it.values_mut())
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

fn edit_text(value: &mut Value, edit: fn(&str) -> String) {
    if let Value::String(text) = value {
        *text = edit(text);
    }
}

fn swap<T: Into<Value>>(value: &mut Value, right: T, wrong: T) {
    if *value == right.into() {
        *value = wrong.into();
    }
}

/// One bug is on at a time, so they can share the memory.
fn keep_first(value: &mut Value) {
    static FIRST: OnceLock<Value> = OnceLock::new();
    *value = FIRST.get_or_init(|| value.clone()).clone();
}

fn guess_type(value: &mut Value) {
    if let Some(Ok(guessed)) = value.as_str().map(serde_json::from_str) {
        *value = guessed;
    }
}

fn each_root(
    message: Option<ClientJsonRpcMessage>,
    edit: fn(&str) -> String,
) -> Option<ClientJsonRpcMessage> {
    sent(message, "/result/roots", |roots| {
        items(roots).for_each(|root| edit_text(&mut root["uri"], edit))
    })
}

fn each_answer(
    message: Option<ClientJsonRpcMessage>,
    edit: fn(&mut Value),
) -> Option<ClientJsonRpcMessage> {
    sent(message, "/result/content", |content| {
        values(content).for_each(edit)
    })
}

fn each_field(message: Value, edit: fn(&mut Value)) -> Value {
    at(message, FIELDS, |fields| values(fields).for_each(edit))
}

/// The handler is installed only once the tools are known.
fn early_request_lost(message: Value) -> Value {
    static HAS_TOOLS: AtomicBool = AtomicBool::new(false);
    let has_tools = HAS_TOOLS.fetch_or(message["result"]["tools"].is_array(), Ordering::Relaxed);
    if message["method"] == "roots/list" && !has_tools {
        Value::Null
    } else {
        message
    }
}

fn first_server_named(name: String) -> String {
    static FIRST: OnceLock<String> = OnceLock::new();
    FIRST.get_or_init(|| name).clone()
}

fn falsy_default_dropped(field: &mut Value) {
    if field["default"] == false || field["default"] == 0 {
        *field = without(field.take(), "", "default");
    }
}

fn choice_title_sent(field: &mut Value) {
    let mut choices = field["oneOf"].as_array().into_iter().flatten();
    if let Some(chosen) = choices.find(|it| it["const"] == field["default"]) {
        field["default"] = chosen["title"].clone();
    }
}

fn minimum_off_by_one(field: &mut Value) {
    if let Some(minimum) = field["minimum"].as_i64() {
        field["minimum"] = json!(minimum - 1);
    }
}

fn any_completion_closes_dialog(mut message: Value) -> Value {
    static OPEN: Mutex<Value> = Mutex::new(Value::Null);
    let mut open = OPEN.lock().expect("no holder panics");
    if message["method"] == "elicitation/create" {
        *open = message["id"].clone();
    } else if message["method"] == "notifications/elicitation/complete" {
        message["method"] = json!("notifications/cancelled");
        message["params"] = json!({"requestId": *open});
    }
    message
}

fn sampling_gets_the_chat(body: Value) -> Value {
    static CHAT: Mutex<Vec<Value>> = Mutex::new(Vec::new());
    let mut chat = CHAT.lock().expect("no holder panics");
    if body.get("tools").is_some() {
        *chat = body["messages"].as_array().cloned().unwrap_or_default();
        return body;
    }
    at(body, "/messages", |own| {
        *own = chat
            .iter()
            .cloned()
            .chain(items(own).map(Value::take))
            .collect()
    })
}
