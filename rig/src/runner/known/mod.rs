//! Failures that are a client's fault and are expected, so that only a change is news.

mod entry;
mod naming;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::Deserialize;

pub(crate) use self::entry::KnownFailure;
use self::entry::{UNCHECKED, quoted};
use self::naming::{Names, is_of_variant};
use super::outcome::{Outcome, Verdict};
use super::{CaseEntry, Mode, NO_CLIENT, Trial, with_installed_version};
use crate::case::Skip;
use crate::error::{Error, OrSetup, Result, one_line, unknown};
use crate::yaml::Source;
use crate::{IsolationPolicy, Profile};

/// The lists of some clients, by the client's name.
#[derive(Debug, Default)]
pub(crate) struct KnownFailures(BTreeMap<String, ListFile>);

#[derive(Debug)]
struct ListFile {
    path: PathBuf,
    /// With links followed.
    folder: PathBuf,
    source: Source,
    list: List,
    /// The version that an update writes.
    version: Option<String>,
    client: Option<Profile>,
    /// The entry of each case that has one, by the case's id.
    keys: HashMap<String, String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    /// Without it, the list is for any version.
    version: Option<String>,
    #[serde(default)]
    failures: BTreeMap<String, KnownFailure>,
}

impl KnownFailures {
    /// Reads the list of each client that has one. `None` stands for the cases with their own `command`.
    pub(crate) fn load<'a>(
        folder: &Path,
        clients: impl IntoIterator<Item = Option<&'a Profile>>,
        mode: Mode,
    ) -> Result<Self> {
        let real = folder.canonicalize().ok().filter(|it| it.is_dir());
        let real = real.ok_or_else(|| {
            Error::invalid(format!(
                "the known failures {} are not a folder",
                folder.display()
            ))
        })?;
        let mut lists = BTreeMap::new();
        for client in clients {
            let name = client.map_or(NO_CLIENT, Profile::name);
            if lists.contains_key(name) {
                continue;
            }
            let path_of = |name: &str| {
                folder.join(match mode.of(client) {
                    Mode::Headless => format!("{name}.headless.yaml"),
                    Mode::Interactive => format!("{name}.yaml"),
                })
            };
            // `NAME@VERSION` goes by the list of NAME, until it has one of its own.
            let (own, shared) = (
                path_of(name),
                path_of(client.map_or(name, Profile::plain_name)),
            );
            let chosen = client
                .and_then(Profile::chosen_version)
                .map(ToString::to_string);
            let version = (chosen.clone()).or(client.and_then(Profile::version).map(str::to_owned));
            let (source, list) = match [&own, &shared].into_iter().find(|it| it.exists()) {
                Some(path) => {
                    let source = Source::read(path)?;
                    let list: List = source.parse()?;
                    (source, list)
                }
                None => {
                    let (version, failures) = (version.clone(), BTreeMap::new());
                    (Source::new("", "")?, List { version, failures })
                }
            };
            let is_shared = !own.exists() && shared.exists() && list.version == chosen;
            let path = if is_shared { shared } else { own };
            let file = ListFile {
                path,
                folder: real.clone(),
                source,
                version: list
                    .version
                    .as_ref()
                    .map(|own| version.unwrap_or(own.clone())),
                list,
                client: client.cloned(),
                keys: HashMap::new(),
            };
            lists.insert(name.to_owned(), file);
        }
        Ok(Self(lists))
    }

    /// Finds each entry's case among those that were `found`, whether or not they will run. Returns what is
    /// wrong with the entries that fit several, and, if `looks_for_gone`, with those whose case is nowhere.
    pub(crate) fn match_cases(&mut self, found: &[CaseEntry], looks_for_gone: bool) -> Vec<Error> {
        let files = self.0.values_mut();
        files
            .flat_map(|file| file.match_cases(found, looks_for_gone))
            .collect()
    }

    pub(crate) fn get(&self, trial: &Trial) -> Option<&KnownFailure> {
        let file = self.0.get(trial.client_name())?;
        // A case that is set aside says nothing of its entry.
        let key = file.keys.get(&trial.entry.id());
        let key = key.filter(|_| !matches!(trial.skip, Some(Skip::Asked(_))))?;
        file.list.failures.get(key)
    }

    /// What is wrong with each list that is for another version than the profile's and the program's own.
    pub(crate) fn check_versions(&mut self, isolation: IsolationPolicy) -> Vec<Error> {
        let files = self.0.values_mut();
        files
            .filter_map(|file| file.check_version(isolation))
            .collect()
    }

    /// A warning for each `NAME@VERSION` that goes by the list of another version.
    pub(crate) fn borrowed_lists(&self) -> impl Iterator<Item = Error> {
        self.0.values().filter_map(|file| {
            let chosen = file.client.as_ref()?.chosen_version()?;
            let listed = file.list.version.as_ref().filter(|it| *it != chosen.as_str())?;
            let message = format!(
                "these failures are of version {listed}, and are also expected of {chosen}; `--update-known-failures` writes {}",
                file.path.display()
            );
            Some(file.error_at("version", &one_line(&message)))
        })
    }

    /// Refuses an entry whose label no step of the trial's case has.
    pub(crate) fn check_label(&self, trial: &Trial) -> Result {
        let Some(label) = self.get(trial).and_then(|it| it.lost_label(&trial.case)) else {
            return Ok(());
        };
        let file = &self.0[trial.client_name()];
        let message = format!(
            "no step of {} has the label `{}`",
            one_line(&trial.entry.name),
            one_line(label)
        );
        Err(file.error_at(&file.keys[&trial.entry.id()], &message))
    }

    /// Rewrites each list that the results change. Entries for cases that were not run stay.
    pub(crate) fn update(&self, trials: &[Trial], outcomes: &[Outcome]) -> Result {
        for (client, file) in &self.0 {
            let results = trials.iter().zip(outcomes);
            file.update(results.filter(|(trial, _)| trial.client_name() == client))?;
        }
        Ok(())
    }
}

