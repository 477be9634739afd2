//! Accepts connections and routes requests.

use std::convert::Infallible;
use std::sync::Arc;

use bytes::Bytes;
use http::request::Parts;
use http::{Method, Response, header};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming as RequestBody;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::api::{self, Api, Endpoint};
use super::director::Incoming;
use super::respond::{self, Pending, ReplyBody};
use super::turn::ApiError;
use super::{ModelEvent, Shared, lock};
use crate::journal::{Event, Gap, Headers, Lost};

const LARGEST_REQUEST: usize = 128 << 20;

pub(super) async fn accept(
    listener: TcpListener,
    shared: Arc<Shared>,
    mut stopping: watch::Receiver<bool>,
) {
    let mut connections = JoinSet::new();
    loop {
        let accepted = tokio::select! {
            _ = stopping.changed() => break,
            Some(_) = connections.join_next() => continue,
            accepted = listener.accept() => accepted,
        };
        match accepted {
            Ok((stream, _)) => {
                let _ = stream.set_nodelay(true);
                let shared = shared.clone();
                let service = service_fn(move |request| handle(shared.clone(), request));
                connections
                    .spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
            }
            Err(cause) if cause.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(cause) => {
                lock(&shared.director)
                    .fail(format!("the model cannot accept connections: {cause}"));
                break;
            }
        }
    }
    drop(listener);
    connections.shutdown().await;
}

async fn handle(
    shared: Arc<Shared>,
    request: http::Request<RequestBody>,
) -> Result<Response<ReplyBody>, Infallible> {
    let (head, body) = request.into_parts();
    let endpoint =
        Endpoint::at(head.uri.path(), head.uri.query()).filter(|_| head.method == Method::POST);
    let api = endpoint.as_ref().map_or(Api::Chat, |endpoint| endpoint.api);
    let bytes = match Limited::new(body, LARGEST_REQUEST).collect().await {
        Ok(collected) => collected.to_bytes(),
        Err(cause) if cause.is::<LengthLimitError>() => {
            let cause = format!("it is over the limit of {LARGEST_REQUEST} bytes");
            return Ok(unreadable(&shared, &head, api, 413, &cause));
        }
        // The client hung up while sending, as when the user cancels.
        Err(cause) => {
            return Ok(refuse(
                &shared,
                &head,
                api,
                &ApiError::new(400, cause.to_string()),
            ));
        }
    };
    let incoming = |body| Incoming {
        path: path(&head),
        headers: headers(&head),
        body,
        size: bytes.len(),
    };
    let Some(endpoint) = endpoint else {
        return Ok(other(
            &shared,
            &head,
            &incoming(serde_json::from_slice(&bytes).unwrap_or_default()),
        ));
    };
    let read = json(&head, &bytes).and_then(|body| Ok((endpoint.read(&body)?, body)));
    let (conversation, body) = match read {
        Ok(read) => read,
        Err(cause) => return Ok(unreadable(&shared, &head, api, 400, &cause)),
    };
    let (mut pending, forwarded) = lock(&shared.director).answer(
        &endpoint,
        incoming(body),
        &conversation,
        |request, reply| {
            let forwarded = reply.awaited.map(|_| request.clone());
            (
                Pending::new(shared.clone(), &endpoint, request, reply),
                forwarded,
            )
        },
    );
    if let Some(request) = forwarded {
        pending.consult(&request, &conversation).await;
    }
    Ok(pending.respond().await)
}

fn json(head: &Parts, bytes: &Bytes) -> Result<Value, String> {
    match head.headers.get(header::CONTENT_ENCODING) {
        Some(encoding) if encoding != "identity" => {
            Err(format!("its body is compressed with {encoding:?}"))
        }
        _ => serde_json::from_slice(bytes)
            .map_err(|cause| format!("its body cannot be read as JSON: {cause}")),
    }
}

fn other(shared: &Shared, head: &Parts, incoming: &Incoming) -> Response<ReplyBody> {
    if head
        .headers
        .get(header::UPGRADE)
        .is_some_and(|to| to.as_bytes().eq_ignore_ascii_case(b"websocket"))
    {
        // Clients take this status as the signal to fall back to POST at once.
        return refuse(
            shared,
            head,
            Api::Chat,
            &ApiError::new(426, "The scripted model has no WebSocket API"),
        );
    }
    let ruled = lock(&shared.director).side_body(incoming);
    match ruled.or_else(|| api::catalogue(head.uri.path())) {
        Some(body) => recorded(shared, head, respond::json(200, &body)),
        None => {
            let message = format!(
                "The scripted model has no {} {}",
                head.method,
                head.uri.path()
            );
            refuse(shared, head, Api::Chat, &ApiError::new(404, message))
        }
    }
}

/// Fails the script, so that the refusal is not mistaken for one that the case asked for.
fn unreadable(
    shared: &Shared,
    head: &Parts,
    api: Api,
    status: u16,
    cause: &str,
) -> Response<ReplyBody> {
    let message = format!(
        "the model cannot read a request to {}: {cause}",
        head.uri.path()
    );
    shared
        .journal
        .record(Event::Gap(Gap::new(Lost::ModelRequest, &message)));
    let response = refuse(shared, head, api, &ApiError::new(status, &message));
    lock(&shared.director).fail(message);
    response
}

fn refuse(shared: &Shared, head: &Parts, api: Api, error: &ApiError) -> Response<ReplyBody> {
    recorded(shared, head, respond::error(api, error))
}

fn recorded(shared: &Shared, head: &Parts, response: Response<ReplyBody>) -> Response<ReplyBody> {
    shared.journal.record(Event::Model(ModelEvent::Http {
        method: head.method.to_string(),
        path: path(head),
        status: response.status().as_u16(),
    }));
    response
}

fn path(head: &Parts) -> String {
    head.uri
        .path_and_query()
        .map(ToString::to_string)
        .unwrap_or_default()
}

fn headers(head: &Parts) -> Headers {
    let joined = |name| {
        let values = head.headers.get_all(name).iter();
        values
            .map(|value| String::from_utf8_lossy(value.as_bytes()))
            .collect::<Vec<_>>()
            .join(", ")
    };
    head.headers
        .keys()
        .map(|name| (name.to_string(), joined(name)))
        .collect()
}
