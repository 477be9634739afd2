//! Reads an endpoint's reply, streamed or not, in each of the five APIs.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::model::Api;
use crate::model::api::{Framing, Said, SaidCall, anthropic, chat, gemini, list, responses};
use crate::sse::Reader;

/// A reply's body, cut into JSON values.
pub(super) struct Events {
    pub all: Vec<Value>,
    /// `None` for one document.
    pub framing: Option<Framing>,
    has_done: bool,
}

impl Events {
    /// Goes by the content, since endpoints are careless with media types.
    pub fn split(body: &str) -> Result<Self, String> {
        let body = body.trim_start_matches('\u{feff}').trim_start();
        let not_json = |cause| format!("a part of it is not JSON ({cause})");
        let mut has_done = false;
        let (all, framing) = if body.starts_with('[') {
            (
                serde_json::from_str::<Vec<Value>>(body).map_err(not_json)?,
                Some(Framing::Array),
            )
        } else if body.starts_with('{') {
            let values = serde_json::Deserializer::from_str(body).into_iter();
            let all: Vec<Value> = values.collect::<Result<_, _>>().map_err(not_json)?;
            let framing = (all.len() > 1).then_some(Framing::Lines);
            (all, framing)
        } else {
            let mut all = Vec::new();
            // The body is whole, so its last event counts even if no empty line follows it.
            let stream = format!("{body}\n\n");
            let events = Reader::new(stream.len()).feed(stream.as_bytes());
            for event in events.map_err(|cause| cause.to_string())? {
                match event.data.trim() {
                    "" => {}
                    "[DONE]" => has_done = true,
                    data => all.push(serde_json::from_str(data).map_err(not_json)?),
                }
            }
            (all, Some(Framing::Sse))
        };
        if all.is_empty() {
            return Err("it is neither JSON nor a stream of events".into());
        }
        Ok(Self {
            all,
            framing,
            has_done,
        })
    }

    /// The message of the first error among them.
    pub fn error(&self) -> Option<String> {
        self.all.iter().find_map(|event| {
            let places = [
                &event["error"],
                &event["response"]["error"],
                &event["choices"][0]["error"],
                &event["promptFeedback"]["blockReason"],
            ];
            let error = places
                .into_iter()
                .find(|error| !error.is_null())
                .or((event["type"] == "error").then_some(event))?;
            let message = error["message"].as_str().or(error.as_str());
            Some(message.map_or_else(|| error.to_string(), str::to_owned))
        })
    }

    pub fn read(&self, api: Api) -> Result<Said, String> {
        let said = match (api, self.framing) {
            (Api::Chat, None) => self.all[0]["choices"][0].get("message").map(chat::said),
            (Api::Chat, _) => self.chat_stream(),
            (Api::Responses, _) => self.responses(),
            (Api::Anthropic, None) => self.all[0].get("content").map(anthropic::said),
            (Api::Anthropic, _) => self.anthropic_stream(),
            (Api::Gemini, _) => self.gemini(),
            (Api::Ollama, _) => self.ollama(),
        };
        said.ok_or_else(|| match self.framing {
            Some(_) => format!("the stream lacks the closing event of {api}"),
            None => format!("it is no finished reply of {api}"),
        })
    }

    fn chat_stream(&self) -> Option<Said> {
        let (mut text, mut finished) = (String::new(), false);
        let mut calls: Vec<(Option<u64>, [String; 3])> = Vec::new();
        let choices = self.all.iter().filter_map(|event| event["choices"].get(0));
        for choice in choices {
            finished |= self.has_done || choice["finish_reason"].is_string();
            text += &chat::said(&choice["delta"]).text;
            for delta in list(&choice["delta"]["tool_calls"]) {
                let (index, function) = (delta["index"].as_u64(), &delta["function"]);
                let piece = |value: &Value| value.as_str().unwrap_or_default().to_owned();
                let id = piece(&delta["id"]);
                // Some endpoints give every call the same index, or none.
                let known = calls.iter().rposition(|(own, [own_id, ..])| {
                    *own == index && (id.is_empty() || id == *own_id)
                });
                let at = known.unwrap_or_else(|| {
                    calls.push((index, [id, String::new(), String::new()]));
                    calls.len() - 1
                });
                let [_, name, arguments] = &mut calls[at].1;
                if name.is_empty() {
                    *name = piece(&function["name"]);
                }
                *arguments += &match &function["arguments"] {
                    whole @ Value::Object(_) => whole.to_string(),
                    other => piece(other),
                };
            }
        }
        let calls = calls.into_iter().map(|(_, [id, name, arguments])| {
            SaidCall::new(&id.into(), &name.into(), &arguments.into())
        });
        finished.then(|| Said {
            text,
            calls: calls.collect(),
        })
    }

    fn responses(&self) -> Option<Said> {
        let whole = match self.framing {
            None => &self.all[0],
            Some(_) => {
                let closes = |event: &&Value| {
                    event["type"] == "response.completed" || event["type"] == "response.incomplete"
                };
                &self.all.iter().find(closes)?["response"]
            }
        };
        let mut items: Vec<_> = self
            .all
            .iter()
            .filter(|event| event["type"] == "response.output_item.done")
            .map(|event| &event["item"])
            .collect();
        if items.is_empty() {
            items.extend(whole["output"].as_array()?);
        }
        Some(items.into_iter().map(responses::said).collect())
    }

    fn anthropic_stream(&self) -> Option<Said> {
        self.all
            .iter()
            .find(|event| event["type"] == "message_stop")?;
        let mut blocks: BTreeMap<Option<u64>, (Value, String)> = BTreeMap::new();
        for event in &self.all {
            let (index, delta) = (event["index"].as_u64(), &event["delta"]);
            if let Some(block) = event.get("content_block").filter(|block| block.is_object()) {
                let start = block["text"].as_str().unwrap_or_default();
                blocks.insert(index, (block.clone(), start.into()));
            } else if let Some((_, grown)) = blocks.get_mut(&index) {
                grown.extend(delta["text"].as_str().or(delta["partial_json"].as_str()));
            }
        }
        let whole = blocks.into_values().map(|(mut block, grown)| {
            if !grown.is_empty() {
                let field = if block["type"] == "text" {
                    "text"
                } else {
                    "input"
                };
                block[field] = grown.into();
            }
            block
        });
        Some(anthropic::said(&whole.collect()))
    }

    fn gemini(&self) -> Option<Said> {
        let candidates = || self.all.iter().map(|event| &event["candidates"][0]);
        candidates().find(|candidate| candidate["finishReason"].is_string())?;
        Some(
            candidates()
                .map(|candidate| gemini::said(&candidate["content"]))
                .collect(),
        )
    }

    fn ollama(&self) -> Option<Said> {
        self.all.iter().find(|event| event["done"] == true)?;
        Some(
            self.all
                .iter()
                .map(|event| chat::said(&event["message"]))
                .collect(),
        )
    }
}
