//! Waiting for a claim to be met, keeping it for the end, and saying how it was broken.

use std::fmt::Display;
use std::time::Duration;

use super::TestRig;
use super::subjects::About;
use crate::claims::{Breach, Claim, Open, Scope, Span};
use crate::client::{Client, Look, Watch};
use crate::error::{Error, Result, one_line, shortened, unknown};
use crate::expect::subset::Reading;
use crate::world::describe;

const TOO_EARLY: &str = "it came before the last `server` step, reconnection or run, so it does not answer that; `since` looks further back";

const TURNED_AWAY: &str = "the server turned away something that the client sent, unread, and this step cannot see into that";

/// A claim that later events can still break.
pub(super) struct Standing {
    open: Open<About>,
    step: Option<usize>,
    launch: usize,
}

impl TestRig {
    pub(super) fn catch_up(&mut self) {
        self.feeder.feed(&mut self.claims, &self.world.journal);
    }

    /// The place that a `since` names.
    pub(super) fn place_of(&self, since: &str) -> Result<usize> {
        let usual = [
            ("start", 0),
            ("launch", self.marks.launch),
            ("prompt", self.client.conversation.prompt),
        ];
        let own = self.marks.labels.get(since).copied();
        let place = own.or(usual
            .iter()
            .find(|(name, _)| *name == since)
            .map(|(_, place)| *place));
        let names = self
            .marks
            .labels
            .keys()
            .map(String::as_str)
            .chain(usual.map(|(name, _)| name));
        place.ok_or_else(|| Error::invalid(unknown("label", since, names)))
    }

    /// Returns the numbers of the events that met it. `is_over` gives the reason why no more can come.
    pub(super) async fn await_claim(
        &mut self,
        claim: Claim<About>,
        what: &(impl Display + Sync),
        (watch, wait): (Watch, Duration),
        is_over: impl Fn(&Client) -> Option<String>,
    ) -> Result<Vec<usize>> {
        let Self {
            client,
            claims,
            feeder,
            world,
            ..
        } = self;
        feeder.feed(claims, &world.journal);
        let mut open = claims.open(claim);
        let look = || {
            let over = is_over(client);
            feeder.feed(claims, &world.journal);
            match claims.advance(&mut open, feeder.read) {
                true => Look::Found(()),
                false => over.map_or(Look::NotYet, Look::Never),
            }
        };
        client.wait_for(what, watch, wait, look).await?;
        let mine = open.mine().to_vec();
        let asked = open.claim.subject.words(false);
        for event in mine.iter().filter(|_| !asked.is_empty()) {
            self.asked_of
                .entry(*event)
                .or_default()
                .extend(asked.clone());
        }
        self.keep(open);
        Ok(mine)
    }

    /// For a claim that needs no event.
    pub(super) fn add_claim(&mut self, claim: Claim<About>) {
        self.catch_up();
        let mut open = self.claims.open(claim);
        self.claims.advance(&mut open, self.feeder.read);
        self.keep(open);
    }

    fn keep(&mut self, open: Open<About>) {
        if !open.claim.is_standing() {
            return;
        }
        // From the start, since a gap can go on.
        let scope = Scope {
            until: open.claim.scope.until,
            ..Scope::since(0)
        };
        let blind_spot = open.claim.subject.blind_spot();
        let turned_away = open
            .claim
            .subject
            .turned_away()
            .map(|about| Claim::none(about, Scope::since(open.claim.scope.from)));
        self.standing.push(Standing {
            open,
            launch: self.marks.launch,
            step: self.world.step(),
        });
        let gap = blind_spot.map(|gap| Claim::none(gap, scope));
        gap.into_iter()
            .chain(turned_away)
            .for_each(|claim| self.add_claim(claim));
    }

    /// Judges the limits from this one of the standing claims on, once the client has had its say.
    pub(super) async fn check_limits(&mut self, first: usize, wait: Duration) -> Result {
        self.client.prepare_absence(wait).await?;
        self.catch_up();
        for index in first..self.standing.len() {
            let breach = self.claims.excess(&mut self.standing[index].open);
            if let Some(problem) =
                breach.and_then(|breach| self.explain(&self.standing[index], breach))
            {
                self.standing.truncate(first);
                return Err(self.failure(problem));
            }
        }
        Ok(())
    }

    /// The error comes with the step whose claim was broken.
    pub(super) fn judge_claims(&mut self) -> Result<(), (Option<usize>, Error)> {
        self.end_typed_turns();
        self.catch_up();
        for mut standing in std::mem::take(&mut self.standing) {
            let step = standing.step;
            self.world.set_step(step);
            let breach = self.claims.verdict(&mut standing.open);
            match (breach, &standing.open.claim.subject) {
                (Some(_), About::TurnedAway(_)) => self.world.warn(TURNED_AWAY.into()),
                (None, _) => self.warn_of_an_excuse(&standing.open),
                _ => {}
            }
            let problem = breach.and_then(|breach| self.explain(&standing, breach));
            self.world.set_step(None);
            if let Some(problem) = problem {
                return Err((
                    step,
                    self.failure(format!("when the case ended: {problem}")),
                ));
            }
        }
        Ok(())
    }

