//! Talks to the model. Each API is one module with a `request` and a `read` function.

mod anthropic;
mod gemini;
mod ollama;
mod openai_chat;
mod openai_responses;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tokio::sync::OnceCell;

use crate::config::{Api, ModelConfig};
use crate::sse::{Framing, Reader};
use crate::tools::{Offer, Outcome, shorten};
use crate::ui::Ui;
use crate::{bugs, net};

const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(200)];
const MAX_RETRY_AFTER: Duration = Duration::from_secs(10);
const MAX_SILENCE: Duration = Duration::from_secs(300);
const MAX_ERROR_BYTES: usize = 2000;

#[derive(Deserialize, Serialize)]
pub enum Message {
    User(String),
    Assistant(Reply),
    Results(Vec<(Call, Outcome)>),
}

#[derive(Deserialize, Serialize)]
pub struct Reply {
    pub text: String,
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Call {
    /// Empty where the API gives none.
    id: String,
    pub name: String,
    /// JSON text, as the model wrote it.
    arguments: String,
    /// Gemini wants this back with the call.
    signature: Option<Value>,
}

impl Call {
    pub fn parse_arguments(&self) -> Result<Map<String, Value>> {
        match self.arguments.trim() {
            "" | "null" => Ok(Map::new()),
            text => serde_json::from_str(text).context("the arguments are not a JSON object"),
        }
    }

    fn arguments_for_history(&self) -> Value {
        Value::Object(self.parse_arguments().unwrap_or_default())
    }
}

struct Request {
    path: String,
    headers: Vec<(&'static str, String)>,
    body: Value,
}

impl Request {
    fn with_bearer(path: &str, config: &ModelConfig, body: Value) -> Self {
        let headers = vec![("authorization", format!("Bearer {}", config.api_key))];
        Self {
            path: path.to_owned(),
            headers,
            body,
        }
    }
}

/// A reply as far as it has been streamed.
#[derive(Default)]
struct Draft {
    text: String,
    calls: BTreeMap<u64, Call>,
    finished: bool,
}

impl Draft {
    /// The call that the stream numbers `index`; a new one where it gives no number.
    fn call(&mut self, index: &Value) -> &mut Call {
        let next = self
            .calls
            .last_key_value()
            .map_or(0, |(last, _)| last.saturating_add(1));
        self.calls
            .entry(index.as_u64().unwrap_or(next))
            .or_default()
    }
}

pub struct Model {
    config: ModelConfig,
    client: OnceCell<reqwest::Client>,
}

impl Model {
    pub fn new(config: ModelConfig) -> Self {
        Self {
            config,
            client: OnceCell::new(),
        }
    }

    pub fn api(&self) -> Api {
        self.config.api
    }

    pub fn name(&self) -> &str {
        &self.config.name
    }

    /// Shows the text of the reply as it arrives.
    pub async fn ask(&self, history: &[Message], tools: &[Offer], ui: &Ui) -> Result<Reply> {
        self.generate(history, tools, None, ui).await
    }

    /// Likewise, for a server.
    pub async fn sample(
        &self,
        history: &[Message],
        max_tokens: Option<u64>,
        ui: &Ui,
    ) -> Result<Reply> {
        self.generate(history, &[], max_tokens, ui).await
    }

