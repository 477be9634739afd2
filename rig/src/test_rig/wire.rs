//! Expectations about the MCP wire, and steps that change a server.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use mcp_rig_servers::journal::{Entry, Event, FrontEvent, ProcessChange, ServerEvent};
use mcp_rig_servers::mcp::{self, Action};

use super::TestRig;
use super::finish::Standing;
use super::wait::{Look, Watch};
use crate::error::{Result, one_line};
use crate::expect::McpExpectation;

impl TestRig {
    /// Waits for a message, or another event at a server, that no earlier expectation has taken.
    ///
    /// An absence or an upper limit is judged at the end of the turn, and again by [`finish`](Self::finish).
    pub async fn expect_mcp(&mut self, expected: McpExpectation) -> Result {
        for server in expected.servers() {
            self.server(server)?;
        }
        let wait = expected.wait().unwrap_or(self.wait);
        let least = expected.count().min;
        let look = || {
            let over =
                expected.is_about_a_call() && self.profile.is_some() && self.conversation_is_over();
            let mut matches = expected.tally(&self.journal.entries(), &self.taken).matches;
            matches.truncate(least);
            if matches.len() == least {
                Look::Found(matches)
            } else if over {
                Look::Never("the turn ended".into())
            } else {
                Look::NotYet
            }
        };
        let waited = self.wait_for(&expected, Watch::Journal, wait, look).await;
        let mine = waited.map_err(|error| {
            let tally = expected.tally(&self.journal.entries(), &self.taken);
            let matched = (!tally.matches.is_empty())
                .then(|| format!("only {} matched", tally.matches.len()));
            let mut details: Vec<_> = matched.into_iter().chain(tally.near_misses).collect();
            if details.is_empty() {
                details.push("nothing of that kind".into());
            }
            self.with_details(error, "arrived", details)
        })?;
        if let Some(problem) = expected.wrong_gaps(&self.journal.entries(), &mine) {
            return Err(self.failure(problem));
        }
        self.taken.extend(&mine);
        if expected.has_limits() {
            self.wait_for_turn_end(wait).await?;
            self.uphold(Standing::mcp(expected, mine.len(), self))?;
        }
        Ok(())
    }

    /// Changes a server's tools, makes it notify or ask, or crashes, stops or restarts it.
    pub async fn change_server(&mut self, name: &str, action: &Action) -> Result {
        // What the client shows in answer is new, as after a key.
        self.check_standing()?;
        self.mark_input();
        self.last_server_change = self.journal.len();
        let applied = self.server(name)?.apply(action).await;
        applied.map_err(|cause| {
            self.failure(format!("the server `{name}` could not do that: {cause}"))
        })
    }

    /// Plays the user's browser on the last loopback URL with an OAuth request that the client has shown.
    pub async fn open_authorization_url(&mut self) -> Result {
        let finder = regex::Regex::new(r"https?://(127\.0\.0\.1|localhost)\S*client_id=\S+")
            .expect("a valid regex");
        let look = || {
            let shown = self.terminal.state().emulator.rendered();
            finder
                .find_iter(&shown)
                .last()
                .map_or(Look::NotYet, |url| Look::Found(url.as_str().to_owned()))
        };
        let url = self
            .wait_for("an authorization URL", Watch::Terminal, self.wait, look)
            .await?;
        let played = mcp::play_browser(&self.network(), &url).await;
        played.map_err(|cause| self.failure(format!("the browser could not follow {url}: {cause}")))
    }

    /// Connections and server processes that have not ended.
    pub(super) fn open_connections(&self) -> isize {
        let change = |event: &Event| match event {
            Event::Server { event, .. } => match event {
                ServerEvent::Connected { .. }
                | ServerEvent::Process {
                    change: ProcessChange::Started,
                    ..
                } => 1,
                ServerEvent::Disconnected { .. }
                | ServerEvent::Process {
                    change: ProcessChange::Exited(_),
                    ..
                } => -1,
                _ => 0,
            },
            _ => 0,
        };
        self.journal
            .entries()
            .iter()
            .map(|entry| change(&entry.event))
            .sum()
    }

    /// Breaches of the specification: the first for each server and rule, and the first at a gateway's front.
    pub(super) fn violations(&self) -> Vec<String> {
        let entries = self.journal.entries();
        let mut seen = BTreeSet::new();
        let describe = entries.iter().filter_map(|entry| match &entry.event {
            Event::Server {
                server,
                event: ServerEvent::Violation { rule, text, .. },
                ..
            } if seen.insert((server, rule)) => Some(format!(
                "the client broke the protocol at `{server}` ({rule}): {text}"
            )),
            _ => None,
        });
        let at_front = entries.iter().find_map(|entry| match &entry.event {
            Event::Front(FrontEvent::Violation { text, .. }) => Some(format!(
                "the gateway broke the protocol at its front: {text}"
            )),
            _ => None,
        });
        describe.chain(at_front).map(|it| one_line(&it)).collect()
    }
}

pub(super) fn is_tool_call(event: &Event) -> bool {
    matches!(event, Event::Server { event: ServerEvent::Received { message, .. }, .. } if message["method"] == "tools/call")
}

pub(super) fn has_unanswered_call(entries: &[Arc<Entry>]) -> bool {
    let mut pending = HashSet::new();
    for entry in entries {
        match &entry.event {
            Event::Server {
                server,
                event:
                    ServerEvent::Received {
                        session, message, ..
                    },
                ..
            } if is_tool_call(&entry.event) => {
                pending.insert((server, session, &message["id"]));
            }
            Event::Server {
                server,
                event:
                    ServerEvent::Sent {
                        session, message, ..
                    },
                ..
            } if message.get("method").is_none() => {
                pending.remove(&(server, session, &message["id"]));
            }
            _ => {}
        }
    }
    !pending.is_empty()
}
