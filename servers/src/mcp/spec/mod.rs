//! A server described as data.

mod action;
mod fault;
mod fields;
mod item;
mod item_keys;
mod page;
mod revision;
mod scalar;
mod schema;
mod texts;
mod tool_names;
mod web;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub use action::{Action, Notification, Request};
pub(crate) use action::{LogLevel, Step};
pub use fault::Fault;
pub(crate) use fault::{Moment, Selector, effect};
pub(crate) use fields::ServerFields;
pub(crate) use item::{Item, ResourceTemplate};
pub use item::{Prompt, Resource, Tool};
pub(crate) use page::Page;
pub use revision::Revision;
pub(crate) use scalar::{Size, is_near, suggest};
pub(crate) use web::*;

use crate::journal::Headers;

/// The default for `max_message_size`.
const MESSAGE_LIMIT: usize = 16 << 20;

/// How a client reaches a server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Transport {
    /// The client starts a process.
    #[default]
    Stdio,
    /// Streamable HTTP.
    Http,
    /// The older HTTP+SSE.
    Sse,
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Stdio => "stdio",
            Self::Http => "http",
            Self::Sse => "sse",
        })
    }
}

/// Which of the client's settings a server is written into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "ServerScope")]
#[non_exhaustive]
pub enum Scope {
    /// The user's, in the home folder.
    User,
    /// The project's.
    Project,
}

/// One entry under `servers:` in a case. `docs/fixtures.md` describes the format.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "ServerFields")]
#[schemars(with = "ServerFields")]
#[non_exhaustive]
pub struct ServerSpec {
    /// How the client reaches it.
    pub transport: Transport,
    /// Whether a case waits for this server before its first step.
    pub ready: bool,
    /// Whether it is written into the client's settings.
    pub configured: bool,
    /// Which settings those are; by default, the ones that the client's profile prefers.
    pub scope: Option<Scope>,
    /// How it misbehaves.
    pub faults: Vec<Fault>,
    /// Merged into the client's own entry for this server.
    pub client_settings: Option<Value>,
    /// The timeout that the client is configured with for this server.
    pub timeout: Option<Duration>,

    /// Empty for all that have a handshake.
    revisions: Vec<Revision>,
    pub(crate) server_info: Option<Value>,
    pub(crate) instructions: Option<String>,
    pub(crate) capabilities: Map<String, Value>,
    pub(crate) list_changed: bool,
    pub(crate) page_size: Option<NonZeroUsize>,
    pub(crate) pages: Vec<Page>,
    pub(crate) max_message_size: usize,
    pub(crate) tools: Vec<Tool>,
    pub(crate) resources: Option<Vec<Resource>>,
    pub(crate) resource_templates: Vec<ResourceTemplate>,
    pub(crate) prompts: Option<Vec<Prompt>>,
    pub(crate) http: HttpOptions,
    pub(crate) headers: Headers,
    pub(crate) tls: Option<Certificate>,
    pub(crate) bearer: Option<Bearer>,
    pub(crate) oauth: Option<OAuthOptions>,
    pub(crate) real: Option<RealServer>,
    pub(crate) is_recorded_whole: bool,
}

/// A server that answers in the fixture's place.
#[derive(Clone, Debug)]
pub(crate) enum RealServer {
    Command(Program),
    Url { url: String, headers: Headers },
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Program {
    /// It runs outside the sandbox, so the rig starts it on any transport.
    pub has_host_network: bool,
    pub inherits_env: bool,
    pub program: PathBuf,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub cwd: Option<PathBuf>,
}

impl Default for ServerSpec {
    /// A stdio server without tools.
    fn default() -> Self {
        Self::try_from(ServerFields::default()).expect("no field is required")
    }
}

impl ServerSpec {
    /// One of [`preset_names`](super::preset_names), on stdio.
    pub fn preset(name: &str) -> Result<Self, SpecError> {
        Self::from_json(json!({ "preset": name }))
    }

    /// Reads a server as a case file gives it.
    pub fn from_json(server: Value) -> Result<Self, SpecError> {
        Ok(serde_json::from_value(server)?)
    }

    /// Adds a tool.
    pub fn tool(mut self, tool: Tool) -> Self {
        self.tools.push(tool);
        self
    }

    /// Adds a fault.
    pub fn fault(mut self, fault: Fault) -> Self {
        self.faults.push(fault);
        self
    }

