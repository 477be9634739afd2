//! Running the one trial of `mcp-rig drive`. The standard output is the driver's, so it says nothing there.

use std::io::Write;

use super::trial::Attempt;
use super::{RunOptions, Summary, Trial};
use crate::error::printable;

/// Returns the exit code, and the report of anything but a pass.
pub(crate) fn run_driven(trial: &Trial, options: &RunOptions) -> (u8, Option<String>) {
    let outcome = trial.run(options, Attempt::default());
    let mut summary = Summary::default();
    summary.add(trial, &outcome);
    let skipped = (outcome.skip.as_ref()).map(|skip| format!("error: {}", skip.as_error()));
    let report = skipped.or_else(|| outcome.report());
    let warnings = outcome.warnings.iter().map(|it| format!("warning: {it}"));
    // A report names its recording.
    let kept = outcome.kept.iter().filter(|_| report.is_none());
    for note in warnings.chain(kept.map(|it| format!("recording: {}", it.display()))) {
        let _ = writeln!(std::io::stderr(), "{}", printable(&note));
    }
    (summary.exit_code(), report)
}
