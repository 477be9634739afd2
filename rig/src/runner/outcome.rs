//! How a trial ended. Every report reads this, and has its words for a verdict here.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::html::Footage;
use crate::Isolation;
use crate::case::{Conduct, Skip, Stage};
use crate::error::{ErrorKind, Reason};

/// It is stored in the words of the matrix, which knows nothing of lists and of whose fault an error is.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    #[serde(rename = "passes")]
    Passed,
    #[serde(rename = "fails")]
    Failed,
    /// It is skipped on this client anywhere.
    NotSupported,
    /// It is skipped here and now.
    #[default]
    #[serde(rename = "not_run")]
    Skipped,
    /// It failed as its list says.
    #[serde(skip)]
    Known,
    /// A disputed case, whose steps all held.
    RecordedYes,
    RecordedNo,
    #[serde(skip)]
    Invalid,
    #[serde(skip)]
    CouldNotRun,
}

impl Verdict {
    pub(super) const ALL: [Self; 9] = [
        Self::Passed,
        Self::Failed,
        Self::NotSupported,
        Self::Skipped,
        Self::Known,
        Self::RecordedYes,
        Self::RecordedNo,
        Self::Invalid,
        Self::CouldNotRun,
    ];

    /// As the JSON and HTML reports have it.
    pub(super) fn status(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::NotSupported | Self::Skipped => "skipped",
            Self::Known => "known_failure",
            Self::RecordedYes => "recorded_yes",
            Self::RecordedNo => "recorded_no",
            Self::Invalid => "invalid",
            Self::CouldNotRun => "could_not_run",
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::NotSupported | Self::Skipped => "skipped",
            Self::Known => "failed as known",
            Self::RecordedYes => "disputed; this client does so",
            Self::RecordedNo => "disputed; this client does not",
            Self::Invalid => "invalid",
            Self::CouldNotRun => "could not run",
        }
    }

    pub(crate) fn is_skip(self) -> bool {
        matches!(self, Self::NotSupported | Self::Skipped)
    }

    /// Whether it makes the command fail.
    pub(crate) fn is_problem(self) -> bool {
        matches!(self, Self::Failed | Self::Invalid | Self::CouldNotRun)
    }
}

impl From<ErrorKind> for Verdict {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Failed => Self::Failed,
            ErrorKind::Invalid => Self::Invalid,
            ErrorKind::Setup => Self::CouldNotRun,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub stage: Stage,
    pub reason: Reason,
    /// One line.
    pub cause: String,
    /// All that the user is told.
    pub report: String,
}

pub(crate) struct Outcome {
    pub verdict: Verdict,
    /// What the verdict would be without a list of known failures.
    pub observed: Verdict,
    pub skip: Option<Skip>,
    /// Also of a known or a disputed verdict.
    pub failure: Option<Failure>,
    /// The list's reason, if the trial failed as listed or did not fail although it is listed.
    pub listed: Option<String>,
    /// The list's reason, if that says that the client fails only now and then, and the trial bears it out.
    pub flaky: Option<String>,
    pub warnings: Vec<String>,
    pub conduct: Conduct,
    pub duration: Duration,
    pub isolation: Option<Isolation>,
    pub kept: Option<PathBuf>,
    pub footage: Option<Footage>,
}

impl Outcome {
    pub(super) fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            observed: verdict,
            skip: None,
            failure: None,
            listed: None,
            flaky: None,
            warnings: Vec::new(),
            conduct: Conduct::default(),
            duration: Duration::ZERO,
            isolation: None,
            kept: None,
            footage: None,
        }
    }

    pub(super) fn skipped(skip: Skip) -> Self {
        let verdict = match skip.is_about_the_client() {
            true => Verdict::NotSupported,
            false => Verdict::Skipped,
        };
        Self {
            skip: Some(skip),
            ..Self::of(verdict)
        }
    }

    pub(super) fn observe(&mut self, verdict: Verdict, failure: Option<Failure>) {
        (self.verdict, self.observed) = (verdict, verdict);
        (self.failure, self.listed, self.flaky) = (failure, None, None);
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        self.failure.as_ref().map(|failure| failure.stage)
    }

    /// Why it did not pass.
    pub(crate) fn reason(&self) -> Option<String> {
        self.stale_entry().or_else(|| self.observed_reason())
    }

    /// Why [`observed`](Self::observed) is no pass.
    pub(super) fn observed_reason(&self) -> Option<String> {
        let known = self
            .listed
            .as_ref()
            .filter(|_| self.verdict == Verdict::Known);
        let cause = self.failure.as_ref().map(|failure| &failure.cause);
        let skip = || self.skip.as_ref().map(Skip::to_string);
        known.or(cause).cloned().or_else(skip)
    }

    /// The failure as it is printed.
    pub(crate) fn report(&self) -> Option<String> {
        let stale = self.stale_entry().map(|cause| format!("error: {cause}"));
        stale.or_else(|| Some(self.failure.as_ref()?.report.clone()))
    }

    fn stale_entry(&self) -> Option<String> {
        let reason = self
            .listed
            .as_ref()
            .filter(|_| self.verdict == Verdict::Failed)?;
        Some(format!(
            "it did not fail, but is listed as a known failure ({}); update the list",
            crate::error::one_line(reason)
        ))
    }
}
