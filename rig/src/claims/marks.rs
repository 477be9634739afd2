//! The places at which the test did something, from which scopes begin.

use std::collections::HashMap;

/// What the test did to a server.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    /// It let a held reply go.
    Release,
    /// The methods that begin so may answer it.
    Change(String),
    /// It let a stopped server start again, which ends nothing.
    Start,
    /// The client has to connect again.
    Restart,
}

#[derive(Default)]
pub(crate) struct Marks {
    pub launch: usize,
    pub labels: HashMap<String, usize>,
    /// Since the launch. Without a server's name, it was done to all.
    changes: Vec<(Option<String>, Cause, usize)>,
}

impl Marks {
    pub(crate) fn note_launch(&mut self, place: usize) {
        self.launch = place;
        self.changes.clear();
    }

    pub(crate) fn note_change(&mut self, server: Option<&str>, cause: Cause, place: usize) {
        self.changes.push((server.map(Into::into), cause, place));
    }

    /// The last place before `limit` at which `server`, or any server, met a cause that is answered; or else the launch.
    pub(crate) fn last_change(
        &self,
        server: Option<&str>,
        limit: usize,
        is_answered: impl Fn(&Cause) -> bool,
    ) -> usize {
        let counts = |(name, cause, place): &&(Option<String>, Cause, usize)| {
            let is_elsewhere = name
                .as_deref()
                .zip(server)
                .is_some_and(|(name, server)| name != server);
            !is_elsewhere && *place < limit && is_answered(cause)
        };
        self.changes
            .iter()
            .rfind(counts)
            .map_or(self.launch, |(.., place)| *place)
    }
}
