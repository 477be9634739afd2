//! What the server told one client, read from the journal.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use mcp_rig_servers::journal::{Entry, Event, ServerEvent};
use serde_json::Value;

#[derive(Default)]
pub(super) struct Wire<'a> {
    /// The result of `initialize` or `server/discover`.
    pub greeting: Option<&'a Value>,
    /// The newest listing, if there is one. Of two tools with one name, it has the first.
    pub tools: Option<IndexMap<&'a str, &'a Value>>,
    pub has_unread_page: bool,
    /// The parameters of each call, and the whole reply.
    pub calls: Vec<(&'a Value, Option<&'a Value>)>,
}

impl<'a> Wire<'a> {
    pub fn of(entries: &'a [Arc<Entry>]) -> Self {
        let (mut wire, mut asked) = (Self::default(), HashMap::new());
        for entry in entries {
            let Event::Server { event, .. } = &entry.event else {
                continue;
            };
            match event {
                ServerEvent::Received {
                    session, message, ..
                } if message.get("method").is_some() => {
                    asked.insert(
                        (session, message["id"].to_string()),
                        (message, wire.calls.len()),
                    );
                    wire.calls.extend(
                        (message["method"] == "tools/call").then(|| (&message["params"], None)),
                    );
                }
                ServerEvent::Sent {
                    session, message, ..
                } if message.get("method").is_none() => {
                    if let Some((request, call)) =
                        asked.remove(&(session, message["id"].to_string()))
                    {
                        wire.take(request, message, call);
                    }
                }
                _ => {}
            }
        }
        wire
    }

    fn take(&mut self, request: &'a Value, reply: &'a Value, call: usize) {
        match (request["method"].as_str(), reply.get("result")) {
            (Some("tools/call"), _) => self.calls[call].1 = Some(reply),
            (Some("initialize" | "server/discover"), Some(result)) => self.greeting = Some(result),
            (Some("tools/list"), Some(result)) => {
                let tools = self.tools.get_or_insert_default();
                if request["params"]["cursor"].is_null() {
                    tools.clear();
                }
                for tool in result["tools"].as_array().into_iter().flatten() {
                    if let Some(name) = tool["name"].as_str() {
                        tools.entry(name).or_insert(tool);
                    }
                }
                self.has_unread_page = result["nextCursor"].is_string();
            }
            _ => {}
        }
    }

    pub fn instructions(&self) -> Option<&'a str> {
        self.greeting?["instructions"]
            .as_str()
            .filter(|it| !it.trim().is_empty())
    }
}
