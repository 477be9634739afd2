//! Opening a session with a server, over each of the three transports.

use std::io;

use anyhow::{Context, Result};
use futures::channel::mpsc;
use futures::{StreamExt, TryStreamExt};
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, NotificationContext, RunningService};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use rmcp::{ClientHandler, RoleClient};
use serde::Deserialize;
use tokio::io::AsyncBufReadExt;
use tokio::sync::watch;
use tokio_util::io::StreamReader;
use url::Url;

use crate::bugs;

pub type Connection = RunningService<RoleClient, Listener>;

#[derive(Clone, Deserialize)]
#[serde(tag = "transport", rename_all = "snake_case")]
pub enum Address {
    Stdio {
        command: String,
        #[serde(default)]
        args: Vec<String>,
    },
    Http {
        url: String,
    },
    Sse {
        url: String,
    },
}

/// Passes on that a server's tools have changed.
pub struct Listener(pub watch::Sender<()>);

impl ClientHandler for Listener {
    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.0.send_replace(());
    }
}

pub async fn connect(address: Address, listener: Listener) -> Result<Connection> {
    let mode = ClientLifecycleMode::Initialize;
    Ok(match address {
        Address::Stdio { command, args } => {
            let mut command = tokio::process::Command::new(command);
            command.args(args);
            listener
                .serve_with_lifecycle(TokioChildProcess::new(command)?, mode)
                .await?
        }
        Address::Http { url } => {
            let config = StreamableHttpClientTransportConfig::with_uri(url);
            let config = bugs::http_config(config);
            let transport = StreamableHttpClientTransport::with_client(http_client()?, config);
            listener.serve_with_lifecycle(transport, mode).await?
        }
        Address::Sse { url } => {
            listener
                .serve_with_lifecycle(legacy_sse(url.parse()?).await?, mode)
                .await?
        }
    })
}

fn http_client() -> Result<reqwest::Client> {
    #[expect(
        deprecated,
        reason = "nothing here uses TLS, but reqwest wants a provider"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Ok(bugs::http_client(reqwest::Client::builder())
        .no_proxy()
        .tls_certs_only([])
        .build()?)
}

type Channels = (
    mpsc::UnboundedSender<ClientJsonRpcMessage>,
    mpsc::UnboundedReceiver<ServerJsonRpcMessage>,
);

/// `rmcp` has no HTTP+SSE. This reads only events of one line, of which the first is the endpoint.
async fn legacy_sse(url: Url) -> Result<Channels> {
    let client = http_client()?;
    let response = client
        .get(url.clone())
        .header("accept", "text/event-stream")
        .send()
        .await?;
    let bytes = response
        .error_for_status()?
        .bytes_stream()
        .map_err(io::Error::other);
    let mut lines = StreamReader::new(Box::pin(bytes)).lines();
    let endpoint = loop {
        let line = lines
            .next_line()
            .await?
            .context("the stream named no endpoint")?;
        if let Some(data) = line.strip_prefix("data:") {
            break bugs::endpoint(url.join(data.trim())?);
        }
    };
    let ((outlet, mut outbox), (inlet, inbox)) = (mpsc::unbounded(), mpsc::unbounded());
    tokio::spawn(async move {
        while let Some(message) = outbox.next().await {
            let _ = client.post(endpoint.clone()).json(&message).send().await;
        }
    });
    tokio::spawn(async move {
        while let Ok(Some(line)) = lines.next_line().await {
            if let Some(Ok(message)) = line.strip_prefix("data:").map(serde_json::from_str) {
                let _ = inlet.unbounded_send(message);
            }
        }
    });
    Ok((outlet, inbox))
}
