//! Writing a session by hand as a case, and replaying it.

mod evidence;
mod phrases;
mod redact;
mod setup;
mod steps;

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use self::evidence::Witness;
pub(super) use self::redact::redact;
use self::redact::{Redacted, STAND_IN};
use self::steps::{Line, Writer};
use super::session::{Ending, Session};
use crate::case::{Case, Stage};
use crate::error::{Error, OrSetup, Result};
use crate::runner::{self, say};
use crate::yaml::{self, is_yaml};
use crate::{IsolationPolicy, Profile};

/// How often text that a replay did not show is replaced by other text.
const MOST_REPLACEMENTS: usize = 3;

/// A place for a new case file, checked before the session so that none is held in vain.
pub(crate) struct Destination {
    path: PathBuf,
    folder: PathBuf,
}

impl Destination {
    pub(crate) fn check(path: &Path) -> Result<Self> {
        if path.symlink_metadata().is_ok() {
            return Err(Error::invalid(format!(
                "{} exists, and a recording replaces no file; choose another name",
                path.display()
            )));
        }
        if !is_yaml(path) {
            return Err(Error::invalid(format!(
                "{} does not end in .yaml or .yml, as a case's name must",
                path.display()
            )));
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let writable = std::fs::create_dir_all(&folder)
            .and_then(|()| tempfile::tempfile_in(&folder))
            .and_then(|_| folder.canonicalize());
        Ok(Self {
            path: path.into(),
            folder: writable.or_setup(format_args!("write {}", path.display()))?,
        })
    }

    /// If the name was taken during the session, the recording gets another.
    fn create(&self) -> Result<(PathBuf, File)> {
        let mut path = self.path.clone();
        for number in 2.. {
            match File::create_new(&path) {
                Ok(file) => return Ok((path, file)),
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                    path = self.path.with_extension(format!("{number}.yaml"));
                }
                Err(cause) => {
                    return Err(cause).or_setup(format_args!("create {}", path.display()));
                }
            }
        }
        unreachable!("the numbers do not end")
    }
}

pub(crate) struct Recorder<'a> {
    pub case: &'a Case,
    /// The case's file, unless it is the default one.
    pub case_path: Option<&'a Path>,
    pub client: Option<&'a Profile>,
    pub isolation: IsolationPolicy,
    pub session: &'a Session,
}

impl Recorder<'_> {
    /// Returns the file's path once a replay of it has passed. The file stays in any event.
    pub(crate) fn record(&self, destination: &Destination) -> Result<PathBuf> {
        let mut keys = setup::fitted(self.case, self.client, self.session)?;
        if let Some(path) = self.case_path {
            let folder = Path::new(".")
                .join(path.parent().unwrap_or(path))
                .canonicalize()?;
            setup::move_paths(&mut keys, &folder, &destination.folder);
        }
        let redacted = redact(self.session);
        let mut unsteady = Vec::new();
        let mut lines = self.lines(&keys, &redacted, &unsteady);
        let expects = |step: Value| {
            step.to_string()
                .trim_start_matches(['{', '"'])
                .starts_with("expect_")
        };
        if !lines.iter().filter_map(Line::step).any(expects) {
            return Err(Error::failed(
                "nothing happened that a case could expect, so no file was written",
            ));
        }
        let (path, file) = destination.create()?;
        if redacted.has_stand_in {
            say(format!(
                "note: a secret was typed, and the case has {STAND_IN} in its place"
            ));
        }
        loop {
            let text = file_text(&keys, &lines);
            file.write_all_at(text.as_bytes(), 0)
                .and_then(|()| file.set_len(text.len() as u64))
                .or_setup(format_args!("write {}", path.display()))?;
            if self.session.ending == Ending::Interrupted {
                return Err(Error::setup(format!(
                    "the session was interrupted; {} is written, and has not been replayed",
                    path.display()
                )));
            }
            say(format!("replaying {}", path.display()));
            let Some((stage, report)) = self.replay(&path)? else {
                return Ok(path);
            };
            let mut steps = lines.iter().filter(|line| line.step().is_some());
            match stage {
                Stage::Step(index)
                    if let Some(Line::Shown(shown)) = steps.nth(index)
                        && shown.has_stand_in
                        && unsteady.len() < MOST_REPLACEMENTS =>
                {
                    say(format!(
                        "note: {:?} did not show again, so other text takes its place",
                        shown.text
                    ));
                    unsteady.push(shown.text.clone());
                }
                _ => {
                    return Err(report.during(format_args!(
                        "{} is written, but its replay failed and it needs editing",
                        path.display()
                    )));
                }
            }
            lines = self.lines(&keys, &redacted, &unsteady);
        }
    }

    fn lines(
        &self,
        keys: &Map<String, Value>,
        redacted: &Redacted,
        unsteady: &[String],
    ) -> Vec<Line> {
        let witness = Witness {
            journal: &self.session.journal,
            secrets: &redacted.secrets,
            setup: keys.values().map(setup::words).collect(),
            names: setup::names(keys),
            has_profile: self.client.is_some(),
            takes_prompts: self.client.is_some_and(|client| client.supports("prompt")),
            has_script: self.case.has_script(),
            unsteady,
            typed: redacted.hidden.clone(),
        };
        let asks = keys.get("approval").is_some_and(|it| it == "ask");
        Writer::write(
            self.session,
            &redacted.strokes,
            witness,
            self.client.filter(|_| asks),
        )
    }

    /// Where and why it failed, if it did.
    fn replay(&self, path: &Path) -> Result<Option<(Stage, Error)>> {
        let case = Case::load(path)?;
        if let Some(reason) = case.reason_to_skip(self.client, Default::default()) {
            return Err(Error::setup(format!(
                "{} is written, but cannot be replayed: {reason}",
                path.display()
            )));
        }
        let play = case.play(
            self.client,
            |builder| builder.isolation(self.isolation),
            |_, _| {},
        );
        let played = runner::runtime()?.block_on(play);
        Ok(played.verdict.err().map(|(stage, error)| {
            let report = Error::new(error.kind(), case.explain(stage, error.message()));
            (
                stage.of(&error),
                report.with_evidence(error.evidence().into()),
            )
        }))
    }
}

fn file_text(keys: &Map<String, Value>, lines: &[Line]) -> String {
    let mut text = yaml::write::document(keys) + "steps:\n";
    for line in lines {
        match line {
            Line::Comment(comment) => text += &format!("  # {comment}\n"),
            _ => text.extend(line.step().as_ref().map(yaml::write::list_item)),
        }
    }
    text
}
