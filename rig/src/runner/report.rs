//! Running each trial once: a line for each verdict, and the report files at the end.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use anstyle::AnsiColor::{Cyan, Green, Magenta, Red, Yellow};

use super::console::{Progress, say, say_styled};
use super::html::{self, Page, Replay};
use super::order::Durations;
use super::pool::{Jobs, run_all};
use super::results::{JSON_MARK, Results};
use super::trial::Attempt;
use super::{Outcome, Plan, ReportFile, Trial, Verdict, junit};
use crate::error::{Result, one_line};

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

/// Returns the exit code, unless a report could not be written, and an outcome for each trial.
pub(crate) fn run_and_report(plan: &Plan, reports: &Reports) -> (Result<u8>, Vec<Outcome>) {
    let trials = &plan.trials;
    let (began, progress) = (Instant::now(), Progress::new(Some(trials.len())));
    let (mut summary, mut page) = (plan.summary.clone(), Page::default());
    let mut outcomes = BTreeMap::new();
    let (jobs, known) = (plan.jobs.min(trials.len()), &plan.options.known);
    let order = match jobs {
        Jobs::Exactly(1) => (0..trials.len()).collect(),
        _ => Durations::load().longest_first(trials, known),
    };
    let job = |turn: usize| {
        let index = *order.get(turn)?;
        let trial = &trials[index];
        let attempt = Attempt {
            wants_footage: reports.html.is_some(),
            onlooker: Some(&progress.following(trial, known)),
            ..Attempt::default()
        };
        let mut outcome = trial.run(&plan.options, attempt);
        let replay = outcome.footage.take().map(Replay::from);
        Some((index, outcome, replay))
    };
    run_all(jobs, job, |(index, outcome, replay)| {
        summary.add(&trials[index], &outcome);
        progress.advance(summary.to_string());
        progress.above(|| report(&trials[index], &outcome));
        outcomes.insert(index, outcome);
        if let Some(replay) = replay {
            page.add(index, &replay);
        }
    });
    drop(progress);
    summary.print();
    let outcomes: Vec<_> = outcomes.into_values().collect();
    if trials.len() > 1 {
        Durations::save(trials, &outcomes);
    }
    let results = Results {
        trials: trials.iter().zip(&outcomes).collect(),
        summary: &summary,
        duration: began.elapsed(),
    };
    let written = reports.write(&results, &page);
    (written.map(|()| summary.exit_code()), outcomes)
}

/// After a long run, says in one place what each client gets wrong.
pub(crate) fn list_failures(trials: &[Trial], outcomes: &[Outcome]) {
    let mut by_client: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (trial, outcome) in trials.iter().zip(outcomes) {
        if outcome.observed == Verdict::Failed {
            let client = trial.mode.qualify(trial.client_name());
            by_client.entry(client).or_default().push(trial);
        }
    }
    for (client, trials) in by_client {
        say(format!("\n{} does not meet these:", one_line(&client)));
        for Trial { entry, case, .. } in trials {
            let level = case.level().map(|it| format!("{it}, ")).unwrap_or_default();
            let source = case
                .spec()
                .map(|spec| format!(" ({level}specification {spec})"));
            say(one_line(&format!(
                "  {}{}",
                entry.name,
                source.unwrap_or_default()
            )));
            for line in case.description().unwrap_or_default().lines() {
                say(format!("    {line}"));
            }
        }
    }
}

fn report(trial: &Trial, outcome: &Outcome) {
    let name = one_line(&trial.name);
    let timed = format!("{name} ({:.2}s)", outcome.duration.as_secs_f64());
    let (words, reason) = (
        outcome.verdict.words(),
        one_line(&outcome.reason().unwrap_or_default()),
    );
    let in_full = || format!("{timed}\n{}\n", outcome.report().unwrap_or_default());
    let (colour, label, text) = match outcome.verdict {
        Verdict::Passed => (Green, "PASS ", timed),
        Verdict::NotSupported | Verdict::Skipped => (Yellow, "SKIP ", format!("{name}: {reason}")),
        Verdict::RecordedYes | Verdict::RecordedNo => {
            let at = outcome
                .stage()
                .map(|stage| format!(", at {stage}: {reason}"));
            (
                Cyan,
                "NOTE ",
                format!("{timed}: {words}{}", at.unwrap_or_default()),
            )
        }
        Verdict::Known => (Magenta, "KNOWN", format!("{timed}: {reason}")),
        Verdict::Failed => (Red, "FAIL ", in_full()),
        Verdict::Invalid | Verdict::CouldNotRun => (Red, "ERROR", in_full()),
    };
    say_styled(colour.on_default().bold(), label, &format!(" {text}"));
    for warning in &outcome.warnings {
        say_styled(Yellow.on_default(), "warning:", &format!(" {warning}"));
    }
    // A failure's report names its recording.
    let is_unnamed = !outcome.verdict.is_problem() && outcome.verdict != Verdict::Known;
    if let Some(folder) = outcome.kept.as_ref().filter(|_| is_unnamed) {
        say(format!("recording: {}", folder.display()));
    }
}
