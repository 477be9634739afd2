//! What a server does on cue: in mid-case, or in the course of a call.

use std::time::Duration;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::{Number, Value};

use super::scalar::only_true;
use super::schema::True;
use super::{Prompt, Resource, SpecError, Tool};
use crate::duration;
use crate::mcp::placeholders;
use crate::shorthand::{Short, Shorthand, short};
use crate::template::Texts;

/// A change to a running fixture. Verbs without an argument hold `true`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "ServerAction")]
#[non_exhaustive]
pub enum Action {
    /// Replaces the tools, and tells the clients.
    SetTools(Vec<Tool>),
    /// Adds tools, replacing any of the same name, and tells the clients.
    AddTools(Vec<Tool>),
    /// Removes tools by name, and tells the clients.
    RemoveTools(Vec<String>),
    /// Changes what a tool returns.
    SetResult {
        /// The tool's name.
        tool: String,
        /// A whole MCP result, or a string for one block of text.
        result: Value,
    },
    /// Replaces the resources, and tells the clients.
    SetResources(Vec<Resource>),
    /// Replaces the resource with this URI, and tells its subscribers.
    UpdateResource(Resource),
    /// Replaces the prompts, and tells the clients.
    SetPrompts(Vec<Prompt>),
    /// Sends a notification to every client.
    Notify(
        #[serde(deserialize_with = "message_on_cue")]
        #[schemars(with = "Short<Notification>")]
        Notification,
    ),
    /// Sends a request to every client, without waiting for the answer.
    Request(
        #[serde(deserialize_with = "message_on_cue")]
        #[schemars(with = "Short<Request>")]
        Request,
    ),
    /// Writes a line that is no message to every client.
    RawLine(#[serde(deserialize_with = "line_on_cue")] String),
    /// Ends the server with this exit code. On HTTP it stays down until `Start`.
    Crash(u8),
    /// Ends the server, and keeps it down until `Start`.
    Stop(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Brings a stopped server back.
    Start(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Ends all processes, connections and sessions, and accepts new ones at once.
    Restart(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Lets every held reply go.
    Release(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Forgets all HTTP sessions.
    ExpireSessions(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Ends the life of all access tokens; refresh tokens stay valid.
    ExpireTokens(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Ends the life of all access and refresh tokens.
    RevokeTokens(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Names a new authorization server under this path, which knows no client, and revokes all tokens.
    MoveIssuer(String),
    /// Ends all open event streams cleanly.
    DropStreams(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Closes all TCP connections.
    DropConnections(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Closes all TCP connections, and refuses new ones for this long.
    RefuseConnections(
        #[serde(deserialize_with = "duration::required")]
        #[schemars(with = "duration::Written")]
        Duration,
    ),
}

impl Action {
    /// Reads an action as a case file gives it: a map with one key.
    pub fn from_json(action: Value) -> Result<Self, SpecError> {
        Ok(serde_json::from_value(action)?)
    }
}

fn message_on_cue<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Shorthand + Deserialize<'de> + Texts + Clone,
{
    short(deserializer).and_then(without_request)
}

fn line_on_cue<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).and_then(without_request)
}

/// An action answers no request, so placeholders cannot refer to one.
fn without_request<T: Texts + Clone, E: Error>(sent: T) -> Result<T, E> {
    placeholders::check(&sent, &["session", "pid", "env"], "in an action").map_err(E::custom)?;
    Ok(sent)
}

/// A notification to the client.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ServerNotification")]
#[non_exhaustive]
pub struct Notification {
    /// Its method.
    pub method: String,
    /// Its parameters.
    pub params: Option<Value>,
}

impl Notification {
    /// A notification without parameters.
    pub fn new(method: impl Into<String>) -> Self {
        Self {
            method: method.into(),
            params: None,
        }
    }
}

impl Shorthand for Notification {
    const EXPECTED: &'static str = "a method, or a map with `method` and `params`";

    fn from_text(method: &str) -> Option<Self> {
        Some(Self::new(method))
    }
}

/// A request to the client.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ServerRequest")]
#[non_exhaustive]
pub struct Request {
    /// Its method.
    pub method: String,
    /// Its parameters.
    pub params: Option<Value>,
    /// Its id; by default a number that the server has not used in this session.
    pub id: Option<Value>,
    /// Take the id of the client's own pending request, which is legal and confuses some clients.
    #[serde(default)]
    pub same_id: bool,
    /// In a call's steps: send it even if the client did not declare the capability.
    #[serde(default)]
    pub force: bool,
}

impl Request {
    /// A request without parameters.
    pub fn new(method: impl Into<String>) -> Self {
        Self {
            method: method.into(),
            params: None,
            id: None,
            same_id: false,
            force: false,
        }
    }
}

impl Shorthand for Request {
    const EXPECTED: &'static str = "a method, or a map with `method`, `params` and `id`";

    fn from_text(method: &str) -> Option<Self> {
        Some(Self::new(method))
    }
}

/// Something that a call does before it returns.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "CallStep")]
pub(crate) enum Step {
    /// Pauses.
    Wait(
        #[serde(deserialize_with = "duration::required")]
        #[schemars(with = "duration::Written")]
        Duration,
    ),
    /// Pauses until the action `release`.
    Hold(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
    /// Reports progress, if the call has a progress token.
    Progress {
        progress: Number,
        total: Option<Number>,
        message: Option<String>,
    },
    /// Reports progress at an interval, `times` times.
    Work {
        times: u32,
        #[serde(deserialize_with = "duration::required")]
        #[schemars(with = "duration::Written")]
        every: Duration,
    },
    /// Logs, if the client's level lets it.
    Log {
        #[serde(default)]
        level: LogLevel,
        logger: Option<String>,
        data: Value,
    },
    /// Sends a notification.
    Notify(
        #[serde(deserialize_with = "short")]
        #[schemars(with = "Short<Notification>")]
        Notification,
    ),
    /// Asks the client, and waits for its answer.
    Request(
        #[serde(deserialize_with = "short")]
        #[schemars(with = "Short<Request>")]
        Request,
    ),
    /// Replaces the tools, and tells the clients.
    SetTools(Vec<Tool>),
    /// Adds tools, replacing any of the same name, and tells the clients.
    AddTools(Vec<Tool>),
    /// Removes tools by name, and tells the clients.
    RemoveTools(Vec<String>),
    /// With `http.resumable`, ends the call's event stream; the rest waits for the client to resume it.
    DropStream(
        #[serde(deserialize_with = "only_true")]
        #[schemars(with = "True")]
        bool,
    ),
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    JsonSchema,
    serde::Serialize,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LogLevel {
    Debug,
    #[default]
    Info,
    Notice,
    Warning,
    Error,
    Critical,
    Alert,
    Emergency,
}
