//! JSON Schemas of whole files, and of the short forms.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::{OneOrMany, Scalar, Short, Shorthand, without_empty_defaults};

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

/// The short forms are found by trying them, so that they cannot differ from the parser's.
impl<T: Shorthand + JsonSchema> JsonSchema for Short<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}OrShort", T::schema_name()).into()
    }

    fn schema_id() -> Cow<'static, str> {
        format!("Short<{}>", T::schema_id()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let digits = || json_schema!({ "type": "string", "pattern": "^ *[0-9]+ *$" });
        let text = T::from_text("text")
            .map(|_| generator.subschema_for::<Scalar>())
            .or_else(|| T::from_text("1").map(|_| digits()));
        let number = T::from_number(1).map(|_| json_schema!({ "type": "integer", "minimum": 0 }));
        let map = Some(generator.subschema_for::<T>());
        let forms: Vec<_> = [text, number, map].into_iter().flatten().collect();
        json_schema!({ "anyOf": forms })
    }
}

impl<T: JsonSchema> JsonSchema for OneOrMany<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("OneOrMany{}", T::schema_name()).into()
    }

    fn schema_id() -> Cow<'static, str> {
        format!("OneOrMany<{}>", T::schema_id()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [one, { "type": "array", "items": one }] })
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
