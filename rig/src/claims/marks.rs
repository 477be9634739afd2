//! The places at which the test did something, from which scopes begin.

use std::collections::HashMap;

/// What the test did to a server. Each kind asks more of the client than the one before.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Cause {
    /// It let a held reply go.
    Release,
    Change,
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

    /// The last place before `limit` at which `server`, or any server, met at least this cause; or else the launch.
    pub(crate) fn last_change(&self, server: Option<&str>, least: Cause, limit: usize) -> usize {
        let counts = |(name, cause, place): &&(Option<String>, Cause, usize)| {
            let is_elsewhere = name
                .as_deref()
                .zip(server)
                .is_some_and(|(name, server)| name != server);
            !is_elsewhere && *cause >= least && *place < limit
        };
        self.changes
            .iter()
            .rfind(counts)
            .map_or(self.launch, |(.., place)| *place)
    }
}
