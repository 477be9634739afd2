//! Values with a short and a long form. Written by hand, because `untagged` loses positions and causes.

use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use mcp_rig_servers::duration;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Scalar;
use crate::Text;

/// A map that may also be written as one text or number.
pub(crate) trait Shorthand: Sized {
    /// Both forms, for error messages.
    const EXPECTED: &str;

    fn from_text(_: &str) -> Option<Self> {
        None
    }

    fn from_number(_: u64) -> Option<Self> {
        None
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Short<T>(pub T);

impl<'de, T: Shorthand + Deserialize<'de>> Deserialize<'de> for Short<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms<T>(PhantomData<T>);
        impl<'de, T: Shorthand + Deserialize<'de>> Visitor<'de> for Forms<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(T::EXPECTED)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
                T::from_text(text)
                    .ok_or_else(|| E::custom(format!("expected {}, not `{text}`", T::EXPECTED)))
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
                T::from_number(number)
                    .ok_or_else(|| E::custom(format!("expected {}, not {number}", T::EXPECTED)))
            }

            fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
                match number.try_into() {
                    Ok(number) => self.visit_u64(number),
                    Err(_) => Err(E::custom(format!("expected {}, not {number}", T::EXPECTED))),
                }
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

/// A list whose brackets may be left out around a single text.
#[derive(Clone, Debug)]
pub(crate) struct OneOrMany<T>(pub Vec<T>);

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
                f.write_str("a name or a list of names")
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Vec<T>, E> {
                T::deserialize(text.into_deserializer()).map(|one| vec![one])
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

/// Text to look for. Letter case, colours, soft wraps and runs of white space do not matter.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Short<LongText>")]
#[schemars(with = "Short<LongText>", rename = "Text")]
pub(crate) struct TextSpec(pub Text);

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = super::without_empty_defaults)]
struct LongText {
    /// This very text.
    #[schemars(with = "Scalar")]
    text: Option<String>,
    /// A regular expression. It goes by lines, and `(?-i)` makes letter case matter.
    #[schemars(with = "Scalar")]
    regex: Option<String>,
    /// Rejects a match with a letter, digit or `_` beside it.
    word: bool,
    /// The text must be there more often than at the last input.
    new: bool,
    /// Replaces the case's `wait`.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    wait: Option<Duration>,
}

impl Shorthand for LongText {
    const EXPECTED: &str = "text, or a map with `text` or `regex`";

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            text: Some(text.into()),
            ..Self::default()
        })
    }
}

impl TryFrom<Short<LongText>> for TextSpec {
    type Error = String;

    fn try_from(Short(long): Short<LongText>) -> Result<Self, String> {
        let mut text = match (long.text, long.regex) {
            (Some(text), None) => Text::new(text),
            (None, Some(regex)) => Text::regex(regex),
            _ => return Err("give exactly one of `text` and `regex`".into()),
        };
        if long.word {
            text = text.word();
        }
        (text.new, text.wait) = (long.new, long.wait);
        // A placeholder is no valid regex until it is filled.
        let sample = text.filled(|source, _| source.replace("{{", "").replace("}}", "x"));
        text.compile()
            .or_else(|error| sample.compile().map_err(|_| error))
            .map_err(|error| error.message().to_owned())?;
        Ok(Self(text))
    }
}
