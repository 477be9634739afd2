use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper_util::rt::TokioIo;
use mcp_rig_servers::Network;
use mcp_rig_servers::journal::{Entry, Event, Journal};
use mcp_rig_servers::model::{ModelEvent, Request, ScriptedModel};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::task::JoinHandle;

pub const CHAT: &str = "/v1/chat/completions";
pub const RESPONSES: &str = "/v1/responses";
pub const ANTHROPIC: &str = "/v1/messages?beta=true";
pub const GEMINI: &str = "/v1beta/models/m:generateContent";
pub const GEMINI_STREAM: &str = "/v1beta/models/m:streamGenerateContent?alt=sse";
pub const OLLAMA: &str = "/api/chat";
pub const APIS: [&str; 5] = [CHAT, RESPONSES, ANTHROPIC, GEMINI, OLLAMA];
pub const DEADLINE: Duration = Duration::from_secs(60);

pub struct Bench {
    pub model: ScriptedModel,
    pub journal: Journal,
    pub address: String,
}

pub struct Answer {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub text: String,
    /// Whether the connection dropped inside the body.
    pub cut: bool,
}

pub fn yaml<T: DeserializeOwned>(text: &str) -> T {
    serde_saphyr::from_str(text).unwrap_or_else(|cause| panic!("{cause}"))
}

impl Bench {
    pub fn new(script: &str) -> Self {
        Self::with(script, "{}", "false")
    }

    pub fn with(script: &str, rules: &str, strict: &str) -> Self {
        let journal = Journal::new();
        let model = ScriptedModel::new(yaml(script), yaml(rules), yaml(strict), journal.clone());
        let url = model.listen(&Network::host()).unwrap();
        let address = url.strip_prefix("http://").unwrap().into();
        Self {
            model,
            journal,
            address,
        }
    }

    pub async fn post(&self, path: &str, body: &Value) -> Answer {
        self.start(path, body).await.unwrap()
    }

    /// Aborting the task hangs up.
    pub fn start(&self, path: &str, body: &Value) -> JoinHandle<Answer> {
        self.send(http::Request::post(path), body.to_string())
    }

    pub fn send(&self, head: http::request::Builder, body: String) -> JoinHandle<Answer> {
        let request = head.body(Full::new(Bytes::from(body))).unwrap();
        let exchange = exchange(self.address.clone(), request);
        tokio::spawn(async { tokio::time::timeout(DEADLINE, exchange).await.unwrap() })
    }

    /// The assistant's message in answer to these Chat Completions messages.
    pub async fn chat(&self, messages: &[Value]) -> Value {
        self.post(CHAT, &chat(messages)).await.json()["choices"][0]["message"].take()
    }

    pub fn last_request(&self) -> Request {
        let entries = self.journal.entries();
        let request = entries.iter().rev().find_map(|entry| match &entry.event {
            Event::Model(ModelEvent::Request(request)) => Some(request.clone()),
            _ => None,
        });
        request.unwrap()
    }

    /// Waits for the `nth` event of this name, from 1, and gives it as the journal file has it.
    pub async fn event(&self, name: &str, nth: usize) -> Value {
        loop {
            let entries = self.journal.entries();
            let all = entries.iter().map(|entry: &Arc<Entry>| json!(entry));
            if let Some(event) = all.filter(|event| event["event"] == name).nth(nth - 1) {
                return event;
            }
            tokio::time::timeout(DEADLINE, self.journal.grown_past(entries.len()))
                .await
                .unwrap();
        }
    }

    pub fn assert_played_out(&self) {
        assert_eq!(
            (self.model.failure(), self.model.unused_turns()),
            (None, vec![])
        );
    }
}

async fn exchange(address: String, request: http::Request<Full<Bytes>>) -> Answer {
    let stream = TokioIo::new(TcpStream::connect(address).await.unwrap());
    let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await.unwrap();
    let read = async move {
        let (head, mut body) = sender.send_request(request).await.unwrap().into_parts();
        let (mut bytes, mut cut) = (Vec::new(), false);
        while !cut && let Some(frame) = body.frame().await {
            match frame {
                Ok(frame) => bytes.extend(frame.into_data().unwrap()),
                Err(_) => cut = true,
            }
        }
        Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            text: String::from_utf8(bytes).unwrap(),
            cut,
        }
    };
    tokio::join!(read, connection).0
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }
}

pub fn user(text: &str) -> Value {
    json!({ "role": "user", "content": text })
}

/// The result of the first call in an assistant's message.
pub fn result(message: &Value, text: &str) -> Value {
    json!({ "role": "tool", "tool_call_id": message["tool_calls"][0]["id"], "content": text })
}

pub fn object() -> Value {
    json!({ "type": "object", "properties": {} })
}

/// A Chat Completions request that offers the `add` of `calc`, and a tool of the client's own.
pub fn chat(messages: &[Value]) -> Value {
    let mut body = greeting(CHAT, &[("mcp__calc__add", object()), ("shell", object())]);
    body["messages"] = messages.into();
    body
}

/// A first request in the API at `path` that says "hi" and offers these tools.
pub fn greeting(path: &str, tools: &[(&str, Value)]) -> Value {
    let declared = |key: &'static str| {
        tools.iter().map(
            move |(name, schema)| json!({ "name": name, "description": "A tool.", key: schema }),
        )
    };
    match path {
        RESPONSES => json!({ "input": "hi", "tools": Value::from_iter(declared("parameters")) }),
        ANTHROPIC => {
            json!({ "messages": [user("hi")], "tools": Value::from_iter(declared("input_schema")) })
        }
        GEMINI | GEMINI_STREAM => json!({
            "contents": [{ "role": "user", "parts": [{ "text": "hi" }] }],
            "tools": [{ "functionDeclarations": Value::from_iter(declared("parameters")) }],
        }),
        _ => {
            let tools = declared("parameters")
                .map(|function| json!({ "type": "function", "function": function }));
            json!({ "messages": [user("hi")], "stream": false, "tools": Value::from_iter(tools) })
        }
    }
}

/// A call with this id and name, as a message of the API at `path`.
pub fn call_message(path: &str, id: Option<&str>, name: &str) -> Value {
    match path {
        RESPONSES => json!({ "type": "function_call", "call_id": id, "name": name }),
        ANTHROPIC => {
            json!({ "role": "assistant", "content": [{ "type": "tool_use", "id": id, "name": name }] })
        }
        GEMINI => {
            json!({ "role": "model", "parts": [{ "functionCall": { "id": id, "name": name } }] })
        }
        _ => {
            json!({ "role": "assistant", "tool_calls": [{ "id": id, "function": { "name": name } }] })
        }
    }
}

pub fn result_message(path: &str, id: Option<&str>, name: &str) -> Value {
    match path {
        RESPONSES => json!({ "type": "function_call_output", "call_id": id, "output": "five" }),
        ANTHROPIC => {
            json!({ "role": "user", "content": [{ "type": "tool_result", "tool_use_id": id, "content": "five" }] })
        }
        GEMINI => {
            json!({ "role": "user", "parts": [{ "functionResponse": { "id": id, "name": name, "response": { "output": "five" } } }] })
        }
        _ => json!({ "role": "tool", "tool_call_id": id, "tool_name": name, "content": "five" }),
    }
}

/// A request of the API at `path` with these messages and no tools.
pub fn history(path: &str, messages: &[Value]) -> Value {
    match path {
        RESPONSES => json!({ "input": messages }),
        GEMINI => json!({ "contents": messages }),
        _ => json!({ "messages": messages }),
    }
}
