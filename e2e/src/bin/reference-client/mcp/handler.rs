//! Answers what a server asks of the client.
#![expect(
    deprecated,
    reason = "2026-07-28 deprecates roots, but servers still ask for them"
)]

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, bail};
use rmcp::model::{
    ClientConfig, ElicitRequestParams, ElicitResult, ListRootsResult, ProgressNotificationParam,
    ProgressToken,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ClientHandler, ErrorData, RoleClient};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::bugs;
use crate::ui::{Answer, Dialog, Ui};

/// Each change of this restarts the timeouts of the open requests.
#[derive(Default)]
pub struct Activity {
    pub requests: HashSet<ProgressToken>,
    pub open_forms: usize,
}

pub struct Handler {
    pub server: String,
    pub ui: Ui,
    pub closed: CancellationToken,
    pub activity: watch::Sender<Activity>,
    /// How often the server has said that its tools changed.
    pub tool_changes: watch::Sender<u64>,
}

impl Handler {
    pub fn new(server: String, ui: Ui, closed: CancellationToken) -> Arc<Self> {
        let (activity, tool_changes) = Default::default();
        Arc::new(Self {
            server,
            ui,
            closed,
            activity,
            tool_changes,
        })
    }

    pub fn note_tool_change(&self) {
        self.tool_changes.send_modify(|count| *count += 1);
    }

    /// Since 2026-07-28 a server puts its requests into a result.
    pub async fn answer_embedded(&self, request: &Value) -> Result<Value> {
        match request["method"].as_str() {
            Some("roots/list") => Ok(roots()),
            Some("elicitation/create") if request["params"]["mode"] != "url" => {
                Ok(self.elicit(&request["params"]).await)
            }
            _ => bail!(
                "the server needs {}, which this client did not offer",
                request["method"]
            ),
        }
    }

    async fn elicit(&self, params: &Value) -> Value {
        let message = params["message"].as_str().unwrap_or_default();
        let form = Dialog::form(&self.server, message, &params["requestedSchema"]);
        let answer = match bugs::form(Some(form)) {
            Some(form) => self.closed.run_until_cancelled(self.ui.ask(form)).await,
            None => Some(Answer::No),
        };
        match answer {
            Some(Answer::Yes(content)) => json!({"action": "accept", "content": content}),
            Some(Answer::No) => json!({"action": "decline"}),
            Some(Answer::Dismissed) | None => json!({"action": "cancel"}),
        }
    }
}

impl ClientHandler for Handler {
    fn get_info(&self) -> ClientConfig {
        let info = json!({
            "protocolVersion": "2025-11-25",
            "capabilities": {"roots": {}, "elicitation": {"form": {}}},
            "clientInfo": {"name": "reference-client", "version": env!("CARGO_PKG_VERSION")},
        });
        typed(info).expect("the literal above is valid")
    }

    async fn list_roots(
        &self,
        _: RequestContext<RoleClient>,
    ) -> Result<ListRootsResult, ErrorData> {
        typed(roots())
    }

    async fn create_elicitation(
        &self,
        params: ElicitRequestParams,
        context: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        self.activity
            .send_modify(|activity| activity.open_forms += 1);
        let answer = context
            .ct
            .run_until_cancelled(self.elicit(&json!(params)))
            .await;
        self.activity
            .send_modify(|activity| activity.open_forms -= 1);
        self.ui.redraw();
        typed(answer.unwrap_or_else(|| json!({"action": "cancel"})))
    }

    async fn on_progress(
        &self,
        params: ProgressNotificationParam,
        _: NotificationContext<RoleClient>,
    ) {
        if self
            .activity
            .send_if_modified(|activity| activity.requests.contains(&params.progress_token))
        {
            let total = params
                .total
                .map(|total| format!("/{total}"))
                .unwrap_or_default();
            self.ui.line(format!(
                "Progress: {}{total} {}",
                params.progress,
                params.message.unwrap_or_default()
            ));
        }
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.note_tool_change();
    }
}

fn roots() -> Value {
    let folder = std::env::current_dir()
        .ok()
        .and_then(|folder| Url::from_file_path(folder).ok());
    json!({"roots": Value::from_iter(folder.map(|uri| json!({"uri": uri.as_str()})))})
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value)
        .map_err(|error| ErrorData::internal_error(error.to_string(), None))
}
