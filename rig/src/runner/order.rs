//! Long trials start first, so that none is left to run alone at the end.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

use indexmap::IndexMap;

use super::{KnownFailures, Outcome, Trial};
use crate::sandbox::cache;

/// A shorter trial can start at any time.
const LONG: Duration = Duration::from_secs(1);
const MOST_REMEMBERED: usize = 10_000;

/// The milliseconds that trials last took, the newest last. Without the file, only time is lost.
#[derive(Default)]
pub(super) struct Durations(IndexMap<String, u64>);

impl Durations {
    pub(super) fn load() -> Self {
        let read = || serde_json::from_slice(&std::fs::read(file()?).ok()?).ok();
        Self(read().unwrap_or_default())
    }

    /// The places of the trials. One that has not run before is judged by its case.
    pub(super) fn longest_first(&self, trials: &[Trial], known: &KnownFailures) -> Vec<usize> {
        let expected = |trial: &Trial| {
            let may_fail = trial.is_disputed() || known.get(trial).is_some();
            let usual_wait = trial.client.as_ref().and_then(|it| it.wait());
            match self.0.get(&key(trial)) {
                _ if trial.skip.is_some() => Duration::ZERO,
                Some(ms) => Duration::from_millis(*ms),
                None => trial.case.guess_duration(may_fail, usual_wait),
            }
        };
        let mut order: Vec<_> = (0..trials.len()).collect();
        order.sort_by_cached_key(|index| Reverse(expected(&trials[*index])));
        order
    }

    pub(super) fn save(trials: &[Trial], outcomes: &[Outcome]) -> Option<()> {
        // A run of short trials leaves nothing behind.
        outcomes.iter().find(|it| it.duration >= LONG)?;
        let Self(mut all) = Self::load();
        let played = trials.iter().zip(outcomes).filter(|it| it.0.skip.is_none());
        let new: IndexMap<_, _> = played
            .map(|(trial, outcome)| (key(trial), outcome.duration.as_millis() as u64))
            .collect();
        all.retain(|key, _| !new.contains_key(key));
        all.extend(new);
        all.drain(..all.len().saturating_sub(MOST_REMEMBERED));
        let file = file()?;
        std::fs::create_dir_all(file.parent()?).ok()?;
        let draft = tempfile::NamedTempFile::new_in(file.parent()?).ok()?;
        std::fs::write(&draft, serde_json::to_vec(&all).ok()?).ok()?;
        draft.persist(file).ok().map(drop)
    }
}

fn key(trial: &Trial) -> String {
    trial.mode.qualify(&trial.id())
}

fn file() -> Option<PathBuf> {
    Some(cache::store()?.join("durations.json"))
}
