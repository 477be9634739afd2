//! What happened between two inputs, as expectations.

use std::collections::HashSet;
use std::sync::Arc;

use mcp_rig_servers::journal::{Entry, Event, ServerEvent};
use mcp_rig_servers::model::{ModelEvent, Request, RequestKind};
use serde_json::{Map, Value, json};

use super::phrases::{self, core};
use crate::Text;
use crate::authoring::session::Moment;
use crate::secrets::Secrets;

/// What a user causes. A profile's client sends the rest by itself, and not the same in each run.
const CAUSED: [&str; 4] = [
    "tools/call",
    "resources/read",
    "prompts/get",
    "notifications/cancelled",
];

/// Judges what may serve as evidence.
pub(super) struct Witness<'a> {
    pub journal: &'a [Arc<Entry>],
    pub secrets: &'a Secrets,
    /// The case's own text, which is the same in every run.
    pub setup: String,
    /// The names of its servers and of the tools that its model calls.
    pub names: Vec<String>,
    pub has_profile: bool,
    pub takes_prompts: bool,
    /// Whether the model's replies come from a script.
    pub has_script: bool,
    /// Text that a replay did not show.
    pub unsteady: &'a [String],
    /// All that has been typed so far, in lower case.
    pub typed: String,
}

/// Text that came onto the screen.
#[derive(Clone, PartialEq)]
pub(super) struct Shown {
    pub text: String,
    /// It may have been there before, so only another occurrence counts.
    pub is_repeat: bool,
    /// Whether other text could take its place.
    pub has_stand_in: bool,
}

