//! Checks a structured result against its tool's `outputSchema`, by the commonest keywords.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::bugs;

/// References can go round in a circle.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Draft7,
    Draft2020,
}

impl Dialect {
    pub fn of(schema: &Value) -> Result<Self> {
        match schema["$schema"].as_str() {
            None => Ok(bugs::default_dialect(Self::Draft2020)),
            Some(uri) if uri.contains("json-schema.org/draft/2020-12/") => Ok(Self::Draft2020),
            Some(uri) if uri.contains("json-schema.org/draft-07/") => Ok(Self::Draft7),
            Some(uri) => bail!("the dialect {uri} is not supported"),
        }
    }

    pub fn validate(self, schema: &Value, value: &Value) -> Result<()> {
        self.check(schema, schema, value, 0)
    }

    fn check(self, root: &Value, schema: &Value, value: &Value, depth: usize) -> Result<()> {
        ensure!(depth < MAX_DEPTH, "the schema goes too deep");
        ensure!(*schema != false, "no value is allowed here");
        let check = |schema, value| self.check(root, schema, value, depth + 1);
        if let Some(reference) = schema["$ref"].as_str() {
            let target = reference.strip_prefix('#').and_then(|it| root.pointer(it));
            check(
                target.with_context(|| format!("{reference} leads nowhere"))?,
                value,
            )?;
        }
        let types = &schema["type"];
        let mut names = list(types).iter().chain([types]).filter_map(Value::as_str);
        ensure!(
            types.is_null() || names.any(|name| has_type(value, name)),
            "a value is not of the type {types}"
        );
        if let Some(object) = value.as_object() {
            for name in list(&schema["required"]).iter().filter_map(Value::as_str) {
                ensure!(object.contains_key(name), "{name} is missing");
            }
            for (name, member) in object {
                check(&schema["properties"][name], member).with_context(|| name.clone())?;
            }
        }
        let (first, rest) = match self {
            Self::Draft2020 => (&schema["prefixItems"], &schema["items"]),
            Self::Draft7 if schema["items"].is_array() => {
                (&schema["items"], &schema["additionalItems"])
            }
            Self::Draft7 => (&Value::Null, &schema["items"]),
        };
        let mut members = list(value).iter().enumerate();
        members.try_for_each(|(at, member)| check(first.get(at).unwrap_or(rest), member))
    }
}

/// An error is not the output that the schema describes.
pub fn check_result(schema: &Value, result: &Value) -> Result<()> {
    if bugs::skips_validation(
        schema.is_null() || result["isError"] == true,
        schema,
        result,
    ) {
        return Ok(());
    }
    Dialect::of(schema)?
        .validate(schema, &result["structuredContent"])
        .context("the result does not fit the tool's output schema")
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => {
            name == "number"
                || name == "integer" && number.as_f64().is_some_and(|it| it.fract() == 0.0)
        }
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}
