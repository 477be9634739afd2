//! A real server that answers in the fixture's place. Each session has its own.

mod process;
mod remote;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

pub use process::{ChildOutput, command};

use super::lock;
use super::rpc::{self, Kind, RpcError};
use super::session::Session;
use super::spec::RealServer;

/// The most that one message from a real server can hold.
const MESSAGE_LIMIT: usize = 256 << 20;

pub struct Upstream {
    input: Mutex<Option<mpsc::UnboundedSender<Value>>>,
    /// The client's requests that the server has yet to answer, by id.
    awaited: Mutex<HashMap<String, oneshot::Sender<Value>>>,
    /// The methods of the server's requests that the client has yet to answer, by id.
    questions: Mutex<HashMap<String, String>>,
    /// Cancelled if the server has exited and the session goes on.
    exited: CancellationToken,
}

/// Connects `session` to its real server, if there is one, from this process.
pub fn connect(session: &Arc<Session>) {
    let server = &session.server;
    match &server.spec.real {
        Some(RealServer::Command(program)) => {
            let messages = Upstream::attach(session);
            server.spawn(
                &server.closing,
                process::run(session.clone(), program.clone(), messages),
            );
        }
        Some(RealServer::Url { url, headers }) => {
            let messages = Upstream::attach(session);
            server.spawn(
                &server.closing,
                remote::run(session.clone(), url.clone(), headers.clone(), messages),
            );
        }
        None => {}
    }
}

impl Upstream {
    /// Returns the messages for the real server.
    pub fn attach(session: &Session) -> mpsc::UnboundedReceiver<Value> {
        let (input, messages) = mpsc::unbounded_channel();
        let upstream = Self {
            input: Mutex::new(Some(input)),
            awaited: Mutex::default(),
            questions: Mutex::default(),
            exited: CancellationToken::new(),
        };
        let _ = session.upstream.set(upstream);
        messages
    }

    pub fn send(&self, message: Value) {
        if let Some(input) = &*lock(&self.input) {
            let _ = input.send(message);
        }
    }

    pub fn close_input(&self) {
        lock(&self.input).take();
    }

    /// Returns the server's reply, or nothing if it ends first.
    pub async fn forward(&self, request: &Value) -> Option<Value> {
        let (sender, reply) = oneshot::channel();
        lock(&self.awaited).insert(request["id"].to_string(), sender);
        self.send(request.clone());
        tokio::select! {
            biased;
            reply = reply => reply.ok(),
            () = self.exited.cancelled() => {
                lock(&self.awaited).remove(&request["id"].to_string());
                let error = RpcError::new(rpc::INTERNAL_ERROR, "the real server has exited");
                Some(rpc::response(&request["id"], Err(error)))
            }
        }
    }

    pub fn take_question(&self, id: &Value) -> Option<String> {
        lock(&self.questions).remove(&id.to_string())
    }
}

/// Passes on a line or an event from the real server. What is no message goes through as it is.
fn take(session: &Session, bytes: &[u8]) {
    let outlet = || {
        session
            .newest_open_stream()
            .unwrap_or_else(|| session.outlet.clone())
    };
    let Some(upstream) = session.upstream.get() else {
        return;
    };
    let message: Value = serde_json::from_slice(bytes).unwrap_or_default();
    let id = message["id"].to_string();
    match rpc::classify(&message) {
        Err(_) => session.send_raw(&outlet(), bytes),
        Ok(Kind::Notification) => session.send(&outlet(), message),
        Ok(Kind::Request) => {
            lock(&upstream.questions).insert(id, rpc::method(&message).into());
            session.send(&outlet(), message);
        }
        Ok(Kind::Response) => {
            let waiter = lock(&upstream.awaited).remove(&id);
            // A late or second reply is the server's own doing, so the client gets it.
            let unclaimed = match waiter {
                Some(waiter) => waiter.send(message).err(),
                None => Some(message),
            };
            if let Some(message) = unclaimed {
                session.send(&session.outlet, message);
            }
        }
    }
}
