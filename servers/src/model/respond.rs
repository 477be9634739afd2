//! Puts a reply on the wire, and records how that went.

use std::collections::VecDeque;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll};

use bytes::Bytes;
use http::{HeaderValue, Response, StatusCode, header};
use hyper::body::{Body, Frame, SizeHint};
use serde_json::Value;

use super::api::{Api, Conversation, Endpoint, Framing, Stamp};
use super::gate::Ticket;
use super::reply::Reply;
use super::turn::{ApiError, Breakage};
use super::{ModelEvent, Request, RequestKind, Shared, lock};
use crate::journal::Event;

const JSON: &str = "application/json";

/// A reply on its way. Dropping it records it, as aborted unless it was written.
pub(super) struct Pending {
    shared: Arc<Shared>,
    api: Api,
    /// `None` if the client wants one JSON document.
    framing: Option<Framing>,
    stamp: Stamp,
    kind: RequestKind,
    reply: Reply,
    ticket: Option<Ticket>,
    written: bool,
}

impl Pending {
    pub fn new(shared: Arc<Shared>, endpoint: &Endpoint, request: &Request, reply: Reply) -> Self {
        shared.in_flight.fetch_add(1, Ordering::SeqCst);
        Self {
            api: request.api,
            framing: request.stream.then_some(endpoint.framing),
            stamp: Stamp::of(request),
            kind: request.kind.clone(),
            ticket: reply
                .turn
                .filter(|_| reply.hold)
                .map(|turn| shared.gate.join(turn)),
            reply,
            shared,
            written: false,
        }
    }

    /// Gets the reply from the live endpoint, if it is to come from there.
    pub async fn consult(&mut self, request: &Request, conversation: &Conversation) {
        let (Some(main_request), Some(upstream)) = (self.reply.awaited, &self.shared.upstream)
        else {
            return;
        };
        let outcome = upstream.ask(request, conversation, self.framing).await;
        self.reply = lock(&self.shared.director).take_live_reply(main_request, request, outcome);
    }

    /// hyper drops this future if the client hangs up meanwhile.
    pub async fn respond(self) -> Response<ReplyBody> {
        if let Some(ticket) = &self.ticket {
            ticket.released().await;
        }
        if !self.reply.delay.is_zero() {
            tokio::time::sleep(self.reply.delay).await;
        }
        let mut response = match (&self.reply.error, &self.reply.body, self.framing) {
            (Some(cause), ..) => error(self.api, cause),
            (_, Some(body), _) => json(200, body),
            _ if let Some(text) = &self.reply.verbatim => whole(
                200,
                self.framing.map_or(JSON, Framing::media_type),
                text.clone(),
            ),
            (.., Some(framing)) => self.stream(framing),
            (.., None) => self.document(),
        };
        let body = response.body_mut();
        if self.reply.broken == Some(Breakage::Cut) {
            body.ending = Ending::FlushThenCut;
            body.length = None;
        }
        body.pending = Some(self);
        response
    }

    fn document(&self) -> Response<ReplyBody> {
        let mut text = self.api.document(&self.reply, &self.stamp).to_string();
        if self.reply.broken.is_some() {
            text.truncate(text.floor_char_boundary(text.len() / 2));
        }
        whole(200, JSON, text)
    }

