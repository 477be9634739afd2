//! The small steps that a profile's actions are made of.

use std::time::Duration;

use mcp_rig_servers::duration;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::expect::StyleExpectation;
use crate::gateway::{Call, Message, Probe, ReplyExpectation};
use crate::terminal::Key;
use crate::yaml::{Scalar, Short, TextSpec};

/// A small step of an action.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Move {
    /// Types key by key. `"\r"` is Enter.
    Type(#[schemars(with = "Scalar")] String),
    /// Sends text at once; bracketed if the program asked for that.
    Paste(#[schemars(with = "Scalar")] String),
    /// Presses a key.
    Press(Key),
    /// A fixed pause.
    Pause(
        #[schemars(with = "duration::Written")]
        #[serde(deserialize_with = "duration::required")]
        Duration,
    ),
    /// Waits until this holds.
    Wait(Condition),
    /// Presses a key until a condition holds: for keys that a client drops, and menus of unknown depth.
    Repeat {
        /// Sent before each press, for a command that a client ignores at first.
        paste: Option<String>,
        press: Key,
        until: Condition,
        #[serde(deserialize_with = "duration::required")]
        #[schemars(with = "duration::Written")]
        every: Duration,
    },
    /// Types a text's words, with a key between them: for a form with a field for each.
    TypeWords { text: String, between: Key },
    /// Waits for a condition, but goes on without it: for a sign that only a success brings.
    Linger {
        until: Condition,
        #[serde(deserialize_with = "duration::required")]
        #[schemars(with = "duration::Written")]
        at_most: Duration,
    },
    /// Starts a program on a second terminal, which is in front until `close_terminal` or the next action.
    OpenTerminal(Vec<String>),
    /// Waits for that program to end well, and returns to the client.
    CloseTerminal,
    /// Calls a tool of a gateway.
    CallTool(Short<Call>),
    /// Sends any request to a gateway.
    Request(Short<Message>),
    /// Sends a plain HTTP request to a gateway's port.
    Probe(Short<Probe>),
    /// Checks a gateway's reply to the last request.
    ExpectReply(ReplyExpectation),
}

/// A state of the terminal. All parts that are given must hold.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Parts")]
#[schemars(with = "Parts")]
pub(crate) struct Condition(pub Box<Parts>);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, extend("minProperties" = 1))]
pub(crate) struct Parts {
    /// This is visible.
    pub shows: Option<TextSpec>,
    /// This is not visible.
    pub hides: Option<TextSpec>,
    /// This is in the window's title.
    pub title: Option<TextSpec>,
    /// The last report in OSC 7501.
    pub status: Option<TextSpec>,
    /// A visible text has this style: for a menu that marks its selection in no other way.
    pub style: Option<StyleExpectation>,
}

impl TryFrom<Parts> for Condition {
    type Error = &'static str;

    fn try_from(parts: Parts) -> Result<Self, Self::Error> {
        match [&parts.shows, &parts.hides, &parts.title, &parts.status] {
            [None, None, None, None] if parts.style.is_none() => {
                Err("a condition needs `shows`, `hides`, `title`, `status` or `style`")
            }
            _ => Ok(Self(Box::new(parts))),
        }
    }
}
