//! One connection to a server: the handshake, its tools, and calls.

mod library;
mod stateless;
mod tasks;

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use rmcp::model::{ProtocolVersion, ServerResult};
use rmcp::service::{
    ClientInitializeError, ClientLifecycleMode, ClientServiceExt, PeerRequestOptions,
    RequestHandle, RunningService,
};
use rmcp::{RoleClient, ServiceError};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use self::stateless::Refusal;
use super::Server;
use super::handler::Handler;
use super::wire::{PROBE, Wire};
use crate::bugs;
use crate::config::Transport;

const SETUP_TIMEOUT: Duration = Duration::from_secs(10);
const CALL_TIMEOUT: Duration = Duration::from_secs(60);
/// Progress extends a request, but not beyond this many times its timeout.
const MAX_TIMEOUTS: u32 = 4;
/// The silence after `server/discover` that marks a server as an older one.
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);
/// Keeps a server that announces a change in every listing from making the client spin.
const RELIST_GAP: Duration = Duration::from_millis(200);
const MAX_PAGES: usize = 1000;

#[derive(Clone)]
pub struct Tool {
    pub name: String,
    pub description: String,
    pub schema: Value,
    /// As the server listed it.
    pub definition: Value,
}

pub struct Session {
    service: RunningService<RoleClient, Arc<Handler>>,
    setup_timeout: Duration,
    call_timeout: Duration,
    tools: Mutex<Vec<Arc<Tool>>>,
    /// The number of announced changes that `tools` reflects. Held during a listing.
    listed: tokio::sync::Mutex<u64>,
    /// When `tools` goes stale, on a revision that says so.
    expiry: Mutex<Option<Instant>>,
    called: AtomicBool,
    /// The tools that can run as tasks.
    task_tools: Mutex<HashSet<String>>,
}

impl Session {
    pub async fn open(server: &Server, mut wire: Wire, earlier_failures: usize) -> Result<Self> {
        let setup_timeout = bugs::setup_timeout(server.config.timeout.unwrap_or(SETUP_TIMEOUT));
        let call_timeout = bugs::call_timeout(server.config.timeout.unwrap_or(CALL_TIMEOUT));
        // The earlier attempts may have mistaken a slow modern server for an older one.
        wire.probe_timeout =
            bugs::probe_timeout(setup_timeout.min(PROBE_TIMEOUT * (earlier_failures as u32 + 1)));
        wire.initialize_timeout = setup_timeout;
        let lifecycle = match server.config.transport {
            Transport::Sse(_) => ClientLifecycleMode::Initialize,
            _ if server.died_of_probe.swap(false, Ordering::Relaxed) => {
                ClientLifecycleMode::Initialize
            }
            _ => ClientLifecycleMode::Auto {
                preferred_versions: vec![ProtocolVersion::V_2026_07_28],
                legacy_version: None,
            },
        };
        let handler = Handler::new(server, wire.link.closed.clone());
        // The wire times the two requests; this also covers the notification that follows them.
        let handshake = timeout(
            3 * setup_timeout,
            handler.serve_with_lifecycle(wire, lifecycle),
        );
        let service = handshake
            .await
            .context("the handshake timed out")?
            .inspect_err(|error| stateless::note_fatal_probe(server, error))
            .map_err(explain_handshake)?;
        let (tools, listed, expiry, called) = Default::default();
        let session = Self {
            service,
            setup_timeout,
            call_timeout,
            tools,
            listed,
            expiry,
            called,
            task_tools: Mutex::default(),
        };
        session.subscribe().await;
        if session.capabilities().get("tools").is_some() {
            session.list_tools().await.context("tools/list failed")?;
        }
        Ok(session)
    }

    pub fn tools(&self) -> Vec<Arc<Tool>> {
        self.tools.lock().expect("no holder panics").clone()
    }

    pub fn is_closed(&self) -> bool {
        self.handler().closed.is_cancelled()
    }

