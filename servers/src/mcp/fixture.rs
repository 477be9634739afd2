//! The handle through which a fixture is started and controlled.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::sync::DropGuard;

use super::http::Web;
use super::server::Server;
use super::{Action, ServerSpec, Transport, control, stdio};
use crate::Network;
use crate::journal::{Headers, Journal};

/// What a client must be configured with to reach a fixture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Endpoint {
    /// A program to start.
    #[non_exhaustive]
    Stdio {
        /// Its path.
        program: PathBuf,
        /// Its arguments.
        args: Vec<String>,
    },
    /// A streamable HTTP server.
    #[non_exhaustive]
    Http {
        /// Its URL.
        url: String,
        /// Headers that the client must send.
        headers: Headers,
        /// The certificate authority that the client should trust.
        ca_file: Option<PathBuf>,
    },
    /// An HTTP+SSE server.
    #[non_exhaustive]
    Sse {
        /// The URL of its event stream.
        url: String,
        /// Headers that the client must send.
        headers: Headers,
        /// The certificate authority that the client should trust.
        ca_file: Option<PathBuf>,
    },
}

impl Endpoint {
    /// The URL, unless this is a program.
    pub fn url(&self) -> Option<&str> {
        match self {
            Self::Stdio { .. } => None,
            Self::Http { url, .. } | Self::Sse { url, .. } => Some(url),
        }
    }
}

/// An MCP server that behaves as its [`ServerSpec`] says. Clones share it; it stops when the last
/// one is dropped.
///
/// Its tools and fault counters outlive connections, so a client that restarts it meets the same server.
#[derive(Clone)]
pub struct Fixture(Arc<Handle>);

struct Handle {
    server: Arc<Server>,
    web: OnceLock<Arc<Web>>,
    _closes: DropGuard,
}

impl Fixture {
    /// A fixture that records in `journal` under `name`. It does nothing until it is served or started.
    pub fn new(name: &str, spec: ServerSpec, journal: Journal) -> Self {
        let server = Arc::new(Server::new(name, spec, journal));
        Self(Arc::new(Handle {
            _closes: server.closing.clone().drop_guard(),
            server,
            web: OnceLock::new(),
        }))
    }

    /// Its name in the journal.
    pub fn name(&self) -> &str {
        &self.0.server.recorder.server
    }

    /// What it was made from.
    pub fn spec(&self) -> &ServerSpec {
        &self.0.server.spec
    }

    /// Serves one connection, a message a line, until the input ends. Returns the exit code if the
    /// server crashed instead. There is no process here, so standard error and signals play no part,
    /// and a fault that needs them does not fire.
    pub async fn serve(
        &self,
        reader: impl AsyncRead,
        writer: impl AsyncWrite,
    ) -> io::Result<Option<i32>> {
        stdio::serve(self.checked(Transport::Stdio)?, reader, writer).await
    }

    /// Makes this process the server, on its standard streams, and returns the code to exit with.
    /// It takes over SIGTERM, SIGINT, SIGHUP and SIGQUIT.
    pub async fn serve_stdio(&self) -> io::Result<i32> {
        stdio::serve_here(self.checked(Transport::Stdio)?).await
    }

    /// Listens at `address` on this process's network; over streamable HTTP unless the spec says `sse`.
    /// A CA file goes to the temporary folder.
    pub async fn listen_at(&self, address: SocketAddr) -> io::Result<Endpoint> {
        let transport = match self.spec().transport {
            Transport::Stdio => Transport::Http,
            other => other,
        };
        self.listen(transport, &Network::host(), address, &std::env::temp_dir())
    }

    /// Listens as the spec's transport says, on the loopback address of `network`. `dir` is a private
    /// folder with a short path, which the client can read; sockets and CA files go there.
    pub async fn start(&self, network: &Network, dir: &Path) -> io::Result<Endpoint> {
        match self.spec().transport {
            Transport::Stdio => {
                let (program, args) = stdio::listen(self.checked(Transport::Stdio)?, dir)?;
                Ok(Endpoint::Stdio { program, args })
            }
            transport => self.listen(transport, network, (Ipv4Addr::LOCALHOST, 0).into(), dir),
        }
    }

    /// Changes the running server. It is an error if the action could not take effect.
    pub async fn apply(&self, action: &Action) -> io::Result<()> {
        let server = &self.0.server;
        control::apply(server, self.0.web.get(), action)
            .await
            .map_err(|cause| self.error(cause))
    }

    /// Changes what `tool` returns: a whole MCP result, or a string for one block of text.
    pub fn set_result(&self, tool: &str, result: Value) -> io::Result<()> {
        self.0
            .server
            .catalog
            .set_result(tool, result)
            .map_err(|cause| self.error(cause))
    }

    /// Delays replies by a few milliseconds each, drawn from this seed.
    #[doc(hidden)]
    pub fn add_jitter(&self, seed: u64) {
        self.0.server.jitter.seed(seed);
    }

    /// The position and a description of each fault that has not fired and is not optional.
    pub fn unfired_faults(&self) -> Vec<(usize, String)> {
        self.0.server.faults.unfired()
    }

    /// Closes all listeners and connections, and waits for the fixture's tasks to end.
    pub async fn shutdown(&self) {
        self.0.server.shut_down().await;
    }

    fn listen(
        &self,
        transport: Transport,
        network: &Network,
        address: SocketAddr,
        dir: &Path,
    ) -> io::Result<Endpoint> {
        let server = self.checked(transport)?;
        if self.0.web.get().is_some() {
            return Err(self.error("it is listening already"));
        }
        let (web, endpoint) = Web::listen(server, transport, network, address, dir)?;
        let _ = self.0.web.set(web);
        Ok(endpoint)
    }

    /// The spec may have been built in code, or be served on another transport than it names.
    fn checked(&self, transport: Transport) -> io::Result<&Arc<Server>> {
        if self.0.server.closing.is_cancelled() {
            return Err(self.error("it has been shut down"));
        }
        let invalid = |cause| io::Error::new(io::ErrorKind::InvalidInput, self.error(cause));
        self.spec().check(transport).map_err(invalid)?;
        Ok(&self.0.server)
    }

    fn error(&self, cause: impl fmt::Display) -> io::Error {
        io::Error::other(format!("server `{}`: {cause}", self.name()))
    }
}

impl fmt::Debug for Fixture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Fixture").field(&self.name()).finish()
    }
}
