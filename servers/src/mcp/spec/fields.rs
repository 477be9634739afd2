//! A server as it is written, and its conversion into a checked [`ServerSpec`].

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::shorthand::{Size, one_or_many, optional_short_or_map};
use super::{
    Bearer, Certificate, Fault, HttpOptions, OAuthOptions, Program, Prompt, RealServer, Resource,
    ResourceTemplate, Revision, ServerSpec, Tool, Transport,
};
use crate::duration;
use crate::journal::Headers;
use crate::mcp::presets::{self, Preset};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ServerFields {
    #[serde(deserialize_with = "one_or_many")]
    pub preset: Vec<Preset>,
    pub count: Option<usize>,
    #[serde(deserialize_with = "one_or_many")]
    pub only: Vec<String>,
    transport: Transport,
    ready: Option<bool>,
    client_settings: Option<Value>,
    #[serde(deserialize_with = "duration::optional")]
    timeout: Option<Duration>,
    pub faults: Vec<Fault>,

    #[serde(alias = "revision", deserialize_with = "one_or_many")]
    pub revisions: Vec<Revision>,
    server_info: Option<Value>,
    pub instructions: Option<String>,
    capabilities: Map<String, Value>,
    list_changed: Option<bool>,
    page_size: Option<NonZeroUsize>,
    max_message_size: Option<Size>,
    pub tools: Vec<Tool>,
    pub resources: Option<Vec<Resource>>,
    pub resource_templates: Vec<ResourceTemplate>,
    pub prompts: Option<Vec<Prompt>>,

    http: HttpOptions,
    headers: Headers,
    tls: Option<Certificate>,
    #[serde(deserialize_with = "optional_short_or_map")]
    bearer: Option<Bearer>,
    #[serde(deserialize_with = "optional_short_or_map")]
    oauth: Option<OAuthOptions>,

    command: Option<Vec<String>>,
    env: BTreeMap<String, String>,
    cwd: Option<PathBuf>,
    url: Option<String>,
    url_headers: Headers,
}

impl ServerFields {
    fn take_real_server(&mut self) -> Result<Option<RealServer>, String> {
        if self.command.is_none() && (self.cwd.is_some() || !self.env.is_empty()) {
            return Err(
                "`env` and `cwd` need `command`; for the client's own entry use `client_settings`"
                    .into(),
            );
        }
        if self.url.is_none() && !self.url_headers.is_empty() {
            return Err("`url_headers` needs `url`".into());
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
                    program: program.into(),
                    args: args.to_vec(),
                    env: std::mem::take(&mut self.env),
                    cwd: self.cwd.take(),
                })))
            }
            (None, Some(text)) => {
                super::web::check_headers(&self.url_headers)?;
                match url::Url::parse(&text) {
                    Ok(url) if matches!(url.scheme(), "http" | "https") => {
                        let headers = std::mem::take(&mut self.url_headers);
                        Ok(Some(RealServer::Url { url, headers }))
                    }
                    _ => Err(format!("`{text}` is not an http or https URL")),
                }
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
            faults: fields.faults,
            client_settings: fields.client_settings,
            timeout: fields.timeout,
            revisions: fields.revisions,
            server_info: fields.server_info,
            instructions: fields.instructions,
            capabilities: fields.capabilities,
            list_changed: fields.list_changed.unwrap_or(true),
            page_size: fields.page_size,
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
        };
        spec.check(spec.transport)?;
        Ok(spec)
    }
}
