//! Claims about a list of events. There is no input or output here, and no clock.
//!
//! A claim has a *scope* (which events count), a *quantifier* (how many must match, and whether every
//! one must avoid something) and, if it rules events out, a *witness* that there could have been any.
//! Each claim looks at each event once, and only at those of its topic.

mod claim;
mod marks;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

use self::claim::Taking;
pub(crate) use self::claim::{Breach, Claim, Fit, Scope, Span, Subject};
pub(crate) use self::marks::{Cause, Marks};

/// Events are known by their number, from 0. Each also has a *place*, which never decreases.
pub(crate) struct Claims<S: Subject> {
    events: Vec<(usize, S::Event)>,
    topics: HashMap<S::Topic, Topic>,
    /// The events that a claim has taken.
    taken: BTreeSet<usize>,
    /// The places at which spans end.
    ends: Vec<(Span, usize)>,
}

#[derive(Default)]
struct Topic {
    all: BTreeSet<usize>,
    /// Without those that a claim was seen to have taken, so that many steps do not pass them again and again.
    untaken: BTreeSet<usize>,
}

/// A claim, and how far it has read.
pub(crate) struct Open<S> {
    pub claim: Claim<S>,
    /// The first event of its scope, as far as the anchors are found.
    first: usize,
    /// The first event that it has not looked at.
    next: usize,
    /// How many of the scope's anchors have been found.
    anchors: usize,
    matches: Vec<usize>,
    forbidden: Vec<usize>,
    /// The events that met it.
    mine: Vec<usize>,
    /// The place at which it was met. A span that ends there or later ends its scope.
    met_at: Option<usize>,
}

impl<S: Subject> Default for Claims<S> {
    fn default() -> Self {
        Self {
            events: Vec::new(),
            topics: HashMap::new(),
            taken: BTreeSet::new(),
            ends: Vec::new(),
        }
    }
}

impl<S: Subject> Claims<S> {
    pub(crate) fn feed(
        &mut self,
        place: usize,
        event: S::Event,
        topics: impl IntoIterator<Item = S::Topic>,
    ) {
        for topic in topics {
            let topic = self.topics.entry(topic).or_default();
            topic.all.insert(self.events.len());
            topic.untaken.insert(self.events.len());
        }
        self.events.push((place, event));
    }

    /// Events from `place` on are past this span, and past the shorter ones.
    pub(crate) fn end(&mut self, span: Span, place: usize) {
        self.ends.push((span, place));
    }

    pub(crate) fn open(&self, claim: Claim<S>) -> Open<S> {
        let first = self.first_from(claim.scope.from);
        Open {
            first,
            next: first,
            claim,
            anchors: 0,
            matches: Vec::new(),
            forbidden: Vec::new(),
            mine: Vec::new(),
            met_at: None,
        }
    }

    /// Reads on, and returns whether there are enough matches. If so, the claim takes them and is met at `now`.
    pub(crate) fn advance(&mut self, open: &mut Open<S>, now: usize) -> bool {
        let (least, answers) = (open.claim.least, self.first_from(open.claim.scope.answers));
        let has_enough = |open: &Open<S>| {
            least == 0 || open.matches.len() >= least && open.matches.last() >= Some(&answers)
        };
        while !has_enough(open) {
            if !self.read_one(open, self.events.len()) {
                return false;
            }
        }
        open.mine
            .extend(open.matches.iter().take(least.saturating_sub(1)));
        open.mine.extend(open.matches.last());
        if open.claim.taking != Taking::Nothing {
            self.taken.extend(&open.mine);
        }
        open.met_at = Some(now);
        true
    }

    /// What a claim that was met has broken so far, whatever comes later.
    pub(crate) fn excess(&mut self, open: &mut Open<S>) -> Option<Breach> {
        let end = self.end_of(open);
        while self.read_one(open, end) {}
        if open.anchors < open.claim.scope.after.len() {
            return Some(Breach::NoAnchor(open.anchors));
        }
        let counts =
            |event: &&usize| open.claim.taking != Taking::Alone || self.is_left_to(open, **event);
        let counted: Vec<_> = open.matches.iter().filter(counts).collect();
        let extra = counted.get(open.claim.most?)?;
        Some(Breach::TooMany {
            count: counted.len(),
            extra: **extra,
        })
    }

