//! One ordered record, on one clock, of everything that happens in a case.

mod gap;
mod room;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};
use serde_json::Value;
use tokio::sync::watch;

pub use self::gap::{Gap, Lost};
use self::room::Room;
pub use crate::front::FrontEvent;

/// HTTP headers, with names in lower case.
pub type Headers = BTreeMap<String, String>;

/// An append-only list of events. Clones share it.
#[derive(Clone, Debug)]
pub struct Journal {
    origin: Instant,
    state: watch::Sender<State>,
}

#[derive(Debug, Default)]
struct State {
    entries: Vec<Arc<Entry>>,
    room: Room,
    overflow: Option<String>,
}

/// An event and its time.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Time since the journal began.
    #[serde(serialize_with = "seconds")]
    pub at: Duration,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

/// Something that happened.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "entries are already behind an Arc"
)]
pub enum Event {
    /// Something at an MCP server.
    #[non_exhaustive]
    Server {
        /// The server's name.
        server: String,
        /// What happened there.
        #[serde(flatten)]
        event: ServerEvent,
    },
    /// Something at the scripted model.
    Model(crate::model::ModelEvent),
    /// Something at the front of a gateway.
    Front(FrontEvent),
    /// Something happened that the journal does not hold whole.
    Gap(Gap),
    /// Something that the owner of the journal did or saw, such as a step or the client's exit.
    #[non_exhaustive]
    Note {
        /// What kind of note this is.
        topic: String,
        /// The note.
        text: String,
    },
}

/// Something that happened at an MCP server.
#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerEvent {
    /// A JSON-RPC message from the client.
    #[non_exhaustive]
    Received {
        /// The scope of the message's id: one stdio process, HTTP session or stateless request.
        session: u64,
        /// The message.
        message: Value,
        /// The headers of the HTTP request that brought it; empty on stdio.
        #[serde(skip_serializing_if = "Headers::is_empty")]
        headers: Headers,
    },
    /// A JSON-RPC message to the client.
    #[non_exhaustive]
    Sent {
        /// As in [`ServerEvent::Received`].
        session: u64,
        /// The message.
        message: Value,
    },
    /// Bytes that are no JSON-RPC message, shortened.
    #[non_exhaustive]
    Raw {
        /// Whether the client wrote them.
        from_client: bool,
        /// The bytes, as text.
        text: String,
    },
    /// An HTTP request, recorded when its status is decided.
    #[non_exhaustive]
    Http {
        /// The TCP connection that it came on.
        connection: u64,
        /// `GET`, `POST` and so on.
        method: String,
        /// The path, with its query.
        path: String,
        /// The request's headers.
        headers: Headers,
        /// The status of the response.
        status: u16,
    },
    /// The client opened a TCP connection, or a stdio process began to serve.
    #[non_exhaustive]
    Connected {
        /// Counts from 1 for each server.
        connection: u64,
    },
    /// A connection ended.
    #[non_exhaustive]
    Disconnected {
        /// As in [`ServerEvent::Connected`].
        connection: u64,
    },
    /// A stdio server process changed state.
    #[non_exhaustive]
    Process {
        /// Its process id, as the client sees it.
        pid: u32,
        /// What changed.
        change: ProcessChange,
    },
    /// A fault took effect.
    #[non_exhaustive]
    Fault {
        /// Its position in the server's `faults`, from 0.
        index: usize,
        /// What it did.
        text: String,
    },
    /// The client broke a rule of the negotiated revision.
    #[non_exhaustive]
    Violation {
        /// A stable name for the rule, such as `reused-id`.
        rule: String,
        /// What the client did.
        text: String,
    },
    /// Anything else worth knowing: a failed TLS handshake, an OAuth step, a real server's stderr.
    #[non_exhaustive]
    Remark {
        /// `tls`, `oauth`, `stderr`, `control` and so on.
        topic: String,
        /// What happened.
        text: String,
        /// For an OAuth step, its `step`, `path`, `fields`, `scopes`, `authentication` and `refused`.
        #[serde(skip_serializing_if = "Value::is_null")]
        request: Value,
    },
}

/// A change in the life of a server process.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProcessChange {
    /// The client started it.
    Started,
    /// The client closed its standard input.
    InputClosed,
    /// It got this signal, named as in `SIGTERM`.
    Signal(String),
    /// It ended, with this code unless it was killed.
    Exited(Option<i32>),
}

impl Journal {
    /// An empty journal whose clock starts now.
    pub fn new() -> Self {
        Self {
            origin: Instant::now(),
            state: watch::Sender::default(),
        }
    }

    /// The time on the journal's clock.
    pub fn now(&self) -> Duration {
        self.origin.elapsed()
    }

    /// Adds an [`Event::Note`].
    pub fn note(&self, topic: impl Into<String>, text: impl Into<String>) {
        self.record(Event::Note {
            topic: topic.into(),
            text: text.into(),
        });
    }

    pub(crate) fn record(&self, event: Event) {
        let size = room::size_of(&event);
        self.state.send_if_modified(|state| {
            let at = self.now();
            let event = match event {
                Event::Note { .. } => event,
                _ if state.overflow.is_some() => return false,
                _ => match state.room.take(size) {
                    Ok(()) => event,
                    Err(limit) => {
                        let cause = room::explain(&state.entries, &event, at, &limit);
                        state.overflow = Some(cause.clone());
                        Event::Gap(Gap::new(Lost::Everything, cause).ongoing())
                    }
                },
            };
            state.entries.push(Arc::new(Entry { at, event }));
            true
        });
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.state.borrow().entries.len()
    }

    /// Whether nothing has been recorded.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All entries so far, oldest first.
    pub fn entries(&self) -> Vec<Arc<Entry>> {
        self.state.borrow().entries.clone()
    }

    /// The entries from position `from` on.
    pub fn since(&self, from: usize) -> Vec<Arc<Entry>> {
        self.state
            .borrow()
            .entries
            .get(from..)
            .unwrap_or_default()
            .to_vec()
    }

    /// Why the journal is full, if it is. From then on it records only notes, so it is no evidence
    /// that something did not happen.
    pub fn overflow(&self) -> Option<String> {
        self.state.borrow().overflow.clone()
    }

    /// Completes once there are more than `len` entries.
    pub async fn grown_past(&self, len: usize) {
        let mut state = self.state.subscribe();
        // `self` holds the sender, so the channel cannot close.
        let _ = state.wait_for(|state| state.entries.len() > len).await;
    }
}

impl Default for Journal {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) fn seconds<S: Serializer>(at: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(at.as_micros() as f64 / 1e6)
}
