//! Failures that are a client's fault and are expected, so that only a change is news.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::Profile;
use crate::case::Stage;
use crate::error::{Error, Result};
use crate::yaml::{Short, Shorthand, Source};

/// The lists of some clients, by the client's name.
#[derive(Debug, Default)]
pub(crate) struct KnownFailures(BTreeMap<String, List>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    version: String,
    #[serde(default)]
    failures: BTreeMap<String, KnownFailure>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownFailure {
    step: Short<At>,
    pub reason: String,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "()")]
struct At(Stage);

impl TryFrom<()> for At {
    type Error = &'static str;

    fn try_from((): ()) -> Result<Self, Self::Error> {
        Err(Self::EXPECTED)
    }
}

impl Shorthand for At {
    const EXPECTED: &str = "a step's number from 1, `launch` or `end`";

    fn from_text(text: &str) -> Option<Self> {
        [Stage::Launch, Stage::End]
            .into_iter()
            .find(|stage| stage.to_string() == text)
            .map(Self)
    }

    fn from_number(number: u64) -> Option<Self> {
        Some(Self(Stage::Step(
            usize::try_from(number).ok()?.checked_sub(1)?,
        )))
    }
}

impl KnownFailure {
    pub(crate) fn stage(&self) -> Stage {
        self.step.0.0
    }
}

impl KnownFailures {
    /// Reads `CLIENT.yaml` from `folder` for each client that has one.
    pub(crate) fn load<'a>(
        folder: &Path,
        clients: impl IntoIterator<Item = &'a Profile>,
    ) -> Result<Self> {
        if !folder.is_dir() {
            return Err(Error::invalid(format!(
                "the known failures {} are not a folder",
                folder.display()
            )));
        }
        let mut lists = BTreeMap::new();
        for client in clients {
            let path = folder.join(format!("{}.yaml", client.name()));
            if lists.contains_key(client.name()) || !path.exists() {
                continue;
            }
            let source = Source::read(&path)?;
            let list: List = source.parse()?;
            if let Some(version) = client.version().filter(|version| *version != list.version) {
                let message = format!(
                    "these failures are of version {}, but the profile is for {version}",
                    list.version
                );
                return Err(source.error_at(source.span_of("version"), &message));
            }
            lists.insert(client.name().to_owned(), list);
        }
        Ok(Self(lists))
    }

    pub(crate) fn get(&self, client: &str, case: &str) -> Option<&KnownFailure> {
        self.0.get(client)?.failures.get(case)
    }
}
