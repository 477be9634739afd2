//! The MUSTs that hold for each message of a gateway's front.

use serde_json::Value;

use crate::mcp::rpc;

/// What is wrong with it, as the end of a sentence about it.
pub(super) fn breach(message: &Value, is_stateless: bool) -> Option<&'static str> {
    let id = message.get("id");
    let has_id = id.is_some_and(rpc::is_id);
    let parts = ["method", "result", "error"].map(|key| message.get(key));
    match parts {
        [Some(_), ..] if id.is_none() => None,
        [Some(_), ..] if !has_id => Some("whose id is neither a string nor an integer"),
        [Some(_), ..] => is_stateless.then_some("but in 2026-07-28 a server sends no requests"),
        [None, Some(result), None] if !result.is_object() => Some("whose `result` is no object"),
        [None, Some(_), None] if !has_id => Some("which is a result for no request"),
        [None, Some(result), None] => (is_stateless && !result["resultType"].is_string())
            .then_some("whose `result` lacks `resultType`"),
        [None, None, Some(error)] => (!rpc::is_error_object(error))
            .then_some("whose `error` lacks an integer `code` or a `message`"),
        _ => Some("which must have either `result` or `error`"),
    }
}
