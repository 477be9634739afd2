//! Sessions over HTTP, and the bodies that carry their output.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::Web;
use super::message::{Response, hang_up, random_token, with_header};
use crate::mcp::exchange::make_noise;
use crate::mcp::faults::Occasion;
use crate::mcp::outlet::{
    Audience, Data, Outlet, Output, PIECE_PAUSE, Queue, Role, Seat, pause_before_byte,
};
use crate::mcp::placeholders::Scope;
use crate::mcp::session::Session;
use crate::mcp::spec::LineEnding;
use crate::mcp::{Transport, lock, upstream};

/// How much a session keeps for clients that resume.
const KEPT_STREAMS: usize = 64;
const KEPT_EVENTS: usize = 1_000;

pub struct WebSession {
    pub id: String,
    pub session: Arc<Session>,
    /// Carries the messages that belong to no request.
    pub standalone: Arc<Stream>,
    resumable: Mutex<BTreeMap<u64, Arc<Stream>>>,
}

impl WebSession {
    pub fn open(web: &Web) -> Arc<Self> {
        let (session, queue) = Session::open(&web.server);
        upstream::connect(&session);
        Arc::new(Self {
            id: random_token("session"),
            standalone: Stream::new(0, &session.outlet, queue),
            session,
            resumable: Mutex::default(),
        })
    }

    /// Makes this a session that later requests find under `key`.
    pub fn establish(self: &Arc<Self>, web: &Web, key: &str) {
        lock(&web.state).sessions.insert(key.into(), self.clone());
        make_noise(
            &self.session,
            &self.session.outlet,
            &web.server.fire(Occasion::Session),
            Scope::of(&self.session),
        );
    }

    pub fn new_stream(&self, outlet: &Outlet, queue: Queue, is_resumable: bool) -> Arc<Stream> {
        let mut streams = lock(&self.resumable);
        let stream = Stream::new(
            streams.last_key_value().map_or(1, |(number, _)| number + 1),
            outlet,
            queue,
        );
        if is_resumable {
            streams.insert(stream.number, stream.clone());
            if streams.len() > KEPT_STREAMS {
                streams.pop_first();
            }
        }
        stream
    }

    /// The stream that had this event, and the events after it.
    pub fn resume(&self, event_id: &str) -> Option<(Arc<Stream>, Vec<Bytes>)> {
        let (number, seen) = event_id.split_once('-')?;
        let seen: u64 = seen.parse().ok()?;
        let stream = match number.parse().ok()? {
            0 => self.standalone.clone(),
            number => lock(&self.resumable).get(&number)?.clone(),
        };
        let missed = lock(&stream.history)
            .iter()
            .filter(|(index, _)| *index > seen)
            .map(|(_, event)| event.clone())
            .collect();
        Some((stream, missed))
    }
}

/// A sequence of events, which can outlive the response that began it.
pub struct Stream {
    number: u64,
    audience: Audience,
    queue: tokio::sync::Mutex<Queue>,
    history: Mutex<VecDeque<(u64, Bytes)>>,
    /// Ends the response that reads the queue, when another takes over.
    reader: Mutex<CancellationToken>,
}

impl Stream {
    fn new(number: u64, outlet: &Outlet, queue: Queue) -> Arc<Self> {
        Arc::new(Self {
            number,
            audience: outlet.audience.clone(),
            queue: queue.into(),
            history: Mutex::default(),
            reader: Mutex::default(),
        })
    }

    pub async fn next(&self) -> Option<Output> {
        self.queue.lock().await.recv().await
    }
}

enum Piece {
    Bytes(Bytes),
    /// Written one at a time, from this index on.
    Drip(Bytes, usize),
    Pause,
    Crash,
    End,
}

/// Turns a stream's output into one response.
pub struct Feed {
    web: Arc<Web>,
    session: Arc<Session>,
    stream: Arc<Stream>,
    _seat: Seat,
    pieces: VecDeque<Piece>,
    is_events: bool,
    has_ids: bool,
    replaced: CancellationToken,
    dropped: CancellationToken,
    /// Ends a session that lasts only as long as this response.
    pub lifetime: Option<DropGuard>,
}

impl Feed {
    /// An event stream. With `has_ids`, a client can resume it.
    pub fn events(
        web: &Arc<Web>,
        session: &Arc<Session>,
        stream: Arc<Stream>,
        has_ids: bool,
    ) -> Self {
        let mut feed = Self::json(web, session, stream);
        (feed.is_events, feed.has_ids) = (true, has_ids);
        session.state().readers += usize::from(feed.stream.number == 0);
        let mut state = lock(&web.state);
        state.open_streams += 1;
        feed.dropped = state.streams.clone();
        drop(state);
        web.server.changed.notify_waiters();
        if let Some(retry) = web.server.spec.http.retry.filter(|_| !has_ids) {
            feed.push_lines(&[format!("retry: {}", retry.as_millis())]);
        }
        feed
    }

    pub fn json(web: &Arc<Web>, session: &Arc<Session>, stream: Arc<Stream>) -> Self {
        let replaced = session.ended.child_token();
        std::mem::replace(&mut *lock(&stream.reader), replaced.clone()).cancel();
        Self {
            web: web.clone(),
            session: session.clone(),
            _seat: stream.audience.subscribe(),
            stream,
            pieces: VecDeque::new(),
            is_events: false,
            has_ids: false,
            replaced,
            dropped: CancellationToken::new(),
            lifetime: None,
        }
    }

