//! What each request carries in revision 2026-07-28, in place of a session.

use std::collections::HashMap;
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::journal::Headers;
use crate::mcp::rpc::{self, meta};
use crate::mcp::{Revision, lock, mirrored_headers};

const REVISION: Revision = Revision::V2026_07_28;

#[derive(Default)]
pub(super) struct Stateless {
    /// Of the tools that were listed, since they say which arguments are also headers.
    input_schemas: Mutex<HashMap<String, Value>>,
}

impl Stateless {
    pub fn learn_from(&self, reply: &Value) {
        let tools = reply["result"]["tools"].as_array().into_iter().flatten();
        let schema =
            |tool: &Value| Some((tool["name"].as_str()?.into(), tool["inputSchema"].clone()));
        lock(&self.input_schemas).extend(tools.filter_map(schema));
    }

    pub fn headers_for(&self, message: &Value) -> Headers {
        let schemas = lock(&self.input_schemas);
        let called = message["params"]["name"].as_str();
        let schema = called
            .filter(|_| message["method"] == "tools/call")
            .and_then(|name| schemas.get(name));
        let mut headers = Headers::from([("mcp-protocol-version".into(), REVISION.to_string())]);
        headers.extend(mirrored_headers(message, schema.unwrap_or(&Value::Null)));
        headers
    }
}

/// A request's own `_meta` is a merge patch over the usual one, so that it can get that wrong.
pub(super) fn add_meta(request: &mut Value) {
    let params = &mut request["params"];
    if !params.is_object() && !params.is_null() {
        return;
    }
    let mut usual = json!({
        meta::VERSION: REVISION.as_str(),
        meta::CAPABILITIES: {},
        "io.modelcontextprotocol/clientInfo": { "name": "mcp-rig", "version": env!("CARGO_PKG_VERSION") },
    });
    if let Some(own) = params.get("_meta") {
        rpc::merge(&mut usual, own);
    }
    params["_meta"] = usual;
}
