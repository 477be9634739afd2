//! Bugs in messages and revisions.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use rmcp::model::{ClientJsonRpcMessage, ErrorCode};
use serde_json::{Value, json};

use super::edits::{hang_up, rewrite, unknown_method, without};
use super::{Bug, Hook};
use crate::mcp::Link;

pub static BUGS: &[Bug] = &[
    (
        "cancel-not-sent",
        Hook::Outgoing(|message, _| message.filter(|message| !is_cancellation(message))),
    ),
    ("cancel-kills-server", Hook::Outgoing(cancel_kills_server)),
    (
        "ping-unhandled",
        Hook::Incoming(|message| unknown_method(message, "ping")),
    ),
    (
        "older-version-refused",
        Hook::Incoming(|message| refuse_version(message, |it| it < "2025-06-18")),
    ),
    (
        "newest-version-refused",
        Hook::Incoming(|message| refuse_version(message, |it| it >= "2025-11-25")),
    ),
    (
        "unknown-version-accepted",
        Hook::Incoming(unknown_version_accepted),
    ),
    ("stray-reply-fatal", Hook::StrayReply(hang_up)),
    (
        "replies-paired-by-order",
        Hook::Incoming(|message| take_for_next_reply(message, |it| it["result"].is_object())),
    ),
    (
        "log-taken-for-reply",
        Hook::Incoming(|message| {
            take_for_next_reply(message, |it| it["method"] == "notifications/message")
        }),
    ),
    (
        "late-reply-serves-next-call",
        Hook::Incoming(late_reply_serves_next_call),
    ),
    (
        "id-matched-before-method",
        Hook::Incoming(id_matched_before_method),
    ),
    ("early-ping-dropped", Hook::Incoming(early_ping_dropped)),
    (
        "numeric-string-id-converted",
        Hook::Incoming(numeric_string_id_converted),
    ),
    (
        "unknown-request-succeeds",
        Hook::Incoming(unknown_request_succeeds),
    ),
    (
        "unknown-notification-answered",
        Hook::Incoming(unknown_notification_answered),
    ),
    (
        "cancellation-hits-own-request",
        Hook::Incoming(cancellation_hits_own_request),
    ),
    ("cancelled-id-misread", Hook::Incoming(cancelled_id_misread)),
    (
        "tools-capability-assumed",
        Hook::Incoming(tools_capability_assumed),
    ),
    ("batch-cut-to-first", Hook::LineRead(batch_cut_to_first)),
    (
        "cancel-names-earlier-request",
        Hook::Outgoing(|message, _| rewrite(message, cancel_names_earlier_request)),
    ),
    (
        "client-version-a-number",
        Hook::LineWritten(|line| line.replace(concat!('"', env!("CARGO_PKG_VERSION"), '"'), "1")),
    ),
    (
        "initialize-cancelled",
        Hook::LineWritten(|line| follow(line, "initialize", cancellation)),
    ),
    (
        "call-sent-twice",
        Hook::LineWritten(|line| {
            follow(line, "tools/call", |mut call| {
                call["id"] = json!("again");
                call
            })
        }),
    ),
    (
        "list-before-initialize-reply",
        Hook::LineWritten(|line| {
            follow(
                line,
                "initialize",
                |_| json!({"jsonrpc": "2.0", "id": "early", "method": "tools/list"}),
            )
        }),
    ),
    (
        "finished-call-cancelled-too",
        Hook::LineWritten(|line| {
            follow(
                line,
                "notifications/cancelled",
                cancel_names_earlier_request,
            )
        }),
    ),
];

fn is_cancellation(message: &ClientJsonRpcMessage) -> bool {
    json!(message)["method"] == "notifications/cancelled"
}

fn cancel_kills_server(
    message: Option<ClientJsonRpcMessage>,
    link: &Link,
) -> Option<ClientJsonRpcMessage> {
    if message.as_ref().is_some_and(is_cancellation) {
        hang_up(link);
    }
    message
}

fn refuse_version(message: Value, is_refused: fn(&str) -> bool) -> Value {
    match message["result"]["protocolVersion"].as_str() {
        Some(version) if is_refused(version) => {
            let error = json!({"code": ErrorCode::INVALID_PARAMS, "message": "unsupported protocol version"});
            json!({"jsonrpc": "2.0", "id": message["id"], "error": error})
        }
        _ => message,
    }
}

