//! Claims against a plain, slow definition of each scope and quantifier, on seeded random cases.

use fastrand::Rng;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Event {
    topic: u8,
    colour: u8,
    is_dirty: bool,
}

/// Events of a topic, and of a colour if it has one, that are clean if it minds dirt.
#[derive(Clone, Copy, Debug)]
struct Wanted {
    topic: u8,
    colour: Option<u8>,
    minds_dirt: bool,
}

impl Subject for Wanted {
    type Event = Event;
    type Topic = u8;

    fn topic(&self) -> u8 {
        self.topic
    }

    fn fit(&self, event: &Event) -> Fit {
        match event.topic == self.topic && self.colour.is_none_or(|it| it == event.colour) {
            true if self.minds_dirt && event.is_dirty => Fit::Forbidden,
            true => Fit::Match,
            false => Fit::Other,
        }
    }
}

fn wanted(rng: &mut Rng) -> Wanted {
    Wanted {
        topic: rng.u8(..2),
        colour: rng.bool().then(|| rng.u8(..2)),
        minds_dirt: rng.u8(..3) == 0,
    }
}

/// A claim as the test means it, so that the definition does not depend on the builders.
#[derive(Clone, Debug)]
struct Said {
    subject: Wanted,
    scope: Scope<Wanted>,
    least: usize,
    most: Option<usize>,
    every: bool,
    takes: bool,
    alone: bool,
    witness: Option<(usize, Wanted)>,
}

impl Said {
    fn random(rng: &mut Rng, now: usize) -> Self {
        let (from, least, takes) = (rng.usize(..=now), rng.usize(..3), rng.u8(..4) > 0);
        Self {
            subject: wanted(rng),
            scope: Scope {
                from,
                answers: if rng.bool() {
                    from
                } else {
                    rng.usize(from..=now)
                },
                after: (0..rng.usize(..6).saturating_sub(3))
                    .map(|_| wanted(rng))
                    .collect(),
                until: [Span::Turn, Span::Launch, Span::Case][rng.usize(..3)],
            },
            least,
            most: rng.bool().then(|| least + rng.usize(..3)),
            every: rng.bool(),
            takes,
            alone: takes && rng.bool(),
            witness: (rng.u8(..3) == 0).then(|| (rng.usize(..=now), wanted(rng))),
        }
    }

    fn claim(&self) -> Claim<Wanted> {
        let claim = match (self.least, self.most) {
            (1, None) => Claim::some(self.subject, self.scope.clone()),
            (0, Some(0)) => Claim::none(self.subject, self.scope.clone()),
            (least, most) => Claim::count(self.subject, self.scope.clone(), least, most),
        };
        let claim = match (self.takes, self.alone) {
            (true, true) => claim.taking_alone(),
            (true, false) => claim.taking_shared(),
            _ => claim,
        };
        let claim = claim.for_every(self.every);
        self.witness
            .into_iter()
            .fold(claim, |claim, (from, witness)| {
                claim.witnessed_by(witness, from)
            })
    }
}

/// The definition: every question reads all events again.
#[derive(Default)]
struct Plain {
    events: Vec<(usize, Event)>,
    taken: Vec<usize>,
    ends: Vec<(Span, usize)>,
}

impl Plain {
    fn fitting(&self, subject: Wanted, fit: Fit, numbers: &[usize]) -> Vec<usize> {
        numbers
            .iter()
            .copied()
            .filter(|it| subject.fit(&self.events[*it].1) == fit)
            .collect()
    }

    fn between(&self, from: usize, end: usize) -> Vec<usize> {
        (0..self.events.len())
            .filter(|it| (from..end).contains(&self.events[*it].0))
            .collect()
    }

    /// The error is the anchor that is missing.
    fn in_scope(&self, said: &Said, end: usize) -> Result<Vec<usize>, usize> {
        let mut numbers = self.between(said.scope.from, end);
        for (index, anchor) in said.scope.after.iter().enumerate() {
            let first = *self
                .fitting(*anchor, Fit::Match, &numbers)
                .first()
                .ok_or(index)?;
            numbers.retain(|it| *it > first);
        }
        Ok(numbers)
    }

