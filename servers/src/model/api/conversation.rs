//! The content of a request, free of any API's shape.

use serde_json::Value;

use super::{Said, list, string};
use crate::model::{Image, OfferedTool, ToolResult};

#[derive(Default)]
pub(in crate::model) struct Conversation {
    pub items: Vec<Item>,
    /// The content of each [`Item::Model`], in order.
    pub said: Vec<Said>,
    pub tools: Vec<OfferedTool>,
    /// Every image, wherever it is.
    pub images: Vec<Image>,
    /// The id of an earlier response, if the request leaves the history to the provider.
    pub continues: Option<String>,
    /// Whether the provider holds a part of the history, so that calls may be missing here.
    pub is_partial: bool,
}

#[derive(Hash)]
pub(in crate::model) enum Item {
    System(String),
    User(String),
    /// Something that the model said or called.
    Model,
    Result(ToolResult),
}

/// A piece of a message.
pub(super) enum Part {
    Text(String),
    Image(Image),
}

impl Item {
    pub fn client_text(&self) -> Option<&str> {
        match self {
            Self::System(text) | Self::User(text) | Self::Result(ToolResult { text, .. }) => {
                Some(text)
            }
            Self::Model => None,
        }
    }
}

impl Conversation {
    pub fn system(&self) -> String {
        let texts = self.items.iter().filter_map(|item| match item {
            Item::System(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("\n\n")
    }

    /// The user's texts after the model's last word.
    pub fn closing_user_texts(&self) -> Vec<String> {
        let closing = self.items.rsplit(|item| matches!(item, Item::Model)).next();
        let texts = closing.into_iter().flatten().filter_map(|item| match item {
            Item::User(text) => Some(text.clone()),
            _ => None,
        });
        texts.collect()
    }

    pub(super) fn add_said(&mut self, said: Said) {
        self.items.push(Item::Model);
        self.said.push(said);
    }

    pub(super) fn add_message(&mut self, role: &str, parts: impl IntoIterator<Item = Part>) {
        for part in parts {
            match part {
                Part::Text(text) if matches!(role, "system" | "developer") => {
                    self.items.push(Item::System(text))
                }
                Part::Text(text) => self.items.push(Item::User(text)),
                Part::Image(image) => self.add_loose_image(image),
            }
        }
    }

    /// Where a result cannot hold images, clients send them in the message after it.
    fn add_loose_image(&mut self, image: Image) {
        let mut earlier = self.items.iter_mut().rev();
        if let Some(Item::Result(result)) =
            earlier.find(|item| matches!(item, Item::Result(_) | Item::Model))
        {
            result.images.push(image.clone());
        }
        self.images.push(image);
    }

    pub(super) fn add_result(
        &mut self,
        call_id: &Value,
        name: &Value,
        is_error: Option<bool>,
        parts: Vec<Part>,
    ) {
        let (mut texts, mut images) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Text(text) => texts.push(text),
                Part::Image(image) => images.push(image),
            }
        }
        self.images.extend(images.iter().cloned());
        let call_id = string(call_id).filter(|id| !id.is_empty());
        self.items.push(Item::Result(ToolResult {
            call_id,
            call_number: None,
            name: string(name),
            text: texts.join("\n"),
            is_error,
            images,
        }));
    }
}

impl Part {
    /// Reads `content` as OpenAI and Anthropic write it: a string, or a list of typed parts.
    pub fn all(content: &Value) -> Vec<Self> {
        match content {
            Value::Null => Vec::new(),
            Value::Array(_) => list(content).iter().map(Self::one).collect(),
            single => vec![Self::one(single)],
        }
    }

    pub fn one(part: &Value) -> Self {
        match part["type"].as_str() {
            Some("image") => Self::image(&part["source"]["media_type"], &part["source"]["data"]),
            Some("image_url" | "input_image") => {
                let url = part["image_url"]
                    .as_str()
                    .or(part["image_url"]["url"].as_str());
                let inline = url.and_then(|url| url.strip_prefix("data:")?.split_once(','));
                Self::Image(Image {
                    media_type: inline
                        .and_then(|(header, _)| header.split(';').next())
                        .map(str::to_owned),
                    data: inline.map(|(_, data)| data.to_owned()).unwrap_or_default(),
                    link: url
                        .filter(|url| inline.is_none() && !url.is_empty())
                        .map(str::to_owned),
                })
            }
            _ => Self::Text(
                string(part)
                    .or_else(|| string(&part["text"]))
                    .unwrap_or_else(|| part.to_string()),
            ),
        }
    }

    pub fn image(media_type: &Value, data: &Value) -> Self {
        Self::Image(Image {
            media_type: string(media_type),
            data: string(data).unwrap_or_default(),
            link: None,
        })
    }
}

/// Reads a declaration that has `name`, `description` and a schema under `schema_key`.
pub(super) fn declared_tool(declaration: &Value, schema_key: &'static str) -> OfferedTool {
    OfferedTool {
        name: string(&declaration["name"]).unwrap_or_default(),
        description: string(&declaration["description"]),
        schema: declaration
            .get(schema_key)
            .filter(|schema| !schema.is_null())
            .cloned(),
        deferred: declaration["defer_loading"] == true,
        strict: declaration["strict"] == true,
        schema_key,
        ..OfferedTool::default()
    }
}
