//! From single keys to steps, each after a wait for what had shown before it.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};

use super::evidence::{Shown, Witness, count, is_in};
use crate::Profile;
use crate::authoring::keyboard::Input;
use crate::authoring::session::{Ending, Moment, Session, Stroke};
use crate::error::Exit;
use crate::profile::Move;
use crate::terminal::Key;

/// How much of a line must show for it to count as echoed. More might be wrapped inside a frame.
const ECHO_HEAD: usize = 12;

pub(super) enum Line {
    Step(Value),
    Shown(Shown),
    Comment(&'static str),
}

impl Line {
    pub(super) fn step(&self) -> Option<Value> {
        match self {
            Self::Step(step) => Some(step.clone()),
            Self::Shown(Shown {
                text,
                is_repeat: false,
                ..
            }) => Some(json!({ "expect_text": text })),
            Self::Shown(Shown { text, .. }) => {
                Some(json!({ "expect_text": { "text": text, "new": true } }))
            }
            Self::Comment(_) => None,
        }
    }
}

pub(super) struct Writer<'a> {
    session: &'a Session,
    strokes: &'a [Stroke],
    witness: Witness<'a>,
    /// The client, if the case makes it ask before a call.
    asker: Option<&'a Profile>,
    /// Where a replay will have marked its last input.
    mark: Arc<Moment>,
    /// How much of the journal the steps so far cover.
    covered: usize,
    /// The last text that was expected, while it is still on the screen.
    in_view: Option<String>,
    lines: Vec<Line>,
}

impl<'a> Writer<'a> {
    /// `strokes` are the session's, without their secrets.
    pub(super) fn write(
        session: &'a Session,
        strokes: &'a [Stroke],
        witness: Witness<'a>,
        asker: Option<&'a Profile>,
    ) -> Vec<Line> {
        let mut writer = Self {
            session,
            strokes,
            witness,
            asker,
            mark: Arc::new(Moment {
                is_whole: true,
                ..Moment::default()
            }),
            covered: 0,
            in_view: None,
            lines: Vec::new(),
        };
        let mut next = 0;
        while next < strokes.len() {
            next = writer.write_input(next);
        }
        writer.write_end();
        writer.lines
    }

