//! Plays the user's browser in an OAuth flow. It visits only loopback addresses.

use std::ffi::OsString;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::Empty;
use hyper_util::rt::TokioIo;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, SignatureScheme};
use tokio::io::{AsyncRead, AsyncWrite};
use url::{Host, Position, Url};

use super::crypto_provider;
use crate::{Network, helper_process};

const ROLE: &str = "browser";
/// A header of a redirect. It names a URL to open once the redirect's target has had its request.
pub(super) const REPORT_TO: &str = "x-mcp-rig-report-to";
const MOST_REDIRECTS: usize = 10;
const PATIENCE: Duration = Duration::from_secs(30);
/// A person takes at least this long to sign in, so a client may open the browser before its callback listens.
const SIGN_IN_TIME: Duration = Duration::from_secs(5);

#[ctor::ctor(unsafe)]
fn intercept() {
    helper_process::intercept(ROLE, main);
}

/// A program and its first arguments. Given an authorization URL as its last argument, it does what
/// [`play_browser`] does, in its own network.
#[doc(hidden)]
pub fn browser_command() -> io::Result<(PathBuf, Vec<String>)> {
    helper_process::command(ROLE)
}

fn main(arguments: Vec<OsString>) -> i32 {
    let url = arguments
        .last()
        .map(|url| url.to_string_lossy())
        .unwrap_or_default();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    let outcome =
        runtime.and_then(|runtime| runtime.block_on(play_browser(&Network::host(), &url)));
    outcome
        .inspect_err(|cause| eprintln!("mcp-rig browser: {cause}"))
        .is_err()
        .into()
}

/// Opens an authorization URL and follows its redirects to the client's callback.
/// Any host but a loopback one is refused.
pub async fn play_browser(network: &Network, url: &str) -> io::Result<()> {
    let mut url = Url::parse(url)
        .map_err(|cause| io::Error::other(format!("`{url}` is not a URL: {cause}")))?;
    let mut report_to = None;
    for _ in 0..MOST_REDIRECTS {
        let visited = tokio::time::timeout(PATIENCE, visit_when_open(network, &url))
            .await
            .unwrap_or_else(|late| Err(late.into()));
        // To hang up is one way to reject a callback.
        let is_unreached = visited.as_ref().is_err_and(|cause| {
            matches!(
                cause.kind(),
                io::ErrorKind::ConnectionRefused | io::ErrorKind::PermissionDenied
            )
        });
        if let Some(report) = report_to.take().filter(|_| !is_unreached) {
            visit(network, &report).await?;
        }
        let response = visited
            .map_err(|cause| io::Error::new(cause.kind(), format!("cannot open {url}: {cause}")))?;
        let header = |name: &str| response.headers.get(name)?.to_str().ok();
        report_to = header(REPORT_TO).and_then(|it| Url::parse(it).ok());
        match header("location").filter(|_| response.status.is_redirection()) {
            // The callback has its answer; a client may send the user on to its own site.
            _ if is_callback(&url) => return Ok(()),
            Some(location) => url = url.join(location).map_err(io::Error::other)?,
            None if response.status.is_success() => return Ok(()),
            None => {
                return Err(io::Error::other(format!(
                    "{url} answered {}",
                    response.status
                )));
            }
        }
    }
    Err(io::Error::other(format!(
        "more than {MOST_REDIRECTS} redirects"
    )))
}

fn is_callback(url: &Url) -> bool {
    (url.query_pairs()).any(|(name, _)| name == "code" || name == "error")
}

/// No event says that a port has opened, so this polls.
async fn visit_when_open(network: &Network, url: &Url) -> io::Result<http::response::Parts> {
    let began = tokio::time::Instant::now();
    loop {
        match visit(network, url).await {
            Err(cause)
                if cause.kind() == io::ErrorKind::ConnectionRefused
                    && is_callback(url)
                    && began.elapsed() < SIGN_IN_TIME =>
            {
                tokio::time::sleep(Duration::from_millis(20)).await
            }
            visited => return visited,
        }
    }
}

async fn visit(network: &Network, url: &Url) -> io::Result<http::response::Parts> {
    let (first, second): (IpAddr, _) = match url
        .host()
        .filter(|_| matches!(url.scheme(), "http" | "https"))
    {
        Some(Host::Domain("localhost")) => (Ipv4Addr::LOCALHOST.into(), Some(Ipv6Addr::LOCALHOST)),
        Some(Host::Ipv4(ip)) if ip.is_loopback() => (ip.into(), None),
        Some(Host::Ipv6(ip)) if ip.is_loopback() => (ip.into(), None),
        _ => {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "only loopback HTTP addresses are opened",
            ));
        }
    };
    let port = url.port_or_known_default().unwrap_or_default();
    let socket = match (network.connect((first, port).into()).await, second) {
        (Err(cause), Some(ip)) => network
            .connect((ip, port).into())
            .await
            .map_err(|_| cause)?,
        (outcome, _) => outcome?,
    };
    if url.scheme() == "http" {
        return get(socket, url).await;
    }
    let config = ClientConfig::builder_with_provider(crypto_provider().into())
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(ClickThrough))
        .with_no_client_auth();
    get(
        tokio_rustls::TlsConnector::from(Arc::new(config))
            .connect(first.into(), socket)
            .await?,
        url,
    )
    .await
}

async fn get(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    url: &Url,
) -> io::Result<http::response::Parts> {
    let request = http::Request::get(&url[Position::BeforePath..Position::AfterQuery])
        .header("host", &url[Position::BeforeHost..Position::AfterPort])
        .header("connection", "close")
        .body(Empty::<bytes::Bytes>::new())
        .map_err(io::Error::other)?;
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(stream))
        .await
        .map_err(io::Error::other)?;
    let exchange = async move {
        sender
            .send_request(request)
            .await
            .map(|response| response.into_parts().0)
    };
    tokio::join!(exchange, connection)
        .0
        .map_err(io::Error::other)
}

/// Accepts a fixture's throwaway certificate, as a user would on a warning page.
#[derive(Debug)]
struct ClickThrough;

type Verdict<T> = Result<T, rustls::Error>;

impl ServerCertVerifier for ClickThrough {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Verdict<ServerCertVerified> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        crypto_provider()
            .signature_verification_algorithms
            .supported_schemes()
    }
}
