//! Bytes in; the screen, the answers to queries and searches over them out.

pub(crate) mod cells;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::mpsc;
use std::time::Instant;

use alacritty_terminal::event::{Event, WindowSize};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::term::TermMode;
use alacritty_terminal::vte::ansi::{NamedColor, Processor, Rgb};

use super::Size;
use super::canvas::Canvas;
use super::open_command::OpenCommand;
use super::pattern::{Found, Pattern};
use super::status::Status;
use super::transcript::pieces;

/// Some clients clear the scrollback and print it again; this many bytes of it are known as old.
const REMEMBERED_SCROLLBACK: usize = 256 << 10;

pub(crate) struct Emulator {
    parser: Processor,
    canvas: Canvas,
    events: mpsc::Receiver<Event>,
    /// The start of a character whose other bytes have not come. The parser loses a byte if it
    /// has to join the two itself.
    partial_character: Vec<u8>,
    /// The visible text, until the screen changes.
    screen: OnceCell<String>,
    title: String,
    status: Status,
    open_command: OpenCommand,
    at_last_input: Snapshot,
}

#[derive(Default)]
struct Snapshot {
    screen: String,
    /// The screen and the scrollback from `scrollback_start`.
    rendered: String,
    scrollback_start: usize,
    on_alternate_screen: bool,
}

/// How far a repeated search has come, so that it need not read everything again.
#[derive(Default)]
pub(crate) struct SearchProgress {
    scrollback: usize,
    transcript: usize,
}

impl Emulator {
    pub(crate) fn new(size: Size) -> Self {
        let (sender, events) = mpsc::channel();
        Self {
            parser: Processor::new(),
            canvas: Canvas::new(size, sender),
            events,
            partial_character: Vec::new(),
            screen: OnceCell::new(),
            title: String::new(),
            status: Status::default(),
            open_command: OpenCommand::default(),
            at_last_input: Snapshot::default(),
        }
    }

    /// Returns what the terminal answers.
    pub(crate) fn feed(&mut self, bytes: &[u8]) -> Vec<u8> {
        if self.open_command.overflows_with(bytes) {
            return Vec::new();
        }
        self.status.feed(bytes);
        let bytes = match &self.partial_character[..] {
            [] => Cow::Borrowed(bytes),
            start => Cow::Owned([start, bytes].concat()),
        };
        let (whole, rest) = bytes.split_at(whole_characters(&bytes));
        self.parser.advance(&mut self.canvas, whole);
        self.partial_character = rest.to_vec();
        self.settle()
    }

    /// When an open synchronized frame (mode 2026) is shown although it never ended.
    pub(crate) fn frame_deadline(&self) -> Option<Instant> {
        self.parser.sync_timeout().sync_timeout()
    }

    pub(crate) fn end_frame(&mut self) -> Vec<u8> {
        if self.frame_deadline().is_some() {
            self.parser.stop_sync(&mut self.canvas);
            return self.settle();
        }
        Vec::new()
    }

    fn settle(&mut self) -> Vec<u8> {
        self.screen.take();
        self.canvas.flush();
        self.canvas.enforce_limits();
        let mut answers = String::new();
        for event in self.events.try_iter() {
            match event {
                Event::Title(title) => self.title = title,
                Event::ResetTitle => self.title.clear(),
                Event::PtyWrite(answer) => answers += &answer,
                Event::ColorRequest(index, format) => {
                    answers +=
                        &format(self.canvas.term.colors()[index].unwrap_or(default_colour(index)));
                }
                Event::TextAreaSizeRequest(format) => {
                    answers += &format(WindowSize {
                        num_lines: self.canvas.term.screen_lines() as u16,
                        num_cols: self.canvas.term.columns() as u16,
                        cell_width: 8,
                        cell_height: 16,
                    });
                }
                _ => {}
            }
        }
        answers.into_bytes()
    }

    pub(crate) fn resize(&mut self, size: Size) {
        self.screen.take();
        self.canvas.resize(size);
    }

    pub(crate) fn mark_input(&mut self) {
        self.canvas.transcript.restart();
        let scrollback_start = self
            .canvas
            .scrollback
            .end()
            .saturating_sub(REMEMBERED_SCROLLBACK);
        let rendered = self.rendered_from(scrollback_start);
        self.at_last_input = Snapshot {
            screen: self.screen(),
            rendered,
            scrollback_start,
            on_alternate_screen: self.canvas.on_alternate_screen(),
        };
    }

    pub(crate) fn application_cursor_keys(&self) -> bool {
        self.canvas.term.mode().contains(TermMode::APP_CURSOR)
    }

