//! How much the journal holds.
//!
//! A client in a loop sends many large messages. Honest work is either many small ones, or a few
//! that are very large. So large entries have a tight limit that spares the largest few.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::{Entry, Event, FrontEvent, Headers, ServerEvent};
use crate::model::{ModelEvent, OfferedTool, Request, ToolResult};

const MOST_ENTRIES: usize = 1_500_000;
const MOST_BYTES: usize = 1536 << 20;
const LARGE_ENTRY: usize = 8 << 10;
const MOST_LARGE_BYTES: usize = 128 << 20;
const SPARED_ENTRIES: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Room {
    entries: usize,
    bytes: usize,
    /// Of the large entries that are not spared.
    large_bytes: usize,
    spared: BinaryHeap<Reverse<usize>>,
}

impl Room {
    /// Makes room for an entry, or names the limit that it is over.
    pub fn take(&mut self, size: usize) -> Result<(), String> {
        self.entries += 1;
        self.bytes += size;
        if size > LARGE_ENTRY {
            self.spared.push(Reverse(size));
        }
        if self.spared.len() > SPARED_ENTRIES {
            self.large_bytes += self.spared.pop().map_or(0, |smallest| smallest.0);
        }
        if self.large_bytes > MOST_LARGE_BYTES {
            Err(format!("{} MiB of large messages", MOST_LARGE_BYTES >> 20))
        } else if self.bytes > MOST_BYTES {
            Err(format!("{} MiB", MOST_BYTES >> 20))
        } else if self.entries > MOST_ENTRIES {
            Err(format!("{MOST_ENTRIES} entries"))
        } else {
            Ok(())
        }
    }
}

/// Says what filled the journal, which `last` found full at the time `now`.
pub(super) fn explain(entries: &[Arc<Entry>], last: &Event, now: Duration, limit: &str) -> String {
    const NOUNS: [&str; 4] = [
        "model request",
        "MCP message",
        "HTTP request",
        "gateway message",
    ];
    let (mut counts, mut began) = ([0; NOUNS.len()], now);
    let events = entries.iter().map(|entry| (entry.at, &entry.event));
    for (at, event) in events.chain([(now, last)]) {
        let kind = match event {
            Event::Model(ModelEvent::Request(_)) => 0,
            Event::Server {
                event: ServerEvent::Received { .. },
                ..
            } => 1,
            Event::Server {
                event: ServerEvent::Http { .. },
                ..
            }
            | Event::Model(ModelEvent::Http { .. }) => 2,
            Event::Front(FrontEvent::Received { .. }) => 3,
            _ => continue,
        };
        counts[kind] += 1;
        began = began.min(at);
    }
    let sent: Vec<_> = (counts.iter().zip(NOUNS))
        .filter(|(count, _)| **count > 0)
        .map(|(count, noun)| format!("{count} {noun}{}", if *count == 1 { "" } else { "s" }))
        .collect();
    let what = match sent.is_empty() {
        true => format!(
            "{} events happened in {:.1} s",
            entries.len(),
            now.as_secs_f64()
        ),
        false => format!(
            "the client sent {} in {:.1} s",
            sent.join(" and "),
            (now - began).as_secs_f64()
        ),
    };
    format!("{what}, which is over the journal's limit of {limit}")
}

/// An estimate of the memory that an entry takes. Parsed JSON can take twenty times its text.
pub(super) fn size_of(event: &Event) -> usize {
    let content = match event {
        Event::Server { server, event } => text(server) + server_event(event),
        Event::Model(ModelEvent::Request(it)) => request(it),
        Event::Model(ModelEvent::Reply {
            text: said, calls, ..
        }) => {
            text(said)
                + list(calls, |call| {
                    text(&call.id) + text(&call.name) + json(&call.arguments)
                })
        }
        Event::Front(FrontEvent::Sent { message, .. } | FrontEvent::Received { message, .. }) => {
            json(message)
        }
        Event::Front(FrontEvent::Http { path, body, .. }) => text(path) + text(body),
        Event::Model(ModelEvent::Failure { text: it } | ModelEvent::Http { path: it, .. })
        | Event::Front(
            FrontEvent::SentRaw { text: it, .. }
            | FrontEvent::Lost { text: it }
            | FrontEvent::Violation { text: it },
        )
        | Event::Note { text: it, .. } => text(it),
        Event::Gap(gap) => text(&gap.text),
    };
    block(std::mem::size_of::<Entry>()) + content
}

