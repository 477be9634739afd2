//! The streamable HTTP transport, which is `rmcp`'s.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use rmcp::transport::common::client_side_sse::SseRetryPolicy;
use rmcp::transport::streamable_http_client::{
    StreamableHttpClient, StreamableHttpClientTransportConfig, StreamableHttpError,
};
use rmcp::transport::{StreamableHttpClientTransport, Transport};
use serde_json::json;

use super::oauth::Credentials;
use super::wire::{Link, Outbox, Outgoing, PROBE};
use crate::config::Endpoint;
use crate::sse::MAX_MESSAGE_BYTES;
use crate::{bugs, net};

/// How long the server gets to acknowledge the end of the session.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(1);
const FIRST_STREAM_PAUSE: Duration = Duration::from_millis(250);
const STREAM_RETRIES: usize = 3;
const STREAM_MEMORY: Duration = Duration::from_secs(60);

/// Carries messages until the server cannot be reached, which is an error, or the link is closed.
pub async fn run(
    endpoint: &Endpoint,
    credentials: &Credentials,
    link: &Link,
    outbox: Outbox,
) -> Result<()> {
    let mut config = StreamableHttpClientTransportConfig::with_uri(endpoint.url.as_str())
        .custom_headers(
            endpoint
                .headers
                .iter()
                .map(|(name, value)| (name.clone(), value.clone()))
                .collect(),
        )
        .max_sse_event_size(MAX_MESSAGE_BYTES)
        .max_json_response_size(MAX_MESSAGE_BYTES);
    config.retry_config = Arc::new(StreamBackoff::default());
    let config = bugs::http_config(config);
    match credentials.client() {
        Some(client) => carry(client, config, credentials, link, outbox).await,
        None => {
            carry(
                net::client(&endpoint.url)?,
                config,
                credentials,
                link,
                outbox,
            )
            .await
        }
    }
}

async fn carry<C: StreamableHttpClient<Error = reqwest::Error>>(
    client: C,
    config: StreamableHttpClientTransportConfig,
    credentials: &Credentials,
    link: &Link,
    mut outbox: Outbox,
) -> Result<()> {
    let open = || StreamableHttpClientTransport::with_client(client.clone(), config.clone());
    let mut transport = open();
    let mut posts = FuturesUnordered::new();
    let (mut probing, mut receiving) = (true, true);
    loop {
        tokio::select! {
            biased;
            () = link.closed.cancelled() => break,
            Some(Outgoing { message, method, sent }) = outbox.recv() => {
                if method == "initialize" {
                    // The probe may have left the transport dead, or stuck in its POST.
                    posts.clear();
                    (transport, receiving) = (open(), true);
                }
                probing &= method == PROBE;
                let post = transport.send(message);
                posts.push(async move { (post.await, sent) });
            }
            Some((outcome, sent)) = posts.next() => {
                let outcome = match outcome {
                    Ok(()) => Ok(()),
                    Err(error) => Err(triage(error, probing, credentials)?),
                };
                let _ = sent.send(outcome);
            }
            message = transport.receive(), if receiving => match message {
                Some(message) => link.deliver(json!(message)),
                None => receiving = false,
            },
            () = std::future::ready(()), if !receiving && !probing && posts.is_empty() => {
                bail!("the server's answer was not an MCP message");
            }
        }
    }
    let _ = tokio::time::timeout(GOODBYE_TIMEOUT, transport.close()).await;
    Ok(())
}

/// `Ok` holds the failure of one message; `Err` ends the connection.
fn triage(
    error: StreamableHttpError<reqwest::Error>,
    probing: bool,
    credentials: &Credentials,
) -> Result<io::Error> {
    match error {
        StreamableHttpError::AuthRequired(refusal) => {
            Err(credentials.challenged(refusal.www_authenticate_header))
        }
        StreamableHttpError::InsufficientScope(refusal) => {
            Err(credentials.challenged(refusal.www_authenticate_header))
        }
        StreamableHttpError::Auth(_) => Err(credentials.challenged(String::new())),
        // An older server may hang up on a method that it does not know.
        StreamableHttpError::Client(error) if error.is_connect() || !probing => Err(anyhow!(error)),
        other => Ok(io::Error::other(format!("{:#}", anyhow!(other)))),
    }
}

/// Waits longer the more often event streams have ended lately. `rmcp` counts only failed attempts,
/// so by itself it would reopen at a fixed rate a stream that the server ends at once.
#[derive(Debug, Default)]
struct StreamBackoff(Mutex<Vec<Instant>>);

impl SseRetryPolicy for StreamBackoff {
    fn retry(&self, failures: usize) -> Option<Duration> {
        let mut recent = self.0.lock().ok()?;
        recent.retain(|moment| moment.elapsed() < STREAM_MEMORY);
        let pause = FIRST_STREAM_PAUSE.saturating_mul(2u32.saturating_pow(recent.len() as u32));
        recent.push(Instant::now());
        (failures < STREAM_RETRIES).then_some(pause.min(STREAM_MEMORY))
    }
}
