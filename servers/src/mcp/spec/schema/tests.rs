//! Walks the schemas, and asks the parser at each place which names it takes there.

use std::collections::BTreeSet;

use schemars::schema_for;
use serde_json::{Value, json};

use crate::mcp::{Action, Revision, ServerSpec, preset_names};

const STRANGER: &str = "no such name";

struct Walk<'a> {
    root: &'a Value,
    /// The parser's complaint about a whole document.
    parse: fn(Value) -> Option<String>,
    followed: BTreeSet<&'a str>,
    /// Every name that was compared.
    names: BTreeSet<String>,
}

impl<'a> Walk<'a> {
    /// `place` makes a document that has its argument where `schema` applies.
    fn visit(&mut self, schema: &'a Value, place: &dyn Fn(Value) -> Value) {
        if let Some(target) = schema["$ref"].as_str()
            && self.followed.insert(target)
        {
            self.visit(self.root.pointer(&target[1..]).unwrap(), place);
        }
        for form in list(&schema["anyOf"]) {
            self.visit(form, place);
        }
        if schema["items"].is_object() {
            self.visit(&schema["items"], &|item| place(json!([item])));
        }
        // An enum's variants share one set of names.
        let parts: Vec<_> = list(&schema["oneOf"]).chain([schema]).collect();
        let properties = || {
            let maps = parts.iter().filter_map(|it| it["properties"].as_object());
            maps.flatten()
        };
        if parts.iter().any(|it| it["additionalProperties"] == false) {
            let keys = properties().map(|(key, _)| key.as_str());
            self.compare(keys.collect(), place(json!({ STRANGER: 0 })));
        }
        let words = parts
            .iter()
            .flat_map(|it| list(&it["enum"]).chain([&it["const"]]));
        let words: BTreeSet<_> = words.filter_map(Value::as_str).collect();
        if !words.is_empty() {
            self.compare(words, place(STRANGER.into()));
        }
        for (key, inner) in properties() {
            self.visit(inner, &|value| place(json!({ key: value })));
        }
    }

    fn compare(&mut self, of_schema: BTreeSet<&str>, document: Value) {
        let complaint = (self.parse)(document.clone()).unwrap();
        let of_parser: BTreeSet<_> = match complaint.split_once("expected") {
            Some((_, names)) => names.split('`').skip(1).step_by(2).collect(),
            None if complaint.contains("preset") => preset_names().into_iter().collect(),
            None => Revision::all().map(Revision::as_str).collect(),
        };
        assert_eq!(of_schema, of_parser, "{document}: {complaint}");
        self.names.extend(of_schema.into_iter().map(String::from));
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn compared_names(root: &Value, parse: fn(Value) -> Option<String>) -> BTreeSet<String> {
    let mut walk = Walk {
        root,
        parse,
        followed: BTreeSet::new(),
        names: BTreeSet::new(),
    };
    walk.visit(root, &|document| document);
    walk.names
}

fn server_complaint(server: Value) -> Option<String> {
    ServerSpec::from_json(server).err().map(|it| it.to_string())
}

#[test]
fn a_servers_schema_has_the_parsers_names() {
    let names = compared_names(schema_for!(ServerSpec).as_value(), server_complaint);
    for deep in [
        "revision",
        "wrong_name",
        "echo",
        "same_id",
        "every",
        "code",
        "openid",
    ] {
        assert!(names.contains(deep), "the walk did not reach `{deep}`");
    }
}

#[test]
fn an_actions_schema_has_the_parsers_names() {
    let parse = |action| Action::from_json(action).err().map(|it| it.to_string());
    assert!(compared_names(schema_for!(Action).as_value(), parse).contains("revoke_tokens"));
}

#[test]
fn the_fields_of_an_item_are_those_whose_near_misses_are_refused() {
    let schema = schema_for!(ServerSpec);
    let definitions = schema.as_value()["$defs"].as_object().unwrap();
    let fields: BTreeSet<_> = definitions
        .iter()
        .filter(|(name, _)| name.starts_with("Fixture"))
        .flat_map(|(_, item)| item["properties"].as_object().unwrap().keys())
        .map(String::as_str)
        .collect();
    let known = crate::mcp::spec::item_keys::KNOWN.into_iter();
    assert_eq!(fields, known.chain(["name", "uri"]).collect());
}

#[test]
fn each_key_is_described_and_each_default_is_valid() {
    let schema = schema_for!(ServerSpec);
    let schema = schema.as_value();
    let fault = &schema["$defs"]["Fault"];
    for (key, property) in [schema, fault]
        .map(|it| it["properties"].as_object().unwrap())
        .into_iter()
        .flatten()
    {
        assert!(property["description"].is_string(), "{key}");
    }
    for (key, name) in [("http", "HttpOptions"), ("oauth", "OAuthOptions")] {
        let properties = schema["$defs"][name]["properties"].as_object().unwrap();
        let defaults: Value = properties
            .iter()
            .filter_map(|(key, property)| Some((key, property.get("default")?.clone())))
            .collect();
        assert_eq!(
            server_complaint(json!({ "transport": "http", key: defaults })),
            None
        );
    }
}
