//! Saying what a slow step waits for, while it waits.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anstyle::AnsiColor;
use indicatif::{MultiProgress, ProgressBar};
use tokio::time::Instant;

use super::console::say_styled;
use crate::client::Onlooker;
use crate::error::{one_line, shortened};

const SILENCE: Duration = Duration::from_secs(3);
const LONGEST_GAP: Duration = Duration::from_secs(60);
const ROWS_AMONG_OTHERS: usize = 12;
const LINE_WIDTH: usize = 300;

/// Keeps the notices of a run with several trials from burying its verdicts: each is further from the last.
#[derive(Debug, Default)]
pub(super) struct Ration {
    given: u32,
    next: Option<Instant>,
}

impl Ration {
    fn grants(&mut self, now: Instant) -> bool {
        let is_due = self.next.is_none_or(|next| now >= next);
        if is_due {
            self.given += 1;
            self.next = Some(now + (SILENCE * self.given).min(LONGEST_GAP));
        }
        is_due
    }
}

/// A trial is shown as running until this is dropped.
#[derive(Debug)]
pub(super) struct Running {
    pub name: String,
    pub lines: MultiProgress,
    pub line: ProgressBar,
    /// `None` if it is the run's only trial.
    pub ration: Option<Arc<Mutex<Ration>>>,
    /// A known failure's wait is no news.
    pub is_expected_to_wait: bool,
    pub stage: Mutex<Stage>,
}

#[derive(Debug)]
pub(super) struct Stage {
    name: String,
    next_look: Option<Instant>,
    is_shown: bool,
}

impl Stage {
    pub(super) fn new(name: String) -> Self {
        Self {
            name,
            next_look: Some(Instant::now() + SILENCE),
            is_shown: false,
        }
    }
}

fn locked<T>(value: &Mutex<T>) -> MutexGuard<'_, T> {
    value.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Onlooker for Running {
    fn begins(&self, stage: String) {
        if std::mem::replace(&mut *locked(&self.stage), Stage::new(stage)).is_shown {
            self.line.set_message(self.name.clone());
        }
    }

    fn next_look(&self) -> Option<Instant> {
        locked(&self.stage).next_look
    }

    fn sees(&self, awaited: &str, screens: &str) {
        let (mut stage, now) = (locked(&self.stage), Instant::now());
        let awaited = shortened(&one_line(awaited), LINE_WIDTH);
        let heading = format!("{}: {} is waiting for {awaited}", self.name, stage.name);
        self.line.set_message(heading.clone());
        stage.is_shown = true;
        if self.is_expected_to_wait || self.ration.iter().any(|it| !locked(it).grants(now)) {
            stage.next_look = Some(now + SILENCE);
            return;
        }
        stage.next_look = None;
        let mut rows: Vec<_> = screens.lines().collect();
        if self.ration.is_some() {
            rows.retain(|row| row.trim() != "|");
            if rows.len() > ROWS_AMONG_OTHERS + 1 {
                rows.splice(1..rows.len() - ROWS_AMONG_OTHERS, ["  ..."]);
            }
        }
        let text = format!(" {heading}\n{}", rows.join("\n"));
        let style = AnsiColor::Yellow.on_default().bold();
        self.lines.suspend(|| say_styled(style, "WAIT ", &text));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_get_rarer_but_never_stop() {
        let (mut ration, began) = (Ration::default(), Instant::now());
        let seconds = (0..3600).filter(|it| ration.grants(began + Duration::from_secs(*it)));
        let seconds: Vec<_> = seconds.collect();
        assert_eq!(seconds[..4], [0, 3, 9, 18]);
        assert_eq!(seconds[seconds.len() - 1] - seconds[seconds.len() - 2], 60);
    }
}
