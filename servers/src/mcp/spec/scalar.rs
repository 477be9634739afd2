//! Readers for single values of the data format.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

const LARGEST_SIZE: usize = 256 << 20;

/// A number of bytes: `512`, `64KiB`, `2MB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size(pub usize);

impl Size {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let digits = text.find(|c: char| !c.is_ascii_digit());
        let (number, unit) = text.split_at(digits.unwrap_or(text.len()));
        let unit = match unit.trim() {
            "" | "B" => Some(1),
            "kB" | "KB" => Some(1_000),
            "KiB" => Some(1 << 10),
            "MB" => Some(1_000_000),
            "MiB" => Some(1 << 20),
            _ => None,
        };
        let (Ok(number), Some(unit)) = (number.parse::<usize>(), unit) else {
            return Err(format!(
                "`{text}` is not a size such as `512`, `64KiB` or `2MB`"
            ));
        };
        match number.checked_mul(unit) {
            Some(bytes @ 1..=LARGEST_SIZE) => Ok(Self(bytes)),
            _ => Err(format!(
                "the size `{text}` is not between 1 byte and 256MiB"
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Sizes;
        impl Visitor<'_> for Sizes {
            type Value = Size;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a size such as `512`, `64KiB` or `2MB`")
            }
            fn visit_str<E: Error>(self, text: &str) -> Result<Size, E> {
                Size::parse(text).map_err(E::custom)
            }
            fn visit_u64<E: Error>(self, number: u64) -> Result<Size, E> {
                self.visit_str(&number.to_string())
            }
            fn visit_i64<E: Error>(self, number: i64) -> Result<Size, E> {
                self.visit_str(&number.to_string())
            }
        }
        deserializer.deserialize_any(Sizes)
    }
}

/// Tells `key: null` from a missing key.
pub(super) fn present<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    T::deserialize(deserializer).map(Some)
}

/// The value of a verb that takes no argument. `stop: false` would read as if it did something.
pub(super) fn only_true<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    if bool::deserialize(deserializer)? {
        Ok(true)
    } else {
        Err(D::Error::custom("this takes only `true`"))
    }
}

/// Ends an error about `name` with the nearest of `known`, or with all of them.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 40;
    let known: Vec<_> = known.into_iter().collect();
    let distance = |other: &&&str| strsim::damerau_levenshtein(name, other);
    match known.iter().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= 3 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("there are: {}", known[..known.len().min(LISTED)].join(", ")),
        None => "there are none".into(),
    }
}

/// Whether `name` could be a misspelling of `known`. Letter case and `_` do not count.
pub(crate) fn is_near(name: &str, known: &str) -> bool {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let slips = match known.len() {
        0..=4 => 0,
        5..=7 => 1,
        _ => 2,
    };
    strsim::damerau_levenshtein(&plain(name), &plain(known)) <= slips
}
