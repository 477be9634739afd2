//! Which reply belongs to which request, whatever the transport.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::event::excerpt;
use super::stateless::{self, Stateless};
use super::{FrontEvent, Ticket, rules};
use crate::journal::{Event, Gap, Headers, Journal, Lost};
use crate::mcp::rpc::meta;

/// How much that nobody asked for a session records, against floods.
const UNASKED_ENTRIES: usize = 20_000;

pub(super) type Outbox = mpsc::UnboundedReceiver<Outgoing>;

pub(super) enum Outgoing {
    Message(Letter),
    End,
}

pub(super) struct Letter {
    pub text: String,
    /// They replace the transport's own.
    pub headers: Headers,
    pub ticket: Ticket,
    pub purpose: Purpose,
}

impl Letter {
    fn new(text: String, headers: Headers, purpose: Purpose) -> Self {
        Self {
            text,
            headers,
            ticket: Ticket::new(),
            purpose,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Its answer may take any time, so what follows does not wait for it.
    Request,
    /// `notifications/initialized`.
    EndOfHandshake,
    /// Any other notification, or a response.
    Notice,
    /// Raw text that is no request.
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
    pub stateless: Option<Stateless>,
    queue: mpsc::UnboundedSender<Outgoing>,
    pending: Mutex<Vec<Pending>>,
    closed: OnceLock<String>,
    unasked: AtomicUsize,
}

impl Ledger {
    pub fn new(
        number: u64,
        is_stateless: bool,
        journal: Journal,
        queue: mpsc::UnboundedSender<Outgoing>,
    ) -> Self {
        Self {
            number,
            journal,
            stop: CancellationToken::new(),
            revision: OnceLock::new(),
            stateless: is_stateless.then(Stateless::default),
            queue,
            pending: Mutex::default(),
            closed: OnceLock::new(),
            unasked: AtomicUsize::new(0),
        }
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stop.clone().run_until_cancelled_owned(task));
    }

    pub fn request(&self, mut message: Value, headers: Headers) -> Ticket {
        if self.stateless.is_some() {
            stateless::add_meta(&mut message);
        }
        let (text, id) = (message.to_string(), message.get("id").cloned());
        let session = self.number;
        self.record(FrontEvent::Sent { session, message });
        self.post(Letter::new(text, headers, Purpose::Request), id, false)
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
        self.post(Letter::new(text.into(), Headers::new(), purpose), id, true)
    }

    pub fn notify(&self, message: Value, headers: Headers) {
        let purpose = match message["method"].as_str() {
            Some("notifications/initialized") => Purpose::EndOfHandshake,
            _ => Purpose::Notice,
        };
        let (text, session) = (message.to_string(), self.number);
        self.record(FrontEvent::Sent { session, message });
        self.enqueue(Outgoing::Message(Letter::new(text, headers, purpose)));
    }

    /// The request with this id, if it has no reply yet.
    pub fn under_way(&self, id: &Value) -> Option<Ticket> {
        let pending = self.pending();
        let mut waiting = pending.iter().filter(|it| it.ticket.outcome().is_none());
        Some(
            waiting
                .find(|it| it.id.as_ref() == Some(id))?
                .ticket
                .clone(),
        )
    }

    fn post(&self, letter: Letter, id: Option<Value>, is_raw: bool) -> Ticket {
        let ticket = letter.ticket.clone();
        self.pending().push(Pending {
            id,
            is_raw,
            ticket: ticket.clone(),
        });
        if let Some(reason) = self.closed() {
            ticket.give_up(reason.into(), &self.journal);
        }
        self.enqueue(Outgoing::Message(letter));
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
        let is_stateless = self.stateless.is_some();
        if let Some(breach) = batch.iter().find_map(|it| rules::breach(it, is_stateless)) {
            self.violation(format!("it sent {:.200}, {breach}", excerpt(bytes)));
        }
        let session = self.number;
        let is_reply = message.get("method").is_none();
        if is_reply && let Some(ticket) = self.claim(&message["id"]) {
            if let Some(revision) = message["result"]["protocolVersion"].as_str() {
                let _ = self.revision.set(revision.into());
            }
            if let Some(stateless) = &self.stateless {
                stateless.learn_from(&message);
            }
            let took = Some(ticket.answer(message.clone()));
            return self.record(FrontEvent::Received {
                session,
                message,
                took,
            });
        }
        if message["method"] == "notifications/subscriptions/acknowledged"
            && let Some(ticket) = self.under_way(&message["params"]["_meta"][meta::SUBSCRIPTION])
        {
            ticket.acknowledge();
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
        } else if !is_stateless {
            let error = json!({ "code": -32601, "message": "Method not found" });
            let response = match is_ping {
                true => json!({ "jsonrpc": "2.0", "id": id, "result": {} }),
                false => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
            };
            self.notify(response, Headers::new());
        }
    }

    /// A request that was given up, or refused by an HTTP status alone, may still get its one reply.
    fn claim(&self, id: &Value) -> Option<Ticket> {
        let mut pending = self.pending();
        let waits = |it: &Pending| it.ticket.outcome().is_none();
        let has_the_id = |it: &Pending| it.id.as_ref() == Some(id);
        let is_unreadable = |it: &Pending| it.is_raw && (id.is_null() || it.id.is_none());
        let at = (pending.iter().position(|it| waits(it) && has_the_id(it)))
            .or_else(|| pending.iter().position(|it| waits(it) && is_unreadable(it)))
            .or_else(|| pending.iter().position(has_the_id))?;
        Some(pending.remove(at).ticket)
    }

    pub fn close(&self, reason: String) {
        let _ = self.closed.set(reason.clone());
        for pending in self.pending().drain(..) {
            pending.ticket.fail(reason.clone());
        }
        self.record(FrontEvent::Lost { text: reason });
        self.stop.cancel();
    }

    pub fn closed(&self) -> Option<&str> {
        self.closed.get().map(String::as_str)
    }

    pub fn violation(&self, text: String) {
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
