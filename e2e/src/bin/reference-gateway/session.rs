//! One client of the gateway, whatever its transport.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use rmcp::ErrorData;
use rmcp::model::ErrorCode;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::bugs::Bug;
use crate::hub::Hub;
use crate::upstream::Outcome;

const REVISIONS: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

/// Leads to standard output, or to an event stream.
pub type Outlet = mpsc::UnboundedSender<Value>;

pub struct Session {
    hub: Arc<Hub>,
    outlet: Outlet,
    running: Mutex<HashMap<Value, CancellationToken>>,
    turn: tokio::sync::Mutex<()>,
}

impl Session {
    pub fn new(hub: Arc<Hub>, outlet: Outlet) -> Arc<Self> {
        let (mut changes, announcer) = (hub.changes.subscribe(), outlet.clone());
        tokio::spawn(async move {
            let notice = json!({ "jsonrpc": "2.0", "method": "notifications/tools/list_changed" });
            while changes.changed().await.is_ok()
                && !Bug::KeepsChangesToItself.is_on()
                && announcer.send(notice.clone()).is_ok()
            {}
        });
        Arc::new(Self {
            hub,
            outlet,
            running: Mutex::default(),
            turn: Default::default(),
        })
    }

    pub fn answer_on_stream(self: &Arc<Self>, text: Vec<u8>) {
        let session = Arc::clone(self);
        tokio::spawn(async move {
            if let Some(reply) = session.answer(&text).await {
                let _ = session.outlet.send(reply);
            }
        });
    }

    /// There is no reply to a notification, to a response or to a request that was cancelled.
    pub async fn answer(&self, text: &[u8]) -> Option<Value> {
        let message: Value = match serde_json::from_slice(text) {
            Ok(message) => message,
            Err(_) if Bug::DiesOnBadJson.is_on() => std::process::exit(1),
            Err(cause) => {
                return Some(reply(
                    &Value::Null,
                    Err(ErrorData::parse_error(cause.to_string(), None)),
                ));
            }
        };
        let (id, params) = (&message["id"], &message["params"]);
        let Some(method) = message["method"].as_str() else {
            let is_response = message.get("result").or(message.get("error")).is_some();
            return (!is_response).then(|| {
                reply(
                    id,
                    Err(ErrorData::invalid_request("there is no method", None)),
                )
            });
        };
        if id.is_null() {
            if method == "notifications/cancelled" && !Bug::DropsCancellation.is_on() {
                self.running().get(&params["requestId"])?.cancel();
            }
            return None;
        }
        let cancelled = CancellationToken::new();
        self.running().insert(id.clone(), cancelled.clone());
        let outcome = self.perform(method, params, &cancelled).await;
        self.running().remove(id);
        (!cancelled.is_cancelled()).then(|| reply(id, outcome))
    }

    async fn perform(
        &self,
        method: &str,
        params: &Value,
        cancelled: &CancellationToken,
    ) -> Outcome {
        match method {
            "initialize" => {
                if Bug::StartsEagerly.is_on() {
                    self.hub.list_tools().await?;
                }
                let shared = REVISIONS
                    .iter()
                    .find(|it| params["protocolVersion"] == **it);
                let mut result = json!({
                    "protocolVersion": shared.unwrap_or(&REVISIONS[0]),
                    "capabilities": { "tools": { "listChanged": true } },
                });
                if !Bug::NoServerInfo.is_on() {
                    result["serverInfo"] = json!({ "name": "reference-gateway", "version": env!("CARGO_PKG_VERSION") });
                }
                Ok(result)
            }
            "ping" => Ok(json!({})),
            "tools/list" => self.hub.list_tools().await,
            "tools/call" => {
                let _turn = match Bug::OneCallAtATime.is_on() {
                    true => Some(self.turn.lock().await),
                    false => None,
                };
                self.hub.call_tool(params.clone(), cancelled).await
            }
            _ if Bug::SilentOnUnknownMethod.is_on() => std::future::pending().await,
            _ => Err(ErrorData::new(
                ErrorCode::METHOD_NOT_FOUND,
                format!("unknown method `{method}`"),
                None,
            )),
        }
    }

    fn running(&self) -> MutexGuard<'_, HashMap<Value, CancellationToken>> {
        self.running
            .lock()
            .expect("nothing panics while it is held")
    }
}

fn reply(id: &Value, outcome: Outcome) -> Value {
    match outcome {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err(error) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
    }
}
