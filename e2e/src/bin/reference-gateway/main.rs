//! A small MCP aggregator: the default target of the gateway suite.
//!
//! It reaches its servers through `rmcp`. Its front is written by hand, so that it can be broken on purpose.

mod bugs;
mod connect;
mod http;
mod hub;
mod session;
mod stateless;
mod upstream;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;

use self::hub::Hub;
use self::session::Session;

#[derive(Parser)]
#[command(name = "reference-gateway", version)]
struct Arguments {
    /// JSON, with a map `servers`
    #[arg(required_unless_present = "list_bugs")]
    config: Option<PathBuf>,
    /// Serve /mcp, /sse and /health on loopback, instead of standard input and output
    #[arg(long)]
    port: Option<u16>,
    /// Switch these bugs on
    #[arg(long, env = "REFERENCE_GATEWAY_BUGS", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(bugs::names()))]
    bugs: Vec<String>,
    /// Print the names of the bugs
    #[arg(long, conflicts_with = "config")]
    list_bugs: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let Some(path) = arguments.config else {
        bugs::names().iter().for_each(|name| println!("{name}"));
        return Ok(());
    };
    bugs::switch_on(&arguments.bugs);
    let config = std::fs::read(path).context("cannot read the configuration")?;
    let config = serde_json::from_slice(&config).context("the configuration is invalid")?;
    let hub = Hub::new(bugs::config(config));
    match arguments.port {
        Some(port) => http::serve(hub, port).await,
        None => serve_stdio(hub).await,
    }
}

async fn serve_stdio(hub: Arc<Hub>) -> Result<()> {
    let (outlet, mut outbox) = mpsc::unbounded_channel();
    let session = Session::new(Arc::clone(&hub), outlet);
    let (mut lines, mut stdout) = (
        BufReader::new(tokio::io::stdin()).lines(),
        tokio::io::stdout(),
    );
    loop {
        tokio::select! {
            line = lines.next_line() => match line? {
                Some(line) => session.answer_on_stream(line.into()),
                None => break,
            },
            Some(message) = outbox.recv() => {
                stdout.write_all(bugs::line(format!("{message}\n")).as_bytes()).await?;
                stdout.flush().await?;
            }
        }
    }
    bugs::shutdown(Box::pin(hub.close())).await;
    Ok(())
}
