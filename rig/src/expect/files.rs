//! What is expected of a file in the sandbox.

use std::fmt;
use std::time::Duration;

use indexmap::IndexMap;
use mcp_rig_servers::duration;
use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::subset::Subset;
use crate::error::Result;
use crate::sandbox::SandboxPath;
use crate::terminal::regex_problem;
use crate::variables::Variables;
use crate::yaml::{Scalar, Short, Shorthand, without_empty_defaults};

/// A file in the client's project or home: that it exists, what it holds, or that it is absent.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Short<FileFields>")]
#[schemars(with = "Short<FileFields>")]
pub struct FileExpectation(pub(crate) FileFields);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
pub(crate) struct FileFields {
    /// Relative to the project, or to the home after `~/`.
    #[schemars(with = "Scalar")]
    path: String,
    /// Nothing is there at the end of the turn, nor at the next input or the end of the case.
    #[serde(default)]
    absent: bool,
    /// It contains this text.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    text: Option<String>,
    /// It does not contain this text, at the end of the turn, nor at the next input or the end of the case.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    without: Option<String>,
    /// This regex matches in it. `^` and `$` go by lines.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    regex: Option<String>,
    /// It is JSON, and has this subset.
    #[serde(default, deserialize_with = "even_null")]
    #[schemars(with = "Value")]
    json: Option<Subset>,
    /// Replaces the case's `wait`.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub wait: Option<Duration>,
}

/// A `json:` with nothing after it must not turn into a check that the file merely exists.
pub(super) fn even_null<'de, D: serde::Deserializer<'de>>(
    json: D,
) -> Result<Option<Subset>, D::Error> {
    Subset::deserialize(json).map(Some)
}

impl FileExpectation {
    /// A file or a folder is at this path: relative to the project, or to the home after `~/`.
    pub fn exists(path: impl Into<String>) -> Self {
        Self(FileFields {
            path: path.into(),
            ..FileFields::default()
        })
    }

    /// Nothing is at this path.
    pub fn absent(path: impl Into<String>) -> Self {
        Self(FileFields {
            absent: true,
            ..Self::exists(path).0
        })
    }

    /// The file contains this text.
    pub fn contains(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self(FileFields {
            text: Some(text.into()),
            ..Self::exists(path).0
        })
    }

    /// Everything that an `expect_file` step can say, in the same form.
    pub fn from_json(step: Value) -> Result<Self> {
        super::from_json(step)
    }

    /// Whether a file that the case itself writes meets it already.
    pub(crate) fn is_met_by(&self, files: &IndexMap<SandboxPath, String>) -> bool {
        let path = self.0.checked_path();
        let written = path.ok().and_then(|path| files.get(&path));
        !self.0.absent && written.is_some_and(|text| self.0.compare(text).is_ok())
    }

    pub(crate) fn is_absence(&self) -> bool {
        self.0.absent
    }
}

impl FileFields {
    /// Refuses what could never fail or never hold.
    pub(crate) fn checked_path(&self) -> Result<SandboxPath, String> {
        if self.absent && self.is_about_content() {
            return Err("`absent` does not go with `text`, `without`, `regex` or `json`".into());
        }
        if self.text.as_ref().is_some_and(String::is_empty) {
            return Err("`text` is empty, so it can never fail".into());
        }
        if self.without.as_ref().is_some_and(String::is_empty) {
            return Err("`without` is empty, so it can never hold".into());
        }
        if let Some(regex) = self.regex()?
            && ["", "x", "\n"].iter().all(|any| regex.is_match(any))
        {
            return Err(format!(
                "the regex /{regex}/ matches any file, so it can never fail; `\\A\\z` matches an empty one"
            ));
        }
        // A file of such a name is never there, so its absence would always hold.
        if self.path.contains("{{")
            || self.path.starts_with('$')
            || self.absent && self.path.contains(['*', '?'])
        {
            return Err(format!(
                "nothing is expanded in the path `{}`: write it relative to the project, or after `~/`",
                self.path
            ));
        }
        SandboxPath::try_from(self.path.clone())
    }

    pub(crate) fn fill(&mut self, variables: &Variables) {
        self.text = self.text.take().map(|text| variables.fill(&text));
        self.json.iter_mut().for_each(|json| json.fill(variables));
    }

    pub(crate) fn is_about_content(&self) -> bool {
        self.text.is_some() || self.without.is_some() || self.regex.is_some() || self.json.is_some()
    }

    /// Whether a later write can still break it.
    pub(crate) fn rules_out(&self) -> bool {
        self.without.is_some() || self.json.as_ref().is_some_and(Subset::rules_out)
    }

    fn regex(&self) -> Result<Option<Regex>, String> {
        let compile = |regex: &str| RegexBuilder::new(regex).multi_line(true).build();
        let regex = self.regex.as_deref().map(compile).transpose();
        regex.map_err(|cause| regex_problem(&cause))
    }

    /// The error says how `content` differs.
    pub(crate) fn compare(&self, content: &str) -> Result<(), String> {
        let with_plain_ends = |text: &str| text.replace("\r\n", "\n");
        let content = with_plain_ends(content.trim_start_matches('\u{feff}'));
        if self
            .text
            .as_ref()
            .is_some_and(|text| !content.contains(&with_plain_ends(text)))
        {
            return Err("it lacks the text".into());
        }
        if let Some(text) = self
            .without
            .as_ref()
            .filter(|text| content.contains(&with_plain_ends(text)))
        {
            return Err(format!("it has {text:?} in it"));
        }
        if self.regex()?.is_some_and(|regex| !regex.is_match(&content)) {
            return Err("the regex does not match it".into());
        }
        let Some(subset) = &self.json else {
            return Ok(());
        };
        let json =
            serde_json::from_str(&content).map_err(|cause| format!("it is not JSON: {cause}"))?;
        subset.difference("json", Some(&json)).map_or(Ok(()), Err)
    }
}

impl fmt::Display for FileFields {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the file `{}`", self.path)?;
        let parts = [
            self.absent.then(|| "to be absent".to_owned()),
            self.text
                .as_ref()
                .map(|text| format!("with the text {text:?}")),
            self.without
                .as_ref()
                .map(|text| format!("without the text {text:?}")),
            self.regex
                .as_ref()
                .map(|regex| format!("matching /{regex}/")),
            self.json
                .as_ref()
                .map(|json| format!("with the JSON {json}")),
        ];
        parts
            .iter()
            .flatten()
            .try_for_each(|part| write!(f, " {part}"))
    }
}

impl Shorthand for FileFields {
    const EXPECTED: &str = "a path, or a map with `path` and `text`, `regex`, `json` or `absent`";

    fn from_text(path: &str) -> Option<Self> {
        Some(FileExpectation::exists(path).0)
    }
}

impl TryFrom<Short<FileFields>> for FileExpectation {
    type Error = String;

    fn try_from(Short(fields): Short<FileFields>) -> Result<Self, String> {
        fields.checked_path().map(|_| Self(fields))
    }
}
