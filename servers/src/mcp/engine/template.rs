//! `{{placeholders}}` in results, and URI templates.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value, json};

use super::steps::Progress;
use crate::mcp::exchange::Exchange;
use crate::mcp::spec::Size;
use crate::template;

static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{(\+?)([^{}]*)\}").expect("valid"));

/// `size` bytes of lines of text.
pub fn filler(size: usize) -> String {
    const LINE: &str = "This line only takes up room, and so does the one after it.\n";
    let mut text = LINE.repeat(size.div_ceil(LINE.len()));
    text.truncate(size);
    text
}

/// Whether a fixture fills `{{name}}` by itself.
pub fn is_fixture_placeholder(name: &str) -> bool {
    const ROOTS: [&str; 10] = [
        "arguments",
        "params",
        "id",
        "answer",
        "answers",
        "count",
        "session",
        "headers",
        "pid",
        "env",
    ];
    let path = name.strip_prefix("json ").unwrap_or(name).trim();
    name.starts_with("fill ")
        || path
            .split('.')
            .next()
            .is_some_and(|root| ROOTS.contains(&root))
}

/// What placeholders can refer to.
pub struct Scope<'a> {
    pub exchange: &'a Exchange,
    pub arguments: &'a Value,
    pub progress: &'a Progress,
}

impl Scope<'_> {
    pub fn fill(&self, template: &Value) -> Value {
        match template {
            Value::String(text) if text.contains("{{") => self.fill_text(text),
            Value::Array(values) => values.iter().map(|value| self.fill(value)).collect(),
            Value::Object(fields) => fields
                .iter()
                .map(|(key, value)| (key.clone(), self.fill(value)))
                .collect(),
            other => other.clone(),
        }
    }

    fn fill_text(&self, text: &str) -> Value {
        let path = template::whole(text).and_then(|name| name.strip_prefix("json "));
        if let Some(value) = path.and_then(|path| self.look_up(path.trim())) {
            return value;
        }
        template::fill(text, |name| {
            match name.strip_prefix("fill ").map(Size::parse) {
                Some(Ok(size)) => Some(filler(size.0)),
                _ => self.look_up(name).map(as_text),
            }
        })
        .into()
    }

    /// Nothing if `path` starts with no known name; null if it leads nowhere.
    fn look_up(&self, path: &str) -> Option<Value> {
        let (path, computed_key) = match path
            .strip_suffix(']')
            .and_then(|path| path.split_once(".["))
        {
            Some((path, inner)) => (path, Some(as_text(self.look_up(inner)?))),
            None => (path, None),
        };
        let session = &self.exchange.session;
        let process = session.process.get();
        let mut keys = path.split('.');
        let root = match keys.next()? {
            "arguments" => self.arguments.clone(),
            "params" => self.exchange.params().clone(),
            "id" => self.exchange.id().clone(),
            "answer" => self.progress.answers.last().cloned().unwrap_or_default(),
            "answers" => json!(self.progress.answers),
            "count" => json!(self.progress.count),
            "session" => json!(session.number),
            "headers" => json!(self.exchange.route.headers),
            "pid" => json!(process.map_or_else(std::process::id, |process| process.pid)),
            "env" => json!(process.map(|process| &process.env)),
            _ => return None,
        };
        let found = keys
            .chain(computed_key.as_deref())
            .try_fold(&root, |value, key| match value {
                Value::Array(values) => values.get(key.parse::<usize>().ok()?),
                _ => value.get(key),
            });
        Some(found.cloned().unwrap_or_default())
    }
}

fn as_text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// The variables with which `template` gives `uri`. `{name}` is one segment, `{+name}` any text.
pub fn match_uri(template: &str, uri: &str) -> Option<Map<String, Value>> {
    let mut literals = VARIABLE.split(template).map(regex::escape);
    let mut pattern = format!("^{}", literals.next()?);
    let mut names = Vec::new();
    for (variable, literal) in VARIABLE.captures_iter(template).zip(literals) {
        pattern += if variable[1].is_empty() {
            "([^/?#]+)"
        } else {
            "(.+)"
        };
        pattern += &literal;
        names.push(variable[2].to_owned());
    }
    let found = Regex::new(&(pattern + "$")).ok()?.captures(uri)?;
    Some(
        names
            .into_iter()
            .enumerate()
            .map(|(index, name)| (name, percent_decode(&found[index + 1]).into()))
            .collect(),
    )
}

fn percent_decode(text: &str) -> String {
    // A form gives these three a meaning that they lack in a URI.
    let key = text
        .replace('+', "%2B")
        .replace('&', "%26")
        .replace('=', "%3D");
    url::form_urlencoded::parse(key.as_bytes())
        .map(|(key, _)| key)
        .collect()
}
