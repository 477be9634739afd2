//! The scope of a handshake and of ids: one stdio process, HTTP session or stateless HTTP request.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::engine::Task;
use super::outlet::{Outlet, Output, Queue, Role};
use super::server::Server;
use super::spec::{LogLevel, Request, Revision};
use super::upstream::Upstream;
use super::{lock, rpc};

pub struct Session {
    pub number: u64,
    pub server: Arc<Server>,
    pub ended: CancellationToken,
    /// For messages that belong to no request.
    pub outlet: Outlet,
    pub process: OnceLock<Process>,
    pub upstream: OnceLock<Upstream>,
    state: Mutex<State>,
}

/// The process that a stdio client started.
pub struct Process {
    pub pid: u32,
    pub env: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct State {
    pub handshake: Option<Handshake>,
    /// Whether `initialize` has arrived.
    pub has_begun: bool,
    pub is_initialized: bool,
    /// The id of the latest `initialize`.
    pub initialize_id: Option<Value>,
    /// Whether `initialize` got an error.
    pub is_refused: bool,
    /// Whether the client has made a stateless request that this server accepts.
    pub is_stateless: bool,
    /// Several clients may share this session, so ids and handshakes may repeat.
    pub is_shared: bool,
    /// How many streams read [`Session::outlet`].
    pub readers: usize,
    pub log_level: Option<LogLevel>,
    pub watched_resources: HashSet<String>,
    pub tasks: Vec<Arc<Task>>,
    /// The ids of requests. A repeated `initialize` starts them afresh.
    pub used_ids: HashSet<String>,
    /// Those before that, and those of probes.
    pub other_ids: HashSet<String>,
    /// Whether a message was too long to read, so that its id is unknown.
    pub has_unread_input: bool,
    /// The client's requests that await their reply.
    pub pending: PendingRequests,
    /// Their progress tokens, each with whether its request was cancelled.
    pub progress_tokens: HashMap<Value, CancellationToken>,
    /// The server's requests that await theirs, by id.
    pub questions: HashMap<String, Question>,
    question_count: u64,
}

pub struct Handshake {
    /// Unknown if the server claimed a revision that does not exist.
    pub revision: Option<Revision>,
    pub client_capabilities: Value,
    pub server_capabilities: Value,
}

pub struct Pending {
    /// Tells apart requests that wrongly share an id.
    pub serial: u64,
    pub id: Value,
    pub cancelled: CancellationToken,
    pub related: Outlet,
    /// What a `subscriptions/listen` request was granted.
    pub filter: Option<Value>,
}

#[derive(Default)]
pub struct PendingRequests {
    by_serial: BTreeMap<u64, Pending>,
    /// Each one's id, as JSON, and its serial.
    by_id: BTreeSet<(String, u64)>,
}

impl PendingRequests {
    pub fn push(&mut self, pending: Pending) {
        self.by_id.insert((pending.id.to_string(), pending.serial));
        self.by_serial.insert(pending.serial, pending);
    }

    pub fn remove(&mut self, serial: u64) {
        if let Some(pending) = self.by_serial.remove(&serial) {
            self.by_id.remove(&(pending.id.to_string(), serial));
        }
    }

    pub fn get_mut(&mut self, serial: u64) -> Option<&mut Pending> {
        self.by_serial.get_mut(&serial)
    }

