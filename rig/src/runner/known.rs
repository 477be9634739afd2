//! Failures that are a client's fault and are expected, so that only a change is news.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::record::{Mark, Record};
use crate::Profile;
use crate::case::Stage;
use crate::error::{Error, OrSetup, Result, unknown};
use crate::yaml::{Short, Shorthand, Source};

/// Begins the reason of a failure that was added by a program, and that nobody has looked at.
const UNCHECKED: &str = "TO CHECK: ";

/// The lists of some clients, by the client's name.
#[derive(Debug, Default)]
pub(crate) struct KnownFailures(BTreeMap<String, ListFile>);

#[derive(Debug)]
struct ListFile {
    path: PathBuf,
    source: Source,
    list: List,
    client_version: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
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
    const EXPECTED: &str = "a step's number from 1, `launch`, `model` or `end`";

    fn from_text(text: &str) -> Option<Self> {
        [Stage::Launch, Stage::Model, Stage::End]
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
            if lists.contains_key(client.name()) {
                continue;
            }
            let path = folder.join(format!("{}.yaml", client.name()));
            let (source, list) = match path.exists() {
                true => Source::read(&path)
                    .and_then(|source| source.parse().map(|list| (source, list)))?,
                false => (Source::new("", "")?, List::default()),
            };
            let client_version = client.version().map(Into::into);
            lists.insert(
                client.name().to_owned(),
                ListFile {
                    path,
                    source,
                    list,
                    client_version,
                },
            );
        }
        Ok(Self(lists))
    }

    pub(crate) fn get(&self, client: &str, case: &str) -> Option<&KnownFailure> {
        self.0.get(client)?.list.failures.get(case)
    }

    pub(crate) fn check_versions(&self) -> Result {
        for ListFile {
            source,
            list,
            client_version,
            ..
        } in self.0.values().filter(|it| !it.list.failures.is_empty())
        {
            if let Some(version) = client_version
                .as_ref()
                .filter(|version| **version != list.version)
            {
                let message = format!(
                    "these failures are of version {}, but the client is {version}; `--update-known-failures` renews them",
                    list.version
                );
                return Err(source.error_at(source.span_of("version"), &message));
            }
        }
        Ok(())
    }

    /// Refuses an entry for a case that is not among these, which must be all that there are.
    pub(crate) fn check_cases(&self, cases: &[&str]) -> Result {
        for ListFile { source, list, .. } in self.0.values() {
            if let Some(name) = list
                .failures
                .keys()
                .find(|name| !cases.contains(&name.as_str()))
            {
                return Err(source.error_at(source.span_of(name), &unknown("case", name, cases)));
            }
        }
        Ok(())
    }

    /// Rewrites each list that the results change. Entries for cases that were not run stay.
    pub(crate) fn update(&self, records: &[Record]) -> Result {
        for (client, file) in &self.0 {
            let entry = |(name, it): (&String, &KnownFailure)| {
                (name.clone(), (it.stage().to_string(), it.reason.clone()))
            };
            let before: BTreeMap<_, _> = file.list.failures.iter().map(entry).collect();
            let mut after = before.clone();
            for Record { case, cell, .. } in
                records.iter().filter(|record| record.client == *client)
            {
                match (cell.result, &cell.at) {
                    (Mark::NotRun, _) => {}
                    (Mark::Fails, Some(at))
                        if before.get(case).is_some_and(|(known, _)| known == at) => {}
                    (Mark::Fails, Some(at)) => {
                        let reason =
                            format!("{UNCHECKED}{}", cell.reason.as_deref().unwrap_or_default());
                        after.insert(case.clone(), (at.clone(), reason));
                    }
                    _ => drop(after.remove(case)),
                }
            }
            let version = file.client_version.as_deref().unwrap_or(&file.list.version);
            if after != before || !before.is_empty() && version != file.list.version {
                file.write(version, &after)?;
                super::say(format!(
                    "updated {}; review it, above all what says {}",
                    file.path.display(),
                    UNCHECKED.trim_end_matches([':', ' '])
                ));
            }
        }
        Ok(())
    }
}

impl ListFile {
    fn write(&self, version: &str, failures: &BTreeMap<String, (String, String)>) -> Result {
        // JSON strings are YAML strings.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let mut text: String = self
            .source
            .comment_lines()
            .map(|line| format!("{line}\n"))
            .collect();
        text += &format!(
            "version: {}\nfailures:{}\n",
            quoted(version),
            if failures.is_empty() { " {}" } else { "" }
        );
        for (case, (at, reason)) in failures {
            let step = at.trim_start_matches("step ");
            text += &format!(
                "  {}: {{ step: {step}, reason: {} }}\n",
                quoted(case),
                quoted(reason)
            );
        }
        let fresh = self.path.with_extension("yaml.new");
        let written =
            std::fs::write(&fresh, text).and_then(|()| std::fs::rename(&fresh, &self.path));
        written.or_setup(format_args!("write {}", self.path.display()))
    }
}
