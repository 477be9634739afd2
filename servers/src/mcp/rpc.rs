//! JSON-RPC messages, kept as plain JSON so that a fixture can get them wrong.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub const PARSE_ERROR: i64 = -32700;
pub const INVALID_REQUEST: i64 = -32600;
pub const METHOD_NOT_FOUND: i64 = -32601;
pub const INVALID_PARAMS: i64 = -32602;
pub const INTERNAL_ERROR: i64 = -32603;
pub const RESOURCE_NOT_FOUND: i64 = -32002;
pub const HEADER_MISMATCH: i64 = -32020;
pub const MISSING_CAPABILITY: i64 = -32021;
pub const UNSUPPORTED_VERSION: i64 = -32022;

/// Keys of `_meta` in the stateless revision.
pub mod meta {
    pub const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
    pub const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
    pub const LOG_LEVEL: &str = "io.modelcontextprotocol/logLevel";
    pub const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";
    pub const SUBSCRIPTION: &str = "io.modelcontextprotocol/subscriptionId";
}

pub type Outcome = Result<Value, RpcError>;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RpcError {
    pub code: i64,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
}

impl RpcError {
    pub fn new(code: i64, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            data: None,
        }
    }

    pub fn invalid_params(message: impl Into<String>) -> Self {
        Self::new(INVALID_PARAMS, message)
    }

    pub fn too_large(limit: usize) -> Self {
        Self::new(
            INVALID_REQUEST,
            format!("the message is over this server's limit of {limit} bytes"),
        )
    }

    pub fn with_data(self, data: Value) -> Self {
        Self {
            data: Some(data),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Request,
    Notification,
    Response,
}

/// What kind of message this is, or why it is none.
pub fn classify(message: &Value) -> Result<Kind, &'static str> {
    if message["jsonrpc"] != "2.0" {
        return Err("a message must be an object with \"jsonrpc\": \"2.0\"");
    }
    let Some(method) = message.get("method") else {
        return match (message.get("result"), message.get("error")) {
            (Some(_), None) | (None, Some(_)) => Ok(Kind::Response),
            _ => Err("a message needs one of `method`, `result` and `error`"),
        };
    };
    if !method.is_string() {
        return Err("`method` must be a string");
    }
    if !(message["params"].is_object() || message["params"].is_null()) {
        return Err("`params` must be an object");
    }
    match message.get("id") {
        None => Ok(Kind::Notification),
        Some(id) if is_id(id) => Ok(Kind::Request),
        Some(_) => Err("`id` must be a string or an integer"),
    }
}

pub fn is_id(id: &Value) -> bool {
    id.is_string() || id.is_i64() || id.is_u64()
}

pub fn is_error_object(error: &Value) -> bool {
    error["code"].is_i64() && error["message"].is_string()
}

pub fn progress_token(request: &Value) -> Option<&Value> {
    Some(&request["params"]["_meta"]["progressToken"]).filter(|token| !token.is_null())
}

/// The method, or nothing for a response.
pub fn method(message: &Value) -> &str {
    message["method"].as_str().unwrap_or_default()
}

/// The revision that a stateless request names.
pub fn stateless_version(message: &Value) -> Option<&Value> {
    message["params"]["_meta"].get(meta::VERSION)
}

pub fn notification(method: &str, params: Option<Value>) -> Value {
    let mut message = json!({"jsonrpc": "2.0", "method": method});
    if let Some(params) = params {
        message["params"] = params;
    }
    message
}

pub fn response(id: &Value, outcome: Outcome) -> Value {
    let mut message = json!({"jsonrpc": "2.0", "id": id});
    match outcome {
        Ok(result) => message["result"] = result,
        Err(error) => message["error"] = json!(error),
    }
    message
}

pub fn encode(message: &Value) -> Vec<u8> {
    serde_json::to_vec(message).expect("a JSON value can be written")
}

/// Applies a JSON merge patch (RFC 7386): `null` removes a key.
pub fn merge(target: &mut Value, patch: &Value) {
    let Value::Object(patch) = patch else {
        return target.clone_from(patch);
    };
    if !target.is_object() {
        *target = json!({});
    }
    for (key, value) in patch {
        match (value, target.as_object_mut()) {
            (Value::Null, Some(fields)) => drop(fields.shift_remove(key)),
            _ => merge(&mut target[key], value),
        }
    }
}
