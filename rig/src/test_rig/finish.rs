//! The verdict at the end of a case: what was never used, and what must still be absent.

use super::TestRig;
use super::model::{Phase, main_requests};
use super::wait::{Look, Watch};
use super::wire::{has_unanswered_call, is_tool_call};
use crate::error::{Error, Exit, Result};
use crate::expect::{McpExpectation, ModelExpectation};
use crate::terminal::{SearchProgress, Text};

/// An expectation that later events can still break.
pub(super) struct Standing {
    claim: Claim,
    step: Option<usize>,
}

type Breach = Box<dyn Fn(&TestRig) -> Option<String> + Send + Sync>;

enum Claim {
    Mcp {
        expected: McpExpectation,
        taken: usize,
    },
    /// About the requests from this place in the journal until the next prompt.
    Model {
        expected: ModelExpectation,
        prompt: usize,
    },
    /// Until the input after this one.
    NoText { text: Text, inputs: usize },
    /// Likewise.
    UntilInput { breach: Breach, inputs: usize },
}

impl Standing {
    pub(super) fn mcp(expected: McpExpectation, taken: usize, rig: &TestRig) -> Self {
        Self {
            claim: Claim::Mcp { expected, taken },
            step: rig.step,
        }
    }

    pub(super) fn model(expected: ModelExpectation, rig: &TestRig) -> Self {
        Self {
            claim: Claim::Model {
                expected,
                prompt: rig.conversation.prompt,
            },
            step: rig.step,
        }
    }

    pub(super) fn no_text(text: Text, rig: &TestRig) -> Self {
        Self {
            claim: Claim::NoText {
                text,
                inputs: rig.conversation.inputs,
            },
            step: rig.step,
        }
    }

    pub(super) fn until_input(breach: Breach, rig: &TestRig) -> Self {
        Self {
            claim: Claim::UntilInput {
                breach,
                inputs: rig.conversation.inputs,
            },
            step: rig.step,
        }
    }

    fn breach(&self, rig: &TestRig) -> Option<String> {
        let entries = rig.journal.entries();
        match &self.claim {
            Claim::Mcp { expected, taken } => expected.excess(&entries, &rig.taken, *taken),
            Claim::Model { expected, prompt } if *prompt == rig.conversation.prompt => {
                main_requests(&entries[*prompt..]).find_map(|request| {
                    Some(format!(
                        "expected {expected}, but of request {}: {}",
                        request.id,
                        expected.excess(request)?
                    ))
                })
            }
            Claim::NoText { text, inputs } if *inputs == rig.conversation.inputs => {
                let (pattern, state) = (text.compile().ok()?, rig.terminal.drained());
                let there = match text.new {
                    true => state.emulator.count_new(&pattern) > 0,
                    false => state
                        .emulator
                        .find(&pattern, &mut SearchProgress::default())
                        .is_some(),
                };
                there.then(|| format!("{text} is there, and should not be"))
            }
            Claim::UntilInput { breach, inputs } if *inputs == rig.conversation.inputs => {
                breach(rig)
            }
            _ => None,
        }
    }
}

impl TestRig {
    /// Judges the claim now, and keeps it for the end.
    pub(super) fn uphold(&mut self, standing: Standing) -> Result {
        match standing.breach(self) {
            Some(breach) => Err(self.failure(breach)),
            None => {
                self.standing.push(standing);
                Ok(())
            }
        }
    }

    /// The last word on the claims that an input or a prompt is about to end.
    pub(super) fn check_standing(&self) -> Result {
        let ending = self
            .standing
            .iter()
            .filter(|standing| !matches!(standing.claim, Claim::Mcp { .. }));
        let breach = ending.filter_map(|standing| standing.breach(self)).next();
        breach.map_or(Ok(()), |breach| {
            Err(self.failure(format!("an earlier expectation no longer holds: {breach}")))
        })
    }

    /// Gives the verdict, and ends the case.
    ///
    /// It waits for model turns and faults that are still pending, and fails if one stays unused,
    /// if an absence no longer holds, or if a profile's client has died unnoticed.
    pub async fn finish(mut self) -> Result {
        let verdict = self.judge().await.map_err(|(_, error)| error);
        for warning in self.warnings() {
            eprintln!("warning: {}", crate::error::printable(&warning));
        }
        self.shut_down(verdict.is_ok()).await;
        verdict
    }

