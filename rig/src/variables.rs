//! `{{name}}` placeholders in text and in JSON values.

use std::collections::BTreeMap;

use mcp_rig_servers::template;
use serde_json::Value;

use crate::Text;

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
        template::fill(text, |name| Some(escape(&self.text(name)?)))
    }

    pub(crate) fn text(&self, name: &str) -> Option<String> {
        Some(match self.0.get(name)? {
            Value::String(value) => value.clone(),
            value => value.to_string(),
        })
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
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
        self.0.get(template::whole(text)?)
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
}
