//! The values of the steps that have no type in the public API.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use mcp_rig_servers::duration;
use mcp_rig_servers::mcp::Action;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::line::variant;
use crate::error::{Exit, signal_number};
use crate::yaml::{Scalar, Short, Shorthand};

// Unlike the case's `terminal`, it has no defaults.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct NewSize {
    /// The width.
    pub cols: u16,
    /// The height.
    pub rows: u16,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct SignalName(pub String);

impl TryFrom<String> for SignalName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        signal_number(&name).map(|_| Self(name))
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Prompt {
    /// What is submitted.
    #[schemars(with = "Scalar")]
    pub text: String,
    /// With `false`, it waits neither for the turn before nor for the model.
    pub confirm: Option<bool>,
}

impl Shorthand for Prompt {
    const EXPECTED: &str = "text, or a map with `text` and `confirm`";

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            text: text.into(),
            confirm: None,
        })
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Do {
    /// The name of one of the profile's actions.
    pub action: String,
    /// Fills `{{server}}`; the first server by default.
    pub server: Option<String>,
    /// Fills `{{text}}`.
    #[schemars(with = "Option<Scalar>")]
    pub text: Option<String>,
    /// Fills `{{name}}`: the name of a prompt or a resource.
    pub name: Option<String>,
    /// Fills `{{uri}}`.
    pub uri: Option<String>,
}

impl Do {
    pub(super) fn values(&self) -> Vec<(&str, &str)> {
        let all = [
            ("server", &self.server),
            ("text", &self.text),
            ("name", &self.name),
            ("uri", &self.uri),
        ];
        all.into_iter()
            .filter_map(|(name, value)| Some((name, value.as_deref()?)))
            .collect()
    }
}

impl Shorthand for Do {
    const EXPECTED: &str =
        "the name of an action, or a map with `action` and `server`, `text`, `name` or `uri`";

    fn from_text(action: &str) -> Option<Self> {
        Some(Self {
            action: action.into(),
            server: None,
            text: None,
            name: None,
            uri: None,
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Short<LongExit>")]
pub(super) struct ExpectedExit {
    pub exit: Exit,
    pub wait: Option<Duration>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct LongExit {
    /// The exit code.
    code: Option<u8>,
    /// The signal that ended it, such as `INT`.
    #[schemars(with = "Option<Scalar>")]
    signal: Option<String>,
    /// How long to wait; a minute by default.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    wait: Option<Duration>,
}

impl Shorthand for LongExit {
    const EXPECTED: &str = "an exit code from 0 to 255, or a map such as `{ signal: INT }`";

    fn from_text(text: &str) -> Option<Self> {
        Self::from_number(text.trim().parse().ok()?)
    }

    fn from_number(number: u64) -> Option<Self> {
        Some(Self {
            code: Some(number.try_into().ok()?),
            ..Self::default()
        })
    }
}

impl TryFrom<Short<LongExit>> for ExpectedExit {
    type Error = String;

    fn try_from(Short(long): Short<LongExit>) -> Result<Self, String> {
        let exit = match (long.code, long.signal) {
            (Some(code), None) => Exit::Code(code.into()),
            (None, Some(name)) => Exit::Signal(signal_number(&name)?),
            _ => return Err("give exactly one of `code` and `signal`".into()),
        };
        Ok(Self {
            exit,
            wait: long.wait,
        })
    }
}

/// `name`, beside the one key of an [`Action`].
#[derive(Debug)]
pub(super) struct ServerChange {
    pub name: String,
    pub action: Action,
}

impl JsonSchema for ServerChange {
    fn schema_name() -> Cow<'static, str> {
        "ServerChange".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Action::json_schema(generator);
        let actions = schema.get_mut("oneOf").and_then(Value::as_array_mut);
        for action in actions.into_iter().flatten() {
            let key = action["required"][0].take();
            action["properties"][key.as_str().unwrap_or_default()]["description"] =
                action["description"].clone();
            action["properties"]["name"] =
                json!({ "description": "The server's name.", "type": "string" });
            action["required"] = json!(["name", key]);
        }
        schema
    }
}

impl<'de> Deserialize<'de> for ServerChange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a map with the server's `name` and one change, such as `crash: 1`";

        struct Change;
        impl<'de> Visitor<'de> for Change {
            type Value = ServerChange;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(EXPECTED)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ServerChange, A::Error> {
                let wrong = || A::Error::custom(format!("expected {EXPECTED}"));
                let (mut name, mut action) = (None, None);
                while let Some(key) = map.next_key::<String>()? {
                    if key == "name" {
                        name = Some(map.next_value()?);
                    } else {
                        if action.replace(variant(key, &mut map)?).is_some() {
                            return Err(wrong());
                        }
                    }
                }
                name.zip(action)
                    .map(|(name, action)| ServerChange { name, action })
                    .ok_or_else(wrong)
            }
        }
        deserializer.deserialize_map(Change)
    }
}
