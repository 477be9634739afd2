//! The repeats of one trial, with its failures grouped by step and cause.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anstyle::AnsiColor;
use serde::Serialize;
use serde_json::{Value, json};

use super::console::{say, say_styled};
use super::interval::failure_rate_interval;
use super::{Outcome, Trial, Verdict};
use crate::case::Stage;
use crate::error::one_line;

#[derive(Default)]
pub(super) struct Tally {
    runs: usize,
    /// How many runs ended in each way that is no failure.
    others: BTreeMap<String, usize>,
    groups: BTreeMap<(Stage, String), Group>,
    /// The recording of a passing run, to compare the failing ones with.
    sample: Option<PathBuf>,
}

struct Group {
    first_report: String,
    runs: Vec<FailedRun>,
}

#[derive(Serialize)]
struct FailedRun {
    recording: Option<String>,
    seed: Option<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, outcome: Outcome, seed: Option<u64>) {
        self.runs += 1;
        let stage = outcome.stage().unwrap_or(Stage::End);
        match outcome.verdict {
            Verdict::Failed | Verdict::Invalid | Verdict::CouldNotRun => {}
            Verdict::RecordedYes => return self.count("recorded as holding".into()),
            Verdict::RecordedNo => {
                return self.count(format!("recorded as not holding at {stage}"));
            }
            verdict => {
                let kept = outcome.kept.filter(|_| verdict == Verdict::Passed);
                self.sample = self.sample.take().or(kept);
                return self.count(verdict.words().into());
            }
        }
        let [cause, first_report] =
            [outcome.reason(), outcome.report()].map(Option::unwrap_or_default);
        // Ids and ports differ between runs that fail for one cause.
        let cause = regex::Regex::new(r"\d{4,}")
            .expect("a valid regex")
            .replace_all(&cause, "N")
            .into_owned();
        let group = self.groups.entry((stage, cause)).or_insert(Group {
            first_report,
            runs: Vec::new(),
        });
        group.runs.push(FailedRun {
            recording: outcome.kept.map(|folder| folder.display().to_string()),
            seed,
        });
    }

    fn count(&mut self, ending: String) {
        *self.others.entry(ending).or_default() += 1;
    }

    pub(super) fn failed(&self) -> usize {
        self.groups.values().map(|group| group.runs.len()).sum()
    }

    pub(super) fn discard_needless_sample(&mut self) {
        if let Some(folder) = self.sample.take_if(|_| self.groups.is_empty()) {
            let _ = std::fs::remove_dir_all(&folder);
        }
    }

    pub(super) fn report_failures(&self, name: &str) {
        for ((stage, _), Group { first_report, runs }) in &self.groups {
            let text = format!(
                " {}: {} of {} runs at {stage}. The first:\n{first_report}",
                one_line(name),
                runs.len(),
                self.runs
            );
            say_styled(AnsiColor::Red.on_default().bold(), "FAIL ", &text);
            if let Some(seed) = runs[0].seed {
                say(format!(
                    "replay its jitter: deflake with --stress --seed {seed} --runs 1"
                ));
            }
            for folder in runs.iter().skip(1).filter_map(|run| run.recording.as_ref()) {
                say(format!("also: {folder}"));
            }
            if let Some(sample) = &self.sample {
                say(format!("a passing run: {}", sample.display()));
            }
            say("");
        }
    }

    pub(super) fn json(&self, trial: &Trial) -> Value {
        let group = |((stage, cause), group): (&(Stage, String), &Group)| json!({ "at": stage.to_string(), "cause": cause, "runs": group.runs });
        json!({
            "name": trial.name,
            "mode": trial.mode,
            "runs": self.runs,
            "failed": self.failed(),
            "failure_rate_95": failure_rate_interval(self.failed(), self.runs),
            "others": self.others,
            "failures": self.groups.iter().map(group).collect::<Vec<_>>(),
            "passing_recording": self.sample.as_ref().map(|folder| folder.display().to_string()),
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = self.runs;
        if runs == 0 {
            return f.write_str("not run");
        }
        let endings: Vec<_> = self
            .others
            .iter()
            .map(|(ending, count)| format!("{count} of {runs} runs {ending}"))
            .collect();
        let endings = if endings.is_empty() {
            format!("0 of {runs} runs passed")
        } else {
            endings.join(", ")
        };
        let [low, high] = failure_rate_interval(self.failed(), runs).map(|rate| rate * 100.0);
        let rate = self.failed() as f64 / runs as f64 * 100.0;
        write!(
            f,
            "{endings}; failure rate {rate:.1}% (95% interval {low:.1}% to {high:.1}%)"
        )
    }
}
