//! `{{name}}` placeholders in text and in JSON values, and merging of such values.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::Text;

/// The placeholders that the rig fills in a profile.
pub(super) const NAMES: &[&str] = &[
    "home",
    "program",
    "project",
    "model_url",
    "server",
    "command",
    "args",
    "url",
    "headers",
    "ca_file",
    "timeout_ms",
    "timeout_s",
    "text",
    "server_count",
    "port",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Variables(BTreeMap<String, Value>);

impl Variables {
    pub(crate) fn set(&mut self, name: impl Into<String>, value: impl Into<Value>) {
        self.0.insert(name.into(), value.into());
    }

    /// Gives `name` the value of `other`, if that has one.
    pub(crate) fn alias(&mut self, name: &str, other: &str) {
        if let Some(value) = self.0.get(other).cloned() {
            self.set(name, value);
        }
    }

    pub(crate) fn with(&self, name: &str, value: impl Into<Value>) -> Self {
        let mut wider = self.clone();
        wider.set(name, value);
        wider
    }

    /// Braces around anything else stay as they are, since scripts have them too.
    pub(crate) fn fill(&self, text: &str) -> String {
        self.fill_escaped(text, str::to_owned)
    }

    pub(crate) fn fill_escaped(&self, text: &str, escape: impl Fn(&str) -> String) -> String {
        let mut filled = String::new();
        let mut rest = text;
        while let Some((before, name, after)) = split_placeholder(rest) {
            filled += before;
            match self.0.get(name.trim()) {
                Some(Value::String(value)) => filled += &escape(value),
                Some(value) => filled += &escape(&value.to_string()),
                None => filled += &format!("{{{{{name}}}}}"),
            }
            rest = after;
        }
        filled + rest
    }

    pub(crate) fn fill_text(&self, text: &Text) -> Text {
        text.filled(|source, is_regex| match is_regex {
            true => self.fill_escaped(source, regex::escape),
            false => self.fill(source),
        })
    }

    /// A string that is one placeholder takes its value's type. A list is spliced into a list.
    pub(crate) fn fill_value(&self, template: &Value) -> Value {
        match template {
            Value::String(text) => self
                .whole(text)
                .cloned()
                .unwrap_or_else(|| self.fill(text).into()),
            Value::Array(items) => items
                .iter()
                .flat_map(|item| match self.fill_value(item) {
                    Value::Array(spliced) if item.is_string() => spliced,
                    filled => vec![filled],
                })
                .collect(),
            Value::Object(map) => map
                .iter()
                .map(|(key, value)| (self.fill(key), self.fill_value(value)))
                .collect(),
            other => other.clone(),
        }
    }

    fn whole(&self, text: &str) -> Option<&Value> {
        match split_placeholder(text)? {
            ("", name, "") => self.0.get(name.trim()),
            _ => None,
        }
    }
}

fn split_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    let first = text.find("{{")?;
    let end = first + text[first..].find("}}")?;
    let start = text[..end].rfind("{{")?;
    Some((&text[..start], &text[start + 2..end], &text[end + 2..]))
}

/// The names of the placeholders in `text`.
pub(crate) fn placeholders(mut text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some((_, name, after)) = split_placeholder(text) {
        names.push(name.trim());
        text = after;
    }
    names
}

/// JSON merge patch: maps merge, `null` removes a key, and anything else replaces.
pub(super) fn merge(target: &mut Value, patch: Value) {
    combine(target, patch, false);
}

/// As [`merge`], but lists grow.
pub(super) fn accumulate(target: &mut Value, addition: Value) {
    combine(target, addition, true);
}

fn combine(target: &mut Value, patch: Value, grow_lists: bool) {
    match (target, patch) {
        (Value::Object(target), Value::Object(patch)) => {
            for (key, value) in patch {
                if value.is_null() {
                    target.shift_remove(&key);
                } else {
                    combine(target.entry(key).or_insert(Value::Null), value, grow_lists);
                }
            }
        }
        (Value::Array(target), Value::Array(patch)) if grow_lists => {
            for item in patch {
                if !target.contains(&item) {
                    target.push(item);
                }
            }
        }
        (target, patch) => *target = patch,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn placeholders_keep_their_types_and_are_filled_once() {
        let variables = Variables::default()
            .with("args", json!(["a", "b"]))
            .with("n", 2)
            .with("text", "{{n}}");
        let template = json!({ "k{{n}}": ["x", "{{args}}"], "n": "{{ n }}", "t": "{{text}} {{other}} ${{{n}}}" });
        let expected = json!({ "k2": ["x", "a", "b"], "n": 2, "t": "{{n}} {{other}} ${2}" });
        assert_eq!(variables.fill_value(&template), expected);
    }

    #[test]
    fn merging_replaces_lists_and_accumulating_grows_them() {
        let mut value = json!({ "a": { "list": [1], "gone": 1 } });
        accumulate(&mut value, json!({ "a": { "list": [1, 2] } }));
        assert_eq!(value["a"]["list"], json!([1, 2]));
        merge(&mut value, json!({ "a": { "list": [3], "gone": null } }));
        assert_eq!(value, json!({ "a": { "list": [3] } }));
    }
}
