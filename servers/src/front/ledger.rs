//! Which reply belongs to which request, whatever the transport.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::FrontEvent;
use super::event::excerpt;
use crate::journal::{Event, Gap, Journal, Lost};

/// How much that nobody asked for a session records, against floods.
const UNASKED_ENTRIES: usize = 20_000;

/// What a gateway answered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The whole JSON-RPC message or HTTP body. A body that is not JSON is a string.
    pub body: Value,
    /// The HTTP status, if the reply came as the response to its request.
    pub status: Option<u16>,
    /// The time from the request to the end of the reply.
    pub took: Duration,
}

/// Where a reply will be. The journal grows when it arrives.
#[derive(Clone, Debug)]
pub struct Ticket(Arc<Slot>);

#[derive(Debug)]
struct Slot {
    began: Instant,
    status: OnceLock<u16>,
    outcome: OnceLock<Result<Reply, String>>,
}

impl Ticket {
    pub(super) fn new() -> Self {
        Self(Arc::new(Slot {
            began: Instant::now(),
            status: OnceLock::new(),
            outcome: OnceLock::new(),
        }))
    }

    /// The reply, or why none can come.
    pub fn outcome(&self) -> Option<&Result<Reply, String>> {
        self.0.outcome.get()
    }

    pub(super) fn set_status(&self, status: u16) {
        let _ = self.0.status.set(status);
    }

    /// Returns the time that it took.
    pub(super) fn answer(&self, body: Value) -> Duration {
        let (status, took) = (self.0.status.get().copied(), self.0.began.elapsed());
        let _ = self.0.outcome.set(Ok(Reply { body, status, took }));
        took
    }

    /// Does nothing if it has its reply.
    pub(super) fn give_up(&self, text: String, journal: &Journal) {
        if self.0.outcome.set(Err(text.clone())).is_ok() {
            journal.record(Event::Front(FrontEvent::Lost { text }));
        }
    }
}

pub(super) type Outbox = mpsc::UnboundedReceiver<Outgoing>;

pub(super) enum Outgoing {
    Message(Letter),
    End,
}

pub(super) struct Letter {
    pub text: String,
    pub ticket: Ticket,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Its answer may take any time, so what follows does not wait for it.
    Request,
    /// `notifications/initialized`.
    EndOfHandshake,
    Other,
}

struct Pending {
    id: Option<Value>,
    /// A gateway that cannot read it cannot repeat its id.
    is_raw: bool,
    ticket: Ticket,
}

pub(super) struct Ledger {
    number: u64,
    pub journal: Journal,
    pub stop: CancellationToken,
    /// The revision in the reply to `initialize`.
    pub revision: OnceLock<String>,
    queue: mpsc::UnboundedSender<Outgoing>,
    pending: Mutex<Vec<Pending>>,
    closed: OnceLock<String>,
    unasked: AtomicUsize,
}

