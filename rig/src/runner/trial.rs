//! One run of one case on one client.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::escape::one_line;
use super::html::Footage;
use super::known::KnownFailure;
use super::{KnownFailures, Record};
use crate::case::{Case, Kind, Played, Skip, Stage};
use crate::error::{Error, ErrorKind, OrSetup, Result, printable};
use crate::{Isolation, IsolationPolicy, Profile, TestRig, TestRigBuilder};

/// In place of a client, in the name of a case that has its own `command`.
pub(crate) const NO_CLIENT: &str = "command";

pub(crate) fn trial_name(case: &str, client: &str) -> String {
    format!("{case}::{client}")
}

#[derive(Clone)]
pub(crate) struct Trial {
    pub name: String,
    pub case_name: String,
    pub case: Arc<Case>,
    pub client: Option<Profile>,
    pub skip: Option<Skip>,
    rerun: String,
}

#[derive(Default)]
pub(crate) struct RunOptions {
    /// Each kept run gets a new folder in it.
    pub out: PathBuf,
    pub keep_passed: bool,
    pub update_snapshots: bool,
    pub results: Option<PathBuf>,
    pub isolation: Option<IsolationPolicy>,
    pub known: KnownFailures,
}

/// What differs between the repeats of a trial.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attempt<'a> {
    pub seed: Option<u64>,
    /// The first run to pass sets this, and is kept.
    pub has_sample: Option<&'a AtomicBool>,
    pub wants_footage: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Verdict {
    Passed,
    Skipped(Skip),
    /// It failed where the client's list says that it does, for this reason.
    KnownFailure(Stage, String),
    /// It did not fail, although the list says that it does.
    ListIsStale {
        actual: Box<Verdict>,
        report: String,
    },
    /// A disputed case, with where and why it did not hold.
    Recorded(Option<(Stage, String)>),
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Failure {
    pub kind: ErrorKind,
    pub stage: Stage,
    /// One line.
    pub cause: String,
    /// All that the user is told.
    pub report: String,
}

pub(crate) struct Outcome {
    pub verdict: Verdict,
    pub warnings: Vec<String>,
    pub duration: Duration,
    pub isolation: Option<Isolation>,
    pub kept: Option<PathBuf>,
    pub footage: Option<Footage>,
    /// The failure behind a known or a disputed verdict.
    excused: Option<Failure>,
}

impl Outcome {
    fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            warnings: Vec::new(),
            duration: Duration::ZERO,
            isolation: None,
            kept: None,
            footage: None,
            excused: None,
        }
    }

    pub(super) fn failure(&self) -> Option<&Failure> {
        match &self.verdict {
            Verdict::Failed(failure) => Some(failure),
            _ => self.excused.as_ref(),
        }
    }
}

pub(crate) fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .or_setup("start a runtime")
}

impl Trial {
    pub(crate) fn new(
        case_name: &str,
        case: Arc<Case>,
        client: Option<Profile>,
        rerun: String,
    ) -> Self {
        Self {
            name: trial_name(case_name, client.as_ref().map_or(NO_CLIENT, Profile::name)),
            case_name: case_name.into(),
            skip: case.reason_to_skip(client.as_ref()),
            case,
            client,
            rerun,
        }
    }

    pub(super) fn rerun(&self) -> &str {
        &self.rerun
    }

