//! One request from arrival to reply, with the faults laid over it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::dispatch::Route;
use super::faults::Plan;
use super::outlet::{Data, Outlet, Output, Role};
use super::placeholders::{Scope, filler};
use super::rpc::RpcError;
use super::session::{Handshake, Pending, Session};
use super::spec::effect::{Effect, Kind};
use super::{Revision, engine, rpc};

pub struct Exchange {
    pub session: Arc<Session>,
    pub request: Value,
    pub route: Route,
    pub serial: u64,
    cancelled: CancellationToken,
    /// False if it is dropped half-way, with its session.
    has_run: bool,
}

impl Exchange {
    pub fn begin(session: &Arc<Session>, request: Value, route: Route) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        let cancelled = CancellationToken::new();
        session.state().pending.push(Pending {
            serial,
            id: request["id"].clone(),
            cancelled: cancelled.clone(),
            related: route.related.clone(),
            filter: None,
        });
        if let Some(token) = rpc::progress_token(&request) {
            let tokens = &mut session.state().progress_tokens;
            tokens.insert(token.clone(), cancelled.clone());
        }
        session.server.changed.notify_waiters();
        Self {
            session: session.clone(),
            request,
            route,
            serial,
            cancelled,
            has_run: false,
        }
    }

    pub fn id(&self) -> &Value {
        &self.request["id"]
    }

    pub fn params(&self) -> &Value {
        &self.request["params"]
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope::of(&self.session).with(&self.request, &self.route.headers)
    }

    /// Sends a message that comes before the reply.
    pub fn send(&self, message: Value) {
        self.session.send(&self.route.related, message);
    }

    pub async fn run(mut self, plan: Plan) {
        make_noise(&self.session, &self.route.related, &plan, self.scope());
        if plan.has(Kind::DropStream) {
            self.route.reply.push(Output::DropStream);
        }
        let reply = if plan.has(Kind::Late) {
            self.cancelled.cancelled().await;
            self.produce(&plan).await
        } else {
            tokio::select! {
                biased;
                () = self.cancelled.cancelled() => None,
                reply = self.produce(&plan) => reply,
            }
        };
        if let Some(reply) = reply {
            // The client may use it again as soon as it has the reply.
            self.free_progress_token();
            self.deliver(reply, &plan);
        }
        self.has_run = true;
    }

    fn free_progress_token(&self) {
        if let Some(token) = rpc::progress_token(&self.request) {
            let tokens = &mut self.session.state().progress_tokens;
            if tokens.get(token) == Some(&self.cancelled) {
                tokens.remove(token);
            }
        }
    }

    async fn produce(&self, plan: &Plan) -> Option<Value> {
        self.session.server.stall(plan).await;
        if let Some(code) = plan.exit_code(Kind::Crash) {
            self.session.crash(&self.route.reply, code);
            return None;
        }
        let imposed = plan
            .effects_in(self.scope())
            .find_map(|(effect, scope)| match effect {
                Effect::Error(error) => Some(Err(RpcError {
                    code: error.code,
                    message: scope.text(&error.message),
                    data: error.data.as_ref().map(|data| scope.value(data)),
                })),
                Effect::Result(result) => Some(Ok(scope.value(result))),
                _ => None,
            });
        let mut reply = match (imposed, self.session.upstream.get()) {
            (Some(outcome), _) => rpc::response(self.id(), outcome),
            (None, Some(upstream)) => upstream.forward(&self.request).await?,
            (None, None) => rpc::response(self.id(), engine::respond(self).await),
        };
        for (effect, scope) in plan.effects_in(self.scope()) {
            if let (Effect::Patch(patch), Some(result)) = (effect, reply.get_mut("result")) {
                rpc::merge(result, &scope.value(patch));
            }
        }
        if let Some(Effect::Oversized(size)) =
            plan.effects().find(|it| it.kind() == Kind::Oversized)
        {
            let padding = json!({"mcp-rig/padding": filler(size.0)});
            let patch = match reply.get("result") {
                Some(_) => json!({"result": {"_meta": padding}}),
                None => json!({"error": {"data": padding}}),
            };
            rpc::merge(&mut reply, &patch);
        }
        Some(reply)
    }

    fn deliver(&self, reply: Value, plan: &Plan) {
        let (session, outlet) = (&self.session, &self.route.reply);
        let mut bytes = rpc::encode(&reply);
        let mut role = Role::Reply(reply["error"]["code"].as_i64());
        let dies_mid_reply = plan.exit_code(Kind::CrashMidReply);
        let exit = dies_mid_reply.or(plan.exit_code(Kind::CrashAfterReply));
        let is_cut = dies_mid_reply.is_some() || plan.has(Kind::Malformed);
        let is_doubled = dies_mid_reply.is_none() && plan.has(Kind::Duplicate);
        if is_cut {
            bytes.truncate(bytes.len() / 2);
        } else {
            self.learn_from(&reply);
        }
        if dies_mid_reply.is_some() {
            role = Role::Fragment;
        }
        let byte_by_byte = plan.has(Kind::ByteByByte);
        let emit = |reply: Value, bytes: Vec<u8>, role| {
            if is_cut {
                session.server.recorder.raw(false, &bytes);
            } else {
                session.server.recorder.sent(session.number, reply);
            }
            outlet.push(Output::Data(Data {
                bytes,
                role,
                byte_by_byte,
            }));
        };
        if is_doubled {
            // Not marked as the reply, so that HTTP answers with a stream, which can hold both.
            emit(reply.clone(), bytes.clone(), Role::Other);
        }
        emit(reply, bytes, role);
        if let Some(code) = exit {
            session.crash(outlet, code);
        }
    }

    /// The session follows what the client is told, also by a real server or a fault.
    fn learn_from(&self, reply: &Value) {
        let is_handshake = rpc::method(&self.request) == "initialize";
        let Some(result) = reply.get("result") else {
            self.session.state().is_refused |= is_handshake;
            return;
        };
        if is_handshake {
            self.session
                .server
                .was_greeted
                .store(true, Ordering::SeqCst);
            self.session.state().handshake = Some(Handshake {
                revision: result["protocolVersion"].as_str().and_then(Revision::parse),
                client_capabilities: self.params()["capabilities"].clone(),
                server_capabilities: result["capabilities"].clone(),
            });
        } else if rpc::stateless_version(&self.request).is_some()
            && rpc::method(&self.request) != "server/discover"
        {
            self.session.state().is_stateless = true;
            self.session.server.rounds.note(&self.request, result);
        }
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        let server = &self.session.server;
        // There, closing the stream is how a client cancels.
        let is_stateless_http =
            server.web().is_some() && rpc::stateless_version(&self.request).is_some();
        if is_stateless_http && !self.has_run && !server.closing.is_cancelled() {
            let method = rpc::method(&self.request);
            let text = format!("the stream of `{method}` closed before its reply");
            server.recorder.remark("stream", text);
        }
        self.free_progress_token();
        self.session.state().pending.remove(self.serial);
        server.changed.notify_waiters();
    }
}

