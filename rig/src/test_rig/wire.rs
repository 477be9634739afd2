//! Expectations about the MCP wire, and steps that change a server.

use std::time::Duration;

use mcp_rig_servers::mcp::{self, Action};

use super::TestRig;
use super::causes::{causes_of, event_answers};
use super::subjects::About;
use crate::claims::{Claim, Fit, Scope, Span, Subject};
use crate::client::{Client, Look, Watch};
use crate::error::Result;
use crate::expect::McpExpectation;

impl TestRig {
    /// Waits for a message, or another event at a server, that no earlier expectation has taken. One from
    /// before the last [`change_server`](Self::change_server) or [`launch`](Self::launch) does not answer that.
    ///
    /// An absence or an upper limit is judged at the end of the turn, and again by [`finish`](Self::finish).
    pub async fn expect_mcp(&mut self, expected: McpExpectation) -> Result {
        for server in expected.servers() {
            self.server(server)?;
        }
        let wait = expected.wait().unwrap_or(self.client.setup.wait);
        let (about, scope) = (About::Wire(expected.clone()), self.wire_scope(&expected)?);
        let (server, count) = (expected.server().map(String::from), expected.count());
        let mut claim = Claim::count(about.clone(), scope.clone(), count.min, count.max)
            .for_every(expected.rules_out());
        if !expected.is_absent() {
            claim = claim.taking_alone();
        }
        if expected.denies_contact() {
            let unreached = (self.marks.launch, server.clone());
            self.unreached
                .extend(scope.after.is_empty().then_some(unreached));
        } else if count.min == 0 {
            claim = claim.witnessed_by(
                About::Contact(server.clone()),
                scope.from.min(self.marks.launch),
            );
        }
        self.warn_of_taken_matches(&expected, &scope);
        let first = self.standing.len();
        let needs_a_turn = expected.is_about_a_call() && self.client.profile().is_some();
        let is_over = |client: &Client| {
            (needs_a_turn && client.conversation_is_over()).then(|| "the turn ended".into())
        };
        let met = self
            .await_claim(claim, &expected, (Watch::Journal, wait), is_over)
            .await;
        let mine = met.map_err(|error| {
            let mut details = self.near_misses(&about, scope.answers);
            details.extend(details.is_empty().then(|| "nothing of that kind".into()));
            self.client.with_details(error, "arrived", details)
        })?;
        let times: Vec<_> = mine
            .iter()
            .map(|event| self.claims.event(*event).entry.at)
            .collect();
        if let Some(problem) = expected.wrong_gaps(&times) {
            return Err(self.failure(problem));
        }
        self.warn_of_an_early_message(&expected, &mine);
        if let Some(least) = expected.earliest() {
            if count.min == 0 {
                self.check_limits(first, wait).await?;
            }
            if let Some(problem) = self.too_soon(&about, &scope, least) {
                return Err(self.failure(format!(
                    "expected {expected}, and none sooner than {least:?} after that, but {problem}"
                )));
            }
        }
        if let Some(most) = expected.most_open() {
            self.add_claim(Claim::none(
                About::Crowd(server, most),
                Scope {
                    after: Vec::new(),
                    ..scope
                },
            ));
        }
        if expected.has_limits() || expected.rules_out() {
            self.check_limits(first, wait).await?;
        }
        Ok(())
    }

    /// Also looks before the scope's anchors, and at events that other steps have taken.
    fn too_soon(&self, about: &About, scope: &Scope<About>, least: Duration) -> Option<String> {
        let first = |about: &About, from| {
            let mut events = self.claims.about(about, from);
            let (place, _, seen) = events.find(|(.., seen)| about.fit(seen) == Fit::Match)?;
            Some((place + 1, seen.entry.at))
        };
        let start = (scope.from, Duration::ZERO);
        let anchor = (scope.after.iter()).try_fold(start, |(from, _), it| first(it, from));
        let Some((_, began)) = anchor else {
            return Some("what it comes after never came".into());
        };
        match first(about, scope.from)?.1.checked_sub(began) {
            Some(pause) => (pause < least).then(|| format!("one came after {pause:.0?}")),
            None => Some("one came before it".into()),
        }
    }

    fn wire_scope(&self, expected: &McpExpectation) -> Result<Scope<About>> {
        let after: Vec<_> = expected.anchors().into_iter().map(About::Wire).collect();
        if let Some(since) = expected.since() {
            let until = if since == "start" {
                Span::Case
            } else {
                Span::Launch
            };
            return Ok(Scope {
                after,
                until,
                ..Scope::since(self.place_of(since)?)
            });
        }
        // A call answers an input, so a change after the last one is not its cause.
        let limit = match expected.is_about_a_call() && self.client.calls_only_when_asked() {
            true => self.client.conversation.input + 1,
            false => usize::MAX,
        };
        let last_change = |expected: &McpExpectation| {
            (self.marks).last_change(expected.server(), limit, |cause| {
                event_answers(expected, cause)
            })
        };
        let answers = last_change(expected);
        let from = match &expected.anchors()[..] {
            _ if expected.count().min != 1 || expected.has_limits() => self.marks.launch,
            [] => answers,
            // What follows a handshake follows that of its own session.
            [anchor] if anchor.is_about_the_handshake() && !expected.is_about_the_handshake() => {
                last_change(anchor)
            }
            _ => self.marks.launch,
        };
        Ok(Scope {
            answers,
            after,
            ..Scope::since(from)
        })
    }

    /// Changes a server's tools, makes it notify or ask, or crashes, stops or restarts it.
    pub async fn change_server(&mut self, name: &str, action: &Action) -> Result {
        self.client.note_server_change()?;
        for cause in causes_of(action) {
            self.marks
                .note_change(Some(name), cause, self.world.journal.len());
        }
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
            let shown = self.client.terminal.state().emulator.rendered();
            finder
                .find_iter(&shown)
                .last()
                .map_or(Look::NotYet, |url| Look::Found(url.as_str().to_owned()))
        };
        let url = self
            .client
            .wait_for(
                "an authorization URL",
                Watch::Terminal,
                self.client.setup.wait,
                look,
            )
            .await?;
        let played = mcp::play_browser(&self.network(), &url).await;
        played.map_err(|cause| self.failure(format!("the browser could not follow {url}: {cause}")))
    }
}
