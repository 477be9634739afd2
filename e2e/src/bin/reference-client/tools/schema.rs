//! Rewrites an input schema into one that the provider takes.
//!
//! The result may allow more than the original did. The server still validates the arguments.

use serde_json::{Map, Value, json};

use crate::config::Api;

const MAX_DEPTH: usize = 10;
/// Inlining references can multiply the size of a schema.
const MAX_NODES: usize = 5000;
const TYPES: [&str; 7] = [
    "object", "array", "string", "number", "integer", "boolean", "null",
];
const GEMINI_KEYWORDS: [&str; 16] = [
    "type",
    "title",
    "description",
    "nullable",
    "enum",
    "format",
    "properties",
    "required",
    "items",
    "anyOf",
    "default",
    "minimum",
    "maximum",
    "minLength",
    "maxLength",
    "pattern",
];

type Schema = Map<String, Value>;

/// The schema to offer, and whether recursion or size forced a part of it out.
pub fn fit(original: &Value, api: Api) -> (Value, bool) {
    let mut rewriter = Rewriter {
        root: original,
        api,
        open: vec![original],
        nodes: 0,
        cut: false,
    };
    let mut root = rewriter.rewrite(original, 0);
    // No provider takes anything but a plain object at the root.
    while let Some(Value::Array(branches)) = root.shift_remove("anyOf") {
        for mut branch in branches.into_iter().filter_map(into_object) {
            branch.retain(|keyword, _| keyword == "properties" || keyword == "anyOf");
            merge(&mut root, branch);
        }
    }
    root.retain(|keyword, _| !["enum", "const", "items", "nullable"].contains(&keyword.as_str()));
    root.insert("type".into(), json!("object"));
    root.entry("properties").or_insert(json!({}));
    let mut root = Value::Object(root);
    narrow(&mut root, api);
    (root, rewriter.cut)
}

struct Rewriter<'a> {
    root: &'a Value,
    api: Api,
    /// The targets of the references that are being inlined.
    open: Vec<&'a Value>,
    nodes: usize,
    cut: bool,
}

impl<'a> Rewriter<'a> {
    /// A copy without references, `allOf`, tuples, and keywords that are unknown or malformed.
    fn rewrite(&mut self, schema: &'a Value, depth: usize) -> Schema {
        self.nodes += 1;
        let mut out = Schema::new();
        let Some(keywords) = schema.as_object() else {
            return out;
        };
        if depth > MAX_DEPTH || self.nodes > MAX_NODES {
            return self.cut_off(schema);
        }
        for (keyword, value) in keywords {
            if let Some((keyword, value)) = self.keyword(keyword, value, depth + 1) {
                out.insert(keyword.to_owned(), value);
            }
        }
        if let Some(reference) = schema["$ref"].as_str() {
            let target = self.inline(reference, depth);
            merge(&mut out, target);
        }
        for part in schema["allOf"].as_array().into_iter().flatten() {
            let part = self.rewrite(part, depth + 1);
            merge(&mut out, part);
        }
        if types(&out).contains(&"array") {
            out.entry("items").or_insert(json!({}));
        }
        out
    }

    fn keyword(
        &mut self,
        keyword: &'a str,
        value: &'a Value,
        depth: usize,
    ) -> Option<(&'a str, Value)> {
        let mut nested = |schema| Value::Object(self.rewrite(schema, depth));
        let known_type = |name: &Value| TYPES.iter().any(|known| name == known);
        let value = match (keyword, value) {
            ("properties" | "patternProperties", Value::Object(properties)) => properties
                .iter()
                .map(|(name, schema)| (name.clone(), nested(schema)))
                .collect(),
            ("anyOf" | "oneOf", Value::Array(branches)) if !branches.is_empty() => {
                return Some(("anyOf", branches.iter().map(nested).collect()));
            }
            ("items" | "prefixItems", Value::Array(members)) if !members.is_empty() => {
                return Some((
                    "items",
                    json!({"anyOf": Value::from_iter(members.iter().map(nested))}),
                ));
            }
            ("items" | "additionalProperties", Value::Object(_)) => nested(value),
            ("required", Value::Array(names)) => names
                .iter()
                .filter(|name| name.is_string())
                .cloned()
                .collect(),
            ("type", Value::Array(names)) if !names.is_empty() && names.iter().all(known_type) => {
                value.clone()
            }
            ("type", name) if known_type(name) => value.clone(),
            ("const", _) if self.api == Api::Gemini => return Some(("enum", json!([value]))),
            ("additionalProperties" | "uniqueItems" | "nullable", Value::Bool(_))
            | ("title" | "description" | "format" | "pattern", Value::String(_))
            | ("enum" | "examples", Value::Array(_))
            | ("default" | "const", _)
            | (
                "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf",
                Value::Number(_),
            )
            | ("minLength" | "maxLength" | "minItems" | "maxItems", Value::Number(_)) => {
                value.clone()
            }
            _ => return None,
        };
        Some((keyword, value))
    }

