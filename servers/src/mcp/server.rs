//! The state that lasts as long as a fixture, whatever its transport and connections.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Duration;

use futures::FutureExt;
use tokio::sync::{Notify, oneshot, watch};
use tokio_util::sync::CancellationToken;

use super::engine::Catalog;
use super::faults::{Faults, Occasion, Plan};
use super::http::Web;
use super::recorder::Recorder;
use super::rounds::Rounds;
use super::session::Session;
use super::spec::effect::{Effect, Kind};
use super::{ServerSpec, lock};
use crate::jitter::Jitter;
use crate::journal::{Journal, ServerEvent};

pub struct Server {
    pub spec: ServerSpec,
    pub recorder: Recorder,
    pub faults: Faults,
    pub catalog: Catalog,
    pub rounds: Rounds,
    pub jitter: Jitter,
    /// Cancelled at shutdown. Every other token descends from it.
    pub closing: CancellationToken,
    /// Wakes [`Self::until`].
    pub changed: Notify,
    /// Whether stdio processes exit as soon as they start.
    pub is_stopped: AtomicBool,
    /// Whether any handshake has succeeded.
    pub was_greeted: AtomicBool,
    pub web: OnceLock<Weak<Web>>,
    sessions: Mutex<Vec<Weak<Session>>>,
    session_count: AtomicU64,
    connection_count: AtomicU64,
    held: Mutex<Vec<oneshot::Sender<()>>>,
    /// Each task holds a receiver.
    tasks: watch::Sender<()>,
}

impl Server {
    pub fn new(name: &str, spec: ServerSpec, journal: Journal) -> Self {
        Self {
            recorder: Recorder::new(name, journal, spec.is_recorded_whole),
            faults: Faults::new(&spec.faults),
            catalog: Catalog::new(&spec),
            rounds: Rounds::default(),
            jitter: Jitter::default(),
            spec,
            closing: CancellationToken::new(),
            changed: Notify::new(),
            is_stopped: AtomicBool::new(false),
            was_greeted: AtomicBool::new(false),
            web: OnceLock::new(),
            sessions: Mutex::default(),
            session_count: AtomicU64::new(0),
            connection_count: AtomicU64::new(0),
            held: Mutex::default(),
            tasks: watch::Sender::default(),
        }
    }

    pub fn fire(&self, occasion: Occasion) -> Plan {
        self.fire_without(occasion, &[])
    }

    /// For a place where the `inert` effects cannot act.
    pub fn fire_without(&self, occasion: Occasion, inert: &[Kind]) -> Plan {
        self.faults.fire(occasion, inert, &self.recorder)
    }

    pub fn web(&self) -> Option<Arc<Web>> {
        self.web.get()?.upgrade()
    }

    /// Runs `task` until `until` is cancelled.
    pub fn spawn(
        &self,
        until: &CancellationToken,
        task: impl Future<Output = ()> + Send + 'static,
    ) {
        let (until, running) = (until.clone(), self.tasks.subscribe());
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = until.cancelled() => {}
                () = task => {}
            }
            drop(running);
        });
    }

    /// Like [`Self::spawn`], but runs `task` here until it first waits, so that messages which need
    /// no waiting are served in the order of their arrival.
    pub fn spawn_eagerly(
        &self,
        until: &CancellationToken,
        task: impl Future<Output = ()> + Send + 'static,
    ) {
        let mut task = Box::pin(task);
        if task.as_mut().now_or_never().is_none() {
            self.spawn(until, task);
        }
    }

    pub async fn shut_down(&self) {
        self.closing.cancel();
        self.tasks.closed().await;
    }

    pub fn register(&self, create: impl FnOnce(u64) -> Session) -> Arc<Session> {
        let session = Arc::new(create(
            self.session_count.fetch_add(1, Ordering::Relaxed) + 1,
        ));
        let mut sessions = lock(&self.sessions);
        // Only before it must grow, so that many sessions cost no more each than few.
        if sessions.len() == sessions.capacity() {
            sessions.retain(|session| session.strong_count() > 0);
            let living = sessions.len();
            sessions.reserve(living);
        }
        sessions.push(Arc::downgrade(&session));
        session
    }

    pub fn sessions(&self) -> Vec<Arc<Session>> {
        let sessions = lock(&self.sessions).clone();
        sessions
            .iter()
            .filter_map(Weak::upgrade)
            .filter(|session| !session.ended.is_cancelled())
            .collect()
    }

    pub fn connect(self: &Arc<Self>) -> Connection {
        let number = self.connection_count.fetch_add(1, Ordering::Relaxed) + 1;
        self.recorder
            .record(ServerEvent::Connected { connection: number });
        Connection {
            server: self.clone(),
            number,
        }
    }

    /// Tries `condition` after each change of the sessions, for at most `patience`.
    pub async fn until(&self, patience: Duration, mut condition: impl FnMut() -> bool) -> bool {
        let wait = async {
            loop {
                let changed = self.changed.notified();
                if condition() {
                    return;
                }
                changed.await;
            }
        };
        tokio::time::timeout(patience, wait).await.is_ok()
    }

    /// Waits for [`Self::release`].
    pub async fn hold(&self) {
        let (release, released) = oneshot::channel();
        lock(&self.held).push(release);
        self.changed.notify_waiters();
        let _ = released.await;
    }

    /// Returns whether anything was held.
    pub fn release(&self) -> bool {
        let held = std::mem::take(&mut *lock(&self.held));
        held.into_iter()
            .filter_map(|release| release.send(()).ok())
            .count()
            > 0
    }

    /// Waits as the faults `delay`, `hold` and `hang` say.
    pub async fn stall(&self, plan: &Plan) {
        self.jitter.pause().await;
        for effect in plan.effects() {
            if let Effect::Delay(delay) = effect {
                tokio::time::sleep(*delay).await;
            }
        }
        if plan.has(Kind::Hold) {
            self.hold().await;
        }
        if plan.has(Kind::Hang) {
            std::future::pending::<()>().await;
        }
    }
}

/// Records the end of a connection when dropped.
pub struct Connection {
    server: Arc<Server>,
    pub number: u64,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.server.recorder.record(ServerEvent::Disconnected {
            connection: self.number,
        });
    }
}
