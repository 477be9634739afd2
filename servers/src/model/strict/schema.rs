//! The checks that a rule can make on a tool's schema.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use super::check::{Breach, over};
use crate::model::pattern::Pattern;

const UNIONS: [&str; 3] = ["anyOf", "oneOf", "allOf"];
const TYPES: [&str; 7] = [
    "object", "array", "string", "number", "integer", "boolean", "null",
];

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SchemaCheck {
    RootIsObject,
    RootHasProperties,
    RootForbids(Vec<String>),
    RootKeyPattern(Pattern),
    ArraysHaveItems,
    RequiredIsList,
    ObjectsClosed,
    AllRequired,
    /// The keywords that generators commonly get wrong have their draft 2020-12 shape.
    WellFormed,
    PropertiesAreObjects,
    SingleType,
    TypeRequired,
    StringEnums,
    ForbiddenKeywords(Vec<String>),
    ForbiddenFormats(Vec<String>),
    /// The only formats that a string may have.
    StringFormats(Vec<String>),
    RefsResolve,
    NoRecursion,
    /// Recursion is fine as long as a finite value can satisfy it.
    NoRequiredRecursion,
    MaxDepth(usize),
}

/// A schema inside a schema.
struct Node<'a> {
    schema: &'a Value,
    pointer: String,
    depth: usize,
}

impl SchemaCheck {
    pub fn breaches(&self, root: &Value) -> Vec<Breach> {
        let first_of = |keywords: &[String], schema: &Value| {
            let keyword = keywords
                .iter()
                .find(|keyword| schema.get(keyword).is_some())?;
            Some(format!("'{keyword}' is not allowed"))
        };
        let anywhere = |check: &dyn Fn(&Value) -> Option<String>| {
            let found = nodes(root).into_iter().filter_map(|node| {
                let breach = Breach::of(check(node.schema)?);
                Some(Breach {
                    pointer: Some(node.pointer),
                    ..breach
                })
            });
            found.collect()
        };
        let at_root = |check: &dyn Fn() -> Option<String>| Vec::from_iter(check().map(Breach::of));
        let nowhere = |problem: &str, found: &dyn Fn(&Value) -> bool| {
            anywhere(&|schema| found(schema).then(|| problem.into()))
        };
        match self {
            Self::RootIsObject => at_root(&|| {
                (!is(root, "object")).then(|| "the top level must have type 'object'".into())
            }),
            Self::RootHasProperties => at_root(&|| {
                (is(root, "object") && root.get("properties").is_none())
                    .then(|| "object schema missing properties".into())
            }),
            Self::RootForbids(keywords) => {
                at_root(&|| Some(format!("{} at the top level", first_of(keywords, root)?)))
            }
            Self::RootKeyPattern(Pattern(pattern)) => at_root(&|| {
                let (key, _) =
                    entries(&root["properties"]).find(|(key, _)| !pattern.is_match(key))?;
                Some(format!(
                    "the property key '{key}' does not match '{pattern}'"
                ))
            }),
            Self::ArraysHaveItems => nowhere("array schema missing items", &|schema| {
                is(schema, "array") && schema.get("items").is_none()
            }),
            Self::RequiredIsList => nowhere("'required' is not an array", &|schema| {
                schema.get("required").is_some_and(|list| !list.is_array())
            }),
            Self::ObjectsClosed => nowhere("'additionalProperties' must be false", &|schema| {
                is(schema, "object") && schema["additionalProperties"] != false
            }),
            Self::AllRequired => anywhere(&|schema| {
                let (key, _) =
                    entries(&schema["properties"]).find(|(key, _)| !requires(schema, key))?;
                Some(format!("'required' must include '{key}'"))
            }),
            Self::WellFormed => anywhere(&|schema| {
                let (keyword, _) =
                    entries(schema).find(|(keyword, value)| !has_valid_shape(keyword, value))?;
                Some(format!("'{keyword}' has an invalid value"))
            }),
            Self::PropertiesAreObjects => at_root(&|| {
                let properties = root.get("properties").filter(|value| !value.is_null())?;
                let valid = properties.as_object().is_some_and(|map| {
                    map.values()
                        .all(|value| value.is_object() || value.is_null())
                });
                (!valid).then(|| "'properties' must map names to objects".into())
            }),
            Self::SingleType => nowhere("'type' cannot be a list", &|schema| {
                schema["type"].is_array()
            }),
            Self::TypeRequired => nowhere("the schema has no 'type'", &|schema| {
                ["type", "$ref"]
                    .iter()
                    .chain(&UNIONS)
                    .all(|keyword| schema.get(keyword).is_none())
            }),
            Self::StringEnums => {
                nowhere("'enum' takes only strings that are not empty", &|schema| {
                    items(&schema["enum"]).any(|member| member.as_str().is_none_or(str::is_empty))
                })
            }
            Self::ForbiddenKeywords(keywords) => anywhere(&|schema| first_of(keywords, schema)),
            Self::ForbiddenFormats(formats) => anywhere(&|schema| {
                let format = formats.iter().find(|format| schema["format"] == **format)?;
                Some(format!("the format '{format}' is not allowed"))
            }),
            Self::StringFormats(allowed) => anywhere(&|schema| {
                let format = schema["format"].as_str().filter(|_| is(schema, "string"))?;
                (!allowed.iter().any(|known| known == format))
                    .then(|| format!("the format '{format}' is not allowed"))
            }),
            Self::RefsResolve => nowhere("reference to undefined schema", &|schema| {
                schema["$ref"].is_string() && target(root, schema).is_none()
            }),
            Self::NoRecursion => nowhere("the schema refers to itself", &|schema| {
                loops(root, schema, |schema| {
                    children(schema)
                        .into_iter()
                        .map(|(_, child)| child)
                        .collect()
                })
            }),
            Self::NoRequiredRecursion => nowhere("a loop of required fields", &|schema| {
                loops(root, schema, required_children)
            }),
            Self::MaxDepth(limit) => at_root(&|| {
                over(
                    nodes(root).iter().map(|node| node.depth).max()?,
                    *limit,
                    "levels in the schema",
                )
            }),
        }
    }
}

