//! The JSON lines of a driven case: each one on the standard input gets one on the standard output.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::sync::{Mutex, mpsc};

use super::view::{Part, View};
use crate::TestRig;
use crate::error::{Error, Result};
use crate::yaml::{LARGEST_FILE, Source, portable_json};

/// In a file's place, in errors and as the folder of snapshots.
const NAME: &str = "drive";

const READ_AHEAD: usize = 64;

#[derive(Debug)]
pub(crate) struct Lines {
    incoming: Mutex<mpsc::Receiver<Result<JsonLine>>>,
    owes_answer: AtomicBool,
    last_view: OnceLock<View>,
}

/// Valid JSON, or blank.
#[derive(Debug)]
struct JsonLine {
    number: usize,
    text: String,
}

enum Request {
    Nothing,
    Read(Part),
    /// A document with this one step.
    Step(Source),
}

impl Lines {
    /// A thread reads them, so that the servers and the model go on meanwhile.
    pub(crate) fn of_stdin() -> Self {
        let (sender, incoming) = mpsc::channel(READ_AHEAD);
        std::thread::spawn(move || read_lines(io::stdin().lock(), &sender));
        Self {
            incoming: Mutex::new(incoming),
            owes_answer: AtomicBool::new(false),
            last_view: OnceLock::new(),
        }
    }

    fn next_blocking(&self) -> Option<Result<JsonLine>> {
        let line = self.incoming.blocking_lock().blocking_recv()?;
        self.owes_answer.store(true, Ordering::Relaxed);
        Some(line)
    }

    pub(super) fn first(&self) -> Result<Source> {
        let line = self.next_blocking().transpose()?;
        match line.filter(|line| line.text.starts_with('{')) {
            Some(line) => Source::at_line(NAME, line.number, &line.text),
            None => Err(invalid_at(
                1,
                "the first line is a JSON object with the keys of a case",
            )),
        }
    }

    /// Answers the first line.
    pub(super) fn greet(&self, rig: &TestRig) {
        let [home, project] = [rig.home(), rig.project()].map(|it| it.display().to_string());
        self.answer(&json!({ "ok": true, "home": home, "project": project }));
    }

    /// Answers the lines before it, which only read.
    pub(super) async fn next_step(&self, rig: &TestRig) -> Result<Option<Source>> {
        let mut incoming = self.incoming.lock().await;
        while let Some(line) = incoming.recv().await {
            self.owes_answer.store(true, Ordering::Relaxed);
            match line?.request()? {
                Request::Nothing => self.succeed(),
                Request::Read(part) => self.answer(&View::of(rig).answer(part)),
                Request::Step(source) => return Ok(Some(source)),
            }
        }
        Ok(None)
    }

    pub(super) fn succeed(&self) {
        self.answer(&json!({ "ok": true }));
    }

    pub(super) fn remember(&self, view: View) {
        let _ = self.last_view.set(view);
    }

    /// After the case, every line to the end of the input gets this error, unless it only reads.
    pub(crate) fn refuse_the_rest(&self, error: &str) {
        let refusal = json!({ "ok": false, "error": error });
        self.answer(&refusal);
        while let Some(line) = self.next_blocking() {
            match (line.and_then(JsonLine::request), self.last_view.get()) {
                (Ok(Request::Read(part)), Some(view)) => self.answer(&view.answer(part)),
                _ => self.answer(&refusal),
            }
        }
    }

    fn answer(&self, answer: &Value) {
        if self.owes_answer.swap(false, Ordering::Relaxed) {
            let line = portable_json(&format!("{answer}\n"));
            // The command watches for an output that nobody reads.
            let _ = io::stdout().write_all(line.as_bytes());
        }
    }
}

impl JsonLine {
    fn request(self) -> Result<Request> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Reading {
            read: Part,
        }
        let Self { number, text } = self;
        let keys = serde_json::from_str::<HashMap<String, IgnoredAny>>(&text);
        if text.is_empty() {
            Ok(Request::Nothing)
        } else if keys.is_ok_and(|keys| keys.contains_key("read")) {
            let Reading { read } = Source::at_line(NAME, number, &text)?.parse()?;
            Ok(Request::Read(read))
        } else {
            let document = format!("{{\"steps\": [\n{text}\n]}}");
            Source::at_line(NAME, number - 1, &document).map(Request::Step)
        }
    }
}

fn read_lines(mut input: impl BufRead, lines: &mpsc::Sender<Result<JsonLine>>) -> Option<()> {
    for number in 1.. {
        let mut bytes = Vec::new();
        let read = (input.by_ref().take(LARGEST_FILE + 1)).read_until(b'\n', &mut bytes);
        match read {
            Ok(0) => break,
            Ok(length) if length as u64 > LARGEST_FILE && !bytes.ends_with(b"\n") => {
                let problem = format!("this line is over the limit of {} MiB", LARGEST_FILE >> 20);
                lines
                    .blocking_send(Err(invalid_at(number, &problem)))
                    .ok()?;
                input.skip_until(b'\n').ok()?;
            }
            Ok(_) => lines.blocking_send(json_line(number, &bytes)).ok()?,
            Err(cause) => {
                let error = Error::setup(format!("could not read the input: {cause}"));
                return lines.blocking_send(Err(error)).ok();
            }
        }
    }
    None
}

/// It stays text, for the parser of case files, which refuses a key that is given twice.
fn json_line(number: usize, bytes: &[u8]) -> Result<JsonLine> {
    let text =
        str::from_utf8(bytes).map_err(|_| invalid_at(number, "this line is not valid UTF-8"))?;
    let text = text.trim_start_matches('\u{feff}').trim_ascii();
    if let Some(error) =
        (serde_json::from_str::<IgnoredAny>(text).err()).filter(|_| !text.is_empty())
    {
        let cause = error.to_string().replace(" at line 1 ", " at ");
        return Err(invalid_at(
            number,
            &format!("this line is not JSON: {cause}"),
        ));
    }
    // In valid JSON these stand only between values, where YAML is stricter.
    let text = portable_json(&text.replace(['\t', '\r'], " "));
    Ok(JsonLine { number, text })
}

fn invalid_at(number: usize, problem: &str) -> Error {
    Error::invalid(format!("{problem}\n --> {NAME}:{number}"))
}