    pub(super) fn end_typed_turns(&mut self) {
        for place in self.client.typed_turns() {
            self.claims.end(Span::Turn, place);
        }
    }

    /// `None` for a breach that the case has excused.
    fn explain(&self, standing: &Standing, breach: Breach) -> Option<String> {
        let claim = &standing.open.claim;
        let never_reached = |server| self.never_reached(server, standing.launch);
        let expected = match &claim.subject {
            About::Wire(expected) => expected.to_string(),
            About::Model(expected) | About::ModelExcess(expected) => expected.to_string(),
            About::Notification(expected) => format!("`{}` from the gateway", expected.method),
            About::Crowd(_, most) => format!("at most {most} connections open at once"),
            About::Contact(_) | About::Gap(..) => "to see all that could break it".into(),
            About::TurnedAway(_) => return None,
        };
        let but = match (breach, &claim.subject) {
            (Breach::TooMany { extra, .. }, About::ModelExcess(expected)) => {
                let request = self.claims.event(extra).request()?;
                format!("of request {}: {}", request.id, expected.excess(request)?)
            }
            (Breach::TooMany { extra, .. }, About::Gap(..)) => {
                format!(
                    "the journal lacks some of it: {}",
                    shortened(&describe(&self.claims.event(extra).entry.event).1, 200)
                )
            }
            (Breach::TooMany { .. }, About::Crowd(server, _)) => {
                let seen = self.claims.about(&claim.subject, claim.scope.from);
                format!(
                    "there were {}",
                    seen.filter_map(|(.., seen)| seen.open_connections(server.as_deref()))
                        .max()?
                )
            }
            (Breach::TooMany { count, .. }, _) => format!("there were {count}"),
            (Breach::Forbidden(event), subject) => format!(
                "what it rules out holds for every one that no other step takes, and of another: {}",
                subject
                    .compare(self.claims.event(event), Reading::Explaining)
                    .flatten()
                    .unwrap_or_default()
            ),
            (Breach::NoAnchor(index), _) => match &claim.scope.after[index] {
                About::Wire(earlier) => format!("there was no {earlier}"),
                _ => "what it comes after never came".into(),
            },
            (Breach::NoWitness, About::Wire(expected)) => never_reached(expected.server())?,
            (Breach::NoWitness, About::ModelExcess(expected)) => {
                never_reached(expected.omitted()?.0)?
            }
            (Breach::NoWitness, _) => never_reached(None)?,
        };
        Some(one_line(
            &self
                .world
                .secrets
                .mask(&format!("expected {expected}, but {but}")),
        ))
    }

    fn never_reached(&self, server: Option<&str>, launch: usize) -> Option<String> {
        let is_meant = |name: &str| server.is_none_or(|server| server == name);
        let is_said_to_be_unreached = |name: &str| {
            self.unreached
                .iter()
                .any(|(at, it)| *at == launch && it.as_deref().is_none_or(|it| it == name))
        };
        let mut meant = self
            .world
            .fixtures
            .iter()
            .filter(|it| {
                is_meant(it.name()) && it.spec().configured && !is_said_to_be_unreached(it.name())
            })
            .peekable();
        meant.peek()?;
        let problem = format!(
            "the client never reached {}, so the absence proves nothing; if it should not, expect that, as with `process: started, absent: true`",
            server.map_or("a server".into(), |name| format!("`{name}`"))
        );
        // The case has said that they may not come up.
        if meant.all(|it| !it.spec().ready) {
            self.world.warn(problem);
            return None;
        }
        Some(problem)
    }

    /// Why each event of its kind in this launch did not meet a claim whose answer had to come from `from` on.
    pub(super) fn near_misses(&self, about: &About, from: usize) -> Vec<String> {
        let (mut misses, mut matched) = (Vec::new(), 0);
        for (place, is_taken, seen) in self.claims.about(about, self.marks.launch.min(from)) {
            misses.extend(match about.compare(seen, Reading::Explaining) {
                Some(None) if is_taken => Some("an earlier step took it".into()),
                Some(None) if place < from => Some(TOO_EARLY.into()),
                Some(None) => {
                    matched += 1;
                    None
                }
                difference => difference.flatten(),
            });
        }
        misses.extend((matched > 0).then(|| match about {
            About::Wire(expected) if !expected.anchors().is_empty() => {
                format!("{matched} matched, but too few, or too early for `after`")
            }
            _ => format!("only {matched} matched"),
        }));
        misses
    }
}
