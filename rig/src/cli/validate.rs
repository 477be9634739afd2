//! `mcp-rig validate`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde_json::Value;

use super::serve::read_fixture;
use crate::Profile;
use crate::error::{ErrorKind, Result};
use crate::eval::Evaluation;
use crate::runner::{self, say};
use crate::yaml::Source;

#[derive(Args)]
pub(super) struct Validate {
    /// Case, profile, fixture and evaluation files, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// What the files are [default: told from each file's keys]
    #[arg(long = "as", value_name = "KIND")]
    kind: Option<FileKind>,
    /// A profile whose actions and `vars` the cases may use, beside those among the files
    #[arg(long = "client", value_name = "NAME|FILE")]
    clients: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum FileKind {
    Case,
    Profile,
    /// What one entry under `servers:` holds, as `serve` takes it
    Fixture,
    /// Questions, as `eval` takes them
    Evaluation,
}

/// The first row with a key that a file has tells its kind. Without any it is a case.
const TELLING_KEYS: [(FileKind, &str); 5] = [
    (FileKind::Case, "steps each launch mode"),
    (FileKind::Evaluation, "questions"),
    (
        FileKind::Profile,
        "program extends actions settings_file idle vars args fronts",
    ),
    (
        FileKind::Case,
        "description servers model clients requires terminal files front live",
    ),
    (
        FileKind::Fixture,
        "preset tools resources resource_templates prompts faults transport revision revisions \
         instructions server_info capabilities http tls oauth bearer url",
    ),
];

impl FileKind {
    pub(super) fn name(self) -> String {
        let value = self.to_possible_value().expect("no kind is hidden");
        value.get_name().into()
    }

    /// A file that extends another is of its kind, as far as that can be told.
    fn of(path: &Path, depth: usize) -> Self {
        if path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("xml"))
        {
            return Self::Evaluation;
        }
        let file = Source::read(path).and_then(|source| source.parse::<Value>());
        let has = |key| file.as_ref().is_ok_and(|file| file.get(key).is_some());
        let base = file
            .as_ref()
            .ok()
            .and_then(|file| Some(path.with_file_name(file["extends"].as_str()?)));
        if let Some(base) = base.filter(|base| base.is_file() && !has("steps") && depth < 8) {
            return Self::of(&base, depth + 1);
        }
        let telling = TELLING_KEYS
            .iter()
            .find(|(_, keys)| keys.split(' ').any(has));
        telling.map_or(Self::Case, |(kind, _)| *kind)
    }
}

impl Validate {
    pub(super) fn execute(self) -> Result<u8> {
        let mut profiles = self
            .clients
            .iter()
            .map(Profile::load)
            .collect::<Result<Vec<_>>>()?;
        let (mut files, mut errors) = (Vec::new(), Vec::new());
        for path in &self.paths {
            match runner::discover(std::slice::from_ref(path)) {
                Ok(entries) => files.extend(entries.into_iter().map(|entry| {
                    (
                        self.kind.unwrap_or_else(|| FileKind::of(&entry.path, 0)),
                        entry,
                    )
                })),
                Err(error) => errors.push(error),
            }
        }
        // Profiles come first, since a case may use their actions.
        files.sort_by_key(|(kind, _)| *kind != FileKind::Profile);
        let mut valid = Vec::new();
        for (kind, entry) in files {
            let path = &entry.path;
            let checked = match kind {
                // The rest of it is judged in the cases that extend it.
                FileKind::Case if crate::yaml::stem(path).starts_with('_') => Source::read(path)
                    .and_then(|source| source.parse::<Value>())
                    .map(drop),
                FileKind::Case => entry.load_for(&profiles).map(|case| {
                    for warning in &case.warnings {
                        say(format!("warning: {warning}\n"));
                    }
                }),
                // With `./`, a bare file name is not taken for a profile's name.
                FileKind::Profile => {
                    Profile::load(Path::new(".").join(path)).map(|it| profiles.push(it))
                }
                FileKind::Evaluation => Evaluation::load(path).map(drop),
                FileKind::Fixture => read_fixture(path).map(drop),
            };
            match checked {
                Ok(()) => valid.push(kind),
                Err(error) => errors.push(error),
            }
        }
        errors
            .iter()
            .for_each(|error| eprintln!("error: {error}\n"));
        say(summary(&valid, errors.len()));
        Ok(if errors.is_empty() {
            0
        } else {
            ErrorKind::Invalid.exit_code()
        })
    }
}

fn summary(valid: &[FileKind], invalid: usize) -> String {
    let counts = FileKind::value_variants().iter().filter_map(|kind| {
        let count = valid.iter().filter(|it| *it == kind).count();
        let name = kind.name();
        (count > 0).then(|| format!("{count} valid {name}{}", if count == 1 { "" } else { "s" }))
    });
    let invalid = (invalid > 0).then(|| format!("{invalid} invalid"));
    counts.chain(invalid).collect::<Vec<_>>().join(", ")
}
