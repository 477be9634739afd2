//! The emulator's grid, with a scrollback and a transcript kept as text beside it.

mod printing;

use std::sync::mpsc;

use alacritty_terminal::Term;
use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::Line;
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, TermMode};
use alacritty_terminal::vte::ansi::{
    Attr, CharsetIndex, ClearMode, Handler, LineClearMode, Mode, NamedPrivateMode, PrivateMode,
    Rgb, StandardCharset, TabulationClearMode,
};

use super::Size;
use super::row_text::write_row;
use super::text_log::TextLog;
use super::transcript::Transcript;

pub(super) struct Events(mpsc::Sender<Event>);

impl EventListener for Events {
    fn send_event(&self, event: Event) {
        let _ = self.0.send(event);
    }
}

pub(super) struct Canvas {
    pub(super) term: Term<Events>,
    /// Rows leave the grid's history at once: as text they are small and quick to search.
    pub(super) scrollback: TextLog,
    pub(super) transcript: Transcript,
    /// Whether a character set was ever chosen in which ASCII stands for something else.
    may_draw_lines: bool,
    /// Printable ASCII that is not on the grid yet. Every other operation begins with `flush`.
    unwritten: String,
}

impl Canvas {
    pub(super) fn new(size: Size, events: mpsc::Sender<Event>) -> Self {
        // The kitty keyboard protocol stays off, because keys are not encoded for it.
        let roomy = TermSize::new(size.cols.into(), usize::from(size.rows) + 1);
        let mut term = Term::new(Config::default(), &roomy, Events(events));
        // Leaves a spare row to scroll into. Without one, the grid would allocate a thousand.
        term.resize(dimensions(size));
        Self {
            term,
            may_draw_lines: false,
            unwritten: String::new(),
            scrollback: TextLog::default(),
            transcript: Transcript::default(),
        }
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.transcript.disturb(self.term.grid());
        self.term.resize(dimensions(size));
        self.collect_history();
    }

    pub(super) fn on_alternate_screen(&self) -> bool {
        self.term.mode().contains(TermMode::ALT_SCREEN)
    }

    /// Appends the visible rows. With `unwrap`, rows that the terminal wrapped are one line.
    pub(super) fn write_screen(&self, out: &mut String, unwrap: bool) {
        for line in 0..self.term.screen_lines() {
            write_row(&self.term.grid()[Line(line as i32)], out, unwrap);
        }
    }

    #[inline]
    fn collect_history(&mut self) {
        let rows = self.term.history_size();
        if rows > 0 {
            for back in (1..=rows).rev() {
                write_row(
                    &self.term.grid()[Line(-(back as i32))],
                    self.scrollback.buffer(),
                    true,
                );
            }
            self.term.grid_mut().clear_history();
        }
    }

    pub(super) fn enforce_limits(&mut self) {
        self.scrollback.enforce_limit();
        self.transcript.log.enforce_limit();
    }

    /// What is written on an erased row is no longer the rest of the line above it.
    fn detach_row(&mut self, line: Line) {
        if line > 0 {
            let last = self.term.last_column();
            self.term.grid_mut()[line - 1i32][last]
                .flags
                .remove(Flags::WRAPLINE);
        } else if !self.on_alternate_screen() {
            self.scrollback.end_line();
        }
    }

    fn erase_from_cursor(&mut self) {
        self.transcript.erase_from_cursor(self.term.grid());
        let cursor = self.term.grid().cursor.point;
        if cursor.column == 0 {
            self.detach_row(cursor.line);
        }
    }

    fn switch_private_mode(
        &mut self,
        mode: PrivateMode,
        switch: fn(&mut Term<Events>, PrivateMode),
    ) {
        use NamedPrivateMode::{ColumnMode, Origin, SwapScreenAndSetRestoreCursor};
        self.flush();
        let mode = with_older_alternate_screens(mode);
        if let PrivateMode::Named(SwapScreenAndSetRestoreCursor | ColumnMode | Origin) = mode {
            self.transcript.disturb(self.term.grid());
        }
        switch(&mut self.term, mode);
        self.collect_history();
    }
}

fn dimensions(size: Size) -> TermSize {
    TermSize::new(size.cols.into(), size.rows.into())
}

/// Passes operations on to the grid, after telling the transcript their effect if one is named.
macro_rules! forward {
    ($effect:ident: $($name:ident($($arg:ident: $type:ty),*))*) => {$(
        fn $name(&mut self, $($arg: $type),*) {
            self.flush();
            self.transcript.$effect(self.term.grid());
            self.term.$name($($arg),*);
            self.collect_history();
        }
    )*};
    ($($name:ident($($arg:ident: $type:ty),*))*) => {$(
        #[inline]
        fn $name(&mut self, $($arg: $type),*) {
            self.flush();
            self.term.$name($($arg),*);
        }
    )*};
}

