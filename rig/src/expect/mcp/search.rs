//! Finding what an expectation describes in the journal.

use std::collections::HashSet;
use std::sync::Arc;

use mcp_rig_servers::journal::{Entry, Event, Headers, ProcessChange, ServerEvent};
use serde_json::{Value, json};

use super::{ConnectionChange, Fields, McpExpectation, ProcessEvent, Subset};
use crate::error::signal_number;

/// How much longer than the first gap the last must be, so that jitter is not taken for backoff.
const LEAST_GROWTH: f64 = 1.5;

/// The entries that match and that no other expectation has taken, by their place in the journal.
pub(crate) struct Tally {
    pub matches: Vec<usize>,
    /// Why the entries of the right kind do not match.
    pub near_misses: Vec<String>,
}

impl McpExpectation {
    pub(crate) fn tally(&self, journal: &[Arc<Entry>], taken: &HashSet<usize>) -> Tally {
        self.0.tally(self.0.server.as_deref(), journal, taken)
    }

    /// Which limit the journal breaks. `mine` is how many entries this expectation has already taken.
    pub(crate) fn excess(
        &self,
        journal: &[Arc<Entry>],
        taken: &HashSet<usize>,
        mine: usize,
    ) -> Option<String> {
        let none = HashSet::new();
        if let Some(earlier) = self
            .0
            .after
            .as_ref()
            .filter(|earlier| earlier.0.first(self.0.server.as_deref(), journal).is_none())
        {
            return Some(format!("expected {self}, but there was no {earlier}"));
        }
        let seen = mine
            + self
                .tally(journal, if self.0.absent { &none } else { taken })
                .matches
                .len();
        if self.count().max.is_some_and(|max| seen > max) {
            return Some(format!("expected {self}, but there were {seen}"));
        }
        let (limit, peak) = (self.0.most_open?, self.0.peak_open(journal));
        (peak > limit).then(|| {
            format!("expected at most {limit} connections open at once, but there were {peak}")
        })
    }

    /// Which rule the pauses between these entries break.
    pub(crate) fn wrong_gaps(&self, journal: &[Arc<Entry>], entries: &[usize]) -> Option<String> {
        let rules = self.0.gaps.as_ref()?;
        let gaps: Vec<_> = entries
            .windows(2)
            .map(|pair| journal[pair[1]].at - journal[pair[0]].at)
            .collect();
        let expected = if let Some(min) = rules.min.filter(|min| gaps.iter().any(|gap| gap < min)) {
            format!("of at least {min:?}")
        } else if let Some(max) = rules.max.filter(|max| gaps.iter().any(|gap| gap > max)) {
            format!("of at most {max:?}")
        } else if rules.growing && *gaps.last()? < gaps[0].mul_f64(LEAST_GROWTH) {
            format!("that grow, the last to {LEAST_GROWTH} times the first")
        } else {
            return None;
        };
        Some(format!(
            "expected gaps {expected}, but they were {gaps:.0?}"
        ))
    }
}

impl Fields {
    fn first(&self, usual_server: Option<&str>, journal: &[Arc<Entry>]) -> Option<usize> {
        self.tally(
            self.server.as_deref().or(usual_server),
            journal,
            &HashSet::new(),
        )
        .matches
        .first()
        .copied()
    }

    fn tally(&self, server: Option<&str>, journal: &[Arc<Entry>], taken: &HashSet<usize>) -> Tally {
        let mut tally = Tally {
            matches: Vec::new(),
            near_misses: Vec::new(),
        };
        let start = self.after.as_ref().map_or(0, |earlier| {
            earlier
                .0
                .first(server, journal)
                .map_or(journal.len(), |first| first + 1)
        });
        for (index, entry) in journal.iter().enumerate() {
            let Event::Server {
                server: name,
                event,
                ..
            } = &entry.event
            else {
                continue;
            };
            if server.is_some_and(|server| server != name)
                || !self.is_kind(name, event, &journal[..index])
            {
                continue;
            }
            match self.difference(event) {
                Some(difference) => tally.near_misses.push(difference),
                None if index < start => tally
                    .near_misses
                    .push("it came too early for `after`".into()),
                None if taken.contains(&index) => {
                    tally.near_misses.push("an earlier step took it".into())
                }
                None => tally.matches.push(index),
            }
        }
        tally
    }

