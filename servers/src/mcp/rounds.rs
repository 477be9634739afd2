//! The input-required results that a client has been sent, whether a step, a result or a fault made them.

use std::collections::HashMap;
use std::sync::Mutex;

use serde_json::{Value, json};

use super::{lock, rpc};

/// The [`identity`] of the request that got each one, by what a retry of it must repeat.
#[derive(Default)]
pub struct Rounds(Mutex<HashMap<String, Value>>);

impl Rounds {
    pub fn note(&self, request: &Value, result: &Value) {
        if result["resultType"] == "input_required" {
            let key = key(request, &result["requestState"]);
            lock(&self.0).insert(key, identity(request));
        }
    }

    /// The identity of the request that this one rightly retries.
    pub fn retried_by(&self, request: &Value) -> Option<Value> {
        let key = key(request, &request["params"]["requestState"]);
        lock(&self.0).get(&key).cloned()
    }
}

/// Two calls can get the same hand-written state, so the id alone does not tell them apart.
pub fn identity(request: &Value) -> Value {
    json!([request["id"], request["params"]["arguments"]])
}

fn key(request: &Value, state: &Value) -> String {
    let params = &request["params"];
    json!([rpc::method(request), params["name"], params["uri"], state]).to_string()
}
