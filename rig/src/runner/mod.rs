//! From case files to verdicts: finding, planning, running and reporting.

mod deflake;
mod discover;
mod known;
mod plan;
mod pool;
mod report;
mod trial;

pub(crate) use deflake::deflake;
pub(crate) use discover::{CaseEntry, discover};
pub(crate) use known::KnownFailures;
pub(crate) use plan::{Selection, known_profiles, named_in_env};
pub(crate) use report::run_and_report;
pub(crate) use trial::{NO_CLIENT, RunOptions, Trial, Verdict, trial_name};
