//! One server's entries in the journal, bounded against floods.

use std::collections::HashMap;
use std::sync::Mutex;

use serde_json::Value;

use super::lock;
use crate::journal::{Event, Gap, Headers, Journal, Lost, ProcessChange, ServerEvent};

/// How many entries of one noisy kind a server records.
const NOISE_ENTRIES: usize = 1_000;
const NOISE_BYTES: usize = 2 << 10;
const SENT_NOTIFICATIONS: usize = 20_000;
const SENT_STRING_BYTES: usize = 64 << 10;

pub struct Recorder {
    pub server: String,
    journal: Journal,
    keeps_long_strings: bool,
    counts: Mutex<HashMap<&'static str, usize>>,
}

impl Recorder {
    pub fn new(server: &str, journal: Journal, keeps_long_strings: bool) -> Self {
        Self {
            server: server.into(),
            journal,
            keeps_long_strings,
            counts: Mutex::default(),
        }
    }

    pub fn record(&self, event: ServerEvent) {
        self.journal.record(Event::Server {
            server: self.server.clone(),
            event,
        });
    }

    pub fn received(&self, session: u64, message: &Value, headers: &Headers) {
        self.record(ServerEvent::Received {
            session,
            message: message.clone(),
            headers: headers.clone(),
        });
    }

    pub fn sent(&self, session: u64, mut message: Value) {
        let has_room = match message.get("id") {
            None => self.has_room("notification", SENT_NOTIFICATIONS, Lost::ServerMessage),
            Some(Value::Null) => self.has_room("refusal", NOISE_ENTRIES, Lost::ServerMessage),
            Some(_) => true,
        };
        if has_room {
            if !self.keeps_long_strings && shorten_strings(&mut message) {
                let text = format!(
                    "it sent a string of over {} KiB, of which only the start is kept",
                    SENT_STRING_BYTES >> 10
                );
                self.gap(Gap::new(Lost::ServerMessage, text));
            }
            self.record(ServerEvent::Sent { session, message });
        }
    }

    pub fn raw(&self, from_client: bool, bytes: &[u8]) {
        let loss = (bytes.len() > NOISE_BYTES).then(|| {
            format!(
                "only the start is kept of {} bytes that are no message",
                bytes.len()
            )
        });
        self.raw_with_loss(from_client, bytes, loss);
    }

    /// The `start` of a message from the client that is over `limit`.
    pub fn too_large(&self, start: &[u8], limit: usize) {
        let loss = format!(
            "the client sent a message of over {limit} bytes, which is the server's `max_message_size`"
        );
        self.raw_with_loss(true, start, Some(loss));
    }

    fn raw_with_loss(&self, from_client: bool, bytes: &[u8], loss: Option<String>) {
        let (kind, lost) = match from_client {
            true => ("raw input", Lost::ClientMessage),
            false => ("raw output", Lost::ServerMessage),
        };
        if self.has_room(kind, NOISE_ENTRIES, lost) {
            if let Some(loss) = loss {
                self.gap(Gap::new(lost, loss));
            }
            let text = shortened(bytes, NOISE_BYTES);
            self.record(ServerEvent::Raw { from_client, text });
        }
    }

    pub fn violation(&self, rule: &'static str, text: impl AsRef<[u8]>) {
        debug_assert!(super::VIOLATION_RULES.contains(&rule), "{rule}");
        if self.has_room(rule, NOISE_ENTRIES, Lost::Remark) {
            let text = shortened(text.as_ref(), NOISE_BYTES);
            self.record(ServerEvent::Violation {
                rule: rule.into(),
                text,
            });
        }
    }

    /// In runs of whole lines that need no shortening, since the last line of a traceback says most.
    pub fn stderr(&self, chunk: &[u8]) {
        let mut size = 0;
        let lines: Vec<_> = chunk
            .trim_ascii_end()
            .split_inclusive(|byte| *byte == b'\n')
            .collect();
        let runs = lines.chunk_by(|before, next| {
            size += before.len();
            let fits = size + next.len() <= NOISE_BYTES;
            size *= usize::from(fits);
            fits
        });
        runs.for_each(|run| self.remark("stderr", run.concat().trim_ascii_end()));
    }

    pub fn remark(&self, topic: &'static str, text: impl AsRef<[u8]>) {
        self.remark_on(topic, text, Value::Null);
    }

    pub fn remark_on(&self, topic: &'static str, text: impl AsRef<[u8]>, request: Value) {
        if self.has_room(topic, NOISE_ENTRIES, Lost::Remark) {
            let text = shortened(text.as_ref(), NOISE_BYTES);
            self.record(ServerEvent::Remark {
                topic: topic.into(),
                text,
                request,
            });
        }
    }

    pub fn process(&self, pid: u32, change: ProcessChange) {
        self.record(ServerEvent::Process { pid, change });
    }

    fn gap(&self, mut gap: Gap) {
        gap.server = Some(self.server.clone());
        self.journal.record(Event::Gap(gap));
    }

    fn has_room(&self, kind: &'static str, limit: usize, lost: Lost) -> bool {
        let count = *lock(&self.counts)
            .entry(kind)
            .and_modify(|count| *count += 1)
            .or_insert(1);
        if count == limit + 1 {
            let text =
                format!("after {limit} entries, further ones of the kind `{kind}` are left out");
            self.gap(Gap::new(lost, text).ongoing());
        }
        count <= limit
    }
}

fn shortened(bytes: &[u8], limit: usize) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(limit)]);
    if bytes.len() > limit {
        format!("{text}… ({} bytes in all)", bytes.len())
    } else {
        text.into_owned()
    }
}

/// Returns whether there were any to shorten.
fn shorten_strings(value: &mut Value) -> bool {
    let any = |found: bool, value: &mut Value| shorten_strings(value) || found;
    match value {
        Value::String(text) if text.len() > SENT_STRING_BYTES => {
            *text = shortened(text.as_bytes(), NOISE_BYTES);
            true
        }
        Value::Array(values) => values.iter_mut().fold(false, any),
        Value::Object(fields) => fields.values_mut().fold(false, any),
        _ => false,
    }
}
