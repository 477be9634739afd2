//! Sends a main request to the endpoint, and makes a reply of what comes back.

use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use http::{HeaderValue, StatusCode, header};
use reqwest::{Client, RequestBuilder, Response};
use serde_json::Value;
use url::{Host, Url};

use super::decode::Events;
use super::key::Key;
use super::{Live, translate};
use crate::model::api::{Conversation, Framing, Said};
use crate::model::reply::Reply;
use crate::model::request::CallStyle;
use crate::model::{Api, Request, ToolCall};

const CONNECT_WAIT: Duration = Duration::from_secs(15);
const LARGEST_REPLY: usize = 64 << 20;
const LONGEST_QUOTE: usize = 400;
/// The client's other headers hold its dummy key, or describe the sandbox.
const PASSED_HEADERS: [&str; 3] = ["anthropic-version", "anthropic-beta", "openai-beta"];

pub(in crate::model) struct Upstream {
    live: Live,
    key: Key,
    client: Client,
    calls: AtomicUsize,
}

impl Upstream {
    pub fn new(live: &Live) -> Result<Self, String> {
        let key = live.key_env.as_deref().map(Key::from_env).transpose()?;
        Ok(Self {
            client: client(&live.base_url)
                .map_err(|cause| format!("no HTTP client could be made: {}", causes(cause)))?,
            key: key.unwrap_or_default(),
            live: live.clone(),
            calls: AtomicUsize::new(0),
        })
    }

    pub fn max_requests(&self) -> usize {
        self.live.max_requests
    }

    /// `framing` is that of the stream which the client wants. Neither result holds the key.
    pub async fn ask(
        &self,
        request: &Request,
        conversation: &Conversation,
        framing: Option<Framing>,
    ) -> Result<Reply, String> {
        let api = self.live.api.unwrap_or(request.api);
        let model = self.live.model.as_deref().unwrap_or(&request.model);
        let body = self.body(api, model, request, conversation)?;
        let url = address(&self.live.base_url, api, model, framing);
        let shown = Live::shown(&url);
        let exchange = async {
            let post = self.with_headers(self.client.post(url).json(&body), api, request);
            let sent = post.send().await;
            let response = sent.map_err(|cause| format!("cannot be reached: {}", causes(cause)))?;
            if !response.status().is_success() {
                return Err(self.refusal(response, api).await);
            }
            let text = read(response).await?;
            // It is not quoted: a stream may spell the key out in pieces too short to recognise.
            let unreadable =
                |cause| format!("sent a broken reply of {} bytes: {cause}", text.len());
            let events = Events::split(&text).map_err(unreadable)?;
            if let Some(message) = events.error() {
                return Err(format!("reported an error: {}", self.quote(&message)));
            }
            let said = events.read(api).map_err(unreadable)?;
            let is_as_asked = api == request.api
                && events.framing.map(Framing::media_type) == framing.map(Framing::media_type);
            let is_clean = !self.key.is_in(&text)
                && !self.key.is_spread_over(&events.all)
                && !said
                    .calls
                    .iter()
                    .any(|call| self.key.is_in(&call.arguments.to_string()));
            Ok(self.reply(said, request, (is_as_asked && is_clean).then_some(text)))
        };
        let outcome = exchange.await;
        outcome.map_err(|cause| self.key.mask(&format!("the live endpoint {shown} {cause}")))
    }

    fn body(
        &self,
        api: Api,
        model: &str,
        request: &Request,
        conversation: &Conversation,
    ) -> Result<Value, String> {
        if api == request.api {
            let mut body = request.body.clone();
            if api != Api::Gemini {
                body["model"] = model.into();
            }
            Ok(body)
        } else if api != Api::Chat {
            Err(format!(
                "the client speaks {}, and the live endpoint {api}; requests are translated only for `api: chat`",
                request.api
            ))
        } else if conversation.continues.is_some() {
            Err("the client leaves its history to the provider (`previous_response_id`), so its requests cannot be translated for the live endpoint".into())
        } else {
            Ok(translate::to_chat(request, conversation, model))
        }
    }

    fn with_headers(
        &self,
        mut post: RequestBuilder,
        api: Api,
        request: &Request,
    ) -> RequestBuilder {
        for name in PASSED_HEADERS.into_iter().filter(|_| api == request.api) {
            if let Some(value) = request.headers.get(name) {
                post = post.header(name, value);
            }
        }
        let Some(key) = self.key.reveal() else {
            return post;
        };
        let name = match api {
            Api::Anthropic => "x-api-key",
            Api::Gemini => "x-goog-api-key",
            Api::Chat | Api::Responses | Api::Ollama => return post.bearer_auth(key),
        };
        let mut value = HeaderValue::from_str(key).expect("a key is printable ASCII");
        value.set_sensitive(true);
        post.header(name, value)
    }

    async fn refusal(&self, response: Response, api: Api) -> String {
        let status = response.status();
        let header = |name| {
            response
                .headers()
                .get(name)
                .and_then(|value| value.to_str().ok())
        };
        let advice = match (status, &self.live.key_env) {
            (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, Some(name)) => {
                format!("; check the key in {name}")
            }
            (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, None) => {
                "; no key was sent, so name one with `key_env`".into()
            }
            (StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED, _) if api != Api::Chat => {
                format!(
                    "; check `base_url` and `model`, or say `api: chat` if it does not speak {api}"
                )
            }
            (StatusCode::NOT_FOUND, _) => "; check `base_url` and `model`".into(),
            _ if status.is_redirection() => format!(
                "; redirects are not followed, so check whether `base_url` should lead to {}",
                self.quote(header(header::LOCATION).unwrap_or_default())
            ),
            _ => header(header::RETRY_AFTER)
                .map(|wait| format!("; its Retry-After is {}", self.quote(wait)))
                .unwrap_or_default(),
        };
        let text = read(response).await.unwrap_or_default();
        let message = Events::split(&text).ok().and_then(|events| events.error());
        match message.unwrap_or(text).trim() {
            "" => format!("answered {status}{advice}"),
            message => format!("answered {status}: {}{advice}", self.quote(message)),
        }
    }

