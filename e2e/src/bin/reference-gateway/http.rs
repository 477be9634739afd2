//! The HTTP front: streamable HTTP at /mcp, with sessions or without, HTTP+SSE at /sse, and /health.

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::Result;
use bytes::Bytes;
use futures::{StreamExt, stream};
use http::{HeaderMap, Request, Response};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::{Mutex, mpsc};

use crate::hub::Hub;
use crate::session::{Session, reply};
use crate::{bugs, stateless};

type Body = UnsyncBoxBody<Bytes, Infallible>;
type Outbox = mpsc::UnboundedReceiver<Value>;

struct Front {
    hub: Arc<Hub>,
    sessions: Mutex<Sessions>,
}

#[derive(Default)]
struct Sessions {
    opened: usize,
    /// Each has its outbox until a stream takes it.
    by_id: HashMap<String, (Arc<Session>, Option<Outbox>)>,
}

pub async fn serve(hub: Arc<Hub>, port: u16) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
    let front = Arc::new(Front {
        hub,
        sessions: Mutex::default(),
    });
    eprintln!("listening on port {port}");
    loop {
        let (front, (socket, _)) = (Arc::clone(&front), listener.accept().await?);
        let service =
            hyper::service::service_fn(move |request| Arc::clone(&front).respond(request));
        tokio::spawn(
            hyper::server::conn::http1::Builder::new()
                .serve_connection(TokioIo::new(socket), service),
        );
    }
}

impl Front {
    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Result<Response<Body>> {
        let (head, body) = request.into_parts();
        let body = body.collect().await?.to_bytes();
        let in_header = head
            .headers
            .get("mcp-session-id")
            .and_then(|id| id.to_str().ok());
        let given = in_header.or(head.uri.query()).map(str::to_owned);
        let route = (head.method.as_str(), head.uri.path());
        let message: Value = serde_json::from_slice(&body).unwrap_or_default();
        if route == ("POST", "/mcp")
            && stateless::is_stateless(&message)
            && !message["id"].is_null()
        {
            return self.respond_statelessly(&head.headers, &message).await;
        }
        let id = match (route, given) {
            (("GET", "/health"), _) => return with_json(200, Some(self.hub.health().await)),
            (("GET", "/sse") | ("POST", "/mcp"), None) => self.open().await,
            (_, given) => given.unwrap_or_default(),
        };
        let mut sessions = self.sessions.lock().await;
        let Some((session, outbox)) = sessions.by_id.get_mut(&id) else {
            return with_json(404, None);
        };
        match route {
            ("POST", "/mcp") => {
                let session = Arc::clone(session);
                drop(sessions);
                let reply = session.answer(&body).await;
                let status = reply
                    .as_ref()
                    .map_or(202, |it| if it["id"].is_null() { 400 } else { 200 });
                let mut response = with_json(status, reply)?;
                response.headers_mut().insert("mcp-session-id", id.parse()?);
                Ok(response)
            }
            ("POST", "/messages") => {
                session.answer_on_stream(body.into());
                with_json(202, None)
            }
            ("GET", "/mcp") => with_events(": open\n\n".into(), outbox.take()),
            ("GET", "/sse") => with_events(
                format!("event: endpoint\ndata: /messages?{id}\n\n"),
                outbox.take(),
            ),
            ("DELETE", "/mcp") => {
                sessions.by_id.remove(&id);
                with_json(200, None)
            }
            _ => with_json(404, None),
        }
    }

    /// The session lasts for this request. Hanging up drops its outbox, which cancels it.
    async fn respond_statelessly(
        &self,
        headers: &HeaderMap,
        request: &Value,
    ) -> Result<Response<Body>> {
        let input_schema = match request["params"]["name"].as_str() {
            Some(tool) => self.hub.input_schema(tool).await,
            None => None,
        };
        if let Err(error) =
            stateless::check_headers(headers, request, &input_schema.unwrap_or_default())
        {
            return with_json(400, Some(reply(&request["id"], Err(error))));
        }
        let (outlet, mut outbox) = mpsc::unbounded_channel();
        Session::new(Arc::clone(&self.hub), outlet).answer_on_stream(request.to_string().into());
        let first = outbox.recv().await.unwrap_or_default();
        match first.get("id") {
            Some(_) => with_json(stateless::http_status(&first), Some(first)),
            None => with_events(event(first), Some(outbox)),
        }
    }

    async fn open(&self) -> String {
        let ((outlet, outbox), mut sessions) =
            (mpsc::unbounded_channel(), self.sessions.lock().await);
        sessions.opened += 1;
        let id = sessions.opened.to_string();
        sessions.by_id.insert(
            id.clone(),
            (Session::new(Arc::clone(&self.hub), outlet), Some(outbox)),
        );
        id
    }
}

fn with_json(status: u16, body: Option<Value>) -> Result<Response<Body>> {
    let text = body.map(|body| body.to_string()).unwrap_or_default();
    let head = Response::builder()
        .status(bugs::http_status(status))
        .header("content-type", "application/json");
    Ok(head.body(Full::from(text).boxed_unsync())?)
}

fn event(message: Value) -> String {
    bugs::event(format!("data: {message}\n\n"))
}

fn with_events(first: String, outbox: Option<Outbox>) -> Result<Response<Body>> {
    let Some(mut outbox) = outbox else {
        return with_json(409, None);
    };
    let messages = stream::poll_fn(move |context| outbox.poll_recv(context));
    let events = stream::iter([first]).chain(messages.map(event));
    let body = StreamBody::new(events.map(|event| Ok(Frame::data(Bytes::from(event)))));
    Ok(Response::builder()
        .header("content-type", "text/event-stream")
        .body(body.boxed_unsync())?)
}
