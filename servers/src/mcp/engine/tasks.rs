//! Tool calls that run as tasks, as 2025-11-25 has them. A server has these once it declares `tasks`.

use std::sync::Arc;
use std::time::SystemTime;

use serde_json::{Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::{Call, Kind, library, unknown_method};
use crate::mcp::dispatch::Route;
use crate::mcp::exchange::Exchange;
use crate::mcp::outlet::Outlet;
use crate::mcp::rpc::{self, Outcome, RpcError};
use crate::mcp::session::Session;
use crate::mcp::spec::Request;

const POLL_INTERVAL_MS: u64 = 200;

pub struct Task {
    id: String,
    created: SystemTime,
    stop: CancellationToken,
    state: watch::Sender<State>,
}

struct State {
    status: &'static str,
    updated: SystemTime,
    outcome: Option<Outcome>,
    /// The serial of the newest `tasks/result`, whose stream carries the task's questions.
    awaited_by: Option<u64>,
}

impl Task {
    fn new(id: String, stop: CancellationToken) -> Self {
        let created = SystemTime::now();
        let state = watch::Sender::new(State {
            status: "working",
            updated: created,
            outcome: None,
            awaited_by: None,
        });
        Self {
            id,
            created,
            stop,
            state,
        }
    }

    fn describe(&self) -> Value {
        let state = self.state.borrow();
        let stamp = |time| humantime::format_rfc3339_millis(time).to_string();
        json!({
            "taskId": self.id,
            "status": state.status,
            "createdAt": stamp(self.created),
            "lastUpdatedAt": stamp(state.updated),
            "ttl": null,
            "pollInterval": POLL_INTERVAL_MS,
        })
    }

    /// An outcome ends the task. Returns false if it had ended before.
    fn turn(&self, status: &'static str, outcome: Option<Outcome>) -> bool {
        self.state.send_if_modified(|state| {
            let is_open = state.outcome.is_none();
            if is_open {
                (state.status, state.updated, state.outcome) = (status, SystemTime::now(), outcome);
            }
            is_open
        })
    }

    fn mark(&self, fields: &mut Value) {
        let meta = json!({"io.modelcontextprotocol/related-task": {"taskId": self.id}});
        rpc::merge(fields, &json!({"_meta": meta}));
    }

    /// Holds the question back until the client asks for the result. Returns the whole response.
    pub(super) async fn ask(&self, session: &Session, mut request: Request) -> Value {
        self.turn("input_required", None);
        self.mark(request.params.get_or_insert_default());
        let outlet = self.stream_of_result(session).await;
        let response = session.ask(&outlet, &request, None).await;
        self.turn("working", None);
        response.unwrap_or_default()
    }

    async fn stream_of_result(&self, session: &Session) -> Outlet {
        let stream = |serial| Some(session.state().pending.get_mut(serial)?.related.clone());
        let mut changes = self.state.subscribe();
        loop {
            let awaited_by = changes.borrow_and_update().awaited_by;
            if let Some(outlet) = awaited_by.and_then(stream) {
                return outlet;
            }
            let _ = changes.changed().await;
        }
    }

    async fn result(&self, serial: u64) -> Outcome {
        self.state
            .send_modify(|state| state.awaited_by = Some(serial));
        let mut changes = self.state.subscribe();
        loop {
            let outcome = changes.borrow_and_update().outcome.clone();
            if let Some(outcome) = outcome {
                let mut result = outcome?;
                self.mark(&mut result);
                return Ok(result);
            }
            let _ = changes.changed().await;
        }
    }

    fn cancel(&self) -> Outcome {
        let outcome = Err(RpcError::new(rpc::INTERNAL_ERROR, "the task was cancelled"));
        if !self.turn("cancelled", Some(outcome)) {
            return Err(RpcError::invalid_params("the task has ended already"));
        }
        self.stop.cancel();
        Ok(self.describe())
    }
}

/// As a task or plainly, whichever the client asks for and the tool allows.
pub async fn call_tool(call: Call<'_>) -> Outcome {
    let (name, catalog) = (call.text("name")?, &call.server.catalog);
    let takes_tasks = catalog.declared["tasks"]["requests"]["tools"]["call"].is_object();
    let Some(tool) = catalog.find(Kind::Tools, name).filter(|_| takes_tasks) else {
        return library::call_tool(call).await;
    };
    let execution = tool.definition.get("execution");
    let support = execution.and_then(|it| it["taskSupport"].as_str());
    let refusal = match (call.params["task"].is_object(), support) {
        (true, Some("optional" | "required")) => return Ok(start(call)),
        (true, _) => "cannot run as a task",
        (false, Some("required")) => "runs only as a task",
        (false, _) => return library::call_tool(call).await,
    };
    let message = format!("the tool {name} {refusal}");
    Err(RpcError::new(rpc::METHOD_NOT_FOUND, message))
}

fn start(call: Call) -> Value {
    let session = &call.exchange.session;
    let task = {
        let tasks = &mut session.state().tasks;
        let id = format!("task-{}", tasks.len() + 1);
        let task = Arc::new(Task::new(id, session.ended.child_token()));
        tasks.push(task.clone());
        task
    };
    // The work outlasts the request and its stream.
    let route = Route {
        headers: call.exchange.route.headers.clone(),
        ..Route::through(&session.outlet)
    };
    let exchange = Exchange::begin(session, call.exchange.request.clone(), route);
    let (created, stop) = (json!({"task": task.describe()}), task.stop.clone());
    call.server.spawn(&stop, async move {
        let call = Call {
            exchange: &exchange,
            server: &exchange.session.server,
            params: exchange.params(),
            is_stateless: false,
            task: Some(&task),
        };
        let outcome = library::call_tool(call).await;
        let has_worked = outcome.as_ref().is_ok_and(|it| it["isError"] != true);
        let status = if has_worked { "completed" } else { "failed" };
        task.turn(status, Some(outcome));
    });
    created
}

pub async fn respond(call: Call<'_>, method: &str) -> Outcome {
    let tasks = call.exchange.session.state().tasks.clone();
    let named = || {
        let id = call.text("taskId")?;
        let task = tasks.iter().find(|task| task.id == id);
        task.ok_or_else(|| RpcError::invalid_params(format!("unknown task: {id}")))
    };
    let declared = &call.server.catalog.declared["tasks"];
    match method {
        "tasks/get" => Ok(named()?.describe()),
        "tasks/result" => named()?.result(call.exchange.serial).await,
        "tasks/cancel" if declared["cancel"].is_object() => named()?.cancel(),
        "tasks/list" if declared["list"].is_object() => {
            Ok(json!({"tasks": Value::from_iter(tasks.iter().map(|task| task.describe()))}))
        }
        _ => Err(unknown_method(method)),
    }
}