    pub fn was_called(&self) -> bool {
        self.called.load(Ordering::Relaxed)
    }

    pub async fn call(&self, tool: &str, arguments: Value) -> Result<Value> {
        self.called.store(true, Ordering::Relaxed);
        let first = json!({"name": tool, "arguments": arguments});
        if self.runs_as_task(tool) {
            return self.call_as_task(first).await;
        }
        let result = self.request_with_input("tools/call", first).await?;
        let readable = result.is_object() && result.get("content").is_none_or(Value::is_array);
        ensure!(readable, "the server's result is malformed");
        Ok(result)
    }

    /// Sends a request without effect. If the server is gone, the transport then ends the session.
    pub async fn touch(&self) {
        let method = if self.is_modern() { PROBE } else { "ping" };
        let _ = self.request(method, json!({}), PROBE_TIMEOUT).await;
    }

    /// Keeps the tools up to date until the connection ends.
    pub async fn follow_changes(&self) {
        let mut changes = self.handler().tool_changes.subscribe();
        let following = async {
            loop {
                if self.refresh_tools().await {
                    sleep(RELIST_GAP).await;
                }
                let _ = changes.changed().await;
            }
        };
        self.handler().closed.run_until_cancelled(following).await;
    }

    /// Lists the tools again if the server has announced a change, and says whether it had.
    pub async fn refresh_tools(&self) -> bool {
        let mut listed = self.listed.lock().await;
        let announced = *self.handler().tool_changes.borrow();
        if *listed == announced {
            return false;
        }
        if let Err(error) = self.list_tools().await {
            self.warn(&format!(
                "keeps its earlier tools, because tools/list failed: {error:#}"
            ));
        }
        *listed = announced;
        true
    }

    /// Reads the tools one by one, so that a malformed one costs no other.
    async fn list_tools(&self) -> Result<()> {
        let (mut tools, mut names, mut cursors) = (Vec::new(), HashSet::new(), HashSet::new());
        let mut params = json!({});
        loop {
            let page = self
                .request("tools/list", params, bugs::list_timeout(self.setup_timeout))
                .await?;
            self.note_expiry(&page, cursors.is_empty());
            for tool in page["tools"]
                .as_array()
                .context("the result has no list of tools")?
            {
                self.note_execution(tool);
                match tool["name"].as_str().filter(|name| !name.is_empty()) {
                    Some(name) if names.insert(name.to_owned()) => tools.push(Arc::new(Tool {
                        name: name.to_owned(),
                        description: tool["description"].as_str().unwrap_or_default().to_owned(),
                        schema: tool["inputSchema"].clone(),
                        definition: tool.clone(),
                    })),
                    Some(name) => self.warn(&format!("lists {name} twice; the first is used.")),
                    None => self.warn("lists a tool without a name, which is skipped."),
                }
            }
            let Some(cursor) = page["nextCursor"].as_str() else {
                break;
            };
            if !cursors.insert(cursor.to_owned()) || cursors.len() >= MAX_PAGES {
                self.warn("has a list of tools that never ends; the pages so far are used.");
                break;
            }
            params = json!({"cursor": cursor});
        }
        *self.tools.lock().expect("no holder panics") = tools;
        Ok(())
    }

    /// Since 2026-07-28 a server announces changes only to those who ask.
    async fn subscribe(&self) {
        if !self.is_modern() || self.capabilities()["tools"]["listChanged"] != true {
            return;
        }
        let filter = serde_json::from_value(json!({"toolsListChanged": true}))
            .expect("the literal is valid");
        let Ok(Ok(mut changes)) = timeout(self.setup_timeout, self.service.listen(filter)).await
        else {
            return self.warn("did not accept a subscription to changes of its tools.");
        };
        let handler = self.service.service().clone();
        tokio::spawn(async move {
            while let Ok(Some(_)) = changes.next().await {
                handler.note_tool_change();
            }
        });
    }