    /// A reference that leads outside the schema, or nowhere, allows anything.
    fn inline(&mut self, reference: &str, depth: usize) -> Schema {
        let target = reference
            .strip_prefix('#')
            .and_then(|pointer| self.root.pointer(pointer));
        let Some(target) = target else {
            return Schema::new();
        };
        if self.open.len() > MAX_DEPTH || self.open.iter().any(|open| std::ptr::eq(*open, target)) {
            return self.cut_off(target);
        }
        self.open.push(target);
        let inlined = self.rewrite(target, depth);
        self.open.pop();
        inlined
    }

    fn cut_off(&mut self, schema: &Value) -> Schema {
        self.cut = true;
        let stand_in = match schema["type"].as_str() {
            Some("array") => json!({"type": "array", "items": {}}),
            Some(name) if TYPES.contains(&name) => json!({"type": name}),
            _ => json!({}),
        };
        into_object(stand_in).unwrap_or_default()
    }
}

/// Adds what `from` says and `into` does not.
fn merge(into: &mut Schema, from: Schema) {
    for (keyword, value) in from {
        match (keyword.as_str(), into.get_mut(&keyword), value) {
            ("properties", Some(Value::Object(ours)), Value::Object(theirs)) => {
                for (name, schema) in theirs {
                    ours.entry(name).or_insert(schema);
                }
            }
            ("required" | "anyOf", Some(Value::Array(ours)), Value::Array(mut theirs)) => {
                theirs.retain(|member| !ours.contains(member));
                ours.extend(theirs);
            }
            (_, None, value) => _ = into.insert(keyword, value),
            _ => {}
        }
    }
}

/// Applies the rules of the providers that take only a part of JSON Schema.
fn narrow(schema: &mut Value, api: Api) {
    let Some(schema) = schema
        .as_object_mut()
        .filter(|_| matches!(api, Api::Gemini | Api::Ollama))
    else {
        return;
    };
    let names = types(schema);
    let (nullable, single) = (
        names.contains(&"null"),
        names.into_iter().find(|name| *name != "null"),
    );
    match single.map(|name| json!(name)) {
        Some(name) => schema.insert("type".into(), name),
        None => schema.shift_remove("type"),
    };
    if api == Api::Gemini {
        narrow_for_gemini(schema, nullable);
    }
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                properties.values_mut().for_each(|each| narrow(each, api))
            }
            ("anyOf", Value::Array(branches)) => {
                branches.iter_mut().for_each(|each| narrow(each, api))
            }
            ("items" | "additionalProperties", nested) => narrow(nested, api),
            _ => {}
        }
    }
}

fn narrow_for_gemini(schema: &mut Schema, mut nullable: bool) {
    if let Some(Value::Array(mut branches)) = schema.shift_remove("anyOf") {
        nullable |= branches
            .extract_if(.., |branch| branch["type"] == "null")
            .count()
            > 0;
        if branches.len() > 1 {
            schema.insert("anyOf".into(), Value::Array(branches));
        } else if let Some(mut only) = branches.pop() {
            narrow(&mut only, Api::Gemini);
            merge(schema, into_object(only).unwrap_or_default());
        }
    }
    let members = schema
        .get("enum")
        .and_then(Value::as_array)
        .cloned()
        .unwrap_or_default();
    if !schema.contains_key("type") && !schema.contains_key("anyOf") {
        let guess = match members.first() {
            _ if schema.contains_key("properties") => "object",
            _ if schema.contains_key("items") => "array",
            Some(Value::Number(_)) => "number",
            Some(Value::Bool(_)) => "boolean",
            _ => "string",
        };
        schema.insert("type".into(), json!(guess));
    }
    if members
        .iter()
        .any(|member| member.as_str().is_none_or(str::is_empty))
    {
        // The type stays, so the server still gets the values that it named.
        schema.shift_remove("enum");
        let before = schema
            .get("description")
            .and_then(Value::as_str)
            .unwrap_or_default();
        let description = format!("{before} One of {}.", Value::Array(members));
        schema.insert("description".into(), json!(description.trim_start()));
    }
    let properties = schema.get("properties").cloned().unwrap_or_default();
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|name| {
            name.as_str()
                .is_some_and(|name| properties.get(name).is_some())
        });
    }
    if nullable {
        schema.insert("nullable".into(), json!(true));
    }
    schema.retain(|keyword, value| {
        GEMINI_KEYWORDS.contains(&keyword.as_str()) && (keyword != "format" || value == "date-time")
    });
}

