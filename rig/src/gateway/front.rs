//! Where a gateway speaks MCP as a server.

use std::num::NonZeroU16;

use mcp_rig_servers::journal::Headers;
use mcp_rig_servers::mcp::Transport;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::yaml::{Scalar, Shorthand};

/// The side of a gateway that its clients talk to.
///
/// An HTTP front listens on 127.0.0.1, at the port that `{{port}}` gives it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Front {
    /// `stdio`, `http` (streamable) or `sse`.
    pub(crate) transport: Transport,
    /// The rig speaks revision 2026-07-28 there, which has no handshake.
    #[serde(default)]
    pub(crate) stateless: bool,
    /// The endpoint. With `{server}` in it, each server has its own.
    path: Option<String>,
    /// For a gateway whose port cannot be set.
    pub(crate) port: Option<NonZeroU16>,
    /// Sent with every HTTP request.
    #[serde(default)]
    #[schemars(with = "std::collections::BTreeMap<String, Scalar>")]
    pub(crate) headers: Headers,
    /// The gateway's name for a tool, from `{server}` and `{tool}`.
    pub(super) tool_name: Option<String>,
    /// Added to the program's own.
    #[serde(default)]
    #[schemars(with = "Vec<Scalar>")]
    pub(crate) args: Vec<String>,
}

impl Front {
    /// With a profile, this chooses one of its fronts, and only [`stateless`](Self::stateless) may be added.
    pub fn new(transport: Transport) -> Self {
        Self {
            transport,
            ..Self::default()
        }
    }

    /// Speaks revision 2026-07-28 there, which has no handshake.
    pub fn stateless(mut self) -> Self {
        self.stateless = true;
        self
    }

    /// The endpoint, instead of `/mcp`, or `/sse` for HTTP+SSE. With `{server}` in it, each server has its own.
    pub fn path(mut self, path: impl Into<String>) -> Self {
        self.path = Some(path.into());
        self
    }

    /// For a gateway whose port cannot be set.
    pub fn port(mut self, port: NonZeroU16) -> Self {
        self.port = Some(port);
        self
    }

    /// Sent with every HTTP request.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.insert(name.into(), value.into());
        self
    }

    /// What the gateway calls a server's tool, such as `{server}__{tool}`. By default it keeps the name.
    pub fn tool_name(mut self, pattern: impl Into<String>) -> Self {
        self.tool_name = Some(pattern.into());
        self
    }

    /// Added to the program's own arguments.
    pub fn args<S: Into<String>>(mut self, args: impl IntoIterator<Item = S>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Whether it says no more than which of a profile's fronts is meant.
    pub(crate) fn is_only_a_choice(&self) -> bool {
        *self
            == Self {
                stateless: self.stateless,
                ..Self::new(self.transport)
            }
    }

    pub(crate) fn is_per_server(&self) -> bool {
        self.path
            .as_ref()
            .is_some_and(|path| path.contains("{server}"))
    }

    /// The name of the feature that a profile has if it has this front.
    pub(crate) fn feature(&self) -> &'static str {
        match self.transport {
            Transport::Stdio if self.stateless => "stateless_stdio_front",
            Transport::Http if self.stateless => "stateless_http_front",
            Transport::Stdio => "stdio_front",
            Transport::Http => "http_front",
            Transport::Sse => "sse_front",
            _ => "another_front",
        }
    }

    /// A stateless front also serves a case that asks only for its transport.
    pub(crate) fn provides(&self, feature: &str) -> bool {
        [self.feature(), Self::new(self.transport).feature()].contains(&feature)
    }

    pub(crate) fn path_for(&self, server: &str) -> String {
        let usual = if self.transport == Transport::Sse {
            "/sse"
        } else {
            "/mcp"
        };
        let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let segment: String = server.bytes().map(escape).collect();
        self.path
            .as_deref()
            .unwrap_or(usual)
            .replace("{server}", &segment)
    }

    pub(crate) fn name_for(&self, server: &str, tool: &str) -> String {
        let pattern = self.tool_name.as_deref().unwrap_or("{tool}");
        pattern.replace("{server}", server).replace("{tool}", tool)
    }

    pub(crate) fn problem(&self) -> Option<String> {
        let patterns = || self.path.iter().chain(&self.tool_name);
        if self.transport == Transport::Stdio && self.path.is_some() {
            Some("a stdio front has no `path`".into())
        } else if self.transport == Transport::Sse && self.stateless {
            Some("revision 2026-07-28 has no HTTP+SSE, so an `sse` front is not `stateless`".into())
        } else if patterns().any(|pattern| pattern.contains("{{")) {
            Some("`path` and `tool_name` take single braces, as in `{server}`".into())
        } else if self
            .tool_name
            .as_ref()
            .is_some_and(|it| !it.contains("{tool}"))
        {
            Some("`tool_name` needs `{tool}` in it".into())
        } else {
            path_problem(self.path.as_ref()?)
        }
    }
}

pub(super) fn path_problem(path: &str) -> Option<String> {
    (!path.starts_with('/') || path.contains(char::is_whitespace)).then(|| {
        format!("`{path}` is not a path such as /health; the host and the port are the gateway's")
    })
}

impl Shorthand for Front {
    const EXPECTED: &str = "`stdio`, `http` or `sse`, or a map with `transport`";

    fn from_text(text: &str) -> Option<Self> {
        serde_json::from_value(text.into()).ok().map(Self::new)
    }
}
