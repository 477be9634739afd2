//! The rig's end of a gateway's front: it sends any bytes, and keeps each reply as it came.
//!
//! An SDK would refuse to send what is malformed, and would turn a reply into its own types.

mod event;
mod http;
mod ledger;
mod rules;
mod sse;
mod stateless;
mod stdio;
mod streamable;
mod ticket;

use std::sync::Arc;

use serde_json::Value;
use tokio::net::UnixListener;
use tokio::sync::mpsc;
use tokio_util::sync::DropGuard;

pub use self::event::FrontEvent;
pub use self::http::{HttpRequest, Origin};
use self::ledger::{Ledger, Outgoing};
pub use self::ticket::{Reply, Ticket};
use crate::journal::{Headers, Journal};

const MESSAGE_LIMIT: usize = 64 << 20;

/// Where a session leads.
pub enum Route {
    /// The gateway's standard input and output are the first connection to this listener.
    Stdio(UnixListener),
    /// Streamable HTTP, at this path.
    Http(Origin, String),
    /// HTTP+SSE, whose stream is at this path.
    Sse(Origin, String),
}

/// One MCP session. Dropping it closes its connections without a word.
pub struct Session {
    ledger: Arc<Ledger>,
    /// Whether a request is cancelled by closing its connection, and not by a message.
    hangs_up: bool,
    _running: DropGuard,
}

impl Session {
    /// `number` names it in the journal. A stateless one speaks revision 2026-07-28. Needs a tokio runtime.
    pub fn open(number: u64, route: Route, is_stateless: bool, journal: Journal) -> Self {
        let hangs_up = is_stateless && matches!(route, Route::Http(..));
        let (queue, outbox) = mpsc::unbounded_channel();
        let ledger = Arc::new(Ledger::new(number, is_stateless, journal, queue));
        let carrier = Arc::clone(&ledger);
        ledger.spawn(async move {
            let end = match route {
                Route::Stdio(listener) => stdio::carry(&carrier, listener, outbox).await,
                Route::Http(origin, path) => {
                    streamable::carry(&carrier, origin, path, outbox).await
                }
                Route::Sse(origin, path) => sse::carry(&carrier, origin, path, outbox).await,
            };
            carrier.close(end.unwrap_or_else(|cause| format!("the connection failed: {cause}")));
        });
        Self {
            _running: ledger.stop.clone().drop_guard(),
            ledger,
            hangs_up,
        }
    }

    /// Sends a request, whose reply comes to the ticket. Over HTTP, `headers` replace the usual ones.
    pub fn request(&self, message: Value, headers: Headers) -> Ticket {
        self.ledger.request(message, headers)
    }

    /// Sends a message that gets no reply.
    pub fn notify(&self, message: Value, headers: Headers) {
        let id = &message["params"]["requestId"];
        if !self.hangs_up || message["method"] != "notifications/cancelled" {
            self.ledger.notify(message, headers);
        } else if let Some(ticket) = self.ledger.under_way(id) {
            ticket.give_up(
                format!("the rig hung up on #{id}, to cancel it"),
                &self.ledger.journal,
            );
            ticket.hang_up().cancel();
        }
    }

    /// Sends one line, or one body, as it is.
    pub fn send_raw(&self, text: &str) -> Ticket {
        self.ledger.send_raw(text)
    }

    /// Ends the session as its transport says: by closing the input or the stream, or with DELETE.
    pub fn end(&self) {
        self.ledger.enqueue(Outgoing::End);
    }

    /// Why nothing more can come, once that is so.
    pub fn closed(&self) -> Option<&str> {
        self.ledger.closed()
    }
}
