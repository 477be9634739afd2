//! What differs between clients: the `model:` section of a profile.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::dispatcher::Dispatcher;
use super::names::NameForm;
use super::pattern::Pattern;
use crate::journal::Headers;
use crate::schema::{Scalar, without_empty_defaults};

/// How one client talks to its model: the `model:` section of its profile.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(transform = without_empty_defaults)]
pub struct ClientRules {
    /// How the client names a server's tool, such as `mcp__{server}__{tool}`.
    pub(super) tool_name: Option<NameForm>,
    /// Requests outside the conversation, such as titles. The first matching rule wins.
    pub(super) side_requests: Vec<SideRule>,
    /// How to load a deferred tool.
    pub(super) tool_search: Option<ToolSearch>,
    /// How to reach tools from a code tool.
    pub(super) code_mode: Option<CodeMode>,
    /// Regular expressions for user text that the client adds by itself.
    pub(super) injected_texts: Vec<Pattern>,
    /// A regular expression for a prompt of the profile's own, whose first group names a tool to call.
    pub(super) errand: Option<Pattern>,
}

/// Recognises a request that is not part of the conversation, and answers it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SideRule {
    /// What the journal calls such a request.
    pub name: String,
    /// All of these must hold.
    pub when: Conditions,
    /// The model's text. A map or list is sent as JSON text.
    pub reply: Option<Value>,
    /// The whole JSON response, for a path that belongs to none of the APIs.
    pub body: Option<Value>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "ConditionFields")]
#[schemars(with = "ConditionFields")]
pub(super) struct Conditions(ConditionFields);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(inline, transform = without_empty_defaults, extend("minProperties" = 1))]
struct ConditionFields {
    /// The path or query contains this.
    path: Option<String>,
    /// Each header contains its text.
    #[schemars(with = "BTreeMap<String, Scalar>")]
    header: BTreeMap<String, String>,
    /// The system or developer text contains this.
    #[schemars(with = "Scalar")]
    system: Option<String>,
    /// The last user text after the model's last word contains this.
    #[schemars(with = "Scalar")]
    last_user_text: Option<String>,
    /// The body has a value at this JSON pointer.
    has: Option<String>,
    /// The body has exactly these values at these JSON pointers.
    equals: Map<String, Value>,
    /// The request declares no tools.
    no_tools: bool,
}

/// The parts of a request that conditions look at.
pub(super) struct Evidence<'a> {
    pub path: &'a str,
    pub headers: &'a Headers,
    pub body: &'a Value,
    pub system: &'a str,
    pub last_user_text: &'a str,
    pub has_tools: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ToolSearch {
    /// The search tool's name.
    pub tool: String,
    /// Its arguments, with `{name}`, `{server}` and `{tool}` filled in.
    pub arguments: Map<String, Value>,
    /// How many names one search takes as its `{name}`, joined by commas.
    pub at_once: Option<NonZeroUsize>,
    /// Introduces the names of deferred tools. Without it, the client hides them.
    pub listed_after: Option<Pattern>,
    /// Introduces the names of tools that are no longer available.
    pub withdrawn_after: Option<Pattern>,
    /// Voids the earlier lists, for a client that gives a whole new one.
    pub reset_by: Option<Pattern>,
    /// For a client that never declares what a search finds: the tool through which that is called.
    pub dispatcher: Option<Dispatcher>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CodeMode {
    /// The code tool's name.
    pub tool: String,
    /// Code that prints the names of all tools as a JSON array.
    pub list: String,
    /// Code that prints a line of JSON for each tool in the array `{names}`: its `name`, `description`, and that text's `length`.
    pub describe: Option<String>,
    /// Code that calls `{name}` with the JSON `{arguments}` and prints the result.
    pub call: String,
}

impl ClientRules {
    /// These rules with `over` on top. Its side rules come first and replace those of the same
    /// name, its `injected_texts` are added, and its other keys replace these.
    pub fn merged(self, over: ClientRules) -> Self {
        let (mut side_requests, mut kept) = (over.side_requests, self.side_requests);
        kept.retain(|rule| side_requests.iter().all(|other| other.name != rule.name));
        side_requests.extend(kept);
        Self {
            tool_name: over.tool_name.or(self.tool_name),
            side_requests,
            tool_search: over.tool_search.or(self.tool_search),
            code_mode: over.code_mode.or(self.code_mode),
            errand: over.errand.or(self.errand),
            injected_texts: [self.injected_texts, over.injected_texts].concat(),
        }
    }

    /// The names that a turn's `side` can have.
    #[doc(hidden)]
    pub fn side_rules(&self) -> Vec<&str> {
        self.side_requests
            .iter()
            .map(|rule| rule.name.as_str())
            .collect()
    }

    pub(super) fn dispatcher(&self) -> Option<&Dispatcher> {
        self.tool_search.as_ref()?.dispatcher.as_ref()
    }

    /// Whether the user typed this, as opposed to the client adding it.
    pub(super) fn is_prompt(&self, user_text: &str) -> bool {
        let text = user_text.trim();
        !text.is_empty()
            && !is_only_elements(text)
            && !self
                .injected_texts
                .iter()
                .any(|pattern| pattern.0.is_match(text))
    }
}

/// True for `<reminder>...</reminder>`, and for several such elements in a row.
fn is_only_elements(mut text: &str) -> bool {
    while let Some(opened) = text.strip_prefix('<') {
        let name = opened.split(['>', ' ']).next().unwrap_or_default();
        match opened.split_once(&format!("</{name}>")) {
            Some((_, rest)) => text = rest.trim_start(),
            None => return false,
        }
    }
    text.is_empty()
}

impl TryFrom<ConditionFields> for Conditions {
    type Error = String;

    fn try_from(fields: ConditionFields) -> Result<Self, String> {
        let mut pointers = fields.has.iter().chain(fields.equals.keys());
        if let Some(pointer) = pointers.find(|pointer| !pointer.starts_with('/')) {
            return Err(format!(
                "`{pointer}` is not a JSON pointer: it must start with `/`"
            ));
        }
        let texts = [
            &fields.path,
            &fields.system,
            &fields.last_user_text,
            &fields.has,
        ];
        if texts
            .iter()
            .all(|text| text.as_deref().is_none_or(str::is_empty))
            && fields.header.is_empty()
            && fields.equals.is_empty()
            && !fields.no_tools
        {
            return Err("`when` has no condition, so it would take every request".into());
        }
        Ok(Self(fields))
    }
}

impl Conditions {
    pub fn hold_for(&self, request: &Evidence) -> bool {
        let wanted = &self.0;
        let within = |part: &Option<String>, whole: &str| {
            part.as_deref().is_none_or(|part| whole.contains(part))
        };
        within(&wanted.path, request.path)
            && within(&wanted.system, request.system)
            && within(&wanted.last_user_text, request.last_user_text)
            && !(wanted.no_tools && request.has_tools)
            && wanted.header.iter().all(|(name, part)| {
                request
                    .headers
                    .get(&name.to_ascii_lowercase())
                    .is_some_and(|value| value.contains(part))
            })
            && wanted
                .has
                .iter()
                .all(|pointer| request.body.pointer(pointer).is_some())
            && wanted
                .equals
                .iter()
                .all(|(pointer, value)| request.body.pointer(pointer) == Some(value))
    }
}

impl SideRule {
    pub fn text(&self) -> String {
        match &self.reply {
            Some(Value::String(text)) => text.clone(),
            Some(json) => json.to_string(),
            None => "OK".into(),
        }
    }
}
