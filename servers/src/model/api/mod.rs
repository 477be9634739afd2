//! The five APIs. Each adapter reads its requests into a [`Conversation`] and shapes a [`Reply`].

pub(super) mod anthropic;
pub(super) mod chat;
mod conversation;
pub(super) mod gemini;
mod ollama;
mod pairs;
pub(super) mod responses;
mod said;

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(super) use conversation::{Conversation, Item};
pub(super) use pairs::Pairs;
pub(super) use said::{Said, SaidCall};

use super::Request;
use super::reply::Reply;
use super::turn::ApiError;

/// The time in every reply, 2026-01-01, fixed so that runs are alike.
const CREATED: u64 = 1_767_225_600;
const CREATED_AT: &str = "2026-01-01T00:00:00Z";
const BYTES_PER_TOKEN: usize = 4;
const LISTED_MODEL: &str = "fake-model";

/// A provider's API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Api {
    /// OpenAI Chat Completions, which many other providers speak too.
    Chat,
    /// OpenAI Responses.
    Responses,
    /// Anthropic Messages.
    Anthropic,
    /// Gemini `generateContent`.
    Gemini,
    /// Ollama `/api/chat`.
    Ollama,
}

/// What a path asks for.
pub(super) struct Endpoint {
    pub api: Api,
    pub counts_tokens: bool,
    pub framing: Framing,
    /// Gemini has the model and the choice to stream in its path.
    in_path: Option<(String, bool)>,
}

/// How the events of a stream are delimited.
#[derive(Clone, Copy)]
pub(super) enum Framing {
    Sse,
    SseWithDone,
    Lines,
    Array,
}

/// The events of a streamed reply. A broken stream lacks `closing`.
pub(super) struct Stream {
    pub content: Vec<Value>,
    pub closing: Vec<Value>,
}

/// What a reply repeats from its request.
pub(super) struct Stamp {
    pub id: u64,
    model: String,
    wants_usage: bool,
}

impl Stamp {
    pub fn of(request: &Request) -> Self {
        Self {
            id: request.id,
            model: request.model.clone(),
            wants_usage: request.body["stream_options"]["include_usage"] == true,
        }
    }
}

impl Endpoint {
    /// Goes by the end of the path, since providers put anything in front.
    pub fn at(path: &str, query: Option<&str>) -> Option<Self> {
        const BY_ENDING: [(&str, Api, bool, Framing); 6] = [
            ("/chat/completions", Api::Chat, false, Framing::SseWithDone),
            ("/responses", Api::Responses, false, Framing::Sse),
            (
                "/responses/input_tokens",
                Api::Responses,
                true,
                Framing::Sse,
            ),
            ("/messages", Api::Anthropic, false, Framing::Sse),
            ("/messages/count_tokens", Api::Anthropic, true, Framing::Sse),
            ("/api/chat", Api::Ollama, false, Framing::Lines),
        ];
        let path = path.trim_end_matches('/');
        if let Some(&(_, api, counts_tokens, framing)) =
            BY_ENDING.iter().find(|row| path.ends_with(row.0))
        {
            return Some(Self {
                api,
                counts_tokens,
                framing,
                in_path: None,
            });
        }
        let (model, method) = path.rsplit_once("/models/")?.1.rsplit_once(':')?;
        let sse = query.is_some_and(|query| query.split('&').any(|pair| pair == "alt=sse"));
        ["generateContent", "streamGenerateContent", "countTokens"]
            .contains(&method)
            .then(|| Self {
                api: Api::Gemini,
                counts_tokens: method == "countTokens",
                framing: if sse { Framing::Sse } else { Framing::Array },
                in_path: Some((model.into(), method == "streamGenerateContent")),
            })
    }

    pub fn model(&self, body: &Value) -> String {
        match &self.in_path {
            Some((model, _)) => model.clone(),
            None => body["model"].as_str().unwrap_or(LISTED_MODEL).into(),
        }
    }

    pub fn streams(&self, body: &Value) -> bool {
        match &self.in_path {
            Some((_, streams)) => *streams,
            None => body["stream"].as_bool().unwrap_or(self.api == Api::Ollama),
        }
    }

