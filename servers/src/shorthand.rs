//! Values with a short and a long form. Written by hand, because `untagged` loses positions and causes.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::schema::Scalar;

/// A map that may also be written as one text, number or flag.
pub trait Shorthand: Sized {
    /// All forms, for error messages.
    const EXPECTED: &str;

    /// What a text stands for.
    fn from_text(_: &str) -> Option<Self> {
        None
    }

    /// What a number stands for.
    fn from_number(_: u64) -> Option<Self> {
        None
    }

    /// What `true` or `false` stands for.
    fn from_flag(_: bool) -> Option<Self> {
        None
    }
}

/// A `T` in any of its forms.
#[derive(Clone, Debug)]
pub struct Short<T>(pub T);

impl<'de, T: Shorthand + Deserialize<'de>> Deserialize<'de> for Short<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        fn refuse<T: Shorthand, E: Error>(value: impl fmt::Display) -> Result<T, E> {
            Err(E::custom(format!("expected {}, not {value}", T::EXPECTED)))
        }
        struct Forms<T>(PhantomData<T>);
        impl<'de, T: Shorthand + Deserialize<'de>> Visitor<'de> for Forms<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(T::EXPECTED)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
                T::from_text(text).map_or_else(|| refuse(format_args!("`{text}`")), Ok)
            }

            fn visit_bool<E: Error>(self, flag: bool) -> Result<T, E> {
                T::from_flag(flag).map_or_else(|| refuse(flag), Ok)
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
                T::from_number(number).map_or_else(|| refuse(number), Ok)
            }

            fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
                u64::try_from(number).map_or_else(|_| refuse(number), |it| self.visit_u64(it))
            }

            fn visit_unit<E: Error>(self) -> Result<T, E> {
                Err(E::custom(format!(
                    "the value is empty; expected {}",
                    T::EXPECTED
                )))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_any(Forms(PhantomData)).map(Short)
    }
}

/// A list whose brackets may be left out around a single text or number.
#[derive(Clone, Debug)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Forms<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("one value or a list")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Vec<T>, E> {
                T::deserialize(text.into_deserializer()).map(|one| vec![one])
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<Vec<T>, E> {
                T::deserialize(number.into_deserializer()).map(|one| vec![one])
            }

            fn visit_i64<E: Error>(self, number: i64) -> Result<Vec<T>, E> {
                T::deserialize(number.into_deserializer()).map(|one| vec![one])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list))
            }
        }
        deserializer
            .deserialize_any(Forms(PhantomData))
            .map(OneOrMany)
    }
}

/// For `deserialize_with`: a [`Short`].
pub(crate) fn short<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Shorthand + Deserialize<'de>,
{
    Short::deserialize(deserializer).map(|Short(value)| value)
}

pub(crate) fn optional_short<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Shorthand + Deserialize<'de>,
{
    short(deserializer).map(Some)
}

/// For `deserialize_with`: a [`OneOrMany`] that is not empty.
pub(crate) fn one_or_more<'de, D, T>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    match OneOrMany::deserialize(deserializer)?.0 {
        values if values.is_empty() => Err(D::Error::custom("the list is empty")),
        values => Ok(values),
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
        let flags = Vec::from_iter(
            [true, false]
                .into_iter()
                .filter(|it| T::from_flag(*it).is_some()),
        );
        let flag = (!flags.is_empty()).then(|| json_schema!({ "enum": flags }));
        let map = Some(generator.subschema_for::<T>());
        let forms: Vec<_> = [text, number, flag, map].into_iter().flatten().collect();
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
