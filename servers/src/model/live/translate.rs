//! Rewrites a request of any API as one of Chat Completions.

use serde_json::{Value, json};

use crate::model::api::{Conversation, Item, Said, SaidCall};
use crate::model::request::CallStyle;
use crate::model::{Api, OfferedTool, Request};

pub(super) fn to_chat(request: &Request, conversation: &Conversation, model: &str) -> Value {
    let mut messages = Messages::default();
    if !request.system.is_empty() {
        messages
            .all
            .push(json!({ "role": "system", "content": request.system }));
    }
    let mut said = conversation.said.iter();
    let is_model = |item: &Item| matches!(item, Item::Model);
    for run in conversation
        .items
        .chunk_by(|a, b| is_model(a) == is_model(b))
    {
        match is_model(&run[0]) {
            true => messages.add_model(said.by_ref().take(run.len()).cloned().collect()),
            false => messages.add_client(run),
        }
    }
    let mut body = json!({ "model": model, "messages": messages.all, "stream": false });
    let callable = request
        .tools
        .iter()
        .filter(|tool| tool.style != CallStyle::Hosted);
    let tools: Vec<_> = callable
        .map(|tool| declaration(tool, request.api))
        .collect();
    if !tools.is_empty() {
        body["tools"] = tools.into();
    }
    body
}

#[derive(Default)]
struct Messages {
    all: Vec<Value>,
    /// The ids of the calls that have no result yet.
    open: Vec<String>,
}

impl Messages {
    fn add_model(&mut self, said: Said) {
        let mut message = json!({ "role": "assistant", "content": said.text });
        let with_id = |(index, call): (usize, &SaidCall)| {
            let id = match &*call.id {
                "" => format!("c{:04}x{index:03}", self.all.len()),
                id => id.to_owned(),
            };
            let arguments = match &call.arguments {
                Value::String(text) => json!({ "input": text }),
                map => map.clone(),
            };
            let function = json!({ "name": call.name, "arguments": arguments.to_string() });
            (
                id.clone(),
                json!({ "id": id, "type": "function", "function": function }),
            )
        };
        let calls: Vec<_>;
        (self.open, calls) = said.calls.iter().enumerate().map(with_id).unzip();
        if !calls.is_empty() {
            message["tool_calls"] = calls.into();
        }
        self.all.push(message);
    }

    /// Results must come straight after their calls, and cannot hold images.
    fn add_client(&mut self, items: &[Item]) {
        let (mut texts, mut images) = (Vec::new(), Vec::new());
        for item in items {
            match item {
                Item::User(text) => texts.push(text.as_str()),
                Item::Result(result) => {
                    images.extend(result.images.iter().filter(|image| !image.data.is_empty()));
                    if self.open.is_empty() {
                        texts.push(&result.text);
                        continue;
                    }
                    let own = self
                        .open
                        .iter()
                        .position(|id| Some(id) == result.call_id.as_ref());
                    let id = self.open.remove(own.unwrap_or(0));
                    self.all.push(
                        json!({ "role": "tool", "tool_call_id": id, "content": result.text }),
                    );
                }
                Item::System(_) | Item::Model => {}
            }
        }
        let text = texts.join("\n\n");
        let content = if !images.is_empty() {
            let images = images.iter().map(|image| {
                let media_type = image.media_type.as_deref().unwrap_or("image/png");
                let url = format!("data:{media_type};base64,{}", image.data);
                json!({ "type": "image_url", "image_url": { "url": url } })
            });
            let text = (!text.is_empty()).then(|| json!({ "type": "text", "text": text }));
            text.into_iter().chain(images).collect()
        } else if text.is_empty() {
            return;
        } else {
            Value::from(text)
        };
        self.all.push(json!({ "role": "user", "content": content }));
    }
}

fn declaration(tool: &OfferedTool, api: Api) -> Value {
    let mut parameters = match (&tool.style, &tool.schema) {
        (CallStyle::Custom, _) => {
            json!({ "type": "object", "properties": { "input": { "type": "string" } }, "required": ["input"] })
        }
        (_, Some(schema)) => schema.clone(),
        (_, None) => json!({ "type": "object", "properties": {} }),
    };
    if api == Api::Gemini && tool.schema_key == "parameters" {
        lower_types(&mut parameters);
    }
    let description = tool.description.as_deref().unwrap_or_default();
    json!({
        "type": "function",
        "function": { "name": tool.name, "description": description, "parameters": parameters },
    })
}

/// Gemini's own schemas write `OBJECT` for `object`.
fn lower_types(schema: &mut Value) {
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), value) {
            ("type", Value::String(name)) => name.make_ascii_lowercase(),
            ("items", items) => lower_types(items),
            ("properties", Value::Object(map)) => map.values_mut().for_each(lower_types),
            ("anyOf", Value::Array(members)) => members.iter_mut().for_each(lower_types),
            _ => {}
        }
    }
}
