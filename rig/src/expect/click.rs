//! Where the mouse clicks, and with what.

use std::num::{NonZeroU8, NonZeroU16};
use std::time::Duration;

use mcp_rig_servers::duration;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::target::Target;
use crate::error::Result;
use crate::terminal::emulator::cells::{Button, Place};
use crate::yaml::{Scalar, Short, Shorthand, without_empty_defaults};

/// A click, or a turn of the wheel, on a visible text or on a cell.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Short<ClickFields>")]
#[schemars(with = "Short<ClickFields>")]
pub struct Click(pub(crate) ClickFields);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
pub(crate) struct ClickFields {
    /// Clicks the middle of this text.
    #[schemars(with = "Scalar")]
    text: Option<String>,
    /// Clicks the middle of what this regex matches.
    #[schemars(with = "Scalar")]
    regex: Option<String>,
    /// Rejects a match with a letter, digit or `_` beside it.
    word: bool,
    /// Which occurrence, in reading order from 1. Without it there must be just one.
    nth: Option<NonZeroU16>,
    /// With `col`, a cell. The top row is 1.
    row: Option<u16>,
    /// With `row`, a cell. The first column is 1.
    col: Option<u16>,
    /// The left one by default.
    pub button: Button,
    /// 2 for a double click, or the notches of the wheel.
    pub times: Option<NonZeroU8>,
    /// Replaces the case's `wait`.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub wait: Option<Duration>,
}

pub(crate) enum Aim {
    /// With the occurrence, counted from 0.
    Text(Target, Option<usize>),
    Cell(Place),
}

impl Click {
    /// The left button, on the one place where this text is visible.
    pub fn text(text: impl Into<String>) -> Self {
        Self(ClickFields {
            text: Some(text.into()),
            ..ClickFields::default()
        })
    }

    /// The left button, on a cell. Rows and columns count from 1.
    pub fn cell(row: u16, col: u16) -> Self {
        Self(ClickFields {
            row: Some(row),
            col: Some(col),
            ..ClickFields::default()
        })
    }

    /// Everything that a `click` step can say, in the same form.
    pub fn from_json(step: Value) -> Result<Self> {
        super::from_json(step)
    }
}

impl ClickFields {
    pub(crate) fn aim(&self) -> Result<Aim, String> {
        let has_text = self.text.is_some() || self.regex.is_some();
        match (self.row, self.col) {
            (None, None) if has_text => Ok(Aim::Text(
                Target::new(self.text.as_deref(), self.regex.as_deref(), self.word)?,
                self.nth.map(|nth| usize::from(nth.get()) - 1),
            )),
            (Some(0), _) | (_, Some(0)) => Err("rows and columns count from 1".into()),
            (Some(_), Some(_)) if !has_text && (self.word || self.nth.is_some()) => {
                Err("`word` and `nth` need `text` or `regex`".into())
            }
            (Some(row), Some(col)) if !has_text => Ok(Aim::Cell(Place {
                row: usize::from(row) - 1,
                column: usize::from(col) - 1,
            })),
            _ => Err("give `text`, or `regex`, or both `row` and `col`".into()),
        }
    }
}

impl Shorthand for ClickFields {
    const EXPECTED: &str = "text, or a map with `text`, `regex`, or `row` and `col`";

    fn from_text(text: &str) -> Option<Self> {
        Some(Click::text(text).0)
    }
}

impl TryFrom<Short<ClickFields>> for Click {
    type Error = String;

    fn try_from(Short(fields): Short<ClickFields>) -> Result<Self, String> {
        fields.aim().map(|_| Self(fields))
    }
}
