//! One declared tool through which a client has all its deferred tools called.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::CallStyle;
use super::{OfferedTool, ToolCall};

/// Where the APIs have a declaration's schema.
const SCHEMA_KEYS: [&str; 4] = [
    "parameters",
    "parametersJsonSchema",
    "input_schema",
    "inputSchema",
];

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Dispatcher {
    /// The dispatcher's name.
    pub tool: String,
    /// Its argument for the name of the tool to call.
    name_key: String,
    /// Its argument for that tool's arguments.
    arguments_key: String,
}

impl Dispatcher {
    /// The dispatcher's arguments for a call of the tool `name`.
    pub fn wrap(&self, name: &str, arguments: Value) -> Value {
        json!({ &self.name_key: name, &self.arguments_key: arguments })
    }

    /// The name and arguments of the tool that `call` is for, if it is a call of the dispatcher.
    pub fn unwrap<'a>(&self, call: &'a ToolCall) -> Option<(&'a str, &'a Value)> {
        let name = call.arguments[&self.name_key].as_str()?;
        (call.name == self.tool).then(|| (name, &call.arguments[&self.arguments_key]))
    }
}

/// The tools that a search's result declares, as JSON objects anywhere in its text.
pub(super) fn declared_in(mut text: &str) -> Vec<OfferedTool> {
    let mut tools = Vec::new();
    while let Some(start) = text.find('{') {
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
        // What follows broken JSON may be a piece of it, such as a schema's example.
        let Some(Ok(value)) = values.next() else {
            break;
        };
        text = &text[start + values.byte_offset()..];
        tools.extend(value["name"].as_str().map(|name| OfferedTool {
            name: name.into(),
            description: value["description"].as_str().map(Into::into),
            schema: SCHEMA_KEYS.iter().find_map(|key| value.get(key)).cloned(),
            deferred: true,
            style: CallStyle::Dispatched,
            ..OfferedTool::default()
        }));
    }
    tools
}
