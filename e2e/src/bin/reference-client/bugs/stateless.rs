//! Bugs in revision 2026-07-28.

use rmcp::model::ErrorCode;
use serde_json::{Value, json};

use super::{Bug, Hook};

pub static BUGS: &[Bug] = &[("fallback-on-one-code", Hook::Fallback(fallback_on_one_code))];

fn fallback_on_one_code(mut legacy: Value, reply: &Value) -> Value {
    if reply["error"]["code"] != ErrorCode::METHOD_NOT_FOUND.0 {
        // rmcp gives up on a code that only modern servers send.
        legacy["error"] =
            json!({"code": ErrorCode::HEADER_MISMATCH, "message": "server/discover was refused"});
    }
    legacy
}
