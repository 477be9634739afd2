//! What a server offers: tools, resources, resource templates and prompts.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value, json};

use super::item_keys::{self, Field};
use super::{SpecError, Step};
use crate::mcp::placeholders::{self, is_fixture_placeholder};
use crate::template;

/// A definition in MCP's own fields, and what using it does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Item {
    /// The name, URI or URI template.
    pub key: String,
    pub definition: Map<String, Value>,
    /// One for each use; the last one repeats.
    pub results: Vec<Value>,
    pub steps: Vec<Step>,
    pub completions: BTreeMap<String, Vec<String>>,
}

impl Item {
    /// Whether it logs, or brings in a tool that does.
    pub fn logs(&self) -> bool {
        self.steps.iter().any(|step| match step {
            Step::SetTools(tools) | Step::AddTools(tools) => tools.iter().any(|tool| tool.0.logs()),
            _ => matches!(step, Step::Log { .. }),
        })
    }
}

/// A tool: MCP's own fields, passed on untouched, plus `result` and `steps`.
#[derive(Clone, Debug)]
pub struct Tool(pub(crate) Arc<Item>);

/// A resource: MCP's own fields, passed on untouched, plus `result` and `steps`.
#[derive(Clone, Debug)]
pub struct Resource(pub(crate) Arc<Item>);

/// A prompt: MCP's own fields, passed on untouched, plus `result`, `steps` and `completions`.
#[derive(Clone, Debug)]
pub struct Prompt(pub(crate) Arc<Item>);

#[derive(Clone, Debug)]
pub(crate) struct ResourceTemplate(pub Arc<Item>);

impl Tool {
    /// A tool without arguments, which answers `called NAME`.
    pub fn new(name: impl Into<String>) -> Self {
        let key = name.into();
        let definition = Map::from_iter([("name".into(), key.clone().into())]);
        Self::completed(Item {
            key,
            definition,
            ..Item::default()
        })
    }

    /// Reads a tool as a case file gives it.
    pub fn from_json(tool: Value) -> Result<Self, SpecError> {
        Ok(serde_json::from_value(tool)?)
    }

    /// The tool's name.
    pub fn name(&self) -> &str {
        &self.0.key
    }

    /// Its `inputSchema`.
    #[doc(hidden)]
    pub fn schema(&self) -> Option<&Value> {
        self.0.definition.get("inputSchema")
    }

    /// Sets `description`.
    pub fn description(self, description: impl Into<String>) -> Self {
        self.field("description", description.into().into())
    }

    /// Sets `inputSchema`.
    pub fn input_schema(self, schema: Value) -> Self {
        self.field("inputSchema", schema)
    }

    /// Sets what a call returns: a whole MCP result, or a string for one block of text.
    pub fn result(mut self, result: impl Into<Value>) -> Self {
        Arc::make_mut(&mut self.0).results = vec![result.into()];
        self
    }

    fn field(mut self, name: &str, value: Value) -> Self {
        Arc::make_mut(&mut self.0)
            .definition
            .insert(name.into(), value);
        self
    }

    fn completed(mut item: Item) -> Self {
        let schema = item.definition.entry("inputSchema");
        if schema
            .or_insert_with(|| json!({"type": "object", "properties": {}}))
            .is_null()
        {
            item.definition.shift_remove("inputSchema");
        }
        Self(Arc::new(item))
    }
}

impl<'de> Deserialize<'de> for Tool {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_map(Keyed::TOOL)
            .map(Self::completed)
    }
}

impl<'de> Deserialize<'de> for Prompt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_map(Keyed::by("name"))
            .map(named)
            .map(Self)
    }
}

impl<'de> Deserialize<'de> for Resource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_map(Keyed::by("uri"))
            .map(named)
            .map(Self)
    }
}

impl<'de> Deserialize<'de> for ResourceTemplate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let item = deserializer.deserialize_map(Keyed::by("uriTemplate"))?;
        for (expression, _) in item
            .key
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.split_once('}'))
        {
            let name = expression.strip_prefix('+').unwrap_or(expression);
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            if !name.starts_with(is_word) || !name.chars().all(|c| is_word(c) || ".-".contains(c)) {
                return Err(D::Error::custom(format!(
                    "`{{{expression}}}` in `uriTemplate` is not supported: use `{{name}}` or `{{+name}}`"
                )));
            }
        }
        Ok(Self(named(item)))
    }
}

fn named(mut item: Item) -> Arc<Item> {
    item.definition
        .entry("name")
        .or_insert_with(|| item.key.clone().into());
    Arc::new(item)
}

/// Reads an item that is identified by the given field.
struct Keyed {
    field: &'static str,
    is_tool: bool,
}

impl Keyed {
    const TOOL: Self = Self {
        field: "name",
        is_tool: true,
    };

    fn by(field: &'static str) -> Self {
        Self {
            field,
            is_tool: false,
        }
    }
}

impl<'de> Visitor<'de> for Keyed {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a map with `{}`", self.field)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Item, A::Error> {
        let (mut item, mut extra) = (Item::default(), Map::new());
        while let Some(Field(field)) = map.next_key()? {
            match field.as_str() {
                "result" | "results" if !item.results.is_empty() => {
                    return Err(A::Error::custom("give `result` or `results`, not both"));
                }
                "result" => item.results = vec![map.next_value()?],
                "results" => {
                    item.results = map.next_value()?;
                    if item.results.is_empty() {
                        return Err(A::Error::custom("`results` is empty"));
                    }
                }
                "extra_fields" => extra = map.next_value()?,
                "steps" => item.steps = map.next_value()?,
                "completions" => item.completions = map.next_value()?,
                _ => drop(item.definition.insert(field, map.next_value()?)),
            }
        }
        item_keys::check(&item, self.is_tool).map_err(A::Error::custom)?;
        item.definition.extend(extra);
        item.key = match item.definition.get(self.field) {
            Some(Value::String(key)) => key.clone(),
            Some(other) => {
                return Err(A::Error::custom(format!(
                    "`{}` is {other}: quote it",
                    self.field
                )));
            }
            None => return Err(A::Error::missing_field(self.field)),
        };
        if let Some(name) = template::names(&item.key)
            .into_iter()
            .find(|name| is_fixture_placeholder(name))
        {
            return Err(A::Error::custom(format!(
                "`{{{{{name}}}}}` has no value in `{}`",
                self.field
            )));
        }
        placeholders::check_sizes(&item).map_err(A::Error::custom)?;
        Ok(item)
    }
}
