//! A small MCP aggregator: the default target of the gateway suite.
//!
//! It reaches its servers through `rmcp`. Its front is written by hand, so that it can be broken on purpose.

mod bugs;
mod connect;
mod http;
mod hub;
mod session;
mod upstream;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;

use self::bugs::Bug;
use self::hub::Hub;
use self::session::Session;

#[derive(Parser)]
#[command(name = "reference-gateway", version)]
struct Arguments {
    /// JSON, with a map `servers`
    config: PathBuf,
    /// Serve /mcp, /sse and /health on loopback, instead of standard input and output
    #[arg(long)]
    port: Option<u16>,
    /// Switch these faults on
    #[arg(long, env = "REFERENCE_GATEWAY_BUGS", value_delimiter = ',')]
    bugs: Vec<Bug>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments = Arguments::parse();
    bugs::switch_on(arguments.bugs);
    let config = std::fs::read(&arguments.config).context("cannot read the configuration")?;
    let hub = Hub::new(serde_json::from_slice(&config).context("the configuration is invalid")?)?;
    match arguments.port {
        Some(port) => http::serve(hub, port).await,
        None => serve_stdio(hub).await,
    }
}

async fn serve_stdio(hub: Arc<Hub>) -> Result<()> {
    if Bug::LogsToStdout.is_on() {
        println!("the gateway is starting");
    }
    let (outlet, mut outbox) = mpsc::unbounded_channel();
    let session = Session::new(hub, outlet);
    let (mut lines, mut stdout) = (
        BufReader::new(tokio::io::stdin()).lines(),
        tokio::io::stdout(),
    );
    loop {
        tokio::select! {
            line = lines.next_line() => match line? {
                Some(line) => session.answer_on_stream(line.into()),
                None if Bug::OutlivesItsClient.is_on() => std::future::pending().await,
                None => return Ok(()),
            },
            Some(message) = outbox.recv() => {
                stdout.write_all(format!("{message}\n").as_bytes()).await?;
                stdout.flush().await?;
            }
        }
    }
}
