//! An item under `steps`: one verb, and the keys that may stand beside any verb.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use serde_saphyr::{Location, Spanned};

use super::step::Step;

#[derive(Debug, Deserialize)]
#[serde(from = "Spanned<Keys>")]
pub(super) struct Line {
    pub value: Step,
    pub referenced: Location,
    pub label: Option<String>,
    /// The author means what looks like a slip.
    pub is_meant: bool,
}

struct Keys {
    step: Step,
    label: Option<String>,
    is_meant: bool,
}

impl From<Spanned<Keys>> for Line {
    fn from(keys: Spanned<Keys>) -> Self {
        Self {
            value: keys.value.step,
            referenced: keys.referenced,
            label: keys.value.label,
            is_meant: keys.value.is_meant,
        }
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Forms)
    }
}

struct Forms;

impl<'de> Visitor<'de> for Forms {
    type Value = Keys;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a step, such as `expect_text: Ready`")
    }

    fn visit_unit<E: Error>(self) -> Result<Keys, E> {
        Err(E::custom("this is empty"))
    }

    fn visit_str<E: Error>(self, verb: &str) -> Result<Keys, E> {
        // A verb whose value is optional can stand alone too.
        let with_no_value =
            |error: E| serde_json::from_value(json!({ verb: null })).map_err(|_| error);
        let step = Step::deserialize(verb.into_deserializer()).or_else(with_no_value)?;
        Ok(Keys {
            step,
            label: None,
            is_meant: false,
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Keys, A::Error> {
        let (mut step, mut label, mut is_meant) = (None, None, false);
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "label" => label = Some(map.next_value()?),
                "meant" => is_meant = map.next_value()?,
                _ if step.is_none() => step = Some(variant(key, &mut map)?),
                _ => {
                    return Err(A::Error::custom(format!(
                        "a step is one key, so start the next with `- `, or put options such as `{key}` inside the value"
                    )));
                }
            }
        }
        let step = step.ok_or_else(|| A::Error::custom("this step has no verb"))?;
        Ok(Keys {
            step,
            label,
            is_meant,
        })
    }
}

/// The variant that `key` names, with the map's next value.
pub(super) fn variant<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    key: String,
    rest: &mut A,
) -> Result<T, A::Error> {
    T::deserialize(MapAccessDeserializer::new(Entry {
        key: Some(key),
        rest,
    }))
}

/// A map of one entry, whose key has been read and whose value is next in `rest`.
struct Entry<'a, A> {
    key: Option<String>,
    rest: &'a mut A,
}
impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entry<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.key
            .take()
            .map(|key| seed.deserialize(key.into_deserializer()))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.rest.next_value_seed(seed)
    }
}

impl JsonSchema for Line {
    fn schema_name() -> Cow<'static, str> {
        "Step".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Step::json_schema(generator);
        let Some(Value::Array(verbs)) = schema.get_mut("oneOf") else {
            return schema;
        };
        let mut other_forms = Vec::new();
        for verb in verbs.iter_mut() {
            let help = verb["description"].clone();
            // A verb without a value is a key with nothing after it when it has a label.
            let name = verb["const"].as_str().map(str::to_owned);
            let map = match &name {
                Some(name) => other_forms.push_mut(json!({
                    "type": "object", "properties": { name: { "type": "null" } }, "required": [name], "additionalProperties": false,
                })),
                None => verb,
            };
            let name = map["required"][0].as_str().unwrap_or_default().to_owned();
            let keys = &mut map["properties"];
            keys[&name]["description"] = help.clone();
            keys["label"] = json!({ "description": "A name for this step.", "type": "string" });
            keys["meant"] = json!({ "description": "What looks like a slip in this step is meant.", "type": "boolean" });
            if keys[&name]["type"] == json!(["object", "null"]) {
                other_forms.push(json!({ "description": help, "const": name }));
            }
        }
        verbs.extend(other_forms);
        schema
    }
}