    pub(crate) fn known_failure<'a>(&self, known: &'a KnownFailures) -> Option<&'a KnownFailure> {
        known.get(self.client.as_ref()?.name(), &self.case_name)
    }

    /// Blocks the thread.
    pub(crate) fn run(&self, options: &RunOptions, attempt: Attempt) -> Outcome {
        let mut outcome = match &self.skip {
            Some(reason) => Outcome::of(Verdict::Skipped(reason.clone())),
            None => self.play(options, attempt),
        };
        if let Some(known) = self.known_failure(&options.known)
            && matches!(
                outcome.verdict,
                Verdict::Passed | Verdict::Skipped(_) | Verdict::Recorded(_)
            )
        {
            let report = format!(
                "error: it did not fail, but is listed as a known failure ({}); update the list",
                known.reason
            );
            outcome.verdict = Verdict::ListIsStale {
                actual: Box::new(outcome.verdict),
                report,
            };
        }
        if let Some(Err(error)) = options
            .results
            .as_ref()
            .map(|folder| Record::new(self, &outcome.verdict).save(folder))
        {
            outcome.verdict = Verdict::Failed(self.failure(Stage::End, &error, &outcome, None));
        }
        outcome
    }

    /// Each run has its own runtime, so a busy case cannot starve another's tasks.
    fn play(&self, options: &RunOptions, attempt: Attempt) -> Outcome {
        let began = Instant::now();
        let mut saved = Ok(None);
        let mut footage = None;
        let keep = |rig: &TestRig, passed: bool| {
            footage = attempt.wants_footage.then(|| Footage::from(rig));
            let is_sample = || {
                attempt
                    .has_sample
                    .is_some_and(|taken| !taken.swap(true, Ordering::Relaxed))
            };
            if !passed || options.keep_passed || is_sample() {
                saved = self
                    .new_folder(&options.out)
                    .and_then(|folder| rig.save(&folder).map(|()| Some(folder)));
            }
        };
        let adjust = |mut builder: TestRigBuilder| {
            if options.update_snapshots {
                builder = builder.update_snapshots();
            }
            let builder = options
                .isolation
                .into_iter()
                .fold(builder, TestRigBuilder::isolation);
            attempt
                .seed
                .into_iter()
                .fold(builder, TestRigBuilder::jitter)
        };
        let played = match runtime() {
            Ok(runtime) => runtime.block_on(self.case.play(self.client.as_ref(), adjust, keep)),
            Err(error) => Played {
                verdict: Err((Stage::Launch, error)),
                warnings: Vec::new(),
                isolation: None,
            },
        };
        let mut outcome = Outcome {
            verdict: Verdict::Passed,
            warnings: played.warnings,
            duration: began.elapsed(),
            isolation: played.isolation,
            kept: saved.clone().ok().flatten(),
            footage,
            excused: None,
        };
        let disputed = self.case.kind() == Some(Kind::Disputed);
        outcome.verdict = match (played.verdict, &saved) {
            (Ok(()), Err(error)) => {
                Verdict::Failed(self.failure(Stage::End, error, &outcome, None))
            }
            (Ok(()), _) if disputed => Verdict::Recorded(None),
            (Ok(()), _) => Verdict::Passed,
            (Err((step, mut error)), _) => {
                let stage = step.of(&error);
                let known = self
                    .known_failure(&options.known)
                    .filter(|_| error.kind() == ErrorKind::Failed);
                if let Some(known) = known.filter(|known| known.stage() != stage) {
                    error = error.with_line(&format!(
                        "its known failure is at {}, not at {stage}",
                        known.stage()
                    ));
                }
                let failure = self.failure(step, &error, &outcome, saved.as_ref().err());
                outcome.excused = Some(failure.clone());
                match known {
                    // A client that never came up has not shown where it stands.
                    _ if disputed
                        && failure.kind == ErrorKind::Failed
                        && stage != Stage::Launch =>
                    {
                        Verdict::Recorded(Some((stage, failure.cause)))
                    }
                    Some(known) if known.stage() == stage => {
                        Verdict::KnownFailure(stage, known.reason.clone())
                    }
                    _ => Verdict::Failed(failure),
                }
            }
        };
        outcome
    }

    fn failure(
        &self,
        stage: Stage,
        error: &Error,
        outcome: &Outcome,
        not_saved: Option<&Error>,
    ) -> Failure {
        let lines = [
            Some(format!(
                "error: {}",
                self.case.explain(stage, error.message())
            )),
            Some(error.evidence().to_owned()).filter(|evidence| !evidence.is_empty()),
            outcome
                .isolation
                .as_ref()
                .map(|isolation| format!("isolation: {isolation}")),
            outcome
                .kept
                .as_ref()
                .map(|folder| format!("recording: {}", folder.display())),
            not_saved.map(|error| format!("recording: {}", error.message())),
            Some(format!("rerun: {}", one_line(&self.rerun))),
        ];
        let report = printable(&lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        if let Some(folder) = &outcome.kept {
            // The report is printed anyway, and a full disk has shown by now.
            let _ = std::fs::write(folder.join("failure.txt"), format!("{report}\n"));
        }
        let cause = printable(error.message().lines().next().unwrap_or_default());
        Failure {
            kind: error.kind(),
            stage: stage.of(error),
            cause,
            report,
        }
    }

    /// Never one that exists, whoever else is writing to `out`.
    fn new_folder(&self, out: &Path) -> Result<PathBuf> {
        let safe = |c: char| {
            if c.is_alphanumeric() || "_-.".contains(c) {
                c
            } else {
                '_'
            }
        };
        let name: String = self
            .name
            .replace("::", "-")
            .chars()
            .map(safe)
            .take(60)
            .collect();
        let create = || {
            std::fs::create_dir_all(out)?;
            for number in 1.. {
                let folder = out.join(format!("{name}-{number}"));
                match std::fs::create_dir(&folder) {
                    Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                    created => return created.map(|()| folder),
                }
            }
            Err(io::ErrorKind::AlreadyExists.into())
        };
        create().or_setup(format_args!("create a folder in {}", out.display()))
    }
}
