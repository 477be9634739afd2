//! When the first step may begin: the client takes input and has settled its servers.

use std::collections::HashMap;
use std::sync::Arc;

use mcp_rig_servers::journal::{Entry, Event, ProcessChange, ServerEvent};
use serde_json::Value;

use super::TestRig;
use super::wait::{Look, Watch};
use crate::error::Result;
use crate::profile::ToolPages;

/// How far a client has come in learning a server's tools.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Discovery {
    Pending,
    MorePages,
    /// The last page is in, or the server has failed or has no tools to list.
    Over,
}

impl TestRig {
    pub(crate) async fn become_ready(&mut self) -> Result {
        if self.gateway.is_some() {
            let waited = self.await_front().await;
            return waited.map_err(|error| error.during("the gateway did not become ready"));
        }
        self.settle()
            .await
            .map_err(|error| error.during("the client did not become ready"))
    }

    async fn settle(&mut self) -> Result {
        let Some(ready) = self.profile.as_ref().map(|profile| profile.ready()) else {
            return Ok(());
        };
        let variables = self.variables.with("server_count", self.fixtures.len());
        self.play(&ready.input, &variables).await?;
        let enough = match ready.tool_pages {
            ToolPages::All => Discovery::Over,
            ToolPages::First => Discovery::MorePages,
            ToolPages::None => Discovery::Pending,
        };
        let awaited: Vec<_> = self
            .fixtures
            .iter()
            .filter(|it| it.spec().ready)
            .map(|it| it.name().to_owned())
            .collect();
        for server in &awaited {
            let look = || Look::when(discovery(server, &self.journal.entries()) >= enough);
            let what = format!(
                "the tools of `{server}` to be listed (`ready: false` on the server skips this wait)"
            );
            let waited = self
                .wait_for(what, Watch::Journal, self.patience(), look)
                .await;
            waited.map_err(|error| {
                self.with_details(error, "note", self.unread_tool_pages(server))
            })?;
        }
        for server in &awaited {
            self.play(&ready.listed, &variables.with("server", server.as_str()))
                .await?;
        }
        if awaited.len() == self.fixtures.len() {
            self.play(&ready.settled, &variables).await?;
        }
        self.conversation = Default::default();
        self.journal.note("client", "is ready");
        Ok(())
    }

    pub(super) fn unread_tool_pages(&self, server: &str) -> Option<String> {
        (discovery(server, &self.journal.entries()) == Discovery::MorePages)
            .then(|| format!("`{server}` answered tools/list with a nextCursor, and the client never asked for that page"))
    }
}

fn discovery(server: &str, entries: &[Arc<Entry>]) -> Discovery {
    let mut asked = HashMap::new();
    let mut progress = Discovery::Pending;
    for entry in entries {
        let Event::Server {
            server: name,
            event,
            ..
        } = &entry.event
        else {
            continue;
        };
        match event {
            _ if name != server => {}
            ServerEvent::Received {
                session, message, ..
            } => {
                if let Some(method) = message["method"].as_str() {
                    asked.insert((*session, message["id"].to_string()), method);
                }
            }
            ServerEvent::Sent {
                session, message, ..
            } if message.get("method").is_none() => {
                let result = &message["result"];
                match asked.get(&(*session, message["id"].to_string())).copied() {
                    Some("tools/list") if result["nextCursor"].is_string() => {
                        progress = Discovery::MorePages
                    }
                    Some("tools/list") => return Discovery::Over,
                    Some("initialize") if !declares_tools(result) => return Discovery::Over,
                    Some("server/discover") if result.is_object() && !declares_tools(result) => {
                        return Discovery::Over;
                    }
                    _ => {}
                }
            }
            ServerEvent::Process {
                change: ProcessChange::Exited(Some(1..128)),
                ..
            } => return Discovery::Over,
            _ => {}
        }
    }
    progress
}

fn declares_tools(result: &Value) -> bool {
    result["capabilities"].get("tools").is_some()
}