    /// The last word on a claim that was met, when no other can take an event any more.
    pub(crate) fn verdict(&mut self, open: &mut Open<S>) -> Option<Breach> {
        let excess = self.excess(open);
        let forbidden = open
            .forbidden
            .iter()
            .find(|event| !self.taken.contains(event));
        let lacks_witness = |(from, witness): &&(usize, S)| {
            self.first_match(witness, self.first_from(*from), self.end_of(open))
                .is_none()
        };
        excess
            .or(forbidden.copied().map(Breach::Forbidden))
            .or_else(|| {
                open.claim
                    .witness
                    .as_ref()
                    .filter(lacks_witness)
                    .map(|_| Breach::NoWitness)
            })
    }

    /// The events in its scope that have what it rules out, whether or not another claim has taken them.
    pub(crate) fn forbidden(&self, open: &Open<S>) -> impl Iterator<Item = usize> {
        let (subject, end) = (&open.claim.subject, self.end_of(open));
        let numbers = self.numbers(subject.topic(), open.first);
        numbers
            .take_while(move |number| open.claim.is_for_every && *number < end)
            .filter(|number| subject.fit(self.event(*number)) == Fit::Forbidden)
    }

    pub(crate) fn place(&self, number: usize) -> usize {
        self.events[number].0
    }

    pub(crate) fn event(&self, number: usize) -> &S::Event {
        &self.events[number].1
    }

    /// The events of this subject's topic from a place on, each after its place and whether it is taken.
    pub(crate) fn about(
        &self,
        subject: &S,
        from: usize,
    ) -> impl Iterator<Item = (usize, bool, &S::Event)> {
        let numbers = self.numbers(subject.topic(), self.first_from(from));
        numbers.map(|number| {
            (
                self.place(number),
                self.taken.contains(&number),
                self.event(number),
            )
        })
    }

    fn numbers(&self, topic: S::Topic, start: usize) -> impl Iterator<Item = usize> {
        let topic = self.topics.get(&topic).into_iter();
        topic.flat_map(move |topic| topic.all.range(start..).copied())
    }

    fn first_from(&self, place: usize) -> usize {
        self.events.partition_point(|(at, _)| *at < place)
    }

    fn first_match(&self, subject: &S, start: usize, end: usize) -> Option<usize> {
        let mut numbers = self
            .numbers(subject.topic(), start)
            .take_while(|number| *number < end);
        numbers.find(|number| subject.fit(self.event(*number)) == Fit::Match)
    }

    /// The first event past its scope.
    fn end_of(&self, open: &Open<S>) -> usize {
        let ends_it = |(span, place): &&(Span, usize)| {
            *span >= open.claim.scope.until && Some(*place) >= open.met_at
        };
        let place = self
            .ends
            .iter()
            .filter(ends_it)
            .map(|(_, place)| *place)
            .min();
        self.first_from(place.unwrap_or(usize::MAX))
    }

    fn is_left_to(&self, open: &Open<S>, event: usize) -> bool {
        !self.taken.contains(&event) || open.mine.binary_search(&event).is_ok()
    }

    /// Returns whether there was anything to read before `end`.
    fn read_one(&mut self, open: &mut Open<S>, end: usize) -> bool {
        if let Some(anchor) = open.claim.scope.after.get(open.anchors) {
            let found = self.first_match(anchor, open.next, end);
            open.next = found.map_or(end, |number| number + 1);
            open.first = open.next;
            open.anchors += usize::from(found.is_some());
            return found.is_some();
        }
        let Some(topic) = self.topics.get_mut(&open.claim.subject.topic()) else {
            return false;
        };
        let is_alone = open.claim.taking == Taking::Alone;
        let numbers = if is_alone { &topic.untaken } else { &topic.all };
        let Some(&number) = numbers
            .range(open.next..)
            .next()
            .filter(|number| **number < end)
        else {
            return false;
        };
        open.next = number + 1;
        if is_alone && self.taken.contains(&number) {
            topic.untaken.remove(&number);
            return true;
        }
        match open.claim.subject.fit(&self.events[number].1) {
            Fit::Match => open.matches.push(number),
            Fit::Forbidden if open.claim.is_for_every => open.forbidden.push(number),
            _ => {}
        }
        true
    }
}

impl<S> Open<S> {
    pub(crate) fn mine(&self) -> &[usize] {
        &self.mine
    }
}
