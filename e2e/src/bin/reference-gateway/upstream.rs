//! One server behind the gateway. It starts when it is first needed, and again after a failure.

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::PaginatedRequestParams;
use rmcp::service::PeerRequestOptions;
use rmcp::{ErrorData, Peer, RoleClient, ServiceError};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Mutex, watch};
use tokio_util::sync::CancellationToken;

use crate::bugs;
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
            State::Idle => "idle",
            State::Connected(connection) if !connection.is_transport_closed() => "connected",
            _ => "failed",
        }
    }

    pub async fn peer(&self) -> Outcome<Peer<RoleClient>> {
        let mut state = self.state.lock().await;
        if let State::Connected(connection) = &*state
            && bugs::reuses(!connection.is_transport_closed())
        {
            return Ok(connection.peer().clone());
        }
        *state = State::Failed;
        let connecting = connect(self.entry.address.clone(), Listener(self.changes.clone()));
        let connected = bugs::connecting(Box::pin(connecting), &self.name).await;
        let connection = connected.map_err(|cause| self.error(cause))?;
        let peer = connection.peer().clone();
        *state = State::Connected(connection);
        Ok(peer)
    }

    /// Closes a stdio server's input, and kills it if it stays.
    pub async fn close(&self) {
        let state = std::mem::replace(&mut *self.state.lock().await, State::Idle);
        if let State::Connected(connection) = state {
            let _ = connection.cancel().await;
        }
    }

    pub async fn tools(&self) -> Outcome<Vec<Value>> {
        let (peer, mut tools, mut cursor) = (self.peer().await?, Vec::new(), None::<String>);
        loop {
            let is_first = cursor.is_none();
            let params = PaginatedRequestParams::default().with_cursor(cursor);
            let listed = peer.list_tools(Some(params)).await;
            let page = bugs::page(listed.map_err(|cause| self.error(cause))?, is_first);
            tools.extend(page.tools.iter().map(|tool| json!(tool)));
            cursor = page.next_cursor;
            if cursor.is_none() {
                return Ok(tools);
            }
        }
    }

    pub async fn call(&self, params: Value, cancelled: &CancellationToken) -> Outcome {
        let request = serde_json::from_value(json!({ "method": "tools/call", "params": params }))
            .map_err(|cause| ErrorData::invalid_params(cause.to_string(), None))?;
        let peer = self.peer().await?;
        let limit = bugs::timeout(Duration::from_millis(
            self.entry.timeout_ms.unwrap_or(120_000),
        ));
        let ask = async {
            let mut handle = peer
                .send_cancellable_request(request, PeerRequestOptions::no_options())
                .await?;
            let gave_up = tokio::select! {
                reply = &mut handle.rx => return reply.unwrap_or(Err(ServiceError::TransportClosed)),
                () = tokio::time::sleep(limit) => ServiceError::Timeout { timeout: limit },
                () = cancelled.cancelled() => ServiceError::Cancelled { reason: None },
            };
            handle.id = bugs::cancelled_id(handle.id.clone());
            handle.cancel(None).await.and(Err(gave_up))
        };
        match ask.await {
            Ok(result) => Ok(json!(result)),
            Err(ServiceError::McpError(error)) => Err(error),
            Err(cause @ (ServiceError::Timeout { .. } | ServiceError::Cancelled { .. })) => {
                Err(self.error(cause))
            }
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
