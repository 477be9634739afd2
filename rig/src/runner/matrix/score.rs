//! How one client stands against the specification.

use std::collections::BTreeMap;

use super::Table;
use crate::case::Level;
use crate::runner::Verdict;
use crate::runner::record::Cell;

pub(super) struct Score<'a> {
    /// The revision that it negotiated most often.
    pub revision: Option<&'a str>,
    /// Whether it met each case that it ran. The variants of a case count once.
    cases: BTreeMap<(Level, &'a str), bool>,
    /// The cases in which a fixture saw it break each rule. A rule that a failed MUST case shows is left out, since it
    /// may be that case's very point.
    pub violations: BTreeMap<&'a str, Vec<&'a str>>,
    /// The cases whose own point it missed, the strongest rule first.
    pub faults: Vec<(Level, &'a str, &'a Cell)>,
}

impl<'a> Score<'a> {
    pub(super) fn of(client: &str, table: &'a Table) -> Self {
        let cells =
            || (table.cases.iter()).map(|(name, row)| (name.as_str(), &row.results[client]));
        let mut score = Self {
            revision: commonest(cells().filter_map(|(_, cell)| cell.revision.as_deref())),
            cases: BTreeMap::new(),
            violations: BTreeMap::new(),
            faults: Vec::new(),
        };
        for (name, cell) in
            cells().filter(|(_, it)| matches!(it.result, Verdict::Passed | Verdict::Failed))
        {
            let level = cell.level.unwrap_or(Level::None);
            let is_met = cell.result == Verdict::Passed || cell.steps_held;
            let case = name.split_once('[').map_or(name, |(case, _)| case);
            let was_met = score.cases.entry((level, case)).or_insert(true);
            if *was_met && !is_met && !table.cases[name].exempts(cell) {
                score.faults.push((level, name, cell));
            }
            *was_met &= is_met;
            for rule in &cell.violations {
                score.violations.entry(rule).or_default().push(name);
            }
        }
        for (.., cell) in score.faults.iter().filter(|it| it.0 == Level::Must) {
            for rule in &cell.violations {
                score.violations.remove(rule.as_str());
            }
        }
        score.faults.sort_by_key(|(level, ..)| *level);
        score
    }

    /// How many it met, and of how many. Each of `violations` is one more MUST.
    pub(super) fn met(&self, level: Level) -> (usize, usize) {
        let cases = || self.cases.iter().filter(|((of, _), _)| *of == level);
        let broken = if level == Level::Must {
            self.violations.len()
        } else {
            0
        };
        (
            cases().filter(|(_, is_met)| **is_met).count(),
            cases().count() + broken,
        )
    }
}

/// The newest, if several are as common.
pub(super) fn commonest<'a>(revisions: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts = BTreeMap::<_, usize>::new();
    revisions.for_each(|revision| *counts.entry(revision).or_default() += 1);
    let most = counts.into_iter().max_by_key(|(_, count)| *count);
    most.map(|(revision, _)| revision)
}