    pub fn read(&self, body: &Value) -> Result<Conversation, String> {
        let key = match self.api {
            Api::Chat | Api::Anthropic | Api::Ollama => "messages",
            Api::Responses => "input",
            Api::Gemini => "contents",
        };
        let plain_input = self.api == Api::Responses && body[key].is_string();
        if !body[key].is_array() && !plain_input && !self.counts_tokens {
            return Err(format!("its body has no list `{key}`"));
        }
        Ok(self.api.read(body))
    }
}

impl Api {
    pub(super) fn read(self, body: &Value) -> Conversation {
        match self {
            Self::Chat | Self::Ollama => chat::read(body),
            Self::Responses => responses::read(body),
            Self::Anthropic => anthropic::read(body),
            Self::Gemini => gemini::read(body),
        }
    }

    pub(super) fn document(self, reply: &Reply, stamp: &Stamp) -> Value {
        match self {
            Self::Chat => chat::document(reply, stamp),
            Self::Responses => responses::document(reply, stamp),
            Self::Anthropic => anthropic::document(reply, stamp),
            Self::Gemini => gemini::document(reply, stamp),
            Self::Ollama => ollama::document(reply, stamp),
        }
    }

    pub(super) fn stream(self, reply: &Reply, stamp: &Stamp) -> Stream {
        match self {
            Self::Chat => chat::stream(reply, stamp),
            Self::Responses => responses::stream(reply, stamp),
            Self::Anthropic => anthropic::stream(reply, stamp),
            Self::Gemini => gemini::stream(reply, stamp),
            Self::Ollama => ollama::stream(reply, stamp),
        }
    }

    pub(super) fn error(self, error: &ApiError) -> Value {
        match self {
            Self::Chat | Self::Responses => chat::error(error),
            Self::Anthropic => anthropic::error(error),
            Self::Gemini => gemini::error(error),
            Self::Ollama => json!({ "error": error.message() }),
        }
    }

    pub(super) fn token_count(self, request_size: usize) -> Value {
        let tokens = request_size.div_ceil(BYTES_PER_TOKEN);
        match self {
            Self::Gemini => json!({ "totalTokens": tokens }),
            Self::Responses => json!({ "object": "response.input_tokens", "input_tokens": tokens }),
            _ => json!({ "input_tokens": tokens }),
        }
    }
}

impl fmt::Display for Api {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Chat => "OpenAI Chat Completions",
            Self::Responses => "OpenAI Responses",
            Self::Anthropic => "Anthropic Messages",
            Self::Gemini => "Gemini",
            Self::Ollama => "Ollama",
        })
    }
}

impl Framing {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Sse | Self::SseWithDone => "text/event-stream",
            Self::Lines => "application/x-ndjson",
            Self::Array => "application/json",
        }
    }

    pub fn frame(self, index: usize, name: Option<&str>, data: &str) -> String {
        match (self, name) {
            (Self::Lines, _) => format!("{data}\n"),
            (Self::Array, _) => format!("{}{data}\n", if index == 0 { '[' } else { ',' }),
            (_, Some(name)) => format!("event: {name}\ndata: {data}\n\n"),
            (_, None) => format!("data: {data}\n\n"),
        }
    }

    pub fn terminator(self) -> Option<&'static str> {
        match self {
            Self::SseWithDone => Some("data: [DONE]\n\n"),
            Self::Array => Some("]"),
            Self::Sse | Self::Lines => None,
        }
    }
}

/// Answers the questions that clients ask about models before they chat.
pub(super) fn catalogue(path: &str) -> Option<Value> {
    let name = LISTED_MODEL;
    Some(match path {
        "/api/version" => json!({ "version": "0.12.0" }),
        "/api/tags" => {
            json!({ "models": [{ "name": name, "model": name, "modified_at": CREATED_AT, "size": 0, "details": {} }] })
        }
        "/api/show" => {
            json!({ "capabilities": ["completion", "tools", "vision"], "details": {}, "model_info": {} })
        }
        "/v1beta/models" => {
            json!({ "models": [{ "name": format!("models/{name}"), "supportedGenerationMethods": ["generateContent"] }] })
        }
        // One entry that has both OpenAI's fields and Anthropic's.
        _ if path.ends_with("/models") => json!({
            "object": "list",
            "has_more": false,
            "data": [{
                "id": name, "object": "model", "created": CREATED, "owned_by": "mcp-rig",
                "type": "model", "display_name": name, "created_at": CREATED_AT,
            }],
        }),
        _ => return None,
    })
}

/// The items of a JSON array; none for anything else.
pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn string(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}