impl Ledger {
    pub fn new(number: u64, journal: Journal, queue: mpsc::UnboundedSender<Outgoing>) -> Self {
        Self {
            number,
            journal,
            stop: CancellationToken::new(),
            revision: OnceLock::new(),
            queue,
            pending: Mutex::default(),
            closed: OnceLock::new(),
            unasked: AtomicUsize::new(0),
        }
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stop.clone().run_until_cancelled_owned(task));
    }

    pub fn request(&self, message: Value) -> Ticket {
        let (text, id) = (message.to_string(), message.get("id").cloned());
        let session = self.number;
        self.record(FrontEvent::Sent { session, message });
        self.post(text, id, false, Purpose::Request)
    }

    pub fn send_raw(&self, text: &str) -> Ticket {
        self.record(FrontEvent::SentRaw {
            session: self.number,
            text: text.into(),
        });
        let parsed: Value = serde_json::from_str(text).unwrap_or_default();
        let id = parsed.get("id").cloned();
        let purpose = match id.is_some() && parsed["method"].is_string() {
            true => Purpose::Request,
            false => Purpose::Other,
        };
        self.post(text.into(), id, true, purpose)
    }

    pub fn notify(&self, message: Value) {
        let purpose = match message["method"].as_str() {
            Some("notifications/initialized") => Purpose::EndOfHandshake,
            _ => Purpose::Other,
        };
        let (text, session) = (message.to_string(), self.number);
        self.record(FrontEvent::Sent { session, message });
        self.enqueue(Outgoing::Message(Letter {
            text,
            ticket: Ticket::new(),
            purpose,
        }));
    }

    fn post(&self, text: String, id: Option<Value>, is_raw: bool, purpose: Purpose) -> Ticket {
        let ticket = Ticket::new();
        self.pending().push(Pending {
            id,
            is_raw,
            ticket: ticket.clone(),
        });
        if let Some(reason) = self.closed() {
            ticket.give_up(reason.into(), &self.journal);
        }
        self.enqueue(Outgoing::Message(Letter {
            text,
            ticket: ticket.clone(),
            purpose,
        }));
        ticket
    }

    pub fn enqueue(&self, outgoing: Outgoing) {
        // If nobody takes it the session is closed, and its tickets say so.
        let _ = self.queue.send(outgoing);
    }

    /// Takes what the gateway sent as one message.
    pub fn deliver(&self, bytes: &[u8]) {
        let message: Value = serde_json::from_slice(bytes).unwrap_or_default();
        let batch = message
            .as_array()
            .map_or(std::slice::from_ref(&message), |items| items);
        if batch.is_empty() || batch.iter().any(|item| item["jsonrpc"] != "2.0") {
            return self.violation(format!(
                "it sent {:?}, which is no JSON-RPC message",
                excerpt(bytes)
            ));
        }
        let session = self.number;
        let is_reply = message.get("method").is_none();
        if is_reply && let Some(ticket) = self.claim(&message["id"]) {
            if let Some(revision) = message["result"]["protocolVersion"].as_str() {
                let _ = self.revision.set(revision.into());
            }
            let took = Some(ticket.answer(message.clone()));
            return self.record(FrontEvent::Received {
                session,
                message,
                took,
            });
        }
        if !self.has_room() {
            return;
        }
        let (id, is_ping) = (message["id"].clone(), message["method"] == "ping");
        self.record(FrontEvent::Received {
            session,
            message,
            took: None,
        });
        if id.is_null() {
        } else if is_reply {
            self.violation(format!("it answered the id {id}, which is not pending"));
        } else if is_ping {
            self.notify(json!({ "jsonrpc": "2.0", "id": id, "result": {} }));
        } else {
            let error = json!({ "code": -32601, "message": "Method not found" });
            self.notify(json!({ "jsonrpc": "2.0", "id": id, "error": error }));
        }
    }

    fn claim(&self, id: &Value) -> Option<Ticket> {
        let mut pending = self.pending();
        pending.retain(|it| it.ticket.outcome().is_none());
        let at = (pending.iter().position(|it| it.id.as_ref() == Some(id))).or_else(|| {
            (pending.iter()).position(|it| it.is_raw && (id.is_null() || it.id.is_none()))
        })?;
        Some(pending.remove(at).ticket)
    }

    pub fn close(&self, reason: String) {
        let _ = self.closed.set(reason.clone());
        for pending in self.pending().drain(..) {
            let _ = pending.ticket.0.outcome.set(Err(reason.clone()));
        }
        self.record(FrontEvent::Lost { text: reason });
        self.stop.cancel();
    }

    pub fn closed(&self) -> Option<&str> {
        self.closed.get().map(String::as_str)
    }

    fn violation(&self, text: String) {
        if self.has_room() {
            self.record(FrontEvent::Violation { text });
        }
    }

    fn has_room(&self) -> bool {
        let count = self.unasked.fetch_add(1, Ordering::Relaxed);
        if count == UNASKED_ENTRIES {
            let text = format!(
                "after {count} messages that are no replies, the gateway's further ones are left out"
            );
            self.journal
                .record(Event::Gap(Gap::new(Lost::GatewayMessage, text).ongoing()));
        }
        count < UNASKED_ENTRIES
    }

    fn record(&self, event: FrontEvent) {
        self.journal.record(Event::Front(event));
    }

    fn pending(&self) -> MutexGuard<'_, Vec<Pending>> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
