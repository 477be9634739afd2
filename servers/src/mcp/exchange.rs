//! One request from arrival to reply, with the faults laid over it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::dispatch::Route;
use super::engine::{self, filler};
use super::faults::Plan;
use super::outlet::{Data, Outlet, Output, Role};
use super::session::{Handshake, Pending, Session};
use super::{Revision, rpc};

pub struct Exchange {
    pub session: Arc<Session>,
    pub request: Value,
    pub route: Route,
    pub serial: u64,
    cancelled: CancellationToken,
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
        session.server.changed.notify_waiters();
        Self {
            session: session.clone(),
            request,
            route,
            serial,
            cancelled,
        }
    }

    pub fn id(&self) -> &Value {
        &self.request["id"]
    }

    pub fn params(&self) -> &Value {
        &self.request["params"]
    }

    /// Sends a message that comes before the reply.
    pub fn send(&self, message: Value) {
        self.session.send(&self.route.related, message);
    }

    pub async fn run(self, plan: Plan) {
        make_noise(&self.session, &self.route.related, &plan, Some(self.id()));
        if plan.any(|fault| fault.drop_stream) {
            self.route.reply.push(Output::DropStream);
        }
        let reply = if plan.any(|fault| fault.late) {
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
            self.deliver(reply, &plan);
        }
    }

    async fn produce(&self, plan: &Plan) -> Option<Value> {
        self.session.server.stall(plan).await;
        if let Some(code) = plan.first(|fault| fault.crash) {
            self.session.crash(&self.route.reply, code);
            return None;
        }
        let imposed = plan.first(|fault| {
            fault
                .error
                .clone()
                .map(Err)
                .or_else(|| fault.result.clone().map(Ok))
        });
        let mut reply = match (imposed, self.session.upstream.get()) {
            (Some(outcome), _) => rpc::response(self.id(), outcome),
            (None, Some(upstream)) => upstream.forward(&self.request).await?,
            (None, None) => rpc::response(self.id(), engine::respond(self).await),
        };
        if let Some(result) = reply.get_mut("result") {
            plan.iter()
                .filter_map(|fault| fault.patch.as_ref())
                .for_each(|patch| rpc::merge(result, patch));
        }
        if let Some(size) = plan.first(|fault| fault.oversized) {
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
        let dies_mid_reply = plan.first(|fault| fault.crash_mid_reply);
        let exit = dies_mid_reply.or(plan.first(|fault| fault.crash_after_reply));
        let is_cut = dies_mid_reply.is_some() || plan.any(|fault| fault.malformed);
        let is_doubled = dies_mid_reply.is_none() && plan.any(|fault| fault.duplicate);
        if is_cut {
            bytes.truncate(bytes.len() / 2);
        } else {
            self.learn_from(&reply);
        }
        if dies_mid_reply.is_some() {
            role = Role::Fragment;
        }
        let byte_by_byte = plan.any(|fault| fault.byte_by_byte);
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
        }
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        self.session
            .state()
            .pending
            .retain(|pending| pending.serial != self.serial);
        self.session.server.changed.notify_waiters();
    }
}

/// Writes what the faults put before a reply, or at the start. `pending` is the request's id.
pub fn make_noise(session: &Session, outlet: &Outlet, plan: &Plan, pending: Option<&Value>) {
    for fault in plan.iter() {
        if let Some(size) = fault.stderr_flood {
            outlet.push(Output::Stderr(filler(size.0).into()));
        }
        if let Some(text) = &fault.stderr {
            session.server.recorder.remark("stderr", text);
            outlet.push(Output::Stderr(format!("{text}\n").into()));
        }
        if let Some(line) = &fault.raw_line {
            session.send_raw(outlet, line.as_bytes());
        }
        if fault.initialized {
            session.send(outlet, rpc::notification("notifications/initialized", None));
        }
        if let Some(notification) = &fault.notify {
            session.send(
                outlet,
                rpc::notification(&notification.method, notification.params.clone()),
            );
        }
        if let Some(request) = &fault.request {
            drop(session.ask(outlet, request, pending));
        }
        if let (true, Some(id)) = (fault.wrong_id, pending) {
            session.send(outlet, rpc::response(&other_id(id), Ok(json!({}))));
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
