//! From case files to verdicts: finding, planning, running and reporting.

mod console;
mod deflake;
mod discover;
pub(crate) mod escape;
mod html;
mod interval;
mod junit;
mod known;
mod matrix;
mod plan;
mod pool;
mod record;
mod report;
mod report_file;
mod results;
mod summary;
mod tally;
mod trial;
mod version;

pub(crate) use console::say;
pub(crate) use deflake::{FINDINGS_MARK, Repeats, deflake};
pub(crate) use discover::{CaseEntry, built_in_suite, discover};
pub(crate) use known::KnownFailures;
pub(crate) use matrix::{GENERATOR, Matrix};
pub(crate) use plan::{Selection, installed_profiles, named_in_env};
pub(crate) use pool::run_all;
pub(crate) use record::Record;
pub(crate) use report::{Reports, list_failures, run_and_report};
pub(crate) use report_file::ReportFile;
pub(crate) use trial::{NO_CLIENT, RunOptions, Trial, Verdict, runtime, trial_name};
pub(crate) use version::with_installed_version;