    fn meet(&mut self, said: &Said) -> Option<Vec<usize>> {
        if said.least == 0 {
            return Some(Vec::new());
        }
        let mut matches = self.fitting(
            said.subject,
            Fit::Match,
            &self.in_scope(said, usize::MAX).ok()?,
        );
        matches.retain(|it| !said.alone || !self.taken.contains(it));
        let (first, later) = matches.split_at_checked(said.least - 1)?;
        let answer = later
            .iter()
            .find(|it| self.events[**it].0 >= said.scope.answers)?;
        let mine = [first, &[*answer]].concat();
        self.taken.extend(mine.iter().filter(|_| said.takes));
        Some(mine)
    }

    fn end_of(&self, said: &Said, met_at: usize) -> usize {
        let ends = self
            .ends
            .iter()
            .filter(|(span, place)| *span >= said.scope.until && *place >= met_at);
        ends.map(|(_, place)| *place).min().unwrap_or(usize::MAX)
    }

    fn verdict(&self, said: &Said, mine: &[usize], met_at: usize) -> Option<Breach> {
        let end = self.end_of(said, met_at);
        let numbers = match self.in_scope(said, end) {
            Ok(numbers) => numbers,
            Err(anchor) => return Some(Breach::NoAnchor(anchor)),
        };
        let mut matches = self.fitting(said.subject, Fit::Match, &numbers);
        matches.retain(|it| !said.alone || mine.contains(it) || !self.taken.contains(it));
        if let Some(most) = said.most.filter(|most| matches.len() > *most) {
            return Some(Breach::TooMany {
                count: matches.len(),
                extra: matches[most],
            });
        }
        let mut forbidden = self.fitting(said.subject, Fit::Forbidden, &numbers);
        forbidden.retain(|it| said.every && !self.taken.contains(it));
        let lacks = |(from, witness)| {
            self.fitting(witness, Fit::Match, &self.between(from, end))
                .is_empty()
        };
        (forbidden.first().map(|it| Breach::Forbidden(*it)))
            .or(said.witness.is_some_and(lacks).then_some(Breach::NoWitness))
    }
}

/// Returns the verdicts, which both have agreed on.
fn play(seed: u64) -> Vec<Option<Breach>> {
    let mut rng = Rng::with_seed(seed);
    let (mut claims, mut plain, mut now) = (Claims::<Wanted>::default(), Plain::default(), 0);
    let (mut waiting, mut met) = (None, Vec::new());
    for _ in 0..60 {
        match rng.u8(..10) {
            0 => {
                let span = [Span::Turn, Span::Launch][rng.usize(..2)];
                claims.end(span, now);
                plain.ends.push((span, now));
            }
            1 | 2 => {
                let said = Said::random(&mut rng, now);
                assert_eq!(
                    said.claim().is_standing(),
                    said.most.is_some() || said.every
                );
                waiting = Some((claims.open(said.claim()), said));
            }
            // One entry of the journal can be several events, or none.
            _ => {
                for _ in 0..rng.u8(..3) {
                    let event = Event {
                        topic: rng.u8(..2),
                        colour: rng.u8(..2),
                        is_dirty: rng.u8(..4) == 0,
                    };
                    claims.feed(now, event, [event.topic]);
                    plain.events.push((now, event));
                }
                now += 1;
            }
        }
        if let Some((mut open, said)) = waiting.take() {
            let mine = claims.advance(&mut open, now).then(|| open.mine().to_vec());
            assert_eq!(mine, plain.meet(&said), "seed {seed}: {said:?}");
            match mine {
                Some(mine) => met.push((open, said, mine, now)),
                None => waiting = Some((open, said)),
            }
        }
        if let Some((open, said, mine, at)) = met.last_mut().filter(|_| rng.u8(..4) == 0) {
            let so_far = plain
                .verdict(said, mine, *at)
                .filter(|it| matches!(it, Breach::TooMany { .. } | Breach::NoAnchor(_)));
            assert_eq!(claims.excess(open), so_far, "seed {seed}: {said:?}");
        }
    }
    let (subject, from) = (wanted(&mut rng), rng.usize(..=now));
    let listed: Vec<_> = claims
        .about(&subject, from)
        .map(|(place, is_taken, event)| (place, is_taken, *event))
        .collect();
    let numbers = plain
        .between(from, usize::MAX)
        .into_iter()
        .filter(|it| plain.events[*it].1.topic == subject.topic);
    assert_eq!(
        listed,
        numbers
            .map(|it| (
                plain.events[it].0,
                plain.taken.contains(&it),
                plain.events[it].1
            ))
            .collect::<Vec<_>>()
    );
    let judge = |(mut open, said, mine, at): (Open<Wanted>, Said, Vec<usize>, usize)| {
        let verdict = claims.verdict(&mut open);
        assert_eq!(
            verdict,
            plain.verdict(&said, &mine, at),
            "seed {seed}: {said:?}"
        );
        if verdict.is_none() {
            let numbers = plain.in_scope(&said, plain.end_of(&said, at)).unwrap();
            let forbidden = plain.fitting(said.subject, Fit::Forbidden, &numbers);
            let wanted = if said.every { forbidden } else { Vec::new() };
            assert_eq!(
                claims.forbidden(&open).collect::<Vec<_>>(),
                wanted,
                "seed {seed}"
            );
        }
        verdict
    };
    met.into_iter().map(judge).collect()
}

