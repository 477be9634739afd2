//! One HTTP exchange with a gateway, on a connection of its own.

use std::io;
use std::net::Ipv4Addr;

use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use super::event::excerpt;
use super::{FrontEvent, MESSAGE_LIMIT, Ticket};
use crate::Network;
use crate::journal::{Event, Headers, Journal};

pub(super) type Response = http::Response<Incoming>;

/// A gateway's port on the loopback address of its network. Nothing else is ever connected to.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The network that it listens in.
    pub network: Network,
    /// Its port.
    pub port: u16,
    /// Sent with every request.
    pub headers: Headers,
}

/// What to ask an [`Origin`].
#[derive(Clone, Debug, Default)]
pub struct HttpRequest {
    /// `GET`, `POST` and so on.
    pub method: String,
    /// With its query.
    pub path: String,
    /// They replace the origin's.
    pub headers: Headers,
    /// The body.
    pub body: String,
}

impl HttpRequest {
    pub(super) fn new(method: &str, path: &str, accept: &str) -> Self {
        let request = Self {
            method: method.into(),
            path: path.into(),
            ..Self::default()
        };
        request.header("accept", accept)
    }

    pub(super) fn post(path: &str, body: String) -> Self {
        let request = Self::new("POST", path, "application/json, text/event-stream");
        Self { body, ..request }.header("content-type", "application/json")
    }

    /// They replace those of the same name, in any letter case.
    pub(super) fn headers(mut self, headers: Headers) -> Self {
        let given = headers.into_iter();
        self.headers
            .extend(given.map(|(name, value)| (name.to_lowercase(), value)));
        self
    }

    pub(super) fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.insert(name.into(), value.into());
        self
    }
}

impl Origin {
    /// Fails unless the gateway listens.
    pub async fn connect(&self) -> io::Result<TcpStream> {
        let stream = self
            .network
            .connect((Ipv4Addr::LOCALHOST, self.port).into())
            .await?;
        // TCP lets a socket connect to itself if it is given the very port that it asks for.
        if stream.local_addr()?.port() == self.port {
            return Err(io::ErrorKind::ConnectionRefused.into());
        }
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    /// Asks outside of any session. Needs a tokio runtime.
    pub fn probe(&self, request: HttpRequest, journal: Journal) -> Ticket {
        let ticket = Ticket::new();
        let (origin, mine) = (self.clone(), ticket.clone());
        tokio::spawn(async move {
            let ask = async {
                let response = origin.send(&request).await?;
                answer_with(response, &request, &mine, &journal).await
            };
            if let Err(cause) = ask.await {
                mine.give_up(format!("the connection failed: {cause}"), &journal);
            }
        });
        ticket
    }

    /// Returns once the head of the response is in.
    pub(super) async fn send(&self, request: &HttpRequest) -> io::Result<Response> {
        let mut headers = Headers::from([("host".into(), format!("127.0.0.1:{}", self.port))]);
        let given = self.headers.iter().chain(&request.headers);
        headers.extend(given.map(|(name, value)| (name.to_lowercase(), value.clone())));
        let head = http::Request::builder()
            .method(request.method.as_str())
            .uri(&request.path);
        let request = (headers.iter())
            .fold(head, |head, (name, value)| head.header(name, value))
            .body(Full::new(Bytes::from(request.body.clone())))
            .map_err(io::Error::other)?;
        let stream = TokioIo::new(self.connect().await?);
        let (mut sender, connection) = hyper::client::conn::http1::handshake(stream)
            .await
            .map_err(io::Error::other)?;
        // It ends when the response is dropped.
        tokio::spawn(connection);
        sender.send_request(request).await.map_err(io::Error::other)
    }
}

pub(super) fn has_type(response: &Response, kind: &str) -> bool {
    let given = response.headers().get("content-type");
    given.is_some_and(|it| {
        it.as_bytes()
            .to_ascii_lowercase()
            .starts_with(kind.as_bytes())
    })
}

pub(super) async fn read_body(response: Response) -> io::Result<Bytes> {
    let collected = Limited::new(response.into_body(), MESSAGE_LIMIT)
        .collect()
        .await;
    Ok(collected.map_err(io::Error::other)?.to_bytes())
}

/// Makes the response itself the reply, whatever its body is.
pub(super) async fn answer_with(
    response: Response,
    request: &HttpRequest,
    ticket: &Ticket,
    journal: &Journal,
) -> io::Result<()> {
    let status = response.status().as_u16();
    ticket.set_status(status);
    let bytes = read_body(response).await?;
    let body =
        serde_json::from_slice(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
    let took = ticket.answer(body);
    journal.record(Event::Front(FrontEvent::Http {
        method: request.method.clone(),
        path: request.path.clone(),
        status,
        body: excerpt(&bytes),
        took,
    }));
    Ok(())
}
