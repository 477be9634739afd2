//! Repeating trials, without retries, to find out how often and where they fail.

use std::collections::BTreeMap;

use indicatif::{ProgressBar, ProgressStyle};

use super::pool::run_all;
use super::report::{Summary, say};
use super::trial::{Failure, Outcome, RunOptions, Trial, Verdict};
use crate::case::Stage;

#[derive(Default)]
struct Tally {
    passed: usize,
    known: usize,
    /// The runs that failed at the same step for the same cause.
    groups: BTreeMap<(Stage, String), Vec<Failure>>,
    kept: BTreeMap<(Stage, String), Vec<String>>,
}

impl Tally {
    fn add(&mut self, outcome: Outcome) {
        match outcome.verdict {
            Verdict::Passed => self.passed += 1,
            Verdict::KnownFailure(_) => self.known += 1,
            Verdict::Skipped(_) => {}
            Verdict::Failed(failure) => {
                let key = (failure.stage, failure.cause.clone());
                self.kept
                    .entry(key.clone())
                    .or_default()
                    .extend(outcome.kept.map(|folder| folder.display().to_string()));
                self.groups.entry(key).or_default().push(failure);
            }
        }
    }

    fn report(&self, trial: &Trial, runs: usize) {
        for (key @ (stage, _), failures) in &self.groups {
            say(format!(
                "FAIL  {}: {} of {runs} runs at {stage}. The first:\n{}",
                trial.name,
                failures.len(),
                failures[0].report
            ));
            for folder in self.kept[key].iter().skip(1) {
                say(format!("also:  {folder}"));
            }
            say("");
        }
    }

    fn count(&self, trial: &Trial, runs: usize) -> String {
        match &trial.skip {
            Some(reason) => format!("{}: skipped, {reason}", trial.name),
            None if self.known > 0 => format!(
                "{}: {} of {runs} runs failed as known",
                trial.name, self.known
            ),
            None => format!("{}: {} of {runs} runs passed", trial.name, self.passed),
        }
    }
}

/// Returns the exit code.
pub(crate) fn deflake(trials: &[Trial], runs: usize, jobs: usize, options: &RunOptions) -> u8 {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {msg}")
        .expect("a valid template");
    let progress = ProgressBar::new(trials.len().saturating_mul(runs) as u64).with_style(style);
    let mut tallies: Vec<_> = trials.iter().map(|_| Tally::default()).collect();
    let mut summary = Summary::default();
    run_all(trials, runs, jobs, options, |index, outcome| {
        summary.add(&outcome);
        tallies[index].add(outcome);
        progress.set_message(format!("{} failed", summary.failed));
        progress.inc(1);
    });
    progress.finish_and_clear();
    for (trial, tally) in trials.iter().zip(&tallies) {
        tally.report(trial, runs);
    }
    for (trial, tally) in trials.iter().zip(&tallies) {
        say(tally.count(trial, runs));
    }
    summary.close()
}
