//! Refusing the keys of a tool, resource or prompt that would be passed on to the client and do nothing.

use serde::Deserialize;
use serde_json::Value;

use super::{Item, effect, is_near};

/// The fixture's own keys, and MCP's. A missing `name` or `uri` is an error by itself.
pub(super) const KNOWN: [&str; 16] = [
    "result",
    "results",
    "steps",
    "completions",
    "extra_fields",
    "description",
    "inputSchema",
    "outputSchema",
    "annotations",
    "arguments",
    "mimeType",
    "uriTemplate",
    "title",
    "icons",
    "execution",
    "_meta",
];
const STEPS: [&str; 7] = [
    "wait",
    "progress",
    "work",
    "log",
    "set_tools",
    "add_tools",
    "remove_tools",
];
const HINTS: [&str; 4] = [
    "readOnlyHint",
    "destructiveHint",
    "idempotentHint",
    "openWorldHint",
];
/// The fields of a result, and other words for one.
const RESULT_WORDS: [&str; 10] = [
    "content",
    "contents",
    "structuredContent",
    "messages",
    "text",
    "blob",
    "response",
    "returns",
    "reply",
    "output",
];
const SCHEMA_WORDS: [&str; 4] = ["parameters", "params", "arguments", "schema"];

/// A key that is no mistake by its name alone.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Field(pub String);

impl TryFrom<String> for Field {
    type Error = String;

    fn try_from(field: String) -> Result<Self, String> {
        let near = |keys: &[&'static str]| keys.iter().copied().find(|key| is_near(&field, key));
        let advice = if KNOWN.contains(&field.as_str()) {
            return Ok(Self(field));
        } else if let Some(key) = near(&KNOWN) {
            format!("did you mean `{key}`?")
        } else if let Some(key) = near(effect::KEYS).filter(|key| *key != "status") {
            as_fault(key)
        } else if ["nth", "from", "times"].contains(&field.as_str()) {
            as_fault(&field)
        } else if near(&["isError"]).is_some() {
            "it goes under `result`, as `isError`.".into()
        } else if near(&["faults"]).is_some() {
            "`faults` is a key of the server; select a tool there with `tool`.".into()
        } else if near(&["sleep", "timeout", "latency"]).is_some() {
            "to be slow, write `steps: [wait: 2s]`.".into()
        } else if let Some(key) = near(&STEPS) {
            format!("it is a step, so write `steps: [{key}: ...]`.")
        } else if let Some(key) = near(&HINTS) {
            format!("write `annotations: {{{key}: ...}}`.")
        } else {
            return Ok(Self(field));
        };
        Err(refusal(&field, &advice))
    }
}

/// Refuses the keys that only their value or their neighbours give away.
pub(super) fn check(item: &Item, is_tool: bool) -> Result<(), String> {
    if item.definition.get("status").is_some_and(Value::is_number) {
        return Err(refusal("status", &as_fault("status")));
    }
    match first_of(item, &RESULT_WORDS) {
        Some(key) if item.results.is_empty() => {
            Err(refusal(key, "what is returned goes under `result`."))
        }
        _ => match first_of(item, &SCHEMA_WORDS) {
            Some(key) if is_tool && !item.definition.contains_key("inputSchema") => {
                Err(refusal(key, "did you mean `inputSchema`?"))
            }
            _ => Ok(()),
        },
    }
}

fn first_of(item: &Item, keys: &[&'static str]) -> Option<&'static str> {
    keys.iter()
        .copied()
        .find(|key| item.definition.contains_key(*key))
}

fn as_fault(key: &str) -> String {
    format!(
        "it is a fault, so give the server `faults: [{{tool: NAME, {key}: ...}}]`, or select by `method`."
    )
}

fn refusal(field: &str, advice: &str) -> String {
    format!(
        "unknown field `{field}`: {advice} To send it to the client as it is, put it under `extra_fields`"
    )
}
