//! A server as it is written, and its conversion into a checked [`ServerSpec`].

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::scalar::Size;
use super::schema::{Scalar, TextMap, with_revision_alias, without_empty_defaults};
use super::{
    Bearer, Certificate, Fault, HttpOptions, OAuthOptions, Program, Prompt, RealServer, Resource,
    ResourceTemplate, Revision, Scope, ServerSpec, Tool, Transport,
};
use crate::journal::Headers;
use crate::mcp::is_fixture_placeholder;
use crate::mcp::presets::{self, Preset};
use crate::shorthand::{OneOrMany, Short, one_or_more, optional_short};
use crate::{duration, template};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults, transform = with_revision_alias)]
pub(crate) struct ServerFields {
    /// Ready-made servers to start from.
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMany<Preset>", extend("minItems" = 1))]
    pub preset: Vec<Preset>,
    /// How many tools `many-tools` has; 150 by default.
    pub count: Option<usize>,
    /// Keeps just these tools of the presets.
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMany<String>", extend("minItems" = 1))]
    pub only: Vec<String>,
    /// How the client reaches the server.
    transport: Transport,
    /// With `false`, the first step does not wait for this server.
    ready: Option<bool>,
    /// With `false`, the server exists, but the client is not told of it.
    configured: Option<bool>,
    /// Which of the client's settings it is written into.
    scope: Option<Scope>,
    /// Merged into the client's own entry for this server.
    client_settings: Option<Value>,
    /// The timeout that the client is configured with for this server.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    timeout: Option<Duration>,
    /// When the server misbehaves, and how.
    pub faults: Vec<Fault>,

    /// The revisions that it speaks; by default, all with a handshake.
    #[serde(alias = "revision", deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMany<Revision>", extend("minItems" = 1))]
    pub revisions: Vec<Revision>,
    /// A JSON merge patch over `serverInfo`.
    server_info: Option<Value>,
    /// The server's instructions to the model.
    pub instructions: Option<String>,
    /// A JSON merge patch over the declared capabilities.
    capabilities: Map<String, Value>,
    /// With `false`, changes are neither declared nor announced.
    list_changed: Option<bool>,
    /// Entries in one page of any list; by default there is no paging.
    page_size: Option<NonZeroUsize>,
    /// The first pages of any list, one by one. One more has the rest.
    pages: Vec<super::Page>,
    /// A longer message is refused; 16MiB by default.
    max_message_size: Option<Size>,
    /// Its tools.
    pub tools: Vec<Tool>,
    /// Its resources.
    pub resources: Option<Vec<Resource>>,
    /// Its resource templates.
    pub resource_templates: Vec<ResourceTemplate>,
    /// Its prompts.
    pub prompts: Option<Vec<Prompt>>,

    /// How it behaves over HTTP.
    http: HttpOptions,
    /// Headers that the client is configured to send.
    #[schemars(with = "TextMap")]
    headers: Headers,
    /// Serves HTTPS with this kind of certificate.
    tls: Option<Certificate>,
    /// Demands this token.
    #[serde(deserialize_with = "optional_short")]
    #[schemars(with = "Short<Bearer>")]
    bearer: Option<Bearer>,
    /// Adds an OAuth 2.1 server on the same origin.
    #[serde(deserialize_with = "optional_short")]
    #[schemars(with = "Short<OAuthOptions>")]
    oauth: Option<OAuthOptions>,

    /// A real stdio server, which answers in the fixture's place: its program and arguments.
    #[schemars(with = "Vec<Scalar>")]
    command: Option<Vec<String>>,
    /// Variables for `command`.
    #[schemars(with = "TextMap")]
    env: BTreeMap<String, String>,
    /// The working folder of `command`, relative to the file.
    cwd: Option<PathBuf>,
    /// With `host`, `command` runs outside the sandbox: with the network, and your home and variables.
    network: Option<ServerNetwork>,
    /// A real HTTP server, which answers in the fixture's place.
    url: Option<String>,
    /// Headers to send to `url`.
    #[schemars(with = "TextMap")]
    url_headers: Headers,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum ServerNetwork {
    Host,
}

impl ServerFields {
    fn take_real_server(&mut self) -> Result<Option<RealServer>, String> {
        if self.command.is_none() && (self.cwd.is_some() || !self.env.is_empty()) {
            return Err(
                "`env` and `cwd` need `command`; for the client's own entry use `client_settings`"
                    .into(),
            );
        }
        if self.command.is_none() && self.network.is_some() {
            return Err("a server's `network` needs `command`".into());
        }
        if self.url.is_none() && !self.url_headers.is_empty() {
            return Err("`url_headers` needs `url`".into());
        }
        for passed_on in [&self.env, &self.url_headers] {
            let mut names = passed_on.values().flat_map(|text| template::names(text));
            if let Some(name) = names.find(|name| is_fixture_placeholder(name)) {
                return Err(format!(
                    "`{{{{{name}}}}}` has no value in `env` or `url_headers`"
                ));
            }
        }
        match (self.command.take(), self.url.take()) {
            (None, None) => Ok(None),
            (Some(_), Some(_)) => Err("give `command` or `url`, not both".into()),
            (Some(command), None) => {
                let Some((program, args)) = command.split_first().filter(|(p, _)| !p.is_empty())
                else {
                    return Err("`command` needs a program".into());
                };
                Ok(Some(RealServer::Command(Program {
                    has_host_network: self.network.is_some(),
                    inherits_env: true,
                    program: program.into(),
                    args: args.to_vec(),
                    env: std::mem::take(&mut self.env),
                    cwd: self.cwd.take(),
                })))
            }
            (None, Some(url)) => {
                super::web::check_headers(&self.url_headers)?;
                if template::names(&url).is_empty() {
                    super::web::parse_url(&url)?;
                }
                let headers = std::mem::take(&mut self.url_headers);
                Ok(Some(RealServer::Url { url, headers }))
            }
        }
    }
}

impl TryFrom<ServerFields> for ServerSpec {
    type Error = String;

    fn try_from(mut fields: ServerFields) -> Result<Self, String> {
        let real = fields.take_real_server()?;
        presets::expand(&mut fields)?;
        let spec = Self {
            transport: fields.transport,
            ready: fields.ready.unwrap_or(true),
            configured: fields.configured.unwrap_or(true),
            scope: fields.scope,
            faults: fields.faults,
            client_settings: fields.client_settings,
            timeout: fields.timeout,
            revisions: fields.revisions,
            server_info: fields.server_info,
            instructions: fields.instructions,
            capabilities: fields.capabilities,
            list_changed: fields.list_changed.unwrap_or(true),
            page_size: fields.page_size,
            pages: fields.pages,
            max_message_size: fields
                .max_message_size
                .map_or(super::MESSAGE_LIMIT, |size| size.0),
            tools: fields.tools,
            resources: fields.resources,
            resource_templates: fields.resource_templates,
            prompts: fields.prompts,
            http: fields.http,
            headers: fields.headers,
            tls: fields.tls,
            bearer: fields.bearer,
            oauth: fields.oauth,
            real,
            is_recorded_whole: false,
        };
        spec.check(spec.transport)?;
        Ok(spec)
    }
}
