//! What the user's terminal gets of the client's output: only what draws.
//!
//! The rig's emulator answers every query, as it does when a case is replayed. So no query may
//! reach the real terminal, nor a mode that changes what it sends, nor a write to its clipboard.

use std::fmt::Write;

use alacritty_terminal::vte::{Params, Parser, Perform};

use crate::terminal::emulator::whole_characters;

/// The final letters of the plain sequences that move, erase, scroll and colour.
const DRAWING: &str = "@ABCDEFGHIJKLMPSTXZ`abdefgmrsu";
/// Cursor keys, origin, the mouse, bracketed paste and synchronized frames.
const MODES_USUALLY_OFF: [u16; 8] = [1, 6, 1000, 1002, 1003, 1006, 2004, 2026];
/// Wrapping, and the cursor.
const MODES_USUALLY_ON: [u16; 2] = [7, 25];
const ALTERNATE_SCREENS: [u16; 3] = [47, 1047, 1049];

pub(super) const TITLE: &str = "mcp-rig try: Ctrl+] leaves";

#[derive(Default)]
pub(super) struct Filter {
    parser: Parser,
    partial_character: Vec<u8>,
    kept: Kept,
}

#[derive(Default)]
struct Kept {
    text: String,
    alternate_screen: Option<u16>,
}

impl Filter {
    /// The result holds whole sequences only.
    pub(super) fn pass(&mut self, bytes: &[u8]) -> String {
        self.partial_character.extend_from_slice(bytes);
        let whole = whole_characters(&self.partial_character);
        self.parser
            .advance(&mut self.kept, &self.partial_character[..whole]);
        self.partial_character.drain(..whole);
        std::mem::take(&mut self.kept.text)
    }

    pub(super) fn on_alternate_screen(&self) -> bool {
        self.kept.alternate_screen.is_some()
    }

    /// Undoes every setting that was let through.
    pub(super) fn undo(&mut self) -> String {
        self.kept.reset();
        std::mem::take(&mut self.kept.text)
    }
}

impl Kept {
    fn reset(&mut self) {
        if let Some(mode) = self.alternate_screen {
            self.private_mode(mode, 'l');
        }
        // Resetting the scrolling region or the origin moves the cursor.
        self.text += "\x1b7\x1b[?6l\x1b[r\x1b8";
        for mode in MODES_USUALLY_OFF.into_iter().filter(|mode| *mode != 6) {
            self.private_mode(mode, 'l');
        }
        for mode in MODES_USUALLY_ON {
            self.private_mode(mode, 'h');
        }
        self.text += "\x1b[4l\x1b[0m\x1b[0 q\x1b>\x1b(B\x0f";
    }

    fn private_mode(&mut self, mode: u16, action: char) {
        if ALTERNATE_SCREENS.contains(&mode) {
            // Leaving a screen that it is not on would move the cursor to a place from before.
            if self.alternate_screen.is_some() == (action == 'h') {
                return;
            }
            self.alternate_screen = (action == 'h').then_some(mode);
        } else if !MODES_USUALLY_OFF.contains(&mode) && !MODES_USUALLY_ON.contains(&mode) {
            return;
        }
        let _ = write!(self.text, "\x1b[?{mode}{action}");
    }
}

impl Perform for Kept {
    fn print(&mut self, c: char) {
        self.text.extend((!c.is_control()).then_some(c));
    }

    fn execute(&mut self, byte: u8) {
        // From the bell to the shifts between character sets.
        if (0x07..=0x0f).contains(&byte) {
            self.text.push(byte.into());
        }
    }

    fn osc_dispatch(&mut self, params: &[&[u8]], _: bool) {
        if let [b"0" | b"2", pieces @ ..] = params {
            let title = String::from_utf8_lossy(&pieces.join(&b';')).replace(char::is_control, "");
            let _ = write!(self.text, "\x1b]2;{title} ({TITLE})\x07");
        }
    }

    fn csi_dispatch(&mut self, params: &Params, marks: &[u8], ignore: bool, action: char) {
        let numbers = || params.iter().map(|param| param[0]);
        let space = match (marks, action) {
            _ if ignore => return,
            (b"?", 'h' | 'l') => return numbers().for_each(|mode| self.private_mode(mode, action)),
            // This would erase what the user had in the scrollback.
            (b"", 'J') if numbers().eq([3]) => return,
            (b"", 'h' | 'l') if numbers().eq([4]) => "",
            (b"", _) if DRAWING.contains(action) => "",
            (b" ", 'q') => " ",
            _ => return,
        };
        let joined = |param: &[u16]| {
            param
                .iter()
                .map(u16::to_string)
                .collect::<Vec<_>>()
                .join(":")
        };
        let params = params.iter().map(joined).collect::<Vec<_>>().join(";");
        // The parser gives 0 for none, and `CSI 0 s` is not `CSI s` everywhere.
        let params = if params == "0" { "" } else { &params };
        let _ = write!(self.text, "\x1b[{params}{space}{action}");
    }

    fn esc_dispatch(&mut self, marks: &[u8], _: bool, byte: u8) {
        match (marks, byte) {
            (b"", b'c') => {
                self.reset();
                self.text += "\x1b[H\x1b[2J";
            }
            (b"", b'7' | b'8' | b'D' | b'E' | b'M' | b'=' | b'>') | (b"(" | b")", b'0' | b'B') => {
                self.text.push('\x1b');
                self.text
                    .extend(marks.iter().chain([&byte]).map(|it| char::from(*it)));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Byte by byte, since a read can end anywhere.
    fn passed(output: &str) -> String {
        let mut filter = Filter::default();
        output.bytes().map(|byte| filter.pass(&[byte])).collect()
    }

    #[test]
    fn what_draws_passes_unchanged() {
        let output =
            "é漢\r\n\x1b[1;38:2:1:2:3mx\x1b[m\x1b[2;3H\x1b[K\x1b7\x1b[s\x1b[?25l\x1b[5 q\x1b(0";
        assert_eq!(passed(output), output);
    }

    #[test]
    fn queries_and_what_reaches_past_the_screen_do_not() {
        for sequence in [
            "\x1b[6n",
            "\x1b[c",
            "\x1b[>q",
            "\x1b[?u",
            "\x1b[>1u",
            "\x1b[>4;2m",
            "\x1b[?2026$p",
            "\x1b[14t",
            "\x1b]11;?\x1b\\",
            "\x1b]52;c;aGk=\x07",
            "\x1bP+q544e\x1b\\",
            "\x1b_Ga=q\x1b\\",
            "\x1b[?1004;2031;2048h",
            "\x1b[3J",
            "\x1bZ",
            "\x05",
        ] {
            assert_eq!(passed(&format!("a{sequence}b")), "ab", "{sequence:?}");
        }
    }

    #[test]
    fn the_alternate_screen_is_left_only_if_it_was_entered() {
        let mut filter = Filter::default();
        assert!(!filter.undo().contains("1049"));
        filter.pass(b"\x1b[?1049h");
        assert!(filter.undo().starts_with("\x1b[?1049l"));
    }
}
