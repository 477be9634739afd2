//! `mcp-rig serve`.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::Path;

use clap::Args;
use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::mcp::{self, Endpoint, Fixture, ServerSpec, Transport};

use crate::error::{Error, OrSetup, Result, one_line, unknown};
use crate::yaml::{Source, is_yaml, stem};

#[derive(Args)]
pub(super) struct Serve {
    /// A preset's name, or a YAML or JSON file that holds what one entry under `servers:` does
    #[arg(value_name = "PRESET|FILE")]
    server: String,
    /// Serve at ADDR/mcp instead of on stdio: HOST:PORT, or a port on loopback (0 picks one)
    #[arg(long, value_name = "ADDR", value_parser = address)]
    http: Option<SocketAddr>,
}

impl Serve {
    pub(super) fn execute(self) -> Result<u8> {
        let spec = self.spec()?;
        let any_port = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
        let address = self
            .http
            .or((spec.transport != Transport::Stdio).then_some(any_port));
        let runtime = crate::runner::runtime()?;
        let name = stem(Path::new(&self.server));
        let code = runtime.block_on(async {
            let fixture = Fixture::new(&name, spec, Journal::new());
            match address {
                Some(address) => listen(&fixture, address).await,
                None => fixture
                    .serve_stdio()
                    .await
                    .map(|code| code as u8)
                    .or_setup("serve on stdio"),
            }
        });
        // A blocked read of the standard input would hold up an orderly shutdown for good.
        runtime.shutdown_background();
        code
    }

    fn spec(&self) -> Result<ServerSpec> {
        let path = Path::new(&self.server);
        if let Ok(preset) = ServerSpec::preset(&self.server) {
            return Ok(preset);
        }
        if !path.exists() && !is_yaml(path) && !self.server.contains('/') {
            return Err(Error::invalid(unknown(
                "preset",
                &self.server,
                mcp::preset_names(),
            )));
        }
        let mut spec = read_fixture(path)?;
        spec.resolve_paths(path.parent().unwrap_or(path));
        Ok(spec)
    }
}

pub(super) fn read_fixture(path: &Path) -> Result<ServerSpec> {
    let source = Source::read(path)?;
    let empty = "the file has no content; `{}` is a server without tools";
    let spec: Option<ServerSpec> = source.parse()?;
    spec.ok_or_else(|| source.error_at(0..0, empty))
}

async fn listen(fixture: &Fixture, address: SocketAddr) -> Result<u8> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt()).or_setup("watch for signals")?;
    let mut terminate = signal(SignalKind::terminate()).or_setup("watch for signals")?;
    let endpoint = fixture
        .listen_at(address)
        .await
        .or_setup(format_args!("listen at {address}"))?;
    if let Endpoint::Http {
        url,
        headers,
        ca_file,
        ..
    }
    | Endpoint::Sse {
        url,
        headers,
        ca_file,
        ..
    } = endpoint
    {
        let headers = headers
            .iter()
            .map(|(name, value)| format!("header: {name}: {value}"));
        let ca = ca_file.iter().map(|file| format!("ca: {}", file.display()));
        for line in [url.to_string()].into_iter().chain(headers).chain(ca) {
            crate::runner::say(one_line(&line));
        }
    }
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
    }
    fixture.shutdown().await;
    Ok(0)
}

fn address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.trim_start_matches(':').parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let found = text
        .to_socket_addrs()
        .map_err(|cause| format!("{cause}; write HOST:PORT, or a port"))?;
    found
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| "the host has no address".into())
}
