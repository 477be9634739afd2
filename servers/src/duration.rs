//! Durations in data files: `50ms`, `2.5 s`, `1m 30s`. A bare number is refused as ambiguous.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserializer;
use serde::de::{Error, Visitor};

/// Keeps deadline arithmetic far from overflow.
const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);

/// Reads a duration that has a unit.
pub fn parse(text: &str) -> Result<Duration, String> {
    let text = text.trim();
    if text.parse::<f64>().is_ok_and(|number| number != 0.0) {
        return Err(format!(
            "the duration `{text}` has no unit: write `{text}ms` or `{text}s`"
        ));
    }
    let duration = humantime::parse_duration(text)
        .map_err(|cause| format!("`{text}` is not a duration such as `500ms` or `15s`: {cause}"))?;
    if duration > LONGEST {
        return Err(format!("the duration `{text}` is over the limit of 24h"));
    }
    Ok(duration)
}

/// For `#[serde(deserialize_with)]` on a `Duration`.
pub fn required<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    deserializer.deserialize_any(DurationVisitor)
}

/// For `#[serde(default, deserialize_with)]` on an `Option<Duration>`.
pub fn optional<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    required(deserializer).map(Some)
}

/// For `#[schemars(with)]` beside [`required`] or [`optional`].
#[derive(Debug)]
pub enum Written {}

impl JsonSchema for Written {
    fn schema_name() -> Cow<'static, str> {
        "Duration".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A duration with its unit, such as `500ms`, `2.5s` or `1m 30s`.",
            "anyOf": [{ "type": "string", "pattern": PATTERN }, { "const": 0 }],
        })
    }
}

const PATTERN: &str = r"^ *(0 *|([0-9]+(\.[0-9]+)? *[a-zA-Zµ]+ *)+)$";

struct DurationVisitor;

impl Visitor<'_> for DurationVisitor {
    type Value = Duration;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a duration such as `500ms` or `15s`")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Duration, E> {
        parse(text).map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Duration, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Duration, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Duration, E> {
        self.visit_str(&number.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_read_with_or_without_a_space() {
        assert_eq!(parse("2500 ms"), Ok(Duration::from_millis(2500)));
        assert_eq!(parse("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse("0"), Ok(Duration::ZERO));
    }

    #[test]
    fn the_schema_takes_what_the_parser_takes() {
        let pattern = regex::Regex::new(PATTERN).unwrap();
        for text in [
            "0", "5", "1.5", "50ms", "2.5 s", "1m 30s", "1h5m", "-1s", "s", "",
        ] {
            assert_eq!(pattern.is_match(text), parse(text).is_ok(), "{text}");
        }
    }

    #[test]
    fn bare_numbers_and_absurd_lengths_are_refused() {
        assert!(parse("5000").unwrap_err().contains("no unit"));
        assert!(parse("9000 years").unwrap_err().contains("limit"));
        assert!(parse("-1s").is_err());
    }
}
