//! A server's entry in the configuration that its author already has.

use std::path::Path;
use std::sync::LazyLock;

use indexmap::IndexMap;
use mcp_rig_servers::mcp::Transport;
use regex::{Captures, Regex};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Target;
use crate::error::{Error, Result, unknown};
use crate::yaml::Source;

/// `${NAME}`, `${NAME:-default}` and `${env:NAME}`.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\$\{(?:env:)?([^}]*?)(?::-([^}]*))?\}").expect("a valid pattern")
});

#[derive(Deserialize)]
struct File {
    #[serde(rename = "mcpServers", alias = "servers")]
    servers: Option<IndexMap<String, Entry>>,
    command: Option<IgnoredAny>,
    url: Option<IgnoredAny>,
}

/// Clients have more keys, which are theirs to read.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    command: Option<String>,
    args: Vec<String>,
    env: IndexMap<String, String>,
    cwd: Option<String>,
    #[serde(alias = "httpUrl", alias = "serverUrl")]
    url: Option<String>,
    headers: IndexMap<String, String>,
    #[serde(alias = "transport")]
    r#type: Option<String>,
    disabled: bool,
}

impl Target {
    /// `chosen` is needed if the file has several servers.
    pub(crate) fn of_config(path: &Path, chosen: Option<&str>) -> Result<Self> {
        let source = Source::read_plain(path)?;
        let mut entries: IndexMap<String, Entry> = match source.parse()? {
            File {
                servers: Some(servers),
                ..
            } => servers,
            File {
                command: None,
                url: None,
                ..
            } => source.parse()?,
            _ => [(
                chosen.unwrap_or(super::USUAL_NAME).to_owned(),
                source.parse()?,
            )]
            .into(),
        };
        entries.retain(|name, it| chosen == Some(name) || !it.disabled);
        let names: Vec<_> = entries.keys().cloned().collect();
        let name = match (chosen, &names[..]) {
            (Some(name), _) => Ok(name),
            (None, [only]) => Ok(only.as_str()),
            (None, []) => Err("it has no server under `mcpServers` that is not disabled".into()),
            (None, _) => Err(format!(
                "it has several servers: {}; choose one with `--name`",
                names.join(", ")
            )),
        };
        let entry = name.and_then(|name| {
            entries
                .swap_remove_entry(name)
                .ok_or_else(|| unknown("server", name, &names))
        });
        let (name, entry) = entry.map_err(|cause| Error::invalid(cause).during(source.name()))?;
        entry.into_target(name, &source)
    }
}

impl Entry {
    fn into_target(self, name: String, source: &Source) -> Result<Target> {
        // The line is not quoted, since a token may be on it.
        let error = |text: &str, cause: String| {
            let line = 1 + source.text()[..source.span_of(text).start]
                .matches('\n')
                .count();
            Error::invalid(format!("{}:{line}: {cause}", source.name()))
        };
        if self.command.is_some() == self.url.is_some() {
            return Err(error(
                &name,
                format!("the server `{name}` needs either `command` or `url`"),
            ));
        }
        let mut project = std::path::absolute(source.path())?;
        project.pop();
        if [".vscode", ".cursor", ".gemini"]
            .iter()
            .any(|it| project.ends_with(it))
        {
            project.pop();
        }
        let (mut borrowed, mut unset) = (Vec::new(), None);
        let mut fill = |text: &String| {
            let value = |found: &Captures| match (&found[1], std::env::var(&found[1]), found.get(2))
            {
                ("workspaceFolder", ..) => project.display().to_string(),
                ("HOME" | "PWD" | "USER" | "PATH", Ok(value), _) => value,
                (_, Ok(value), _) => borrowed.push_mut(value).clone(),
                (_, _, Some(default)) => default.as_str().into(),
                _ => unset.get_or_insert(found[0].to_owned()).clone(),
            };
            VARIABLE.replace_all(text, value).into_owned()
        };
        let target = Target {
            command: self
                .command
                .iter()
                .chain(&self.args)
                .map(&mut fill)
                .collect(),
            env: self
                .env
                .iter()
                .map(|(name, it)| (name.clone(), fill(it)))
                .collect(),
            headers: self
                .headers
                .iter()
                .map(|(name, it)| (name.clone(), fill(it)))
                .collect(),
            cwd: project.join(self.cwd.as_ref().map(&mut fill).unwrap_or_default()),
            url: self.url.as_ref().map(&mut fill),
            transport: match (&self.url, self.r#type.as_deref()) {
                (None, _) => Transport::Stdio,
                (_, Some("sse")) => Transport::Sse,
                _ => Transport::Http,
            },
            name,
            has_network: false,
            borrowed,
        };
        match (unset, target.spec()) {
            (Some(variable), _) => Err(error(
                &variable,
                format!("`{variable}` has no value; set that variable"),
            )),
            (_, Err(cause)) => Err(error(&target.name, cause.message().into())),
            _ if !target.cwd.is_dir() => Err(error(
                "cwd",
                format!("{} is no folder", target.cwd.display()),
            )),
            _ => Ok(target),
        }
    }
}
