//! The case file. `docs/cases.md` is the reference.

use std::fmt;
use std::time::Duration;

use indexmap::IndexMap;
use mcp_rig_servers::duration;
use mcp_rig_servers::mcp::{Action, ServerSpec, Transport};
use mcp_rig_servers::model::{ClientRules, Live, Strictness, Turn};
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use super::level::{LevelForms, Levels};
use super::line::Line;
use super::mode::Mode;
use super::program::{Command, VariableName};
use super::step::Step;
use crate::gateway::Front;
use crate::sandbox::SandboxPath;
use crate::terminal::Size;
use crate::yaml::{OneOrMany, Scalar, Short};

fn steps_may_be_inherited(schema: &mut schemars::Schema) {
    schema.remove("required");
    let either = serde_json::json!([{ "required": ["steps"] }, { "required": ["extends"] }]);
    schema.insert("anyOf".into(), either);
}

/// What a client talks to, and the steps to play.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = steps_may_be_inherited)]
pub(super) struct CaseFile {
    /// What the case shows.
    #[schemars(with = "Option<Scalar>")]
    pub description: Option<String>,
    /// What the case tests.
    #[schemars(with = "Option<Kind>")]
    pub kind: Option<Spanned<Kind>>,
    /// How strongly the specification asks for it. A map gives each level by the revision from which it holds.
    #[schemars(with = "Option<LevelForms>")]
    pub level: Option<Spanned<Short<Levels>>>,
    /// The section of the specification, as in `2025-11-25 basic/lifecycle#timeouts`.
    #[schemars(with = "Option<Scalar>")]
    pub spec: Option<String>,
    /// `--tag` selects by these.
    #[serde(default)]
    #[schemars(with = "OneOrMany<Scalar>")]
    pub tags: OneOrMany<String>,
    /// Another file, whose keys this one starts from. Maps merge, `null` removes, and anything else replaces.
    #[serde(rename = "extends")]
    _extends: Option<String>,
    /// One trial for each combination of these values, which fill `{{each.NAME}}`.
    #[serde(rename = "each")]
    _each: Option<IndexMap<String, Vec<Value>>>,
    /// Skips the case, for this reason.
    #[schemars(with = "Option<Scalar>")]
    pub skip: Option<Spanned<String>>,
    /// With `headless`, each `prompt` is one run of the client without a terminal.
    #[schemars(with = "Option<Mode>")]
    pub mode: Option<Spanned<Mode>>,
    /// With `false`, nothing starts before a `launch` step.
    pub launch: Option<bool>,
    /// Added to the profile's or the command's arguments, for every launch.
    #[serde(default)]
    #[schemars(with = "Vec<Scalar>")]
    pub args: Vec<String>,
    /// A program and its arguments, to run with no profile.
    #[schemars(with = "Option<Command>")]
    pub command: Option<Spanned<Command>>,
    /// Limits the case to these profiles, and to those that extend them.
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub clients: Option<Spanned<OneOrMany<String>>>,
    /// Features and, in capitals, environment variables. The case is skipped without them.
    #[serde(default)]
    #[schemars(with = "RequiresForms")]
    pub requires: Requires,
    /// The MCP servers that the rig plays, by name.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, ServerSpec>")]
    pub servers: IndexMap<String, Spanned<ServerSpec>>,
    /// Where the gateway under test speaks MCP as a server.
    #[schemars(with = "Option<FrontForms>")]
    pub front: Option<Spanned<Short<Front>>>,
    /// Servers that are started but left out of the gateway's configuration.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub withheld: Vec<Spanned<String>>,
    /// The model's main turns, in order.
    #[serde(default)]
    #[schemars(with = "Vec<Turn>")]
    pub model: Vec<Spanned<Turn>>,
    /// A live model in the script's place. The case is skipped unless `MCP_RIG_LIVE=1`.
    #[schemars(with = "Option<Live>")]
    pub live: Option<Spanned<Live>>,
    /// How the client talks to its model, as under `model` in a profile.
    pub model_rules: Option<ClientRules>,
    /// Makes the model refuse the requests that a provider would.
    #[serde(default)]
    pub strict: Strictness,
    /// With `strict`, a violation by the client fails the case.
    #[schemars(with = "Option<Protocol>")]
    pub protocol: Option<Spanned<Protocol>>,
    /// With `ask`, the client asks before each call.
    #[schemars(with = "Option<Approval>")]
    pub approval: Option<Spanned<Approval>>,
    /// With `host`, the client is on the host's network.
    #[serde(default)]
    pub network: Network,
    /// The terminal's size; 120 by 40 by default.
    pub terminal: Option<Size>,
    /// How long each expectation waits.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub wait: Option<Duration>,
    /// A limit on the whole case.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub timeout: Option<Duration>,
    /// The client's environment variables.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Scalar>")]
    pub env: IndexMap<VariableName, String>,
    /// Text by path, relative to the project or beginning with `~/`.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Scalar>")]
    pub files: IndexMap<SandboxPath, String>,
    /// Files and folders beside the case, by the path that they are copied to. `.` is the project, and `~` the home.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, String>")]
    pub copy: IndexMap<String, Spanned<String>>,
    /// Merged into the client's JSON or TOML files, by path.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Map<String, Value>>")]
    pub merge: IndexMap<SandboxPath, Spanned<Map<String, Value>>>,
    /// Merged into the client's own settings.
    #[schemars(with = "Option<Map<String, Value>>")]
    pub settings: Option<Spanned<Map<String, Value>>>,
    /// Input and expectations, in order. At least one is an expectation.
    #[schemars(with = "Vec<Line>", length(min = 1))]
    pub steps: Spanned<Vec<Line>>,
    #[serde(skip)]
    pub outlook: Outlook,
}

