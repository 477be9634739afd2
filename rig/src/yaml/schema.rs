//! JSON Schemas of the short forms.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{OneOrMany, Scalar, Short, Shorthand};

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