fn server_event(event: &ServerEvent) -> usize {
    match event {
        ServerEvent::Received {
            message,
            headers: all,
            ..
        } => json(message) + headers(all),
        ServerEvent::Sent { message, .. } => json(message),
        ServerEvent::Http {
            path, headers: all, ..
        } => text(path) + headers(all),
        ServerEvent::Raw { text: it, .. }
        | ServerEvent::Fault { text: it, .. }
        | ServerEvent::Violation { text: it, .. } => text(it),
        ServerEvent::Remark {
            text: it, request, ..
        } => text(it) + json(request),
        ServerEvent::Connected { .. }
        | ServerEvent::Disconnected { .. }
        | ServerEvent::Process { .. } => 0,
    }
}

fn request(request: &Request) -> usize {
    let tool = |tool: &OfferedTool| {
        text(&tool.name)
            + tool.description.as_deref().map_or(0, text)
            + tool.schema.as_ref().map_or(0, json)
    };
    let result =
        |result: &ToolResult| text(&result.text) + list(&result.images, |image| text(&image.data));
    json(&request.body)
        + headers(&request.headers)
        + text(&request.path)
        + text(&request.system)
        + list(&request.tools, tool)
        + list(&request.named, tool)
        + list(&request.new_user_texts, |it| text(it))
        + list(&request.new_tool_results, result)
        + list(&request.stray_tool_results, result)
}

fn json(value: &Value) -> usize {
    /// A hash, a key, a value, and a place in the index.
    const FIELD: usize = 17 + std::mem::size_of::<(String, Value)>();
    match value {
        Value::String(it) => text(it),
        Value::Array(values) => list(values, json),
        Value::Object(fields) if !fields.is_empty() => {
            // A map grows by doubling, and is never full.
            let places = (fields.len() + 1).next_power_of_two().max(4) - 1;
            let content = fields.iter().map(|(key, value)| text(key) + json(value));
            block(places * FIELD) + content.sum::<usize>()
        }
        _ => 0,
    }
}

fn headers(headers: &Headers) -> usize {
    // The nodes of the tree are about half full.
    const PAIR: usize = 2 * std::mem::size_of::<(String, String)>();
    headers
        .iter()
        .map(|(name, value)| PAIR + text(name) + text(value))
        .sum()
}

fn list<T>(items: &Vec<T>, content: impl Fn(&T) -> usize) -> usize {
    block(items.capacity() * std::mem::size_of::<T>()) + items.iter().map(content).sum::<usize>()
}

fn text(text: &str) -> usize {
    block(text.len())
}

/// What an allocator takes for this many bytes.
fn block(bytes: usize) -> usize {
    match bytes {
        0 => 0,
        _ => (bytes + 8).next_multiple_of(16).max(32),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::journal::{Journal, Lost};

    fn received(message: Value) -> Event {
        let event = ServerEvent::Received {
            session: 1,
            message,
            headers: Headers::new(),
        };
        Event::Server {
            server: "s".into(),
            event,
        }
    }

    /// How many entries of this size fit.
    fn capacity(size: usize) -> usize {
        let mut room = Room::default();
        std::iter::repeat_with(|| room.take(size))
            .take_while(Result::is_ok)
            .count()
    }

    #[test]
    fn many_small_messages_and_a_few_huge_ones_fit_but_a_loop_does_not() {
        let ping = json!({ "jsonrpc": "2.0", "id": 1, "method": "ping", "params": {} });
        assert!(capacity(size_of(&received(ping))) > 2 * 200_000);
        assert!(capacity(16 << 20) >= 16);
        assert!(capacity(250 << 20) >= 5);
        assert!(capacity(200_000) * 200_000 < 140 << 20);
        assert_eq!(capacity(1), MOST_ENTRIES);
    }

    #[test]
    fn structure_counts_as_well_as_text() {
        let values = Value::from(vec![json!({ "a": 1 }); 1000]);
        assert!(json(&values) > 30 * values.to_string().len());
    }

    #[test]
    fn a_full_journal_says_why_and_takes_only_notes() {
        let (journal, message) = (Journal::new(), Value::from("x".repeat(1 << 20)));
        let mut sent = 0;
        while journal.overflow().is_none() {
            journal.record(received(message.clone()));
            sent += 1;
        }
        let cause = journal.overflow().unwrap();
        assert!(
            cause.starts_with(&format!("the client sent {sent} MCP messages in ")),
            "{cause}"
        );
        journal.record(received(json!({})));
        journal.note("step", "last");
        let last = journal.since(sent - 1);
        assert!(matches!(&last[0].event, Event::Gap(gap) if gap.lost == Lost::Everything));
        assert!(matches!(last[1].event, Event::Note { .. }));
        assert_eq!((last.len(), journal.since(sent + 5).len()), (2, 0));
    }
}
