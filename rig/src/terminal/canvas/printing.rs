//! Putting characters on the grid. Runs of ASCII go there at once, which is several times quicker
//! than the grid's own way.

use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::Column;
use alacritty_terminal::term::TermMode;
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::vte::ansi::Handler;

use super::Canvas;

const LONGEST_RUN: usize = 1024;
/// A cell loses its combining marks when it gets more than this.
const MOST_MARKS: usize = 64;

impl Canvas {
    #[inline]
    pub(super) fn print(&mut self, c: char) {
        if matches!(c, ' '..='~') && self.unwritten.len() < LONGEST_RUN {
            self.unwritten.push(c);
        } else {
            self.flush();
            self.put(c);
        }
    }

    /// Call this before the grid is read or changed.
    #[inline]
    pub(crate) fn flush(&mut self) {
        if !self.unwritten.is_empty() {
            self.put_unwritten();
        }
    }

    fn put_unwritten(&mut self) {
        let mut run = std::mem::take(&mut self.unwritten);
        let mut rest = run.as_str();
        while let Some(&first) = rest.as_bytes().first() {
            let (plain, after) = rest.split_at(self.plain_cells_ahead(rest.len()));
            if plain.is_empty() {
                self.put(first.into());
                rest = &rest[1..];
            } else {
                self.put_plain(plain);
                rest = after;
            }
        }
        run.clear();
        self.unwritten = run;
    }

    /// How many cells can simply be replaced: with no wrapping, shifting, mapping or wide character.
    fn plain_cells_ahead(&self, most: usize) -> usize {
        let grid = self.term.grid();
        let point = grid.cursor.point;
        let inserts = self.term.mode().contains(TermMode::INSERT);
        if self.may_draw_lines || inserts || grid.cursor.input_needs_wrap {
            return 0;
        }
        let ahead = &grid[point.line][point.column..grid.last_column().min(point.column + most)];
        let is_wide = |cell: &Cell| {
            cell.flags
                .intersects(Flags::WIDE_CHAR | Flags::WIDE_CHAR_SPACER)
        };
        ahead.iter().position(is_wide).unwrap_or(ahead.len())
    }

    fn put_plain(&mut self, text: &str) {
        self.transcript.text(text, self.term.grid());
        let grid = self.term.grid_mut();
        let (point, template) = (grid.cursor.point, grid.cursor.template.clone());
        let cells = &mut grid[point.line][point.column..point.column + text.len()];
        for (cell, byte) in cells.iter_mut().zip(text.bytes()) {
            (cell.c, cell.fg, cell.bg) = (byte.into(), template.fg, template.bg);
            cell.flags = template.flags;
            if cell.extra.is_some() | template.extra.is_some() {
                cell.extra.clone_from(&template.extra);
            }
        }
        grid.cursor.point.column += text.len();
    }

    fn put(&mut self, c: char) {
        let grid = self.term.grid();
        if grid.cursor.input_needs_wrap && !self.term.mode().contains(TermMode::LINE_WRAP) {
            // Without wrapping, each character replaces the one before in the last column.
            self.transcript.disturb(grid);
        }
        self.transcript.text(c.encode_utf8(&mut [0; 4]), grid);
        self.term.input(c);
        self.collect_history();
        self.drop_excess_marks();
        // A few bytes can repeat a character thousands of times.
        self.enforce_limits();
    }

    /// Marks go to the cell under the cursor or to one of the two before it.
    fn drop_excess_marks(&mut self) {
        let point = self.term.grid().cursor.point;
        for column in point.column.0.saturating_sub(2)..=point.column.0 {
            let cell = &mut self.term.grid_mut()[point.line][Column(column)];
            if cell
                .zerowidth()
                .is_some_and(|marks| marks.len() > MOST_MARKS)
            {
                cell.extra = None;
            }
        }
    }
}
