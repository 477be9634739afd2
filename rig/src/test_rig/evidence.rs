//! What a failure shows, and what is saved of a run.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write as _};
use std::path::Path;

use mcp_rig_servers::journal::{Entry, Event, ProcessChange, ServerEvent};
use serde_json::Value;

use super::TestRig;
use crate::error::{Error, OrSetup, Result, shortened};

const JOURNAL_LINES: usize = 24;
const DETAIL_LINES: usize = 8;
const LINE_WIDTH: usize = 200;

impl TestRig {
    /// A failed expectation, with the screen and the end of the journal.
    pub(crate) fn failure(&self, message: String) -> Error {
        let mut evidence = String::from("screen:\n");
        let screen = self.secrets.mask(&self.screen());
        let mut rows: Vec<_> = screen.lines().collect();
        rows.dedup_by(|a, b| a.is_empty() && b.is_empty());
        for row in if rows.is_empty() {
            vec!["(blank)"]
        } else {
            rows
        } {
            let _ = writeln!(evidence, "  | {row}");
        }
        let lines: Vec<_> = self
            .journal
            .entries()
            .iter()
            .rev()
            .filter_map(|it| self.describe(it))
            .take(JOURNAL_LINES)
            .collect();
        if !self.fixtures.is_empty() || self.model.is_some() {
            evidence += "last events (-> from the client, <- to it):\n";
            for line in lines.iter().rev() {
                let _ = writeln!(evidence, "  {line}");
            }
        }
        Error::failed(self.secrets.mask(&message)).with_evidence(evidence.trim_end().to_owned())
    }

    pub(super) fn with_details(
        &self,
        error: Error,
        heading: &str,
        details: impl IntoIterator<Item = String>,
    ) -> Error {
        let mut details: Vec<_> = details.into_iter().collect();
        details.dedup();
        if details.is_empty() {
            return error;
        }
        let skipped = details.len().saturating_sub(DETAIL_LINES);
        let more = (skipped > 0).then(|| format!("({skipped} earlier ones)"));
        let lines = more.iter().chain(&details[skipped..]);
        lines.fold(error.with_line(&format!("{heading}:")), |error, line| {
            error.with_line(&format!("  {}", self.secrets.mask(line)))
        })
    }

    fn describe(&self, entry: &Entry) -> Option<String> {
        let text = match &entry.event {
            Event::Server { server, event, .. } => {
                format!("{server} {}", describe_server_event(event)?)
            }
            Event::Model(event) => format!("model {event}"),
            Event::Note { topic, text, .. } if topic != "isolation" => format!("{topic} {text}"),
            _ => return None,
        };
        // Masked before it is cut, or the start of a secret could stay.
        let text = shortened(&self.secrets.mask(&text), LINE_WIDTH).replace('\n', " ");
        Some(format!("{:7.3}s {text}", entry.at.as_secs_f64()))
    }

    /// Writes `screen.txt`, `output.txt`, `terminal.cast` and `journal.jsonl` into `folder`.
    /// It replaces no file.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result {
        let folder = folder.as_ref();
        let create = |name| File::create_new(folder.join(name)).map(BufWriter::new);
        let write_text = |name, text: &str| {
            let mut file = create(name)?;
            file.write_all(self.secrets.mask(text).as_bytes())?;
            file.flush()
        };
        let save = || {
            fs::create_dir_all(folder)?;
            write_text("screen.txt", &(self.screen() + "\n"))?;
            let mut lines = String::new();
            for entry in self.journal.entries() {
                lines += &(serde_json::to_string(&entry)? + "\n");
            }
            write_text("journal.jsonl", &lines)?;
            let state = self.terminal.state();
            write_text("output.txt", &state.recording.plain())?;
            state
                .recording
                .write_cast(create("terminal.cast")?, &self.secrets)?;
            io::Result::Ok(())
        };
        save().or_setup(format_args!("save the recording in {}", folder.display()))
    }
}

fn describe_server_event(event: &ServerEvent) -> Option<String> {
    Some(match event {
        ServerEvent::Received { message, .. } => format!("-> {}", describe_message(message)),
        ServerEvent::Sent { message, .. } => format!("<- {}", describe_message(message)),
        ServerEvent::Raw {
            from_client, text, ..
        } => format!(
            "{} not JSON-RPC: {text:?}",
            if *from_client { "->" } else { "<-" }
        ),
        ServerEvent::Http {
            method,
            path,
            status,
            ..
        } if *status >= 300 || method != "POST" => {
            format!("HTTP {method} {path}: {status}")
        }
        ServerEvent::Process { pid, change, .. } => match change {
            ProcessChange::Started => format!("process {pid} started"),
            ProcessChange::InputClosed => format!("process {pid} had its input closed"),
            ProcessChange::Signal(name) => format!("process {pid} got {name}"),
            ProcessChange::Exited(Some(code)) => format!("process {pid} exited with code {code}"),
            _ => format!("process {pid} was killed"),
        },
        ServerEvent::Fault { index, text, .. } => format!("fault {}: {text}", index + 1),
        ServerEvent::Violation { rule, text, .. } => format!("violation {rule}: {text}"),
        ServerEvent::Remark { topic, text, .. } => format!("{topic}: {text}"),
        _ => return None,
    })
}

fn describe_message(message: &Value) -> String {
    let id = message
        .get("id")
        .map(|id| format!(" #{id}"))
        .unwrap_or_default();
    match (
        message["method"].as_str(),
        message.get("result"),
        message.get("error"),
    ) {
        (Some(method), ..) => format!(
            "{method}{id} {}",
            message
                .get("params")
                .map(Value::to_string)
                .unwrap_or_default()
        ),
        (_, Some(result), _) => format!("result{id} {result}"),
        (_, _, Some(error)) => format!("error{id} {error}"),
        _ => message.to_string(),
    }
}
