//! One run of one case on one client.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::html::Footage;
use super::outcome::{Failure, Outcome, Verdict};
use super::{CaseEntry, KnownFailures, Mode, Record};
use crate::case::{Case, Kind, Played, Skip, Stage};
use crate::client::Onlooker;
use crate::error::{Error, ErrorKind, OrSetup, Reason, Result, one_line, printable};
use crate::{IsolationPolicy, Profile, TestRig, TestRigBuilder};

/// In place of a client, in the name of a case that has its own `command`.
pub(crate) const NO_CLIENT: &str = "command";

pub(crate) fn trial_name(case: &str, client: &str) -> String {
    format!("{case}::{client}")
}

#[derive(Clone)]
pub(crate) struct Trial {
    pub name: String,
    pub entry: CaseEntry,
    pub case: Arc<Case>,
    pub client: Option<Profile>,
    pub mode: Mode,
    pub skip: Option<Skip>,
    /// The command that runs it again, if one can.
    pub rerun: String,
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
    /// They replace a case's own.
    pub env: Vec<(String, String)>,
    pub passed_env: Vec<String>,
    /// It replaces a case's own.
    pub wait: Option<Duration>,
}

/// What differs between the repeats of a trial.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attempt<'a> {
    pub seed: Option<u64>,
    /// The first run to pass sets this, and is kept.
    pub has_sample: Option<&'a AtomicBool>,
    pub wants_footage: bool,
    pub onlooker: Option<&'a Arc<dyn Onlooker>>,
}

pub(crate) fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .or_setup("start a runtime")
}

impl RunOptions {
    pub(super) fn apply(&self, mut builder: TestRigBuilder) -> TestRigBuilder {
        if self.update_snapshots {
            builder = builder.update_snapshots();
        }
        for (name, value) in &self.env {
            builder = builder.env(name, value);
        }
        builder = self
            .passed_env
            .iter()
            .fold(builder, TestRigBuilder::pass_env);
        builder = self.wait.into_iter().fold(builder, TestRigBuilder::wait);
        self.isolation
            .into_iter()
            .fold(builder, TestRigBuilder::isolation)
    }
}

impl Trial {
    pub(crate) fn new(
        entry: &CaseEntry,
        case: Arc<Case>,
        client: Option<Profile>,
        mode: Mode,
        rerun: String,
    ) -> Self {
        let mode = mode.of(client.as_ref());
        Self {
            name: trial_name(
                &entry.name,
                client.as_ref().map_or(NO_CLIENT, Profile::name),
            ),
            entry: entry.clone(),
            skip: case.reason_to_skip(client.as_ref(), mode),
            case,
            client,
            mode,
            rerun,
        }
    }

    pub(crate) fn client_name(&self) -> &str {
        self.client.as_ref().map_or(NO_CLIENT, Profile::name)
    }

    /// Unlike its name, this is the same by whatever path its case was found.
    pub(super) fn id(&self) -> String {
        trial_name(&self.entry.id(), self.client_name())
    }

    pub(crate) fn is_disputed(&self) -> bool {
        self.case.kind() == Some(Kind::Disputed)
    }

    /// Blocks the thread.
    pub(crate) fn run(&self, options: &RunOptions, attempt: Attempt) -> Outcome {
        let mut outcome = match &self.skip {
            Some(skip) => Outcome::skipped(skip.clone()),
            None => self.play(options, attempt),
        };
        if let Some(known) = options.known.get(self) {
            let may_pass = known.flaky && outcome.failure.is_none() && self.skip.is_none();
            let verdict = match &outcome.failure {
                _ if may_pass => None,
                _ if !outcome.observed.is_problem() => Some(Verdict::Failed),
                Some(it) if outcome.observed == Verdict::Failed => known
                    .difference(&self.case, it.stage, it.reason)
                    .is_none()
                    .then_some(Verdict::Known),
                _ => None,
            };
            if let Some(verdict) = verdict {
                (outcome.verdict, outcome.listed) = (verdict, Some(known.reason.clone()));
            }
            if may_pass || known.flaky && verdict == Some(Verdict::Known) {
                outcome.flaky = Some(known.reason.clone());
            }
        }
        let save = |folder: &PathBuf| Record::new(self, &outcome).save(folder);
        if let Some(Err(error)) = options.results.as_ref().map(save) {
            self.fail(&mut outcome, Stage::End, &error, None);
        }
        outcome
    }

