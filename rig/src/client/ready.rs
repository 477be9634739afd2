//! When the first step may begin: the client takes input and has settled its servers.

use std::collections::HashMap;

use mcp_rig_servers::journal::{Event, Journal, ProcessChange, ServerEvent};
use serde_json::Value;

use super::turns::Conversation;
use super::wait::{Look, Watch};
use super::{Client, Driver};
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

impl Client {
    pub(crate) async fn become_ready(&mut self) -> Result {
        if self.launch.skips_readiness || !self.is_running() {
            return Ok(());
        }
        if matches!(self.driver, Driver::Front(_)) {
            let waited = self.await_front().await;
            return waited.map_err(|error| error.during("the gateway did not become ready"));
        }
        self.settle()
            .await
            .map_err(|error| error.during("the client did not become ready"))
    }

    async fn settle(&mut self) -> Result {
        let Some(ready) = self
            .profile()
            .map(|profile| profile.ready(self.launch.resumes))
        else {
            return Ok(());
        };
        let variables = self
            .setup
            .variables
            .with("server_count", self.world.fixtures.len());
        self.play(&ready.input, &variables).await?;
        let enough = match ready.tool_pages {
            ToolPages::All => Discovery::Over,
            ToolPages::First => Discovery::MorePages,
            ToolPages::None => Discovery::Pending,
        };
        let awaited: Vec<_> = self
            .world
            .fixtures
            .iter()
            .filter(|it| it.spec().ready && it.spec().configured)
            .map(|it| it.name().to_owned())
            .collect();
        for server in &awaited {
            let mut listing = Listing::of(server, self.began);
            let look = || Look::when(listing.follow(&self.world.journal) >= enough);
            let what = format!(
                "the tools of `{server}` to be listed (`ready: false` on the server skips this wait)"
            );
            let waited = self
                .wait_for(what, Watch::Journal, self.setup.patience, look)
                .await;
            waited.map_err(|error| {
                self.with_details(error, "note", self.unread_tool_pages(server))
            })?;
        }
        for server in &awaited {
            self.play(&ready.listed, &variables.with("server", server.as_str()))
                .await?;
        }
        if awaited.len() == self.world.fixtures.len() {
            self.play(&ready.settled, &variables).await?;
        }
        self.conversation = Conversation::at(self.began);
        self.absences = Default::default();
        self.world.journal.note("client", "is ready");
        Ok(())
    }

    pub(crate) fn unread_tool_pages(&self, server: &str) -> Option<String> {
        (Listing::of(server, self.began).follow(&self.world.journal) == Discovery::MorePages)
            .then(|| format!("`{server}` answered tools/list with a nextCursor, and the client never asked for that page"))
    }
}

/// Follows one server's messages.
struct Listing<'a> {
    server: &'a str,
    read: usize,
    /// The method of each request, by its session and id.
    asked: HashMap<(u64, String), String>,
    progress: Discovery,
}

impl<'a> Listing<'a> {
    fn of(server: &'a str, from: usize) -> Self {
        Self {
            server,
            read: from,
            asked: HashMap::new(),
            progress: Discovery::Pending,
        }
    }

    fn follow(&mut self, journal: &Journal) -> Discovery {
        for entry in journal.since(self.read) {
            self.read += 1;
            if let Event::Server { server, event, .. } = &entry.event
                && server == self.server
                && self.progress != Discovery::Over
            {
                self.progress = self.after(event).unwrap_or(self.progress);
            }
        }
        self.progress
    }

    fn after(&mut self, event: &ServerEvent) -> Option<Discovery> {
        match event {
            ServerEvent::Received {
                session, message, ..
            } => {
                let method = message["method"].as_str()?;
                self.asked
                    .insert((*session, message["id"].to_string()), method.into());
                None
            }
            ServerEvent::Sent {
                session, message, ..
            } if message.get("method").is_none() => {
                let result = &message["result"];
                match self
                    .asked
                    .get(&(*session, message["id"].to_string()))?
                    .as_str()
                {
                    "tools/list" if result["nextCursor"].is_string() => Some(Discovery::MorePages),
                    "tools/list" => Some(Discovery::Over),
                    "initialize" if !declares_tools(result) => Some(Discovery::Over),
                    "server/discover" if result.is_object() && !declares_tools(result) => {
                        Some(Discovery::Over)
                    }
                    _ => None,
                }
            }
            ServerEvent::Process {
                change: ProcessChange::Exited(Some(1..128)),
                ..
            } => Some(Discovery::Over),
            _ => None,
        }
    }
}

fn declares_tools(result: &Value) -> bool {
    result["capabilities"].get("tools").is_some()
}
