//! `rmcp` makes its HTTP requests out of any seam's reach, so a bug in one is applied by a proxy in this process.

use std::net::Ipv4Addr;
use std::sync::OnceLock;

use anyhow::Result;
use futures::TryStreamExt;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE, TRANSFER_ENCODING};
use http::{Request, Response};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use reqwest::{Body, Client, ClientBuilder, Proxy, redirect};
use tokio::net::TcpListener;

use super::{ACTIVE, Hook};

pub fn tampering(builder: ClientBuilder) -> Result<ClientBuilder> {
    static PROXY: OnceLock<Proxy> = OnceLock::new();
    if !matches!(
        ACTIVE.get(),
        Some(Hook::HttpRequest(_) | Hook::HttpResponse(_) | Hook::EventStream(_))
    ) {
        return Ok(builder);
    }
    let proxy = PROXY.get().cloned().map_or_else(start, Ok)?;
    Ok(builder.proxy(PROXY.get_or_init(|| proxy).clone()))
}

fn start() -> Result<Proxy> {
    let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    listener.set_nonblocking(true)?;
    let address = listener.local_addr()?;
    let listener = TcpListener::from_std(listener)?;
    let client = Client::builder()
        .no_proxy()
        .tls_certs_only([])
        .redirect(redirect::Policy::none())
        .build()?;
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let client = client.clone();
            let service = service_fn(move |request| forward(client.clone(), request));
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
        }
    });
    Ok(Proxy::http(format!("http://{address}"))?)
}

async fn forward(client: Client, request: Request<Incoming>) -> Result<Response<Body>> {
    let (mut head, body) = request.into_parts();
    head.headers.remove(CONTENT_LENGTH);
    let body = String::from_utf8(body.collect().await?.to_bytes().into())?;
    let request = super::http_request(Request::from_parts(head, body));

    let response = client.execute(request.clone().try_into()?).await?;
    let (mut head, body) = Response::<Body>::from(response).into_parts();
    head.headers.remove(CONTENT_LENGTH);
    head.headers.remove(TRANSFER_ENCODING);
    let kind = head.headers.get(CONTENT_TYPE);
    if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream")) {
        let response = super::http_response(Response::from_parts(head, String::new()), &request);
        let chunks = (body.into_data_stream())
            .map_ok(|chunk| super::event_stream(chunk.to_vec().into()).into_owned());
        return Ok(response.map(|_| Body::wrap_stream(chunks)));
    }
    let body = String::from_utf8(body.collect().await?.to_bytes().into())?;
    Ok(super::http_response(Response::from_parts(head, body), &request).map(Body::from))
}
