//! Keeps one server connected, and knows its true state.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, timeout_at};
use tokio_util::sync::CancellationToken;

use super::host::Host;
use super::oauth::Credentials;
use super::session::{Session, Tool};
use super::wire::{self, Wire};
use super::{legacy_sse, stdio, streamable_http};
use crate::bugs;
use crate::config::{ServerConfig, Transport};
use crate::ui::Ui;

const RETRY_PAUSES: [Duration; 3] = [
    Duration::from_millis(100),
    Duration::from_millis(200),
    Duration::from_millis(400),
];
/// How long after a failure the chat waits for the server to come back.
const RETRY_PATIENCE: Duration = Duration::from_secs(3);
/// A connection that lasts this long earns the server a fresh set of retries.
const STABLE_AFTER: Duration = Duration::from_secs(10);
/// In a row: with saved tokens, afresh, and for more scope.
const MOST_SIGN_INS: usize = 3;

#[derive(Clone)]
enum Status {
    Connecting,
    Connected(Arc<Session>),
    Retrying { cause: String, since: Instant },
    Down { cause: String },
    Stopped,
}

pub struct Server {
    pub name: String,
    pub config: ServerConfig,
    pub(super) host: Arc<Host>,
    pub(super) ui: Ui,
    /// Whether its last process ended before it had answered `server/discover`.
    pub(super) died_of_probe: AtomicBool,
    status: watch::Sender<Status>,
    credentials: Arc<Credentials>,
    reconnect: Notify,
    stop: CancellationToken,
}

/// The failures since the server last worked.
#[derive(Default)]
struct Streak {
    failures: usize,
    since: Option<Instant>,
    sign_ins: usize,
}

impl Server {
    pub(super) fn start(
        name: String,
        config: ServerConfig,
        host: Arc<Host>,
        ui: Ui,
        stop: CancellationToken,
    ) -> Arc<Self> {
        let status = watch::Sender::new(Status::Connecting);
        let (credentials, reconnect) = Default::default();
        let server = Arc::new(Self {
            name,
            config,
            host,
            ui,
            died_of_probe: AtomicBool::new(false),
            status,
            credentials,
            reconnect,
            stop,
        });
        tokio::spawn(server.clone().supervise());
        server
    }

    pub fn reconnect(&self) {
        self.status.send_replace(Status::Connecting);
        self.reconnect.notify_one();
    }

    pub fn tools(&self) -> Vec<Arc<Tool>> {
        self.session()
            .map(|session| session.tools())
            .unwrap_or_default()
    }

    pub async fn call(&self, tool: &str, arguments: Value) -> Result<Value> {
        self.ready_session()
            .await?
            .call_with_current_schema(tool, arguments)
            .await
    }

    pub async fn ready_session(&self) -> Result<Arc<Session>> {
        self.started().await;
        self.settled().await;
        match self.session() {
            Some(session) => Ok(session),
            None => bail!("{}", self.status_line()),
        }
    }

    pub(super) fn status_line(&self) -> String {
        let status = self.status.borrow().clone();
        let state = match status {
            Status::Connecting => "connecting".to_owned(),
            Status::Connected(session) => format!("connected ({} tools)", session.tools().len()),
            Status::Retrying { cause, .. } | Status::Down { cause } => {
                format!("disconnected ({cause})")
            }
            Status::Stopped => "disconnected (stopped)".to_owned(),
        };
        bugs::status_line(format!("{}: {state}", self.name))
    }

    pub(super) async fn started(&self) {
        self.wait_while(|status| matches!(status, Status::Connecting))
            .await;
    }

    pub(super) async fn settled(&self) {
        self.wait_while(
            |status| matches!(status, Status::Connected(session) if session.is_closed()),
        )
        .await;
        let status = self.status.borrow().clone();
        if let Status::Retrying { since, .. } = status {
            let back = self.wait_while(|status| matches!(status, Status::Retrying { .. }));
            let _ = timeout_at(since + RETRY_PATIENCE, back).await;
        }
        if let Some(session) = self.session() {
            session.expire_tools();
            session.refresh_tools().await;
        }
    }

    /// Streamable HTTP has no lasting connection whose end would show that the server is gone.
    pub(super) async fn check_health(&self) {
        if let (Transport::Http(_), Some(session)) = (&self.config.transport, self.session()) {
            session.touch().await;
        }
    }

