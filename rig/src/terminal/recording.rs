//! Everything that passed through the terminal, with its times.

mod masking;

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;

use super::Size;
use super::emulator::whole_characters;
use crate::secrets::Secrets;

/// Output past this many bytes is not recorded, and the recording says so.
const LIMIT: usize = 16 << 20;

pub(crate) struct Recording {
    size: Size,
    output: Vec<u8>,
    events: Vec<(Duration, Event)>,
    capped: bool,
}

enum Event {
    /// The output up to this offset.
    Output(usize),
    Resize(Size),
    Marker(String),
}

impl Recording {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            output: Vec::new(),
            events: Vec::new(),
            capped: false,
        }
    }

    pub(super) fn output(&mut self, at: Duration, bytes: &[u8]) {
        if self.capped {
            return;
        }
        let event_cost = self.events.len() * size_of::<(Duration, Event)>();
        if self.output.len() + event_cost + bytes.len() > LIMIT {
            self.capped = true;
            self.marker(at, cap_notice());
        } else {
            self.output.extend_from_slice(bytes);
            self.events.push((at, Event::Output(self.output.len())));
        }
    }

    /// Whether its screen is as a new one of this size.
    pub(super) fn is_blank(&self, size: Size) -> bool {
        let is_marker = |(_, event): &(_, Event)| matches!(event, Event::Marker(_));
        self.size == size && self.output.is_empty() && self.events.iter().all(is_marker)
    }

    pub(super) fn clear_screen(&mut self, at: Duration, size: Size) {
        if self.output.is_empty() {
            self.size = size;
        } else {
            self.output(at, b"\r\n\x1bc");
            self.resize(at, size);
        }
    }

    pub(super) fn resize(&mut self, at: Duration, size: Size) {
        self.events.push((at, Event::Resize(size)));
    }

    pub(crate) fn marker(&mut self, at: Duration, label: String) {
        self.events.push((at, Event::Marker(label)));
    }

    /// Writes asciicast version 2.
    pub(crate) fn write_cast(&self, mut out: impl Write, secrets: &Secrets) -> io::Result<()> {
        let header = json!({ "version": 2, "width": self.size.cols, "height": self.size.rows });
        writeln!(out, "{header}")?;
        let output = secrets.mask_pieces(&self.output);
        let mut written = 0;
        for (at, event) in &self.events {
            let (code, data) = match event {
                Event::Output(end) => {
                    let start = written;
                    written += whole_characters(&output[start..*end]);
                    (
                        "o",
                        String::from_utf8_lossy(&output[start..written]).into_owned(),
                    )
                }
                Event::Resize(size) => ("r", format!("{}x{}", size.cols, size.rows)),
                Event::Marker(label) => ("m", secrets.mask(label)),
            };
            writeln!(out, "{}", json!([at.as_micros() as f64 / 1e6, code, data]))?;
        }
        out.flush()
    }

    /// The output as a plain stream, without escape sequences.
    pub(crate) fn plain(&self) -> String {
        let text = String::from_utf8_lossy(&strip_ansi_escapes::strip(&self.output)).into_owned();
        if self.capped {
            format!("{text}\n[{}]\n", cap_notice())
        } else {
            text
        }
    }
}

fn cap_notice() -> String {
    format!(
        "the recording stops here, at its limit of {} MiB",
        LIMIT >> 20
    )
}
