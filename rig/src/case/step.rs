//! The steps of a case.

use std::fmt;
use std::time::Duration;

use mcp_rig_servers::duration;
use mcp_rig_servers::mcp::Action;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::expect::{
    Click, CursorExpectation, FileExpectation, McpExpectation, ModelExpectation, Snapshot,
    StyleExpectation,
};
use crate::gateway::{Call, Message, Notification, Probe, ReplyExpectation};
use crate::terminal::{Exit, Key, signal_number};
use crate::yaml::{OneOrMany, Short, Shorthand, TextSpec};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    Type(String),
    Paste(String),
    Press(OneOrMany<Key>),
    Click(Click),
    Resize(NewSize),
    Signal(SignalName),
    Prompt(Short<Prompt>),
    Do(Short<Do>),
    Server(ServerChange),
    ReleaseModel,
    OpenAuthorizationUrl,
    Pause(#[serde(deserialize_with = "duration::required")] Duration),
    Initialize,
    ListTools,
    CallTool(Short<Call>),
    Request(Short<Message>),
    Notify(Short<Message>),
    SendRaw(String),
    Probe(Short<Probe>),
    Disconnect,
    ExpectReply(ReplyExpectation),
    ExpectNotification(Short<Notification>),
    ExpectText(TextSpec),
    ExpectNoText(TextSpec),
    ExpectScreen(TextSpec),
    ExpectGone(TextSpec),
    ExpectTitle(TextSpec),
    ExpectStyle(StyleExpectation),
    ExpectCursor(CursorExpectation),
    ExpectSnapshot(Snapshot),
    ExpectFile(FileExpectation),
    ExpectExit(ExpectedExit),
    ExpectIdle,
    ExpectNoSurvivors,
    ExpectMcp(McpExpectation),
    ExpectModel(ModelExpectation),
}

impl Step {
    pub(super) fn is_expectation(&self) -> bool {
        use Step::*;
        self.awaits_reply()
            || matches!(
                self,
                ExpectReply(_)
                    | ExpectNotification(_)
                    | ExpectText(_)
                    | ExpectNoText(_)
                    | ExpectScreen(_)
                    | ExpectGone(_)
                    | ExpectTitle(_)
                    | ExpectStyle(_)
                    | ExpectCursor(_)
                    | ExpectSnapshot(_)
                    | ExpectFile(_)
                    | ExpectExit(_)
                    | ExpectIdle
                    | ExpectNoSurvivors
                    | ExpectMcp(_)
                    | ExpectModel(_)
            )
    }
}

/// Unlike the case's `terminal`, it has no defaults.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewSize {
    pub cols: u16,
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Prompt {
    pub text: String,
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Do {
    pub action: String,
    pub server: Option<String>,
    pub text: Option<String>,
}

impl Shorthand for Do {
    const EXPECTED: &str = "the name of an action, or a map with `action` and `server` or `text`";

    fn from_text(action: &str) -> Option<Self> {
        Some(Self {
            action: action.into(),
            server: None,
            text: None,
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Short<LongExit>")]
pub(super) struct ExpectedExit {
    pub exit: Exit,
    pub wait: Option<Duration>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LongExit {
    code: Option<u8>,
    signal: Option<String>,
    #[serde(deserialize_with = "duration::optional")]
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

impl<'de> Deserialize<'de> for ServerChange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "a map with the server's `name` and one change, such as `crash: 1`";

        /// A map of one entry, whose key has been read and whose value is next in `rest`.
        struct Entry<'a, A> {
            key: Option<String>,
            rest: &'a mut A,
        }
        impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entry<'_, A> {
            type Error = A::Error;

            fn next_key_seed<K: DeserializeSeed<'de>>(
                &mut self,
                seed: K,
            ) -> Result<Option<K::Value>, A::Error> {
                self.key
                    .take()
                    .map(|key| seed.deserialize(key.into_deserializer()))
                    .transpose()
            }

            fn next_value_seed<V: DeserializeSeed<'de>>(
                &mut self,
                seed: V,
            ) -> Result<V::Value, A::Error> {
                self.rest.next_value_seed(seed)
            }
        }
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
                        let entry = MapAccessDeserializer::new(Entry {
                            key: Some(key),
                            rest: &mut map,
                        });
                        if action.replace(Action::deserialize(entry)?).is_some() {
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
