//! Settings of the two HTTP transports.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::Duration;

use http::{HeaderName, HeaderValue};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::schema::{with_wrong_name_alias, without_empty_defaults};
use crate::duration;
use crate::journal::Headers;
use crate::shorthand::Shorthand;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = without_empty_defaults)]
pub(crate) struct HttpOptions {
    /// The endpoint; `/mcp` by default.
    pub path: UrlPath,
    /// The form of a reply to a POST.
    pub replies: Replies,
    /// With `false`, no session id is issued.
    pub sessions: bool,
    /// With `false`, GET answers 405.
    pub get_stream: bool,
    /// Events have ids, and `Last-Event-ID` replays them.
    pub resumable: bool,
    /// The `retry` field of event streams.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub retry: Option<Duration>,
    /// What ends a line in event streams.
    pub line_ending: LineEnding,
    /// Ends a chunk after each CR and each LF.
    pub split_line_endings: bool,
    /// With `false`, a connection closes after one response.
    pub keep_alive: bool,
    /// Closes a connection that brings no request for this long.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub idle_timeout: Option<Duration>,
    /// A connection beyond this number gets 503.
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

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = "^/[A-Za-z0-9/._~-]*$"))]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Replies {
    /// JSON, unless something is sent before the reply.
    Auto,
    Json,
    Sse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LineEnding {
    Lf,
    Crlf,
    Cr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(transform = with_wrong_name_alias)]
pub(crate) enum Certificate {
    Valid,
    Expired,
    #[serde(alias = "wrong_name")]
    WrongName,
    Untrusted,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bearer {
    /// What the server demands.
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

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = without_empty_defaults)]
pub(crate) struct OAuthOptions {
    /// How long an access token works; an hour by default.
    #[serde(deserialize_with = "duration::required")]
    #[schemars(with = "duration::Written")]
    pub token_lifetime: Duration,
    /// Whether refresh tokens are issued.
    pub refresh: bool,
    /// Whether `/register` exists.
    pub registration: bool,
    /// A client that is registered from the start.
    pub client_id: Option<String>,
    /// That client's secret.
    pub client_secret: Option<String>,
    /// Whether the client under test is configured with `client_id` and `client_secret`.
    pub client_given: bool,
    /// Whether an https URL is taken as a client's id, and the metadata says so.
    pub client_documents: bool,
    /// The only way in which `/token` takes a client. Registration issues a secret if that needs one.
    pub authentication: Option<Authentication>,
    /// Refuses an authorization or token request without `resource`.
    pub require_resource: bool,
    /// Advertised in the 401 and in the metadata.
    pub scopes: Vec<String>,
    /// A token without all of these gets 403.
    pub required_scopes: Vec<String>,
    /// Likewise for the calls of each tool.
    pub tool_scopes: BTreeMap<String, Vec<String>>,
    /// Puts the issuer and its endpoints under this path.
    pub issuer_path: UrlPath,
    /// Where the protected resource's metadata can be found.
    pub resource_metadata: ResourceMetadata,
    /// Which well-known document describes the issuer.
    pub discovery: Discovery,
    /// The user refuses.
    pub deny: bool,
    /// A JSON merge patch over the protected resource's metadata. `{{origin}}` is the server's own.
    pub resource_metadata_patch: Map<String, Value>,
    /// Likewise over the authorization server's metadata.
    pub server_metadata_patch: Map<String, Value>,
    /// Likewise over the query with which the browser returns to the client.
    pub callback_patch: Map<String, Value>,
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
            client_given: false,
            client_documents: false,
            authentication: None,
            require_resource: false,
            required_scopes: Vec::new(),
            tool_scopes: BTreeMap::new(),
            resource_metadata_patch: Map::new(),
            server_metadata_patch: Map::new(),
            callback_patch: Map::new(),
        }
    }
}

impl OAuthOptions {
    pub(super) fn check(&self) -> Result<(), String> {
        let needs_id = !(self.registration || self.client_documents)
            || self.client_secret.is_some()
            || self.client_given;
        if needs_id && self.client_id.is_none() {
            return Err(
                "`client_given`, `registration: false` and `client_secret` need `client_id`".into(),
            );
        }
        let of_tools = self.tool_scopes.values().flatten();
        let is_plain = |c: char| c.is_ascii_graphic() && !r#""\"#.contains(c);
        let is_odd = |scope: &&String| scope.is_empty() || !scope.chars().all(is_plain);
        if let Some(scope) = of_tools.chain(&self.required_scopes).find(is_odd) {
            return Err(format!("`{scope}` is not one scope, such as `notes.read`"));
        }
        Ok(())
    }
}

/// How a client proves itself at `/token`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Authentication {
    None,
    ClientSecretBasic,
    ClientSecretPost,
}

impl Shorthand for OAuthOptions {
    const EXPECTED: &'static str = "`true`, or a map of OAuth settings";

    fn from_flag(flag: bool) -> Option<Self> {
        flag.then(Self::default)
    }
}

/// How a client can find the protected resource's metadata.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ResourceMetadata {
    Both,
    Advertised,
    WellKnown,
    Absent,
}

/// Which well-known document describes the authorization server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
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

pub(crate) fn parse_url(text: &str) -> Result<url::Url, String> {
    url::Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| format!("`{text}` is not an http or https URL"))
}
