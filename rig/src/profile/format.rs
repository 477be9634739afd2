//! The profile file, and how one extends another. `docs/profiles.md` is the reference.

use std::time::Duration;

use indexmap::IndexMap;
use mcp_rig_servers::duration;
use mcp_rig_servers::model::ClientRules;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

use super::FEATURES;
use super::moves::{Condition, Move};
use super::package::{Package, PackageFields};
use super::patch::merge;
use super::version::Range;
use crate::gateway::Front;
use crate::sandbox::SandboxPath;
use crate::yaml::Scalar;

/// How to configure, start and drive one client or gateway.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ProfileFile {
    /// The file's name by default.
    pub name: Option<String>,
    /// What the program is.
    #[schemars(with = "Option<Scalar>")]
    pub description: Option<String>,
    /// The name or file of a profile that gives whatever this one leaves out.
    pub extends: Option<String>,
    #[serde(skip)]
    pub ancestors: Vec<String>,
    /// A name on PATH, or a path relative to this file.
    pub program: Option<String>,
    /// The version that the profile was checked with.
    #[schemars(with = "Option<Scalar>")]
    pub version: Option<String>,
    /// Where `mcp-rig install` gets the program.
    #[schemars(with = "Option<PackageFields>")]
    pub package: Option<Package>,
    /// Keys that are merged over these when the program's version is in a range, such as `<1.4`.
    #[schemars(with = "IndexMap<String, ProfileFile>")]
    pub versions: IndexMap<Range, ProfileFile>,
    /// Placeholders of your own.
    pub vars: IndexMap<String, Value>,
    /// What the program supports, beyond what follows from the other keys.
    #[schemars(schema_with = "features_schema")]
    pub features: Option<Vec<String>>,
    /// Features and actions that the program lacks, each with the reason; with `_stdio`, `_http` or `_sse` after the name, only over that transport. `null` removes one that the extended profile has.
    pub cannot: IndexMap<String, Option<String>>,
    /// The program's arguments.
    #[schemars(with = "Option<Vec<Scalar>>")]
    pub args: Option<Vec<String>>,
    /// Its environment variables. `null` removes one that the extended profile set.
    #[schemars(with = "IndexMap<String, Option<Scalar>>")]
    pub env: IndexMap<String, Option<String>>,
    /// Contents by path. A map becomes TOML if the name ends in `.toml`, and JSON otherwise.
    #[schemars(with = "IndexMap<String, Value>")]
    pub files: IndexMap<SandboxPath, Value>,
    /// The file that a case's `settings` go into.
    #[schemars(with = "Option<String>")]
    pub settings_file: Option<SandboxPath>,
    /// Names that the client looks for above its project. No sandbox is made below one.
    pub read_from_parents: Option<Vec<String>>,
    /// Folders that the first passing case fills and later cases start from.
    #[schemars(with = "Option<Vec<String>>")]
    pub shared_cache: Option<Vec<SandboxPath>>,
    /// How a case's servers get into the configuration.
    pub servers: Servers,
    /// They make it a gateway. The first is used unless a case chooses.
    pub fronts: Option<Vec<Front>>,
    /// Layers that approve a server's tools beforehand, or make the client ask.
    pub approval: Approval,
    /// A layer that makes the client trust `{{ca_file}}`.
    pub trust_ca: Option<Layer>,
    /// Rules for tool names, side requests and tool search.
    pub model: Option<ClientRules>,
    /// A layer that makes it use its own default model, where that changes what it sends. `mcp-rig inspect` runs both.
    pub default_model: Option<Layer>,
    /// Whether the turn goes on after `deny`.
    pub asks_model_after_denial: Option<bool>,
    /// Likewise for one of the client's own tools, if that differs.
    pub asks_model_after_built_in_denial: Option<bool>,
    /// How it answers one prompt without a terminal.
    pub headless: Option<Headless>,
    /// How it starts with its last conversation.
    pub resume: Option<Resume>,
    /// Patterns for the files that it logs to, which are kept with a failure.
    #[schemars(with = "Option<Vec<String>>")]
    pub logs: Option<Vec<SandboxPath>>,
    /// Raises the time that expectations, actions and the start may take.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub wait: Option<Duration>,
    pub keys: Option<Keys>,
    /// What shows that the first step can begin.
    pub ready: Option<Ready>,
    /// What holds between turns.
    pub idle: Option<Condition>,
    /// Slash commands that the client suggests under another name: a regex for the typed name, and the listed one.
    pub command_names: IndexMap<String, String>,
    /// The moves of each action. `null` removes one that the extended profile has.
    pub actions: IndexMap<String, Option<Vec<Move>>>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Servers {
    /// The file that holds them; `settings_file` by default.
    #[schemars(with = "Option<String>")]
    pub file: Option<SandboxPath>,
    /// The keys that lead to the map of servers, joined by dots.
    pub key: Option<String>,
    /// A stdio server's entry, with `{{command}}` and `{{args}}`.
    pub stdio: Option<Value>,
    /// A streamable HTTP server's entry, with `{{url}}`.
    pub http: Option<Value>,
    /// An HTTP+SSE server's entry, with `{{url}}`.
    pub sse: Option<Value>,
    /// A layer for a server that needs `{{headers}}`.
    pub headers: Option<Layer>,
    /// A layer for a server with a `timeout`: `{{timeout_ms}}` or `{{timeout_s}}`.
    pub timeout: Option<Layer>,
    /// A layer for a server at which the client is registered beforehand, as `{{client_id}}` with `{{issuer}}`.
    pub oauth_client: Option<Layer>,
    /// A layer on top of that, for a registration with a `{{client_secret}}`.
    pub oauth_secret: Option<Layer>,
    /// Where a server with `scope: project` goes.
    pub project: Option<ProjectScope>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct ProjectScope {
    /// The project's file that holds them.
    #[schemars(with = "String")]
    pub file: SandboxPath,
    /// The keys that lead to them, if they differ from `servers.key`.
    pub key: Option<String>,
    /// A layer that makes the client accept a server from there.
    pub trust: Option<Layer>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Headless {
    /// Comes before all other arguments, for a client that takes its flags only after this.
    pub subcommand: Option<String>,
    /// Added to `args`, with the prompt as `{{text}}`. A case's own go at `{{args}}`, or else at the end.
    #[schemars(with = "Vec<Scalar>")]
    pub args: Vec<String>,
    /// What it reads, for a client that takes `{{text}}` there.
    pub stdin: Option<String>,
    /// In the place of `args`, to go on with the last conversation.
    #[schemars(with = "Option<Vec<Scalar>>")]
    pub resume: Option<Vec<String>>,
    /// The code with which it exits when a call needs an approval. With `approval: ask` that is no error.
    pub unapproved_exit: Option<u8>,
    /// Added to its environment.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Scalar>")]
    pub env: IndexMap<String, String>,
    /// Layers that replace those under `approval`.
    #[serde(default)]
    pub approval: Approval,
    /// Makes `mcp-rig inspect` prefer this mode, for a client whose interactive start races with its servers.
    #[serde(default)]
    pub for_inspect: bool,
    /// Added to the rules under `model`.
    pub model: Option<ClientRules>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Resume {
    /// Added to `args`.
    #[schemars(with = "Vec<Scalar>")]
    pub args: Vec<String>,
    /// Replaces `ready`, where an old conversation looks different.
    pub ready: Option<Ready>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Approval {
    /// Approves a server's tools beforehand.
    pub allow: Option<Layer>,
    /// Makes the client ask before each call.
    pub ask: Option<Layer>,
    /// Approves `{{tool}}`, one of the client's own, beforehand.
    pub allow_built_in: Option<Layer>,
    /// Makes the client ask before it uses `{{tool}}`.
    pub ask_built_in: Option<Layer>,
}

impl Approval {
    pub(super) fn or(self, base: Self) -> Self {
        Self {
            allow: self.allow.or(base.allow),
            ask: self.ask.or(base.ask),
            allow_built_in: self.allow_built_in.or(base.allow_built_in),
            ask_built_in: self.ask_built_in.or(base.ask_built_in),
        }
    }
}

/// Additions to the configuration that apply once for each server that needs them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Layer {
    /// Merged into the server's entry.
    pub entry: Option<Value>,
    /// Added to the program's arguments.
    #[schemars(with = "Vec<Scalar>")]
    pub args: Vec<String>,
    /// Added to its environment.
    #[schemars(with = "IndexMap<String, Scalar>")]
    pub env: IndexMap<String, String>,
    /// Merged into its files.
    #[schemars(with = "IndexMap<String, Value>")]
    pub files: IndexMap<SandboxPath, Value>,
}

/// The pauses that typing into this client needs.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub(crate) struct Keys {
    /// Between two typed keys.
    #[serde(deserialize_with = "duration::required")]
    #[schemars(with = "duration::Written")]
    pub gap: Duration,
    /// How long Enter may wait for the text before it to show.
    #[serde(deserialize_with = "duration::required")]
    #[schemars(with = "duration::Written")]
    pub echo: Duration,
    /// The pause before Enter, which some clients would take for a part of a paste.
    #[serde(deserialize_with = "duration::required")]
    #[schemars(with = "duration::Written")]
    pub before_enter: Duration,
    /// Keeps Esc and the next key from being read as one sequence.
    #[serde(deserialize_with = "duration::required")]
    #[schemars(with = "duration::Written")]
    pub after_escape: Duration,
    /// How long text must stay away to count as gone, and not as being redrawn.
    #[serde(deserialize_with = "duration::required")]
    #[schemars(with = "duration::Written")]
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

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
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
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum ToolPages {
    #[default]
    All,
    First,
    /// It lists tools only when it needs them.
    None,
}

fn features_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": ["array", "null"],
        "items": { "anyOf": [{ "enum": FEATURES }, { "type": "string", "pattern": "^x-" }] },
    })
}

