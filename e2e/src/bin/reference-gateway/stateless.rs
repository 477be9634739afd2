//! Revision 2026-07-28 at the front. The servers behind it are still greeted with a handshake.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use http::HeaderMap;
use rmcp::ErrorData;
use rmcp::model::ErrorCode;
use serde_json::{Value, json};

use crate::bugs;
use crate::session::{REVISIONS, capabilities, server_info};
use crate::upstream::Outcome;

pub const REVISION: &str = "2026-07-28";
pub const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
pub const SUBSCRIPTION: &str = "io.modelcontextprotocol/subscriptionId";
const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";

pub fn is_stateless(request: &Value) -> bool {
    let has = |key| request["params"]["_meta"].get(key).is_some();
    has(VERSION) || has(CAPABILITIES)
}

pub fn check_meta(meta: &Value) -> Outcome<()> {
    if !meta[VERSION].is_string() || !meta[CAPABILITIES].is_object() {
        let message = "`_meta` needs the revision and the client's capabilities";
        return Err(ErrorData::invalid_params(message, None));
    }
    if meta[VERSION] != REVISION {
        let data = json!({ "supported": supported(), "requested": meta[VERSION] });
        return Err(ErrorData::new(
            ErrorCode(-32022),
            "unsupported revision",
            Some(data),
        ));
    }
    Ok(())
}

fn supported() -> Vec<&'static str> {
    [REVISION].into_iter().chain(REVISIONS).collect()
}

pub fn discovery() -> Value {
    json!({ "supportedVersions": supported(), "capabilities": capabilities() })
}

/// What the client says of itself is not for the servers behind.
pub fn without_meta(mut params: Value) -> Value {
    if let Some(Value::Object(meta)) = params.get_mut("_meta") {
        meta.retain(|key, _| !key.starts_with("io.modelcontextprotocol/"));
    }
    params
}

pub fn completed(mut result: Value, method: &str) -> Value {
    result["resultType"] = "complete".into();
    result["_meta"]["io.modelcontextprotocol/serverInfo"] = server_info();
    if matches!(method, "server/discover" | "tools/list") {
        result["ttlMs"] = 0.into();
        result["cacheScope"] = "private".into();
    }
    result
}

/// `input_schema` is that of the tool that is called, if any.
pub fn check_headers(headers: &HeaderMap, request: &Value, input_schema: &Value) -> Outcome<()> {
    let params = &request["params"];
    let mut mirrors = vec![
        (
            "mcp-protocol-version".into(),
            params["_meta"][VERSION].clone(),
        ),
        ("mcp-method".into(), request["method"].clone()),
        ("mcp-name".into(), params["name"].clone()),
    ];
    add_marked(input_schema, &params["arguments"], &mut mirrors);
    for (name, value) in bugs::mirrors(mirrors) {
        let wanted = value
            .as_str()
            .map_or_else(|| value.to_string(), String::from);
        let given = headers.get(&name).and_then(|it| decode(it.to_str().ok()?));
        if !value.is_null() && given != Some(wanted) {
            let message = format!("the header `{name}` is not {value}, as the body has it");
            return Err(ErrorData::new(ErrorCode(-32020), message, None));
        }
    }
    Ok(())
}

fn add_marked(schema: &Value, argument: &Value, mirrors: &mut Vec<(String, Value)>) {
    if let Some(name) = schema["x-mcp-header"].as_str() {
        mirrors.push((format!("mcp-param-{name}"), argument.clone()));
    }
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        add_marked(property, &argument[key], mirrors);
    }
}

fn decode(header: &str) -> Option<String> {
    match header
        .strip_prefix("=?base64?")
        .and_then(|it| it.strip_suffix("?="))
    {
        Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok(),
        None => Some(header.into()),
    }
}

pub fn http_status(reply: &Value) -> u16 {
    match reply["error"]["code"].as_i64() {
        Some(-32601) => 404,
        Some(-32600 | -32602 | -32020 | -32022) => 400,
        _ => 200,
    }
}
