//! The HTTP transports: streamable HTTP and the older HTTP+SSE, with TLS and authorization.

mod browser;
mod connection;
mod endpoint;
mod events;
mod headers;
mod legacy;
mod message;
mod oauth;
mod streamable;
mod tls;

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use nix::sys::socket::{Shutdown, shutdown};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

pub use browser::{browser_command, play_browser};
pub use headers::mirrored_headers;
pub use tls::crypto_provider;

use self::events::WebSession;
use self::oauth::Authority;
use super::faults::Occasion;
use super::outlet::Audience;
use super::server::Server;
use super::spec::UrlPath;
use super::spec::effect::Kind;
use super::{Endpoint, Transport, lock};
use crate::Network;

/// One fixture's listener, connections and sessions.
pub struct Web {
    server: Arc<Server>,
    transport: Transport,
    network: Network,
    address: SocketAddr,
    tls: Option<TlsAcceptor>,
    authority: Option<Authority>,
    state: Mutex<State>,
    open_connections: watch::Sender<usize>,
}

#[derive(Default)]
struct State {
    listener: Option<Listener>,
    /// Keeps the port from being given away while nobody listens on it.
    reservation: Option<TcpSocket>,
    /// Ends the loop that accepts, or the wait for the end of an outage.
    phase: CancellationToken,
    connections: CancellationToken,
    streams: CancellationToken,
    open_streams: usize,
    sessions: HashMap<String, Arc<WebSession>>,
}

struct Listener(TcpListener);

impl Drop for Listener {
    fn drop(&mut self) {
        // Closing is not enough: a child that any thread has forked holds a copy until it execs.
        let _ = shutdown(self.0.as_raw_fd(), Shutdown::Both);
    }
}

pub fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host
            .trim_matches(['[', ']'])
            .parse()
            .is_ok_and(|ip: IpAddr| ip.is_loopback())
}

impl Web {
    pub fn listen(
        server: &Arc<Server>,
        transport: Transport,
        network: &Network,
        address: SocketAddr,
        dir: &Path,
    ) -> io::Result<(Arc<Self>, Endpoint)> {
        let spec = &server.spec;
        let listener = network.listen(address).map_err(|cause| {
            io::Error::new(cause.kind(), format!("cannot listen at {address}: {cause}"))
        })?;
        let address = listener.local_addr()?;
        let (tls, ca_file) = spec
            .tls
            .map(|kind| tls::set_up(kind, address.ip(), dir))
            .transpose()?
            .unzip();
        let url = format!(
            "{}://{address}{}",
            if tls.is_some() { "https" } else { "http" },
            spec.http.path.0
        );
        let mut headers = spec.headers.clone();
        if let Some(bearer) = spec.bearer.as_ref().filter(|bearer| bearer.given) {
            headers.insert("authorization".into(), format!("Bearer {}", bearer.token));
        }
        let connections = server.closing.child_token();
        let web = Arc::new(Self {
            server: server.clone(),
            transport,
            network: network.clone(),
            address,
            tls,
            authority: spec.oauth.clone().map(Authority::new),
            state: Mutex::new(State {
                connections,
                ..State::default()
            }),
            open_connections: watch::Sender::default(),
        });
        let _ = server.web.set(Arc::downgrade(&web));
        let cleanup = Cleanup {
            web: web.clone(),
            ca_file: ca_file.clone(),
        };
        server.spawn(&server.closing, async move {
            let _cleanup = cleanup;
            std::future::pending().await
        });
        web.accept_from(listener);
        let plan = server.fire(Occasion::Listener);
        match plan.outage() {
            Some(duration) => web.refuse_for(duration),
            None if plan.has(Kind::Crash) => web.crash(),
            None => {}
        }
        let endpoint = match transport {
            Transport::Sse => Endpoint::Sse {
                url,
                headers,
                ca_file,
            },
            _ => Endpoint::Http {
                url,
                headers,
                ca_file,
            },
        };
        Ok((web, endpoint))
    }

    fn accept_from(self: &Arc<Self>, listener: TcpListener) {
        let mut state = lock(&self.state);
        state.phase.cancel();
        state.phase = self.server.closing.child_token();
        state.reservation = None;
        state.listener = Some(Listener(listener));
        self.server
            .spawn(&state.phase, connection::accept(self.clone()));
    }