#[test]
fn claims_agree_with_their_definition() {
    let verdicts: Vec<_> = (0..2000).flat_map(play).collect();
    let kinds: std::collections::HashSet<_> = verdicts
        .iter()
        .map(|it| it.as_ref().map(std::mem::discriminant))
        .collect();
    assert_eq!(kinds.len(), 5, "some kind of verdict never came up");
}

#[test]
fn many_steps_look_at_each_event_a_few_times() {
    struct Counting<'a>(&'a std::cell::Cell<usize>);
    impl Subject for Counting<'_> {
        type Event = ();
        type Topic = ();

        fn topic(&self) {}

        fn fit(&self, (): &()) -> Fit {
            self.0.update(|looks| looks + 1);
            Fit::Match
        }
    }
    let (looks, mut claims) = (0.into(), Claims::default());
    (0..1000).for_each(|place| claims.feed(place, (), [()]));
    for number in 0..1000 {
        let mut open = claims.open(Claim::some(Counting(&looks), Scope::since(0)).taking_alone());
        assert!(claims.advance(&mut open, 1000));
        assert_eq!(open.mine(), [number]);
    }
    assert_eq!((looks.get(), claims.topics[&()].untaken.len()), (1000, 1));
}

#[test]
fn a_scope_begins_at_the_last_change_that_could_be_its_cause() {
    let mut marks = Marks::default();
    marks.note_change(None, Cause::Restart, 1);
    marks.note_launch(2);
    assert_eq!(marks.last_change(None, usize::MAX, |_| true), 2);
    marks.note_change(None, Cause::Restart, 3);
    marks.note_change(Some("a"), Cause::Start, 4);
    marks.note_change(Some("b"), Cause::Start, 5);
    marks.note_change(Some("a"), Cause::Release, 6);
    for (server, cause, limit, place) in [
        (Some("a"), Cause::Release, 9, 6),
        (Some("a"), Cause::Start, 9, 4),
        (Some("a"), Cause::Restart, 9, 3),
        (Some("c"), Cause::Start, 9, 2),
        (None, Cause::Start, 9, 5),
        (None, Cause::Start, 5, 4),
        (None, Cause::Restart, 3, 2),
    ] {
        let found = marks.last_change(server, limit, |it| *it == cause);
        assert_eq!(found, place, "{server:?} {cause:?} {limit}");
    }
}
