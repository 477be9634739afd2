//! What a call does before it returns: progress, logs, and questions to the client.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Call;
use super::template::Scope;
use crate::mcp::outlet::Output;
use crate::mcp::rpc::{self, RpcError, meta};
use crate::mcp::rules;
use crate::mcp::spec::{Item, LogLevel, Request, Step};

/// How far a call has come. A stateless client carries it from round to round as `requestState`.
#[derive(Deserialize, Serialize)]
pub struct Progress {
    /// Which use of the item this is, from 1.
    pub count: usize,
    pub answers: Vec<Value>,
    steps_done: usize,
}

impl Progress {
    pub fn new(count: usize) -> Self {
        Self {
            count,
            answers: Vec::new(),
            steps_done: 0,
        }
    }

    pub(super) fn resume(call: Call) -> Result<Option<Self>, RpcError> {
        let (state, responses) = (&call.params["requestState"], &call.params["inputResponses"]);
        if !call.is_stateless || (state.is_null() && responses.is_null()) {
            return Ok(None);
        }
        let bytes = state
            .as_str()
            .and_then(|state| BASE64_URL_SAFE_NO_PAD.decode(state).ok());
        let Some(mut progress) =
            bytes.and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok())
        else {
            let text = "`requestState` is not what the server sent";
            call.server.recorder.violation("request-state", text);
            return Err(RpcError::invalid_params(text));
        };
        // Without an answer, the same question is asked again.
        if let Some(answer) = responses.get(progress.input_key()) {
            progress.answers.push(answer.clone());
            progress.steps_done = progress.steps_done.saturating_add(1);
        }
        Ok(Some(progress))
    }

    fn input_key(&self) -> String {
        format!("input-{}", self.answers.len() + 1)
    }

    fn input_required(&self, request: &Request) -> Value {
        let mut input = json!({"method": request.method});
        if let Some(params) = &request.params {
            input["params"] = params.clone();
        }
        json!({
            "resultType": "input_required",
            "inputRequests": {self.input_key(): input},
            "requestState": BASE64_URL_SAFE_NO_PAD.encode(rpc::encode(&json!(self))),
        })
    }
}

/// Returns an input-required result if a stateless call cannot go on without the client.
pub(super) async fn run(
    call: Call<'_>,
    item: &Item,
    arguments: &Value,
    progress: &mut Progress,
) -> Result<Option<Value>, RpcError> {
    let (exchange, server) = (call.exchange, call.server);
    while let Some(step) = item.steps.get(progress.steps_done) {
        let scope = Scope {
            exchange,
            arguments,
            progress,
        };
        let fill = |params: &Option<Value>| params.as_ref().map(|params| scope.fill(params));
        match step {
            Step::Wait(duration) => tokio::time::sleep(*duration).await,
            Step::Hold(true) => server.hold().await,
            Step::Progress {
                progress,
                total,
                message,
            } => {
                report_progress(
                    call,
                    json!({"progress": progress, "total": total, "message": message}),
                );
            }
            Step::Work { times, every } => {
                for done in 1..=*times {
                    report_progress(call, json!({"progress": done - 1, "total": times}));
                    tokio::time::sleep(*every).await;
                }
            }
            Step::Log {
                level,
                logger,
                data,
            } => {
                log(
                    call,
                    *level,
                    json!({"level": level, "logger": logger, "data": scope.fill(data)}),
                );
            }
            Step::Notify(notification) => exchange.send(rpc::notification(
                &notification.method,
                fill(&notification.params),
            )),
            // The stateless revision has no ping.
            Step::Request(request) if call.is_stateless && request.method == "ping" => {}
            Step::Request(request) => {
                let request = Request {
                    params: fill(&request.params),
                    ..request.clone()
                };
                require_capability(call, &request)?;
                if call.is_stateless {
                    return Ok(Some(progress.input_required(&request)));
                }
                let answer =
                    exchange
                        .session
                        .ask(&exchange.route.related, &request, Some(exchange.id()));
                let response = answer.await.unwrap_or_default();
                let failure = || json!({"error": response["error"]});
                progress
                    .answers
                    .push(response.get("result").cloned().unwrap_or_else(failure));
            }
            Step::SetTools(tools) => server.set_tools(tools),
            Step::AddTools(tools) => server.add_tools(tools),
            Step::RemoveTools(names) => {
                // On a second call they are gone already.
                if let Err(cause) = server.remove_tools(names) {
                    server
                        .recorder
                        .remark("control", format!("remove_tools: {cause}"));
                }
            }
            Step::DropStream(true) if server.spec.http.resumable && !call.is_stateless => {
                exchange.route.reply.push(Output::DropStream);
            }
            Step::Hold(false) | Step::DropStream(_) => {}
        }
        progress.steps_done += 1;
    }
    Ok(None)
}

/// Leaves out the fields that are null.
fn notify(call: Call, method: &str, fields: &Value) {
    let mut params = fields.clone();
    if let Value::Object(params) = &mut params {
        params.retain(|name, value| !value.is_null() || name == "data");
    }
    call.exchange.send(rpc::notification(method, Some(params)));
}

fn report_progress(call: Call, mut fields: Value) {
    if let Some(token) = call.params["_meta"].get("progressToken") {
        fields["progressToken"] = token.clone();
        notify(call, "notifications/progress", &fields);
    }
}

fn log(call: Call, level: LogLevel, fields: Value) {
    let least = if call.is_stateless {
        LogLevel::deserialize(&call.params["_meta"][meta::LOG_LEVEL]).ok()
    } else {
        Some(
            call.exchange
                .session
                .state()
                .log_level
                .unwrap_or(LogLevel::Debug),
        )
    };
    if least.is_some_and(|least| level >= least) {
        notify(call, "notifications/message", &fields);
    }
}

fn require_capability(call: Call, request: &Request) -> Result<(), RpcError> {
    let Some(capability) = rules::client_capability(&request.method).filter(|_| !request.force)
    else {
        return Ok(());
    };
    let is_declared = if call.is_stateless {
        call.params["_meta"][meta::CAPABILITIES]
            .get(capability)
            .is_some()
    } else {
        let state = call.exchange.session.state();
        state
            .handshake
            .as_ref()
            .is_some_and(|handshake| handshake.client_capabilities.get(capability).is_some())
    };
    if is_declared {
        return Ok(());
    }
    let message = format!("the client did not declare the capability `{capability}`");
    Err(RpcError::new(rpc::MISSING_CAPABILITY, message)
        .with_data(json!({"requiredCapabilities": {capability: {}}})))
}
