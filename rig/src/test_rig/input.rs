//! Keys, pastes, resizes and signals.

use std::time::Duration;

use super::TestRig;
use super::model::Phase;
use super::wait::{Look, Watch};
use crate::Text;
use crate::error::{Error, Exit, Result, signal_number};
use crate::terminal::{Key, KeyModes, Size};

/// These end no program, so a crash after one is still a crash.
const HARMLESS_SIGNALS: [i32; 8] = [
    libc::SIGCHLD,
    libc::SIGCONT,
    libc::SIGSTOP,
    libc::SIGTSTP,
    libc::SIGTTIN,
    libc::SIGTTOU,
    libc::SIGURG,
    libc::SIGWINCH,
];

/// The kernel silently drops the rest of a longer line, unless the program reads raw keys.
const LONGEST_BUFFERED_LINE: usize = if cfg!(target_os = "linux") {
    4095
} else {
    1023
};

/// How much of the end of a line must show. All of it might be wrapped inside a frame.
const ECHO_TAIL: usize = 12;

#[derive(Default)]
pub(super) struct Typing {
    /// Since the last Enter or other control key.
    line: String,
    /// How long the line is in the kernel's buffer.
    buffered: usize,
    /// The screen before the line was begun.
    screen_before: String,
    /// Everything typed or pasted so far.
    pub history: String,
}

