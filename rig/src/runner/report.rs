//! What the user reads while cases run, and the exit code at the end.

use std::io::Write;

use super::pool::run_all;
use super::record::{Mark, Record};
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
    recorded: usize,
    invalid: usize,
    not_run: usize,
    isolation: Vec<Isolation>,
}

impl Summary {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        *match &outcome.verdict {
            Verdict::Passed => &mut self.passed,
            Verdict::Skipped(_) => &mut self.skipped,
            Verdict::KnownFailure(..) => &mut self.known,
            Verdict::Recorded(_) => &mut self.recorded,
            Verdict::ListIsStale { .. } => &mut self.failed,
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
            (self.recorded, "recorded"),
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
        } else if self.passed + self.known + self.recorded == 0 {
            say("error: every case was skipped, so nothing was tested");
            ErrorKind::Setup.exit_code()
        } else {
            0
        }
    }
}

/// Returns the exit code and the results.
pub(crate) fn run_and_report(
    trials: &[Trial],
    jobs: usize,
    options: &RunOptions,
) -> (u8, Vec<Record>) {
    let mut summary = Summary::default();
    let mut records = Vec::new();
    let job = |index| {
        trials
            .get(index)
            .map(|trial: &Trial| (trial, trial.run(options, Default::default())))
    };
    run_all(jobs.min(trials.len()), job, |(trial, outcome)| {
        summary.add(&outcome);
        report(trial, &outcome);
        records.push(Record::new(trial, &outcome.verdict));
    });
    records.sort_by(|a, b| (&a.client, &a.case).cmp(&(&b.client, &b.case)));
    (summary.close(), records)
}

/// After a long run, says in one place what each client gets wrong.
pub(crate) fn list_failures(records: &[Record]) {
    let mut client = None;
    for record in records
        .iter()
        .filter(|record| record.cell.result == Mark::Fails)
    {
        if client.replace(&record.client) != Some(&record.client) {
            say(format!("\n{} does not meet these:", record.client));
        }
        let source = record
            .spec
            .as_ref()
            .map(|spec| format!(" (specification {spec})"))
            .unwrap_or_default();
        say(format!(
            "  {}{source}\n    {}",
            record.case,
            record.description.as_deref().unwrap_or_default()
        ));
    }
}

fn report(trial: &Trial, outcome: &Outcome) {
    let timed = format!("{} ({:.2}s)", trial.name, outcome.duration.as_secs_f64());
    match &outcome.verdict {
        Verdict::Passed => say(format!("PASS  {timed}")),
        Verdict::Skipped(reason) => say(format!("SKIP  {}: {reason}", trial.name)),
        Verdict::Recorded(None) => say(format!("NOTE  {timed}: disputed; this client does so")),
        Verdict::Recorded(Some((stage, cause))) => say(format!(
            "NOTE  {timed}: disputed; this client does not, at {stage}: {cause}"
        )),
        Verdict::ListIsStale { report, .. } => say(format!("FAIL  {timed}\n{report}\n")),
        Verdict::KnownFailure(_, reason) => say(format!("KNOWN {timed}: {reason}")),
        Verdict::Failed(failure) if failure.kind == ErrorKind::Failed => {
            say(format!("FAIL  {timed}\n{}\n", failure.report))
        }
        Verdict::Failed(failure) => say(format!("ERROR {timed}\n{}\n", failure.report)),
    }
    for warning in &outcome.warnings {
        say(format!("warning: {warning}"));
    }
    if let (Verdict::Passed | Verdict::Recorded(_), Some(folder)) =
        (&outcome.verdict, &outcome.kept)
    {
        say(format!("recording: {}", folder.display()));
    }
}
