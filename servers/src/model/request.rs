//! The neutral view of a request, the same for every API.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::Api;
use super::names::Resolver;
use crate::journal::Headers;

/// A request to the model.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Request {
    /// Counts from 1. The reply carries the same number.
    pub id: u64,
    /// The API that it uses.
    pub api: Api,
    /// Its part in the conversation.
    #[serde(rename = "request_kind")]
    pub kind: RequestKind,
    /// The path, with its query.
    pub path: String,
    /// The name of the model that it asks for.
    pub model: String,
    /// Whether it asks for a stream.
    pub stream: bool,
    /// The HTTP headers.
    pub headers: Headers,
    /// The body, as the client sent it.
    pub body: Value,
    /// The tools that it declares, with those that a tool search has loaded and without those that
    /// the client says are no longer available.
    #[serde(skip)]
    pub tools: Vec<OfferedTool>,
    /// All system and developer text.
    #[serde(skip)]
    pub system: String,
    /// User text that no earlier, accepted main request brought.
    pub new_user_texts: Vec<String>,
    /// Likewise for the results that answer a call of the model. Those of its own tool searches are left out.
    pub new_tool_results: Vec<ToolResult>,
    /// Likewise for the results that answer no call of the model.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stray_tool_results: Vec<ToolResult>,
    /// Why strict mode refused it. A refused request uses no turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    /// Whether the model answers with a tool search, so that the next request may offer more.
    pub searching: bool,
    /// Tools that it names without declaring them.
    #[serde(skip)]
    pub(crate) named: Vec<OfferedTool>,
    #[serde(skip)]
    pub(super) resolver: Resolver,
}

/// The part that a request plays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RequestKind {
    /// It moves the conversation on. So does the request that follows a tool search.
    Main,
    /// It repeats the main request before it.
    Retry,
    /// A title, a token count or the like, with the name of the rule that recognised it.
    Side(String),
}

/// A tool as the client declares it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OfferedTool {
    /// Its name; in a namespace, `NAMESPACE__NAME`.
    pub name: String,
    /// Its description.
    pub description: Option<String>,
    /// The schema of its arguments.
    pub schema: Option<Value>,
    /// Whether it came from behind a tool search or code mode.
    pub deferred: bool,
    pub(super) style: CallStyle,
    /// The key that held the schema. Gemini has two, with different rules.
    pub(super) schema_key: &'static str,
    /// OpenAI's `strict: true`.
    pub(super) strict: bool,
}

/// How a tool is called on the wire.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum CallStyle {
    #[default]
    Function,
    Namespaced {
        namespace: String,
        name: String,
    },
    /// Takes free text instead of JSON.
    Custom,
    /// The tool search that is built into the Responses API.
    Search,
    /// Only from inside the client's code tool.
    Code,
    /// Only through the client's dispatcher.
    Dispatched,
    /// The provider runs it.
    Hosted,
}

/// A server's tool, as it reached the model.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// The client's name for it.
    pub name: String,
    /// Whether it is behind a tool search or code mode.
    pub deferred: bool,
    /// Its description, if the request has it.
    pub description: Option<String>,
    /// Its schema, if the request has it. A deferred tool has none until a search loads it.
    pub schema: Option<Value>,
}

/// What the client tells the model about a call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct ToolResult {
    /// The call's id, where the client sends one.
    pub call_id: Option<String>,
    /// Which of the model's calls it answers, counted from 1 without its tool searches.
    #[serde(skip)]
    pub call_number: Option<usize>,
    /// The tool's name, where the API has it in a result.
    #[serde(skip)]
    pub(super) name: Option<String>,
    /// Its text parts, joined by newlines. Parts of unknown types appear as JSON.
    pub text: String,
    /// Whether it is marked as an error; `None` if the API has no such mark.
    pub is_error: Option<bool>,
    /// Its images, including those that the client sends right after it.
    pub images: Vec<Image>,
}

/// An image in a request.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Image {
    /// The declared type, such as `image/png`.
    pub media_type: Option<String>,
    /// The bytes in base64; empty if the request only links to them.
    #[serde(skip)]
    pub data: String,
    /// What stands in place of a data URL.
    #[serde(skip)]
    pub(crate) link: Option<String>,
}

impl Request {
    /// The tool `tool` of the server `server`, under whatever name the client gave it.
    pub fn offer(&self, server: &str, tool: &str) -> Option<Offer> {
        self.find(Some(server), tool).map(OfferedTool::offer)
    }

    /// The client's own tool of exactly this name, deferred or not.
    pub fn offer_built_in(&self, tool: &str) -> Option<Offer> {
        let found = self.offered().find(|offered| offered.name == tool);
        found.map(OfferedTool::offer)
    }

    /// As [`may_offer`](Self::may_offer), for one of the client's own tools. The name may also be in
    /// a namespace, or in another letter case.
    pub fn may_offer_built_in(&self, tool: &str) -> Option<&str> {
        let found = self.offered().find(|offered| {
            [&offered.name, offered.short_name()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(tool))
        });
        found.map(|tool| tool.name.as_str())
    }

    /// The client's name for a tool that is, or may be, this one. Use it to judge that a tool is absent.
    pub fn may_offer(&self, server: &str, tool: &str) -> Option<&str> {
        let found = self
            .find(Some(server), tool)
            .or_else(|| self.resolver.suspect(server, tool, self.offered()));
        found.map(|tool| tool.name.as_str())
    }

    /// The client's names for all tools, deferred ones included.
    pub fn offered_names(&self) -> Vec<String> {
        self.offered().map(|tool| tool.name.clone()).collect()
    }

    pub(super) fn find(&self, server: Option<&str>, tool: &str) -> Option<&OfferedTool> {
        let mut callable = self
            .offered()
            .filter(|offered| offered.style != CallStyle::Hosted);
        match server {
            Some(server) => self.resolver.find(server, tool, callable),
            None => callable.find(|offered| offered.name == tool),
        }
    }

    pub(super) fn declared(&self, name: &str) -> Option<&OfferedTool> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    fn offered(&self) -> impl Iterator<Item = &OfferedTool> {
        let choice = &self.body["tool_choice"];
        let forbidden = choice == "none"
            || choice["type"] == "none"
            || self.body["toolConfig"]["functionCallingConfig"]["mode"] == "NONE";
        self.tools
            .iter()
            .chain(&self.named)
            .filter(move |_| !forbidden)
    }
}

impl OfferedTool {
    fn offer(&self) -> Offer {
        Offer {
            name: self.name.clone(),
            deferred: self.deferred,
            description: self.description.clone(),
            schema: self.schema.clone(),
        }
    }

    pub(super) fn trimmed_description(&self) -> &str {
        self.description.as_deref().unwrap_or_default().trim()
    }

    /// The name without its namespace.
    pub(super) fn short_name(&self) -> &str {
        match &self.style {
            CallStyle::Namespaced { name, .. } => name,
            _ => &self.name,
        }
    }
}

impl fmt::Display for RequestKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Main => f.write_str("main"),
            Self::Retry => f.write_str("retry"),
            Self::Side(name) => write!(f, "side: {name}"),
        }
    }
}