impl TestRig {
    /// Types key by key. `"\r"` is Enter, with the pause that the profile needs before it.
    pub async fn r#type(&mut self, text: &str) -> Result {
        self.begin_input()?;
        for (index, c) in text.chars().enumerate() {
            if index > 0 {
                self.pause(self.keys.gap + self.key_jitter.draw().unwrap_or_default())
                    .await;
            }
            self.send_key(&Key::character(c)).await?;
        }
        Ok(())
    }

    /// The same as [`r#type`](Self::r#type).
    pub async fn type_text(&mut self, text: &str) -> Result {
        self.r#type(text).await
    }

    /// Sends the text at once, bracketed if the program asked for that.
    pub async fn paste(&mut self, text: &str) -> Result {
        self.begin_input()?;
        self.note_text(text)?;
        // A terminal pastes a line break as Enter's code.
        let text = text.replace("\r\n", "\r").replace('\n', "\r");
        let bracketed = self.terminal.state().emulator.bracketed_paste();
        self.send(&if bracketed {
            format!("\x1b[200~{text}\x1b[201~")
        } else {
            text
        })
        .await
    }

    /// Presses a named key, such as `enter`, `ctrl+c` or `up`, encoded for the terminal's modes.
    pub async fn press(&mut self, key: &str) -> Result {
        self.press_key(&key.parse().map_err(Error::invalid)?).await
    }

    pub(crate) async fn press_key(&mut self, key: &Key) -> Result {
        self.key_jitter.pause().await;
        self.begin_input()?;
        self.send_key(key).await
    }

    /// Changes the terminal's size.
    pub async fn resize(&mut self, cols: u16, rows: u16) -> Result {
        let size = Size::new(cols, rows).map_err(Error::invalid)?;
        self.begin_input()?;
        self.terminal.resize(size);
        self.supervisor.resize(cols, rows)
    }

    /// Sends the signal of this name, such as `TERM`, to the client's own process.
    pub async fn signal(&mut self, name: &str) -> Result {
        let number = signal_number(name).map_err(Error::invalid)?;
        self.begin_input()?;
        self.end_is_expected |= !HARMLESS_SIGNALS.contains(&number);
        self.signals_meant.push(number);
        self.supervisor.signal(number)
    }

    /// Kills the client if it still runs, and returns how it ended. Its children end with the rig.
    pub async fn kill(&mut self) -> Result<Exit> {
        self.end_is_expected = true;
        self.signals_meant.push(libc::SIGKILL);
        self.supervisor.signal(libc::SIGKILL)?;
        let look = || self.exit().map_or(Look::NotYet, Look::Found);
        self.wait_for(
            "the killed program to end",
            Watch::Aftermath,
            self.wait,
            look,
        )
        .await
    }

    pub(super) fn begin_input(&mut self) -> Result {
        self.check_health()?;
        if let Some(exit) = self.exit() {
            return Err(self.failure(format!(
                "the program had ended with {exit}, so it takes no input"
            )));
        }
        self.check_standing()?;
        self.mark_input();
        self.conversation.note_input(self.journal.len());
        Ok(())
    }

    pub(super) fn mark_input(&mut self) {
        self.terminal.mark_input();
        self.witnessed.new.clear();
    }

    async fn send_key(&mut self, key: &Key) -> Result {
        let modes = {
            let state = self.terminal.state();
            KeyModes {
                application_cursor_keys: state.emulator.application_cursor_keys(),
                reports_focus: state.emulator.reports_focus(),
            }
        };
        let code = key.encode(modes);
        if code == "\r" && !self.typing.line.is_empty() {
            self.let_line_settle().await?;
            self.mark_input();
            let may_be_prompt = self.profile.as_ref().is_some_and(|it| it.supports("model"))
                && !self.typing.line.starts_with('/');
            if may_be_prompt && matches!(self.phase(), Phase::NoRequest | Phase::Answered) {
                self.conversation.typed_prompt = Some(self.journal.len());
            }
        }
        if code == "\x1b" || code == "\x03" {
            self.conversation.interruption = Some(self.journal.len());
        }
        if code.starts_with(char::is_control) {
            self.typing.line.clear();
            self.typing.buffered = 0;
            self.typing.history.push('\n');
        } else {
            self.note_text(&code)?;
        }
        self.send(&code).await?;
        if code == "\x1b" {
            self.pause(self.keys.after_escape).await;
        }
        Ok(())
    }

    /// Some clients take an Enter that closely follows text for a part of a paste. They time the
    /// keys as they read them, so the pause starts when the text shows.
    async fn let_line_settle(&mut self) -> Result {
        let line = self.typing.line.lines().last().unwrap_or_default();
        let tail: String = line
            .chars()
            .skip(line.chars().count().saturating_sub(ECHO_TAIL))
            .collect();
        if let Ok(pattern) = Text::new(tail).compile()
            && self.keys.echo > Duration::ZERO
        {
            let before = pattern.count(&self.typing.screen_before);
            let look =
                || Look::when(pattern.count(&self.terminal.state().emulator.screen()) > before);
            // Not all text is echoed: a password, or a long paste that shows as a label.
            let _ = self
                .wait_for("the echo", Watch::Terminal, self.keys.echo, look)
                .await;
        }
        self.pause(self.keys.before_enter).await;
        Ok(())
    }

    fn note_text(&mut self, text: &str) -> Result {
        if self.typing.line.is_empty() {
            self.typing.screen_before = self
                .terminal
                .state()
                .emulator
                .screen_at_last_input()
                .to_owned();
        }
        self.typing.line += text;
        self.typing.history += text;
        for (index, piece) in text.split(['\r', '\n']).enumerate() {
            self.typing.buffered = piece.len() + if index == 0 { self.typing.buffered } else { 0 };
            if self.typing.buffered > LONGEST_BUFFERED_LINE && self.terminal.is_line_buffered() {
                return Err(self.failure(format!(
                    "the program is not reading raw keys, so the terminal would cut this line at \
                     {LONGEST_BUFFERED_LINE} bytes"
                )));
            }
        }
        Ok(())
    }

    pub(super) async fn send(&mut self, input: &(impl AsRef<[u8]> + Sync)) -> Result {
        self.terminal.send(input.as_ref());
        let look = || Look::when(!self.terminal.state().has_unwritten());
        self.wait_for(
            "the program to read its input",
            Watch::Terminal,
            self.wait,
            look,
        )
        .await
    }
}
