//! A real server at a URL: streamable HTTP, or HTTP+SSE if it refuses a POST.

use std::error::Error;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use http::{Method, StatusCode};
use reqwest::{Client, RequestBuilder, Response};
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use url::Url;

use super::process::end_after_replies;
use super::{MESSAGE_LIMIT, take};
use crate::journal::Headers;
use crate::mcp::http::{crypto_provider, is_loopback, mirrored_headers};
use crate::mcp::lock;
use crate::mcp::outlet::Output;
use crate::mcp::rpc::{self, Kind, RpcError};
use crate::mcp::session::Session;
use crate::mcp::spec::parse_url;
use crate::sse::Reader;

const GOODBYE_TIMEOUT: Duration = Duration::from_secs(2);

type Failure = Box<dyn Error + Send + Sync>;

struct Remote {
    session: Arc<Session>,
    client: Client,
    url: Url,
    headers: Mutex<Headers>,
    /// Where messages go if the server speaks HTTP+SSE.
    legacy_endpoint: OnceLock<Url>,
}

pub(super) async fn run(
    session: Arc<Session>,
    url: String,
    headers: Headers,
    mut messages: mpsc::UnboundedReceiver<Value>,
) {
    let prepared = || -> Result<_, Failure> {
        let url = parse_url(&url)?;
        Ok((client_for(&url)?, url))
    };
    let (client, url) = match prepared() {
        Ok(prepared) => prepared,
        Err(cause) => {
            session.server.recorder.remark("upstream", explain(&*cause));
            return end_after_replies(&session, Output::Exit(1));
        }
    };
    let remote = Arc::new(Remote {
        session: session.clone(),
        client,
        url,
        headers: Mutex::new(headers),
        legacy_endpoint: OnceLock::new(),
    });
    let forward = async {
        while let Some(message) = messages.recv().await {
            let is_request = rpc::classify(&message) == Ok(Kind::Request);
            let delivery = remote.clone().deliver(message);
            if is_request {
                session.server.spawn(&session.ended, delivery);
            } else {
                // What follows a notification must not overtake it.
                delivery.await;
            }
        }
        session
            .server
            .until(GOODBYE_TIMEOUT, || session.state().pending.is_empty())
            .await;
    };
    session.ended.run_until_cancelled(forward).await;
    if lock(&remote.headers).contains_key("mcp-session-id") {
        let _ = remote
            .request(Method::DELETE, &remote.url)
            .timeout(GOODBYE_TIMEOUT)
            .send()
            .await;
    }
    end_after_replies(&session, Output::End);
}

fn client_for(url: &Url) -> reqwest::Result<Client> {
    // This fails only if the process has chosen a provider already.
    let _ = crypto_provider().install_default();
    let mut builder = Client::builder().redirect(reqwest::redirect::Policy::none());
    if url.scheme() == "http" {
        builder = builder.tls_certs_only([]);
    }
    if url.host_str().is_some_and(is_loopback) {
        builder = builder.no_proxy();
    }
    builder.build()
}

fn explain(failure: &(dyn Error + 'static)) -> String {
    let causes: Vec<_> = std::iter::successors(Some(failure), |cause| (*cause).source())
        .map(ToString::to_string)
        .collect();
    causes.join(": ")
}

impl Remote {
    fn request(&self, method: Method, url: &Url) -> RequestBuilder {
        let request = self.client.request(method, url.clone());
        lock(&self.headers)
            .iter()
            .fold(request, |request, (name, value)| {
                request.header(name, value)
            })
    }

    async fn deliver(self: Arc<Self>, message: Value) {
        if let Err(failure) = self.post(&message).await {
            let text = explain(&*failure);
            self.session.server.recorder.remark("upstream", &text);
            if rpc::classify(&message) == Ok(Kind::Request) {
                let reply = rpc::response(
                    &message["id"],
                    Err(RpcError::new(
                        rpc::INTERNAL_ERROR,
                        format!("the real server failed: {text}"),
                    )),
                );
                take(&self.session, &rpc::encode(&reply));
            }
        }
    }

    async fn send(&self, message: &Value) -> reqwest::Result<Response> {
        let mut request = self.request(
            Method::POST,
            self.legacy_endpoint.get().unwrap_or(&self.url),
        );
        match (rpc::stateless_version(message), self.session.revision()) {
            (Some(_), _) => {
                for (name, value) in mirrored_headers(message, &Value::Null) {
                    request = request.header(name, value);
                }
            }
            (None, Some(revision)) => {
                request = request.header("mcp-protocol-version", revision.as_str())
            }
            (None, None) => {}
        }
        request
            .header("accept", "application/json, text/event-stream")
            .json(message)
            .send()
            .await
    }

    async fn post(self: &Arc<Self>, message: &Value) -> Result<(), Failure> {
        let method = rpc::method(message);
        let mut response = self.send(message).await?;
        if method == "initialize"
            && matches!(
                response.status(),
                StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED
            )
        {
            let refusal = format!("it answered {}", response.status());
            let endpoint = self.listen().await.map_err(|_| refusal)?;
            let _ = self.legacy_endpoint.set(self.url.join(&endpoint)?);
            response = self.send(message).await?;
        }
        let header = |name| {
            response
                .headers()
                .get(name)
                .and_then(|value| value.to_str().ok())
        };
        if let Some(id) = header("mcp-session-id") {
            lock(&self.headers).insert("mcp-session-id".into(), id.into());
        }
        let status = response.status();
        if status.is_success()
            && header("content-type").is_some_and(|kind| kind.starts_with("text/event-stream"))
        {
            return self.read_events(response, None).await;
        }
        let body = response.bytes().await?;
        let is_reply = serde_json::from_slice::<Value>(&body)
            .is_ok_and(|reply| rpc::is_id(&reply["id"]) && reply["id"] == message["id"]);
        if is_reply
            || (status == StatusCode::OK
                && !body.is_empty()
                && self.legacy_endpoint.get().is_none()
                && message.get("id").is_some())
        {
            take(&self.session, &body);
        } else if !status.is_success() {
            return Err(format!("it answered {status}: {}", String::from_utf8_lossy(&body)).into());
        }
        if method == "notifications/initialized" && self.legacy_endpoint.get().is_none() {
            drop(self.listen());
        }
        Ok(())
    }

    /// Opens the GET stream, which a server need not offer. Returns its `endpoint` event.
    fn listen(self: &Arc<Self>) -> oneshot::Receiver<String> {
        let (found, endpoint) = oneshot::channel();
        let mut request = self
            .request(Method::GET, &self.url)
            .header("accept", "text/event-stream");
        if let Some(revision) = self.session.revision() {
            request = request.header("mcp-protocol-version", revision.as_str());
        }
        let remote = self.clone();
        self.session.server.spawn(&self.session.ended, async move {
            if let Ok(response) = request.send().await.and_then(Response::error_for_status) {
                let _ = remote.read_events(response, Some(found)).await;
            }
            if remote.legacy_endpoint.get().is_some() {
                end_after_replies(&remote.session, Output::End);
            }
        });
        endpoint
    }

    async fn read_events(
        &self,
        mut response: Response,
        mut endpoint: Option<oneshot::Sender<String>>,
    ) -> Result<(), Failure> {
        let mut reader = Reader::new(MESSAGE_LIMIT);
        while let Some(chunk) = response.chunk().await? {
            for event in reader.feed(&chunk)? {
                match &*event.event {
                    "endpoint" => drop(endpoint.take().map(|found| found.send(event.data))),
                    "message" => take(&self.session, event.data.as_bytes()),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
