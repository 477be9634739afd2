//! JSON Schemas of the parts of the format that are read by hand.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::{Prompt, Resource, ResourceTemplate, Revision, Size, Step, Tool};
use crate::mcp::presets::{Preset, preset_names};
use crate::mcp::rpc::RpcError;
pub(super) use crate::schema::{Scalar, without_empty_defaults};

pub(super) type TextMap = BTreeMap<String, Scalar>;

/// What `only_true` reads.
pub(super) enum True {}

macro_rules! schemas {
    ($($type:ty as $name:literal: $schema:expr;)*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let schema: fn(&mut SchemaGenerator) -> Schema = $schema;
                schema(generator)
            }
        }
    )*};
}

schemas! {
    True as "True": |_| json_schema!({ "const": true });
    Preset as "Preset": |_| json_schema!({ "enum": preset_names() });
    Revision as "Revision": |_| json_schema!({
        "description": "A revision of the Model Context Protocol.",
        "enum": Revision::all().map(Revision::as_str).collect::<Vec<_>>(),
    });
    Size as "ByteSize": |_| json_schema!({
        "description": "A number of bytes, such as `512`, `64KiB` or `2MB`.",
        "anyOf": [
            { "type": "integer", "minimum": 1 },
            { "type": "string", "pattern": "^ *[0-9]+ *(B|kB|KB|KiB|MB|MiB)? *$" },
        ],
    });
    RpcError as "RpcError": |_| json_schema!({
        "type": "object",
        "properties": { "code": { "type": "integer" }, "message": { "type": "string" }, "data": true },
        "required": ["code", "message"],
        "additionalProperties": false,
    });
    Tool as "FixtureTool": |generator| item(generator, "A tool", "name", json!({
        "inputSchema": { "description": "The JSON Schema of its arguments; `null` leaves the field out." },
        "outputSchema": { "description": "The JSON Schema of its structured result." },
        "execution": { "description": "Whether it can run as a task." },
        "annotations": { "description": "Hints such as `readOnlyHint`." },
    }));
    Resource as "FixtureResource": |generator| item(generator, "A resource", "uri", json!({
        "mimeType": { "description": "The type of its content." },
    }));
    ResourceTemplate as "FixtureResourceTemplate": |generator| item(generator, "A resource template", "uriTemplate", json!({
        "mimeType": { "description": "The type of its content." },
    }));
    Prompt as "FixturePrompt": |generator| item(generator, "A prompt", "name", json!({
        "arguments": { "description": "A list of `{name, description, required}`." },
    }));
}

/// MCP's own fields have no types here, because a fixture may get them wrong on purpose.
fn item(generator: &mut SchemaGenerator, what: &str, key: &str, of_mcp: Value) -> Schema {
    let mut properties = json!({
        key: { "type": "string" },
        "description": { "description": "What the client is told about it." },
        "title": { "description": "Its name for people." },
        "icons": { "description": "A list of `{src, mimeType, sizes}`." },
        "_meta": { "description": "Anything, passed on to the client." },
        "extra_fields": {
            "description": "Fields to pass on to the client although they look like mistakes.",
            "type": "object",
        },
        "result": { "description": "The whole MCP result, or a string for one piece of text." },
        "results": {
            "description": "One result for each use; the last one repeats.",
            "type": "array",
            "minItems": 1,
        },
        "steps": {
            "description": "What happens before the result.",
            "type": "array",
            "items": generator.subschema_for::<Step>(),
        },
        "completions": {
            "description": "For prompts and templates: the values to offer for each argument.",
            "type": "object",
            "additionalProperties": generator.subschema_for::<Vec<Scalar>>(),
        },
    });
    for (name, schema) in of_mcp.as_object().into_iter().flatten() {
        properties[name] = schema.clone();
    }
    json_schema!({
        "description": format!("{what}: MCP's own fields, passed on untouched, and what using it does."),
        "type": "object",
        "properties": properties,
        "required": [key],
    })
}

// The derived schemas leave out serde's aliases.

pub(super) fn with_revision_alias(schema: &mut Schema) {
    if let Some(properties) = schema.get_mut("properties") {
        properties["revision"] = properties["revisions"].clone();
    }
}

pub(super) fn with_wrong_name_alias(schema: &mut Schema) {
    if let Some(Value::Array(names)) = schema.get_mut("enum") {
        names.push("wrong_name".into());
    }
}

#[cfg(test)]
mod tests;