fn types(schema: &Schema) -> Vec<&str> {
    match schema.get("type") {
        Some(Value::Array(names)) => names.iter().filter_map(Value::as_str).collect(),
        name => name.and_then(Value::as_str).into_iter().collect(),
    }
}

fn into_object(value: Value) -> Option<Schema> {
    match value {
        Value::Object(object) => Some(object),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn property(schema: Value, api: Api) -> Value {
        let root = json!({"properties": {"p": schema}, "$defs": {"X": {"type": "integer"}}});
        fit(&root, api).0["properties"]["p"].clone()
    }

    #[test]
    fn an_ordinary_schema_is_unchanged() {
        let schema = json!({
            "type": "object",
            "properties": {"$ref": {"type": ["string", "null"], "format": "uri", "description": "d"}},
            "required": ["$ref"],
            "additionalProperties": false,
        });
        assert_eq!(fit(&schema, Api::OpenaiChat), (schema, false));
    }

    #[test]
    fn the_root_is_always_a_plain_object() {
        for odd in [
            json!(null),
            json!({"type": "array"}),
            json!({"properties": [], "required": true}),
        ] {
            assert_eq!(
                fit(&odd, Api::Anthropic).0,
                json!({"type": "object", "properties": {}})
            );
        }
        let branch = |name: &str| json!({"properties": {name: {}}, "required": [name]});
        let union =
            json!({"oneOf": [branch("a"), {"anyOf": [branch("b")]}], "allOf": [branch("c")]});
        let merged =
            json!({"type": "object", "properties": {"a": {}, "b": {}, "c": {}}, "required": ["c"]});
        assert_eq!(fit(&union, Api::Anthropic).0, merged);
    }

    #[test]
    fn odd_properties_are_repaired() {
        for (odd, repaired) in [
            (json!(true), json!({})),
            (json!({"type": "int"}), json!({})),
            (
                json!({"$ref": "#/$defs/X", "title": "t"}),
                json!({"type": "integer", "title": "t"}),
            ),
            (json!({"$ref": "#/missing"}), json!({})),
            (
                json!({"items": {"type": "array"}}),
                json!({"items": {"type": "array", "items": {}}}),
            ),
            (
                json!({"items": [{"type": "string"}]}),
                json!({"items": {"anyOf": [{"type": "string"}]}}),
            ),
        ] {
            assert_eq!(property(odd, Api::OpenaiChat), repaired);
        }
    }

    #[test]
    fn gemini_gets_its_subset() {
        for (full, subset) in [
            (json!(true), json!({"type": "string"})),
            (
                json!({"type": ["null", "integer"]}),
                json!({"type": "integer", "nullable": true}),
            ),
            (
                json!({"anyOf": [{"type": "number"}, {"type": "null"}]}),
                json!({"type": "number", "nullable": true}),
            ),
            (
                json!({"enum": [1, 2]}),
                json!({"type": "number", "description": "One of [1,2]."}),
            ),
            (
                json!({"const": "a", "format": "uri"}),
                json!({"type": "string", "enum": ["a"]}),
            ),
            (
                json!({"type": "object", "additionalProperties": {}}),
                json!({"type": "object"}),
            ),
        ] {
            assert_eq!(property(full, Api::Gemini), subset);
        }
    }

    #[test]
    fn cycles_depth_and_growth_are_cut() {
        let cyclic = json!({"type": "object", "properties": {"child": {"$ref": "#"}}});
        let flat = json!({"type": "object", "properties": {"child": {"type": "object"}}});
        assert_eq!(fit(&cyclic, Api::OpenaiChat), (flat, true));

        let level = |n: usize| {
            let next = json!({"$ref": format!("#/$defs/{}", n + 1)});
            json!({"properties": Value::from_iter((0..9).map(|key| (key.to_string(), next.clone())))})
        };
        let growing = json!({"$ref": "#/$defs/0", "$defs": Value::from_iter((0..50).map(level))});
        let (schema, cut) = fit(&growing, Api::OpenaiChat);
        assert!(cut && schema.to_string().len() < 30 * MAX_NODES);
    }
}
