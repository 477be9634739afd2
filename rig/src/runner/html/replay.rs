//! One run as the page shows it: a timeline of the journal, and the screens that go with it.

use std::sync::Arc;
use std::time::Duration;

use mcp_rig_servers::journal::{Entry, Event, FrontEvent, ServerEvent};
use mcp_rig_servers::model::ModelEvent;
use serde_json::{Value, json};

use super::frames::Film;
use super::store::Store;
use crate::TestRig;
use crate::error::{printable, shortened};
use crate::secrets::Secrets;

/// Of a longer journal, the page has every step, and this many other events from each end.
const EVENTS_FROM_EACH_END: usize = 750;
/// What one run's details may add to the page.
const DETAIL_BYTES: usize = 2 << 20;
const LINE_WIDTH: usize = 200;
/// Of the end of each of the client's logs.
const LOG_BYTES: usize = 50_000;

/// What is taken from a rig before it ends. The slow work on it comes afterwards.
pub(crate) struct Footage {
    /// The client's own, by name, with secrets masked.
    logs: Vec<(String, String)>,
    cast: String,
    entries: Vec<Arc<Entry>>,
    secrets: Secrets,
    end: Duration,
}

impl Footage {
    pub(crate) fn of(rig: &TestRig, with_logs: bool) -> Self {
        Self {
            logs: if with_logs { rig.logs() } else { Vec::new() },
            cast: rig.asciicast(),
            entries: rig.journal().entries(),
            secrets: rig.secrets().clone(),
            end: rig.journal().now(),
        }
    }
}

pub(crate) struct Replay {
    moments: Vec<Moment>,
    omitted: usize,
    film: Film,
    end: f64,
}

struct Moment {
    at: f64,
    lane: &'static str,
    source: String,
    text: String,
    is_trouble: bool,
    details: Value,
}

impl From<Footage> for Replay {
    fn from(footage: Footage) -> Self {
        let count = footage.entries.len();
        let middle = EVENTS_FROM_EACH_END..count.saturating_sub(EVENTS_FROM_EACH_END);
        let mut moments: Vec<_> = (footage.entries.iter().enumerate())
            .filter(|(index, entry)| !middle.contains(index) || lane(&entry.event) == "step")
            .map(|(_, entry)| Moment::new(entry, &footage.secrets))
            .collect();
        let times: Vec<_> = moments.iter().map(|moment| moment.at).collect();
        let omitted = count - moments.len();
        let logs = footage.logs.iter();
        moments.extend(logs.map(|(name, text)| Moment::of_log(name, text, footage.end)));
        Self {
            omitted,
            film: Film::of(&footage.cast, &times, &footage.secrets),
            moments,
            end: seconds(footage.end),
        }
    }
}

impl Replay {
    /// Returns what page/data.js calls a `Replay`.
    pub(super) fn store_in(&self, store: &mut Store) -> Value {
        let limit = store.bytes() + DETAIL_BYTES;
        // Backwards, because a failure is at the end.
        let events = self.moments.iter().rev().map(|moment| {
            let details = (store.bytes() < limit).then(|| store.add_tree(&moment.details));
            json!([
                moment.at,
                moment.lane,
                moment.source,
                moment.text,
                moment.is_trouble,
                details
            ])
        });
        let mut events: Vec<_> = events.collect();
        events.reverse();
        let omitted = (self.omitted > 0).then(|| {
            format!(
                "{} events from the middle of the journal are left out",
                self.omitted
            )
        });
        json!({
            "end": self.end,
            "events": events,
            "frames": self.film.store_in(store),
            "notices": omitted.iter().chain(&self.film.notices).collect::<Vec<_>>(),
        })
    }
}

impl Moment {
    fn of_log(name: &str, text: &str, end: Duration) -> Self {
        let start = text.ceil_char_boundary(text.len().saturating_sub(LOG_BYTES));
        let cut = (start > 0).then(|| format!("({start} earlier bytes are in the kept run)\n"));
        Self {
            at: seconds(end),
            lane: "other",
            source: "log".into(),
            text: printable(name),
            is_trouble: false,
            details: (cut.unwrap_or_default() + &text[start..]).into(),
        }
    }

    fn new(entry: &Entry, secrets: &Secrets) -> Self {
        let line = |text: &str| printable(&shortened(&secrets.mask_drawn(text), LINE_WIDTH));
        let (source, text) = crate::world::describe(&entry.event);
        // A secret of digits can be masked inside a number, and then the details are only text.
        let details = secrets.mask(&json!(entry.event).to_string());
        Self {
            at: seconds(entry.at),
            lane: lane(&entry.event),
            source: line(&source),
            text: line(&text),
            is_trouble: is_trouble(&entry.event),
            details: serde_json::from_str(&details).unwrap_or(details.into()),
        }
    }
}

fn lane(event: &Event) -> &'static str {
    match event {
        Event::Note { topic, .. } if topic == "step" => "step",
        _ if crate::world::is_routine(event) => "routine",
        Event::Server {
            event: ServerEvent::Process { .. },
            ..
        } => "other",
        Event::Server { .. } | Event::Front(_) => "mcp",
        Event::Model(_) => "model",
        _ => "other",
    }
}

fn is_trouble(event: &Event) -> bool {
    match event {
        Event::Server { event, .. } => match event {
            ServerEvent::Received { message, .. } | ServerEvent::Sent { message, .. } => {
                message.get("error").is_some()
            }
            ServerEvent::Http { status, .. } => *status >= 400,
            ServerEvent::Raw { .. } | ServerEvent::Fault { .. } | ServerEvent::Violation { .. } => {
                true
            }
            _ => false,
        },
        Event::Front(FrontEvent::Received { message, .. }) => message.get("error").is_some(),
        Event::Front(FrontEvent::Lost { .. } | FrontEvent::Violation { .. }) => true,
        Event::Front(FrontEvent::Http { status, .. }) => *status >= 400,
        Event::Model(ModelEvent::Reply { status, .. }) => *status >= 400,
        Event::Model(ModelEvent::Failure { .. }) => true,
        _ => false,
    }
}

/// As the asciicast has them, so that the two compare exactly.
fn seconds(at: Duration) -> f64 {
    at.as_micros() as f64 / 1e6
}
