//! One server behind the gateway. It starts when it is first needed, and again after a failure.

use std::sync::Arc;
use std::time::Duration;

use rmcp::service::PeerRequestOptions;
use rmcp::{ErrorData, Peer, RoleClient, ServiceError};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Mutex, watch};
use tokio_util::sync::CancellationToken;

use crate::bugs::Bug;
use crate::connect::{Address, Connection, Listener, connect};

pub type Outcome<T = Value> = Result<T, ErrorData>;

#[derive(Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    address: Address,
    timeout_ms: Option<u64>,
}

pub struct Upstream {
    pub name: String,
    /// Begins the names of its tools.
    pub prefix: String,
    entry: Entry,
    changes: watch::Sender<()>,
    state: Mutex<State>,
}

enum State {
    Idle,
    Connected(Connection),
    Failed,
}

impl Upstream {
    pub fn new(
        name: String,
        prefix: String,
        entry: Entry,
        changes: watch::Sender<()>,
    ) -> Arc<Self> {
        let state = Mutex::new(State::Idle);
        Arc::new(Self {
            name,
            prefix,
            entry,
            changes,
            state,
        })
    }

    pub async fn status(&self) -> &'static str {
        match &*self.state.lock().await {
            _ if Bug::AlwaysHealthy.is_on() => "connected",
            State::Idle => "idle",
            State::Connected(connection) if !connection.is_transport_closed() => "connected",
            _ => "failed",
        }
    }

    pub async fn peer(&self) -> Outcome<Peer<RoleClient>> {
        let mut state = self.state.lock().await;
        match &*state {
            _ if Bug::ConnectsForEachCall.is_on() => {}
            State::Connected(connection) if !connection.is_transport_closed() => {
                return Ok(connection.peer().clone());
            }
            State::Connected(_) | State::Failed if Bug::NeverReconnects.is_on() => {
                return Err(self.error("it is gone"));
            }
            _ => {}
        }
        *state = State::Failed;
        let connected = connect(&self.entry.address, Listener(self.changes.clone())).await;
        let connection = connected.map_err(|cause| self.error(cause))?;
        let peer = connection.peer().clone();
        *state = State::Connected(connection);
        Ok(peer)
    }

    pub async fn tools(&self) -> Outcome<Vec<Value>> {
        let peer = self.peer().await?;
        let listed = match Bug::FirstPageOnly.is_on() {
            true => peer.list_tools(None).await.map(|page| page.tools),
            false => peer.list_all_tools().await,
        };
        Ok(listed
            .map_err(|cause| self.error(cause))?
            .iter()
            .map(|tool| json!(tool))
            .collect())
    }

    pub async fn call(&self, params: Value, cancelled: &CancellationToken) -> Outcome {
        let request = serde_json::from_value(json!({ "method": "tools/call", "params": params }))
            .map_err(|cause| ErrorData::invalid_params(cause.to_string(), None))?;
        let peer = self.peer().await?;
        let limit = self.entry.timeout_ms.filter(|_| !Bug::NoTimeout.is_on());
        let limit = Duration::from_millis(limit.unwrap_or(120_000));
        let ask = async {
            let mut handle = peer
                .send_cancellable_request(request, PeerRequestOptions::no_options())
                .await?;
            let gave_up = tokio::select! {
                reply = &mut handle.rx => return reply.unwrap_or(Err(ServiceError::TransportClosed)),
                () = tokio::time::sleep(limit) => ServiceError::Timeout { timeout: limit },
                () = cancelled.cancelled() => ServiceError::Cancelled { reason: None },
            };
            handle.cancel(None).await.and(Err(gave_up))
        };
        match ask.await {
            Ok(result) => Ok(json!(result)),
            Err(ServiceError::McpError(_)) if Bug::HidesErrors.is_on() => {
                Ok(json!({ "content": [] }))
            }
            Err(ServiceError::McpError(error)) => Err(error),
            Err(cause @ (ServiceError::Timeout { .. } | ServiceError::Cancelled { .. })) => {
                Err(self.error(cause))
            }
            Err(_) if Bug::SilentAfterCrash.is_on() => std::future::pending().await,
            Err(cause) => {
                *self.state.lock().await = State::Failed;
                Err(self.error(cause))
            }
        }
    }

    fn error(&self, cause: impl std::fmt::Display) -> ErrorData {
        let message = format!("the server `{}` failed: {cause}", self.name);
        eprintln!("{message}");
        ErrorData::internal_error(message, None)
    }
}
