//! Bugs in what the gateway says to its client.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use futures::future::pending;
use serde_json::{Value, json};

use super::{Bug, Hook};
use crate::stateless::{SUBSCRIPTION, VERSION};

pub static BUGS: &[Bug] = &[
    (
        "no-server-info",
        Hook::Reply(|reply, _| without(reply, "/result", "serverInfo")),
    ),
    (
        "handshake-names-the-stateless-revision",
        Hook::Reply(|reply, _| {
            edited(reply, "/result/protocolVersion", |it| {
                *it = "2026-07-28".into()
            })
        }),
    ),
    (
        "echoes-any-revision",
        Hook::Reply(|reply, request| {
            edited(reply, "/result/protocolVersion", |it| {
                it.clone_from(&request["params"]["protocolVersion"])
            })
        }),
    ),
    (
        "no-tools-as-null",
        Hook::Reply(|reply, _| {
            edited(reply, "/result/tools", |tools| {
                if !tools.to_string().contains("__") {
                    tools.take();
                }
            })
        }),
    ),
    (
        "drops-structured-content",
        Hook::Reply(|reply, _| without(reply, "/result", "structuredContent")),
    ),
    (
        "drops-is-error",
        Hook::Reply(|reply, _| without(reply, "/result", "isError")),
    ),
    (
        "texts-come-first",
        Hook::Reply(|reply, _| {
            edited(reply, "/result/content", |content| {
                if let Some(blocks) = content.as_array_mut() {
                    blocks.sort_by_key(|block| block["type"] != "text");
                }
            })
        }),
    ),
    (
        "drops-null-arguments",
        Hook::Incoming(|mut message| {
            if let Some(Value::Object(arguments)) = message.pointer_mut("/params/arguments") {
                arguments.retain(|_, value| !value.is_null());
            }
            message
        }),
    ),
    (
        "silent-after-crash",
        Hook::Reply(|reply, _| reply.filter(|it| it["error"]["code"] != -32603)),
    ),
    (
        "hides-errors",
        Hook::Reply(|reply, _| reply.map(|it| as_result(it, -32603, |_| json!([])))),
    ),
    (
        "unknown-tool-succeeds",
        Hook::Reply(|reply, _| reply.map(|it| as_result(it, -32602, |_| json!([])))),
    ),
    (
        "errors-as-plain-text",
        Hook::Reply(|reply, _| {
            let text = |message: &Value| json!([{ "type": "text", "text": message }]);
            reply.map(|it| as_result(as_result(it, -32602, text), -32603, text))
        }),
    ),
    (
        "errors-lose-their-message",
        Hook::Reply(|reply, _| edited(reply, "/error/message", |it| *it = "Internal error".into())),
    ),
    (
        "silent-on-unknown-method",
        Hook::Reply(|reply, _| reply.filter(|it| it["error"]["code"] != -32601)),
    ),
    (
        "unknown-method-as-bad-parameters",
        Hook::Reply(|reply, _| {
            edited(reply, "/error/code", |code| {
                if *code == -32601 {
                    *code = (-32602).into();
                }
            })
        }),
    ),
    (
        "dies-on-bad-json",
        Hook::Reply(|reply, message| match message {
            Value::Null => std::process::exit(1),
            _ => reply,
        }),
    ),
    (
        "parse-error-sticks",
        Hook::Reply(|reply, message| {
            static LAST: Mutex<Option<Value>> = Mutex::new(None);
            let mut last = LAST.lock().ok()?;
            if message.is_null() {
                last.clone_from(&reply);
                return reply;
            }
            edited(last.take(), "/id", |id| id.clone_from(&message["id"])).or(reply)
        }),
    ),
    (
        "text-ids-become-numbers",
        Hook::Reply(|reply, _| {
            edited(reply, "/id", |id| {
                if let Some(Ok(number)) = id.as_str().map(str::parse::<u64>) {
                    *id = number.into();
                }
            })
        }),
    ),
    (
        "answers-notifications",
        Hook::Reply(|reply, _| {
            reply.or_else(|| Some(json!({ "jsonrpc": "2.0", "id": null, "result": {} })))
        }),
    ),
    (
        "accepts-with-200",
        Hook::HttpStatus(|status| if status == 202 { 200 } else { status }),
    ),
    (
        "logs-to-stdout",
        Hook::Line(|line| format!("sending {} bytes\n{line}", line.len())),
    ),
    (
        "keep-alive-as-a-message",
        Hook::Event(|event| format!("data: ping\n\n{event}")),
    ),
    (
        "drops-cancellation",
        Hook::Incoming(|mut message| {
            if message["method"] == "notifications/cancelled" {
                message["params"].take();
            }
            message
        }),
    ),
    (
        "keeps-changes-to-itself",
        Hook::Notification(|it| it.filter(|it| !is_change(it))),
    ),
    (
        "announces-one-change",
        Hook::Notification(|it| {
            static SENT: AtomicBool = AtomicBool::new(false);
            it.filter(|it| !is_change(it) || !SENT.swap(true, Ordering::Relaxed))
        }),
    ),
    (
        "outlives-its-client",
        Hook::Shutdown(|_| Box::pin(pending())),
    ),
    (
        "leaves-servers-to-end-themselves",
        Hook::Shutdown(|_| std::process::exit(0)),
    ),
    (
        "discovery-names-only-old-revisions",
        Hook::Reply(|reply, _| {
            edited(reply, "/result/supportedVersions", |all| {
                *all = json!(crate::session::REVISIONS)
            })
        }),
    ),
    (
        "relayed-results-lack-their-type",
        Hook::Reply(|reply, request| match request["method"] == "tools/call" {
            true => without(reply, "/result", "resultType"),
            false => reply,
        }),
    ),
    (
        "list-lacks-caching-hints",
        Hook::Reply(|reply, request| match request["method"] == "tools/list" {
            true => without(reply, "/result", "ttlMs"),
            false => reply,
        }),
    ),
    (
        "revision-checked-only-in-discovery",
        Hook::Incoming(|mut request| {
            if request["method"] != "server/discover"
                && request["params"]["_meta"][VERSION].is_string()
            {
                request["params"]["_meta"][VERSION] = crate::stateless::REVISION.into();
            }
            request
        }),
    ),
    (
        "protocol-errors-with-200",
        Hook::HttpStatus(|status| if status == 400 { 200 } else { status }),
    ),
    (
        "name-header-unchecked",
        Hook::Mirrors(|mut mirrors| {
            mirrors.retain(|(name, _)| name != "mcp-name");
            mirrors
        }),
    ),
    (
        "subscription-id-as-text",
        Hook::Notification(|mut it| {
            if let Some(change) = it.as_mut().filter(|it| is_change(it)) {
                let id = &mut change["params"]["_meta"][SUBSCRIPTION];
                *id = id.to_string().into();
            }
            it
        }),
    ),
    (
        "changes-go-to-every-subscription",
        Hook::Incoming(|mut request| {
            if request["method"] == "subscriptions/listen" {
                request["params"]["notifications"]["toolsListChanged"] = true.into();
            }
            request
        }),
    ),
    ("hang-up-unnoticed", Hook::HangUp(|_| Box::pin(pending()))),
];

fn edited(
    mut message: Option<Value>,
    pointer: &str,
    edit: impl FnOnce(&mut Value),
) -> Option<Value> {
    if let Some(value) = message.as_mut()?.pointer_mut(pointer) {
        edit(value);
    }
    message
}

fn without(message: Option<Value>, pointer: &str, key: &str) -> Option<Value> {
    edited(message, pointer, |value| {
        if let Some(fields) = value.as_object_mut() {
            fields.remove(key);
        }
    })
}

/// Turns an error with this code into a result. `content` gets its message.
fn as_result(reply: Value, code: i64, content: fn(&Value) -> Value) -> Value {
    if reply["error"]["code"] != code {
        return reply;
    }
    let result = json!({ "content": content(&reply["error"]["message"]) });
    json!({ "jsonrpc": "2.0", "id": reply["id"], "result": result })
}

fn is_change(notification: &Value) -> bool {
    notification["method"] == "notifications/tools/list_changed"
}