impl Handler for Canvas {
    #[inline]
    fn input(&mut self, c: char) {
        self.print(c);
    }

    fn configure_charset(&mut self, index: CharsetIndex, charset: StandardCharset) {
        self.flush();
        self.may_draw_lines |= charset != StandardCharset::Ascii;
        self.term.configure_charset(index, charset);
    }

    fn clear_line(&mut self, mode: LineClearMode) {
        self.flush();
        match mode {
            LineClearMode::Right => self.erase_from_cursor(),
            _ => {
                self.transcript.erase_row(self.term.grid());
                self.detach_row(self.term.grid().cursor.point.line);
            }
        }
        self.term.clear_line(mode);
    }

    fn clear_screen(&mut self, mode: ClearMode) {
        self.flush();
        match mode {
            ClearMode::Below => {
                self.erase_from_cursor();
                self.term.clear_screen(mode);
            }
            ClearMode::Above => {
                self.transcript.disturb(self.term.grid());
                self.detach_row(Line(0));
                // The grid spares the top row when the cursor is on the second.
                let cursor_line = self.term.grid().cursor.point.line;
                if cursor_line > 0 {
                    self.term.grid_mut().reset_region(..cursor_line);
                }
                self.term.clear_screen(mode);
            }
            // The grid would move the erased text into its history.
            ClearMode::All => {
                self.transcript.disturb(self.term.grid());
                self.detach_row(Line(0));
                self.term.grid_mut().reset_region(..);
            }
            ClearMode::Saved => self.scrollback.clear(),
        }
    }

    fn delete_lines(&mut self, count: usize) {
        self.flush();
        self.transcript.disturb(self.term.grid());
        self.term.delete_lines(count);
        // Lines deleted from the top row are erased, not scrolled.
        self.term.grid_mut().clear_history();
    }

    fn reset_state(&mut self) {
        self.flush();
        self.transcript.disturb(self.term.grid());
        self.term.reset_state();
        self.scrollback.clear();
    }

    fn set_private_mode(&mut self, mode: PrivateMode) {
        self.switch_private_mode(mode, Term::set_private_mode);
    }

    fn unset_private_mode(&mut self, mode: PrivateMode) {
        self.switch_private_mode(mode, Term::unset_private_mode);
    }

    forward! { move_in_row:
        goto_col(column: usize) move_forward(count: usize) move_backward(count: usize) backspace()
        carriage_return() put_tab(count: u16) move_forward_tabs(count: u16) move_backward_tabs(count: u16)
    }
    forward! { move_anywhere:
        goto(line: i32, column: usize) goto_line(line: i32) move_up(count: usize) move_down(count: usize)
        move_up_and_cr(count: usize) move_down_and_cr(count: usize) restore_cursor_position()
        set_scrolling_region(top: usize, bottom: Option<usize>)
    }
    forward! { line_feed: linefeed() newline() }
    forward! { erase_from_cursor: insert_blank(count: usize) erase_chars(count: usize) delete_chars(count: usize) }
    forward! { disturb:
        scroll_up(count: usize) scroll_down(count: usize) insert_blank_lines(count: usize) reverse_index() decaln()
    }
    forward! {
        set_title(title: Option<String>) push_title() pop_title()
        identify_terminal(intermediate: Option<char>) device_status(kind: usize)
        text_area_size_pixels() text_area_size_chars()
        terminal_attribute(attribute: Attr) save_cursor_position()
        set_horizontal_tabstop() clear_tabs(mode: TabulationClearMode) set_tabs(interval: u16)
        set_mode(mode: Mode) unset_mode(mode: Mode) report_mode(mode: Mode) report_private_mode(mode: PrivateMode)
        set_keypad_application_mode() unset_keypad_application_mode()
        set_active_charset(index: CharsetIndex)
        set_color(index: usize, colour: Rgb) reset_color(index: usize)
        dynamic_color_sequence(prefix: String, index: usize, terminator: &str)
    }
}

/// The grid knows only mode 1049; ignoring 47 and 1047 would leave their text on the main screen.
fn with_older_alternate_screens(mode: PrivateMode) -> PrivateMode {
    match mode {
        PrivateMode::Unknown(47 | 1047) => NamedPrivateMode::SwapScreenAndSetRestoreCursor.into(),
        mode => mode,
    }
}
