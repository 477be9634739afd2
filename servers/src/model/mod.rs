//! A scripted model that speaks five provider APIs on one port.
//!
//! A script is a list of [`Turn`]s. Each request is read into one neutral [`Request`] and recorded
//! in the journal. `docs/model.md` is the reference.

mod api;
mod deferred;
mod director;
mod dispatcher;
mod event;
mod gate;
mod history;
mod live;
mod names;
mod pattern;
mod reply;
mod request;
mod respond;
mod rules;
mod server;
mod strict;
mod survey;
mod turn;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io};

use tokio::sync::watch;
use tokio::task::JoinSet;

pub use api::Api;
pub use event::{ModelEvent, ToolCall};
pub use live::Live;
pub use request::{Image, Offer, OfferedTool, Request, RequestKind, ToolResult};
pub use rules::ClientRules;
#[doc(hidden)]
pub use strict::Objection;
pub use strict::Strictness;
pub use turn::Turn;

use crate::Network;
use crate::jitter::Jitter;
use crate::journal::Journal;
use director::Director;
use gate::Gate;
use live::Upstream;

/// A model that answers from a script. Clones share it; dropping the last one stops it.
#[derive(Clone)]
pub struct ScriptedModel {
    shared: Arc<Shared>,
    listeners: Arc<Listeners>,
}

/// What handles and connections share.
struct Shared {
    director: Mutex<Director>,
    upstream: Option<Upstream>,
    gate: Gate,
    jitter: Jitter,
    journal: Journal,
    in_flight: AtomicUsize,
}

/// Held by handles only, so that the tasks cannot keep themselves alive.
#[derive(Default)]
struct Listeners {
    tasks: Mutex<JoinSet<()>>,
    stopping: watch::Sender<bool>,
}

impl ScriptedModel {
    /// A model that is not listening yet.
    pub fn new(
        script: Vec<Turn>,
        rules: ClientRules,
        strict: Strictness,
        journal: Journal,
    ) -> Self {
        Self::of(
            Director::new(script, rules, strict, journal.clone()),
            None,
            journal,
        )
    }

    /// A model whose main turns come from a live endpoint, which it calls from this process's network.
    ///
    /// It fails if the key's variable is not set.
    pub fn live(
        live: &Live,
        rules: ClientRules,
        strict: Strictness,
        journal: Journal,
    ) -> io::Result<Self> {
        let upstream = Upstream::new(live).map_err(io::Error::other)?;
        let mut director = Director::new(Vec::new(), rules, strict, journal.clone());
        director.go_live(upstream.max_requests());
        Ok(Self::of(director, Some(upstream), journal))
    }

    fn of(director: Director, upstream: Option<Upstream>, journal: Journal) -> Self {
        Self {
            shared: Arc::new(Shared {
                director: Mutex::new(director),
                upstream,
                gate: Gate::default(),
                jitter: Jitter::default(),
                journal,
                in_flight: AtomicUsize::new(0),
            }),
            listeners: Arc::default(),
        }
    }

    /// Serves all five APIs on a free port, and returns `http://127.0.0.1:PORT`.
    /// Needs a tokio runtime.
    pub fn listen(&self, network: &Network) -> io::Result<String> {
        let stopping = self.listeners.stopping.subscribe();
        if *stopping.borrow() {
            return Err(io::Error::other("the scripted model has been shut down"));
        }
        let listener = network.listen(SocketAddr::from((Ipv4Addr::LOCALHOST, 0)))?;
        let address = listener.local_addr()?;
        lock(&self.listeners.tasks).spawn(server::accept(listener, self.shared.clone(), stopping));
        Ok(format!("http://{address}"))
    }

    /// Delays each chunk of a reply by a few milliseconds, drawn from this seed.
    #[doc(hidden)]
    pub fn add_jitter(&self, seed: u64) {
        self.shared.jitter.seed(seed);
    }

    /// Lets the held reply go, or the next held one if none is waiting.
    pub fn release(&self) {
        self.shared.gate.release();
    }

    /// Makes the model look this tool up after each prompt, if the client keeps it behind a tool
    /// search or code mode. The request that follows shows whether it is offered. No turn is spent.
    pub fn probe(&self, server: &str, tool: &str) {
        lock(&self.shared.director).probe(Some(server), tool);
    }

    /// As [`probe`](Self::probe), for one of the client's own tools.
    pub fn probe_built_in(&self, tool: &str) {
        lock(&self.shared.director).probe(None, tool);
    }

    /// Whether only a [`probe`](Self::probe), which was not asked for, would show this tool in the request.
    #[doc(hidden)]
    pub fn hides(&self, request: &Request, server: Option<&str>, tool: &str) -> bool {
        lock(&self.shared.director).hides(request, server, tool)
    }

    /// Makes the model load every listed tool before its next turn.
    #[doc(hidden)]
    pub fn survey(&self) {
        lock(&self.shared.director).survey();
    }

    /// Adds a main turn at the end of the script.
    #[doc(hidden)]
    pub fn add_turn(&self, turn: Turn) {
        lock(&self.shared.director).add_turn(turn);
    }

    /// The server and name of each listed tool that `request` may keep behind a search or code mode.
    #[doc(hidden)]
    pub fn unloaded_tools(&self, request: &Request) -> Vec<(String, String)> {
        request.unloaded_tools(lock(&self.shared.director).rules())
    }

    /// Says that a new process of the client starts. Its first request is no retry, even if it
    /// repeats an earlier one. What a resumed conversation brings again is still not new.
    pub fn note_launch(&self) {
        lock(&self.shared.director).note_launch();
    }

    /// Says that the user is about to submit a prompt.
    ///
    /// Without it, a prompt that repeats a conversation word for word (after `/clear`, or after
    /// the client forgot a failed turn) cannot be told from a retry.
    pub fn note_prompt(&self) {
        lock(&self.shared.director).note_prompt();
    }

    /// The turns that are neither used nor optional: position from 0, and a short description.
    pub fn unused_turns(&self) -> Vec<(usize, String)> {
        lock(&self.shared.director).unused_turns()
    }

    /// The first reason why the script could not go on.
    pub fn failure(&self) -> Option<String> {
        lock(&self.shared.director).failure()
    }

    /// Whether the [`failure`](Self::failure) is the live endpoint's, and says nothing of the client.
    #[doc(hidden)]
    pub fn endpoint_failed(&self) -> bool {
        lock(&self.shared.director).endpoint_failed()
    }

    /// What the live endpoint has said so far, as a script; `None` if the model is not live.
    pub fn live_turns(&self) -> Option<Vec<Turn>> {
        lock(&self.shared.director).live_turns()
    }

    /// How many requests, side requests included, are waiting for the end of their reply.
    pub fn in_flight(&self) -> usize {
        self.shared.in_flight.load(Ordering::SeqCst)
    }

    /// Closes the port and every connection. Pending replies are recorded as aborted.
    pub async fn shutdown(&self) {
        self.listeners.stopping.send_replace(true);
        let mut tasks = std::mem::take(&mut *lock(&self.listeners.tasks));
        while tasks.join_next().await.is_some() {}
    }
}

impl fmt::Debug for ScriptedModel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ScriptedModel")
            .field("in_flight", &self.in_flight())
            .finish_non_exhaustive()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Quotes the start of `text` on one line.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
