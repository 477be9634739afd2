//! How a case names a program: its `command`, and the values of `launch` and `run`.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use indexmap::IndexMap;
use mcp_rig_servers::duration;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::yaml::Scalar;
use crate::{Launch, Run};

#[derive(Debug, JsonSchema)]
#[schemars(inline)]
pub(super) struct Command(#[schemars(with = "Vec<Scalar>", length(min = 1))] pub Vec<String>);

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

impl Command {
    /// A program with a `/` is looked for in `folder` first.
    pub(super) fn resolve(&mut self, folder: &Path) {
        let beside = folder.join(&self.0[0]);
        if self.0[0].contains('/') && beside.is_file() {
            self.0[0] = beside.display().to_string();
        }
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct LaunchStep {
    /// Added to the arguments, for this launch.
    #[schemars(with = "Vec<Scalar>")]
    args: Vec<String>,
    /// Added to the environment, for this launch.
    #[schemars(with = "IndexMap<String, Scalar>")]
    env: IndexMap<VariableName, String>,
    /// Goes on with the last conversation.
    pub resume: bool,
    /// With `false`, the next step does not wait until the client is ready.
    ready: Option<bool>,
}

impl LaunchStep {
    pub(super) fn launch(&self) -> Launch {
        let mut launch = Launch::new().args(&self.args);
        launch = self
            .env
            .iter()
            .fold(launch, |it, (name, value)| it.env(&name.0, value));
        if self.resume {
            launch = launch.resume();
        }
        if self.ready == Some(false) {
            launch.without_waiting()
        } else {
            launch
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct RunFields {
    /// The program and its arguments. `{{program}}` is the client's executable.
    pub command: Command,
    /// What it reads.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    stdin: String,
    /// With `true`, its input never ends.
    #[serde(default)]
    stdin_open: bool,
    /// Added to the client's environment.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Scalar>")]
    env: IndexMap<VariableName, String>,
    /// How long it may take; as long as an exit by default.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    wait: Option<Duration>,
}

#[derive(Debug, JsonSchema)]
#[schemars(with = "RunForms", inline)]
pub(super) struct RunStep(pub RunFields);

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "it only describes what `RunStep` reads")]
enum RunForms {
    Short(Command),
    Long(RunFields),
}

impl RunStep {
    pub(super) fn run(&self) -> Run {
        let it = &self.0;
        let mut run = Run::new(&it.command.0).stdin(it.stdin.as_str());
        run = it
            .env
            .iter()
            .fold(run, |run, (name, value)| run.env(&name.0, value));
        run = it.wait.into_iter().fold(run, Run::wait);
        if it.stdin_open {
            run.keep_stdin_open()
        } else {
            run
        }
    }
}

impl<'de> Deserialize<'de> for RunStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms;
        impl<'de> Visitor<'de> for Forms {
            type Value = RunFields;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of a program and its arguments, or a map with `command`")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<RunFields, A::Error> {
                Ok(RunFields {
                    command: Command::deserialize(serde::de::value::SeqAccessDeserializer::new(
                        list,
                    ))?,
                    stdin: String::new(),
                    stdin_open: false,
                    env: IndexMap::new(),
                    wait: None,
                })
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<RunFields, A::Error> {
                RunFields::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_any(Forms).map(Self)
    }
}