    /// Sets the transport.
    pub fn transport(mut self, transport: Transport) -> Self {
        self.transport = transport;
        self
    }

    /// Speaks only these revisions.
    pub fn revisions(mut self, revisions: impl IntoIterator<Item = Revision>) -> Self {
        self.revisions = revisions.into_iter().collect();
        self
    }

    /// The tools that it starts with; none for a real server.
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    /// The names of the prompts that it starts with.
    #[doc(hidden)]
    pub fn prompt_names(&self) -> Vec<&str> {
        let prompts = self.prompts.iter().flatten();
        prompts.map(|prompt| prompt.0.key.as_str()).collect()
    }

    /// The URIs of the resources that it starts with.
    #[doc(hidden)]
    pub fn resource_uris(&self) -> Vec<&str> {
        let resources = self.resources.iter().flatten();
        resources.map(|resource| resource.0.key.as_str()).collect()
    }

    /// The URI templates of its resource templates.
    #[doc(hidden)]
    pub fn uri_templates(&self) -> Vec<&str> {
        let templates = self.resource_templates.iter();
        templates.map(|template| template.0.key.as_str()).collect()
    }

    /// Whether a real server, given as `command` or `url`, answers in the fixture's place.
    #[doc(hidden)]
    pub fn is_real(&self) -> bool {
        self.real.is_some()
    }

    /// Whether it is a real `command` that runs in the sandbox.
    #[doc(hidden)]
    pub fn is_confined(&self) -> bool {
        matches!(&self.real, Some(RealServer::Command(it)) if !it.has_host_network)
    }

    /// Keeps long strings whole in the journal.
    #[doc(hidden)]
    pub fn recorded_whole(mut self) -> Self {
        self.is_recorded_whole = true;
        self
    }

    /// The OAuth client's id and secret, if the client under test is to be configured with them.
    #[doc(hidden)]
    pub fn given_client(&self) -> Option<(&str, Option<&str>)> {
        let oauth = self.oauth.as_ref().filter(|it| it.client_given)?;
        Some((oauth.client_id.as_deref()?, oauth.client_secret.as_deref()))
    }

    /// The issuer that the server at `url` names when it starts.
    #[doc(hidden)]
    pub fn issuer(&self, url: &str) -> Option<String> {
        let origin = url::Url::parse(url).ok()?.origin().ascii_serialization();
        Some(origin + self.oauth.as_ref()?.issuer_path.0.trim_end_matches('/'))
    }

    /// Whether a sign-in's callback is changed, and so recorded.
    #[doc(hidden)]
    pub fn patches_callback(&self) -> bool {
        (self.oauth.as_ref()).is_some_and(|it| !it.callback_patch.is_empty())
    }

    /// The client features that it depends on.
    #[doc(hidden)]
    pub fn needs(&self) -> Vec<&'static str> {
        [
            ("http", self.transport == Transport::Http),
            ("sse", self.transport == Transport::Sse),
            ("oauth", self.oauth.is_some()),
            (
                "oauth_registration",
                self.oauth
                    .as_ref()
                    .is_some_and(|it| it.registration && !it.client_given && !it.client_documents),
            ),
            ("oauth_client", self.given_client().is_some()),
            (
                "oauth_secret",
                self.given_client().is_some_and(|it| it.1.is_some()),
            ),
            ("tls", self.tls.is_some()),
            ("stateless", self.newest_with_handshake().is_none()),
        ]
        .into_iter()
        .filter_map(|(feature, is_needed)| is_needed.then_some(feature))
        .collect()
    }

    /// Makes a real server's paths relative to `base`: `cwd`, a program that has a `/`, and
    /// arguments that start with `./` or `../`.
    #[doc(hidden)]
    pub fn resolve_paths(&mut self, base: &Path) {
        let Some(RealServer::Command(command)) = &mut self.real else {
            return;
        };
        // The server starts in another folder than this process.
        let base = std::path::absolute(base.join(".")).unwrap_or_else(|_| base.into());
        if command.program.components().count() > 1 {
            command.program = base.join(&command.program);
        }
        for argument in &mut command.args {
            if argument.starts_with("./") || argument.starts_with("../") {
                *argument = base.join(&argument).to_string_lossy().into_owned();
            }
        }
        command.cwd = command.cwd.as_ref().map(|cwd| base.join(cwd));
    }