    pub fn with_id(&self, id: &Value) -> impl Iterator<Item = &Pending> {
        let found = self
            .by_id
            .range((id.to_string(), 0)..=(id.to_string(), u64::MAX));
        found.map(|(_, serial)| &self.by_serial[serial])
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Pending> {
        self.by_serial.values()
    }

    pub fn is_empty(&self) -> bool {
        self.by_serial.is_empty()
    }
}

pub struct Question {
    pub method: String,
    pub answer: oneshot::Sender<Value>,
}

impl Session {
    /// Also returns the queue behind [`Self::outlet`].
    pub fn open(server: &Arc<Server>) -> (Arc<Self>, Queue) {
        let (outlet, queue) = Outlet::new();
        let session = server.register(|number| Self {
            number,
            server: server.clone(),
            ended: server.closing.child_token(),
            outlet,
            process: OnceLock::new(),
            upstream: OnceLock::new(),
            state: Mutex::default(),
        });
        (session, queue)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn revision(&self) -> Option<Revision> {
        self.state().handshake.as_ref()?.revision
    }

    pub fn send(&self, outlet: &Outlet, message: Value) {
        self.send_as(outlet, message, Role::Other);
    }

    pub fn send_as(&self, outlet: &Outlet, message: Value, role: Role) {
        let bytes = rpc::encode(&message);
        self.server.recorder.sent(self.number, message);
        outlet.push(Output::data(bytes, role));
    }

    pub fn send_raw(&self, outlet: &Outlet, line: &[u8]) {
        // The line may hold requests after all, and then the client is right to answer.
        let values = serde_json::Deserializer::from_slice(line).into_iter::<Value>();
        let messages = values.map_while(Result::ok).flat_map(|value| match value {
            Value::Array(batch) => batch,
            message => vec![message],
        });
        for message in messages {
            if message.get("method").is_some() && rpc::is_id(&message["id"]) {
                drop(self.expect_answer(&message));
            }
        }
        self.server.recorder.raw(false, line);
        outlet.push(Output::data(line.to_vec(), Role::Other));
    }

    /// Sends a request, and returns the client's whole response. `pending` is the id for `same_id`.
    pub fn ask(
        &self,
        outlet: &Outlet,
        request: &Request,
        pending: Option<&Value>,
    ) -> oneshot::Receiver<Value> {
        let chosen = pending.filter(|_| request.same_id).or(request.id.as_ref());
        let mut message = rpc::notification(&request.method, request.params.clone());
        message["id"] = chosen.cloned().unwrap_or_else(|| self.next_question_id());
        let answer = self.expect_answer(&message);
        self.send(outlet, message);
        answer
    }

    fn next_question_id(&self) -> Value {
        let mut state = self.state();
        state.question_count += 1;
        match self.upstream.get() {
            // A real server numbers its own requests.
            Some(_) => json!(format!("mcp-rig-{}", state.question_count)),
            None => json!(state.question_count),
        }
    }

    fn expect_answer(&self, request: &Value) -> oneshot::Receiver<Value> {
        let (answer, receiver) = oneshot::channel();
        let question = Question {
            method: rpc::method(request).into(),
            answer,
        };
        self.state()
            .questions
            .insert(request["id"].to_string(), question);
        receiver
    }

    /// Where a message that belongs to no request reaches the client right now.
    pub fn open_outlet(&self) -> Option<Outlet> {
        let state = self.state();
        if state.readers > 0 {
            return (state.handshake.is_some() || state.is_stateless).then(|| self.outlet.clone());
        }
        drop(state);
        self.newest_open_stream()
    }

    /// The stream of the newest pending request that the client still reads.
    pub fn newest_open_stream(&self) -> Option<Outlet> {
        let state = self.state();
        let mut streams = state.pending.iter().map(|pending| &pending.related);
        // With `replies: json`, a request has no stream of its own.
        streams
            .rfind(|stream| !stream.is(&self.outlet) && !stream.audience.is_closed())
            .cloned()
    }

    /// Crashes the server after what `outlet` holds already, also if the client does not read that.
    pub fn crash(&self, outlet: &Outlet, code: u8) {
        if let Some(web) = self.server.web() {
            web.crash_without(outlet.audience.clone());
        }
        outlet.push(Output::Exit(code.into()));
    }

    /// Sends a notification on each `subscriptions/listen` stream whose filter `wants` it.
    /// Returns whether there was one.
    pub fn publish(&self, notification: &Value, wants: impl Fn(&Value) -> bool) -> bool {
        let streams: Vec<_> = (self.state().pending.iter())
            .filter(|pending| pending.filter.as_ref().is_some_and(&wants))
            .map(|pending| (pending.id.clone(), pending.related.clone()))
            .collect();
        for (id, outlet) in &streams {
            let mut message = notification.clone();
            rpc::merge(
                &mut message,
                &json!({"params": {"_meta": {rpc::meta::SUBSCRIPTION: id}}}),
            );
            self.send(outlet, message);
        }
        !streams.is_empty()
    }
}
