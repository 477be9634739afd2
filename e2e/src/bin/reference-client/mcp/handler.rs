//! Answers what a server asks of the client.
#![expect(
    deprecated,
    reason = "2026-07-28 deprecates roots and sampling, but servers still ask for them"
)]

mod sampling;

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, bail};
use rmcp::model::{
    ClientConfig, CreateMessageRequestParams, CreateMessageResult, CustomRequest, CustomResult,
    ElicitRequestParams, ElicitResult, ErrorCode, ListRootsResult, ProgressNotificationParam,
    ProgressToken,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ClientHandler, ErrorData, RoleClient};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

pub use self::sampling::message_of;
use super::Server;
use super::host::Host;
use crate::ui::{Answer, Dialog, Ui};
use crate::{browser, bugs};

const RELATED_TASK: &str = "io.modelcontextprotocol/related-task";

/// Each change of this restarts the timeouts of the open requests.
#[derive(Default)]
pub struct Activity {
    pub requests: HashSet<ProgressToken>,
    pub open_forms: usize,
}

pub struct Handler {
    pub server: String,
    host: Arc<Host>,
    pub ui: Ui,
    pub closed: CancellationToken,
    pub activity: watch::Sender<Activity>,
    /// How often the server has said that its tools changed.
    pub tool_changes: watch::Sender<u64>,
}

impl Handler {
    pub fn new(server: &Server, closed: CancellationToken) -> Arc<Self> {
        let (activity, tool_changes) = Default::default();
        Arc::new(Self {
            server: bugs::asker(server.name.clone()),
            host: server.host.clone(),
            ui: server.ui.clone(),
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
            Some("roots/list") => Ok(self.host.roots()),
            Some("elicitation/create") => Ok(self.elicit(&request["params"]).await),
            Some("sampling/createMessage") => Ok(self.sample(&request["params"]).await?),
            _ => bail!(
                "the server needs {}, which this client did not offer",
                request["method"]
            ),
        }
    }

    async fn elicit(&self, params: &Value) -> Value {
        let message = params["message"].as_str().unwrap_or_default();
        let url = params["url"].as_str().filter(|_| params["mode"] == "url");
        let answer = match url {
            Some(url) => self.offer_to_open(message, url).await,
            None => {
                let form = Dialog::form(&self.server, message, &params["requestedSchema"]);
                match bugs::form(Some(form)) {
                    Some(form) => self.ask(form).await,
                    None => Answer::No,
                }
            }
        };
        match answer {
            Answer::Yes(_) if url.is_some() => json!({"action": "accept"}),
            Answer::Yes(content) => json!({"action": "accept", "content": content}),
            Answer::No => json!({"action": "decline"}),
            Answer::Dismissed => json!({"action": "cancel"}),
        }
    }

    async fn offer_to_open(&self, message: &str, url: &str) -> Answer {
        if !url.starts_with("https://") && !url.starts_with("http://") {
            return Answer::No;
        }
        let question = format!(
            "{} asks: {message}\n{url}\nOpen this address? [y/n]",
            self.server
        );
        let answer = self.ask(Dialog::consent(question)).await;
        if bugs::consent(matches!(answer, Answer::Yes(_)))
            && let Err(error) = browser::open(url)
        {
            self.ui.line(format!("Warning: {error:#}"));
        }
        answer
    }

    async fn ask(&self, dialog: Dialog) -> Answer {
        let answer = self.closed.run_until_cancelled(self.ui.ask(dialog)).await;
        answer.unwrap_or(Answer::Dismissed)
    }

    /// Suspends the timeouts meanwhile. `None` if the server withdraws its request.
    async fn with_the_user<T>(
        &self,
        context: &RequestContext<RoleClient>,
        answering: impl Future<Output = T>,
    ) -> Option<T> {
        self.activity
            .send_modify(|activity| activity.open_forms += 1);
        let answer = context.ct.run_until_cancelled(answering).await;
        self.activity
            .send_modify(|activity| activity.open_forms -= 1);
        self.ui.redraw();
        answer
    }
}

impl ClientHandler for Handler {
    fn get_info(&self) -> ClientConfig {
        let info = json!({
            "protocolVersion": "2025-11-25",
            "capabilities": {"roots": {"listChanged": true}, "elicitation": {"form": {}, "url": {}}, "sampling": {}},
            "clientInfo": {"name": "reference-client", "version": env!("CARGO_PKG_VERSION")},
        });
        typed(info).expect("the literal above is valid")
    }

    async fn list_roots(
        &self,
        _: RequestContext<RoleClient>,
    ) -> Result<ListRootsResult, ErrorData> {
        typed(self.host.roots())
    }

    async fn create_elicitation(
        &self,
        params: ElicitRequestParams,
        context: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        let answer = self
            .with_the_user(&context, self.elicit(&json!(params)))
            .await;
        let mut answer = answer.unwrap_or_else(|| json!({"action": "cancel"}));
        if let Some(task) = json!(context.meta).get(RELATED_TASK) {
            answer["_meta"] = json!({RELATED_TASK: task});
        }
        typed(answer)
    }

    async fn create_message(
        &self,
        params: CreateMessageRequestParams,
        context: RequestContext<RoleClient>,
    ) -> Result<CreateMessageResult, ErrorData> {
        let answer = self
            .with_the_user(&context, self.sample(&json!(params)))
            .await;
        typed(answer.ok_or_else(|| ErrorData::internal_error("withdrawn", None))??)
    }

    /// Also gets the known requests whose parameters `rmcp` cannot read.
    async fn on_custom_request(
        &self,
        request: CustomRequest,
        _: RequestContext<RoleClient>,
    ) -> Result<CustomResult, ErrorData> {
        let code = match request.method.as_str() {
            "elicitation/create" | "sampling/createMessage" => ErrorCode::INVALID_PARAMS,
            _ => ErrorCode::METHOD_NOT_FOUND,
        };
        Err(ErrorData::new(code, request.method, None))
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

fn typed<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value)
        .map_err(|error| ErrorData::internal_error(error.to_string(), None))
}
