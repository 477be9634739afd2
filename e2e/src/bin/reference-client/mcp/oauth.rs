//! One server's OAuth tokens: sending them, and knowing when to sign in.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use http::StatusCode;
use http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use reqwest::{RequestBuilder, Response};
use rmcp::transport::auth::AuthClient;

use super::{Server, sign_in};
use crate::config::Transport;

const SIGN_IN_TIMEOUT: Duration = Duration::from_secs(120);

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
            let is_first = self.client().is_none();
            let authorizing = sign_in::authorize(server, endpoint, challenge, is_first);
            let client = tokio::time::timeout(SIGN_IN_TIMEOUT, authorizing)
                .await
                .context("timed out")??;
            *self.client.lock().expect("no holder panics") = Some(client);
            Ok(())
        })
    }
}