    /// For a real server that this process starts, as it does behind `http` and `sse` or outside the sandbox: runs it
    /// after the words of `wrapper`, by default in `folder`, and in the sandbox with only `env` beside its own.
    #[doc(hidden)]
    pub fn confine(&mut self, wrapper: &[String], env: BTreeMap<String, String>, folder: &Path) {
        let command = match &mut self.real {
            Some(RealServer::Command(it))
                if it.has_host_network || self.transport != Transport::Stdio =>
            {
                it
            }
            _ => return,
        };
        if let [program, args @ ..] = wrapper {
            let wrapped = std::mem::replace(&mut command.program, program.into());
            let wrapped = wrapped.to_string_lossy().into_owned();
            command.args = [args, &[wrapped], &command.args].concat();
        }
        if !command.has_host_network {
            command.env = env
                .into_iter()
                .chain(std::mem::take(&mut command.env))
                .collect();
            command.inherits_env = false;
        }
        command.cwd.get_or_insert_with(|| folder.into());
    }

    pub(crate) fn spoken(&self) -> &[Revision] {
        if self.revisions.is_empty() {
            &Revision::WITH_HANDSHAKE
        } else {
            &self.revisions
        }
    }

    pub(crate) fn speaks_stateless(&self) -> bool {
        self.spoken().iter().any(|revision| revision.is_stateless())
    }

    pub(crate) fn newest_with_handshake(&self) -> Option<Revision> {
        self.spoken()
            .iter()
            .copied()
            .filter(|revision| !revision.is_stateless())
            .max()
    }

    /// Refuses settings that would have no effect on `transport`, or with each other.
    pub(crate) fn check(&self, transport: Transport) -> Result<(), String> {
        let first_set =
            |keys: &[(&'static str, bool)]| keys.iter().find(|key| key.1).map(|key| key.0);
        let web_only = first_set(&[
            ("http", self.http != HttpOptions::default()),
            ("headers", !self.headers.is_empty()),
            ("tls", self.tls.is_some()),
            ("bearer", self.bearer.is_some()),
            ("oauth", self.oauth.is_some()),
        ]);
        if let (Some(key), Transport::Stdio) = (web_only, transport) {
            return Err(format!("`{key}` needs `transport: http` or `sse`"));
        }
        let fixture_only = first_set(&[
            ("tools", !self.tools.is_empty()),
            ("resources", self.resources.is_some()),
            ("resource_templates", !self.resource_templates.is_empty()),
            ("prompts", self.prompts.is_some()),
            ("revisions", !self.revisions.is_empty()),
            ("server_info", self.server_info.is_some()),
            ("instructions", self.instructions.is_some()),
            ("capabilities", !self.capabilities.is_empty()),
            ("list_changed", !self.list_changed),
            ("page_size", self.page_size.is_some()),
            ("pages", !self.pages.is_empty()),
        ]);
        if let (Some(key), true) = (fixture_only, self.is_real()) {
            return Err(format!(
                "a real server decides its own `{key}`; only faults can be laid over it"
            ));
        }
        if transport == Transport::Sse && self.newest_with_handshake().is_none() {
            return Err("revision 2026-07-28 has no `sse` transport".into());
        }
        self.check_pages()?;
        self.check_authorization()?;
        check_headers(&self.headers)?;
        self.faults.iter().try_for_each(|fault| {
            fault.check_transport(transport)?;
            fault.check_reach(self, transport)
        })
    }

    fn check_authorization(&self) -> Result<(), String> {
        match (&self.bearer, &self.oauth) {
            (Some(_), Some(_)) => Err("give `bearer` or `oauth`, not both".into()),
            (_, None)
                if self
                    .faults
                    .iter()
                    .any(|fault| fault.among(&[effect::Kind::ExpireToken]).is_some()) =>
            {
                Err("the fault `expire_token` needs `oauth`".into())
            }
            (Some(Bearer { token, .. }), _)
                if token.is_empty() || !token.bytes().all(|b| b.is_ascii_graphic()) =>
            {
                Err("a bearer token is printable ASCII without spaces".into())
            }
            (_, Some(oauth)) => oauth.check(),
            _ => Ok(()),
        }
    }
}

fn yes() -> bool {
    true
}

/// Why a description of a server was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecError(String);

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SpecError {}

impl From<serde_json::Error> for SpecError {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<SpecError> for io::Error {
    fn from(error: SpecError) -> Self {
        Self::new(io::ErrorKind::InvalidInput, error)
    }
}
