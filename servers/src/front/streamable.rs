//! A front on streamable HTTP.

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::sync::oneshot;

use super::http::{HttpRequest, Origin, Response, answer_with, has_type, read_body};
use super::ledger::{Ledger, Letter, Outbox, Outgoing, Purpose};
use super::sse::{Events, is_event_stream};

/// Some servers send the head of a GET stream only with its first event.
const STREAM_HEAD_WAIT: Duration = Duration::from_secs(1);

struct Endpoint {
    ledger: Arc<Ledger>,
    origin: Origin,
    path: String,
    session_id: OnceLock<String>,
}

/// Returns why the session ended.
pub(super) async fn carry(
    ledger: &Arc<Ledger>,
    origin: Origin,
    path: String,
    mut outbox: Outbox,
) -> io::Result<String> {
    let endpoint = Arc::new(Endpoint {
        ledger: Arc::clone(ledger),
        origin,
        path,
        session_id: OnceLock::new(),
    });
    while let Some(Outgoing::Message(letter)) = outbox.recv().await {
        let (purpose, (accepted, acceptance)) = (letter.purpose, oneshot::channel());
        let hang_up = letter.ticket.hang_up().clone();
        let delivery = Arc::clone(&endpoint).deliver(letter, accepted);
        ledger.spawn(async move {
            hang_up.run_until_cancelled(delivery).await;
        });
        if purpose != Purpose::Request {
            let _ = acceptance.await;
        }
        if purpose == Purpose::EndOfHandshake {
            // A notification that the next request sets off needs the stream to be there.
            let (opened, opening) = oneshot::channel();
            ledger.spawn(Arc::clone(&endpoint).listen(opened));
            let _ = tokio::time::timeout(STREAM_HEAD_WAIT, opening).await;
        }
    }
    if endpoint.session_id.get().is_some() {
        let request = HttpRequest::new("DELETE", &endpoint.path, "application/json");
        endpoint.send(&endpoint.in_session(request)).await?;
    }
    Ok("the rig ended the session".into())
}

impl Endpoint {
    fn in_session(&self, request: HttpRequest) -> HttpRequest {
        if let Some(stateless) = &self.ledger.stateless {
            let message = serde_json::from_str(&request.body).unwrap_or_default();
            return request.headers(stateless.headers_for(&message));
        }
        let headers = [
            ("mcp-session-id", self.session_id.get()),
            ("mcp-protocol-version", self.ledger.revision.get()),
        ];
        let known = headers
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)));
        known.fold(request, |request, (name, value)| {
            request.header(name, value)
        })
    }

    async fn send(&self, request: &HttpRequest) -> io::Result<Response> {
        let response = self.origin.send(request).await?;
        let id = response.headers().get("mcp-session-id");
        if let Some(id) = id
            .and_then(|id| id.to_str().ok())
            .filter(|_| response.status().is_success() && self.ledger.stateless.is_none())
        {
            let _ = self.session_id.set(id.into());
        }
        Ok(response)
    }

    async fn deliver(self: Arc<Self>, letter: Letter, accepted: oneshot::Sender<()>) {
        let Letter {
            text,
            headers,
            ticket,
            purpose,
        } = letter;
        let request = self
            .in_session(HttpRequest::post(&self.path, text))
            .headers(headers);
        let journal = &self.ledger.journal;
        let post = async {
            let response = self.send(&request).await?;
            self.check_head(&response, purpose);
            drop(accepted);
            let status = response.status();
            ticket.set_status(status.as_u16());
            if !status.is_success() {
                return answer_with(response, &request, &ticket, journal).await;
            }
            if is_event_stream(&response) {
                Events::new(response).deliver_to(&self.ledger).await?;
            } else {
                let body = read_body(response).await?;
                match purpose {
                    _ if body.is_empty() => {}
                    Purpose::Notice | Purpose::EndOfHandshake if status == 202 => {
                        self.ledger
                            .violation("it accepted a notification with a body".into());
                    }
                    Purpose::Other if status == 202 => {}
                    _ => self.ledger.deliver(&body),
                }
            }
            if purpose == Purpose::Request {
                ticket.give_up(
                    format!("the gateway ended its response ({status}) without a reply"),
                    journal,
                );
            }
            Ok(())
        };
        if let Err(cause) = post.await {
            ticket.give_up(format!("the connection failed: {cause}"), journal);
        }
    }

    fn check_head(&self, response: &Response, purpose: Purpose) {
        let status = response.status();
        let is_readable = has_type(response, "application/json") || is_event_stream(response);
        self.ledger.violation(match purpose {
            _ if !status.is_success() => return,
            Purpose::Notice | Purpose::EndOfHandshake if status != 202 => {
                format!("it accepted a notification with {status}, and not with 202")
            }
            Purpose::Request if !is_readable => {
                "its response to a request is neither `application/json` nor `text/event-stream`"
                    .into()
            }
            _ => return,
        });
    }

    /// A server need not offer this stream.
    async fn listen(self: Arc<Self>, opened: oneshot::Sender<()>) {
        let request = self.in_session(HttpRequest::new("GET", &self.path, "text/event-stream"));
        let response = self.send(&request).await;
        drop(opened);
        if let Some(response) = response.ok().filter(is_event_stream) {
            let _ = Events::new(response).deliver_to(&self.ledger).await;
        }
    }
}
