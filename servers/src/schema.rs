//! Pieces of JSON Schema that several file formats share.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

/// For `#[schemars(with)]` on text that may be written as `404` or `true`, without quotes.
#[derive(Debug)]
pub enum Scalar {}

impl JsonSchema for Scalar {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Scalar".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number", "boolean"] })
    }
}

/// For `#[schemars(transform)]` on a struct with `#[serde(default)]`. Such defaults are Rust's
/// values, not a file's: an editor would fill in a `null` or a duration that the parser refuses.
pub fn without_empty_defaults(schema: &mut Schema) {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(|all| all.values_mut()) {
        if let Value::Object(property) = property
            && let Some(Value::Null | Value::Array(_) | Value::Object(_)) = property.get("default")
        {
            property.shift_remove("default");
        }
    }
}
