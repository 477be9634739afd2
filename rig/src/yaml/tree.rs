//! A document as a tree that can be merged and filled in, and that still knows where each part was written.

use std::sync::Arc;

use mcp_rig_servers::template;
use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::{Origin, Source, lint, portable_json};
use crate::error::Result;

/// The keys whose texts are regular expressions.
pub(crate) const REGEX_KEYS: [&str; 4] = ["regex", "$regex", "answer_regex", "masks"];

#[derive(Clone, Debug)]
pub(crate) struct Node {
    kind: Kind,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Kind {
    Text(Arc<str>),
    /// A number, a switch or null, as it was spelt.
    Literal(Arc<str>),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// Where a placeholder stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spot {
    Data,
    WholeRegex,
    PartOfRegex,
}

/// What to put for a placeholder's name.
type Values<'a> = &'a dyn Fn(&str, Spot) -> Option<Node>;

impl Node {
    /// Call it only for a source that has been parsed, which checks its syntax and its limits.
    pub(crate) fn of(source: &Arc<Source>) -> Self {
        let node = |kind, offset| Self {
            kind,
            origin: Origin {
                file: Arc::clone(source),
                offset,
            },
        };
        let mut anchors = std::collections::HashMap::new();
        // Each unfinished list or map, with its anchor, its offset and its parts so far.
        let mut open: Vec<(usize, usize, Vec<Self>)> = vec![(0, 0, Vec::new())];
        for (event, span) in Parser::new_from_str(&source.text).map_while(Result::ok) {
            let offset = span.byte_range().map_or(0, |range| range.start);
            let (anchor, finished) = match event {
                Event::MappingStart { anchor_id, .. } | Event::SequenceStart { anchor_id, .. } => {
                    open.push((anchor_id, offset, Vec::new()));
                    continue;
                }
                Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                    let (anchor, offset, parts) = open.pop().unwrap_or_default();
                    let kind = match event {
                        Event::SequenceEnd { .. } => Kind::List(parts),
                        _ => Kind::Map(entries_of(&parts)),
                    };
                    (anchor, node(kind, offset))
                }
                Event::Scalar {
                    value,
                    style,
                    anchor_id,
                    tag,
                    ..
                } => {
                    let is_plain = matches!(style, ScalarStyle::Plain { .. }) && tag.is_none();
                    let kind = match &*value {
                        "" if is_plain => Kind::Literal("null".into()),
                        text if is_plain && (text == "<<" || lint::is_not_a_string(text)) => {
                            Kind::Literal(text.into())
                        }
                        text => Kind::Text(text.into()),
                    };
                    (anchor_id, node(kind, offset))
                }
                Event::Alias { anchor_id, .. } => match anchors.get(&anchor_id) {
                    Some(anchored) => (0, Self::clone(anchored)),
                    None => continue,
                },
                _ => continue,
            };
            if anchor != 0 {
                anchors.insert(anchor, finished.clone());
            }
            if let Some((.., parts)) = open.last_mut() {
                parts.push(finished);
            }
        }
        let root = open.pop().and_then(|(.., mut parts)| parts.pop());
        root.unwrap_or_else(|| node(Kind::Map(Vec::new()), 0))
    }

    /// JSON as a node that stands where this one does.
    pub(crate) fn with_value(&self, value: &Value) -> Self {
        let entry = |(key, value): (&String, _)| {
            (
                self.with_value(&key.as_str().into()),
                self.with_value(value),
            )
        };
        self.with(match value {
            Value::String(text) => Kind::Text(text.as_str().into()),
            Value::Array(items) => {
                Kind::List(items.iter().map(|item| self.with_value(item)).collect())
            }
            Value::Object(map) => Kind::Map(map.iter().map(entry).collect()),
            other => Kind::Literal(other.to_string().into()),
        })
    }

    /// This map, with a list under one more key.
    pub(crate) fn and_list(&self, key: &str, items: Vec<Self>) -> Self {
        let entry = (self.with_value(&key.into()), self.with(Kind::List(items)));
        self.with(Kind::Map([self.entries(), &[entry]].concat()))
    }

    fn with(&self, kind: Kind) -> Self {
        Self {
            kind,
            origin: self.origin.clone(),
        }
    }

