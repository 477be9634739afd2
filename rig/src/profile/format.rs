//! The profile file, and how one extends another. `docs/profiles.md` is the reference.

use std::time::Duration;

use indexmap::IndexMap;
use mcp_rig_servers::duration;
use mcp_rig_servers::model::ClientRules;
use serde::Deserialize;
use serde_json::Value;

use super::FEATURES;
use super::moves::{Condition, Move};
use super::template::{self, merge};
use crate::error::{Result, unknown};
use crate::gateway::Front;
use crate::sandbox::SandboxPath;
use crate::yaml::Source;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ProfileFile {
    pub name: Option<String>,
    pub description: Option<String>,
    pub extends: Option<String>,
    #[serde(skip)]
    pub ancestors: Vec<String>,
    pub program: Option<String>,
    pub version: Option<String>,
    pub vars: IndexMap<String, Value>,
    pub features: Option<Vec<String>>,
    pub args: Option<Vec<String>>,
    /// `null` removes what the extended profile set; so it does in `actions`.
    pub env: IndexMap<String, Option<String>>,
    pub files: IndexMap<SandboxPath, Value>,
    pub settings_file: Option<SandboxPath>,
    pub read_from_parents: Option<Vec<String>>,
    pub shared_cache: Option<Vec<SandboxPath>>,
    pub servers: Servers,
    /// They make it a gateway. The first is used unless a case chooses.
    pub fronts: Option<Vec<Front>>,
    pub approval: Approval,
    pub trust_ca: Option<Layer>,
    pub model: Option<ClientRules>,
    pub asks_model_after_denial: Option<bool>,
    #[serde(deserialize_with = "duration::optional")]
    pub wait: Option<Duration>,
    pub keys: Option<Keys>,
    pub ready: Option<Ready>,
    pub idle: Option<Condition>,
    pub actions: IndexMap<String, Option<Vec<Move>>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Servers {
    pub file: Option<SandboxPath>,
    /// The keys that lead to the map of servers, joined by dots.
    pub key: Option<String>,
    pub stdio: Option<Value>,
    pub http: Option<Value>,
    pub sse: Option<Value>,
    pub headers: Option<Layer>,
    pub timeout: Option<Layer>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Approval {
    pub allow: Option<Layer>,
    pub ask: Option<Layer>,
}

/// Additions to the configuration that apply once for each server that needs them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Layer {
    pub entry: Option<Value>,
    pub args: Vec<String>,
    pub env: IndexMap<String, String>,
    pub files: IndexMap<SandboxPath, Value>,
}

/// The pauses that typing into this client needs.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Keys {
    #[serde(deserialize_with = "duration::required")]
    pub gap: Duration,
    /// How long Enter may wait for the text before it to show.
    #[serde(deserialize_with = "duration::required")]
    pub echo: Duration,
    #[serde(deserialize_with = "duration::required")]
    pub before_enter: Duration,
    #[serde(deserialize_with = "duration::required")]
    pub after_escape: Duration,
    /// How long text must stay away to count as gone, and not as being redrawn.
    #[serde(deserialize_with = "duration::required")]
    pub redraw: Duration,
}

impl Default for Keys {
    fn default() -> Self {
        let none = Duration::ZERO;
        Self {
            gap: Duration::from_millis(5),
            echo: none,
            before_enter: none,
            after_escape: none,
            redraw: none,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ready {
    /// Until the client takes input.
    pub input: Vec<Move>,
    pub tool_pages: ToolPages,
    /// For each server that is waited for, after all of them have answered.
    pub listed: Vec<Move>,
    /// After that, if every server is waited for.
    pub settled: Vec<Move>,
}

/// How much of `tools/list` the client reads by itself.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ToolPages {
    #[default]
    All,
    First,
    /// It lists tools only when it needs them.
    None,
}

impl ProfileFile {
    /// What this file leaves out comes from `base`. Maps are merged key by key.
    pub(super) fn extend(self, base_name: String, mut base: Self) -> Self {
        base.ancestors.push(base_name);
        base.vars.extend(self.vars);
        base.env.extend(self.env);
        base.actions.extend(self.actions);
        for (path, content) in self.files {
            merge(base.files.entry(path).or_default(), content);
        }
        Self {
            name: self.name,
            description: self.description,
            extends: self.extends,
            version: self
                .version
                .or(base.version.filter(|_| self.program.is_none())),
            program: self.program.or(base.program),
            features: self.features.or(base.features),
            args: self.args.or(base.args),
            settings_file: self.settings_file.or(base.settings_file),
            read_from_parents: self.read_from_parents.or(base.read_from_parents),
            shared_cache: self.shared_cache.or(base.shared_cache),
            servers: Servers {
                file: self.servers.file.or(base.servers.file),
                key: self.servers.key.or(base.servers.key),
                stdio: self.servers.stdio.or(base.servers.stdio),
                http: self.servers.http.or(base.servers.http),
                sse: self.servers.sse.or(base.servers.sse),
                headers: self.servers.headers.or(base.servers.headers),
                timeout: self.servers.timeout.or(base.servers.timeout),
            },
            approval: Approval {
                allow: self.approval.allow.or(base.approval.allow),
                ask: self.approval.ask.or(base.approval.ask),
            },
            fronts: self.fronts.or(base.fronts),
            trust_ca: self.trust_ca.or(base.trust_ca),
            model: self.model.or(base.model),
            asks_model_after_denial: self
                .asks_model_after_denial
                .or(base.asks_model_after_denial),
            wait: self.wait.or(base.wait),
            keys: self.keys.or(base.keys),
            ready: self.ready.or(base.ready),
            idle: self.idle.or(base.idle),
            ..base
        }
    }

    /// Checks what only the whole profile shows.
    pub(super) fn check(&self, source: &Source) -> Result {
        let refuse =
            |near: &str, message: &str| Err(source.error_at(source.span_of(near), message));
        if self.program.as_deref().is_none_or(str::is_empty) {
            return refuse("program", "a profile needs `program`, or `extends`");
        }
        let ready = self.ready.clone().unwrap_or_default();
        if let Some(fronts) = &self.fronts {
            if fronts.is_empty() {
                return refuse("fronts", "a gateway needs at least one front");
            }
            if let Some(problem) = fronts.iter().find_map(Front::problem) {
                return refuse("fronts", &problem);
            }
            if !ready.listed.is_empty() || !ready.settled.is_empty() {
                return refuse("ready", "a gateway has only `ready.input`");
            }
        } else if ready.input.is_empty() {
            return refuse(
                "ready",
                "a profile needs `ready.input`, which says when the client takes keys",
            );
        }
        let servers = &self.servers;
        let has_transport =
            servers.stdio.is_some() || servers.http.is_some() || servers.sse.is_some();
        if has_transport && servers.file.is_none() && self.settings_file.is_none() {
            return refuse(
                "servers",
                "say where servers are configured, with `servers.file` or `settings_file`",
            );
        }
        for feature in self.features.iter().flatten() {
            if !FEATURES.contains(&feature.as_str()) && !feature.starts_with("x-") {
                return refuse(feature, &unknown("feature", feature, FEATURES));
            }
        }
        let known = || {
            template::NAMES
                .iter()
                .copied()
                .chain(self.vars.keys().map(String::as_str))
        };
        for name in template::placeholders(&source.without_comments()) {
            if !known().any(|known| known == name) {
                return refuse(name, &unknown("placeholder", name, known()));
            }
        }
        Ok(())
    }
}
