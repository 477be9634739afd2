//! The case file. `docs/cases.md` is the reference.

use std::fmt;
use std::time::Duration;

use indexmap::IndexMap;
use mcp_rig_servers::duration;
use mcp_rig_servers::mcp::ServerSpec;
use mcp_rig_servers::model::{Live, Strictness, Turn};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use super::step::Step;
use crate::gateway::Front;
use crate::sandbox::SandboxPath;
use crate::terminal::Size;
use crate::yaml::{OneOrMany, Short};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CaseFile {
    pub description: Option<String>,
    pub kind: Option<Spanned<Kind>>,
    pub spec: Option<String>,
    #[serde(default)]
    pub tags: OneOrMany<String>,
    pub command: Option<Spanned<Command>>,
    pub clients: Option<Spanned<OneOrMany<String>>>,
    #[serde(default)]
    pub requires: Requires,
    #[serde(default)]
    pub servers: IndexMap<String, Spanned<ServerSpec>>,
    pub front: Option<Spanned<Short<Front>>>,
    #[serde(default)]
    pub withheld: Vec<Spanned<String>>,
    #[serde(default)]
    pub model: Vec<Spanned<Turn>>,
    pub live: Option<Spanned<Live>>,
    #[serde(default)]
    pub strict: Strictness,
    #[serde(default)]
    pub protocol: Protocol,
    pub approval: Option<Spanned<Approval>>,
    #[serde(default)]
    pub network: Network,
    pub terminal: Option<Size>,
    #[serde(default, deserialize_with = "duration::optional")]
    pub wait: Option<Duration>,
    #[serde(default, deserialize_with = "duration::optional")]
    pub timeout: Option<Duration>,
    #[serde(default)]
    pub env: IndexMap<VariableName, String>,
    #[serde(default)]
    pub files: IndexMap<SandboxPath, String>,
    pub settings: Option<Spanned<Map<String, Value>>>,
    pub steps: Spanned<Vec<Spanned<Step>>>,
}

/// What a case tests.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Requirement,
    Tolerance,
    /// Its outcome is recorded, and is neither a pass nor a failure.
    Disputed,
}

impl CaseFile {
    pub(super) fn asks_approval(&self) -> bool {
        self.approval
            .as_ref()
            .is_some_and(|approval| approval.value == Approval::Ask)
    }
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Approval {
    Allow,
    Ask,
}

#[derive(Debug, Default, Deserialize, schemars::JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Network {
    #[default]
    Loopback,
    Host,
}

/// What a breach of the MCP specification by the client does.
#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Protocol {
    #[default]
    Warn,
    Strict,
}

#[derive(Debug)]
pub(super) struct Command(pub Vec<String>);

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Words;
        impl<'de> Visitor<'de> for Words {
            type Value = Command;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(
                    "a list of a program and its arguments, such as [bash, -c, \"echo hello\"]",
                )
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Command, A::Error> {
                let words: Vec<String> = std::iter::from_fn(|| list.next_element().transpose())
                    .collect::<Result<_, _>>()?;
                match words.first() {
                    Some(program) if !program.is_empty() => Ok(Command(words)),
                    _ => Err(A::Error::custom("`command` needs a program")),
                }
            }
        }
        deserializer.deserialize_any(Words)
    }
}

#[derive(Debug, Deserialize, PartialEq, Eq, Hash)]
#[serde(try_from = "String")]
pub(super) struct VariableName(pub String);

impl TryFrom<String> for VariableName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if name.is_empty() || name.contains(['=', '\0']) {
            return Err(format!(
                "`{name}` cannot be the name of an environment variable"
            ));
        }
        Ok(Self(name))
    }
}

/// A map of two lists, or one list in which names in capitals are environment variables.
#[derive(Debug, Default)]
pub(super) struct Requires {
    pub features: Vec<String>,
    pub env: Vec<String>,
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
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct Lists {
            features: OneOrMany<String>,
            env: OneOrMany<String>,
        }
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
