//! Signing in with OAuth. `rmcp` speaks the protocol.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail, ensure};
use futures::FutureExt;
use rmcp::transport::auth::{
    AuthClient, AuthorizationManager, AuthorizationMetadata, AuthorizationRequest,
    AuthorizationSession, OAuthClientConfig,
};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use url::Url;

use super::Server;
use super::tokens::TokenFile;
use crate::config::Endpoint;
use crate::{bugs, net};

const MAX_CALLBACK_BYTES: u64 = 64 << 10;
const CALLBACK_PATH: &str = "/callback";

/// Answers a refusal. For the first one, the tokens of an earlier launch may do.
pub async fn authorize(
    server: &Server,
    Endpoint { url, oauth, .. }: &Endpoint,
    challenge: String,
    is_first: bool,
) -> Result<AuthClient<reqwest::Client>> {
    let client = net::client(url)?;
    let mut manager = AuthorizationManager::new(url.clone()).await?;
    manager.with_client(client.clone())?;
    let challenge = Some(challenge.as_str()).filter(|it| !it.is_empty());
    let resolution = manager.resolve_metadata_from_challenge(challenge).await?;
    let metadata = bugs::oauth_metadata(resolution.metadata, url);
    ensure!(
        metadata.code_challenge_methods_supported.is_some() || !resolution.source.is_discovered(),
        "the authorization server does not support PKCE"
    );
    manager.set_metadata(metadata.clone());

    let file = TokenFile::of(url)?;
    let saved = file.read().map(|it| bugs::saved_tokens(it, &metadata));
    let has_moved = saved
        .as_ref()
        .is_some_and(|it| it.issuer != metadata.issuer);
    ensure!(
        !has_moved || oauth.client_id.is_none(),
        "`client_id` is for another authorization server"
    );
    let saved = saved.filter(|_| !has_moved);
    manager.set_credential_store(file.store(saved.clone()));
    if is_first && let Some(saved) = &saved {
        let mut config = OAuthClientConfig::new(&saved.client_id, url.as_str());
        config.client_secret.clone_from(&oauth.client_secret);
        manager.configure_client(config)?;
        return Ok(AuthClient::new(client, manager));
    }

    let mut scopes = BTreeSet::from_iter(manager.select_initial_scopes(&[]).await);
    scopes.extend(saved.into_iter().flat_map(|it| it.granted_scopes));
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let redirect = Url::parse(&format!("http://{}{CALLBACK_PATH}", listener.local_addr()?))?;
    let mut request = AuthorizationRequest::new(redirect.as_str())
        .with_client_name("reference-client")
        .with_initial_scope_selection()
        .with_scopes(scopes);
    request.client_id.clone_from(&oauth.client_id);
    request.client_secret.clone_from(&oauth.client_secret);
    request
        .client_metadata_url
        .clone_from(&oauth.client_document);
    let session = AuthorizationSession::new(manager, bugs::sign_in_request(request, &metadata))
        .await
        .map_err(|(_, error)| error)?;

    let page = bugs::sign_in_page(Url::parse(&session.auth_url)?, &metadata);
    server
        .ui
        .line(format!("Sign in to {} at {page}", server.name));
    let callback = redirect.join(&browse(&page, listener).await?)?;
    let callback = bugs::callback(callback, &page, &metadata);
    check_for_error(&callback, &metadata)?;
    session.handle_callback_url(callback.as_str()).await?;
    let manager = bugs::authorization(futures::future::ready(session.auth_manager).boxed()).await;
    Ok(AuthClient::new(client, manager))
}

/// An error is shown only if it comes from the issuer that was asked.
fn check_for_error(callback: &Url, metadata: &AuthorizationMetadata) -> Result<()> {
    let query: HashMap<_, _> = callback.query_pairs().into_owned().collect();
    let Some(error) = query.get("error_description").or(query.get("error")) else {
        return Ok(());
    };
    let issuer = query.get("iss");
    ensure!(
        issuer.is_none() || issuer == metadata.issuer.as_ref(),
        "the answer is from another authorization server"
    );
    bail!("the authorization server says: {error}")
}

/// Opens the page, and returns the path and query with which the browser comes back.
async fn browse(page: &Url, listener: TcpListener) -> Result<String> {
    let mut child = crate::browser::open(page.as_str())?;
    let mut visits = JoinSet::new();
    loop {
        tokio::select! {
            // Each in its own task, as browsers open connections that they never use.
            accepted = listener.accept() => drop(visits.spawn(read_callback(accepted?.0))),
            Some(Ok(Some(target))) = visits.join_next() => return Ok(target),
            Some(status) = async { child.wait().await.ok().filter(|status| !status.success()) } => {
                bail!("the browser ended with {status}");
            }
        }
    }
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
