//! `mcp-rig eval`: each question becomes a case with a live model, and is run as any other trial.

mod cases;
mod file;
mod report;
mod score;
mod servers;
mod xml;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::file::Evaluation;
pub(crate) use self::report::MARK;
use self::score::{Scored, Totals};
pub(crate) use self::servers::Server;
use crate::case::{Case, Skip};
use crate::error::{ErrorKind, OrSetup, Result, one_line, shortened};
use crate::runner::{
    CaseEntry, Mode, ReportFile, RunOptions, Trial, Verdict, numbered_folder, run_all, say,
};
use crate::yaml::Source;
use crate::{IsolationPolicy, Profile};

pub(crate) struct Settings {
    pub client: Profile,
    pub jobs: usize,
    pub out: PathBuf,
    pub report: Option<ReportFile>,
    pub isolation: IsolationPolicy,
    /// The command that asks the questions again.
    pub rerun: String,
}

/// Returns the exit code.
pub(crate) fn run(evaluation: &Evaluation, settings: &Settings) -> Result<u8> {
    let trials = plan(evaluation, settings)?;
    if let Some(reason) = trials.iter().find_map(|trial| trial.skip.as_ref()) {
        say(one_line(&format!("SKIP  {}: {reason}", evaluation.name)));
        say("error: every question was skipped, so nothing was evaluated");
        return Ok(ErrorKind::Setup.exit_code());
    }
    settings.client.locate()?;
    let name = &evaluation.name[..evaluation.name.floor_char_boundary(100)];
    let folder = numbered_folder(&settings.out, &format!("eval-{name}"))?;
    let options = RunOptions {
        out: folder.clone(),
        keep_passed: true,
        isolation: Some(settings.isolation),
        ..RunOptions::default()
    };
    let job = |index| {
        let outcome = trials
            .get(index)
            .map(|trial: &Trial| trial.run(&options, Default::default()))?;
        Some((
            Scored::of(evaluation, index, &outcome),
            outcome.warnings,
            outcome.isolation,
        ))
    };
    let (mut results, mut isolations) = (Vec::new(), Vec::new());
    run_all(
        settings.jobs.min(trials.len()),
        job,
        |(scored, warnings, isolation)| {
            announce(&trials[scored.index], &scored);
            warnings
                .iter()
                .for_each(|warning| say(format!("warning: {warning}")));
            isolations.extend(isolation.filter(|it| !isolations.contains(it)));
            results.push(scored);
        },
    );
    results.sort_by_key(|scored| scored.index);

    let totals = Totals::of(&results);
    isolations
        .iter()
        .for_each(|isolation| say(format!("isolation: {isolation}")));
    say(totals.to_string());
    let text = report::markdown(evaluation, &settings.client, &results);
    let own_report = folder.join("report.md");
    fs::write(&own_report, &text).or_setup(format_args!("write {}", own_report.display()))?;
    save_replays(evaluation, &trials, &results, &folder.join("replay"))?;
    let report = match &settings.report {
        Some(file) => file.write(&text).map(|()| file.path())?,
        None => &own_report,
    };
    say(format!("report: {}", report.display()));
    Ok(totals.exit_code())
}

fn plan(evaluation: &Evaluation, settings: &Settings) -> Result<Vec<Trial>> {
    let digits = evaluation.questions.len().to_string().len();
    let trial = |(index, question): (usize, _)| {
        let number = index + 1;
        let name = format!("the case for question {number} of {}", evaluation.name);
        let case = Case::parse(Source::new(name, &cases::live(evaluation, question))?)?;
        let entry = CaseEntry {
            name: format!("question_{number:0digits$}"),
            path: PathBuf::new(),
            built_in: None,
            case: None,
        };
        let mut trial = Trial::new(
            &entry,
            Arc::new(case),
            Some(settings.client.clone()),
            Mode::default(),
            settings.rerun.clone(),
        );
        // This command is the user's consent.
        trial
            .skip
            .take_if(|reason| *reason == Skip::LiveNotAskedFor);
        Ok(trial)
    };
    evaluation.questions.iter().enumerate().map(trial).collect()
}

fn announce(trial: &Trial, scored: &Scored) {
    let label = match scored.verdict {
        Verdict::Passed => "RIGHT  ",
        Verdict::Failed if scored.is_out_of_time => "TIMEOUT",
        Verdict::Failed => "WRONG  ",
        _ => "ERROR  ",
    };
    let time = scored
        .time
        .map(|time| format!(" ({:.2}s)", time.as_secs_f64()));
    let cause = scored
        .cause
        .as_ref()
        .map(|cause| format!(": {}", one_line(&shortened(cause, 700))));
    say(format!(
        "{label} {}{}{}",
        trial.name,
        time.unwrap_or_default(),
        cause.unwrap_or_default()
    ));
}

fn save_replays(
    evaluation: &Evaluation,
    trials: &[Trial],
    results: &[Scored],
    folder: &Path,
) -> Result {
    let mut any = false;
    for scored in results
        .iter()
        .filter(|scored| scored.verdict != Verdict::CouldNotRun)
    {
        let Some(kept) = &scored.kept else { continue };
        let path = folder.join(format!("{}.yaml", trials[scored.index].entry.name));
        let save = || {
            let script = fs::read_to_string(kept.join("script.yaml"))?;
            fs::create_dir_all(folder)?;
            fs::write(&path, cases::replay(evaluation, scored, &script))
        };
        save().or_setup(format_args!("save {}", path.display()))?;
        any = true;
    }
    if any {
        say(format!("replay: {}", folder.display()));
    }
    Ok(())
}

/// The JSON Schema of an evaluation file.
pub(crate) fn json_schema() -> String {
    crate::yaml::schema_text::<file::EvaluationFile>("mcp-rig evaluation")
}
