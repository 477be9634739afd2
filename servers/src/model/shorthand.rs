//! Values in data files that have a short and a long form, or need checking as they are read.

use std::fmt;
use std::marker::PhantomData;

use regex::Regex;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// A scalar or a map, before its owner decides what the scalar means.
pub(super) enum Form<Long> {
    Flag(bool),
    Number(u64),
    Long(Long),
}

pub(super) fn read<'de, Long: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    expected: &'static str,
) -> Result<Form<Long>, D::Error> {
    deserializer.deserialize_any(FormVisitor(expected, PhantomData))
}

struct FormVisitor<Long>(&'static str, PhantomData<Long>);

impl<'de, Long: Deserialize<'de>> Visitor<'de> for FormVisitor<Long> {
    type Value = Form<Long>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Form::Flag(flag))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Form::Number(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        u64::try_from(number)
            .map(Form::Number)
            .map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Long::deserialize(MapAccessDeserializer::new(map)).map(Form::Long)
    }
}

/// A regular expression, compiled when it is read.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
pub(super) struct Pattern(pub Regex);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Regex::new(&text)
            .map(Self)
            .map_err(|cause| format!("`{text}` is not a regular expression: {cause}"))
    }
}

/// Replaces each `{key}` in one pass, so that values are never expanded again.
pub(super) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(key, rest)| {
            let (_, value) = values.iter().find(|(name, _)| *name == key)?;
            Some([*value, rest])
        });
        filled.extend(known.unwrap_or(["{", piece]));
    }
    filled
}