/// What a file's steps would show, and steps that come one by one do not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    /// The checks that a later step could satisfy wait for the last one.
    pub more_may_come: bool,
    pub is_on_gateway: bool,
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes what `Short<Front>` reads")]
enum FrontForms {
    Short(Transport),
    Long(Front),
}

/// What a case tests.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum Kind {
    /// The specification requires it.
    Requirement,
    /// A client should bear it.
    Tolerance,
    /// Its outcome is recorded, and is neither a pass nor a failure.
    Disputed,
}

impl CaseFile {
    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.steps.value.iter().map(|line| &line.value)
    }

    /// What the steps do to this server.
    pub(super) fn changes_of(&self, server: &str) -> impl Iterator<Item = &Action> {
        self.steps().filter_map(move |step| match step {
            Step::Server(change) if change.name == server => Some(&change.action),
            _ => None,
        })
    }

    pub(super) fn has_strict_protocol(&self) -> bool {
        self.protocol
            .as_ref()
            .is_some_and(|it| it.value == Protocol::Strict)
    }

    pub(super) fn asks_approval(&self) -> bool {
        self.approval
            .as_ref()
            .is_some_and(|approval| approval.value == Approval::Ask)
    }
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(super) enum Approval {
    Allow,
    Ask,
}

#[derive(Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum Network {
    #[default]
    Loopback,
    Host,
}

/// What a breach of the MCP specification by the client does.
#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(super) enum Protocol {
    Warn,
    Strict,
}

/// A map of two lists, or one list in which names in capitals are environment variables.
#[derive(Debug, Default)]
pub(super) struct Requires {
    pub features: Vec<String>,
    pub env: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
struct Lists {
    /// What the profile must support.
    features: OneOrMany<String>,
    /// The variables that must be set. They reach the client, and are masked in all output.
    env: OneOrMany<String>,
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes what `Requires` reads")]
enum RequiresForms {
    Names(OneOrMany<String>),
    Lists(Lists),
}

impl Requires {
    fn add(mut self, name: &str) -> Self {
        match name.strip_prefix("env:").or(name.strip_prefix('$')) {
            Some(variable) => self.env.push(variable.trim().into()),
            None if name == name.to_uppercase() => self.env.push(name.into()),
            None => self.features.push(name.into()),
        }
        self
    }
}

impl<'de> Deserialize<'de> for Requires {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;
        impl<'de> Visitor<'de> for Forms {
            type Value = Requires;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of features and environment variables")
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<Requires, E> {
                Ok(Requires::default().add(name))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Requires, A::Error> {
                let mut names = std::iter::from_fn(|| list.next_element::<String>().transpose());
                names.try_fold(Requires::default(), |requires, name| {
                    Ok(requires.add(&name?))
                })
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Requires, A::Error> {
                let Lists { features, env } = Lists::deserialize(MapAccessDeserializer::new(map))?;
                Ok(Requires {
                    features: features.0,
                    env: env.0,
                })
            }
        }
        deserializer.deserialize_any(Forms)
    }
}