/// Gemini writes types in capitals.
fn is(schema: &Value, kind: &str) -> bool {
    let names = |value: &Value| {
        value
            .as_str()
            .is_some_and(|name| name.eq_ignore_ascii_case(kind))
    };
    names(&schema["type"]) || items(&schema["type"]).any(names)
}

fn requires(schema: &Value, key: &str) -> bool {
    items(&schema["required"]).any(|required| required == key)
}

fn has_valid_shape(keyword: &str, value: &Value) -> bool {
    let is_type = |value: &Value| TYPES.iter().any(|name| value == name);
    let is_schema = |value: &Value| value.is_object() || value.is_boolean();
    match keyword {
        "type" => {
            is_type(value)
                || value
                    .as_array()
                    .is_some_and(|names| names.iter().all(is_type))
        }
        "items" | "additionalProperties" | "not" => is_schema(value),
        "properties" | "$defs" => value
            .as_object()
            .is_some_and(|map| map.values().all(is_schema)),
        "anyOf" | "oneOf" | "allOf" | "prefixItems" => value
            .as_array()
            .is_some_and(|all| !all.is_empty() && all.iter().all(is_schema)),
        "required" => value
            .as_array()
            .is_some_and(|names| names.iter().all(Value::is_string)),
        "enum" => value.is_array(),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => value.is_number(),
        _ => true,
    }
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The schemas directly inside `schema`, each with its path. Property names are never keywords.
fn children(schema: &Value) -> Vec<(String, &Value)> {
    let mut found = Vec::new();
    for (keyword, value) in entries(schema) {
        match keyword.as_str() {
            "properties" | "patternProperties" | "dependentSchemas" | "$defs" | "definitions" => {
                found.extend(entries(value).map(|(name, child)| {
                    (
                        format!("/{keyword}/{}", name.replace('~', "~0").replace('/', "~1")),
                        child,
                    )
                }));
            }
            "items"
            | "prefixItems"
            | "anyOf"
            | "oneOf"
            | "allOf"
            | "additionalProperties"
            | "not"
            | "if"
            | "then"
            | "else"
            | "contains"
            | "propertyNames" => {
                found.extend(value.is_object().then(|| (format!("/{keyword}"), value)));
                found.extend(
                    items(value)
                        .enumerate()
                        .map(|(index, child)| (format!("/{keyword}/{index}"), child)),
                );
            }
            _ => {}
        }
    }
    found
}

fn required_children(schema: &Value) -> Vec<&Value> {
    let nullable = |schema: &Value| is(schema, "null") || schema["nullable"] == true;
    let branches: Vec<_> = UNIONS
        .iter()
        .flat_map(|keyword| items(&schema[keyword]))
        .collect();
    if nullable(schema) || branches.iter().any(|branch| nullable(branch)) {
        return Vec::new();
    }
    let properties = entries(&schema["properties"]).filter(|(key, _)| requires(schema, key));
    let item = schema
        .get("items")
        .filter(|_| schema["minItems"].as_u64() > Some(0));
    properties
        .map(|(_, child)| child)
        .chain(item)
        .chain(branches)
        .collect()
}

/// Every schema in `root`, outermost first. References are not followed.
fn nodes(root: &Value) -> Vec<Node<'_>> {
    let mut all = vec![Node {
        schema: root,
        pointer: String::new(),
        depth: 1,
    }];
    let mut next = 0;
    while let Some(parent) = all.get(next) {
        let inner = children(parent.schema)
            .into_iter()
            .map(|(step, schema)| Node {
                schema,
                pointer: format!("{}{step}", parent.pointer),
                depth: parent.depth + 1,
            });
        let inner: Vec<_> = inner.collect();
        all.extend(inner);
        next += 1;
    }
    all
}

fn target<'a>(root: &'a Value, schema: &Value) -> Option<&'a Value> {
    let fragment = schema["$ref"].as_str()?.strip_prefix('#')?;
    root.pointer(fragment).or_else(|| {
        nodes(root)
            .into_iter()
            .map(|node| node.schema)
            .find(|schema| schema["$anchor"] == fragment)
    })
}

/// Whether the reference in `start` leads back to it, going inwards by `step`.
fn loops<'a>(root: &'a Value, start: &Value, step: impl Fn(&'a Value) -> Vec<&'a Value>) -> bool {
    let mut seen = HashSet::new();
    let mut open = Vec::from_iter(target(root, start));
    while let Some(schema) = open.pop() {
        if std::ptr::eq(schema, start) {
            return true;
        }
        if seen.insert(std::ptr::from_ref(schema)) {
            open.extend(step(schema));
            open.extend(target(root, schema));
        }
    }
    false
}
