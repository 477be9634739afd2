//! Settings of the two HTTP transports.

use std::num::NonZeroUsize;
use std::time::Duration;

use http::{HeaderName, HeaderValue};
use serde::Deserialize;

use super::shorthand::Shorthand;
use crate::duration;
use crate::journal::Headers;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HttpOptions {
    pub path: UrlPath,
    pub replies: Replies,
    pub sessions: bool,
    pub get_stream: bool,
    pub resumable: bool,
    #[serde(deserialize_with = "duration::optional")]
    pub retry: Option<Duration>,
    pub line_ending: LineEnding,
    pub split_line_endings: bool,
    pub keep_alive: bool,
    #[serde(deserialize_with = "duration::optional")]
    pub idle_timeout: Option<Duration>,
    pub max_connections: Option<NonZeroUsize>,
}

impl Default for HttpOptions {
    fn default() -> Self {
        Self {
            path: UrlPath("/mcp".into()),
            replies: Replies::Auto,
            sessions: true,
            get_stream: true,
            resumable: false,
            retry: None,
            line_ending: LineEnding::Lf,
            split_line_endings: false,
            keep_alive: true,
            idle_timeout: None,
            max_connections: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct UrlPath(pub String);

impl TryFrom<String> for UrlPath {
    type Error = String;

    fn try_from(path: String) -> Result<Self, String> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "/-._~".contains(c);
        if path.starts_with('/') && path.chars().all(is_plain) {
            Ok(Self(path))
        } else {
            Err(format!("`{path}` is not a path such as `/team/mcp`"))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Replies {
    /// JSON, unless something is sent before the reply.
    Auto,
    Json,
    Sse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LineEnding {
    Lf,
    Crlf,
    Cr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Certificate {
    Valid,
    Expired,
    #[serde(alias = "wrong_name")]
    WrongName,
    Untrusted,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bearer {
    pub token: String,
    /// Whether the client is configured to send it.
    #[serde(default = "super::yes")]
    pub given: bool,
}

impl Shorthand for Bearer {
    const EXPECTED: &'static str = "a token, or a map with `token` and `given`";

    fn from_text(token: &str) -> Option<Self> {
        Some(Self {
            token: token.into(),
            given: true,
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OAuthOptions {
    #[serde(deserialize_with = "duration::required")]
    pub token_lifetime: Duration,
    pub refresh: bool,
    pub registration: bool,
    pub client_id: Option<String>,
    pub client_secret: Option<String>,
    pub scopes: Vec<String>,
    pub issuer_path: UrlPath,
    pub resource_metadata: ResourceMetadata,
    pub discovery: Discovery,
    pub deny: bool,
}

impl Default for OAuthOptions {
    fn default() -> Self {
        Self {
            token_lifetime: Duration::from_secs(3600),
            refresh: true,
            registration: true,
            client_id: None,
            client_secret: None,
            scopes: Vec::new(),
            issuer_path: UrlPath::default(),
            resource_metadata: ResourceMetadata::Both,
            discovery: Discovery::Oauth,
            deny: false,
        }
    }
}

impl Shorthand for OAuthOptions {
    const EXPECTED: &'static str = "`true`, or a map of OAuth settings";

    fn from_true() -> Option<Self> {
        Some(Self::default())
    }
}

/// How a client can find the protected resource's metadata.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ResourceMetadata {
    Both,
    Advertised,
    WellKnown,
    Absent,
}

/// Which well-known document describes the authorization server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Discovery {
    Oauth,
    Openid,
}

pub(super) fn check_headers(headers: &Headers) -> Result<(), String> {
    for (name, value) in headers {
        if HeaderName::try_from(name).is_err() || HeaderValue::try_from(value).is_err() {
            return Err(format!(
                "`{name}: {}` is not a valid HTTP header",
                value.escape_debug()
            ));
        }
    }
    Ok(())
}
