//! Plays an asciicast through the rig's own emulator, and keeps the rows that change.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::store::Store;
use crate::error::is_unprintable;
use crate::secrets::Secrets;
use crate::terminal::emulator::cells::{Colour, Cursor, Run, Style};
use crate::terminal::{Emulator, Size};

/// Apart from these, there is a frame for the time of each event.
const MOST_FRAMES: usize = 600;
/// Output that comes within this many seconds of more is part of one redraw.
const REDRAW: f64 = 0.004;
/// Output without such a pause still gets a frame this often.
const LONGEST_REDRAW: f64 = 0.05;
/// A screen that stays this long gets a frame, however many there are.
const PAUSE: f64 = 0.25;
/// When the emulator shows a synchronized frame that never ended.
const SYNC_TIMEOUT: f64 = 0.15;
/// Past this much text in different rows, only the screens at steps and at the end are kept.
const ROW_BYTES: usize = 2 << 20;

#[derive(Default)]
pub(super) struct Film {
    frames: Vec<Frame>,
    rows: IndexSet<Vec<Run>>,
    row_bytes: usize,
    /// The last frame's rows, as places in `rows`.
    shown: Vec<usize>,
    pub notices: Vec<String>,
}

struct Frame {
    at: f64,
    size: Size,
    cursor: Cursor,
    /// A row of the screen, and its new content as a place in `rows`.
    changes: Vec<(usize, usize)>,
}

/// A time, a code and data.
type CastEvent = (f64, String, String);

impl Film {
    /// The screen is exact at each of `times`, which are in order.
    pub(super) fn of(cast: &str, times: &[f64], secrets: &Secrets) -> Self {
        let mut film = Self::default();
        if catch_unwind(AssertUnwindSafe(|| film.play(cast, times, secrets))).is_err() {
            film.notices
                .push("the terminal emulator crashed on the program's output".into());
        }
        if film.row_bytes > ROW_BYTES {
            film.notices.push(
                "there was so much output that the later screens are only those at steps".into(),
            );
        }
        film
    }

    fn play(&mut self, cast: &str, times: &[f64], secrets: &Secrets) {
        let mut lines = cast.lines();
        let header: Value =
            (lines.next().and_then(|it| serde_json::from_str(it).ok())).unwrap_or_default();
        let mut size =
            parse_size(&format!("{}x{}", header["width"], header["height"])).unwrap_or_default();
        let events: Vec<CastEvent> = lines
            .filter_map(|it| serde_json::from_str(it).ok())
            .collect();
        let stride = events.len().div_ceil(MOST_FRAMES);
        let mut emulator = Emulator::new(size);
        self.capture(0.0, size, &emulator, secrets);
        let (mut last_index, mut last_at) = (0, 0.0);
        // The emulator's own deadline is on today's clock, so it only tells one frame from the next.
        let mut open_frame: Option<(Instant, f64)> = None;
        for (index, (at, code, data)) in events.iter().enumerate() {
            match code.as_str() {
                "o" => drop(emulator.feed(data.as_bytes())),
                "r" => {
                    size = parse_size(data).unwrap_or(size);
                    emulator.resize(size);
                }
                _ if data.starts_with(|c: char| c.is_ascii_digit()) => {}
                // A marker that is no step says that the recording was cut short.
                _ => self.notices.push(data.clone()),
            }
            let next = events.get(index + 1);
            let next_at = next.map_or(f64::INFINITY, |(at, ..)| *at);
            let is_before_step = next.is_none_or(|(_, code, _)| code == "m");
            let is_looked_at = times
                .get(times.partition_point(|time| time < at))
                .is_some_and(|time| *time < next_at);
            let is_settled = next_at - at >= REDRAW || at - last_at >= LONGEST_REDRAW;
            let is_in_stride = stride <= 1 || index - last_index >= stride;
            let is_due = is_looked_at || is_settled && is_in_stride || next_at - at >= PAUSE;
            let has_room = self.row_bytes <= ROW_BYTES;
            if is_before_step || is_due && has_room {
                self.capture(*at, size, &emulator, secrets);
                (last_index, last_at) = (index, *at);
            }
            open_frame = emulator.frame_deadline().map(|deadline| {
                let same = open_frame.filter(|(known, _)| *known == deadline);
                same.unwrap_or((deadline, at + SYNC_TIMEOUT))
            });
            if let Some((_, overdue)) = open_frame.filter(|(_, overdue)| *overdue < next_at) {
                emulator.end_frame();
                if is_before_step || has_room {
                    let at = if next.is_some() { overdue } else { *at };
                    self.capture(at, size, &emulator, secrets);
                }
            }
        }
    }

