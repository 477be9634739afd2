//! JSON Schemas of whole files.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use super::without_empty_defaults;

/// The schema of a file that holds a `T`, in draft 7, which editors know best.
pub(crate) fn schema_text<T: JsonSchema>(title: &str) -> String {
    let mut settings = SchemaSettings::draft07();
    // Before draft 7's own, which move a `$ref` away from the keywords that these add beside it.
    settings
        .transforms
        .insert(0, Box::new(RecursiveTransform(for_editors)));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    format!("{:#}\n", schema.as_value())
}

fn for_editors(schema: &mut Schema) {
    without_empty_defaults(schema);
    // Validators know no `uint16`; the bounds beside it say the same.
    schema.remove("format");
    // An editor shows the description of a key, and a variant's is on the map around its key.
    if let Some(description) = schema.get("description").cloned()
        && let Some(Value::Object(keys)) = schema.get_mut("properties")
        && keys.len() == 1
        && let Some(Value::Object(key)) = keys.values_mut().next()
    {
        key.entry("description").or_insert(description);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::yaml::TextSpec;

    #[test]
    fn a_text_is_a_scalar_or_a_closed_map() {
        let schema = schemars::schema_for!(TextSpec).to_value();
        let [short, long] = &schema["anyOf"].as_array().unwrap()[..] else {
            panic!("{schema}");
        };
        assert_eq!(short["type"], json!(["string", "number", "boolean"]));
        assert_eq!(long["additionalProperties"], false);
        assert_eq!(long["properties"]["wait"]["$ref"], "#/$defs/Duration");
        assert_eq!(long["properties"]["wait"].get("default"), None);
    }
}