    /// Times out after `limit` without progress or an open form.
    async fn request(&self, method: &str, params: Value, limit: Duration) -> Result<Value> {
        let request = match params.get("task") {
            Some(_) => tasks::untyped(method, params),
            None => serde_json::from_value(json!({"method": method, "params": params}))?,
        };
        let sending = self
            .service
            .send_cancellable_request(request, PeerRequestOptions::no_options());
        let mut open = OpenRequest::new(sending.await.map_err(explain)?, self.handler());
        let mut activity = self.handler().activity.subscribe();
        let mut last_moment = Instant::now() + limit * MAX_TIMEOUTS;
        loop {
            let user_is_answering = activity.borrow_and_update().open_forms > 0;
            tokio::select! {
                biased;
                reply = open.reply() => return Ok(json!(reply.map_err(explain)?)),
                () = sleep_until(last_moment), if !user_is_answering => break,
                _ = activity.changed() => {}
                () = sleep(limit), if !user_is_answering => break,
            }
            if user_is_answering {
                last_moment = Instant::now() + limit * MAX_TIMEOUTS;
            }
        }
        open.reason = "timed out";
        bail!("timed out after {limit:?}")
    }

    fn handler(&self) -> &Handler {
        self.service.service()
    }

    fn capabilities(&self) -> Value {
        json!(
            self.service
                .peer_info()
                .as_ref()
                .map(|info| &info.capabilities)
        )
    }

    fn is_modern(&self) -> bool {
        self.service
            .peer_info()
            .is_some_and(|info| !info.protocol_version.has_initialize())
    }

    fn warn(&self, predicate: &str) {
        self.handler()
            .ui
            .line(format!("Warning: {} {predicate}", self.handler().server));
    }
}

/// Tells the server when the client stops waiting for a reply.
struct OpenRequest<'a> {
    handle: Option<RequestHandle<RoleClient>>,
    handler: &'a Handler,
    answered: bool,
    reason: &'static str,
}

impl<'a> OpenRequest<'a> {
    fn new(handle: RequestHandle<RoleClient>, handler: &'a Handler) -> Self {
        handler
            .activity
            .send_modify(|activity| _ = activity.requests.insert(handle.progress_token.clone()));
        Self {
            handle: Some(handle),
            handler,
            answered: false,
            reason: "cancelled by the user",
        }
    }

    async fn reply(&mut self) -> Result<ServerResult, ServiceError> {
        let reply = (&mut self.handle.as_mut().expect("only drop takes it").rx).await;
        self.answered = true;
        reply.unwrap_or(Err(ServiceError::TransportClosed))
    }
}

impl Drop for OpenRequest<'_> {
    fn drop(&mut self) {
        let Some(handle) = self.handle.take() else {
            return;
        };
        self.handler
            .activity
            .send_modify(|activity| _ = activity.requests.remove(&handle.progress_token));
        if !self.answered {
            tokio::spawn(handle.cancel(Some(self.reason.to_owned())));
        }
    }
}

fn explain(error: ServiceError) -> anyhow::Error {
    match error {
        ServiceError::McpError(error) => Refusal(error).into(),
        ServiceError::TransportClosed => anyhow!("the server disconnected"),
        ServiceError::TransportSend(failure) => anyhow!("{}", failure.error),
        other => other.into(),
    }
}

fn explain_handshake(error: ClientInitializeError) -> anyhow::Error {
    match error {
        ClientInitializeError::LegacyFallbackFailed { fallback, .. } => {
            explain_handshake(*fallback)
        }
        ClientInitializeError::JsonRpcError(error) => {
            anyhow!("the handshake failed: {}", error.message)
        }
        ClientInitializeError::NoCompatibleProtocolVersion {
            server_supported, ..
        } => {
            anyhow!(
                "unsupported protocol version: the server speaks {}",
                json!(server_supported)
            )
        }
        other => anyhow!("the handshake failed: {other}"),
    }
}