    async fn generate(
        &self,
        history: &[Message],
        tools: &[Offer],
        max_tokens: Option<u64>,
        ui: &Ui,
    ) -> Result<Reply> {
        type Build = fn(&ModelConfig, &[Message], &[Offer]) -> Request;
        type Read = fn(&Value, &mut Draft);
        let (build, read, framing): (Build, Read, _) = match self.config.api {
            Api::OpenaiChat => (openai_chat::request, openai_chat::read, Framing::Events),
            Api::OpenaiResponses => (
                openai_responses::request,
                openai_responses::read,
                Framing::Events,
            ),
            Api::Anthropic => (anthropic::request, anthropic::read, Framing::Events),
            Api::Gemini => (gemini::request, gemini::read, Framing::Events),
            Api::Ollama => (ollama::request, ollama::read, Framing::Lines),
        };
        let mut request = build(&self.config, history, tools);
        if tools.is_empty()
            && let Some(body) = request.body.as_object_mut()
        {
            body.shift_remove("tools");
        }
        if let Some(limit) = max_tokens {
            let body = &mut request.body;
            *match self.config.api {
                Api::OpenaiChat => &mut body["max_completion_tokens"],
                Api::OpenaiResponses => &mut body["max_output_tokens"],
                Api::Anthropic => &mut body["max_tokens"],
                Api::Gemini => &mut body["generationConfig"]["maxOutputTokens"],
                Api::Ollama => &mut body["options"]["num_predict"],
            } = json!(limit);
        }
        request.body = bugs::model_request(request.body);

        let mut events = Reader::new(self.send(&request).await?, framing);
        let mut draft = Draft::default();
        while let Some(event) = patiently(events.next())
            .await?
            .context("the stream broke")?
        {
            if event.data == "[DONE]" {
                continue;
            }
            let event: Value =
                serde_json::from_str(&event.data).context("the stream is not JSON")?;
            if let Some(message) = error_message(&event) {
                bail!("{message}");
            }
            let shown = draft.text.len();
            read(&event, &mut draft);
            ui.text(&draft.text[shown..]);
        }
        ui.line("");
        ensure!(
            draft.finished,
            "the stream ended before the reply was complete"
        );
        Ok(Reply {
            text: draft.text,
            calls: draft.calls.into_values().collect(),
        })
    }

    async fn send(&self, request: &Request) -> Result<reqwest::Response> {
        let base = &self.config.base_url;
        let client = self
            .client
            .get_or_try_init(async || net::client(base))
            .await?;
        let url = format!("{}{}", base.as_str().trim_end_matches('/'), request.path);
        let mut pauses = RETRY_PAUSES.into_iter();
        loop {
            let mut post = client.post(&url).json(&request.body);
            for (name, value) in &request.headers {
                post = post.header(*name, value);
            }
            let response = patiently(post.send()).await??;
            let status = response.status();
            if status.is_success() {
                return Ok(response);
            }
            let passing = status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error();
            if passing && let Some(pause) = pauses.next() {
                tokio::time::sleep(
                    retry_after(&response)
                        .unwrap_or_default()
                        .clamp(pause, MAX_RETRY_AFTER),
                )
                .await;
                continue;
            }
            let body = patiently(response.text()).await?.unwrap_or_default();
            let message = serde_json::from_str(&body)
                .ok()
                .and_then(|body| error_message(&body));
            bail!(
                "{status}: {}",
                shorten(&message.unwrap_or(body), MAX_ERROR_BYTES)
            );
        }
    }
}

async fn patiently<T>(future: impl Future<Output = T>) -> Result<T> {
    tokio::time::timeout(MAX_SILENCE, future)
        .await
        .context("the model timed out")
}

fn retry_after(response: &reqwest::Response) -> Option<Duration> {
    let seconds = response
        .headers()
        .get(http::header::RETRY_AFTER)?
        .to_str()
        .ok()?;
    Some(Duration::from_secs(seconds.parse().ok()?))
}

/// The error in a body or an event, in the shape of any of the providers.
fn error_message(body: &Value) -> Option<String> {
    let bare = if body["type"] == "error" {
        body
    } else {
        &Value::Null
    };
    let places = [&body["error"], &body["response"]["error"], bare];
    let error = places.into_iter().find(|error| !error.is_null())?;
    Some(
        error["message"]
            .as_str()
            .or(error.as_str())
            .map_or_else(|| error.to_string(), str::to_owned),
    )
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A tool as all the APIs declare it, but for the name of the schema's field.
fn declaration(tool: &Offer, schema_field: &str) -> Value {
    json!({"name": tool.alias, "description": tool.tool.description, schema_field: tool.schema})
}

/// The tool list of OpenAI Chat, which Ollama has adopted.
fn functions(tools: &[Offer]) -> Value {
    let function = |tool| json!({"type": "function", "function": declaration(tool, "parameters")});
    tools.iter().map(function).collect()
}
