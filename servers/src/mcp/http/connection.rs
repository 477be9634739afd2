//! Accepts TCP connections and speaks HTTP/1.1 on them.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

use super::{Web, endpoint};
use crate::mcp::faults::Occasion;
use crate::mcp::lock;
use crate::mcp::server::Connection;
use crate::mcp::spec::effect::Kind;

/// Accepting fails at once for as long as descriptors are short.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);

pub(super) async fn accept(web: Arc<Web>) {
    loop {
        // The listener stays in the state, so that a stop can close it at once.
        let next = poll_fn(|context| match &lock(&web.state).listener {
            Some(listener) => listener.0.poll_accept(context),
            None => Poll::Pending,
        });
        match next.await {
            Ok((socket, _)) => {
                let until = lock(&web.state).connections.clone();
                web.server.spawn(&until, serve(Open::new(&web), socket));
            }
            Err(cause) => {
                web.server
                    .recorder
                    .remark("listener", format!("cannot accept: {cause}"));
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

/// Counts a connection while it is open.
struct Open {
    web: Arc<Web>,
    connection: Connection,
    is_over_limit: bool,
}

impl Open {
    fn new(web: &Arc<Web>) -> Self {
        web.open_connections.send_modify(|open| *open += 1);
        let limit = web.server.spec.http.max_connections;
        let is_over_limit = limit.is_some_and(|limit| *web.open_connections.borrow() > limit.get());
        Self {
            web: web.clone(),
            connection: web.server.connect(),
            is_over_limit,
        }
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        self.web.open_connections.send_modify(|open| *open -= 1);
    }
}

async fn serve(open: Open, socket: TcpStream) {
    let server = &open.web.server;
    let plan = server.fire(Occasion::Connection);
    server.stall(&plan).await;
    if plan.has(Kind::DropConnection) {
        return;
    }
    let _ = socket.set_nodelay(true);
    match &open.web.tls {
        None => speak(&open, socket).await,
        Some(acceptor) => match acceptor.accept(socket).await {
            Ok(stream) => speak(&open, stream).await,
            Err(cause) => server
                .recorder
                .remark("tls", format!("the handshake failed: {cause}")),
        },
    }
}

async fn speak(open: &Open, stream: impl AsyncRead + AsyncWrite + Unpin) {
    let options = &open.web.server.spec.http;
    let service = service_fn(|request| {
        endpoint::handle(
            open.web.clone(),
            open.connection.number,
            open.is_over_limit,
            request,
        )
    });
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(options.idle_timeout)
        .keep_alive(options.keep_alive && !open.is_over_limit)
        .serve_connection(TokioIo::new(stream), service);
    if let Err(cause) = served.await
        && cause.is_parse()
    {
        open.web
            .server
            .recorder
            .violation("malformed-http", cause.to_string());
    }
}