impl ProfileFile {
    /// What this file leaves out comes from `base`. Maps are merged key by key. Every field is
    /// named, so that a new one does not compile until it is inherited.
    pub(super) fn extend(self, base_name: String, mut base: Self) -> Self {
        base.ancestors.push(base_name);
        base.cannot.retain(|name, _| !self.describes(name));
        base.vars.extend(self.vars);
        base.env.extend(self.env);
        base.cannot.extend(self.cannot);
        // Its way to enter a prompt may not be the other's.
        if self.actions.contains_key("prompt") {
            base.actions.shift_remove("slash_command");
        }
        base.actions.extend(self.actions);
        base.command_names.extend(self.command_names);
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
            package: self
                .package
                .or(base.package.filter(|_| self.program.is_none())),
            // Those of the base have been applied to it.
            versions: self.versions,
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
                oauth_client: self.servers.oauth_client.or(base.servers.oauth_client),
                oauth_secret: self.servers.oauth_secret.or(base.servers.oauth_secret),
                project: self.servers.project.or(base.servers.project),
            },
            approval: self.approval.or(base.approval),
            fronts: self.fronts.or(base.fronts),
            trust_ca: self.trust_ca.or(base.trust_ca),
            model: self.model.or(base.model),
            default_model: self.default_model.or(base.default_model),
            asks_model_after_denial: self
                .asks_model_after_denial
                .or(base.asks_model_after_denial),
            asks_model_after_built_in_denial: self
                .asks_model_after_built_in_denial
                .or(base.asks_model_after_built_in_denial),
            wait: self.wait.or(base.wait),
            keys: self.keys.or(base.keys),
            ready: self.ready.or(base.ready),
            idle: self.idle.or(base.idle),
            headless: self.headless.or(base.headless),
            resume: self.resume.or(base.resume),
            logs: self.logs.or(base.logs),
            ancestors: base.ancestors,
            vars: base.vars,
            env: base.env,
            cannot: base.cannot,
            files: base.files,
            actions: base.actions,
            command_names: base.command_names,
        }
    }
}
