//! Event streams, and a front on the HTTP+SSE transport of 2024-11-05.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use http_body_util::BodyExt;
use hyper::body::Incoming;
use url::{Position, Url};

use super::MESSAGE_LIMIT;
use super::event::excerpt;
use super::http::{HttpRequest, Origin, Response, answer_with, has_type, read_body};
use super::ledger::{Ledger, Letter, Outbox, Outgoing, Purpose};
use crate::sse::{Event, Reader};

/// Returns why the session ended.
pub(super) async fn carry(
    ledger: &Arc<Ledger>,
    origin: Origin,
    path: String,
    mut outbox: Outbox,
) -> io::Result<String> {
    let response = origin
        .send(&HttpRequest::new("GET", &path, "text/event-stream"))
        .await?;
    if !is_event_stream(&response) {
        let status = response.status();
        let body = excerpt(&read_body(response).await?);
        return Ok(format!(
            "GET {path} gave no event stream, but {status} {body}"
        ));
    }
    let mut events = Events::new(response);
    let target = loop {
        match events.next().await? {
            Some(event) if event.event == "endpoint" => {
                break resolve(origin.port, &path, &event.data)?;
            }
            Some(_) => {}
            None => return Ok("the event stream ended without an `endpoint` event".into()),
        }
    };
    let send = async {
        while let Some(Outgoing::Message(letter)) = outbox.recv().await {
            let purpose = letter.purpose;
            let delivery = post(Arc::clone(ledger), origin.clone(), target.clone(), letter);
            match purpose {
                Purpose::Request => ledger.spawn(delivery),
                _ => delivery.await,
            }
        }
    };
    tokio::select! {
        ended = events.deliver_to(ledger) => ended.map(|()| "the gateway ended its event stream".into()),
        () = send => Ok("the rig ended the session".into()),
    }
}

async fn post(ledger: Arc<Ledger>, origin: Origin, target: String, letter: Letter) {
    let request = HttpRequest::post(&target, letter.text).headers(letter.headers);
    let outcome = match origin.send(&request).await {
        Ok(response) if response.status().is_success() => Ok(()),
        Ok(refusal) => answer_with(refusal, &request, &letter.ticket, &ledger.journal).await,
        Err(cause) => Err(cause),
    };
    if let Err(cause) = outcome {
        letter
            .ticket
            .give_up(format!("the connection failed: {cause}"), &ledger.journal);
    }
}

/// The path of the endpoint that a stream announced.
fn resolve(port: u16, stream: &str, announced: &str) -> io::Result<String> {
    let url = Url::parse(&format!("http://127.0.0.1:{port}{stream}"))
        .and_then(|base| base.join(announced.trim()))
        .map_err(io::Error::other)?;
    if url.port_or_known_default() != Some(port)
        || !matches!(url.host_str(), Some("127.0.0.1" | "localhost"))
    {
        return Err(io::Error::other(format!(
            "the gateway named an endpoint on another origin, {url}"
        )));
    }
    Ok(url[Position::BeforePath..Position::AfterQuery].into())
}

pub(super) fn is_event_stream(response: &Response) -> bool {
    response.status().is_success() && has_type(response, "text/event-stream")
}

pub(super) struct Events {
    body: Incoming,
    reader: Reader,
    complete: VecDeque<Event>,
}

impl Events {
    pub fn new(response: Response) -> Self {
        Self {
            body: response.into_body(),
            reader: Reader::new(MESSAGE_LIMIT),
            complete: VecDeque::new(),
        }
    }

    async fn next(&mut self) -> io::Result<Option<Event>> {
        while self.complete.is_empty() {
            let Some(frame) = self.body.frame().await else {
                return Ok(None);
            };
            if let Some(chunk) = frame.map_err(io::Error::other)?.data_ref() {
                self.complete.extend(self.reader.feed(chunk)?);
            }
        }
        Ok(self.complete.pop_front())
    }

    /// Until the stream ends.
    pub async fn deliver_to(mut self, ledger: &Ledger) -> io::Result<()> {
        while let Some(event) = self.next().await? {
            if event.event == "message" {
                ledger.deliver(event.data.as_bytes());
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_endpoint_stays_on_the_gateway() {
        assert_eq!(resolve(5, "/a/sse", "post?id=2").unwrap(), "/a/post?id=2");
        assert_eq!(resolve(5, "/sse", "http://localhost:5/m").unwrap(), "/m");
        assert!(resolve(5, "/sse", "http://127.0.0.1:6/m").is_err());
    }
}
