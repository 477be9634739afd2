//! How strongly the specification asks for what a case tests, and where it says so.

use std::collections::BTreeMap;
use std::fmt;

use mcp_rig_servers::mcp::Revision;
use schemars::JsonSchema;
use serde::de::IntoDeserializer;
use serde::de::value::Error;
use serde::{Deserialize, Serialize};

use crate::yaml::Shorthand;

/// The strongest comes first.
#[derive(
    Clone, Copy, Debug, Deserialize, Eq, JsonSchema, Ord, PartialEq, PartialOrd, Serialize,
)]
#[serde(rename_all = "snake_case")]
#[schemars(inline, description = "The specification's word for a rule.")]
pub(crate) enum Level {
    Must,
    Should,
    May,
    None,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Must => "MUST",
            Self::Should => "SHOULD",
            Self::May => "MAY",
            Self::None => "no rule",
        })
    }
}

/// Each level by the revision from which it holds. The names of revisions sort by their age.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "BTreeMap<String, Level>")]
pub(crate) struct Levels(BTreeMap<String, Level>);

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes what `Short<Levels>` reads")]
pub(super) enum LevelForms {
    Always(Level),
    ByRevision(BTreeMap<String, Level>),
}

impl TryFrom<BTreeMap<String, Level>> for Levels {
    type Error = String;

    fn try_from(levels: BTreeMap<String, Level>) -> Result<Self, String> {
        match levels.keys().find(|name| !is_revision(name)) {
            Some(name) => Err(format!("`{name}` is no revision of the specification")),
            None if levels.is_empty() => Err(format!("expected {}", Self::EXPECTED)),
            None => Ok(Self(levels)),
        }
    }
}

impl Shorthand for Levels {
    const EXPECTED: &str = "`must`, `should`, `may`, `none`, or a map of these by revision";

    fn from_text(text: &str) -> Option<Self> {
        let level: Result<_, Error> = Level::deserialize(text.into_deserializer());
        let first = Revision::V2024_11_05.to_string();
        Some(Self([(first, level.ok()?)].into()))
    }
}

impl Levels {
    /// In this revision, or else in the newest.
    pub(crate) fn at(&self, revision: Option<&str>) -> Level {
        let is_in_force = |from: &String| revision.is_none_or(|it| from.as_str() <= it);
        let newest = self.0.iter().rfind(|(from, _)| is_in_force(from));
        newest.map_or(Level::None, |(_, level)| *level)
    }

    pub(super) fn has_a_rule(&self) -> bool {
        self.0.values().any(|level| *level != Level::None)
    }
}

fn is_revision(name: &str) -> bool {
    Revision::try_from(name.to_owned()).is_ok()
}

/// A case's `spec`, if it is written as `2025-11-25 basic/lifecycle#timeouts`.
#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    pub revision: &'a str,
    place: &'a str,
}

impl<'a> Section<'a> {
    pub(crate) fn parse(spec: &'a str) -> Option<Self> {
        let (revision, place) = spec.split_once(' ')?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "/#-_".contains(c);
        (is_revision(revision) && place.chars().all(is_plain)).then_some(Self { revision, place })
    }

    pub(crate) fn url(self) -> String {
        let Self { revision, place } = self;
        format!("https://modelcontextprotocol.io/specification/{revision}/{place}")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_level_holds_from_its_revision_until_the_next() {
        let levels = json!({ "2026-07-28": "must", "2025-06-18": "should" });
        let levels = Levels::deserialize(levels).unwrap();
        for (revision, level) in [
            (Some("2025-03-26"), Level::None),
            (Some("2025-06-18"), Level::Should),
            (Some("2025-11-25"), Level::Should),
            (Some("2026-07-28"), Level::Must),
            (None, Level::Must),
        ] {
            assert_eq!(levels.at(revision), level, "{revision:?}");
        }
    }

    #[test]
    fn only_a_revision_and_a_path_make_a_link() {
        let url = |spec| Section::parse(spec).map(Section::url);
        assert_eq!(
            url("2025-11-25 basic/lifecycle#timeouts").unwrap(),
            "https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#timeouts"
        );
        for spec in ["RFC 9728", "2025-11-25 a) [b](c", "2025-11-25"] {
            assert_eq!(url(spec), None);
        }
    }
}
