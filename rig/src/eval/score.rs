//! What a trial's verdict and its journal say about a question.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use super::Evaluation;
use super::cases::{answer_step, awaited_servers};
use crate::case::Stage;
use crate::error::ErrorKind;
use crate::runner::Verdict;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Right,
    Wrong,
    /// It used up its time or its requests.
    TimedOut,
    /// The endpoint, the client or the host failed, which says nothing of the model.
    NotRun,
}

pub(super) struct Scored {
    /// The question's place in the file, from 0.
    pub index: usize,
    pub mark: Mark,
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
    pub(super) fn of(
        evaluation: &Evaluation,
        index: usize,
        verdict: &Verdict,
        kept: Option<PathBuf>,
    ) -> Self {
        let journal = kept
            .as_ref()
            .and_then(|folder| std::fs::read_to_string(folder.join("journal.jsonl")).ok());
        let mut scored = Self {
            index,
            mark: Mark::NotRun,
            cause: None,
            reply: None,
            calls: Vec::new(),
            server_calls: Vec::new(),
            time: None,
            kept,
        };
        scored.read(&journal.unwrap_or_default());
        match verdict {
            Verdict::Passed => scored.mark = Mark::Right,
            Verdict::Failed(failure) => {
                scored.cause = Some(failure.cause.clone());
                scored.mark = match failure.stage {
                    _ if failure.kind != ErrorKind::Failed => Mark::NotRun,
                    // The answer was accepted. Then a fault stayed unused, say, or the client crashed.
                    Stage::End => Mark::Right,
                    Stage::Model if failure.cause.contains("`max_requests`") => Mark::TimedOut,
                    Stage::Step(step) if failure.stage != answer_step(evaluation) => {
                        if let Some(server) = awaited_servers(evaluation).nth(step) {
                            scored.cause = Some(format!(
                                "the server `{server}` did not come up; its output is in the recording"
                            ));
                        }
                        Mark::NotRun
                    }
                    Stage::Step(_) if failure.cause.starts_with("the answer is") => Mark::Wrong,
                    Stage::Step(_)
                        if failure.cause.ends_with("the model's answer")
                            && failure.cause.starts_with("timed out") =>
                    {
                        scored.time = Some(evaluation.time_for(&evaluation.questions[index]));
                        Mark::TimedOut
                    }
                    _ => Mark::NotRun,
                };
            }
            other => scored.cause = Some(format!("{other:?}")),
        }
        if matches!(scored.mark, Mark::TimedOut | Mark::NotRun) {
            scored.reply = None;
        }
        scored
    }

    fn read(&mut self, journal: &str) {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let mut began = None;
        for entry in journal
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        {
            let at = entry["at"].as_f64().unwrap_or_default();
            if entry["event"] == "received" && entry["message"]["method"] == "tools/call" {
                self.server_calls.push((
                    text(&entry["server"]),
                    text(&entry["message"]["params"]["name"]),
                ));
            }
            if entry["request_kind"] != "main" && entry["request_kind"] != "retry" {
                continue;
            }
            self.time = Duration::try_from_secs_f64(at - *began.get_or_insert(at)).ok();
            self.reply = (entry["ends_turn"] == true).then(|| text(&entry["text"]));
            let calls = entry["calls"].as_array().into_iter().flatten();
            self.calls
                .extend(calls.map(|call| (text(&call["name"]), call["arguments"].clone())));
        }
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
        let count = |mark| results.iter().filter(|scored| scored.mark == mark).count();
        Self {
            right: count(Mark::Right),
            wrong: count(Mark::Wrong),
            timed_out: count(Mark::TimedOut),
            not_run: count(Mark::NotRun),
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

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::TimedOut => "timed out",
            Self::NotRun => "could not run",
        })
    }
}
