//! Expectations about the terminal and the program's end.

mod steady;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use super::Client;
use super::wait::{Look, Watch};
use crate::error::{Error, Result};
use crate::terminal::{Emulator, Found, Pattern, SearchProgress, Text};

/// What earlier expectations saw.
#[derive(Default)]
pub(super) struct Witnessed {
    /// When the last one held.
    screen: String,
    /// The texts that were expected and shown, and have not been seen to go.
    texts: Vec<String>,
    /// The new occurrences that were taken since the last input.
    pub new: Vec<String>,
    /// The files of the snapshots so far.
    pub snapshots: HashSet<PathBuf>,
}

impl Client {
    pub(crate) async fn expect_text(&mut self, text: impl Into<Text>) -> Result {
        let text = text.into();
        let mut progress = SearchProgress::default();
        self.expect_shown(&text, |emulator, pattern| {
            emulator.find(pattern, &mut progress)
        })
        .await
    }

    pub(crate) async fn expect_screen(&mut self, text: impl Into<Text>) -> Result {
        self.expect_shown(&text.into(), |emulator, pattern| {
            pattern.find(&emulator.screen())
        })
        .await
    }

    async fn expect_shown(
        &mut self,
        text: &Text,
        mut find: impl FnMut(&Emulator, &Pattern) -> Option<Found>,
    ) -> Result {
        let pattern = text.compile()?;
        let taken = self
            .witnessed
            .new
            .iter()
            .filter(|it| *it == text.source())
            .count();
        let mut found = None;
        let look = || {
            let emulator = &self.terminal.state().emulator;
            found = find(emulator, &pattern).or(found.filter(|_| text.new));
            match found.filter(|_| !text.new || emulator.count_new(&pattern) > taken) {
                Some(found) => Look::Found((found, emulator.screen())),
                None => Look::NotYet,
            }
        };
        let what = std::fmt::from_fn(|f| {
            write!(
                f,
                "{}{text}",
                if text.new { "a new occurrence of " } else { "" }
            )
        });
        let (found, screen) = self
            .wait_for(what, Watch::Terminal, self.wait_of(text), look)
            .await?;
        self.witnessed.screen = screen;
        self.witnessed.texts.push(text.source().into());
        self.witnessed
            .new
            .extend(text.new.then(|| text.source().into()));
        self.note_match(text, found);
        self.note_answer_seen(&pattern);
        if pattern.is_in(&self.typing.history) {
            self.world.warn(format!("{text} could be met by the echo of what was typed; expect text that was never typed"));
        }
        Ok(())
    }

    pub(crate) async fn expect_gone(&mut self, text: impl Into<Text>) -> Result {
        let text = text.into();
        let pattern = refuse_new(&text)?.compile()?;
        let wait = self.wait_of(&text);
        let mut progress = SearchProgress::default();
        let is_this = |seen: &String| !seen.is_empty() && seen == text.source();
        let was_shown = || {
            let emulator = &self.terminal.state().emulator;
            let screens = [
                &self.witnessed.screen,
                emulator.screen_at_last_input(),
                &emulator.screen(),
            ];
            let found = screens
                .iter()
                .filter_map(|screen| pattern.find(screen))
                .max();
            let expected = self
                .witnessed
                .texts
                .iter()
                .any(is_this)
                .then_some(Found::AsWords);
            found
                .or(expected)
                .or_else(|| emulator.find_written(&pattern, &mut progress))
                .map_or(Look::NotYet, Look::Found)
        };
        let found = self
            .wait_for(
                format!("{text} to show, so that it can go"),
                Watch::Terminal,
                wait,
                was_shown,
            )
            .await?;
        let is_gone = |emulator: &Emulator| !pattern.is_in(&emulator.screen());
        self.wait_until_stable(format!("{text} to go"), wait, self.redraw_time(), is_gone)
            .await?;
        self.witness_screen();
        self.witnessed.texts.retain(|seen| !is_this(seen));
        self.note_match(&text, found);
        Ok(())
    }

    pub(crate) fn note_match(&self, text: &Text, found: Found) {
        if found == Found::InsideWord {
            self.world.warn(format!(
                "{text} matched only inside a longer word; `word: true` rejects that"
            ));
        }
    }

    /// Lets a later `expect_gone` know what was on the screen.
    pub(super) fn witness_screen(&mut self) {
        self.witnessed.screen = self.terminal.state().emulator.screen();
    }

    pub(crate) async fn expect_no_text(&mut self, text: impl Into<Text>) -> Result {
        let text = text.into();
        let pattern = text.compile()?;
        self.prepare_absence(self.wait_of(&text)).await?;
        self.uphold(move |client| {
            let emulator = &client.terminal.drained().emulator;
            let is_there = match text.new {
                true => emulator.count_new(&pattern) > 0,
                false => emulator.find(&pattern, &mut SearchProgress::default()).is_some(),
            };
            if is_there {
                return Some(format!("{text} is there, and should not be"));
            }
            (emulator.has_dropped_text(text.new)).then(|| {
                format!("{text} may have been there: the program wrote over 8 MiB, and the oldest of it was dropped")
            })
        })
    }

    pub(crate) async fn expect_title(&mut self, text: impl Into<Text>) -> Result {
        let text = text.into();
        let pattern = refuse_new(&text)?.compile()?;
        let look = || {
            pattern
                .find(self.terminal.state().emulator.title())
                .map_or(Look::NotYet, Look::Found)
        };
        let found = self
            .wait_for(
                format!("{text} in the title"),
                Watch::Terminal,
                self.wait_of(&text),
                look,
            )
            .await?;
        self.note_match(&text, found);
        Ok(())
    }

    fn wait_of(&self, text: &Text) -> Duration {
        text.wait.unwrap_or(self.setup.wait)
    }
}

fn refuse_new(text: &Text) -> Result<&Text> {
    if text.new {
        Err(Error::invalid("a new occurrence cannot be asked for here"))
    } else {
        Ok(text)
    }
}
