//! Prompts, turns, and expectations about the model's requests.

mod live;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use mcp_rig_servers::journal::{Entry, Event, ServerEvent};
use mcp_rig_servers::model::{ModelEvent, Request, RequestKind, ScriptedModel};

use super::TestRig;
use super::finish::Standing;
use super::wait::{Look, Watch};
use crate::error::{Error, Result};
use crate::expect::ModelExpectation;
use crate::terminal::Found;

const NO_RESULT_YET: &str =
    "the model's call has no result yet: it waits for approval, or for the server";

/// Places in the journal.
#[derive(Default)]
pub(super) struct Conversation {
    pub prompt: usize,
    /// The end of the journal at the last input.
    pub input: usize,
    /// Counts inputs, to tell whether one came after something else.
    pub inputs: usize,
    /// Whether a turn may have been started that has not reached the model.
    pub unconfirmed_input: bool,
    /// Where a line was entered by hand that may have been a prompt.
    pub typed_prompt: Option<usize>,
    /// Where the user ended the turn, so that a call before it gets no result.
    pub interruption: Option<usize>,
}

impl Conversation {
    pub(super) fn note_input(&mut self, journal_end: usize) {
        self.input = journal_end;
        self.inputs += 1;
        self.unconfirmed_input = true;
    }
}

/// How far the newest main request has come.
#[derive(PartialEq)]
pub(super) enum Phase {
    NoRequest,
    Replying,
    /// The model made a call, recorded at this place in the journal, and has no result.
    Calling(usize),
    /// The reply was an error or was cut off. The client may try again.
    Failed,
    Answered,
}

pub(super) fn main_requests(entries: &[Arc<Entry>]) -> impl DoubleEndedIterator<Item = &Request> {
    entries.iter().filter_map(main_request)
}

fn main_request(entry: &Arc<Entry>) -> Option<&Request> {
    match &entry.event {
        Event::Model(ModelEvent::Request(request))
            if !matches!(request.kind, RequestKind::Side(_)) =>
        {
            Some(request)
        }
        _ => None,
    }
}

impl TestRig {
    /// Submits a prompt as the profile says, once the turn before it is over, and waits until the
    /// model has it. Text that begins with `/` is a command, which the model need not get.
    pub async fn prompt(&mut self, text: &str) -> Result {
        let arrival = ModelExpectation::user_text(text);
        arrival.validate()?;
        self.wait_for_turn_end(self.wait).await?;
        self.submit(text).await?;
        if text.starts_with('/') {
            return Ok(());
        }
        let look = || {
            let entries = self.journal.entries();
            Look::when(
                main_requests(&entries[self.conversation.prompt..])
                    .any(|request| arrival.is_brought_by(request)),
            )
        };
        self.wait_for(
            "the prompt to reach the model",
            Watch::Journal,
            self.wait,
            look,
        )
        .await?;
        self.conversation.unconfirmed_input = false;
        Ok(())
    }

    /// Submits a prompt at once and confirms nothing, for one that the client may queue or refuse.
    pub async fn submit(&mut self, text: &str) -> Result {
        self.check_standing()?;
        self.scripted_model()?.note_prompt();
        self.conversation.prompt = self.journal.len();
        self.play_action("prompt", self.variables.with("text", text))
            .await
    }

    /// Lets the model's held reply go.
    pub fn release_model(&mut self) -> Result {
        self.scripted_model().map(ScriptedModel::release)
    }

    /// Waits for a main-turn request since the last prompt that meets the expectation.
    ///
    /// What no request may have is judged at the end of the turn, and again by [`finish`](Self::finish).
    pub async fn expect_model(&mut self, expected: ModelExpectation) -> Result {
        expected.validate()?;
        self.scripted_model()?;
        for (server, _) in expected.tools() {
            self.server(server)?;
        }
        let wait = expected.wait().unwrap_or(self.wait);
        if expected.is_about_the_answer() {
            let reply = self.answer_within(wait).await?;
            if let Some(difference) = expected.answer_difference(&reply) {
                return Err(self.failure(difference));
            }
        }
        let look = || {
            let over = self.conversation_is_over();
            let entries = self.journal.entries();
            let met = main_requests(&entries[self.conversation.prompt..])
                .find(|request| expected.difference(request).is_none());
            if let Some(request) = met {
                Look::Found(expected.doubtful_text(request))
            } else if over {
                Look::Never("the turn ended".into())
            } else {
                Look::NotYet
            }
        };
        let waited = self.wait_for(&expected, Watch::Journal, wait, look).await;
        let doubtful = waited.map_err(|error| {
            let entries = self.journal.entries();
            let miss = |request: &Request| {
                Some(format!(
                    "request {}: {}",
                    request.id,
                    expected.difference(request)?
                ))
            };
            let mut details: Vec<_> = main_requests(&entries[self.conversation.prompt..])
                .filter_map(miss)
                .collect();
            if details.is_empty() {
                details.push("no main-turn request".into());
            }
            details.extend(
                expected
                    .tools()
                    .filter_map(|(server, tool)| self.why_not_offered(server, tool)),
            );
            self.with_details(error, "since the last prompt", details)
        })?;
        doubtful
            .into_iter()
            .for_each(|text| self.note_match(&text, Found::InsideWord));
        if expected.has_limits() {
            self.wait_for_turn_end(wait).await?;
            self.uphold(Standing::model(expected, self))?;
        }
        Ok(())
    }

