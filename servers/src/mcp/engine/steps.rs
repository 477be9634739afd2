//! What a call does before it returns: progress, logs, and questions to the client.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Call;
use crate::mcp::outlet::Output;
use crate::mcp::placeholders::Scope;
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
    /// The method and the item that this state belongs to.
    owner: String,
}

impl Progress {
    pub(super) fn new(call: Call, item: &Item, count: usize) -> Self {
        Self {
            count,
            answers: Vec::new(),
            steps_done: 0,
            owner: owner(call, item),
        }
    }

    pub(super) fn resume(call: Call, item: &Item) -> Result<Option<Self>, RpcError> {
        let (state, responses) = (&call.params["requestState"], &call.params["inputResponses"]);
        let has_answers = responses.as_object().is_some_and(|it| !it.is_empty());
        if !call.is_stateless || (state.is_null() && !has_answers) {
            return Ok(None);
        }
        let (recorder, id) = (&call.server.recorder, call.exchange.id());
        let retried = call.server.rounds.retried_by(&call.exchange.request);
        if retried == Some(crate::mcp::rounds::identity(&call.exchange.request)) {
            let text = format!("a retry has the id {id} of the request that needed input");
            recorder.violation("reused-id", text);
        }
        let bytes = state
            .as_str()
            .and_then(|state| BASE64_URL_SAFE_NO_PAD.decode(state).ok());
        let Some(mut progress) = bytes
            .and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok())
            .filter(|progress| progress.owner == owner(call, item))
        else {
            // The round was written by hand, as a result or a fault.
            if retried.is_some() {
                return Ok(None);
            }
            let text = "`requestState` is not what the server sent for this request";
            recorder.violation("request-state", text);
            return Err(RpcError::invalid_params(text));
        };
        // Without an answer, the same question is asked again.
        if let Some(answer) = responses.get(progress.input_key()) {
            progress.answers.push(answer.clone());
            progress.steps_done = progress.steps_done.saturating_add(1);
        }
        Ok(Some(progress))
    }

    pub(super) fn scope<'a>(&'a self, call: Call<'a>, arguments: &'a Value) -> Scope<'a> {
        Scope {
            arguments: Some(arguments),
            answers: Some(&self.answers),
            count: Some(self.count as u64),
            ..call.exchange.scope()
        }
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

fn owner(call: Call, item: &Item) -> String {
    format!("{} {}", rpc::method(&call.exchange.request), item.key)
}

fn amount_of_work(steps: &[Step]) -> u64 {
    let times = |step: &Step| match step {
        Step::Work { times, .. } => u64::from(*times),
        _ => 0,
    };
    steps.iter().map(times).sum()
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
        let scope = progress.scope(call, arguments);
        let fill = |text: &Option<String>| text.as_ref().map(|text| scope.text(text));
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
                    json!({"progress": progress, "total": total, "message": fill(message)}),
                );
            }
            Step::Work { times, every } => {
                // Progress must rise throughout a call.
                let before = amount_of_work(&item.steps[..progress.steps_done]);
                let total = amount_of_work(&item.steps);
                for done in before..before + u64::from(*times) {
                    report_progress(call, json!({"progress": done, "total": total}));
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
                    json!({"level": level, "logger": fill(logger), "data": scope.value(data)}),
                );
            }
            Step::Notify(notification) => exchange.send(scope.notification(notification)),
            // The stateless revision has no ping.
            Step::Request(request) if call.is_stateless && request.method == "ping" => {}
            Step::Request(request) => {
                let request = scope.request(request);
                require_capability(call, &request)?;
                if call.is_stateless {
                    return Ok(Some(progress.input_required(&request)));
                }
                let (session, stream) = (&exchange.session, &exchange.route.related);
                let response = match call.task {
                    Some(task) => task.ask(session, request).await,
                    None => (session.ask(stream, &request, Some(exchange.id())).await)
                        .unwrap_or_default(),
                };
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
    let declared = if call.is_stateless {
        call.params["_meta"][meta::CAPABILITIES]
            .get(capability)
            .cloned()
    } else {
        let state = call.exchange.session.state();
        let handshake = state.handshake.as_ref();
        handshake.and_then(|handshake| handshake.client_capabilities.get(capability).cloned())
    };
    let params = request.params.as_ref().unwrap_or(&Value::Null);
    let has = |part: &str| declared.as_ref().is_some_and(|it| it.get(part).is_some());
    let wants_tools = !params["tools"].is_null() || !params["toolChoice"].is_null();
    let part = match capability {
        "elicitation" if params["mode"] == "url" => (!has("url")).then_some("url"),
        // An `elicitation` that names no mode stands for forms.
        "elicitation" if has("url") && !has("form") => Some("form"),
        "sampling" if wants_tools && !has("tools") => Some("tools"),
        _ => None,
    };
    let (name, required) = match part {
        Some(part) => (format!("{capability}.{part}"), json!({part: {}})),
        None if declared.is_some() => return Ok(()),
        None => (capability.to_owned(), json!({})),
    };
    let message = format!("the client did not declare the capability `{name}`");
    Err(RpcError::new(rpc::MISSING_CAPABILITY, message)
        .with_data(json!({"requiredCapabilities": {capability: required}})))
}