    /// The error comes with the step whose claim was broken, if it is about one.
    pub(crate) async fn judge(&mut self) -> Result<(), (Option<usize>, Error)> {
        self.step = None;
        self.await_leftovers()
            .await
            .map_err(|error| (None, error))?;
        for standing in &self.standing {
            if let Some(breach) = standing.breach(self) {
                return Err((
                    standing.step,
                    self.failure(format!("when the case ended: {breach}")),
                ));
            }
        }
        let unnoticed = self.exit().filter(|exit| {
            *exit != Exit::Code(0) && self.profile.is_some() && !self.end_is_expected
        });
        let problem = unnoticed
            .map(|exit| format!("the client ended with {exit}, which no step expected"))
            .or_else(|| {
                self.violations()
                    .into_iter()
                    .next()
                    .filter(|_| self.strict_protocol)
            });
        match problem {
            Some(problem) => Err((None, self.failure(problem))),
            None => self.check_health().map_err(|error| (None, error)),
        }
    }

    async fn await_leftovers(&self) -> Result {
        let look = || Look::when(self.leftovers().is_empty());
        let waited = self
            .wait_for(
                "model turns or faults that were never used",
                Watch::Journal,
                self.wait,
                look,
            )
            .await;
        waited.map_err(|error| {
            self.with_details(
                error,
                "mark with `optional: true` what may stay unused",
                self.leftovers(),
            )
        })?;
        // After an answer the client may still ask again, and a standing claim may still be broken.
        if self.turn_goes_on_by_itself().await || !self.standing.is_empty() {
            self.wait_for_turn_end(self.patience()).await?;
        }
        Ok(())
    }

    /// Not if the client waits for the user, or for a server that takes its time.
    async fn turn_goes_on_by_itself(&self) -> bool {
        self.await_typed_prompt(self.wait).await;
        match self.phase() {
            _ if self.conversation.interruption > Some(self.conversation.prompt) => false,
            Phase::Answered => true,
            // A live endpoint may yet fail, and its reply belongs in the saved script.
            Phase::Replying if self.model_turns().is_some() => {
                let look = || Look::when(self.phase() != Phase::Replying);
                let waited = self
                    .wait_for("the reply", Watch::Journal, self.wait, look)
                    .await;
                waited.is_err() || Box::pin(self.turn_goes_on_by_itself()).await
            }
            Phase::Calling(at) => {
                let called = || {
                    self.journal.entries()[at..]
                        .iter()
                        .any(|entry| is_tool_call(&entry.event))
                };
                if !self.asks_approval {
                    let look = || Look::when(called() || self.phase() != Phase::Calling(at));
                    let _ = self
                        .wait_for("the call", Watch::Journal, self.wait, look)
                        .await;
                }
                self.phase() == Phase::Answered
                    || called() && !has_unanswered_call(&self.journal.entries()[at..])
            }
            _ => false,
        }
    }

    fn leftovers(&self) -> Vec<String> {
        let turns = self.model.iter().flat_map(|model| model.unused_turns());
        let turns = turns.map(|(index, turn)| format!("model turn {}: {turn}", index + 1));
        let faults = self.fixtures.iter().flat_map(|fixture| {
            let describe = |(index, fault)| {
                format!("fault {} of `{}`: {fault}", index + 1_usize, fixture.name())
            };
            fixture.unfired_faults().into_iter().map(describe)
        });
        turns.chain(faults).collect()
    }

    /// Ends the processes first, so that the client never reacts to its servers going away.
    pub(crate) async fn shut_down(mut self, passed: bool) {
        self.supervisor.stop();
        if passed {
            self.unfilled_cache.store();
        }
        for fixture in &self.fixtures {
            fixture.shutdown().await;
        }
        crate::sandbox::guarded_programs_end(self.folders.root()).await;
        if let Some(model) = &self.model {
            model.shutdown().await;
        }
        // Now, while the supervisor is still exiting.
        self.folders.remove();
    }
}
