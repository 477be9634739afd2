//! The master side of the client's terminal: always drained into an emulator, never blocking.

mod canvas;
pub(crate) mod emulator;
mod fold;
mod keys;
mod open_command;
mod pattern;
mod pty;
mod recording;
mod row_text;
mod status;
mod text_log;
mod transcript;

use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use emulator::{Emulator, SearchProgress};
pub(crate) use keys::{Key, KeyModes};
pub use pattern::Text;
pub(crate) use pattern::{Found, Pattern, regex_problem};
pub(crate) use pty::Terminal;

/// The emulator cannot hold a wide character in fewer than two columns.
const SIDES: std::ops::RangeInclusive<u16> = 2..=1000;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(try_from = "UncheckedSize")]
#[schemars(with = "UncheckedSize", inline)]
pub(crate) struct Size {
    pub cols: u16,
    pub rows: u16,
}

impl Size {
    pub(crate) fn new(cols: u16, rows: u16) -> Result<Self, String> {
        if SIDES.contains(&cols) && SIDES.contains(&rows) {
            Ok(Self { cols, rows })
        } else {
            Err(format!(
                "a terminal has {} to {} columns and rows, not {cols}x{rows}",
                SIDES.start(),
                SIDES.end()
            ))
        }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self {
            cols: 120,
            rows: 40,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct UncheckedSize {
    #[schemars(range(min = *SIDES.start(), max = *SIDES.end()))]
    cols: Option<u16>,
    #[schemars(range(min = *SIDES.start(), max = *SIDES.end()))]
    rows: Option<u16>,
}

impl TryFrom<UncheckedSize> for Size {
    type Error = String;

    fn try_from(size: UncheckedSize) -> Result<Self, String> {
        let usual = Self::default();
        Self::new(
            size.cols.unwrap_or(usual.cols),
            size.rows.unwrap_or(usual.rows),
        )
    }
}
