//! Running each trial once: a line for each verdict, and the report files at the end.

use std::path::Path;
use std::time::Instant;

use anstyle::AnsiColor::{Cyan, Green, Magenta, Red, Yellow};

use super::console::{Progress, say, say_styled};
use super::escape::one_line;
use super::html::{self, Page, Replay};
use super::pool::run_all;
use super::record::{Mark, Record};
use super::results::{JSON_MARK, Results, TrialResult};
use super::summary::Summary;
use super::trial::{Attempt, Outcome, RunOptions, Trial, Verdict};
use super::{ReportFile, junit};
use crate::error::{ErrorKind, Result};

/// The files that a run is asked for.
pub(crate) struct Reports {
    junit: Option<ReportFile>,
    json: Option<ReportFile>,
    html: Option<ReportFile>,
}

impl Reports {
    pub(crate) fn prepare(
        junit: Option<&Path>,
        json: Option<&Path>,
        html: Option<&Path>,
    ) -> Result<Self> {
        let prepare = |path: Option<&Path>, mark| {
            path.map(|path| ReportFile::prepare(path, mark)).transpose()
        };
        Ok(Self {
            junit: prepare(junit, junit::MARK)?,
            json: prepare(json, JSON_MARK)?,
            html: prepare(html, html::MARK)?,
        })
    }

    /// One that cannot be written does not cost the others.
    fn write(&self, results: &Results, page: &Page) -> Result {
        let write = |file: &Option<ReportFile>, text: &dyn Fn() -> String| {
            let Some(file) = file else { return Ok(()) };
            file.write(&text())?;
            say(format!("report: {}", file.path().display()));
            Ok(())
        };
        let written = [
            write(&self.junit, &|| junit::document(results)),
            write(&self.json, &|| format!("{:#}\n", results.json())),
            write(&self.html, &|| page.document(results)),
        ];
        written.into_iter().collect()
    }
}

/// Returns the exit code, unless a report could not be written, and the results.
pub(crate) fn run_and_report(
    trials: &[Trial],
    jobs: usize,
    options: &RunOptions,
    reports: &Reports,
) -> (Result<u8>, Vec<Record>) {
    let (began, progress) = (Instant::now(), Progress::new(Some(trials.len())));
    let (mut summary, mut page) = (Summary::default(), Page::default());
    let (mut records, mut results) = (Vec::new(), Vec::new());
    let attempt = Attempt {
        wants_footage: reports.html.is_some(),
        ..Attempt::default()
    };
    let job = |index: usize| {
        let trial = trials.get(index)?;
        let _shown = progress.running(&trial.name);
        let mut outcome = trial.run(options, attempt);
        let replay = outcome.footage.take().map(Replay::from);
        Some((index, outcome, replay))
    };
    run_all(jobs.min(trials.len()), job, |(index, outcome, replay)| {
        let trial = &trials[index];
        summary.add(&outcome);
        progress.advance(summary.to_string());
        progress.above(|| report(trial, &outcome));
        records.push(Record::new(trial, &outcome.verdict));
        results.push((index, TrialResult::new(trial, &outcome)));
        if let Some(replay) = replay {
            page.add(index, &replay);
        }
    });
    drop(progress);
    records.sort_by(|a, b| (&a.client, &a.case).cmp(&(&b.client, &b.case)));
    results.sort_by_key(|(index, _)| *index);
    let results = Results {
        trials: results.into_iter().map(|(_, result)| result).collect(),
        duration: began.elapsed(),
        exit_code: summary.close(),
    };
    let written = reports.write(&results, &page);
    (written.map(|()| results.exit_code), records)
}

/// After a long run, says in one place what each client gets wrong.
pub(crate) fn list_failures(records: &[Record]) {
    let mut client = None;
    for record in records
        .iter()
        .filter(|record| record.cell.result == Mark::Fails)
    {
        if client.replace(&record.client) != Some(&record.client) {
            say(format!(
                "\n{} does not meet these:",
                one_line(&record.client)
            ));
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
    let name = one_line(&trial.name);
    let timed = format!("{name} ({:.2}s)", outcome.duration.as_secs_f64());
    let (colour, label, text) = match &outcome.verdict {
        Verdict::Passed => (Green, "PASS ", timed),
        Verdict::Skipped(reason) => (
            Yellow,
            "SKIP ",
            format!("{name}: {}", one_line(&reason.to_string())),
        ),
        Verdict::Recorded(None) => (
            Cyan,
            "NOTE ",
            format!("{timed}: disputed; this client does so"),
        ),
        Verdict::Recorded(Some((stage, cause))) => (
            Cyan,
            "NOTE ",
            format!("{timed}: disputed; this client does not, at {stage}: {cause}"),
        ),
        Verdict::ListIsStale { report, .. } => (Red, "FAIL ", format!("{timed}\n{report}\n")),
        Verdict::KnownFailure(_, reason) => {
            (Magenta, "KNOWN", format!("{timed}: {}", one_line(reason)))
        }
        Verdict::Failed(failure) if failure.kind == ErrorKind::Failed => {
            (Red, "FAIL ", format!("{timed}\n{}\n", failure.report))
        }
        Verdict::Failed(failure) => (Red, "ERROR", format!("{timed}\n{}\n", failure.report)),
    };
    say_styled(colour.on_default().bold(), label, &format!(" {text}"));
    for warning in &outcome.warnings {
        say_styled(Yellow.on_default(), "warning:", &format!(" {warning}"));
    }
    if let (Verdict::Passed | Verdict::Recorded(_), Some(folder)) =
        (&outcome.verdict, &outcome.kept)
    {
        say(format!("recording: {}", folder.display()));
    }
}
