//! The configuration file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use http::{HeaderMap, HeaderName, HeaderValue};
use serde::Deserialize;
use url::Url;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub model: Option<ModelConfig>,
    #[serde(default)]
    pub servers: BTreeMap<String, ServerConfig>,
}

pub fn folder() -> Result<PathBuf> {
    Ok(std::env::home_dir()
        .context("HOME is not set")?
        .join(".reference-client"))
}

impl Config {
    pub fn load() -> Result<Self> {
        let path = folder()?.join("config.json");
        let text = std::fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        serde_json::from_str(&text).with_context(|| format!("{} is invalid", path.display()))
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelConfig {
    pub api: Api,
    pub base_url: Url,
    pub name: String,
    #[serde(default)]
    pub api_key: String,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Api {
    OpenaiChat,
    OpenaiResponses,
    Anthropic,
    Gemini,
    Ollama,
}

#[derive(Deserialize)]
#[serde(try_from = "ServerEntry")]
pub struct ServerConfig {
    pub transport: Transport,
    pub trusted: bool,
    pub timeout: Option<Duration>,
}

pub enum Transport {
    Stdio(Program),
    Http(Endpoint),
    Sse(Endpoint),
}

#[derive(Clone)]
pub struct Program {
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
}

#[derive(Clone)]
pub struct Endpoint {
    pub url: Url,
    pub headers: HeaderMap,
    pub oauth: OAuthClient,
}

/// How the client is known to the authorization server. Without any of these, it registers.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OAuthClient {
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub client_document: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ServerEntry {
    transport: TransportName,
    command: Option<String>,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    url: Option<Url>,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    #[serde(default)]
    oauth: OAuthClient,
    #[serde(default)]
    trusted: bool,
    timeout_ms: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum TransportName {
    Stdio,
    Http,
    Sse,
}

impl TryFrom<ServerEntry> for ServerConfig {
    type Error = anyhow::Error;

    fn try_from(entry: ServerEntry) -> Result<Self> {
        let only_local = entry.headers.is_empty();
        let only_remote = entry.args.is_empty() && entry.env.is_empty();
        let transport = match (entry.transport, entry.command, entry.url) {
            (TransportName::Stdio, Some(command), None) if only_local => {
                let env = entry.env.into_iter();
                let env = env
                    .map(|(name, value)| (name, expand(&value, variable)))
                    .collect();
                Transport::Stdio(Program {
                    command,
                    args: entry.args,
                    env,
                })
            }
            (TransportName::Stdio, ..) => {
                bail!("a stdio server needs `command`, and takes no `url` or `headers`")
            }
            (TransportName::Http, None, Some(url)) if only_remote => {
                Transport::Http(endpoint(url, entry.headers, entry.oauth)?)
            }
            (TransportName::Sse, None, Some(url)) if only_remote => {
                Transport::Sse(endpoint(url, entry.headers, entry.oauth)?)
            }
            _ => {
                bail!("an http or sse server needs `url`, and takes no `command`, `args` or `env`")
            }
        };
        let timeout = entry.timeout_ms.map(|ms| Duration::from_millis(ms.into()));
        Ok(Self {
            transport,
            trusted: entry.trusted,
            timeout,
        })
    }
}

fn endpoint(url: Url, written: BTreeMap<String, String>, oauth: OAuthClient) -> Result<Endpoint> {
    let mut headers = HeaderMap::new();
    for (name, template) in written {
        let value = expand(&template, variable);
        let invalid = || format!("the header `{name}` has a character that HTTP forbids");
        headers.insert(
            HeaderName::try_from(&name).with_context(invalid)?,
            HeaderValue::try_from(value).with_context(invalid)?,
        );
    }
    Ok(Endpoint {
        url,
        headers,
        oauth,
    })
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

/// Replaces each `${NAME}`. As in a shell, a variable that is not set is empty.
fn expand(template: &str, lookup: impl Fn(&str) -> Option<String>) -> String {
    let mut expanded = String::new();
    let mut rest = template;
    while let Some((before, opened)) = rest.split_once("${")
        && let Some((name, after)) = opened.split_once('}')
    {
        expanded += before;
        expanded += &lookup(name).unwrap_or_default();
        rest = after;
    }
    expanded + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_expand_once() {
        let lookup = |name: &str| (name == "A").then(|| "${A}!".to_owned());
        assert_eq!(
            expand("x ${A} ${UNSET}$A ${open", lookup),
            "x ${A}! $A ${open"
        );
    }

    #[test]
    fn fields_of_another_transport_are_refused() {
        let entry = r#"{"transport": "http", "url": "http://127.0.0.1/", "args": ["x"]}"#;
        let error = serde_json::from_str::<ServerConfig>(entry).err().unwrap();
        assert!(
            error.to_string().contains("takes no `command`, `args`"),
            "{error}"
        );
    }
}
