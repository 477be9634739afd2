//! Tool calls that run as tasks, as 2025-11-25 has them.

use std::time::Duration;

use anyhow::{Context, Result};
use rmcp::model::{ClientRequest, CustomRequest};
use rmcp::{Peer, RoleClient};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::Session;
use crate::bugs;

const POLL_INTERVAL: Duration = Duration::from_secs(1);

impl Session {
    pub(super) fn runs_as_task(&self, tool: &str) -> bool {
        let server_can = self.capabilities()["tasks"]["requests"]["tools"]["call"].is_object();
        let tool_can = self
            .task_tools
            .lock()
            .expect("no holder panics")
            .contains(tool);
        bugs::as_task(server_can && tool_can, server_can, tool_can) && !self.is_modern()
    }

    /// Takes note of whether a listed tool can run as a task.
    pub(super) fn note_execution(&self, tool: &Value) {
        let name = tool["name"].as_str().unwrap_or_default();
        let mut names = self.task_tools.lock().expect("no holder panics");
        match tool["execution"]["taskSupport"].as_str() {
            Some("optional" | "required") => names.insert(name.to_owned()),
            _ => names.remove(name),
        };
    }

    pub(super) async fn call_as_task(&self, mut params: Value) -> Result<Value> {
        params["task"] = json!({});
        let created = self
            .request("tools/call", params, self.call_timeout)
            .await?;
        let Some(mut task) = created.get("task").cloned() else {
            return Ok(created);
        };
        let id = task["taskId"].as_str().context("the task has no id")?;
        let id = json!({"taskId": id});
        let can_cancel = self.capabilities()["tasks"]["cancel"].is_object();
        let mut open = OpenTask {
            peer: self.service.peer().clone(),
            id: can_cancel.then(|| id.clone()),
        };
        // A task that needs input asks for it while its result is awaited.
        while task["status"] == "working" {
            let interval = task["pollInterval"].as_u64().map(Duration::from_millis);
            sleep(interval.unwrap_or(POLL_INTERVAL)).await;
            task = self
                .request("tasks/get", id.clone(), self.call_timeout)
                .await?;
        }
        let result = self.request("tasks/result", id, self.call_timeout).await;
        open.id = None;
        result
    }
}

/// Cancels the task when the client stops waiting for it.
struct OpenTask {
    peer: Peer<RoleClient>,
    id: Option<Value>,
}

impl Drop for OpenTask {
    fn drop(&mut self) {
        if let Some(id) = self.id.take() {
            let (peer, request) = (self.peer.clone(), untyped("tasks/cancel", id));
            tokio::spawn(async move { drop(peer.send_request(request).await) });
        }
    }
}

/// `rmcp` knows only the later form of tasks, and its own types would lose `task`.
pub(super) fn untyped(method: &str, params: Value) -> ClientRequest {
    CustomRequest::new(method, Some(params)).into()
}
