//! The journal's record of what it lacks.

use std::fmt;

use serde::Serialize;

/// Something was left out or shortened, so the journal is no proof that it did not happen.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// What is missing.
    pub lost: Lost,
    /// The MCP server, if it is about one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    /// Whether later events of this kind are missing too, with no entry of their own.
    pub ongoing: bool,
    /// Why.
    pub text: String,
}

/// The kinds of evidence that can be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Lost {
    /// What the client sent to an MCP server.
    ClientMessage,
    /// What an MCP server sent to the client.
    ServerMessage,
    /// A violation or a remark at an MCP server, of a kind that the journal already has.
    Remark,
    /// A request to the model.
    ModelRequest,
    /// What a gateway sent at its front.
    GatewayMessage,
    /// All but notes: the journal is full.
    Everything,
}

impl Gap {
    pub(crate) fn new(lost: Lost, text: impl Into<String>) -> Self {
        Self {
            lost,
            server: None,
            ongoing: false,
            text: text.into(),
        }
    }

    pub(crate) fn ongoing(self) -> Self {
        Self {
            ongoing: true,
            ..self
        }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.server {
            Some(server) => write!(f, "server `{server}`: {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}