    fn line_ending(&self) -> &'static str {
        match self.web.server.spec.http.line_ending {
            LineEnding::Lf => "\n",
            LineEnding::Crlf => "\r\n",
            LineEnding::Cr => "\r",
        }
    }

    /// Writes an event that holds no message.
    pub fn push_lines(&mut self, lines: &[String]) {
        let ending = self.line_ending();
        self.push_event(format!("{}{ending}{ending}", lines.join(ending)).into());
    }

    pub fn push_event(&mut self, event: Bytes) {
        if self.web.server.spec.http.split_line_endings {
            for part in event.split_inclusive(|byte| matches!(byte, b'\r' | b'\n')) {
                self.pieces
                    .extend([Piece::Bytes(event.slice_ref(part)), Piece::Pause]);
            }
        } else if !event.is_empty() {
            self.pieces.push_back(Piece::Bytes(event));
        }
    }

    /// Gives the client an id to resume from, before there is a message.
    pub fn prime(&mut self) {
        if !self.has_ids {
            return;
        }
        let (index, _) = self.next_id();
        let mut lines = vec![format!("id: {}-{index}", self.stream.number)];
        lines.extend(
            self.web
                .server
                .spec
                .http
                .retry
                .map(|retry| format!("retry: {}", retry.as_millis())),
        );
        lines.push("data: ".into());
        lock(&self.stream.history).push_back((index, Bytes::new()));
        self.push_lines(&lines);
    }

    fn next_id(&self) -> (u64, String) {
        let index = lock(&self.stream.history)
            .back()
            .map_or(1, |(index, _)| index + 1);
        (
            index,
            format!("id: {}-{index}{}", self.stream.number, self.line_ending()),
        )
    }

    fn frame(&self, data: Data) -> Bytes {
        if !self.is_events {
            return data.bytes.into();
        }
        let ending = self.line_ending().as_bytes();
        let (index, id_line) = self.next_id();
        let mut event = if self.has_ids {
            id_line.into_bytes()
        } else {
            Vec::new()
        };
        event.extend(b"event: message");
        for line in data.bytes.split(|byte| *byte == b'\n') {
            event.extend([ending, b"data: ", line].concat());
        }
        if data.role != Role::Fragment {
            event.extend(ending.repeat(2));
        }
        let event = Bytes::from(event);
        if self.has_ids {
            let mut history = lock(&self.stream.history);
            history.push_back((index, event.clone()));
            if history.len() > KEPT_EVENTS {
                history.pop_front();
            }
        }
        event
    }

    pub fn push(&mut self, output: Output) {
        match output {
            Output::Data(data) if data.byte_by_byte => {
                self.pieces.push_back(Piece::Drip(self.frame(data), 0))
            }
            Output::Data(data) => self.push_event(self.frame(data)),
            Output::Stderr(_) => {}
            Output::DropStream => self.pieces.push_back(Piece::End),
            Output::Exit(_) => self.pieces.push_back(Piece::Crash),
            Output::End => {
                self.session.ended.cancel();
                self.pieces.push_back(Piece::End);
            }
        }
    }

    async fn next_chunk(&mut self) -> Option<io::Result<Bytes>> {
        // Lets the connection flush each chunk by itself, also the last one before a crash.
        tokio::task::yield_now().await;
        loop {
            match self.pieces.pop_front() {
                Some(Piece::Bytes(bytes)) => return Some(Ok(bytes)),
                Some(Piece::Drip(bytes, index)) if index < bytes.len() => {
                    pause_before_byte(index).await;
                    self.pieces
                        .push_front(Piece::Drip(bytes.clone(), index + 1));
                    return Some(Ok(bytes.slice(index..=index)));
                }
                Some(Piece::Drip(..)) => {}
                Some(Piece::Pause) => tokio::time::sleep(PIECE_PAUSE).await,
                Some(Piece::Crash) => {
                    self.web.crash();
                    return Some(Err(hang_up()));
                }
                Some(Piece::End) => return None,
                None => {
                    let output = tokio::select! {
                        biased;
                        () = self.replaced.cancelled() => None,
                        () = self.dropped.cancelled() => None,
                        output = self.stream.next() => output,
                    };
                    self.push(output?);
                }
            }
        }
    }

    pub fn into_response(self) -> Response {
        let kind = if self.is_events {
            "text/event-stream"
        } else {
            "application/json"
        };
        let frames = futures::stream::unfold(self, |mut feed| async move {
            feed.next_chunk()
                .await
                .map(|chunk| (chunk.map(Frame::data), feed))
        });
        let response = Response::new(StreamBody::new(frames).boxed_unsync());
        with_header(
            with_header(response, "content-type", kind),
            "cache-control",
            "no-cache",
        )
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        if self.is_events {
            self.session.state().readers -= usize::from(self.stream.number == 0);
            let mut state = lock(&self.web.state);
            state.open_streams = state.open_streams.saturating_sub(1);
            if self.web.transport == Transport::Sse {
                state
                    .sessions
                    .retain(|_, known| known.session.number != self.session.number);
            }
        }
    }
}
