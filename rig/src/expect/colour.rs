//! Colours as a case writes them: a name, an index or `#rrggbb`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer};

use crate::error::unknown;
use crate::terminal::emulator::cells::Colour;

const HUES: [&str; 8] = [
    "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
];

fn named() -> impl Iterator<Item = (String, Colour)> {
    let bright = HUES.map(|hue| format!("bright_{hue}"));
    let names = HUES.map(String::from).into_iter().chain(bright);
    names
        .zip((0..).map(Colour::Indexed))
        .chain([("default".into(), Colour::Default)])
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase().replace([' ', '-'], "_");
        let known = if let Some(digits) = name.strip_prefix('#') {
            let is_valid = digits.len() == 6 && digits.chars().all(|c| c.is_ascii_hexdigit());
            let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| is_valid);
            rgb.map(u32::to_be_bytes)
                .map(|[_, r, g, b]| Self::Rgb(r, g, b))
        } else if name.contains(|c: char| c.is_ascii_digit()) {
            name.parse().ok().map(Self::Indexed)
        } else {
            let found = named().find(|(known, _)| *known == name);
            Some(
                found
                    .ok_or_else(|| unknown("colour", text, named().map(|it| it.0)))?
                    .1,
            )
        };
        known.ok_or_else(|| format!("`{text}` is not a colour: write {FORMS}"))
    }
}

const FORMS: &str = "a name such as `red`, an index from 0 to 255, or \"#rrggbb\"";

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (named().find(|(_, colour)| colour == self), self) {
            (_, Self::Rgb(r, g, b)) => write!(f, "#{r:02x}{g:02x}{b:02x}"),
            (None, Self::Indexed(index)) => write!(f, "{index}"),
            (name, _) => f.write_str(&name.unwrap_or_default().0),
        }
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;
        impl Visitor<'_> for Forms {
            type Value = Colour;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(FORMS)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Colour, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_u64<E: Error>(self, index: u64) -> Result<Colour, E> {
                self.visit_str(&index.to_string())
            }

            fn visit_i64<E: Error>(self, index: i64) -> Result<Colour, E> {
                self.visit_str(&index.to_string())
            }
        }
        deserializer.deserialize_any(Forms)
    }
}

impl JsonSchema for Colour {
    fn schema_name() -> Cow<'static, str> {
        "Colour".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "anyOf": [
                { "enum": named().map(|(name, _)| name).collect::<Vec<_>>() },
                { "type": "integer", "minimum": 0, "maximum": 255 },
                { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" },
            ],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_failure_prints_can_be_written_in_a_case() {
        let others = [Colour::Default, Colour::Rgb(0, 10, 255)];
        for colour in (0..=255).map(Colour::Indexed).chain(others) {
            assert_eq!(colour.to_string().parse(), Ok(colour));
        }
        assert_eq!("Bright Red".parse(), Ok(Colour::Indexed(9)));
        for wrong in ["256", "-1", "#fff", "#+12345", "ff0000", "gren", ""] {
            assert!(wrong.parse::<Colour>().is_err(), "{wrong}");
        }
    }
}