impl ListFile {
    fn error_at(&self, key: &str, message: &str) -> Error {
        let text = self.source.text();
        let as_key = text.match_indices(key).map(|(at, _)| at..at + key.len());
        let span = as_key.clone().find(|span| {
            let after = text[span.end..].trim_start_matches(['"', '\'']);
            text[..span.start].ends_with([' ', '"', '\'', '{']) && after.starts_with(": ")
        });
        self.source
            .error_at(span.unwrap_or(self.source.span_of(key)), message)
    }

    fn match_cases(&mut self, found: &[CaseEntry], looks_for_gone: bool) -> Vec<Error> {
        let names = Names {
            folder: &self.folder,
            failures: &self.list.failures,
        };
        let mut takers: HashMap<_, Vec<_>> = HashMap::new();
        for case in found.iter().filter(|_| !names.failures.is_empty()) {
            if let Some(key) = names.key_of(case) {
                takers.entry(key).or_default().push(case);
            }
        }
        let mut problems = Vec::new();
        for key in names.failures.keys() {
            let mut cases = takers.remove(key).unwrap_or_default();
            if cases.iter().any(|case| case.name == *key) {
                cases.retain(|case| case.name == *key);
            }
            let other = cases.iter().find(|case| case.id() != cases[0].id());
            let message = if let Some(other) = other {
                format!(
                    "`{key}` fits both {} and {}, so it excuses neither; give the entry a `file`",
                    cases[0].path.display(),
                    other.path.display()
                )
            } else if cases.is_empty() && looks_for_gone && !names.is_elsewhere(key, found) {
                let near = found
                    .iter()
                    .map(|case| &case.name)
                    .filter(|name| *name != key);
                let near: Vec<_> = near
                    .filter(|it| strsim::levenshtein(it, key) <= 2)
                    .collect();
                match near.is_empty() {
                    true => {
                        format!("unknown case `{key}`: it no longer exists, so remove its entry")
                    }
                    false => unknown("case", key, near),
                }
            } else {
                self.keys
                    .extend(cases.iter().map(|case| (case.id(), key.clone())));
                continue;
            };
            problems.push(self.error_at(key, &one_line(&message)));
        }
        problems
    }

