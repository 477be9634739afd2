//! The small steps that a profile's actions are made of.

use std::time::Duration;

use mcp_rig_servers::duration;
use serde::Deserialize;

use crate::gateway::{Call, Message, Probe, ReplyExpectation};
use crate::terminal::Key;
use crate::yaml::{Short, TextSpec};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Move {
    Type(String),
    Paste(String),
    Press(Key),
    Pause(#[serde(deserialize_with = "duration::required")] Duration),
    Wait(Condition),
    /// For keys that a client drops, and for menus of unknown depth.
    Repeat {
        press: Key,
        until: Condition,
        #[serde(deserialize_with = "duration::required")]
        every: Duration,
    },
    CallTool(Short<Call>),
    Request(Short<Message>),
    Probe(Short<Probe>),
    ExpectReply(ReplyExpectation),
}

/// A state of the terminal. All parts that are given must hold.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Parts")]
pub(crate) struct Condition(pub Box<Parts>);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Parts {
    pub shows: Option<TextSpec>,
    pub hides: Option<TextSpec>,
    pub title: Option<TextSpec>,
    /// The last report in OSC 7501.
    pub status: Option<TextSpec>,
}

impl TryFrom<Parts> for Condition {
    type Error = &'static str;

    fn try_from(parts: Parts) -> Result<Self, Self::Error> {
        match [&parts.shows, &parts.hides, &parts.title, &parts.status] {
            [None, None, None, None] => {
                Err("a condition needs `shows`, `hides`, `title` or `status`")
            }
            _ => Ok(Self(Box::new(parts))),
        }
    }
}
