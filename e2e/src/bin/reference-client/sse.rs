//! Reads a response body as lines or as server-sent events.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use crate::bugs;

/// The largest message that the client takes from a server or a model.
pub const MAX_MESSAGE_BYTES: usize = 32 << 20;

#[derive(Debug, Default, PartialEq)]
pub struct Event {
    pub name: String,
    pub data: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Framing {
    #[default]
    Events,
    /// Each line is the data of one event.
    Lines,
}

pub struct Reader {
    response: reqwest::Response,
    parser: Parser,
}

impl Reader {
    pub fn new(response: reqwest::Response, framing: Framing) -> Self {
        Self {
            response,
            parser: Parser {
                framing,
                ..Parser::default()
            },
        }
    }

    /// The next event that has data, or `None` at the end of the body. Safe to cancel.
    pub async fn next(&mut self) -> Result<Option<Event>> {
        while self.parser.ready.is_empty() {
            match self.response.chunk().await? {
                Some(chunk) => self.parser.feed(&chunk)?,
                None => {
                    if self.parser.framing == Framing::Lines {
                        self.parser.end_line();
                    }
                    break;
                }
            }
        }
        Ok(self.parser.ready.pop_front())
    }
}

#[derive(Default)]
struct Parser {
    framing: Framing,
    line: Vec<u8>,
    after_carriage_return: bool,
    event: Event,
    ready: VecDeque<Event>,
}

impl Parser {
    fn feed(&mut self, chunk: &[u8]) -> Result<()> {
        for &byte in bugs::event_stream(chunk.into()).iter() {
            match byte {
                b'\n' if self.after_carriage_return => {}
                b'\n' | b'\r' => self.end_line(),
                _ => self.line.push(byte),
            }
            self.after_carriage_return = byte == b'\r';
        }
        let held = self.line.len() + self.event.data.len();
        ensure!(
            held <= MAX_MESSAGE_BYTES,
            "a message is larger than {MAX_MESSAGE_BYTES} bytes"
        );
        Ok(())
    }

    fn end_line(&mut self) {
        let bytes = std::mem::take(&mut self.line);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}');
        if self.framing == Framing::Lines {
            self.event.data = line.to_owned();
            return self.end_event();
        }
        let (field, value) = line.split_once(':').unwrap_or((line, ""));
        let value = value.strip_prefix(' ').unwrap_or(value);
        match field {
            _ if line.is_empty() => {
                self.event.data.pop();
                self.end_event();
            }
            "event" => self.event.name = value.to_owned(),
            "data" => self.event.data.extend([value, "\n"]),
            _ => {}
        }
    }

    fn end_event(&mut self) {
        let event = std::mem::take(&mut self.event);
        if !event.data.trim().is_empty() {
            self.ready.push_back(event);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(framing: Framing, body: &str, chunk_size: usize) -> Vec<String> {
        let mut parser = Parser {
            framing,
            ..Parser::default()
        };
        body.as_bytes()
            .chunks(chunk_size)
            .for_each(|chunk| parser.feed(chunk).unwrap());
        parser
            .ready
            .iter()
            .map(|event| format!("{}={}", event.name, event.data))
            .collect()
    }

    #[test]
    fn line_endings_and_chunk_borders_do_not_matter() {
        let body = "\u{feff}event: a\ndata: é\ndata:two\n\n: comment\nid: 1\ndata:\n\ndata:  b\n\ndata: cut";
        for ending in ["\n", "\r\n", "\r"] {
            for size in 1..body.len() {
                let events = parse(Framing::Events, &body.replace('\n', ending), size);
                assert_eq!(
                    events,
                    ["a=é\ntwo", "= b"],
                    "{ending:?} in chunks of {size}"
                );
            }
        }
    }

    #[test]
    fn lines_are_events_of_their_own() {
        assert_eq!(
            parse(Framing::Lines, "{\"a\":1}\n\n{}\r\n", 3),
            ["={\"a\":1}", "={}"]
        );
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut parser = Parser {
            line: vec![b'x'; MAX_MESSAGE_BYTES],
            ..Parser::default()
        };
        assert!(parser.feed(b"x").is_err());
    }
}
