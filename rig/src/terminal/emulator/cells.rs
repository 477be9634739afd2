//! The visible cells: their places and styles, the cursor, and the mouse modes.

mod mouse;
mod text;

use std::fmt;

use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::Line;
use alacritty_terminal::term::TermMode;
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::vte::ansi::Color;

pub(crate) use self::mouse::Button;
pub(crate) use self::text::{Glyph, PlacedText, comparable};
use super::{Emulator, default_colour};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Colour {
    #[default]
    Default,
    /// 0 to 15 are the named colours, however the program chose them.
    Indexed(u8),
    Rgb(u8, u8, u8),
}

impl Colour {
    /// In xterm's palette. `Default` has none.
    pub(crate) fn rgb(self) -> Option<[u8; 3]> {
        match self {
            Self::Default => None,
            Self::Indexed(index) => {
                let colour = default_colour(index.into());
                Some([colour.r, colour.g, colour.b])
            }
            Self::Rgb(r, g, b) => Some([r, g, b]),
        }
    }

    fn of(colour: Color) -> Self {
        match colour {
            Color::Spec(rgb) => Self::Rgb(rgb.r, rgb.g, rgb.b),
            Color::Indexed(index) => Self::Indexed(index),
            Color::Named(name) => u8::try_from(name as usize).map_or(Self::Default, Self::Indexed),
        }
    }
}

/// As the program set it: `inverse` has not swapped the colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub foreground: Colour,
    pub background: Colour,
    pub bold: bool,
    pub dim: bool,
    pub italic: bool,
    pub underline: bool,
    pub inverse: bool,
    pub strike: bool,
    pub concealed: bool,
}

impl Style {
    fn of(cell: &Cell) -> Self {
        Self {
            foreground: Colour::of(cell.fg),
            background: Colour::of(cell.bg),
            bold: cell.flags.contains(Flags::BOLD),
            dim: cell.flags.contains(Flags::DIM),
            italic: cell.flags.contains(Flags::ITALIC),
            underline: cell.flags.intersects(Flags::ALL_UNDERLINES),
            inverse: cell.flags.contains(Flags::INVERSE),
            strike: cell.flags.contains(Flags::STRIKEOUT),
            concealed: cell.flags.contains(Flags::HIDDEN),
        }
    }
}

/// Neighbouring cells of one style. A character that is wide or has combining marks is a run by
/// itself, so in any other run each character is one column.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    /// Concealed text is here too.
    pub text: String,
    pub style: Style,
    /// Counted from 0.
    pub column: usize,
    /// In columns.
    pub width: usize,
}

/// Counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cursor {
    pub row: usize,
    pub column: usize,
    pub visible: bool,
}

/// A cell, counted from 0. It is shown to people counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub row: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

impl Emulator {
    /// Every visible row, without the unstyled blanks at its end.
    pub(crate) fn styled_rows(&self) -> Vec<Vec<Run>> {
        (0..self.canvas.term.screen_lines())
            .map(|row| self.styled_row(row))
            .collect()
    }

    fn styled_row(&self, row: usize) -> Vec<Run> {
        let cells = self.cells(row);
        let is_unused = |cell: &Cell| {
            cell.c == ' ' && cell.zerowidth().is_none() && Style::of(cell) == Style::default()
        };
        let used = cells.iter().rposition(|cell| !is_unused(cell));
        let mut runs: Vec<Run> = Vec::new();
        let mut last_is_plain = false;
        for (column, cell) in cells[..used.map_or(0, |last| last + 1)].iter().enumerate() {
            if cell.flags.contains(Flags::WIDE_CHAR_SPACER) {
                continue;
            }
            let (style, width) = (Style::of(cell), width(cell));
            let is_plain = width == 1 && cell.zerowidth().is_none_or(<[char]>::is_empty);
            match runs.last_mut() {
                Some(run) if is_plain && last_is_plain && run.style == style => {
                    run.text.extend(characters(cell));
                    run.width += 1;
                }
                _ => runs.push(Run {
                    text: characters(cell).collect(),
                    style,
                    column,
                    width,
                }),
            }
            last_is_plain = is_plain;
        }
        runs
    }

    pub(crate) fn cursor(&self) -> Cursor {
        let point = self.canvas.term.grid().cursor.point;
        Cursor {
            row: point.line.0 as usize,
            column: point.column.0,
            visible: self.canvas.term.mode().contains(TermMode::SHOW_CURSOR),
        }
    }

    fn cells(&self, row: usize) -> &[Cell] {
        &self.canvas.term.grid()[Line(row as i32)][..]
    }
}

fn width(cell: &Cell) -> usize {
    1 + usize::from(cell.flags.contains(Flags::WIDE_CHAR))
}

fn characters(cell: &Cell) -> impl Iterator<Item = char> {
    let base = if cell.c == '\t' { ' ' } else { cell.c };
    std::iter::once(base).chain(cell.zerowidth().unwrap_or_default().iter().copied())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terminal::Size;

    fn showing(output: &str) -> Emulator {
        let mut emulator = Emulator::new(Size { cols: 12, rows: 3 });
        emulator.feed(output.as_bytes());
        emulator
    }

    #[test]
    fn runs_break_at_styles_and_at_unusual_characters() {
        let rows = showing("a\x1b[1;31mbc\x1b[0;48;2;1;2;3m日e\u{301}f \x1b[m ").styled_rows();
        let places: Vec<_> = rows[0]
            .iter()
            .map(|run| (&*run.text, run.column, run.width))
            .collect();
        assert_eq!(
            places,
            [
                ("a", 0, 1),
                ("bc", 1, 2),
                ("日", 3, 2),
                ("e\u{301}", 5, 1),
                ("f ", 6, 2)
            ]
        );
        assert_eq!(rows[0][0].style, Style::default());
        assert!(rows[0][1].style.bold);
        assert_eq!(rows[0][1].style.foreground, Colour::Indexed(1));
        assert_eq!(rows[0][2].style.background, Colour::Rgb(1, 2, 3));
        assert_eq!(rows[1..], [[], []]);
    }

    #[test]
    fn the_cursor_has_a_place_and_can_hide() {
        let cursor = showing("\x1b[2;5H\x1b[?25l").cursor();
        assert_eq!((cursor.row, cursor.column, cursor.visible), (1, 4, false));
    }
}
