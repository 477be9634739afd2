//! The turns of a script, and which of them are still to come.

use std::collections::{HashMap, VecDeque};

use crate::model::Turn;

/// Turns go by their position in `turns`.
#[derive(Default)]
pub(super) struct Script {
    pub turns: Vec<Turn>,
    main: Vec<usize>,
    main_used: usize,
    /// Those that are left, by the name of their rule.
    side: HashMap<String, VecDeque<usize>>,
    used: Vec<bool>,
}

impl Script {
    pub fn new(turns: Vec<Turn>) -> Self {
        let mut script = Self::default();
        turns.into_iter().for_each(|turn| script.add(turn));
        script
    }

    pub fn add(&mut self, turn: Turn) {
        let index = self.turns.len();
        match &turn.side {
            Some(rule) => self.side.entry(rule.clone()).or_default().push_back(index),
            None => self.main.push(index),
        }
        self.turns.push(turn);
        self.used.push(false);
    }

    pub fn main_turns(&self) -> usize {
        self.main.len()
    }

    pub fn next_main(&self) -> Option<usize> {
        self.main.get(self.main_used).copied()
    }

    pub fn use_main(&mut self) {
        self.used[self.main[self.main_used]] = true;
        self.main_used += 1;
    }

    pub fn use_side(&mut self, rule: &str) -> Option<usize> {
        let left = self.side.get_mut(rule)?;
        let index = *left.front()?;
        left.pop_front_if(|_| !self.turns[index].repeat);
        self.used[index] = true;
        Some(index)
    }

    /// Skips the optional turns that awaited a tool result or a retry.
    pub fn skip_optional(&mut self) {
        while let Some(&[before, next]) = self
            .main
            .get(self.main_used.saturating_sub(1)..=self.main_used)
            && self.turns[next].optional
            && (!self.turns[before].calls.is_empty() || self.turns[before].fails_once())
        {
            self.use_main();
        }
    }

    pub fn unused(&self) -> Vec<(usize, String)> {
        let turns = self.turns.iter().enumerate();
        turns
            .filter(|(index, turn)| !self.used[*index] && !turn.optional)
            .map(|(index, turn)| (index, turn.to_string()))
            .collect()
    }
}
