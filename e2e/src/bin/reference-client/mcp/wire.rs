//! Sits between `rmcp` and a transport, and shields the SDK from what a faulty server sends.

use std::collections::HashMap;
use std::io;
use std::time::Duration;

use rmcp::RoleClient;
use rmcp::model::{
    ClientJsonRpcMessage, CustomResult, ErrorCode, ProtocolVersion, RequestId, ServerJsonRpcMessage,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::bugs;

pub const PROBE: &str = "server/discover";

/// A message for the server.
pub struct Outgoing {
    pub message: ClientJsonRpcMessage,
    /// Empty for a response.
    pub method: String,
    pub sent: oneshot::Sender<io::Result<()>>,
}

pub type Outbox = mpsc::UnboundedReceiver<Outgoing>;

/// The transport's end of the wire.
#[derive(Clone)]
pub struct Link {
    incoming: mpsc::UnboundedSender<Value>,
    /// Cancelled by whichever side ends the connection.
    pub closed: CancellationToken,
}

impl Link {
    pub fn deliver(&self, message: Value) {
        match message {
            Value::Array(batch) => batch.into_iter().for_each(|message| self.deliver(message)),
            message => _ = self.incoming.send(message),
        }
    }

    /// Skips what is not JSON: servers do log to the wrong stream.
    pub fn deliver_text(&self, text: &[u8]) {
        match serde_json::from_slice(text) {
            Ok(message) => self.deliver(message),
            Err(_) => _ = bugs::noise(self),
        }
    }
}

pub struct Wire {
    pub link: Link,
    pub probe_timeout: Duration,
    pub initialize_timeout: Duration,
    incoming: mpsc::UnboundedReceiver<Value>,
    outgoing: mpsc::UnboundedSender<Outgoing>,
    /// The method of each request that awaits its reply.
    pending: HashMap<i64, String>,
    /// The id of the handshake request that is under way, and its deadline.
    handshake: Option<(i64, Instant)>,
    established: bool,
    is_stateless: bool,
}

pub fn connect(closed: CancellationToken) -> (Wire, Link, Outbox) {
    let (deliver, incoming) = mpsc::unbounded_channel();
    let (outgoing, outbox) = mpsc::unbounded_channel();
    let link = Link {
        incoming: deliver,
        closed,
    };
    let wire = Wire {
        link: link.clone(),
        probe_timeout: Duration::ZERO,
        initialize_timeout: Duration::ZERO,
        incoming,
        outgoing,
        pending: HashMap::new(),
        handshake: None,
        established: false,
        is_stateless: false,
    };
    (wire, link, outbox)
}

impl Wire {
    /// Drops replies to nothing, and turns a malformed reply into an error for its request.
    fn admit(&mut self, mut message: Value) -> Option<ServerJsonRpcMessage> {
        message = bugs::arrival(message, &self.link, &self.pending);
        if message.get("method").is_some() {
            // Since 2026-07-28 a client sends no responses, not even an error.
            if bugs::ignores_request(self.is_stateless && message.get("id").is_some(), &message) {
                return None;
            }
            return ServerJsonRpcMessage::deserialize(&message).ok();
        }
        let id = match (&message["id"], self.handshake) {
            // A server that could not read the request does not know its id.
            (Value::Null, Some((id, _))) if message.get("error").is_some() => id,
            (Value::String(id), _) => id.parse().ok()?,
            (id, _) => id.as_i64()?,
        };
        let Some(method) = self.pending.remove(&id) else {
            bugs::stray_reply(&self.link);
            return None;
        };
        message["id"] = json!(id);
        if self
            .handshake
            .take_if(|(awaited, _)| *awaited == id)
            .is_some()
        {
            if method == PROBE && !is_modern(&message) {
                // This is the one answer after which rmcp is certain to try `initialize`.
                let legacy = error(id, ErrorCode::METHOD_NOT_FOUND, "not a modern server");
                message = bugs::fallback(legacy, &message);
            }
            self.established = message.get("result").is_some();
            self.is_stateless = self.established && method == PROBE;
        }
        // `rmcp` knows only the later form of tasks, and would lose fields, such as a tool's `execution`.
        if let Some(result) = message
            .get("result")
            .filter(|_| !self.is_stateless && (method == "tasks/get" || method == "tools/list"))
        {
            let result = CustomResult(result.clone()).into();
            return Some(ServerJsonRpcMessage::response(
                result,
                RequestId::Number(id),
            ));
        }
        let malformed = || {
            error(
                id,
                ErrorCode::INTERNAL_ERROR,
                "the server's reply is malformed",
            )
        };
        ServerJsonRpcMessage::deserialize(&message)
            .or_else(|_| serde_json::from_value(malformed()))
            .ok()
    }
}

impl rmcp::transport::Transport<RoleClient> for Wire {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let json = json!(message);
        let method = json["method"].as_str().unwrap_or_default().to_owned();
        let request = json["id"].as_i64().filter(|_| !method.is_empty());
        self.pending.extend(request.map(|id| (id, method.clone())));
        let handshake = request.filter(|_| !self.established);
        if let Some(id) = handshake {
            let limit = if method == PROBE {
                self.probe_timeout
            } else {
                self.initialize_timeout
            };
            self.handshake = Some((id, Instant::now() + limit));
        }

        let (sent, outcome) = oneshot::channel();
        match bugs::outgoing(Some(message), &self.link) {
            Some(message) => {
                _ = self.outgoing.send(Outgoing {
                    message,
                    method,
                    sent,
                })
            }
            None => _ = sent.send(Ok(())),
        }
        let link = self.link.clone();
        async move {
            let Some(id) = handshake else {
                return outcome
                    .await
                    .unwrap_or_else(|_| Err(io::Error::other("the server disconnected")));
            };
            // A POST can hang, and the deadline runs only while rmcp is receiving.
            tokio::spawn(async move {
                if let Ok(Err(failure)) = outcome.await {
                    link.deliver(error(id, ErrorCode::INTERNAL_ERROR, &failure.to_string()));
                }
            });
            Ok(())
        }
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        loop {
            let handshake = self.handshake;
            let expiry = async move {
                let (id, deadline) = handshake?;
                sleep_until(deadline).await;
                Some(error(id, ErrorCode::INTERNAL_ERROR, "timed out"))
            };
            let message = tokio::select! {
                biased;
                message = self.incoming.recv() => bugs::incoming(message?),
                () = self.link.closed.cancelled() => return None,
                Some(message) = expiry => message,
            };
            if let Some(message) = self.admit(message) {
                return Some(message);
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.link.closed.cancel();
        Ok(())
    }
}

fn error(id: i64, code: ErrorCode, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

/// Whether this reply to the probe shows that `initialize` is the wrong way to go on.
fn is_modern(reply: &Value) -> bool {
    let (error, code) = (&reply["error"], &reply["error"]["code"]);
    let offered = if *code == ErrorCode::UNSUPPORTED_PROTOCOL_VERSION.0 {
        &error["data"]["supported"]
    } else {
        &reply["result"]["supportedVersions"]
    };
    let Ok(offered) = Vec::<ProtocolVersion>::deserialize(offered) else {
        return *code == ErrorCode::HEADER_MISMATCH.0
            || *code == ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY.0;
    };
    offered.contains(&ProtocolVersion::V_2026_07_28)
        || !offered.iter().any(ProtocolVersion::has_initialize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_modern_answer_rules_out_initialize() {
        let unsupported = |version| json!({"error": {"code": ErrorCode::UNSUPPORTED_PROTOCOL_VERSION, "data": {"supported": [version]}}});
        assert!(is_modern(
            &json!({"result": {"supportedVersions": ["2026-07-28"]}})
        ));
        assert!(is_modern(&unsupported("2099-01-01")));
        assert!(!is_modern(&unsupported("2025-06-18")));
        assert!(!is_modern(&json!({"result": {}})));
        assert!(!is_modern(&json!({"error": {"code": -32000}})));
    }

    #[test]
    fn a_reply_counts_once_and_only_for_its_request() {
        let (mut wire, ..) = connect(CancellationToken::new());
        wire.pending.insert(1, "tools/call".into());
        assert!(
            wire.admit(json!({"jsonrpc": "2.0", "id": 7, "result": {}}))
                .is_none()
        );
        assert!(wire.admit(json!("a log line")).is_none());
        let malformed = wire.admit(json!({"jsonrpc": "2.0", "id": 1}));
        assert!(matches!(malformed, Some(ServerJsonRpcMessage::Error(_))));
        assert!(
            wire.admit(json!({"jsonrpc": "2.0", "id": 1, "result": {}}))
                .is_none()
        );
    }
}