    fn is_kind(&self, server: &str, event: &ServerEvent, earlier: &[Arc<Entry>]) -> bool {
        match event {
            ServerEvent::Received {
                session, message, ..
            } => {
                (self.is_about_message() || self.headers.is_some() && self.http.is_none())
                    && self
                        .method
                        .as_ref()
                        .is_none_or(|method| message["method"] == **method)
                    && self.response_to.as_ref().is_none_or(|method| {
                        message.get("method").is_none()
                            && asked(server, *session, &message["id"], earlier) == Some(method)
                    })
            }
            ServerEvent::Sent { message, .. } => self
                .sent
                .as_ref()
                .is_some_and(|sent| sent.difference("", Some(message)).is_none()),
            ServerEvent::Http { method, .. } => self.http.as_ref().is_some_and(|http| {
                http.method
                    .as_ref()
                    .is_none_or(|wanted| wanted.eq_ignore_ascii_case(method))
            }),
            ServerEvent::Connected { .. } => self.connection == Some(ConnectionChange::Opened),
            ServerEvent::Disconnected { .. } => self.connection == Some(ConnectionChange::Closed),
            ServerEvent::Process { change, .. } => self
                .process
                .as_ref()
                .is_some_and(|wanted| wanted.is(change)),
            ServerEvent::Fault { index, .. } => self.fault == Some(index + 1),
            ServerEvent::Violation { rule, .. } => self
                .violation
                .as_ref()
                .is_some_and(|it| it == "any" || it == rule),
            ServerEvent::Remark { topic, text, .. } => self.remark.as_ref().is_some_and(|wanted| {
                wanted.topic == *topic
                    && wanted.text.as_ref().is_none_or(|part| text.contains(part))
            }),
            _ => false,
        }
    }

    fn difference(&self, event: &ServerEvent) -> Option<String> {
        let differs = |subset: &Option<Subset>, name, actual: Option<&Value>| {
            subset.as_ref()?.difference(name, actual)
        };
        let headers_differ =
            |headers: &Headers| differs(&self.headers, "headers", Some(&json!(headers)));
        match (event, &self.http) {
            (
                ServerEvent::Received {
                    message, headers, ..
                },
                _,
            ) => differs(&self.params, "params", message.get("params"))
                .or_else(|| differs(&self.result, "result", message.get("result")))
                .or_else(|| differs(&self.error, "error", message.get("error")))
                .or_else(|| differs(&self.message, "message", Some(message)))
                .or_else(|| headers_differ(headers)),
            (
                ServerEvent::Http {
                    path,
                    headers,
                    status,
                    ..
                },
                Some(http),
            ) => {
                let wrong_status = http.status.filter(|wanted| wanted != status);
                differs(&http.path, "path", Some(&json!(path)))
                    .or_else(|| {
                        wrong_status.map(|wanted| format!("the status is {status}, not {wanted}"))
                    })
                    .or_else(|| headers_differ(headers))
            }
            _ => None,
        }
    }

    fn peak_open(&self, journal: &[Arc<Entry>]) -> usize {
        let (mut open, mut peak) = (0_usize, 0);
        for entry in journal {
            match &entry.event {
                Event::Server { server, .. }
                    if self.server.as_ref().is_some_and(|wanted| wanted != server) => {}
                Event::Server {
                    event: ServerEvent::Connected { .. },
                    ..
                } => open += 1,
                Event::Server {
                    event: ServerEvent::Disconnected { .. },
                    ..
                } => open = open.saturating_sub(1),
                _ => {}
            }
            peak = peak.max(open);
        }
        peak
    }
}

/// The method of the server's request that has this id.
fn asked<'a>(server: &str, session: u64, id: &Value, earlier: &'a [Arc<Entry>]) -> Option<&'a str> {
    earlier.iter().rev().find_map(|entry| match &entry.event {
        Event::Server {
            server: name,
            event:
                ServerEvent::Sent {
                    session: sent_in,
                    message,
                    ..
                },
            ..
        } if name == server && *sent_in == session && message.get("id") == Some(id) => {
            message["method"].as_str()
        }
        _ => None,
    })
}

impl ProcessEvent {
    fn is(&self, change: &ProcessChange) -> bool {
        match change {
            ProcessChange::Started => self.0 == "started",
            ProcessChange::InputClosed => self.0 == "input_closed",
            ProcessChange::Exited(_) => self.0 == "exited",
            ProcessChange::Signal(name) => {
                self.0 == "signalled" || signal_number(name) == signal_number(&self.0)
            }
            _ => false,
        }
    }
}
