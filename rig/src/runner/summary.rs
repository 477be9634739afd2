//! The counts of a command's verdicts, and its exit code.

use std::collections::BTreeMap;
use std::fmt;

use anstyle::AnsiColor;

use super::console::{say, say_styled};
use super::results::Status;
use super::trial::Outcome;
use crate::Isolation;
use crate::error::ErrorKind;

const RECORDED: [Status; 2] = [Status::RecordedYes, Status::RecordedNo];

#[derive(Default)]
pub(super) struct Summary {
    counts: BTreeMap<Status, usize>,
    isolation: Vec<Isolation>,
}

impl Summary {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        *self.counts.entry(Status::of(&outcome.verdict)).or_default() += 1;
        if let Some(isolation) = outcome
            .isolation
            .as_ref()
            .filter(|it| !self.isolation.contains(it))
        {
            self.isolation.push(isolation.clone());
        }
    }

    fn count(&self, statuses: &[Status]) -> usize {
        statuses.iter().filter_map(|it| self.counts.get(it)).sum()
    }

    /// Prints the counts, and returns the exit code.
    pub(super) fn close(&self) -> u8 {
        for isolation in &self.isolation {
            say(format!("isolation: {isolation}"));
        }
        let all_skipped = self.counts.keys().all(|status| *status == Status::Skipped);
        let problem = if self.count(&[Status::Invalid]) > 0 {
            Some(ErrorKind::Invalid)
        } else if self.count(&[Status::Failed]) > 0 {
            Some(ErrorKind::Failed)
        } else if self.count(&[Status::CouldNotRun]) > 0 || all_skipped {
            Some(ErrorKind::Setup)
        } else {
            None
        };
        let colour = problem.map_or(AnsiColor::Green, |_| AnsiColor::Red);
        say_styled(colour.on_default().bold(), &self.to_string(), "");
        if all_skipped {
            say("error: every case was skipped, so nothing was tested");
        }
        problem.map_or(0, ErrorKind::exit_code)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [passed, failed] = [Status::Passed, Status::Failed].map(|it| self.count(&[it]));
        write!(f, "{passed} passed, {failed} failed")?;
        let rarer = [
            (self.count(&[Status::Skipped]), "skipped"),
            (self.count(&[Status::KnownFailure]), "failed as known"),
            (self.count(&RECORDED), "recorded"),
            (self.count(&[Status::Invalid]), "invalid"),
            (self.count(&[Status::CouldNotRun]), "could not run"),
        ];
        let mut present = rarer.iter().filter(|(count, _)| *count > 0);
        present.try_for_each(|(count, what)| write!(f, ", {count} {what}"))
    }
}