impl Witness<'_> {
    /// The requests that reached a server, and the results that reached the model.
    pub(super) fn on_wire(&self, from: usize, to: usize) -> Vec<Value> {
        let mut seen = HashSet::new();
        let mut steps = Vec::new();
        for (index, entry) in self.journal.iter().enumerate().take(to) {
            if let Some((server, message)) = received(entry)
                && let Some(method) = message["method"].as_str()
            {
                let is_first = seen.insert((server, method));
                let is_own = !self.has_profile && message.get("id").is_some() && method != "ping";
                if index >= from && (CAUSED.contains(&method) || is_own && is_first) {
                    steps.push(self.expect_mcp(server, method, &message["params"]));
                }
            } else if let Some(request) = main_request(entry).filter(|_| index >= from) {
                let results = request.new_tool_results.iter();
                let texts = results.filter_map(|result| self.passed_on(&result.text, index));
                steps.extend(texts.map(|text| json!({ "expect_model": { "tool_result": text } })));
            }
        }
        // What a live model calls differs from run to run.
        steps.retain(|_| self.has_script || !self.has_profile);
        steps
    }

    fn expect_mcp(&self, server: &str, method: &str, params: &Value) -> Value {
        let mut expected = json!({ "server": server, "method": method });
        let kept: Map<_, _> = ["name", "uri", "arguments"]
            .into_iter()
            .filter_map(|key| Some((key.into(), self.foreseen(params.get(key)?)?)))
            .collect();
        if !kept.is_empty() {
            expected["params"] = kept.into();
        }
        json!({ "expect_mcp": expected })
    }

    /// The part of a value that the case or the typing gave.
    fn foreseen(&self, value: &Value) -> Option<Value> {
        let text = match value {
            Value::Object(map) => {
                let entries = map.iter().filter(|(key, _)| !key.starts_with('$'));
                let kept: Map<_, _> = entries
                    .filter_map(|(key, value)| Some((key.clone(), self.foreseen(value)?)))
                    .collect();
                return (!kept.is_empty()).then(|| kept.into());
            }
            Value::Array(_) | Value::Null => return None,
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let is_given = is_in(&text, &self.setup) || is_in(&text, &self.typed);
        (is_given && self.is_writable(&text)).then(|| value.clone())
    }

    /// Words of a server's earlier answer that are in this result.
    fn passed_on(&self, result: &str, before: usize) -> Option<String> {
        let blocks = self.journal[..before]
            .iter()
            .rev()
            .filter_map(|entry| match &entry.event {
                Event::Server {
                    event: ServerEvent::Sent { message, .. },
                    ..
                } => message["result"]["content"].as_array(),
                _ => None,
            });
        let lines = blocks
            .flatten()
            .filter_map(|block| block["text"].as_str()?.lines().next());
        lines
            .flat_map(|line| match is_in(line, &self.setup) {
                true => phrases::runs(line, |word| self.is_writable(word)),
                false => phrases::steady(line, |word| !self.is_writable(word)),
            })
            .find(|phrase| is_in(phrase, result))
    }

    /// The end of what the model last said in this part of the journal, if it showed.
    pub(super) fn said(&self, from: usize, then: &Moment, now: &Moment) -> Option<Shown> {
        let said = self.journal[from..now.journal]
            .iter()
            .rev()
            .find_map(|entry| match &entry.event {
                Event::Model(ModelEvent::Reply {
                    turn: Some(_),
                    text,
                    ..
                }) if !text.is_empty() => Some(text),
                _ => None,
            })?;
        let keeps = |word: &str| self.is_writable(word) && !word.contains(['*', '`', '#']);
        let lines = said.lines().rev().filter(|_| self.has_script);
        let phrases = lines.flat_map(|line| {
            [
                phrases::runs(line, keeps),
                phrases::runs(line, |it| keeps(it) && !self.is_echo(it)),
            ]
            .concat()
        });
        self.first_new(phrases, then, now)
    }

    /// For each line that is new on the screen, top first, its best phrase.
    pub(super) fn on_screen(&self, then: &Moment, now: &Moment) -> Vec<Shown> {
        let is_barred = |word: &str| self.is_echo(word) || !self.is_writable(word);
        let times =
            |moment: &Moment, line: &str| moment.rendered.lines().filter(|it| *it == line).count();
        let lines = now.screen.lines().filter(|line| {
            // A client's timers stand beside words that it draws by lot.
            let is_passing =
                phrases::is_passing(line) || self.has_profile && phrases::is_measured(line);
            // A prompt comes back as it was, and the one before it may not have had its echo yet.
            let is_last = now.screen.trim_end().ends_with(line.trim_end());
            !is_passing && (is_last || !now.is_whole || times(now, line) > times(then, line))
        });
        let mut shown: Vec<_> = lines
            .filter_map(|line| self.first_new(phrases::steady(line, is_barred), then, now))
            .collect();
        let has_choice = shown.iter().any(|it| it.text != shown[0].text);
        shown
            .iter_mut()
            .for_each(|it| it.has_stand_in |= has_choice);
        shown
    }

    fn first_new(
        &self,
        phrases: impl IntoIterator<Item = String>,
        then: &Moment,
        now: &Moment,
    ) -> Option<Shown> {
        let mut usable = phrases.into_iter().filter_map(|text| {
            let pattern = Text::new(&text).compile().ok()?;
            let before = pattern.count(&then.rendered);
            let is_usable = pattern.count(&now.rendered) > before
                && is_in(&text, &now.screen)
                && !pattern.is_in(&self.typed)
                && self.is_writable(&text)
                && !self.unsteady.contains(&text);
            is_usable.then_some(Shown {
                text,
                is_repeat: before > 0 || !then.is_whole,
                has_stand_in: false,
            })
        });
        let mut best = usable.next()?;
        best.has_stand_in = usable.any(|other| other.text != best.text);
        Some(best)
    }

    /// Whether the last thing that the model did in this part of the journal was to end a turn.
    pub(super) fn turn_ended(&self, from: usize, to: usize) -> bool {
        matches!(
            self.last_word(from, to),
            Some(ModelEvent::Reply {
                ends_turn: true,
                ..
            })
        )
    }

    /// Whether the model has made one call in this part of the journal, which no server has got.
    pub(super) fn awaits_approval(&self, from: usize, to: usize) -> bool {
        let Some(reply @ ModelEvent::Reply { calls, .. }) = self.last_word(from, to) else {
            return false;
        };
        let is_reply =
            |it: &Arc<Entry>| matches!(&it.event, Event::Model(own) if std::ptr::eq(own, reply));
        let at = self.journal.iter().position(is_reply).unwrap_or(from);
        calls.len() == 1 && !self.has_call(at, to)
    }

    pub(super) fn has_call(&self, from: usize, to: usize) -> bool {
        let mut messages = self.journal[from..to]
            .iter()
            .filter_map(|entry| received(entry));
        messages.any(|(_, message)| message["method"] == "tools/call")
    }

    pub(super) fn reached_model(&self, text: &str, from: usize, to: usize) -> bool {
        let requests = self.journal[from..to]
            .iter()
            .filter_map(|entry| main_request(entry));
        requests
            .flat_map(|request| &request.new_user_texts)
            .any(|brought| is_in(text, brought))
    }

    fn last_word(&self, from: usize, to: usize) -> Option<&ModelEvent> {
        self.journal[from..to]
            .iter()
            .rev()
            .find_map(|entry| match &entry.event {
                Event::Model(
                    event @ (ModelEvent::Reply { kind, .. }
                    | ModelEvent::Request(Request { kind, .. })),
                ) if !matches!(kind, RequestKind::Side(_)) => Some(event),
                _ => None,
            })
    }

    /// A whole word of the typing, a part of one, or one with something joined to it.
    fn is_echo(&self, word: &str) -> bool {
        let word = core(word).to_lowercase();
        let mut typed = self.typed.split_whitespace().map(core);
        !word.is_empty()
            && typed
                .any(|typed| typed.starts_with(&word) || typed.len() > 2 && word.ends_with(typed))
    }

    fn is_writable(&self, text: &str) -> bool {
        !text.contains("{{") && self.secrets.mask(text) == text
    }
}

/// As whole words, by the rules of `expect_text`.
pub(super) fn count(text: &str, within: &str) -> usize {
    Text::new(text)
        .word()
        .compile()
        .map_or(0, |pattern| pattern.count(within))
}

pub(super) fn is_in(text: &str, within: &str) -> bool {
    count(text, within) > 0
}

fn received(entry: &Entry) -> Option<(&str, &Value)> {
    match &entry.event {
        Event::Server {
            server,
            event: ServerEvent::Received { message, .. },
            ..
        } => Some((server, message)),
        _ => None,
    }
}

fn main_request(entry: &Entry) -> Option<&Request> {
    match &entry.event {
        Event::Model(ModelEvent::Request(request))
            if request.kind == RequestKind::Main && request.refusal.is_none() =>
        {
            Some(request)
        }
        _ => None,
    }
}