    /// The text of a scalar.
    pub(crate) fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) | Kind::Literal(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn items(&self) -> Option<&[Self]> {
        match &self.kind {
            Kind::List(items) => Some(items),
            _ => None,
        }
    }

    pub(crate) fn entries(&self) -> &[(Self, Self)] {
        match &self.kind {
            Kind::Map(entries) => entries,
            _ => &[],
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.entries()
            .iter()
            .find(|(name, _)| name.text() == Some(key))
            .map(|(_, value)| value)
    }

    /// Takes the entries whose keys are not wanted out of a map.
    pub(crate) fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        if let Kind::Map(entries) = &mut self.kind {
            entries.retain(|(key, _)| is_wanted(key.text().unwrap_or_default()));
        }
    }

    pub(crate) fn error(&self, message: &str) -> crate::Error {
        self.origin
            .file
            .error_at(self.origin.offset..self.origin.offset, message)
    }

    /// Maps merge key by key, `null` removes a key of `base`, and anything else replaces.
    pub(crate) fn over(self, base: Self) -> Self {
        let (Kind::Map(own), Kind::Map(mut merged)) = (self.kind.clone(), base.kind) else {
            return self;
        };
        for (key, value) in own {
            let is_null =
                matches!(&value.kind, Kind::Literal(text) if ["null", "~"].contains(&&**text));
            match merged
                .iter()
                .position(|(name, _)| name.text() == key.text())
            {
                Some(at) if is_null => drop(merged.remove(at)),
                Some(at) => merged[at] = (key, value.over(merged[at].1.clone())),
                None => merged.push((key, value)),
            }
        }
        self.with(Kind::Map(merged))
    }

    /// A text that is one placeholder takes its value's type, and a list is spliced into a list.
    pub(crate) fn filled(&self, values: Values) -> Self {
        self.filled_in(values, false)
    }

    fn filled_in(&self, values: Values, is_regex: bool) -> Self {
        self.with(match &self.kind {
            Kind::Literal(_) => self.kind.clone(),
            Kind::Text(text) => {
                let spot = |in_regex| if is_regex { in_regex } else { Spot::Data };
                let whole =
                    template::whole(text).and_then(|name| values(name, spot(Spot::WholeRegex)));
                let part = |name: &str| Some(values(name, spot(Spot::PartOfRegex))?.inline());
                whole.map_or_else(
                    || Kind::Text(template::fill(text, part).into()),
                    |it| it.kind,
                )
            }
            Kind::List(items) => {
                let fill = |item: &Self| match item.filled_in(values, is_regex) {
                    Self {
                        kind: Kind::List(spliced),
                        ..
                    } if item.text().is_some() => spliced,
                    filled => vec![filled],
                };
                Kind::List(items.iter().flat_map(fill).collect())
            }
            Kind::Map(entries) => {
                let fill = |(key, value): &(Self, Self)| {
                    let is_regex = key.text().is_some_and(|key| REGEX_KEYS.contains(&key));
                    (key.filled(values), value.filled_in(values, is_regex))
                };
                Kind::Map(entries.iter().map(fill).collect())
            }
        })
    }

    /// A scalar's text, or JSON.
    pub(crate) fn inline(&self) -> String {
        let mut lines = Vec::new();
        self.write(&mut lines);
        self.text().map_or_else(
            || lines.into_iter().map(|(line, _)| line).collect(),
            Into::into,
        )
    }

    /// A source whose errors point into the files that the parts came from.
    pub(crate) fn source(&self) -> Result<Source> {
        let mut lines = Vec::new();
        self.write(&mut lines);
        let (lines, origins): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let origins = origins.into_iter().cloned().collect();
        Source {
            origins,
            ..Source::plain(self.origin.file.path.clone(), &lines.join("\n "))
        }
        .linted()
    }

    /// In flow style, with a line for each part.
    fn write<'a>(&'a self, lines: &mut Vec<(String, &'a Origin)>) {
        let end_line = |lines: &mut Vec<(String, _)>, mark| {
            lines
                .last_mut()
                .into_iter()
                .for_each(|(line, _)| line.push(mark))
        };
        let (start, end) = match &self.kind {
            Kind::Text(text) => {
                return lines.push((
                    portable_json(&Value::from(&**text).to_string()),
                    &self.origin,
                ));
            }
            Kind::Literal(text) => return lines.push((text.to_string(), &self.origin)),
            Kind::List(_) => ("[", "]"),
            Kind::Map(_) => ("{", "}"),
        };
        lines.push((start.into(), &self.origin));
        let items = self.items().into_iter().flatten().map(|item| (None, item));
        let entries = self.entries().iter().map(|(key, value)| (Some(key), value));
        for (index, (key, value)) in items.chain(entries).enumerate() {
            if index > 0 {
                end_line(lines, ',');
            }
            if let Some(key) = key {
                key.write(lines);
                end_line(lines, ':');
            }
            value.write(lines);
        }
        lines.push((end.into(), &self.origin));
    }
}

/// Keys and values in turn, with the maps under `<<` spelt out.
fn entries_of(parts: &[Node]) -> Vec<(Node, Node)> {
    let is_merge = |key: &Node| matches!(&key.kind, Kind::Literal(text) if &**text == "<<");
    let pairs = parts
        .as_chunks()
        .0
        .iter()
        .cloned()
        .map(|[key, value]| (key, value));
    let (merges, mut entries): (Vec<_>, Vec<_>) = pairs.partition(|(key, _)| is_merge(key));
    let maps = merges
        .iter()
        .flat_map(|(_, it)| it.items().unwrap_or(std::slice::from_ref(it)));
    for (key, value) in maps.flat_map(Node::entries) {
        if entries.iter().all(|(own, _)| own.text() != key.text()) {
            entries.push((key.clone(), value.clone()));
        }
    }
    entries
}
