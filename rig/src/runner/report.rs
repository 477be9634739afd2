//! What the user reads while cases run, and the exit code at the end.

use std::io::Write;

use super::pool::run_all;
use super::trial::{Outcome, RunOptions, Trial, Verdict};
use crate::Isolation;
use crate::error::{ErrorKind, printable};

/// Prints a line. A closed pipe must not turn a verdict into a panic.
pub(crate) fn say(text: impl AsRef<str>) {
    let _ = writeln!(std::io::stdout(), "{}", printable(text.as_ref()));
}

#[derive(Default)]
pub(super) struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub known: usize,
    invalid: usize,
    not_run: usize,
    isolation: Vec<Isolation>,
}

impl Summary {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        *match &outcome.verdict {
            Verdict::Passed => &mut self.passed,
            Verdict::Skipped(_) => &mut self.skipped,
            Verdict::KnownFailure(_) => &mut self.known,
            Verdict::Failed(failure) => match failure.kind {
                ErrorKind::Failed => &mut self.failed,
                ErrorKind::Invalid => &mut self.invalid,
                ErrorKind::Setup => &mut self.not_run,
            },
        } += 1;
        if let Some(isolation) = outcome
            .isolation
            .as_ref()
            .filter(|it| !self.isolation.contains(it))
        {
            self.isolation.push(isolation.clone());
        }
    }

    /// Prints the counts, and returns the exit code.
    pub(super) fn close(&self) -> u8 {
        for isolation in &self.isolation {
            say(format!("isolation: {isolation}"));
        }
        let rarer = [
            (self.skipped, "skipped"),
            (self.known, "failed as known"),
            (self.invalid, "invalid"),
            (self.not_run, "could not run"),
        ];
        let rarer: String = rarer
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!(", {count} {what}"))
            .collect();
        say(format!(
            "{} passed, {} failed{rarer}",
            self.passed, self.failed
        ));
        if self.invalid > 0 {
            ErrorKind::Invalid.exit_code()
        } else if self.failed > 0 {
            ErrorKind::Failed.exit_code()
        } else if self.not_run > 0 {
            ErrorKind::Setup.exit_code()
        } else if self.passed + self.known == 0 {
            say("error: every case was skipped, so nothing was tested");
            ErrorKind::Setup.exit_code()
        } else {
            0
        }
    }
}

/// Returns the exit code.
pub(crate) fn run_and_report(trials: &[Trial], jobs: usize, options: &RunOptions) -> u8 {
    let mut summary = Summary::default();
    run_all(trials, 1, jobs, options, |index, outcome| {
        summary.add(&outcome);
        report(&trials[index], &outcome);
    });
    summary.close()
}

fn report(trial: &Trial, outcome: &Outcome) {
    let timed = format!("{} ({:.2}s)", trial.name, outcome.duration.as_secs_f64());
    match &outcome.verdict {
        Verdict::Passed => say(format!("PASS  {timed}")),
        Verdict::Skipped(reason) => say(format!("SKIP  {}: {reason}", trial.name)),
        Verdict::KnownFailure(reason) => say(format!("KNOWN {timed}: {reason}")),
        Verdict::Failed(failure) if failure.kind == ErrorKind::Failed => {
            say(format!("FAIL  {timed}\n{}\n", failure.report))
        }
        Verdict::Failed(failure) => say(format!("ERROR {timed}\n{}\n", failure.report)),
    }
    for warning in &outcome.warnings {
        say(format!("warning: {warning}"));
    }
    if let (Verdict::Passed, Some(folder)) = (&outcome.verdict, &outcome.kept) {
        say(format!("recording: {}", folder.display()));
    }
}
