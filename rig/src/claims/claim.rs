//! What one claim says.

use std::hash::Hash;

/// What a claim is about.
pub(crate) trait Subject {
    type Event;
    /// Events are filed under these, so that a claim need not look at the others.
    type Topic: Eq + Hash;

    fn topic(&self) -> Self::Topic;
    fn fit(&self, event: &Self::Event) -> Fit;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fit {
    Match,
    /// It is the kind of event that is meant, and has what the subject rules out.
    Forbidden,
    Other,
}

/// From the shorter to the longer.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Span {
    Turn,
    Launch,
    Case,
}

#[derive(Clone, Debug)]
pub(crate) struct Scope<S> {
    /// The place at which it begins.
    pub from: usize,
    /// The last of the matches must come from here on, since it answers what was done here.
    pub answers: usize,
    /// It begins only after the first match of each of these, one after the other.
    pub after: Vec<S>,
    /// It ends with the span in which the claim is met.
    pub until: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Taking {
    Nothing,
    /// It takes the events that meet it, which excuses them before other claims. Others can match them too.
    Shared,
    /// Likewise, and those that others take do not count for it.
    Alone,
}

#[derive(Clone, Debug)]
pub(crate) struct Claim<S> {
    pub subject: S,
    pub scope: Scope<S>,
    pub(super) least: usize,
    pub(super) most: Option<usize>,
    pub(super) is_for_every: bool,
    pub(super) taking: Taking,
    /// With the place from which it may come.
    pub(super) witness: Option<(usize, S)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Breach {
    /// With the first event that is one too many.
    TooMany {
        count: usize,
        extra: usize,
    },
    Forbidden(usize),
    /// The scope never began: this one of its anchors did not come.
    NoAnchor(usize),
    NoWitness,
}

impl<S> Scope<S> {
    /// To the end of the launch.
    pub(crate) fn since(from: usize) -> Self {
        Self {
            from,
            answers: from,
            after: Vec::new(),
            until: Span::Launch,
        }
    }
}

impl<S> Claim<S> {
    pub(crate) fn count(subject: S, scope: Scope<S>, least: usize, most: Option<usize>) -> Self {
        Self {
            subject,
            scope,
            least,
            most,
            is_for_every: false,
            taking: Taking::Nothing,
            witness: None,
        }
    }

    pub(crate) fn some(subject: S, scope: Scope<S>) -> Self {
        Self::count(subject, scope, 1, None)
    }

    pub(crate) fn none(subject: S, scope: Scope<S>) -> Self {
        Self::count(subject, scope, 0, Some(0))
    }

    /// Also, no event in the scope may be [forbidden](Fit::Forbidden), unless another claim takes it.
    pub(crate) fn for_every(mut self, is_for_every: bool) -> Self {
        self.is_for_every = is_for_every;
        self
    }

    pub(crate) fn taking_alone(mut self) -> Self {
        self.taking = Taking::Alone;
        self
    }

    pub(crate) fn taking_shared(mut self) -> Self {
        self.taking = Taking::Shared;
        self
    }

    /// It holds only if `witness` matches between `from` and the end of the scope.
    pub(crate) fn witnessed_by(mut self, witness: S, from: usize) -> Self {
        self.witness = Some((from, witness));
        self
    }

    /// Whether events that come after it was met can still break it.
    pub(crate) fn is_standing(&self) -> bool {
        self.most.is_some() || self.is_for_every
    }
}