    /// What the server's side shows about a tool that never reached the model.
    fn why_not_offered(&self, server: &str, tool: &str) -> Option<String> {
        let entries = self.journal.entries();
        if main_requests(&entries[self.conversation.prompt..])
            .any(|request| request.offer(server, tool).is_some())
        {
            return None;
        }
        let (mut listed, mut faults) = (false, BTreeSet::new());
        for entry in &entries {
            match &entry.event {
                Event::Server { server: name, .. } if name != server => {}
                Event::Server {
                    event: ServerEvent::Sent { message, .. },
                    ..
                } => {
                    listed |= message["result"]["tools"]
                        .as_array()
                        .is_some_and(|tools| tools.iter().any(|it| it["name"] == tool));
                }
                Event::Server {
                    event: ServerEvent::Fault { text, .. },
                    ..
                } => drop(faults.insert(text.as_str())),
                _ => {}
            }
        }
        if !listed {
            return self.unread_tool_pages(server);
        }
        let faults: String = faults
            .iter()
            .take(3)
            .map(|fault| format!("; the server's fault: {fault}"))
            .collect();
        Some(format!(
            "`{server}` gave the client `{tool}` in tools/list, and the client did not pass it on{faults}"
        ))
    }

    /// Waits until the model has nothing more to do for the last prompt and the client is idle.
    pub async fn expect_idle(&mut self) -> Result {
        self.wait_for_turn_end(self.wait).await?;
        match self.exit() {
            Some(exit) => {
                Err(self.failure(format!("the client is not idle: it has ended with {exit}")))
            }
            None => Ok(()),
        }
    }

    pub(super) async fn wait_for_turn_end(&self, wait: Duration) -> Result {
        let idle = self.profile.as_ref().and_then(|profile| profile.idle());
        let idle = idle
            .map(|idle| self.compile_condition(idle, &self.variables))
            .transpose()?;
        self.await_typed_prompt(wait).await;
        loop {
            let model_is_done = || match self.phase() {
                Phase::Replying => false,
                Phase::Calling(at) => self
                    .conversation
                    .interruption
                    .is_some_and(|interruption| interruption > at),
                Phase::NoRequest | Phase::Failed | Phase::Answered => true,
            };
            let requests = main_requests(&self.journal.entries()).count();
            let look = || {
                Look::when(model_is_done() || self.exit().is_some() && self.open_connections() == 0)
            };
            let waited = self
                .wait_for("the end of the turn", Watch::Aftermath, wait, look)
                .await;
            waited.map_err(|error| {
                error.with_line(match self.phase() {
                    Phase::Replying if self.model_turns().is_some() => {
                        "the live endpoint has not replied yet"
                    }
                    Phase::Replying => "the model's reply is still held or delayed",
                    _ => NO_RESULT_YET,
                })
            })?;
            if let Some(idle) = idle
                .as_ref()
                .filter(|_| requests > 0 && self.exit().is_none())
            {
                let what = format!("the end of the turn, when the client {idle}");
                let settled = self
                    .wait_until_stable(what, wait, self.keys.redraw, |emulator| {
                        idle.holds(emulator)
                    })
                    .await;
                if self.exit().is_none() {
                    settled?;
                }
            }
            // A client that looked idle may only have been between two requests.
            if main_requests(&self.journal.entries()).count() == requests {
                return Ok(());
            }
        }
    }

    pub(super) async fn await_typed_prompt(&self, wait: Duration) {
        if let Some(at) = self.conversation.typed_prompt {
            let look = || {
                Look::when(
                    main_requests(&self.journal.entries()[at..])
                        .next()
                        .is_some(),
                )
            };
            // The line may also have been the answer to a dialog.
            let _ = self
                .wait_for("the typed prompt", Watch::Journal, wait, look)
                .await;
        }
    }

    pub(super) fn phase(&self) -> Phase {
        let entries = self.journal.entries();
        let Some(newest) = main_requests(&entries).next_back() else {
            return Phase::NoRequest;
        };
        let phase = entries
            .iter()
            .enumerate()
            .rev()
            .find_map(|(at, entry)| match &entry.event {
                Event::Model(ModelEvent::Reply {
                    request,
                    calls,
                    aborted,
                    broken,
                    ends_turn,
                    ..
                }) if *request == newest.id => Some(match () {
                    () if *ends_turn => Phase::Answered,
                    () if calls.is_empty() || *aborted || *broken => Phase::Failed,
                    () => Phase::Calling(at),
                }),
                _ => None,
            });
        phase.unwrap_or(Phase::Replying)
    }

    /// Whether no further main request can come without another input.
    pub(super) fn conversation_is_over(&self) -> bool {
        let script_is_used_up = self
            .model
            .as_ref()
            .is_none_or(|model| model.unused_turns().is_empty());
        self.phase() == Phase::Answered && !self.conversation.unconfirmed_input && script_is_used_up
    }

    fn scripted_model(&self) -> Result<&ScriptedModel> {
        self.model
            .as_ref()
            .ok_or_else(|| Error::invalid("this needs a client's profile or a model script"))
    }
}
