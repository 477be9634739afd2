//! Bugs in messages and revisions.

use rmcp::model::{ClientJsonRpcMessage, ErrorCode};
use serde_json::{Value, json};

use super::edits::{hang_up, unknown_method};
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
        Hook::Incoming(older_version_refused),
    ),
    (
        "unknown-version-accepted",
        Hook::Incoming(unknown_version_accepted),
    ),
    ("stray-reply-fatal", Hook::StrayReply(hang_up)),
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

fn older_version_refused(message: Value) -> Value {
    match message["result"]["protocolVersion"].as_str() {
        Some(version) if version < "2025-06-18" => {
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
