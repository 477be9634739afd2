//! The model's final answer, and what only a live model has.

use std::time::Duration;

use mcp_rig_servers::journal::Event;
use mcp_rig_servers::model::{ModelEvent, Turn};

use super::{Phase, main_requests};
use crate::TestRig;
use crate::error::{ErrorKind, Reason, Result};
use crate::test_rig::wait::{Look, Watch};
use crate::yaml::write::section;

impl TestRig {
    /// Waits for the end of the turn, and returns the text of the model's last reply in it.
    pub async fn answer(&mut self) -> Result<String> {
        self.answer_within(self.wait).await
    }

    /// `wait` is the model's time. The client's time to come to rest is not taken from it.
    pub(super) async fn answer_within(&self, wait: Duration) -> Result<String> {
        self.scripted_model()?;
        let deadline = self.journal.now() + wait;
        let what = "the model's answer";
        loop {
            let look = || Look::when(self.last_answer().is_some());
            let left = deadline.saturating_sub(self.journal.now());
            let waited = self.wait_for(what, Watch::Journal, left, look).await;
            let is_overdue = self.journal.now() >= deadline;
            match waited {
                Ok(()) => self.wait_for_turn_end(self.wait).await?,
                Err(_) if is_overdue && self.exit().is_none() => {
                    self.check_health()?;
                    break;
                }
                Err(error) => return Err(error),
            }
            // The client may have asked again meanwhile.
            match self.last_answer() {
                Some((at, text)) if at <= deadline => return Ok(text),
                Some(_) => break,
                None => {}
            }
        }
        let wait = humantime::format_duration(wait);
        let error = self
            .failure(format!("timed out after {wait} while waiting for {what}"))
            .because(Reason::TimedOut);
        Err(match self.phase() {
            Phase::Calling(_) => error.with_line(super::NO_RESULT_YET),
            _ => error,
        })
    }

    /// The reply to the newest main request since the prompt, with its time, if it ends the turn.
    fn last_answer(&self) -> Option<(Duration, String)> {
        let entries = self.journal.entries();
        let newest = main_requests(&entries[self.conversation.prompt..]).next_back()?;
        entries.iter().rev().find_map(|entry| match &entry.event {
            Event::Model(ModelEvent::Reply {
                request,
                text,
                ends_turn: true,
                ..
            }) if *request == newest.id => Some((entry.at, text.clone())),
            _ => None,
        })
    }

    /// What the live model has said so far, for [`model`](crate::TestRigBuilder::model) to replay.
    /// `None` if the model is not live.
    pub fn model_turns(&self) -> Option<Vec<Turn>> {
        self.model.as_ref()?.live_turns()
    }

    /// The same as YAML: the `model:` section of a case.
    pub fn model_script(&self) -> Option<String> {
        let turns: Vec<_> = self.model_turns()?.iter().map(Turn::to_json).collect();
        Some(self.secrets.mask(&section("model", &turns.into())))
    }

    /// Fails if the script cannot go on. A live endpoint's failure is no verdict on the client.
    pub(in crate::test_rig) fn check_model(&self) -> Result {
        let Some((model, cause)) = self.model.as_ref().and_then(|it| Some((it, it.failure()?)))
        else {
            return Ok(());
        };
        // The cause quotes what the client sent, so its later lines are indented.
        let failure = self.failure(cause.replace('\n', "\n  "));
        let kind = if model.endpoint_failed() {
            ErrorKind::Setup
        } else {
            ErrorKind::Failed
        };
        Err(failure.of_kind(kind).because(Reason::Script))
    }
}