    /// Each run has its own runtime, so a busy case cannot starve another's tasks.
    fn play(&self, options: &RunOptions, attempt: Attempt) -> Outcome {
        let began = Instant::now();
        let mut saved = Ok(None);
        let mut footage = None;
        let keep = |rig: &TestRig, passed: bool| {
            footage = attempt
                .wants_footage
                .then(|| Footage::of(rig, !passed || options.keep_passed));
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
            if self.case.is_headless(self.mode) {
                builder = builder.headless();
            }
            builder = builder.onlooker(attempt.onlooker.cloned());
            let seeds = attempt.seed.into_iter();
            seeds.fold(options.apply(builder), TestRigBuilder::jitter)
        };
        let played = match runtime() {
            Ok(runtime) => runtime.block_on(self.case.play(self.client.as_ref(), adjust, keep)),
            Err(error) => Played::unstarted(error),
        };
        let mut outcome = Outcome {
            warnings: played.warnings,
            conduct: played.conduct,
            duration: began.elapsed(),
            isolation: played.isolation,
            kept: saved.clone().ok().flatten(),
            footage,
            ..Outcome::of(match self.is_disputed() {
                true => Verdict::RecordedYes,
                false => Verdict::Passed,
            })
        };
        match (played.verdict, saved) {
            (Ok(()), Ok(_)) => {}
            (Ok(()), Err(error)) => self.fail(&mut outcome, Stage::End, &error, None),
            (Err((step, error)), saved) => {
                let known = options
                    .known
                    .get(self)
                    .filter(|_| error.kind() == ErrorKind::Failed);
                let difference =
                    known.and_then(|it| it.difference(&self.case, step.of(&error), error.reason()));
                let error = match (known, difference) {
                    (Some(_), None) => error,
                    (_, Some(line)) => self.blame(step, error.with_line(&line), options),
                    (None, None) => self.blame(step, error, options),
                };
                self.fail(&mut outcome, step, &error, saved.err());
            }
        }
        outcome
    }

    fn verdict_on(&self, stage: Stage, error: &Error) -> Verdict {
        // A client that never came up, or that crashed, has not shown where it stands.
        let takes_a_side = error.kind() == ErrorKind::Failed
            && stage != Stage::Launch
            && !matches!(error.reason(), Reason::Crashed(_));
        match self.is_disputed() && takes_a_side {
            // Its steps held, and a breach on the way says nothing of what is disputed.
            true if error.reason() == Reason::Violation => Verdict::RecordedYes,
            true => Verdict::RecordedNo,
            false => error.kind().into(),
        }
    }

    fn fail(&self, outcome: &mut Outcome, noticed: Stage, error: &Error, not_saved: Option<Error>) {
        let fact = |name: &str, text: &str| format!("{name}: {}", one_line(text));
        let lines = [
            Some(format!(
                "error: {}",
                self.case.explain(noticed, error.message())
            )),
            Some(error.evidence().to_owned()).filter(|evidence| !evidence.is_empty()),
            (outcome.isolation.as_ref()).map(|it| fact("isolation", &it.to_string())),
            (outcome.kept.as_ref()).map(|it| fact("recording", &it.to_string_lossy())),
            not_saved.map(|error| fact("recording", error.message())),
            (!self.rerun.is_empty()).then(|| fact("rerun", &self.rerun)),
        ];
        let report = printable(&lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        if let Some(folder) = &outcome.kept {
            // The report is printed anyway, and a full disk has shown by now.
            let _ = std::fs::write(folder.join("failure.txt"), format!("{report}\n"));
        }
        let failure = Failure {
            stage: noticed.of(error),
            reason: error.reason(),
            cause: printable(error.message().lines().next().unwrap_or_default()),
            report,
        };
        outcome.observe(self.verdict_on(failure.stage, error), Some(failure));
    }

    fn new_folder(&self, out: &Path) -> Result<PathBuf> {
        let safe = |c: char| match c.is_alphanumeric() || "_-.".contains(c) {
            true => c,
            false => '_',
        };
        let name = self.name.replace("::", "-");
        numbered_folder(out, &name.chars().map(safe).take(60).collect::<String>())
    }
}

/// Makes `out/NAME-N`: never one that exists, whoever else is writing to `out`.
pub(crate) fn numbered_folder(out: &Path, name: &str) -> Result<PathBuf> {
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
