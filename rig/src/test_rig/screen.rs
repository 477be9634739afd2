//! Expectations about the terminal and the program's end.

mod steady;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use super::TestRig;
use super::finish::Standing;
use super::wait::{Look, Watch};
use crate::error::{Error, Exit, Result};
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

impl TestRig {
    /// Waits until the text is on the screen or in its scrollback, or was written since the last input.
    pub async fn expect_text(&mut self, text: impl Into<Text>) -> Result {
        let text = text.into();
        let mut progress = SearchProgress::default();
        self.expect_shown(&text, |emulator, pattern| {
            emulator.find(pattern, &mut progress)
        })
        .await
    }

    /// Waits until the text is visible.
    pub async fn expect_screen(&mut self, text: impl Into<Text>) -> Result {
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
        if pattern.is_in(&self.typing.history) {
            self.warn(format!("{text} could be met by the echo of what was typed; expect text that was never typed"));
        }
        Ok(())
    }

    /// Waits until the text has been shown and is no longer visible.
    pub async fn expect_gone(&mut self, text: impl Into<Text>) -> Result {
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

    pub(super) fn note_match(&mut self, text: &Text, found: Found) {
        if found == Found::InsideWord {
            self.warn(format!(
                "{text} matched only inside a longer word; `word: true` rejects that"
            ));
        }
    }

    /// Lets a later `expect_gone` know what was on the screen.
    pub(super) fn witness_screen(&mut self) {
        self.witnessed.screen = self.terminal.state().emulator.screen();
    }

    /// Fails if the text is there, in the sense of [`expect_text`](Self::expect_text), at the end of
    /// the turn. The next input, or else [`finish`](Self::finish), judges it again.
    ///
    /// Outside a turn it looks at once, so first expect something that shows that the output is complete.
    pub async fn expect_no_text(&mut self, text: impl Into<Text>) -> Result {
        let text = text.into();
        text.compile()?;
        self.wait_for_turn_end(self.wait_of(&text)).await?;
        self.uphold(Standing::no_text(text, self))
    }

    /// Waits until the window's title has the text in it.
    pub async fn expect_title(&mut self, text: impl Into<Text>) -> Result {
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

    /// Waits for the program to end in this way. An earlier end counts too.
    pub async fn expect_exit(&mut self, exit: impl Into<Exit>) -> Result {
        self.expect_exit_within(exit, self.exit_wait).await
    }

    /// As [`expect_exit`](Self::expect_exit), with another wait.
    pub async fn expect_exit_within(&mut self, exit: impl Into<Exit>, wait: Duration) -> Result {
        let expected = exit.into();
        if let Exit::Signal(number) = expected {
            self.signals_meant.push(number);
        }
        self.end_is_expected = true;
        let look = || match self.exit() {
            Some(exit) if exit != expected => Look::Never(format!("the program ended with {exit}")),
            exit => Look::when(exit.is_some()),
        };
        self.wait_for(expected, Watch::Aftermath, wait, look).await
    }

    /// Waits until the client has ended and no process that it started is left, servers included.
    pub async fn expect_no_survivors(&mut self) -> Result {
        self.end_is_expected = true;
        let look = || {
            let none_adopted = self.terminal.state().no_process_left;
            // Where orphans cannot be adopted, a living server still holds its connection.
            Look::when(none_adopted && self.open_connections() == 0)
        };
        let waited = self
            .wait_for("every process to end", Watch::Aftermath, self.wait, look)
            .await;
        waited.map_err(|error| {
            self.with_details(
                error,
                "still running",
                self.supervisor.processes().unwrap_or_default(),
            )
        })
    }

    fn wait_of(&self, text: &Text) -> Duration {
        text.wait.unwrap_or(self.wait)
    }
}

fn refuse_new(text: &Text) -> Result<&Text> {
    if text.new {
        Err(Error::invalid("a new occurrence cannot be asked for here"))
    } else {
        Ok(text)
    }
}