fn unknown_version_accepted(mut message: Value) -> Value {
    if let Some(version) = message.pointer_mut("/result/protocolVersion")
        && !rmcp::model::ProtocolVersion::KNOWN_VERSIONS
            .iter()
            .any(|known| version == known.as_str())
    {
        *version = json!("2025-11-25");
    }
    message
}

/// `rmcp` numbers its requests, so the oldest that is pending follows the last that was answered.
fn take_for_next_reply(message: Value, is_taken: fn(&Value) -> bool) -> Value {
    static NEXT: AtomicI64 = AtomicI64::new(0);
    let next = NEXT.load(Ordering::Relaxed);
    if next > 0 && is_taken(&message) {
        NEXT.store(next + 1, Ordering::Relaxed);
        let result = message.get("result").unwrap_or(&message["params"]);
        return json!({"jsonrpc": "2.0", "id": next, "result": result});
    }
    if let Some(id) = message["id"].as_i64() {
        NEXT.store(id + 1, Ordering::Relaxed);
    }
    message
}

fn late_reply_serves_next_call(mut message: Value) -> Value {
    static FIRST: Mutex<Option<Value>> = Mutex::new(None);
    if let Some(content) = message.pointer_mut("/result/content") {
        let mut first = FIRST.lock().expect("no holder panics");
        *content = first.get_or_insert(content.take()).clone();
    }
    message
}

/// The client's own ids are numbers.
fn id_matched_before_method(message: Value) -> Value {
    match message["id"].is_number() {
        true => without(message, "", "method"),
        false => message,
    }
}

fn early_ping_dropped(message: Value) -> Value {
    static IS_GREETED: AtomicBool = AtomicBool::new(false);
    let is_greeting = message["result"]["protocolVersion"].is_string();
    match IS_GREETED.fetch_or(is_greeting, Ordering::Relaxed) {
        false if message["method"] == "ping" => Value::Null,
        _ => message,
    }
}

fn numeric_string_id_converted(mut message: Value) -> Value {
    if let Some(Ok(id)) = message["id"].as_str().map(str::parse::<i64>) {
        message["id"] = json!(id);
    }
    message
}

fn is_unknown(message: &Value) -> bool {
    message["method"]
        .as_str()
        .is_some_and(|method| method.contains("example/"))
}

fn unknown_request_succeeds(mut message: Value) -> Value {
    if is_unknown(&message) {
        message["method"] = json!("ping");
    }
    message
}

fn unknown_notification_answered(mut message: Value) -> Value {
    if is_unknown(&message) && message["id"].is_null() {
        message["id"] = json!(0);
    }
    message
}

fn cancellation_hits_own_request(message: Value) -> Value {
    match &message["params"]["requestId"] {
        Value::Null => message,
        id => {
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": -32800, "message": "cancelled"}})
        }
    }
}

fn cancelled_id_misread(mut message: Value) -> Value {
    if let Some(id) = message.pointer_mut("/params/requestId") {
        *id = json!(id.to_string());
    }
    message
}

fn tools_capability_assumed(mut message: Value) -> Value {
    if let Some(capabilities) = message.pointer_mut("/result/capabilities") {
        capabilities["tools"] = json!({});
    }
    message
}

fn batch_cut_to_first(line: Vec<u8>, _: &[u8]) -> Vec<u8> {
    match serde_json::from_slice(&line) {
        Ok(batch @ Value::Array(_)) => batch[0].to_string().into(),
        _ => line,
    }
}

fn cancel_names_earlier_request(mut message: Value) -> Value {
    if let Some(id) = message["params"]["requestId"].as_i64() {
        message["params"]["requestId"] = json!(id - 1);
    }
    message
}

fn cancellation(request: Value) -> Value {
    json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": request["id"]}})
}

/// Writes one more message after each with this method.
fn follow(line: String, method: &str, next: fn(Value) -> Value) -> String {
    match serde_json::from_str::<Value>(&line) {
        Ok(message) if message["method"] == method => format!("{line}{}\n", next(message)),
        _ => line,
    }
}