    /// Masked before it is cut, or the start of the key could stay.
    fn quote(&self, text: &str) -> String {
        let text = self.key.mask(text);
        format!("{:?}", &text[..text.floor_char_boundary(LONGEST_QUOTE)])
    }

    /// `verbatim` keeps what the neutral reply lacks, such as signed reasoning.
    fn reply(&self, said: Said, request: &Request, verbatim: Option<String>) -> Reply {
        let calls = said.calls.into_iter().map(|call| {
            let declared = request.declared(&call.name);
            let style = declared.map(|tool| tool.style.clone()).unwrap_or_default();
            let arguments = match call.arguments.get("input") {
                Some(input) if style == CallStyle::Custom => input,
                _ => &call.arguments,
            };
            // Endpoints omit and repeat ids. Some accept only nine letters and digits.
            let own_id = || format!("rig{:06}", self.calls.fetch_add(1, Ordering::Relaxed) + 1);
            ToolCall {
                id: if verbatim.is_some() {
                    call.id.clone()
                } else {
                    own_id()
                },
                name: self.key.mask(&call.name),
                arguments: self.key.mask_value(arguments),
                style,
            }
        });
        Reply {
            text: self.key.mask(&said.text),
            calls: calls.collect(),
            verbatim,
            ..Reply::default()
        }
    }
}

fn client(url: &Url) -> reqwest::Result<Client> {
    // This fails only if the process has chosen a provider already.
    #[allow(deprecated, reason = "it builds without CMake")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let is_loopback = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        name => name == Some(Host::Domain("localhost")),
    };
    let builder = Client::builder()
        .user_agent(concat!("mcp-rig/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_WAIT)
        .redirect(reqwest::redirect::Policy::none());
    let builder = if is_loopback {
        builder.no_proxy()
    } else {
        builder
    };
    match url.scheme() {
        "http" => builder.tls_certs_only([]).build(),
        _ => builder.build(),
    }
}

/// Providers write their base URLs with and without the version.
fn address(base: &Url, api: Api, model: &str, framing: Option<Framing>) -> Url {
    let (version, ending) = match api {
        Api::Chat => ("/v1", "/chat/completions".into()),
        Api::Responses => ("/v1", "/responses".into()),
        Api::Anthropic => ("/v1", "/messages".into()),
        Api::Ollama => ("/api", "/chat".into()),
        Api::Gemini => {
            let method = framing.map_or("generateContent", |_| "streamGenerateContent");
            (
                "/v1beta",
                format!("/models/{}:{method}", model.trim_start_matches("models/")),
            )
        }
    };
    let path = base.path().trim_end_matches('/');
    let path = path.strip_suffix(&ending).unwrap_or(path);
    let has_version = match api {
        Api::Chat | Api::Responses => !path.is_empty(),
        Api::Ollama => path.ends_with(version),
        Api::Anthropic | Api::Gemini => path.split('/').any(|part| part.starts_with("v1")),
    };
    let mut url = base.clone();
    url.set_path(&format!(
        "{path}{}{ending}",
        if has_version { "" } else { version }
    ));
    if api == Api::Gemini && matches!(framing, Some(Framing::Sse)) {
        url.query_pairs_mut().append_pair("alt", "sse");
    }
    url
}

async fn read(mut response: Response) -> Result<String, String> {
    let mut bytes = Vec::new();
    let cut = |cause| format!("broke off its reply: {}", causes(cause));
    while let Some(chunk) = response.chunk().await.map_err(cut)? {
        bytes.extend(chunk);
        if bytes.len() > LARGEST_REPLY {
            return Err(format!("sent a reply of over {} MiB", LARGEST_REPLY >> 20));
        }
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// reqwest's own message says only that a request failed.
fn causes(error: reqwest::Error) -> String {
    let error = error.without_url();
    let sources = std::iter::successors(error.source(), |&cause| cause.source());
    sources
        .last()
        .map_or_else(|| error.to_string(), ToString::to_string)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base_urls_are_taken_with_and_without_their_version() {
        let rows = [
            ("", Api::Chat, "/v1/chat/completions"),
            (
                "/v1beta/openai/",
                Api::Chat,
                "/v1beta/openai/chat/completions",
            ),
            ("/v1/chat/completions", Api::Chat, "/v1/chat/completions"),
            (
                "/openai?api-version=1",
                Api::Responses,
                "/openai/responses?api-version=1",
            ),
            ("/anthropic", Api::Anthropic, "/anthropic/v1/messages"),
            ("/v1/", Api::Anthropic, "/v1/messages"),
            (
                "",
                Api::Gemini,
                "/v1beta/models/m:streamGenerateContent?alt=sse",
            ),
            ("", Api::Ollama, "/api/chat"),
            ("/api", Api::Ollama, "/api/chat"),
        ];
        for (base, api, expected) in rows {
            let base = Url::parse(&format!("http://localhost{base}")).unwrap();
            let url = address(&base, api, "m", Some(Framing::Sse));
            assert_eq!(url.as_str(), format!("http://localhost{expected}"));
        }
    }
}