    /// Closes the listener and all connections.
    fn go_down(&self) {
        let mut state = lock(&self.state);
        state.phase.cancel();
        state.phase = self.server.closing.child_token();
        if state.listener.take().is_some() {
            state.reservation = self.network.bind(self.address).ok();
        }
        drop(state);
        self.cut_connections();
    }

    fn cut_connections(&self) {
        std::mem::replace(
            &mut lock(&self.state).connections,
            self.server.closing.child_token(),
        )
        .cancel();
    }

    /// Returns whether there were any.
    fn end_sessions(&self) -> bool {
        let sessions = std::mem::take(&mut lock(&self.state).sessions);
        sessions
            .values()
            .for_each(|ended| ended.session.ended.cancel());
        !sessions.is_empty()
    }

    fn crash(&self) {
        self.go_down();
        self.end_sessions();
    }

    /// Crashes as soon as `audience` is empty, unless one of it has brought the crash about by then.
    pub fn crash_without(self: &Arc<Self>, audience: Audience) {
        let (web, phase) = (self.clone(), lock(&self.state).phase.clone());
        self.server.spawn(&phase, async move {
            audience.closed().await;
            web.crash();
        });
    }

    pub fn is_streamable(&self) -> bool {
        self.transport == Transport::Http
    }

    fn is_up(&self) -> bool {
        lock(&self.state).listener.is_some()
    }

    pub async fn stop(&self) -> Result<(), String> {
        if !self.is_up() {
            return Err("it is stopped already".into());
        }
        self.crash();
        let _ = self
            .open_connections
            .subscribe()
            .wait_for(|open| *open == 0)
            .await;
        Ok(())
    }

    pub fn start(self: &Arc<Self>) -> Result<(), String> {
        if self.is_up() {
            return Err("it is running already".into());
        }
        let listener = self.network.listen(self.address);
        self.accept_from(
            listener
                .map_err(|cause| format!("cannot listen at {} again: {cause}", self.address))?,
        );
        Ok(())
    }

    pub fn restart(self: &Arc<Self>) -> Result<(), String> {
        self.cut_connections();
        self.end_sessions();
        if self.is_up() { Ok(()) } else { self.start() }
    }

    pub fn refuse_for(self: &Arc<Self>, duration: Duration) {
        self.go_down();
        let (web, outage) = (self.clone(), lock(&self.state).phase.clone());
        self.server.spawn(&outage, async move {
            tokio::time::sleep(duration).await;
            let text = web
                .start()
                .err()
                .unwrap_or("accepting connections again".into());
            web.server.recorder.remark("listener", text);
        });
    }

    pub fn expire_sessions(&self) -> Result<(), String> {
        self.end_sessions()
            .then_some(())
            .ok_or("there is no session".into())
    }

    pub fn expire_tokens(&self, refresh_tokens_too: bool) -> Result<(), String> {
        let authority = self.authority.as_ref().ok_or("this needs `oauth`")?;
        authority
            .expire(refresh_tokens_too)
            .then_some(())
            .ok_or("no token has been issued".into())
    }

    pub fn move_issuer(&self, path: &str) -> Result<(), String> {
        let path = UrlPath::try_from(path.to_owned())?;
        let authority = self.authority.as_ref().ok_or("this needs `oauth`")?;
        authority.move_issuer(&path.0)
    }

    /// A client opens its stream some time after the handshake, so this waits for one.
    pub async fn drop_streams(&self, patience: Duration) -> Result<(), String> {
        let has_client = !self.server.sessions().is_empty();
        if !(has_client
            && self
                .server
                .until(patience, || lock(&self.state).open_streams > 0)
                .await)
        {
            return Err("no event stream is open".into());
        }
        std::mem::take(&mut lock(&self.state).streams).cancel();
        Ok(())
    }

    pub fn drop_connections(&self) -> Result<(), String> {
        if *self.open_connections.borrow() == 0 {
            return Err("no connection is open".into());
        }
        self.cut_connections();
        Ok(())
    }
}

/// Frees at shutdown what no task owns.
struct Cleanup {
    web: Arc<Web>,
    ca_file: Option<std::path::PathBuf>,
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let state = std::mem::take(&mut *lock(&self.web.state));
        drop(state);
        if let Some(file) = &self.ca_file {
            let _ = std::fs::remove_file(file);
        }
    }
}