/// Writes what the faults put before a reply, or at the start.
pub fn make_noise(session: &Session, outlet: &Outlet, plan: &Plan, scope: Scope) {
    for effect in plan.effects() {
        if let Effect::StderrFlood(size) = effect {
            outlet.push(Output::Stderr(filler(size.0).into()));
        }
    }
    for (effect, scope) in plan.effects_in(scope) {
        match effect {
            Effect::Stderr(text) => {
                let text = scope.text(text);
                session.server.recorder.remark("stderr", &text);
                outlet.push(Output::Stderr(format!("{text}\n").into()));
            }
            Effect::RawLine(line) => session.send_raw(outlet, scope.wire_text(line).as_bytes()),
            Effect::Initialized => {
                session.send(outlet, rpc::notification("notifications/initialized", None))
            }
            Effect::Notify(notification) => session.send(outlet, scope.notification(notification)),
            Effect::Request(request) => {
                drop(session.ask(outlet, &scope.request(request), scope.id))
            }
            Effect::WrongId if let Some(id) = scope.id => {
                session.send(outlet, rpc::response(&other_id(id), Ok(json!({}))));
            }
            _ => {}
        }
    }
}

/// An id of the same type that the client is unlikely ever to use.
fn other_id(id: &Value) -> Value {
    match id {
        Value::String(text) => json!(format!("not-{text}")),
        _ => json!(id.as_i64().unwrap_or_default().wrapping_add(1_000_000)),
    }
}