    fn check_version(&mut self, isolation: IsolationPolicy) -> Option<Error> {
        let (listed, client) = self.list.version.as_ref().zip(self.client.as_ref())?;
        if self.list.failures.is_empty()
            || client.chosen_version().is_some()
            || client.version().is_none_or(|own| own == listed)
        {
            return None;
        }
        // One that cannot be asked is taken for what its profile says.
        let asked = with_installed_version(client, isolation).ok();
        let version = asked
            .as_ref()
            .and_then(Profile::version)
            .or(client.version())?;
        if version == listed {
            self.version = Some(listed.clone());
            return None;
        }
        let message = format!(
            "these failures are of version {listed}, but the client is {version}; `--update-known-failures` renews them, and a list without `version` is for any"
        );
        Some(self.error_at("version", &one_line(&message)))
    }

    fn update<'a>(&self, results: impl Iterator<Item = (&'a Trial, &'a Outcome)>) -> Result {
        let before = &self.list.failures;
        let (mut after, mut keys) = (before.clone(), self.keys.clone());
        for (trial, outcome) in results {
            let case = &trial.entry;
            match (outcome.observed, &outcome.failure) {
                (Verdict::Skipped | Verdict::Invalid | Verdict::CouldNotRun, _) => {}
                (Verdict::Failed, Some(failure)) => {
                    let names = Names {
                        folder: &self.folder,
                        failures: &after,
                    };
                    let key = keys.entry(case.id()).or_insert_with(|| {
                        let mut taken = after.iter();
                        let same = taken.find(|(key, it)| {
                            is_of_variant(key, case)
                                && it.file.is_some()
                                && it.file == self.path_to(case)
                        });
                        same.map_or_else(|| names.new_key(case), |(key, _)| key.clone())
                    });
                    let (old, file) = (before.get(key), self.path_to(case));
                    after.insert(
                        key.clone(),
                        KnownFailure::renewed(old, &trial.case, failure, file),
                    );
                }
                _ if outcome.flaky.is_some() => {}
                _ => drop(keys.get(&case.id()).and_then(|key| after.remove(key))),
            }
        }
        if after != *before || !before.is_empty() && self.version != self.list.version {
            self.write(&after)?;
            super::say(format!(
                "updated {}; review it, above all what says {UNCHECKED}",
                self.path.display()
            ));
        }
        Ok(())
    }

    fn path_to(&self, case: &CaseEntry) -> Option<PathBuf> {
        let place = case.built_in.is_none().then(|| case.place())?;
        let mut above = self.folder.ancestors().enumerate();
        above.find_map(|(levels, folder)| {
            Some(Path::new(&"../".repeat(levels)).join(place.strip_prefix(folder).ok()?))
        })
    }

    fn write(&self, failures: &BTreeMap<String, KnownFailure>) -> Result {
        let mut lines: Vec<String> = self.source.comment_lines().map(Into::into).collect();
        lines.extend(
            self.version
                .iter()
                .map(|it| format!("version: {}", quoted(it))),
        );
        lines.push(format!(
            "failures:{}",
            if failures.is_empty() { " {}" } else { "" }
        ));
        lines.extend(
            failures
                .iter()
                .map(|(key, it)| format!("  {}: {it}", quoted(key))),
        );
        let fresh = self.path.with_extension("yaml.new");
        let written = std::fs::write(&fresh, lines.join("\n") + "\n")
            .and_then(|()| std::fs::rename(&fresh, &self.path));
        written.or_setup(format_args!("write {}", self.path.display()))
    }
}
