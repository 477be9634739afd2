//! A request that is under way, and its reply.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::FrontEvent;
use crate::journal::{Event, Journal};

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
    acknowledged: OnceLock<()>,
    outcome: OnceLock<Result<Reply, String>>,
    hang_up: CancellationToken,
}

impl Ticket {
    pub(super) fn new() -> Self {
        Self(Arc::new(Slot {
            began: Instant::now(),
            status: OnceLock::new(),
            acknowledged: OnceLock::new(),
            outcome: OnceLock::new(),
            hang_up: CancellationToken::new(),
        }))
    }

    /// The reply, or why none can come.
    pub fn outcome(&self) -> Option<&Result<Reply, String>> {
        self.0.outcome.get()
    }

    /// Whether the subscription that it asked for has begun.
    pub fn is_acknowledged(&self) -> bool {
        self.0.acknowledged.get().is_some()
    }

    pub(super) fn acknowledge(&self) {
        let _ = self.0.acknowledged.set(());
    }

    /// Cancelling it closes the request's HTTP connection.
    pub(super) fn hang_up(&self) -> &CancellationToken {
        &self.0.hang_up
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

    /// Returns whether it was still waiting.
    pub(super) fn fail(&self, reason: String) -> bool {
        self.0.outcome.set(Err(reason)).is_ok()
    }

    /// Does nothing if it has its reply.
    pub(super) fn give_up(&self, text: String, journal: &Journal) {
        if self.fail(text.clone()) {
            journal.record(Event::Front(FrontEvent::Lost { text }));
        }
    }
}
