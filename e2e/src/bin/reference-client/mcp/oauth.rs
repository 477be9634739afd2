//! Signing in with OAuth. `rmcp` speaks the protocol; the tokens last as long as the process.

use std::path::Path;
use std::process::Stdio;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use futures::FutureExt;
use http::StatusCode;
use http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use reqwest::{RequestBuilder, Response};
use rmcp::transport::auth::{
    AuthClient, AuthorizationManager, AuthorizationRequest, AuthorizationSession,
};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::process::Command;
use tokio::task::JoinSet;
use url::Url;

use super::Server;
use crate::config::Transport;
use crate::{bugs, net};

const SIGN_IN_TIMEOUT: Duration = Duration::from_secs(120);
const MAX_CALLBACK_BYTES: u64 = 64 << 10;
const CALLBACK_PATH: &str = "/callback";

#[derive(Default)]
pub struct Credentials {
    client: Mutex<Option<AuthClient<reqwest::Client>>>,
    /// The `WWW-Authenticate` header of a refusal that no sign-in has answered yet.
    challenge: Mutex<Option<String>>,
}

impl Credentials {
    /// After a sign-in, a client that adds the token and refreshes it.
    pub fn client(&self) -> Option<AuthClient<reqwest::Client>> {
        self.client.lock().expect("no holder panics").clone()
    }

    /// Remembers a refusal, and returns it as an error.
    pub fn challenged(&self, challenge: String) -> anyhow::Error {
        *self.challenge.lock().expect("no holder panics") = Some(challenge);
        anyhow!("unauthorized: the server wants other credentials")
    }

    /// Sends with the token, if there is one. On a 401 it refreshes the token and tries once more.
    pub async fn send(&self, request: RequestBuilder) -> Result<Response> {
        let response = match self.client() {
            None => request.send().await?,
            Some(client) => {
                let send = async || {
                    let request = request
                        .try_clone()
                        .context("the request cannot be repeated")?;
                    let token = client
                        .get_access_token()
                        .await
                        .map_err(|_| self.challenged(String::new()))?;
                    anyhow::Ok(request.bearer_auth(token).send().await?)
                };
                let first = send().await?;
                let refused = first.status() == StatusCode::UNAUTHORIZED;
                if refused
                    && client
                        .auth_manager
                        .lock()
                        .await
                        .refresh_token()
                        .await
                        .is_ok()
                {
                    send().await?
                } else {
                    first
                }
            }
        };
        if response.status() == StatusCode::UNAUTHORIZED {
            let header = response
                .headers()
                .get(WWW_AUTHENTICATE)
                .and_then(|value| value.to_str().ok());
            return Err(self.challenged(header.unwrap_or_default().to_owned()));
        }
        Ok(response)
    }

    /// The sign-in that the last refusal calls for, unless the user has configured credentials.
    pub fn sign_in(&self, server: &Server) -> Option<impl Future<Output = Result<()>>> {
        let challenge = self.challenge.lock().expect("no holder panics").take()?;
        let (Transport::Http(endpoint) | Transport::Sse(endpoint)) = &server.config.transport
        else {
            return None;
        };
        (!endpoint.headers.contains_key(AUTHORIZATION)).then_some(async move {
            let authorizing = authorize(server, &endpoint.url, challenge);
            let client = tokio::time::timeout(SIGN_IN_TIMEOUT, authorizing)
                .await
                .context("timed out")??;
            *self.client.lock().expect("no holder panics") = Some(client);
            Ok(())
        })
    }
}

async fn authorize(
    server: &Server,
    url: &Url,
    challenge: String,
) -> Result<AuthClient<reqwest::Client>> {
    let browser = std::env::var("BROWSER").context("BROWSER names no program")?;
    let client = net::client(url)?;
    let mut manager = AuthorizationManager::new(url.clone()).await?;
    manager.with_client(client.clone())?;
    let challenge = Some(challenge).filter(|challenge| !challenge.is_empty());
    let resolution = manager
        .resolve_metadata_from_challenge(challenge.as_deref())
        .await?;
    manager.set_metadata(bugs::oauth_metadata(resolution.metadata, url));

    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let origin = format!("http://{}", listener.local_addr()?);
    let mut request = AuthorizationRequest::new(format!("{origin}{CALLBACK_PATH}"))
        .with_client_name("reference-client");
    request.challenge = challenge;
    let session = AuthorizationSession::new(manager, request)
        .await
        .map_err(|(_, error)| error)?;

    server.ui.line(format!(
        "Sign in to {} at {}",
        server.name, session.auth_url
    ));
    let (program, arguments) = match browser.split_once(' ') {
        Some(command_line) if !Path::new(&browser).exists() => command_line,
        _ => (browser.as_str(), ""),
    };
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    command
        .arg(&session.auth_url)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot start {browser}"))?;
    let mut visits = JoinSet::new();
    let target = loop {
        tokio::select! {
            // Each in its own task, as browsers open connections that they never use.
            accepted = listener.accept() => drop(visits.spawn(read_callback(accepted?.0))),
            Some(Ok(Some(target))) = visits.join_next() => break target,
            Some(status) = async { child.wait().await.ok().filter(|status| !status.success()) } => {
                bail!("{browser} ended with {status}");
            }
        }
    };
    session
        .handle_callback_url(&format!("{origin}{target}"))
        .await?;
    let manager = bugs::authorization(futures::future::ready(session.auth_manager).boxed()).await;
    Ok(AuthClient::new(client, manager))
}

/// The path and query of the request, if it is the redirect.
async fn read_callback(mut stream: TcpStream) -> Option<String> {
    let mut lines = BufReader::new((&mut stream).take(MAX_CALLBACK_BYTES)).lines();
    let target = lines.next_line().await.ok()??.split(' ').nth(1)?.to_owned();
    while !lines.next_line().await.ok()??.is_empty() {}
    let page =
        "HTTP/1.1 200 OK\r\ncontent-length: 23\r\nconnection: close\r\n\r\nReturn to the terminal.";
    let _ = stream.write_all(page.as_bytes()).await;
    target.starts_with(CALLBACK_PATH).then_some(target)
}
