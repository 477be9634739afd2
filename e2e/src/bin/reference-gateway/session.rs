//! One client of the gateway, whatever its transport.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, Once};

use rmcp::ErrorData;
use rmcp::model::ErrorCode;
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use crate::hub::Hub;
use crate::upstream::Outcome;
use crate::{bugs, stateless};

/// Those with a handshake, the newest first.
pub const REVISIONS: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

/// Leads to standard output, or to an event stream.
pub type Outlet = mpsc::UnboundedSender<Value>;

pub struct Session {
    hub: Arc<Hub>,
    outlet: Outlet,
    running: Mutex<HashMap<Value, CancellationToken>>,
    announcing: Once,
}

impl Session {
    pub fn new(hub: Arc<Hub>, outlet: Outlet) -> Arc<Self> {
        Arc::new(Self {
            hub,
            outlet,
            running: Mutex::default(),
            announcing: Once::new(),
        })
    }

    /// The work is cancelled once nobody reads the stream.
    pub fn answer_on_stream(self: &Arc<Self>, text: Vec<u8>) {
        let session = Arc::clone(self);
        tokio::spawn(async move {
            let mut answer = pin!(session.answer(&text));
            let reply = tokio::select! {
                reply = &mut answer => reply,
                () = bugs::hang_up(Box::pin(session.outlet.closed())) => {
                    session.running().values().for_each(CancellationToken::cancel);
                    answer.await
                }
            };
            if let Some(reply) = reply {
                let _ = session.outlet.send(reply);
            }
        });
    }

    pub async fn answer(self: &Arc<Self>, text: &[u8]) -> Option<Value> {
        let parsed = serde_json::from_slice(text).map(bugs::incoming);
        let answer = match &parsed {
            Ok(message) => self.handle(message).await,
            Err(cause) => {
                let error = ErrorData::parse_error(cause.to_string(), None);
                Some(reply(&Value::Null, Err(error)))
            }
        };
        bugs::reply(answer, &parsed.unwrap_or_default())
    }

    /// There is no reply to a notification, to a response or to a request that was cancelled.
    async fn handle(self: &Arc<Self>, message: &Value) -> Option<Value> {
        let id = &message["id"];
        if !message["method"].is_string() {
            let is_response = message.get("result").or(message.get("error")).is_some();
            let error = ErrorData::invalid_request("there is no method", None);
            return (!is_response).then(|| reply(id, Err(error)));
        }
        if id.is_null() {
            if message["method"] == "notifications/cancelled" {
                self.running()
                    .get(&message["params"]["requestId"])?
                    .cancel();
            }
            return None;
        }
        let cancelled = CancellationToken::new();
        self.running().insert(id.clone(), cancelled.clone());
        let work = Arc::clone(self).perform(message.clone(), cancelled.clone());
        let outcome = bugs::work(Box::pin(work), &self.hub, message).await;
        self.running().remove(id);
        (!cancelled.is_cancelled()).then(|| reply(id, outcome))
    }

    async fn perform(self: Arc<Self>, request: Value, cancelled: CancellationToken) -> Outcome {
        let (method, params) = (
            request["method"].as_str().unwrap_or_default(),
            &request["params"],
        );
        let is_stateless = stateless::is_stateless(&request);
        if is_stateless {
            stateless::check_meta(&params["_meta"])?;
        }
        let result = match (method, is_stateless) {
            ("initialize", false) => self.initialize(params),
            ("ping", false) => json!({}),
            ("server/discover", true) => stateless::discovery(),
            ("subscriptions/listen", true) => {
                cancelled.run_until_cancelled(self.listen(&request)).await;
                json!({})
            }
            ("tools/list", _) => self.hub.list_tools().await?,
            ("tools/call", _) => {
                let params = stateless::without_meta(params.clone());
                self.hub.call_tool(params, &cancelled).await?
            }
            _ => {
                let message = format!("unknown method `{method}`");
                return Err(ErrorData::new(ErrorCode::METHOD_NOT_FOUND, message, None));
            }
        };
        Ok(match is_stateless {
            true => stateless::completed(result, method),
            false => result,
        })
    }

    fn initialize(&self, params: &Value) -> Value {
        self.announcing.call_once(|| {
            tokio::spawn(announce(
                self.hub.changes.subscribe(),
                self.outlet.clone(),
                json!({}),
            ));
        });
        let shared = REVISIONS
            .iter()
            .find(|it| params["protocolVersion"] == **it);
        json!({
            "protocolVersion": shared.unwrap_or(&REVISIONS[0]),
            "capabilities": capabilities(),
            "serverInfo": server_info(),
        })
    }

    async fn listen(&self, request: &Value) {
        let wants_tools = request["params"]["notifications"]["toolsListChanged"] == true;
        let granted = match wants_tools {
            true => json!({ "toolsListChanged": true }),
            false => json!({}),
        };
        let meta = json!({ stateless::SUBSCRIPTION: request["id"] });
        let changes = self.hub.changes.subscribe();
        let params = json!({ "_meta": meta, "notifications": granted });
        notify(
            &self.outlet,
            "notifications/subscriptions/acknowledged",
            &params,
        );
        match wants_tools {
            true => announce(changes, self.outlet.clone(), json!({ "_meta": meta })).await,
            false => std::future::pending().await,
        }
    }

    fn running(&self) -> MutexGuard<'_, HashMap<Value, CancellationToken>> {
        self.running
            .lock()
            .expect("nothing panics while it is held")
    }
}

async fn announce(mut changes: watch::Receiver<()>, outlet: Outlet, params: Value) {
    while changes.changed().await.is_ok() && !outlet.is_closed() {
        notify(&outlet, "notifications/tools/list_changed", &params);
    }
}

fn notify(outlet: &Outlet, method: &str, params: &Value) {
    let notification = json!({ "jsonrpc": "2.0", "method": method, "params": params });
    if let Some(notification) = bugs::notification(Some(notification)) {
        let _ = outlet.send(notification);
    }
}

pub fn capabilities() -> Value {
    json!({ "tools": { "listChanged": true } })
}

pub fn server_info() -> Value {
    json!({ "name": "reference-gateway", "version": env!("CARGO_PKG_VERSION") })
}

pub fn reply(id: &Value, outcome: Outcome) -> Value {
    match outcome {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err(error) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
    }
}
