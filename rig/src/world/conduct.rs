//! What the journal shows of the client as a whole: the revision that it spoke, and the rules that it broke.

use std::collections::BTreeSet;

use mcp_rig_servers::journal::{Event, FrontEvent, ServerEvent};
use mcp_rig_servers::mcp::Revision;
use serde_json::Value;

use super::World;
use crate::error::one_line;

/// A breach of the specification.
pub(crate) struct Violation {
    pub rule: String,
    pub text: String,
}

impl World {
    /// The first for each server and rule, and the first at a gateway's front.
    pub(crate) fn violations(&self) -> Vec<Violation> {
        let entries = self.journal.entries();
        let violation = |rule: &str, text: String| Violation {
            rule: rule.into(),
            text: one_line(&text),
        };
        let mut seen = BTreeSet::new();
        let at_servers = entries.iter().filter_map(|entry| match &entry.event {
            Event::Server {
                server,
                event: ServerEvent::Violation { rule, text, .. },
                ..
            } if seen.insert((server, rule)) => Some(violation(
                rule,
                format!("the client broke the protocol at `{server}` ({rule}): {text}"),
            )),
            _ => None,
        });
        let at_front = entries.iter().find_map(|entry| match &entry.event {
            Event::Front(FrontEvent::Violation { text, .. }) => Some(violation(
                "at-the-front",
                format!("the gateway broke the protocol at its front: {text}"),
            )),
            _ => None,
        });
        at_servers.chain(at_front).collect()
    }

    /// The newest revision that was agreed on. For a gateway, that of its front if it is older, or stateless.
    pub(crate) fn negotiated_revision(&self) -> Option<Revision> {
        let (mut at_servers, mut at_front) = (None, None);
        for entry in self.journal.entries().iter() {
            match &entry.event {
                Event::Server { event, .. } => match event {
                    ServerEvent::Sent { message, .. } => {
                        at_servers = at_servers.max(agreed(message))
                    }
                    ServerEvent::Received { message, .. } => {
                        at_servers = at_servers.max(used(message))
                    }
                    _ => {}
                },
                Event::Front(FrontEvent::Sent { message, .. }) => {
                    at_front = at_front.max(used(message))
                }
                Event::Front(FrontEvent::Received { message, .. }) => {
                    at_front = at_front.max(agreed(message))
                }
                _ => {}
            }
        }
        let stateless_front = at_front.filter(|it| *it >= Revision::V2026_07_28);
        stateless_front.or(at_servers.into_iter().chain(at_front).min())
    }
}

/// In the reply to `initialize`.
fn agreed(reply: &Value) -> Option<Revision> {
    revision(&reply["result"]["protocolVersion"])
}

/// In a stateless request. `server/discover` only asks.
fn used(request: &Value) -> Option<Revision> {
    revision(&request["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"])
        .filter(|_| request["method"] != "server/discover")
}

fn revision(name: &Value) -> Option<Revision> {
    name.as_str()?.to_owned().try_into().ok()
}
