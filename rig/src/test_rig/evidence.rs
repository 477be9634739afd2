//! What a failure shows, and what is saved of a run.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write as _};
use std::path::Path;

use mcp_rig_servers::journal::{Entry, Event, ProcessChange, ServerEvent};
use serde::Serialize;
use serde_json::Value;

use super::TestRig;
use crate::Exit;
use crate::error::{Error, OrSetup, Reason, Result, one_line, shortened};
use crate::secrets::Secrets;

const JOURNAL_LINES: usize = 24;
const DETAIL_LINES: usize = 8;
const LINE_WIDTH: usize = 200;

impl TestRig {
    /// A failed expectation, with the screen and the end of the journal.
    pub(crate) fn failure(&self, message: String) -> Error {
        let mut evidence = String::from("screen:\n");
        let screen = self.secrets.mask_drawn(&self.screen());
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
            .filter(|entry| !Self::is_routine(&entry.event))
            .map(|entry| self.journal_line(entry))
            .take(JOURNAL_LINES)
            .collect();
        if !self.fixtures.is_empty() || self.model.is_some() || self.gateway.is_some() {
            evidence += "last events (-> from the client, <- to it):\n";
            for line in lines.iter().rev() {
                let _ = writeln!(evidence, "  {line}");
            }
        }
        let crash = self.exit().filter(|exit| match exit {
            Exit::Code(code) => *code != 0 && !self.end_is_expected,
            Exit::Signal(number) => !self.signals_meant.contains(number),
        });
        Error::failed(self.secrets.mask_drawn(&message))
            .because(crash.map_or(Reason::Unmet, Reason::Crashed))
            .with_evidence(evidence.trim_end().to_owned())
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
            error.with_line(&format!("  {}", one_line(&self.secrets.mask_drawn(line))))
        })
    }

    fn journal_line(&self, entry: &Entry) -> String {
        let (source, text) = Self::describe(&entry.event);
        // Masked before it is cut, or the start of a secret could stay.
        let text = self.secrets.mask_drawn(&format!("{source} {text}"));
        let text = shortened(&text, LINE_WIDTH).replace('\n', " ");
        format!("{:7.3}s {text}", entry.at.as_secs_f64())
    }

    /// Where it happened, and what. Secrets are not masked.
    pub(crate) fn describe(event: &Event) -> (String, String) {
        match event {
            Event::Server { server, event, .. } => (server.clone(), describe_server_event(event)),
            Event::Model(event) => ("model".into(), event.to_string()),
            Event::Front(event) => ("front".into(), event.to_string()),
            Event::Note { topic, text, .. } => (topic.clone(), text.clone()),
            other => describe_by_fields(other, "kind"),
        }
    }

    /// Whether it says too little to be shown unasked.
    pub(crate) fn is_routine(event: &Event) -> bool {
        match event {
            Event::Server { event, .. } => match event {
                ServerEvent::Http { method, status, .. } => *status < 300 && method == "POST",
                ServerEvent::Connected { .. } | ServerEvent::Disconnected { .. } => true,
                _ => false,
            },
            Event::Note { topic, .. } => topic == "isolation",
            _ => false,
        }
    }

    pub(crate) fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    /// The recording so far, as `save` writes it.
    pub(crate) fn asciicast(&self) -> String {
        let mut cast = Vec::new();
        // Writing to memory cannot fail.
        let _ = (self.terminal.drained().recording).write_cast(&mut cast, &self.secrets);
        String::from_utf8_lossy(&cast).into_owned()
    }

    /// Writes `screen.txt`, `output.txt`, `terminal.cast` and `journal.jsonl` into `folder`.
    /// With a live model, it adds `script.yaml`. It replaces no file.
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
            write_text(
                "screen.txt",
                &(self.secrets.mask_drawn(&self.screen()) + "\n"),
            )?;
            let mut lines = String::new();
            for entry in self.journal.entries() {
                lines += &(serde_json::to_string(&entry)? + "\n");
            }
            write_text("journal.jsonl", &lines)?;
            if let Some(script) = self.model_script() {
                write_text("script.yaml", &script)?;
            }
            let state = self.terminal.state();
            write_text(
                "output.txt",
                &self.secrets.mask_drawn(&state.recording.plain()),
            )?;
            state
                .recording
                .write_cast(create("terminal.cast")?, &self.secrets)?;
            io::Result::Ok(())
        };
        save().or_setup(format_args!("save the recording in {}", folder.display()))
    }
}

fn describe_server_event(event: &ServerEvent) -> String {
    match event {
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
        } => {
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
        other => {
            let (name, fields) = describe_by_fields(other, "event");
            format!("{name} {fields}")
        }
    }
}

/// For an event that has no words of its own: the value of its `tag`, and its other fields.
fn describe_by_fields(event: &impl Serialize, tag: &str) -> (String, String) {
    let mut fields = serde_json::json!(event);
    let name = fields.as_object_mut().and_then(|it| it.shift_remove(tag));
    let name = name.as_ref().and_then(Value::as_str).unwrap_or("event");
    (name.into(), fields.to_string())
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
