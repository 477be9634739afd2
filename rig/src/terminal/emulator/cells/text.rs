//! The visible text, with the way back from a match in it to the cells.

use std::ops::Range;

use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::term::cell::{Cell, Flags};
use unicode_normalization::UnicodeNormalization;

use super::{Emulator, Place, Style, characters};

/// A character that is not blank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub place: Place,
    pub style: Style,
    /// In the text.
    offset: usize,
}

/// Rows that the terminal wrapped are one line.
#[derive(Default)]
pub(crate) struct PlacedText {
    pub text: String,
    glyphs: Vec<Glyph>,
}

impl PlacedText {
    pub(crate) fn glyphs(&self, bytes: Range<usize>) -> &[Glyph] {
        let index = |at| self.glyphs.partition_point(|glyph| glyph.offset < at);
        &self.glyphs[index(bytes.start)..index(bytes.end)]
    }

    fn push(&mut self, row: usize, cells: &[Cell], with_concealed: bool) {
        for (column, cell) in cells.iter().enumerate() {
            let spacers = Flags::WIDE_CHAR_SPACER | Flags::LEADING_WIDE_CHAR_SPACER;
            let style = Style::of(cell);
            if cell.flags.intersects(spacers) {
                continue;
            } else if cell.c.is_whitespace() || style.concealed && !with_concealed {
                self.text.push(' ');
            } else {
                self.glyphs.push(Glyph {
                    place: Place { row, column },
                    style,
                    offset: self.text.len(),
                });
                self.text.extend(comparable(characters(cell)));
            }
        }
    }
}

/// Composed, and without the selectors that choose between the text and the emoji look of a symbol.
pub(crate) fn comparable(text: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    text.nfc().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'))
}

impl Emulator {
    pub(crate) fn placed_text(&self, with_concealed: bool) -> PlacedText {
        let mut placed = PlacedText::default();
        for row in 0..self.canvas.term.screen_lines() {
            placed.push(row, self.cells(row), with_concealed);
            if !self.wraps(row) {
                placed
                    .text
                    .truncate(placed.text.trim_end_matches(' ').len());
                placed.text.push('\n');
            }
        }
        placed
    }

    /// The cursor's line up to the cursor, with every blank.
    pub(crate) fn text_before_cursor(&self) -> String {
        let cursor = self.cursor();
        let wrapped = (0..cursor.row).rev().take_while(|row| self.wraps(*row));
        let mut placed = PlacedText::default();
        for row in wrapped.last().unwrap_or(cursor.row)..cursor.row {
            placed.push(row, self.cells(row), false);
        }
        // After a character in the last column, the cursor waits on top of it.
        let end = cursor.column + usize::from(self.canvas.term.grid().cursor.input_needs_wrap);
        placed.push(cursor.row, &self.cells(cursor.row)[..end], false);
        placed.text
    }

    pub(crate) fn has_place(&self, place: Place) -> bool {
        place.row < self.canvas.term.screen_lines() && place.column < self.canvas.term.columns()
    }

    fn wraps(&self, row: usize) -> bool {
        let last = self.cells(row).last();
        last.is_some_and(|cell| cell.flags.contains(Flags::WRAPLINE))
    }
}
