//! The HTTP+SSE transport of 2024-11-05: one event stream in, one POST for each message out.

use std::io;

use anyhow::{Context, Result, ensure};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use http::header::ACCEPT;
use url::Url;

use super::oauth::Credentials;
use super::wire::{Link, Outbox, Outgoing};
use crate::config::Endpoint;
use crate::net;
use crate::sse::{Framing, Reader};

/// Carries messages until the stream ends, which is an error, or the link is closed.
pub async fn run(
    endpoint: &Endpoint,
    credentials: &Credentials,
    link: &Link,
    outbox: Outbox,
) -> Result<()> {
    link.closed
        .run_until_cancelled(carry(endpoint, credentials, link, outbox))
        .await
        .unwrap_or(Ok(()))
}

async fn carry(
    endpoint: &Endpoint,
    credentials: &Credentials,
    link: &Link,
    mut outbox: Outbox,
) -> Result<()> {
    let client = net::client(&endpoint.url)?;
    let get = client
        .get(endpoint.url.clone())
        .headers(endpoint.headers.clone())
        .header(ACCEPT, "text/event-stream");
    let mut events = Reader::new(
        credentials.send(get).await?.error_for_status()?,
        Framing::Events,
    );
    let post = async |url: Url, outgoing: Outgoing| {
        let post = client
            .post(url)
            .headers(endpoint.headers.clone())
            .json(&outgoing.message);
        let response = credentials.send(post).await?;
        let _ = outgoing.sent.send(
            response
                .error_for_status_ref()
                .map(drop)
                .map_err(io::Error::other),
        );
        // Reading to the end frees the connection for the next message.
        let _ = response.bytes().await;
        anyhow::Ok(())
    };
    let mut posts = FuturesUnordered::new();
    let mut post_url = None;
    loop {
        tokio::select! {
            event = events.next() => {
                let event = event?.context("the server closed the event stream")?;
                match event.name.as_str() {
                    "endpoint" => post_url = Some(resolve(&endpoint.url, &event.data)?),
                    "message" | "" => link.deliver_text(event.data.as_bytes()),
                    _ => {}
                }
            }
            Some(outgoing) = outbox.recv(), if post_url.is_some() => {
                posts.extend(post_url.clone().map(|url| post(url, outgoing)));
            }
            Some(outcome) = posts.next() => outcome?,
        }
    }
}

/// The headers hold credentials, so they go to no other origin.
fn resolve(stream: &Url, announced: &str) -> Result<Url> {
    let url = stream
        .join(announced.trim())
        .context("the server named an invalid endpoint")?;
    ensure!(
        url.origin() == stream.origin(),
        "the server named an endpoint on another origin: {url}"
    );
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_endpoint_stays_on_the_origin_of_the_stream() {
        let stream = Url::parse("http://127.0.0.1:1/a/sse").unwrap();
        assert_eq!(
            resolve(&stream, "post?id=2").unwrap().as_str(),
            "http://127.0.0.1:1/a/post?id=2"
        );
        assert!(resolve(&stream, "http://127.0.0.1:2/post").is_err());
    }
}