    fn capture(&mut self, at: f64, size: Size, emulator: &Emulator, secrets: &Secrets) {
        let mut rows = emulator.styled_rows();
        conceal(&mut rows, secrets);
        let shown: Vec<_> = rows.into_iter().map(|row| self.remember(row)).collect();
        let changes: Vec<_> = (shown.iter().copied().enumerate())
            .filter(|(row, content)| self.shown.get(*row) != Some(content))
            .collect();
        let cursor = emulator.cursor();
        let is_same =
            |last: &Frame| changes.is_empty() && (last.size, last.cursor) == (size, cursor);
        if !self.frames.last().is_some_and(is_same) {
            self.frames.push(Frame {
                at,
                size,
                cursor,
                changes,
            });
        }
        self.shown = shown;
    }

    fn remember(&mut self, row: Vec<Run>) -> usize {
        const STYLE_BYTES: usize = 12;
        let bytes: usize = row.iter().map(|run| run.text.len() + STYLE_BYTES).sum();
        let (place, is_new) = self.rows.insert_full(row);
        self.row_bytes += if is_new { bytes } else { 0 };
        place
    }

    /// Returns what page/data.js calls `Frame`s.
    pub(super) fn store_in(&self, store: &mut Store) -> Vec<Value> {
        let mut store_row = |row: &Vec<Run>| {
            let run = |run: &Run| json!([store.add(style_json(run.style)), run.text, run.width]);
            let runs: Value = row.iter().map(run).collect();
            store.add(runs.to_string())
        };
        let numbers: Vec<_> = self.rows.iter().map(&mut store_row).collect();
        let frame = |Frame {
                         at,
                         size,
                         cursor,
                         changes,
                     }: &Frame| {
            let cursor = cursor.visible.then_some([cursor.row, cursor.column]);
            let changes: Vec<_> = changes
                .iter()
                .flat_map(|&(row, content)| [row, numbers[content]])
                .collect();
            json!([at, size.cols, size.rows, cursor, changes])
        };
        self.frames.iter().map(frame).collect()
    }
}

fn parse_size(text: &str) -> Option<Size> {
    let (cols, rows) = text.split_once('x')?;
    Size::new(cols.parse().ok()?, rows.parse().ok()?).ok()
}

/// Removes what must not reach the page. A secret can be whole only on the screen, if it was drawn in parts.
fn conceal(rows: &mut [Vec<Run>], secrets: &Secrets) {
    for run in rows.iter_mut().flatten() {
        if run.style.concealed {
            run.text = " ".repeat(run.width);
        }
        run.text.retain(|c| !is_unprintable(c));
    }
    let text: String = rows.iter().flatten().map(|run| &*run.text).collect();
    let masked = secrets.mask_pieces(text.as_bytes());
    if masked == text.as_bytes() {
        return;
    }
    let mut start = 0;
    for run in rows.iter_mut().flatten() {
        let mask = |(at, c): (usize, char)| if masked[start + at] == b'*' { '*' } else { c };
        let text = run.text.char_indices().map(mask).collect();
        start += std::mem::replace(&mut run.text, text).len();
    }
}

fn style_json(style: Style) -> String {
    let colour = |colour: Colour| match (colour, colour.rgb()) {
        (Colour::Indexed(named @ 0..16), _) => json!(named),
        (_, Some([r, g, b])) => json!(format!("#{r:02x}{g:02x}{b:02x}")),
        (_, None) => Value::Null,
    };
    let effects = [
        (style.bold, "bold"),
        (style.dim, "dim"),
        (style.italic, "italic"),
        (style.underline, "underline"),
        (style.inverse, "inverse"),
        (style.strike, "strike"),
    ];
    let effects: Vec<_> = effects
        .iter()
        .filter(|(is_on, _)| *is_on)
        .map(|(_, name)| name)
        .collect();
    json!([colour(style.foreground), colour(style.background), effects]).to_string()
}

#[cfg(test)]
mod tests;
