//! The counts of a command's verdicts, and its exit code.

use std::collections::BTreeMap;
use std::fmt;

use anstyle::AnsiColor;

use super::console::{say, say_styled};
use super::{Outcome, Trial, Verdict};
use crate::Isolation;
use crate::error::{ErrorKind, one_line};

#[derive(Clone, Default)]
pub(crate) struct Summary {
    counts: BTreeMap<Verdict, usize>,
    isolation: Vec<Isolation>,
    /// The clients on which no trial has run so far, with the number that were skipped.
    untested: BTreeMap<String, usize>,
    requires_every_client: bool,
    is_headless: bool,
}

impl Summary {
    /// Of a run that is meant to test these clients.
    pub(crate) fn new(
        clients: impl IntoIterator<Item = String>,
        requires_every_client: bool,
    ) -> Self {
        Self {
            untested: clients.into_iter().map(|name| (name, 0)).collect(),
            requires_every_client,
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, trial: &Trial, outcome: &Outcome) {
        *self.counts.entry(outcome.verdict).or_default() += 1;
        self.is_headless |= !trial.mode.is_interactive();
        if !outcome.observed.is_skip() {
            self.untested.remove(trial.client_name());
        } else if let Some(skipped) = self.untested.get_mut(trial.client_name()) {
            *skipped += 1;
        }
        let isolation = outcome.isolation.clone();
        self.isolation
            .extend(isolation.filter(|it| !self.isolation.contains(it)));
    }

    pub(super) fn count(&self, verdicts: &[Verdict]) -> usize {
        verdicts.iter().filter_map(|it| self.counts.get(it)).sum()
    }

    pub(super) fn untested(&self) -> impl Iterator<Item = &String> {
        self.untested.keys()
    }

    fn is_all_skipped(&self) -> bool {
        self.counts.keys().all(|verdict| verdict.is_skip())
    }

    pub(super) fn exit_code(&self) -> u8 {
        let lacks_client = self.requires_every_client && !self.untested.is_empty();
        let problem = if self.count(&[Verdict::Invalid]) > 0 {
            ErrorKind::Invalid
        } else if self.count(&[Verdict::Failed]) > 0 {
            ErrorKind::Failed
        } else if self.count(&[Verdict::CouldNotRun]) > 0 || self.is_all_skipped() || lacks_client {
            ErrorKind::Setup
        } else {
            return 0;
        };
        problem.exit_code()
    }

    pub(super) fn print(&self) {
        if self.is_headless {
            say("mode: headless");
        }
        for isolation in &self.isolation {
            say(format!("isolation: {isolation}"));
        }
        say(format!("time: {}", super::cost::so_far()));
        let colour = match self.exit_code() {
            0 if self.untested.is_empty() => AnsiColor::Green,
            0 => AnsiColor::Yellow,
            _ => AnsiColor::Red,
        };
        let style = colour.on_default().bold();
        say_styled(style, &self.to_string(), "");
        if self.is_all_skipped() {
            return say("error: every case was skipped, so nothing was tested");
        }
        let (level, advice) = match self.requires_every_client {
            true => ("error:", ""),
            false => ("warning:", "; `--require-every-client` makes that an error"),
        };
        for (client, skipped) in &self.untested {
            let why = match skipped {
                0 => "no case is for it".into(),
                _ => format!("every trial on it was skipped ({skipped})"),
            };
            let text = format!(" nothing was tested on {}: {why}{advice}", one_line(client));
            say_styled(style, level, &text);
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use Verdict::*;
        let [passed, failed] = [Passed, Failed].map(|it| self.count(&[it]));
        write!(f, "{passed} passed, {failed} failed")?;
        let rarer = [
            (self.count(&[Skipped, NotSupported]), Skipped.words()),
            (self.count(&[Known]), Known.words()),
            (self.count(&[RecordedYes, RecordedNo]), "recorded"),
            (self.count(&[Invalid]), Invalid.words()),
            (self.count(&[CouldNotRun]), CouldNotRun.words()),
        ];
        let mut present = rarer.iter().filter(|(count, _)| *count > 0);
        present.try_for_each(|(count, what)| write!(f, ", {count} {what}"))
    }
}
