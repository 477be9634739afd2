//! Reads event streams: those of real servers, gateways and live models.

use std::io;
use std::num::NonZeroUsize;

pub(crate) use sse_core::MessageEvent as Event;
use sse_core::{SseDecoder, SseEvent};

pub(crate) struct Reader {
    decoder: SseDecoder,
    limit: usize,
}

impl Reader {
    /// `limit` is the size of the largest event.
    pub fn new(limit: usize) -> Self {
        let decoder = SseDecoder::with_limit(NonZeroUsize::new(limit).unwrap_or(NonZeroUsize::MIN));
        Self { decoder, limit }
    }

    /// The events that `chunk` completes. An empty one only primes a stream for resuming, and is left out.
    pub fn feed(&mut self, mut chunk: &[u8]) -> io::Result<Vec<Event>> {
        let mut events = Vec::new();
        while let Some(event) = self.decoder.next(&mut chunk) {
            match event {
                Ok(SseEvent::Message(event)) if !event.data.is_empty() => events.push(event),
                Ok(_) => {}
                Err(_) => {
                    return Err(io::Error::other(format!(
                        "an event is over {} MiB",
                        self.limit >> 20
                    )));
                }
            }
        }
        Ok(events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_are_the_same_however_their_lines_end_and_their_chunks_fall() {
        let stream = "\u{feff}data: é\n\n: ping\n\nid: 1\ndata:\n\nodd\nretry: x\nevent: a\ndata: 1\ndata:2\n\ndata: cut";
        for ending in ["\n", "\r\n", "\r"] {
            for size in [1, 2, 3, 1000] {
                let (mut reader, stream) = (Reader::new(100), stream.replace('\n', ending));
                let chunks = stream.as_bytes().chunks(size);
                let events = chunks.flat_map(|chunk| reader.feed(chunk).unwrap());
                let read: Vec<_> = events
                    .map(|it| format!("{} {}", it.event, it.data))
                    .collect();
                assert_eq!(read, ["message é", "a 1\n2"]);
            }
        }
    }

    #[test]
    fn an_event_over_the_limit_is_an_error() {
        assert!(Reader::new(4).feed(b"data: 1234\n\n").is_ok());
        assert!(Reader::new(4).feed(b"data: 123456").is_err());
    }
}
