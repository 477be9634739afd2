//! What was written since the last input, whether or not it is still on the screen.
//!
//! Pieces are joined only where a reader would have seen them side by side.

use alacritty_terminal::Grid;
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};

use super::pattern::is_word_character;
use super::text_log::{TextLog, WORD_GOES_ON};

/// Between pieces that are searched apart.
const BARRIER: &str = "\n\0\n";

/// What is between the barriers. `str::split` is slow in a build for size.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let ends = memchr::memmem::find_iter(text.as_bytes(), BARRIER).chain([text.len()]);
    let mut start = 0;
    ends.map(move |end| &text[std::mem::replace(&mut start, end + BARRIER.len())..end])
}

/// What happened since the last character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Gap {
    Nothing,
    CursorMoved,
    NewLine,
    #[default]
    Unrelated,
}

#[derive(Debug, Default)]
pub(super) struct Transcript {
    pub(super) log: TextLog,
    gap: Gap,
    /// The cell after the last character.
    end: (Line, usize),
}

impl Transcript {
    pub(super) fn restart(&mut self) {
        self.log.clear();
        self.gap = Gap::Unrelated;
    }

    /// Call each of these before the grid changes.
    #[inline]
    pub(super) fn text(&mut self, text: &str, grid: &Grid<Cell>) {
        if self.gap != Gap::Nothing {
            self.bridge_gap(grid);
        }
        if grid.cursor.template.flags.contains(Flags::HIDDEN) {
            text.chars().for_each(|_| self.log.push(' '));
        } else {
            self.log.push_str(text);
        }
    }

    pub(super) fn move_in_row(&mut self, grid: &Grid<Cell>) {
        if self.gap == Gap::Nothing {
            self.end = next_cell(grid);
            if holds_word_character(grid, self.end.0, self.end.1) {
                self.log.push(WORD_GOES_ON);
            }
            self.gap = Gap::CursorMoved;
        }
    }

    pub(super) fn move_anywhere(&mut self, grid: &Grid<Cell>) {
        self.move_in_row(grid);
        if self.gap == Gap::NewLine {
            self.gap = Gap::Unrelated;
        }
    }

    pub(super) fn line_feed(&mut self, grid: &Grid<Cell>) {
        self.move_in_row(grid);
        if self.gap == Gap::CursorMoved {
            let same_row = grid.cursor.point.line == self.end.0;
            self.gap = if same_row {
                Gap::NewLine
            } else {
                Gap::Unrelated
            };
        }
    }

    pub(super) fn erase_from_cursor(&mut self, grid: &Grid<Cell>) {
        if self.gap == Gap::CursorMoved && next_cell(grid) < self.end {
            self.gap = Gap::Unrelated;
        }
    }

    pub(super) fn erase_row(&mut self, grid: &Grid<Cell>) {
        if self.gap != Gap::NewLine {
            self.disturb(grid);
        }
    }

    pub(super) fn disturb(&mut self, grid: &Grid<Cell>) {
        self.move_in_row(grid);
        self.gap = Gap::Unrelated;
    }

    fn bridge_gap(&mut self, grid: &Grid<Cell>) {
        let (line, column) = next_cell(grid);
        let blank_from = |start| (start..column).all(|at| grid[line][Column(at)].c.is_whitespace());
        let bridge = match self.gap {
            Gap::CursorMoved if (line, column) == self.end => "",
            Gap::CursorMoved
                if line == self.end.0 && column > self.end.1 && blank_from(self.end.1) =>
            {
                " "
            }
            Gap::CursorMoved if line == self.end.0 + 1 && blank_from(0) => "\n",
            Gap::NewLine if blank_from(0) => "\n",
            _ => BARRIER,
        };
        self.log.push_str(bridge);
        if bridge == BARRIER && column > 0 && holds_word_character(grid, line, column - 1) {
            self.log.push(WORD_GOES_ON);
        }
        self.gap = Gap::Nothing;
    }
}

fn next_cell(grid: &Grid<Cell>) -> (Line, usize) {
    let cursor = &grid.cursor;
    (
        cursor.point.line,
        cursor.point.column.0 + usize::from(cursor.input_needs_wrap),
    )
}

fn holds_word_character(grid: &Grid<Cell>, line: Line, column: usize) -> bool {
    column < grid.columns() && is_word_character(grid[line][Column(column)].c)
}
