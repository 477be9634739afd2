//! The `{{placeholders}}` that a fixture fills by itself.

use std::cell::OnceCell;

use serde_json::{Value, json};

use super::session::Session;
use super::spec::Size;
use super::{Notification, Request, rpc};
use crate::journal::Headers;
use crate::template::{self, Texts};

/// What a path can start with.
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

/// `size` bytes of lines of text.
pub fn filler(size: usize) -> String {
    const LINE: &str = "This line only takes up room, and so does the one after it.\n";
    let mut text = LINE.repeat(size.div_ceil(LINE.len()));
    text.truncate(size);
    text
}

enum Placeholder<'a> {
    /// A path, and whether its value is wanted as JSON.
    Path(&'a str, bool),
    Fill(&'a str),
    /// Stands for braces around this name.
    Literal(&'a str),
}

impl<'a> Placeholder<'a> {
    fn read(name: &'a str) -> Option<Self> {
        let path = |path, as_json| {
            ROOTS
                .contains(&root(path))
                .then_some(Self::Path(path, as_json))
        };
        match name.split_once(' ').map(|(word, rest)| (word, rest.trim())) {
            Some(("fill", size)) if size.starts_with(|it: char| it.is_ascii_digit()) => {
                Some(Self::Fill(size))
            }
            Some(("literal", name)) => Some(Self::Literal(name)),
            Some(("json", rest)) => path(rest, true),
            _ => path(name, false),
        }
    }
}

fn root(path: &str) -> &str {
    path.split('.').next().unwrap_or_default()
}

/// Whether a fixture fills `{{name}}` by itself.
pub fn is_fixture_placeholder(name: &str) -> bool {
    Placeholder::read(name).is_some()
}

/// Refuses a placeholder in `texts` that can have no value: its path starts with none of `known`.
pub fn check(texts: &(impl Texts + Clone), known: &[&str], place: &str) -> Result<(), String> {
    let problem = OnceCell::new();
    texts.clone().rewrite(&|text| {
        for name in template::names(text) {
            let cause = match Placeholder::read(name) {
                Some(Placeholder::Path(path, _)) if !known.contains(&root(path)) => {
                    Some(format!("`{{{{{name}}}}}` has no value {place}; for these very characters, write `{{{{literal {name}}}}}`"))
                }
                Some(Placeholder::Fill(size)) => Size::parse(size).err(),
                _ => None,
            };
            cause.map(|cause| problem.set(cause));
        }
        text.into()
    });
    problem.into_inner().map_or(Ok(()), Err)
}

pub fn check_sizes(texts: &(impl Texts + Clone)) -> Result<(), String> {
    check(texts, &ROOTS, "here")
}

/// What placeholders can refer to. One whose part is missing stays as it is written.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    pub session: Option<&'a Session>,
    pub headers: Option<&'a Headers>,
    pub id: Option<&'a Value>,
    pub params: Option<&'a Value>,
    pub arguments: Option<&'a Value>,
    pub answers: Option<&'a [Value]>,
    pub count: Option<u64>,
}

impl<'a> Scope<'a> {
    pub fn of(session: &'a Session) -> Self {
        Self {
            session: Some(session),
            ..Self::default()
        }
    }

    /// With a message from the client.
    pub fn with(self, message: &'a Value, headers: &'a Headers) -> Self {
        let params = &message["params"];
        Self {
            headers: Some(headers),
            id: message.get("id"),
            params: Some(params),
            arguments: Some(&params["arguments"]),
            ..self
        }
    }

    pub fn value(&self, template: &Value) -> Value {
        match template {
            Value::String(text) => match template::whole(text).and_then(Placeholder::read) {
                Some(Placeholder::Path(path, true)) => {
                    self.look_up(path).unwrap_or_else(|| template.clone())
                }
                _ => self.text(text).into(),
            },
            Value::Array(values) => values.iter().map(|value| self.value(value)).collect(),
            Value::Object(fields) => self.fields(fields),
            other => other.clone(),
        }
    }

    pub fn fields(&self, fields: &serde_json::Map<String, Value>) -> Value {
        fields
            .iter()
            .map(|(key, value)| (self.text(key), self.value(value)))
            .collect()
    }

    pub fn text(&self, text: &str) -> String {
        self.fill(text, false)
    }

    /// For text that may spell a message by hand, where an id that is a string needs its quotes.
    pub fn wire_text(&self, text: &str) -> String {
        let pieces = text.split('"').enumerate();
        let filled = pieces.map(|(quotes_before, piece)| self.fill(piece, quotes_before % 2 == 0));
        filled.collect::<Vec<_>>().join("\"")
    }

    pub fn notification(&self, notification: &Notification) -> Value {
        let params = notification.params.as_ref().map(|it| self.value(it));
        rpc::notification(&self.text(&notification.method), params)
    }

    pub fn request(&self, request: &Request) -> Request {
        Request {
            method: self.text(&request.method),
            params: request.params.as_ref().map(|it| self.value(it)),
            id: request.id.as_ref().map(|it| self.value(it)),
            ..*request
        }
    }

    fn fill(&self, text: &str, quotes_id: bool) -> String {
        template::fill(text, |name| match Placeholder::read(name)? {
            Placeholder::Path(path, as_json) if as_json || (quotes_id && path == "id") => {
                self.look_up(path).map(|value| value.to_string())
            }
            Placeholder::Path(path, _) => self.look_up(path).map(as_text),
            Placeholder::Fill(size) => Size::parse(size).ok().map(|size| filler(size.0)),
            Placeholder::Literal(name) => Some(format!("{{{{{name}}}}}")),
        })
    }

    /// Nothing if `path` starts with nothing that is here; null if it leads nowhere.
    fn look_up(&self, path: &str) -> Option<Value> {
        let (path, computed_key) = match path
            .strip_suffix(']')
            .and_then(|path| path.split_once(".["))
        {
            Some((path, inner)) => (path, Some(as_text(self.look_up(inner)?))),
            None => (path, None),
        };
        let mut keys = path.split('.');
        let root = match keys.next()? {
            "arguments" if self.arguments?.is_null() => json!({}),
            "arguments" => self.arguments?.clone(),
            "params" => self.params?.clone(),
            "id" => self.id?.clone(),
            "answer" => self.answers?.last().cloned().unwrap_or_default(),
            "answers" => json!(self.answers?),
            "count" => json!(self.count?),
            "session" => json!(self.session?.number),
            "headers" => json!(self.headers?),
            "pid" => json!(
                self.session?
                    .process
                    .get()
                    .map_or_else(std::process::id, |it| it.pid)
            ),
            "env" => json!(self.session?.process.get().map(|it| &it.env)),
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
