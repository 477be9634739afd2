//! A case whose steps come one by one. Each is checked with those before it and then played, and
//! after the last one the whole case is checked as a file would be.

mod lines;
mod view;

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Map, Value};

pub(crate) use self::lines::Lines;
use self::view::View;
use super::format::Outlook;
use super::line::Line;
use super::load::extended;
use super::step::Step;
use super::{Case, Mode, Stage};
use crate::error::{Error, Result};
use crate::yaml::{Node, Source};
use crate::{Profile, ReplyExpectation, TestRig};

/// No step has yet said which tools it will ask about, so the model searches for all, up to so many.
const MOST_SEARCHES: usize = 32;

#[derive(Debug)]
pub(super) struct Feed {
    lines: Arc<Lines>,
    /// The case's keys, without `steps`.
    keys: Node,
    outlook: Outlook,
    mode: Mode,
    notes: Mutex<Notes>,
}

#[derive(Debug, Default)]
struct Notes {
    /// Where each step was written.
    places: Vec<(Source, Range<usize>)>,
    warnings: Vec<String>,
}

impl Case {
    /// Reads its keys from the first line. `clients` are those that the command names.
    pub(crate) fn fed_by(lines: Arc<Lines>, clients: &[Profile], mode: Mode) -> Result<Self> {
        let source = lines.first()?;
        source.parse::<Map<String, Value>>()?;
        let keys = extended(source, &Source::read, 0)?;
        for (key, instead) in [
            ("steps", "send each step as a line of its own"),
            ("each", "drive one case for each value"),
        ] {
            if let Some(value) = keys.get(key) {
                return Err(value.error(&format!("a driven case has no `{key}`; {instead}")));
            }
        }
        let outlook = Outlook {
            more_may_come: true,
            is_on_gateway: keys.get("command").is_none()
                && matches!(clients, [only] if only.is_gateway()),
        };
        let feed = Feed {
            lines,
            keys,
            outlook,
            mode,
            notes: Mutex::default(),
        };
        let case = feed.case(Vec::new(), outlook)?;
        Ok(Self {
            feed: Some(feed),
            ..case
        })
    }

    /// Refuses, with its last step, what the runner would refuse or skip in a file.
    fn check_fit(&self, last: &Line, profile: Option<&Profile>, mode: Mode) -> Result {
        if self.unfilled.is_some() || matches!(last.value, Step::Do(_)) {
            self.check_names(profile.map(std::slice::from_ref).unwrap_or_default())?;
        }
        let skip = self.reason_to_skip(profile, mode);
        skip.map_or(Ok(()), |skip| Err(skip.as_error()))
    }

    fn search_for_known_tools(&self, rig: &TestRig) {
        let known = self.file.servers.iter().flat_map(|(server, spec)| {
            let changes: Vec<_> = self.file.changes_of(server).collect();
            let tools = spec.value.possible_tools(&changes).unwrap_or_default();
            tools.into_iter().map(move |tool| (server, tool))
        });
        for (server, tool) in known.take(MOST_SEARCHES) {
            rig.search_for(server, tool);
        }
    }
}

impl Feed {
    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn case(&self, steps: Vec<Node>, outlook: Outlook) -> Result<Case> {
        Case::of(self.keys.and_list("steps", steps), String::new(), outlook)
    }

    /// Plays steps to the end of the input. The line that fails is left for the verdict to answer.
    pub(super) async fn run(
        &self,
        profile: Option<&Profile>,
        rig: &mut TestRig,
        stage: &mut Stage,
    ) -> Result {
        let (mut so_far, mut steps) = (self.case(Vec::new(), self.outlook)?, Vec::new());
        so_far.search_for_known_tools(rig);
        rig.become_ready().await?;
        self.lines.greet(rig);
        // It fails its step, unless a later one turns out to look at it.
        let mut bad_reply: Option<(Stage, Error)> = None;
        loop {
            *stage = Stage::End;
            let Some(source) = self.lines.next_step(rig).await? else {
                break;
            };
            let (index, written) = (steps.len(), source.parse()?);
            let document = Node::of(&Arc::new(source));
            let items = document.get("steps").and_then(Node::items);
            steps.extend_from_slice(items.unwrap_or_default());
            so_far.grow(document, &written)?;
            let line = &so_far.file.steps.value[index];
            so_far.check_fit(line, profile, self.mode)?;
            let filled = so_far.filled_steps(rig.variables())?.unwrap_or_default();
            let filled = filled.first().unwrap_or(line);
            match line.value.checks_last_reply() {
                Some(true) => bad_reply = None,
                Some(false) if bad_reply.is_some() => break,
                _ => {}
            }
            let place = so_far.source.span(&line.referenced);
            self.notes().places.push((so_far.source.clone(), place));
            *stage = Stage::Step(index);
            if matches!(line.value, Step::Server(_)) {
                so_far.search_for_known_tools(rig);
            }
            let played = so_far.play_step(rig, index, filled, line).await;
            refuse_blind_guess(&filled.value, played.is_ok(), rig)?;
            played?;
            if line.value.awaits_reply() {
                let judged = rig.expect_reply(ReplyExpectation::success()).await;
                bad_reply = judged.err().map(|error| (*stage, error));
            }
            self.lines.succeed();
        }
        if let Some((at, error)) = bad_reply {
            *stage = at;
            return Err(error);
        }
        let outlook = Outlook {
            more_may_come: false,
            ..self.outlook
        };
        self.notes().warnings = self.case(steps, outlook)?.warnings;
        Ok(())
    }

    /// Keeps what can still be read after the case, and returns the warnings about its steps.
    pub(super) fn close(&self, rig: &TestRig) -> Vec<String> {
        self.lines.remember(View::of(rig));
        std::mem::take(&mut self.notes().warnings)
    }

    pub(super) fn explain(&self, stage: Stage, message: &str) -> String {
        match stage {
            Stage::Step(index) => {
                let (source, place) = &self.notes().places[index];
                source.point_at(place.clone(), message)
            }
            _ => message.into(),
        }
    }
}

/// Without a search for it, a hidden tool would pass as omitted, or the client be blamed for lacking it.
fn refuse_blind_guess(step: &Step, has_held: bool, rig: &TestRig) -> Result {
    let Step::ExpectModel(expected) = step else {
        return Ok(());
    };
    let mut unseen = (expected.tools()).filter(|it| !has_held || expected.omitted() == Some(*it));
    match unseen.find(|(server, tool)| rig.hides(*server, tool)) {
        Some((_, tool)) => Err(Error::invalid(format!(
            "the client keeps tools behind a search, and the model has not searched for `{tool}`\n\
             a driven case searches for the first {MOST_SEARCHES} tools of its fixtures; for another one, use a case file"
        ))),
        None => Ok(()),
    }
}