    /// What showed before this stroke, or at the end.
    fn before(&self, index: usize) -> &'a Arc<Moment> {
        self.strokes
            .get(index)
            .map_or(&self.session.last, |stroke| &stroke.before)
    }

    /// Writes the step that begins with this stroke, and returns the stroke after it.
    fn write_input(&mut self, start: usize) -> usize {
        let now = self.before(start);
        let (step, end) = if let Some((text, end)) = self.prompt_at(start) {
            // `prompt` waits by itself for the client to start, and for the turn before.
            self.write_waits(now, false);
            (json!({ "prompt": text }), end)
        } else if let Some(action) = self.answer_at(start) {
            // The profile knows when its dialog takes keys.
            self.write_wire(now);
            (json!({ "do": action }), start + 1)
        } else {
            let step = match &self.strokes[start].input {
                Input::Character(_) => Value::Null,
                Input::Paste(text) if !text.is_empty() => json!({ "paste": text }),
                Input::Key(name) => json!({ "press": name }),
                Input::Resize(size) => {
                    json!({ "resize": { "cols": size.cols, "rows": size.rows } })
                }
                Input::ReleaseModel => {
                    self.write_wire(now);
                    self.lines.push(Line::Step(json!("release_model")));
                    return start + 1;
                }
                Input::Click => {
                    return self.leave_out(start, "The mouse was used here, and is not recorded.");
                }
                _ => {
                    return self.leave_out(
                        start,
                        "A key that `press` has no name for is left out here.",
                    );
                }
            };
            self.write_waits(now, true);
            if step.is_null() {
                self.typing_at(start)
            } else {
                (step, start + 1)
            }
        };
        self.note_typing(start..end);
        // A line is marked at its Enter.
        let ends_line = self.strokes[end - 1].input.is_key("enter");
        self.mark = Arc::clone(self.before(if ends_line { end - 1 } else { start }));
        self.push_input(step);
        end
    }

    fn leave_out(&mut self, index: usize, why: &'static str) -> usize {
        if !matches!(self.lines.last(), Some(Line::Comment(last)) if *last == why) {
            self.lines.push(Line::Comment(why));
        }
        index + 1
    }

    fn push_input(&mut self, step: Value) {
        if let Some(Line::Step(last)) = self.lines.last_mut()
            && let Some(keys) = last.get_mut("press")
        {
            let mut all = keys
                .as_array()
                .cloned()
                .unwrap_or_else(|| vec![keys.clone()]);
            if all.last().is_some_and(|key| key == "esc") && !self.witness.has_profile {
                // Or the program would read both as one key with Alt.
                self.lines.push(Line::Step(json!({ "pause": "200ms" })));
            } else if let Some(key) = step.get("press") {
                all.push(key.clone());
                *keys = all.into();
                return;
            }
        }
        self.lines.push(Line::Step(step));
    }

    fn note_typing(&mut self, range: Range<usize>) {
        let typed = &mut self.witness.typed;
        for stroke in &self.strokes[range.clone()] {
            match &stroke.input {
                Input::Character(c) => typed.extend(c.to_lowercase()),
                Input::Paste(text) => *typed += &text.to_lowercase(),
                _ => typed.push('\n'),
            }
        }
        // A line that was corrected shows as it never was typed.
        let line_start = self.strokes[..range.start]
            .iter()
            .rposition(|it| !edits_line(&it.input));
        let line = &self.strokes[line_start.map_or(0, |at| at + 1)..range.end];
        if line.iter().any(|stroke| stroke.input.is_key("backspace")) {
            *typed += &format!("\n{}\n", edited(line).to_lowercase());
        }
    }

    /// A line from here whose Enter brought it to the model, and the stroke after that Enter.
    fn prompt_at(&self, start: usize) -> Option<(String, usize)> {
        let rest = &self.strokes[start..];
        let enter = start + rest.iter().position(|it| !edits_line(&it.input))?;
        let text = edited(&self.strokes[start..enter]);
        let later_enter =
            (enter + 1..self.strokes.len()).find(|at| self.strokes[*at].input.is_key("enter"));
        let until = self
            .before(later_enter.unwrap_or(self.strokes.len()))
            .journal;
        let is_prompt = self.witness.takes_prompts
            && self.strokes[enter].input.is_key("enter")
            && !rest[0].input.is_key("backspace")
            && self
                .witness
                .reached_model(&text, self.before(enter).journal, until);
        is_prompt.then(|| (text, enter + 1))
    }

    /// The profile's action, if this stroke alone answered a request for approval.
    fn answer_at(&self, index: usize) -> Option<&'static str> {
        let profile = self.asker?;
        let (now, next) = (self.before(index).journal, self.before(index + 1).journal);
        let key: Key = match &self.strokes[index].input {
            Input::Character(c) => Key::character(*c),
            Input::Key(name) => name.parse().ok()?,
            _ => return None,
        };
        let action = if self.witness.has_call(now, next) {
            "approve"
        } else {
            "deny"
        };
        let is_usual = profile.action(action).ok()?.iter().any(
            |it| matches!(it, Move::Press(own) | Move::Repeat { press: own, .. } if *own == key),
        );
        let is_default = action == "approve" && self.strokes[index].input.is_key("enter");
        let is_answer = self.witness.awaits_approval(self.covered, now) && (is_usual || is_default);
        is_answer.then_some(action)
    }

    /// The characters from here that belong together, with their Enter.
    fn typing_at(&mut self, start: usize) -> (Value, usize) {
        let characters = self.strokes[start..]
            .iter()
            .map_while(|stroke| match stroke.input {
                Input::Character(c) => Some(c),
                _ => None,
            });
        let run: Vec<_> = characters.collect();
        let (then, run_end) = (self.before(start), start + run.len());
        let head: String = run.iter().take(ECHO_HEAD).collect();
        let times = |moment: &Moment| moment.rendered.matches(head.trim()).count();
        let is_line = run.len() > 1 && times(self.before(run_end)) > times(then);
        // Keys that are no line, such as `y` in a dialog, part where the client has reacted.
        let typed_before = self.witness.typed.len();
        self.note_typing(start..run_end);
        let has_reacted = |at: &usize| {
            let now = self.before(*at);
            let shows = || !self.witness.on_screen(then, now).is_empty();
            let sends = || !self.witness.on_wire(then.journal, now.journal).is_empty();
            !Arc::ptr_eq(now, self.before(at - 1)) && (shows() || sends())
        };
        let parting = (start + 1..=run_end).filter(|_| !is_line).find(has_reacted);
        self.witness.typed.truncate(typed_before);

        let mut end = parting.unwrap_or(run_end);
        let mut text: String = run[..end - start].iter().collect();
        if parting.is_none()
            && self
                .strokes
                .get(end)
                .is_some_and(|it| it.input.is_key("enter"))
        {
            text.push('\r');
            end += 1;
        } else if text.ends_with("\\r") || text.ends_with("\\n") {
            // `type` would take this for a misspelt Enter.
            text.pop();
            end -= 1;
        }
        (json!({ "type": text }), end)
    }

    fn write_wire(&mut self, now: &Moment) {
        let steps = self.witness.on_wire(self.covered, now.journal);
        self.lines.extend(steps.into_iter().map(Line::Step));
        self.covered = now.journal;
    }

    /// `must_wait` is false if the step that follows needs no sign that the client is ready for it.
    fn write_waits(&mut self, now: &Moment, must_wait: bool) {
        let witness = &self.witness;
        let said = witness.said(self.covered, &self.mark, now);
        let turn_ended = witness.has_profile && witness.turn_ended(self.covered, now.journal);
        // Before the first input, the profile's `ready` has waited.
        let is_settled = turn_ended || witness.has_profile && self.lines.is_empty();
        let mut shown = Vec::from_iter(said);
        if !is_settled {
            let on_screen = witness.on_screen(&self.mark, now);
            shown.extend(
                self.choose(&on_screen, shown.is_empty())
                    .into_iter()
                    .cloned(),
            );
        }
        shown.dedup_by(|a, b| is_in(&a.text, &b.text) || is_in(&b.text, &a.text));
        self.write_wire(now);

        let gone = self.in_view.take_if(|text| count(text, &now.screen) == 0);
        match (shown.last(), gone) {
            (Some(last), _) => self.in_view = Some(last.text.clone()),
            (None, Some(text)) if !is_settled => {
                self.lines.push(Line::Step(json!({ "expect_gone": text })))
            }
            _ => {}
        }
        self.lines.extend(shown.into_iter().map(Line::Shown));
        if turn_ended && must_wait {
            self.lines.push(Line::Step(json!("expect_idle")));
        }
    }

    /// The line that says most, and the last, after which a program usually waits for keys.
    fn choose<'s>(&self, shown: &'s [Shown], wants_content: bool) -> Vec<&'s Shown> {
        let names_case = |it: &Shown| {
            let mut words = it.text.split(|c: char| !c.is_alphanumeric());
            words.any(|word| self.witness.names.iter().any(|name| name == word))
        };
        if self.witness.has_profile {
            // A client's last lines are a footer, with tips that change.
            let best = shown
                .iter()
                .rev()
                .max_by_key(|it| (names_case(it), !it.is_repeat, it.text.len() > 8));
            return Vec::from_iter(best);
        }
        let Some((last, rest)) = shown.split_last() else {
            return Vec::new();
        };
        let content = rest.iter().max_by_key(|it| (names_case(it), it.text.len()));
        content
            .filter(|_| wants_content)
            .into_iter()
            .chain([last])
            .collect()
    }

    fn write_end(&mut self) {
        let session = self.session;
        let has_exited = matches!(session.ending, Ending::Exited(_));
        // A client's parting words are about its session, and differ each time.
        if has_exited
            && self.witness.has_profile
            && self
                .witness
                .said(self.covered, &self.mark, &session.last)
                .is_none()
        {
            self.write_wire(&session.last);
        } else {
            self.write_waits(&session.last, !has_exited);
        }
        let exit = match session.ending {
            Ending::Exited(Exit::Code(code)) => json!(code),
            Ending::Exited(Exit::Signal(number)) => {
                let name = nix::sys::signal::Signal::try_from(number).map(|it| it.as_str());
                json!({ "signal": name.map_or(number.to_string(), Into::into) })
            }
            _ => return,
        };
        self.lines.push(Line::Step(json!({ "expect_exit": exit })));
    }
}

pub(super) fn edits_line(input: &Input) -> bool {
    matches!(input, Input::Character(_) | Input::Paste(_)) || input.is_key("backspace")
}

/// The text that these strokes leave in an input box.
pub(super) fn edited(strokes: &[Stroke]) -> String {
    let mut line = String::new();
    for stroke in strokes {
        match &stroke.input {
            Input::Character(c) => line.push(*c),
            Input::Paste(text) => line += text,
            input if input.is_key("backspace") => drop(line.pop()),
            _ => {}
        }
    }
    line
}