    pub(super) async fn stopped(&self) {
        self.wait_while(|status| !matches!(status, Status::Stopped))
            .await;
    }

    async fn wait_while(&self, condition: impl Fn(&Status) -> bool) {
        let _ = self
            .status
            .subscribe()
            .wait_for(|status| !condition(status))
            .await;
    }

    pub(super) fn session(&self) -> Option<Arc<Session>> {
        match &*self.status.borrow() {
            Status::Connected(session) => Some(session.clone()),
            _ => None,
        }
    }

    async fn supervise(self: Arc<Self>) {
        let mut announce = false;
        while !self.stop.is_cancelled() {
            let interrupt = self.stop.child_token();
            tokio::join!(self.keep_connected(announce, &interrupt), async {
                interrupt
                    .run_until_cancelled(self.reconnect.notified())
                    .await;
                interrupt.cancel();
            });
            self.status.send_replace(Status::Connecting);
            announce = true;
        }
        self.status.send_replace(Status::Stopped);
    }

    /// Returns when it gives up or is interrupted, with the connection shut down.
    async fn keep_connected(&self, announce: bool, interrupt: &CancellationToken) {
        let mut streak = Streak::default();
        loop {
            let mut cause = self
                .connect_and_serve(announce, &mut streak, interrupt)
                .await;
            if streak.sign_ins < bugs::sign_in_limit(MOST_SIGN_INS)
                && let Some(signing_in) = self.credentials.sign_in(self)
            {
                streak.sign_ins += 1;
                match interrupt.run_until_cancelled(signing_in).await {
                    Some(Ok(())) => continue,
                    Some(Err(error)) => {
                        cause = format!("{cause}; signing in failed: {error:#}");
                        streak.failures = RETRY_PAUSES.len();
                    }
                    None => return,
                }
            }
            if interrupt.is_cancelled() {
                return;
            }
            let first = streak.since.is_none();
            let since = *streak.since.get_or_insert_with(Instant::now);
            let Some(pause) = bugs::retry_pause(RETRY_PAUSES.get(streak.failures).copied()) else {
                self.publish(Status::Down { cause }, first);
                return self
                    .ui
                    .line(format!("Gave up on {0}. Try /mcp reconnect {0}", self.name));
            };
            self.publish(Status::Retrying { cause, since }, first);
            streak.failures += 1;
            if interrupt.run_until_cancelled(sleep(pause)).await.is_none() {
                return;
            }
        }
    }

    fn publish(&self, status: Status, announce: bool) {
        self.status.send_replace(status);
        if announce {
            self.ui.line(self.status_line());
        }
    }

    /// Lasts as long as one connection, and returns why it ended.
    async fn connect_and_serve(
        &self,
        announce: bool,
        streak: &mut Streak,
        interrupt: &CancellationToken,
    ) -> String {
        let closed = interrupt.child_token();
        let (wire, link, outgoing) = wire::connect(closed.clone());
        let mut stderr = String::new();
        let transport = async {
            let _close = closed.drop_guard_ref();
            match &self.config.transport {
                Transport::Stdio(program) => {
                    stdio::run(program, &link, outgoing, &mut stderr).await
                }
                Transport::Http(endpoint) => {
                    streamable_http::run(endpoint, &self.credentials, &link, outgoing).await
                }
                Transport::Sse(endpoint) => {
                    legacy_sse::run(endpoint, &self.credentials, &link, outgoing).await
                }
            }
        };
        let session = async {
            let _close = closed.drop_guard_ref();
            self.serve(wire, announce, streak).await
        };
        let (transport, session) = tokio::join!(transport, session);
        let error = transport
            .and(session)
            .err()
            .unwrap_or_else(|| anyhow!("the connection was closed"));
        match stderr.trim() {
            "" => format!("{error:#}"),
            tail => format!("{error:#}; stderr: {tail}"),
        }
    }

    async fn serve(&self, wire: Wire, announce: bool, streak: &mut Streak) -> Result<()> {
        let session = Arc::new(Session::open(self, wire, streak.failures).await?);
        self.publish(
            Status::Connected(session.clone()),
            announce || streak.failures > 0,
        );
        let opened = Instant::now();
        session.follow_changes().await;
        if session.was_called() || opened.elapsed() > STABLE_AFTER {
            *streak = Streak::default();
        }
        Ok(())
    }
}
