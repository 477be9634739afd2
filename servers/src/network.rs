//! Where sockets come from: this process's network, or the one inside a sandbox.

use std::net::SocketAddr;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::{fmt, io};

use tokio::net::{TcpListener, TcpSocket, TcpStream};

type SocketSource = dyn Fn() -> io::Result<OwnedFd> + Send + Sync;

/// The network in which servers listen.
///
/// A socket belongs to the network namespace that created it, wherever it is used later. That lets
/// a process outside a sandbox serve a client inside it.
#[derive(Clone, Default)]
pub struct Network {
    source: Option<Arc<SocketSource>>,
}

impl Network {
    /// The network of this process.
    pub fn host() -> Self {
        Self::default()
    }

    /// Another network. `source` makes a new, unbound IPv4 TCP socket in it.
    #[doc(hidden)]
    pub fn from_socket_source(
        source: impl Fn() -> io::Result<OwnedFd> + Send + Sync + 'static,
    ) -> Self {
        Self {
            source: Some(Arc::new(source)),
        }
    }

    /// Listens at `address`; port 0 picks a free one. Needs a tokio runtime.
    pub fn listen(&self, address: SocketAddr) -> io::Result<TcpListener> {
        self.bind(address)?.listen(1024)
    }

    /// Takes `address` without listening, so that connections to it are refused.
    pub(crate) fn bind(&self, address: SocketAddr) -> io::Result<TcpSocket> {
        let socket = self.socket(address)?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        Ok(socket)
    }

    /// Connects to `address` in this network.
    pub async fn connect(&self, address: SocketAddr) -> io::Result<TcpStream> {
        self.socket(address)?.connect(address).await
    }

    fn socket(&self, address: SocketAddr) -> io::Result<TcpSocket> {
        match &self.source {
            Some(source) => {
                let stream = std::net::TcpStream::from(source()?);
                stream.set_nonblocking(true)?;
                Ok(TcpSocket::from_std_stream(stream))
            }
            None if address.is_ipv6() => TcpSocket::new_v6(),
            None => TcpSocket::new_v4(),
        }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.source {
            Some(_) => "Network(sandbox)",
            None => "Network(host)",
        })
    }
}
