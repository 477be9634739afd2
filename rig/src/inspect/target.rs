//! The server to inspect, and what in its description is secret.

use std::path::PathBuf;
use std::sync::LazyLock;

use indexmap::IndexMap;
use mcp_rig_servers::mcp::Transport;
use regex::Regex;
use serde_json::json;

use crate::ServerSpec;
use crate::error::{Error, Result};
use crate::secrets::Secrets;

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?i)(key|token|secret|passw(or)?d|auth|authorization|credential|cookie)s?$")
        .expect("a valid pattern")
});

#[derive(Default)]
pub(crate) struct Target {
    /// What the clients call it.
    pub name: String,
    pub command: Vec<String>,
    pub env: IndexMap<String, String>,
    pub cwd: PathBuf,
    pub has_network: bool,
    pub url: Option<String>,
    pub headers: IndexMap<String, String>,
    /// How the clients reach it.
    pub transport: Transport,
    /// Values that came from the user's environment.
    pub borrowed: Vec<String>,
}

impl Target {
    pub(super) fn spec(&self) -> Result<ServerSpec> {
        let mut spec = match &self.url {
            Some(url) => json!({ "url": url, "url_headers": self.headers }),
            None => json!({ "command": self.command, "env": self.env, "cwd": self.cwd }),
        };
        if self.has_network && self.url.is_none() {
            spec["network"] = "host".into();
        }
        let spec = ServerSpec::from_json(spec)
            .map_err(|cause| Error::invalid(self.secrets().mask(&cause.to_string())))?;
        Ok(spec.transport(self.transport).recorded_whole())
    }

    pub(super) fn secrets(&self) -> Secrets {
        let inherited = std::env::vars_os().filter(|_| self.has_network);
        let inherited = inherited
            .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        let mut named: Vec<_> = inherited
            .chain(self.env.clone())
            .chain(self.headers.clone())
            .collect();
        let texts = named
            .iter()
            .map(|(_, value)| value)
            .chain(&self.url)
            .chain(&self.command);
        for url in texts
            .filter_map(|it| reqwest::Url::parse(it).ok())
            .collect::<Vec<_>>()
        {
            named.extend(url.query_pairs().into_owned());
            named.extend(url.password().map(|it| ("password".into(), it.into())));
        }
        let values = named
            .into_iter()
            .filter(|(name, _)| SECRET_NAME.is_match(name));
        let mut secrets = Secrets::default();
        for value in values.map(|(_, value)| value).chain(self.borrowed.clone()) {
            secrets.add(&value);
            // Without a scheme such as `Bearer`.
            secrets.add(value.rsplit(' ').next().unwrap_or_default());
        }
        secrets
    }

    /// What to try if it does not start.
    pub(super) fn hint(&self) -> &'static str {
        match (&self.url, self.has_network) {
            (Some(_), _) => {
                "check the address; if it needs a token, add `--header 'Authorization: Bearer TOKEN'`"
            }
            (None, true) => {
                "the command must start a server that speaks MCP on its standard input and output"
            }
            (None, false) => {
                "it ran in a sandbox, with no network, an empty home, yours read-only, and none of your variables.\n\
                 `--env` and `--pass-env` give it variables. `--server-network` lets it out, as `npx -y` and `uvx` need"
            }
        }
    }
}
