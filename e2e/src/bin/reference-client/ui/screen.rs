//! Draws on the main screen: finished lines scroll, and the unfinished ones below are redrawn.

use std::io::{IsTerminal, Write};

use anyhow::{Result, ensure};
use crossterm::terminal;
use unicode_width::UnicodeWidthChar;

const PASTE_ON: &str = "\x1b[?2004h";
const PASTE_OFF: &str = "\x1b[?2004l";

#[derive(Default)]
pub struct Screen {
    /// Text that has not scrolled away yet. Only its last line can be unfinished.
    output: String,
    /// The unfinished lines, as the terminal shows them.
    shown: String,
    state: &'static str,
}

impl Screen {
    pub fn open() -> Result<Self> {
        ensure!(
            std::io::stdin().is_terminal(),
            "standard input is not a terminal"
        );
        terminal::enable_raw_mode()?;
        write(PASTE_ON);
        Ok(Self::default())
    }

    pub fn clear(&mut self) {
        self.output.clear();
        self.shown.clear();
        write("\x1b[H\x1b[2J\x1b[3J");
    }

    pub fn append(&mut self, text: &str) {
        self.output += &printable(text);
    }

    pub fn end_line(&mut self) {
        if !self.output.is_empty() && !self.output.ends_with('\n') {
            self.output.push('\n');
        }
    }

    pub fn line(&mut self, text: &str) {
        self.end_line();
        self.append(text);
        self.end_line();
    }

    /// Shows the new output, then `input` on a line of its own, then `state` in the title.
    pub fn draw(&mut self, input: &str, state: &'static str) {
        let finished = self.output.rfind('\n').map_or(0, |at| at + 1);
        let mut text: String = self.output.drain(..finished).collect();
        text += &self.output;
        if !self.output.is_empty() && !input.is_empty() {
            text.push('\n');
        }
        text += &printable(input);

        let mut bytes = match text.strip_prefix(&self.shown) {
            Some(added) => added.replace('\n', "\r\n"),
            None => self.erase() + &text.replace('\n', "\r\n"),
        };
        self.shown = text.split_off(finished);
        if std::mem::replace(&mut self.state, state) != state {
            bytes += &format!("\x1b]0;reference-client: {state}\x07");
        }
        write(&bytes);
    }

    /// The width is read now because the terminal rewraps its lines when it is resized.
    fn erase(&self) -> String {
        let columns = terminal::window_size().map_or(80, |size| size.columns.max(2));
        match rows_above_cursor(&self.shown, columns.into()) {
            0 => "\r\x1b[J".to_owned(),
            rows => format!("\r\x1b[{rows}A\x1b[J"),
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        write(PASTE_OFF);
        let _ = terminal::disable_raw_mode();
    }
}

/// A terminal that has hung up is noticed by the keyboard, so errors are dropped here.
fn write(text: &str) {
    let mut out = std::io::stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

/// Servers and models must not be able to send commands to the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

fn rows_above_cursor(text: &str, columns: usize) -> usize {
    let (mut rows, mut column) = (0, 0);
    for character in text.chars() {
        let width = character.width().unwrap_or(0);
        if character == '\n' || column + width > columns {
            rows += 1;
            column = 0;
        }
        column += width;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_follow_the_wrapping_of_a_terminal() {
        assert_eq!(rows_above_cursor("abcd", 4), 0);
        assert_eq!(rows_above_cursor("abcde", 4), 1);
        assert_eq!(rows_above_cursor("abc語\nx", 4), 2);
    }

    #[test]
    fn escape_sequences_are_disarmed() {
        assert_eq!(printable("a\x1b]0;x\x07\n\u{9b}"), "a ]0;x \n ");
    }
}
