//! Repeating trials, without retries, to find out how often and where they fail.

use std::collections::BTreeMap;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::pool::run_all;
use super::report::{Summary, say};
use super::trial::{Outcome, RunOptions, Trial, Verdict};
use crate::case::Stage;

#[derive(Default)]
struct Tally {
    /// How many runs ended in each way that is no failure.
    others: BTreeMap<String, usize>,
    /// The runs that failed at the same step for the same cause.
    groups: BTreeMap<(Stage, String), Group>,
}

struct Group {
    first_report: String,
    /// The recording of each run.
    kept: Vec<Option<PathBuf>>,
}

impl Tally {
    fn add(&mut self, outcome: Outcome) {
        let (stage, cause, first_report) = match outcome.verdict {
            Verdict::Failed(failure) => (failure.stage, failure.cause, failure.report),
            Verdict::ListIsStale { report, .. } => (Stage::End, report.clone(), report),
            Verdict::Passed => return self.count("passed".into()),
            Verdict::KnownFailure(..) => return self.count("failed as known".into()),
            Verdict::Skipped(reason) => return self.count(format!("skipped ({reason})")),
            Verdict::Recorded(None) => return self.count("recorded as holding".into()),
            Verdict::Recorded(Some((stage, _))) => {
                return self.count(format!("recorded as not holding at {stage}"));
            }
        };
        self.groups
            .entry((stage, cause))
            .or_insert(Group {
                first_report,
                kept: Vec::new(),
            })
            .kept
            .push(outcome.kept);
    }

    fn count(&mut self, ending: String) {
        *self.others.entry(ending).or_default() += 1;
    }

    fn report(&self, trial: &Trial, runs: usize) {
        for ((stage, _), Group { first_report, kept }) in &self.groups {
            say(format!(
                "FAIL  {}: {} of {runs} runs at {stage}. The first:\n{first_report}",
                trial.name,
                kept.len()
            ));
            for folder in kept.iter().skip(1).flatten() {
                say(format!("also:  {}", folder.display()));
            }
            say("");
        }
    }

    fn totals(&self, trial: &Trial, runs: usize) -> String {
        let endings: Vec<_> = self
            .others
            .iter()
            .map(|(ending, count)| format!("{count} of {runs} runs {ending}"))
            .collect();
        let none_passed = format!("0 of {runs} runs passed");
        format!(
            "{}: {}",
            trial.name,
            if endings.is_empty() {
                none_passed
            } else {
                endings.join(", ")
            }
        )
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
        say(tally.totals(trial, runs));
    }
    summary.close()
}