    fn stream(&self, framing: Framing) -> Response<ReplyBody> {
        let stream = self.api.stream(&self.reply, &self.stamp);
        let mut events = stream.content;
        if self.reply.broken.is_none() {
            events.extend(stream.closing);
        }
        let mut texts: Vec<_> = events
            .iter()
            .map(|event| (event["type"].as_str(), event.to_string()))
            .collect();
        if self.reply.broken == Some(Breakage::Garbled) {
            let name = texts.last().and_then(|(name, _)| *name);
            texts.push((name, r#"{"garbled": not json}"#.into()));
        }
        let mut chunks: VecDeque<_> = texts
            .iter()
            .enumerate()
            .map(|(index, (name, text))| framing.frame(index, *name, text).into())
            .collect();
        if self.reply.broken.is_none() {
            chunks.extend(framing.terminator().map(Bytes::from));
        }
        response(
            200,
            framing.media_type(),
            ReplyBody {
                chunks,
                ..ReplyBody::default()
            },
        )
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.ticket = None;
        let reply = std::mem::take(&mut self.reply);
        let complete = self.written && reply.error.is_none() && reply.broken.is_none();
        let event = ModelEvent::Reply {
            request: self.stamp.id,
            kind: self.kind.clone(),
            turn: reply.turn,
            status: reply.error.as_ref().map_or(200, |error| error.status),
            aborted: !self.written,
            broken: reply.broken.is_some(),
            ends_turn: complete
                && reply.calls.is_empty()
                && !matches!(self.kind, RequestKind::Side(_)),
            text: reply
                .error
                .map_or(reply.text, |error| error.message().into()),
            calls: reply.calls,
        };
        // First, so that whoever the entry wakes sees the new count.
        self.shared.in_flight.fetch_sub(1, Ordering::SeqCst);
        self.shared.journal.record(Event::Model(event));
    }
}

pub(super) fn json(status: u16, body: &Value) -> Response<ReplyBody> {
    whole(status, JSON, body.to_string())
}

pub(super) fn error(api: Api, error: &ApiError) -> Response<ReplyBody> {
    let mut response = json(error.status, &api.error(error));
    if let Some(wait) = error.retry_after {
        let milliseconds = wait.as_millis() as u64;
        let headers = response.headers_mut();
        headers.insert(header::RETRY_AFTER, milliseconds.div_ceil(1000).into());
        headers.insert("retry-after-ms", milliseconds.into());
    }
    response
}

fn whole(status: u16, media_type: &'static str, text: String) -> Response<ReplyBody> {
    let length = Some(text.len() as u64);
    response(
        status,
        media_type,
        ReplyBody {
            chunks: [text.into()].into(),
            length,
            ..ReplyBody::default()
        },
    )
}

fn response(status: u16, media_type: &'static str, body: ReplyBody) -> Response<ReplyBody> {
    let mut response = Response::new(body);
    *response.status_mut() =
        StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

#[derive(Default)]
pub(super) struct ReplyBody {
    chunks: VecDeque<Bytes>,
    length: Option<u64>,
    ending: Ending,
    pending: Option<Pending>,
    pause: Option<Pin<Box<tokio::time::Sleep>>>,
}

#[derive(Default)]
enum Ending {
    #[default]
    Clean,
    FlushThenCut,
    Cut,
}

impl Body for ReplyBody {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        if let Some(pause) = &mut self.pause {
            std::task::ready!(pause.as_mut().poll(context));
        }
        self.pause = self
            .pending
            .as_ref()
            .and_then(|pending| pending.shared.jitter.draw())
            .map(|pause| Box::pin(tokio::time::sleep(pause)));
        if let Some(chunk) = self.chunks.pop_front() {
            // Recorded before the last bytes leave, so the journal has it before the client reacts.
            if self.chunks.is_empty()
                && let Some(mut pending) = self.pending.take()
            {
                pending.written = true;
            }
            return Poll::Ready(Some(Ok(Frame::data(chunk))));
        }
        match self.ending {
            Ending::Clean => Poll::Ready(None),
            // hyper discards what it has buffered when a body fails, but flushes when it must wait.
            Ending::FlushThenCut => {
                self.ending = Ending::Cut;
                context.waker().wake_by_ref();
                Poll::Pending
            }
            Ending::Cut => Poll::Ready(Some(Err(io::Error::other("cut by the script")))),
        }
    }

    fn size_hint(&self) -> SizeHint {
        self.length.map(SizeHint::with_exact).unwrap_or_default()
    }
}