    pub(crate) fn bracketed_paste(&self) -> bool {
        self.canvas.term.mode().contains(TermMode::BRACKETED_PASTE)
    }

    pub(crate) fn reports_focus(&self) -> bool {
        self.canvas.term.mode().contains(TermMode::FOCUS_IN_OUT)
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn status(&self) -> &str {
        &self.status.last
    }

    /// The visible text, for matching.
    pub(crate) fn screen(&self) -> String {
        let draw = || {
            let mut text = String::new();
            self.canvas.write_screen(&mut text, true);
            text
        };
        self.screen.get_or_init(draw).clone()
    }

    /// The visible text, row by row, for people.
    pub(crate) fn rows(&self) -> String {
        let mut text = String::new();
        self.canvas.write_screen(&mut text, false);
        text.truncate(text.trim_end().len());
        text
    }

    /// Searches the screen, its scrollback and what was written since the last input.
    pub(crate) fn find(&self, pattern: &Pattern, progress: &mut SearchProgress) -> Option<Found> {
        let rendered = pattern.find(&self.rendered_from(progress.scrollback));
        if !self.canvas.on_alternate_screen() {
            progress.scrollback = self.canvas.scrollback.end();
        }
        if rendered == Some(Found::AsWords) {
            return rendered;
        }
        rendered.max(self.find_written(pattern, progress))
    }

    pub(crate) fn find_written(
        &self,
        pattern: &Pattern,
        progress: &mut SearchProgress,
    ) -> Option<Found> {
        let log = &self.canvas.transcript.log;
        let found = pieces(&log.around_and_after(progress.transcript))
            .filter_map(|piece| pattern.find(piece))
            .max();
        progress.transcript = log.end();
        found
    }

    /// How many occurrences have come since the last input. A redraw of old text is none.
    pub(crate) fn count_new(&self, pattern: &Pattern) -> usize {
        let then = &self.at_last_input;
        let written = || {
            self.find_written(pattern, &mut SearchProgress::default())
                .is_some()
        };
        // Leaving the alternate screen uncovers old text.
        if then.on_alternate_screen && !self.canvas.on_alternate_screen() && !written() {
            return 0;
        }
        let before = pattern.count(&then.rendered);
        match pattern
            .count(&self.rendered_from(then.scrollback_start))
            .saturating_sub(before)
        {
            0 => usize::from(before == 0 && written()),
            more => more,
        }
    }

    /// Whether a limit has dropped text that a search would look at; with `only_new`, a search for a new occurrence.
    pub(crate) fn has_dropped_text(&self, only_new: bool) -> bool {
        let scrollback_counts = !only_new && !self.canvas.on_alternate_screen();
        self.canvas.transcript.log.has_overflowed
            || scrollback_counts && self.canvas.scrollback.has_overflowed
    }

    pub(crate) fn screen_at_last_input(&self) -> &str {
        &self.at_last_input.screen
    }

    /// The scrollback and the screen as one text.
    pub(crate) fn rendered(&self) -> String {
        self.rendered_from(0)
    }

    fn rendered_from(&self, scrollback_position: usize) -> String {
        // A user cannot scroll back from the alternate screen.
        let scrollback = match self.canvas.on_alternate_screen() {
            true => String::new(),
            false => self.canvas.scrollback.around_and_after(scrollback_position),
        };
        scrollback + &self.screen()
    }
}

/// The length of `bytes` without an unfinished UTF-8 character at the end.
pub(crate) fn whole_characters(bytes: &[u8]) -> usize {
    let unfinished = (1..=bytes.len().min(3)).find(|count| {
        std::str::from_utf8(&bytes[bytes.len() - count..])
            .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    });
    bytes.len() - unfinished.unwrap_or(0)
}

/// Light on dark, with xterm's colour cube and greys.
fn default_colour(index: usize) -> Rgb {
    let grey = |level| Rgb {
        r: level,
        g: level,
        b: level,
    };
    let cube = |step: usize| if step == 0 { 0 } else { (55 + 40 * step) as u8 };
    match index {
        8 => grey(127),
        0..16 => {
            let level = |bit: usize| (index >> bit & 1) as u8 * if index < 8 { 205 } else { 255 };
            Rgb {
                r: level(0),
                g: level(1),
                b: level(2),
            }
        }
        16..232 => Rgb {
            r: cube((index - 16) / 36),
            g: cube((index - 16) / 6 % 6),
            b: cube((index - 16) % 6),
        },
        232..256 => grey((8 + 10 * (index - 232)) as u8),
        _ if index == NamedColor::Background as usize => grey(0),
        _ => grey(229),
    }
}

#[cfg(test)]
mod tests;
