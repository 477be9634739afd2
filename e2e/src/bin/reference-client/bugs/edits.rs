//! What many bugs do to a message or a link.

use rmcp::model::ClientJsonRpcMessage;
use serde_json::{Value, json};

use crate::mcp::Link;

pub fn without(mut message: Value, parent: &str, field: &str) -> Value {
    if let Some(Value::Object(object)) = message.pointer_mut(parent) {
        object.shift_remove(field);
    }
    message
}

pub fn unknown_method(mut message: Value, method: &str) -> Value {
    if message["method"] == method {
        message["method"] = json!("unknown");
    }
    message
}

pub fn rewrite(
    message: Option<ClientJsonRpcMessage>,
    edit: fn(Value) -> Value,
) -> Option<ClientJsonRpcMessage> {
    serde_json::from_value(edit(json!(message))).unwrap_or(message)
}

pub fn hang_up(link: &Link) -> &Link {
    link.closed.cancel();
    link
}
