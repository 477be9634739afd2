//! Switchable faults, which prove that the gateway suite can catch them.

use std::sync::OnceLock;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Bug {
    NoServerInfo,
    NeedsAServer,
    DropsSchemas,
    DropsStructuredContent,
    NoNamespaces,
    MergesSimilarNames,
    RoutesToTheFirst,
    StartsEagerly,
    FirstPageOnly,
    KeepsChangesToItself,
    ListsNoServers,
    IgnoresAdd,
    IgnoresRemove,
    OneFailureHidesAll,
    SilentAfterCrash,
    HidesErrors,
    NoTimeout,
    OneCallAtATime,
    DropsCancellation,
    UnknownToolSucceeds,
    SilentOnUnknownMethod,
    DiesOnBadJson,
    AlwaysHealthy,
    NeverReconnects,
    ConnectsForEachCall,
    LogsToStdout,
    OutlivesItsClient,
}

static ON: OnceLock<Vec<Bug>> = OnceLock::new();

pub fn switch_on(bugs: Vec<Bug>) {
    let _ = ON.set(bugs);
}

impl Bug {
    pub fn is_on(self) -> bool {
        ON.get().is_some_and(|bugs| bugs.contains(&self))
    }
}
