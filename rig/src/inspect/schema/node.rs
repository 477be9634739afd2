//! One schema inside a tool's, as a model reads it: with what its references and a lone `allOf` stand for.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::inspect::report::below;

/// References may lead in a circle.
const MOST_HOPS: usize = 16;

/// A value, and where it is in its schema.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub pointer: String,
    pub value: &'a Value,
}

#[derive(Default)]
pub(super) struct Node<'a> {
    /// A keyword comes twice if it stands both beside a reference and behind it.
    pub keywords: Vec<(&'a str, Place<'a>)>,
    /// Where the first reference stood that was followed, and where it led.
    pub reference: Option<(String, String)>,
}

impl<'a> Place<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self {
            pointer: String::new(),
            value,
        }
    }

    pub fn get(&self, key: &str) -> Option<Self> {
        Some(Self {
            pointer: below(&self.pointer, key),
            value: self.value.get(key)?,
        })
    }

    pub fn entries(&self) -> Vec<(&'a str, Self)> {
        let keys = self
            .value
            .as_object()
            .into_iter()
            .flat_map(|map| map.keys());
        keys.filter_map(|key| Some((key.as_str(), self.get(key)?)))
            .collect()
    }

    pub fn items(&self) -> Vec<Self> {
        let items = self.value.as_array().into_iter().flatten().enumerate();
        items
            .map(|(index, value)| Self {
                pointer: below(&self.pointer, index),
                value,
            })
            .collect()
    }
}

impl<'a> Node<'a> {
    pub fn at(place: &Place<'a>, root: &'a Value) -> Self {
        let (mut node, mut layers) = (Self::default(), vec![place.clone()]);
        for _ in 0..MOST_HOPS {
            for (keyword, it) in layers.pop().iter().flat_map(Place::entries) {
                match (keyword, target(it.value, root)) {
                    ("$defs" | "definitions", _) => {}
                    ("$ref", Some(target)) => {
                        node.reference
                            .get_or_insert((it.pointer, target.pointer.clone()));
                        layers.push(target);
                    }
                    ("allOf", _) if it.items().len() == 1 => layers.extend(it.items()),
                    ("description" | "title" | "default", _) if node.get(keyword).is_some() => {}
                    _ => node.keywords.push((keyword, it)),
                }
            }
        }
        node
    }

    pub fn get(&self, keyword: &str) -> Option<&Place<'a>> {
        self.all(keyword).first().copied()
    }

    pub fn all(&self, keyword: &str) -> Vec<&Place<'a>> {
        let own = self.keywords.iter().filter(|(it, _)| *it == keyword);
        own.map(|(_, place)| place).collect()
    }

    /// An entry of a map such as `properties`.
    pub fn entry(&self, keyword: &str, name: &str) -> Option<Place<'a>> {
        self.all(keyword).iter().find_map(|it| it.get(name))
    }

    pub fn description(&self) -> &'a str {
        self.get("description")
            .and_then(|it| it.value.as_str())
            .unwrap_or_default()
    }

    /// Sorted, in lower case as Gemini's are not, and with OpenAPI's `nullable`.
    pub fn types(&self) -> Vec<String> {
        let named = self
            .get("type")
            .into_iter()
            .flat_map(|it| members(it.value));
        let mut types: Vec<_> = named
            .filter_map(Value::as_str)
            .map(str::to_lowercase)
            .collect();
        types.extend(
            self.get("nullable")
                .filter(|it| it.value == true)
                .map(|_| "null".into()),
        );
        types.sort();
        types.dedup();
        types
    }

    pub fn alternatives(&self) -> Option<&Place<'a>> {
        self.get("anyOf").or(self.get("oneOf"))
    }
}

/// A list's items, or the value itself.
pub(super) fn members(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), |items| items)
}

fn target<'a>(reference: &Value, root: &'a Value) -> Option<Place<'a>> {
    let fragment = reference.as_str()?.strip_prefix('#')?;
    let pointer = percent_decode_str(fragment)
        .decode_utf8()
        .ok()?
        .into_owned();
    Some(Place {
        value: root.pointer(&pointer)?,
        pointer,
    })
}
