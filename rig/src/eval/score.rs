//! What a trial's verdict and its journal say about a question.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use super::Evaluation;
use super::cases::{answer_step, awaited_servers};
use crate::ModelExpectation;
use crate::case::Stage;
use crate::error::{ErrorKind, Reason};
use crate::runner::{Outcome, Verdict};

pub(super) struct Scored {
    /// The question's place in the file, from 0.
    pub index: usize,
    /// `CouldNotRun` if the endpoint, the client or the host failed, which says nothing of the model.
    pub verdict: Verdict,
    /// Whether it failed by using up its time or its requests.
    pub is_out_of_time: bool,
    /// Why its case failed.
    pub cause: Option<String>,
    /// The model's last reply, if it ended the turn.
    pub reply: Option<String>,
    /// What the model called, by the client's names, with the arguments.
    pub calls: Vec<(String, Value)>,
    /// The server and the tool of each call that reached a server.
    pub server_calls: Vec<(String, String)>,
    /// From the model's first request to its answer, or to the end of its time.
    pub time: Option<Duration>,
    pub kept: Option<PathBuf>,
}

impl Scored {
    pub(super) fn of(evaluation: &Evaluation, index: usize, outcome: &Outcome) -> Self {
        let journal = (outcome.kept.as_ref())
            .and_then(|folder| std::fs::read_to_string(folder.join("journal.jsonl")).ok());
        let mut scored = Self {
            index,
            verdict: Verdict::CouldNotRun,
            is_out_of_time: false,
            cause: outcome.reason(),
            reply: None,
            calls: Vec::new(),
            server_calls: Vec::new(),
            time: None,
            kept: outcome.kept.clone(),
        };
        let waited = scored.read(&journal.unwrap_or_default());
        match (outcome.verdict, &outcome.failure) {
            (Verdict::Passed, _) => scored.verdict = Verdict::Passed,
            (Verdict::Failed, Some(it)) => scored.judge(evaluation, it.stage, it.reason, waited),
            _ => {}
        }
        if scored.is_out_of_time || scored.verdict == Verdict::CouldNotRun {
            scored.reply = None;
        }
        scored
    }

    /// Says whether the failure of its case is the model's. The last step had `waited` for the last reply.
    fn judge(&mut self, evaluation: &Evaluation, stage: Stage, reason: Reason, waited: Duration) {
        let question = &evaluation.questions[self.index];
        let limit = evaluation.time_for(question);
        let is_wrong = |reply: &String| {
            let expected = ModelExpectation::from_json(question.expectation());
            expected.is_ok_and(|it| it.answer_difference(reply).is_some())
        };
        match (stage, reason) {
            // The answer was accepted. Then a fault stayed unused, say, or the client crashed.
            (Stage::End, _) => self.verdict = Verdict::Passed,
            // A live model has no script to leave, only requests to use up.
            (Stage::Model, _) => (self.verdict, self.is_out_of_time) = (Verdict::Failed, true),
            (Stage::Step(step), _) if stage != answer_step(evaluation) => {
                if let Some(server) = awaited_servers(evaluation).nth(step) {
                    self.cause = Some(format!(
                        "the server `{server}` did not come up; its output is in the recording"
                    ));
                }
            }
            (Stage::Launch, _) => {}
            // With a reply in time, it is the client that did not come to rest.
            (_, Reason::TimedOut) if self.reply.is_none() || waited > limit => {
                (self.verdict, self.is_out_of_time) = (Verdict::Failed, true);
                self.time = Some(limit);
            }
            _ if self.reply.as_ref().is_some_and(is_wrong) => self.verdict = Verdict::Failed,
            _ => {}
        }
    }

    pub(super) fn words(&self) -> &'static str {
        match self.verdict {
            Verdict::Passed => "right",
            Verdict::Failed if self.is_out_of_time => "timed out",
            Verdict::Failed => "wrong",
            _ => "could not run",
        }
    }

    /// Returns the time from the start of the last step to the model's last reply.
    fn read(&mut self, journal: &str) -> Duration {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let (mut began, mut step_began, mut replied) = (None, 0.0, 0.0);
        for entry in journal
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        {
            let at = entry["at"].as_f64().unwrap_or_default();
            if entry["topic"] == "step" {
                step_began = at;
            }
            if entry["event"] == "received" && entry["message"]["method"] == "tools/call" {
                self.server_calls.push((
                    text(&entry["server"]),
                    text(&entry["message"]["params"]["name"]),
                ));
            }
            if entry["request_kind"] != "main" && entry["request_kind"] != "retry" {
                continue;
            }
            replied = at;
            self.time = Duration::try_from_secs_f64(at - *began.get_or_insert(at)).ok();
            self.reply = (entry["ends_turn"] == true).then(|| text(&entry["text"]));
            let calls = entry["calls"].as_array().into_iter().flatten();
            self.calls
                .extend(calls.map(|call| (text(&call["name"]), call["arguments"].clone())));
        }
        Duration::try_from_secs_f64(replied - step_began).unwrap_or_default()
    }
}

pub(super) struct Totals {
    right: usize,
    wrong: usize,
    timed_out: usize,
    not_run: usize,
}

impl Totals {
    pub(super) fn of(results: &[Scored]) -> Self {
        let count = |kind| {
            results
                .iter()
                .filter(|it| (it.verdict, it.is_out_of_time) == kind)
                .count()
        };
        Self {
            right: count((Verdict::Passed, false)),
            wrong: count((Verdict::Failed, false)),
            timed_out: count((Verdict::Failed, true)),
            not_run: count((Verdict::CouldNotRun, false)),
        }
    }

    pub(super) fn exit_code(&self) -> u8 {
        if self.wrong + self.timed_out > 0 {
            ErrorKind::Failed.exit_code()
        } else if self.not_run > 0 {
            ErrorKind::Setup.exit_code()
        } else {
            0
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            right,
            wrong,
            timed_out,
            not_run,
        } = self;
        let scored = right + wrong + timed_out;
        // Rounded down, so that only a full score shows as 100%.
        match (right * 1000).checked_div(scored) {
            Some(tenths) => write!(
                f,
                "Accuracy: {right}/{scored} ({}.{}%)",
                tenths / 10,
                tenths % 10
            )?,
            None => f.write_str("Accuracy: unknown")?,
        }
        write!(
            f,
            ". {right} right, {wrong} wrong, {timed_out} timed out, {not_run} could not run."
        )
    }
}
