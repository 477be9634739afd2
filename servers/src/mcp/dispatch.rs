//! Takes in what a client sends, on any transport.

use std::sync::Arc;

use serde_json::Value;

use super::exchange::{self, Exchange};
use super::faults::{Occasion, Plan};
use super::outlet::{Data, Outlet, Output, Role};
use super::placeholders::Scope;
use super::recorder::Recorder;
use super::rpc::{self, Kind, RpcError};
use super::session::Session;
use super::spec::effect;
use super::{Revision, rules};
use crate::journal::Headers;

/// How a message arrived, and where what it causes goes.
#[derive(Clone)]
pub struct Route {
    pub reply: Outlet,
    /// For what is sent before the reply.
    pub related: Outlet,
    pub headers: Arc<Headers>,
}

impl Route {
    pub fn through(outlet: &Outlet) -> Self {
        Self {
            reply: outlet.clone(),
            related: outlet.clone(),
            headers: Arc::default(),
        }
    }
}

pub fn parse(recorder: &Recorder, bytes: &[u8]) -> Result<Value, RpcError> {
    serde_json::from_slice(bytes).map_err(|cause| {
        recorder.raw(true, bytes);
        recorder.violation(
            "malformed-json",
            format!("the client sent something that is not JSON: {cause}"),
        );
        RpcError::new(rpc::PARSE_ERROR, format!("not JSON: {cause}"))
    })
}

pub fn refuse(session: &Session, outlet: &Outlet, id: &Value, error: RpcError) {
    let role = Role::Reply(Some(error.code));
    session.send_as(outlet, rpc::response(id, Err(error)), role);
}

/// `plan` holds the message's faults if the transport has chosen them already.
pub fn receive(session: &Arc<Session>, message: Value, route: Route, plan: Option<Plan>) {
    match message {
        Value::Array(batch)
            if !batch.is_empty() && session.revision() == Some(Revision::V2025_03_26) =>
        {
            receive_batch(session, batch, route);
        }
        Value::Array(_) => reject(
            session,
            &message,
            &route,
            "only revision 2025-03-26 has batches, and none is empty",
        ),
        _ => receive_one(session, message, route, plan),
    }
}

fn reject(session: &Session, message: &Value, route: &Route, reason: &str) {
    session.server.recorder.raw(true, &rpc::encode(message));
    session.server.recorder.violation("invalid-message", reason);
    let id = Some(&message["id"])
        .filter(|id| rpc::is_id(id))
        .unwrap_or(&Value::Null);
    refuse(
        session,
        &route.reply,
        id,
        RpcError::new(rpc::INVALID_REQUEST, reason),
    );
}

fn receive_one(session: &Arc<Session>, message: Value, route: Route, plan: Option<Plan>) {
    let server = &session.server;
    let kind = match rpc::classify(&message) {
        Ok(kind) => kind,
        Err(reason) => return reject(session, &message, &route, reason),
    };
    server
        .recorder
        .received(session.number, &message, &route.headers);
    let plan = plan.unwrap_or_else(|| {
        let inert = match session.process.get() {
            Some(_) => &[],
            // Only a part of a batch comes without a plan, and it has no HTTP response of its own.
            None if server.web().is_some() => effect::PREEMPTING,
            None => effect::NEED_A_PROCESS,
        };
        server.fire_without(Occasion::Message(&message), inert)
    });
    match kind {
        Kind::Request => {
            rules::check_request(session, &message);
            let exchange = Exchange::begin(session, message, route);
            server.spawn_eagerly(&session.ended, exchange.run(plan));
        }
        Kind::Notification => {
            rules::check_notification(session, &message);
            note(session, &message);
            server.spawn_eagerly(
                &session.ended,
                pass_on(session.clone(), message, route, plan),
            );
        }
        Kind::Response => take_answer(session, message),
    }
}

fn note(session: &Session, notification: &Value) {
    let mut state = session.state();
    match rpc::method(notification) {
        "notifications/initialized" => state.is_initialized = true,
        "notifications/cancelled" => {
            let id = &notification["params"]["requestId"];
            state
                .pending
                .with_id(id)
                .for_each(|pending| pending.cancelled.cancel());
        }
        _ => {}
    }
}

async fn pass_on(session: Arc<Session>, notification: Value, route: Route, plan: Plan) {
    // A notification has no stream of its own.
    let scope = Scope::of(&session).with(&notification, &route.headers);
    exchange::make_noise(&session, &session.outlet, &plan, scope);
    session.server.stall(&plan).await;
    if let Some(code) = plan.exit_code(effect::Kind::Crash) {
        session.crash(&route.reply, code);
    } else if let Some(upstream) = session.upstream.get() {
        upstream.send(notification);
    }
}

fn take_answer(session: &Session, response: Value) {
    let question = session
        .state()
        .questions
        .remove(&response["id"].to_string());
    match (question, session.upstream.get()) {
        (Some(question), _) => {
            rules::check_response(session, &response, Some(&question.method));
            let _ = question.answer.send(response);
        }
        (None, Some(upstream)) => {
            rules::check_response(
                session,
                &response,
                upstream.take_question(&response["id"]).as_deref(),
            );
            upstream.send(response);
        }
        (None, None) => rules::check_response(session, &response, None),
    }
}

fn receive_batch(session: &Arc<Session>, batch: Vec<Value>, route: Route) {
    let (mut collector, mut outputs) = Outlet::new();
    collector.audience = route.reply.audience.clone();
    for message in batch {
        receive_one(
            session,
            message,
            Route {
                reply: collector.clone(),
                ..route.clone()
            },
            None,
        );
    }
    drop(collector);
    session.server.spawn_eagerly(
        &session.ended,
        tokio::task::unconstrained(async move {
            let (mut replies, mut is_slow, mut exit) = (Vec::new(), false, None);
            while let Some(output) = outputs.recv().await {
                match output {
                    Output::Data(Data {
                        bytes,
                        role: Role::Reply(_),
                        byte_by_byte,
                    }) => {
                        replies.push(bytes);
                        is_slow |= byte_by_byte;
                    }
                    Output::Exit(_) => {
                        exit = Some(output);
                        break;
                    }
                    other => route.reply.push(other),
                }
            }
            if !replies.is_empty() {
                route.reply.push(Output::Data(Data {
                    bytes: [&b"["[..], &replies.join(&b','), b"]"].concat(),
                    role: Role::Reply(None),
                    byte_by_byte: is_slow,
                }));
            }
            exit.into_iter().for_each(|exit| route.reply.push(exit));
        }),
    );
}
