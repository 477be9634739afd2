//! What a failure shows.

use std::fmt::Write as _;

use mcp_rig_servers::journal::{Entry, Event};

use super::{Client, Driver, Stream};
use crate::error::{Error, Reason, one_line, shortened};
use crate::world::{describe, is_routine};

const OUTPUT_LINES: usize = 20;
const JOURNAL_LINES: usize = 24;
const DETAIL_LINES: usize = 8;
const BRIEF_MESSAGE_LINES: usize = 4;
const BRIEF_JOURNAL_LINES: usize = 4;
const LINE_WIDTH: usize = 200;

impl Client {
    pub(crate) fn screen(&self) -> String {
        self.terminal.drained().emulator.rows()
    }

    /// A failed expectation, with the screen and the end of the journal. What likely caused it comes first.
    pub(crate) fn failure(&self, mut message: String) -> Error {
        if let Some(trouble) = self.world.trouble().filter(|it| !message.contains(it)) {
            message = format!("{trouble}\nthen: {message}");
        }
        self.with_fresh_evidence(Error::failed(self.world.secrets.mask_drawn(&message)))
    }

    /// The screen and the last run's output, each under a heading. Secrets are masked.
    pub(super) fn screens(&self) -> String {
        let mut evidence = String::new();
        let mut show = |heading: &str, text: &str, most: usize, width: usize| {
            let text = self.world.secrets.mask_drawn(text);
            let mut rows: Vec<_> = text.lines().collect();
            rows.dedup_by(|a, b| a.is_empty() && b.is_empty());
            rows.extend(rows.is_empty().then_some("(blank)"));
            let _ = writeln!(evidence, "{heading}:");
            for row in &rows[rows.len().saturating_sub(most)..] {
                let _ = writeln!(evidence, "  | {}", shortened(row, width));
            }
        };
        let run = self.last_run.as_ref().filter(|run| !run.is_shown);
        if run.is_none() || !matches!(self.driver, Driver::Nobody) {
            show("screen", &self.screen(), usize::MAX, usize::MAX);
        }
        for (run, stream) in run.iter().cycle().zip(Stream::ALL) {
            let heading = format!("the last run's {}", stream.name());
            show(&heading, &run.text(stream), OUTPUT_LINES, LINE_WIDTH);
        }
        evidence
    }

    pub(super) fn with_fresh_evidence(&self, error: Error) -> Error {
        let mut evidence = self.screens();
        if let Some(exit) = self
            .crash()
            .filter(|it| !error.message().contains(&it.to_string()))
        {
            let _ = writeln!(evidence, "it ended with {exit}");
        }
        let lines: Vec<_> = self
            .world
            .journal
            .entries()
            .iter()
            .rev()
            .filter(|entry| !is_routine(&entry.event))
            .map(|entry| self.journal_line(entry))
            .take(JOURNAL_LINES)
            .collect();
        if !self.world.fixtures.is_empty()
            || self.world.model.is_some()
            || self.setup.front.is_some()
        {
            evidence += "last events (-> from the client, <- to it):\n";
            for line in lines.iter().rev() {
                let _ = writeln!(evidence, "  {line}");
            }
        }
        let reason = self.crash().map_or(error.reason(), Reason::Crashed);
        error
            .because(reason)
            .with_evidence(evidence.trim_end().to_owned())
    }

    /// For a bug report: the cause and the last events, without the paths that differ between runs and machines.
    pub(crate) fn brief_evidence(&self, error: &Error) -> Vec<String> {
        let entries = self.world.journal.entries();
        let is_traffic = |it: &Event| !is_routine(it) && !matches!(it, Event::Note { .. });
        let last = entries.iter().rev().filter(|it| is_traffic(&it.event));
        let last = last.take(if error.reason() == Reason::Violation {
            0
        } else {
            BRIEF_JOURNAL_LINES
        });
        let mut events: Vec<_> = last.map(|entry| self.journal_line(entry)).collect();
        events.reverse();
        let folder = self.world.folders.root().to_string_lossy();
        let message = match std::env::current_exe() {
            Ok(rig) => error.message().replace(&*rig.to_string_lossy(), "mcp-rig"),
            Err(_) => error.message().into(),
        };
        let message = message.lines().take(BRIEF_MESSAGE_LINES);
        let lines = message.chain(events.iter().map(String::as_str));
        lines
            .map(|line| shortened(&one_line(&line.replace(&*folder, "SANDBOX")), LINE_WIDTH))
            .collect()
    }

    pub(crate) fn with_details(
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
            error.with_line(&format!(
                "  {}",
                one_line(&self.world.secrets.mask_drawn(line))
            ))
        })
    }

    fn journal_line(&self, entry: &Entry) -> String {
        let (source, text) = describe(&entry.event);
        // Masked before it is cut, or the start of a secret could stay.
        let text = self.world.secrets.mask_drawn(&format!("{source} {text}"));
        let text = shortened(&text, LINE_WIDTH).replace('\n', " ");
        format!("{:7.3}s {text}", entry.at.as_secs_f64())
    }

    /// The client's own logs, and the last run's output: each name with its text. Secrets are masked.
    pub(crate) fn logs(&self) -> Vec<(String, String)> {
        let mut logs = self
            .world
            .logs(&self.profile().map(|it| it.logs()).unwrap_or_default());
        for (run, stream) in self.last_run.iter().cycle().zip(Stream::ALL) {
            let text = self.world.secrets.mask_drawn(&run.text(stream));
            logs.extend((!text.is_empty()).then(|| (format!("last run/{}", stream.name()), text)));
        }
        logs
    }
}
