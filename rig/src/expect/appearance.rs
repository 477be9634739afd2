//! What is expected of a text's style and of the cursor.

use std::fmt;
use std::time::Duration;

use mcp_rig_servers::{duration, template};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::target::{self, Target};
use crate::error::Result;
use crate::terminal::emulator::cells::{Colour, Glyph, Place, Style};
use crate::terminal::{Emulator, Found};
use crate::variables::Variables;
use crate::yaml::{Scalar, without_empty_defaults};

/// The colours and attributes of a visible text. What is left out may be anything.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "StyleFields")]
#[schemars(with = "StyleFields")]
pub struct StyleExpectation(pub(crate) StyleFields);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
pub(crate) struct StyleFields {
    /// This very text.
    #[schemars(with = "Scalar")]
    text: Option<String>,
    /// What this regex matches.
    #[schemars(with = "Scalar")]
    regex: Option<String>,
    /// Rejects a match with a letter, digit or `_` beside it.
    word: bool,
    /// The colour of the characters, as the program set it.
    foreground: Option<Colour>,
    /// The colour behind them, as the program set it.
    background: Option<Colour>,
    /// Whether it is bold.
    bold: Option<bool>,
    /// Whether it is dim.
    dim: Option<bool>,
    /// Whether it is italic.
    italic: Option<bool>,
    /// Whether it has an underline of any kind.
    underline: Option<bool>,
    /// Whether its two colours are shown swapped.
    inverse: Option<bool>,
    /// Whether it is struck through.
    strike: Option<bool>,
    /// Whether it is concealed. Only with `true` is concealed text found.
    concealed: Option<bool>,
    /// Replaces the case's `wait`.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub wait: Option<Duration>,
}

impl StyleExpectation {
    /// The text has this colour: a name such as `red`, an index from 0 to 255, or `#rrggbb`.
    pub fn foreground(text: &str, colour: &str) -> Result<Self> {
        Self::from_json(json!({ "text": text, "foreground": colour }))
    }

    /// Everything that an `expect_style` step can say, in the same form.
    pub fn from_json(step: Value) -> Result<Self> {
        super::from_json(step)
    }
}

impl StyleFields {
    pub(crate) fn check(&self, variables: &Variables) -> Result<StyleCheck, String> {
        let text = self.text.as_ref().map(|text| variables.fill(text));
        let regex = (self.regex.as_ref()).map(|it| variables.fill_escaped(it, regex::escape));
        Ok(StyleCheck {
            target: Target::new(text.as_deref(), regex.as_deref(), self.word)?,
            style: self.clone(),
        })
    }

    /// Each property that is asked for: its name, the wanted value, and its value in `style`.
    fn compare(&self, style: Style) -> impl Iterator<Item = (&str, String, String)> {
        let colours = [
            ("foreground", self.foreground, style.foreground),
            ("background", self.background, style.background),
        ];
        let attributes = [
            ("bold", self.bold, style.bold),
            ("dim", self.dim, style.dim),
            ("italic", self.italic, style.italic),
            ("underline", self.underline, style.underline),
            ("inverse", self.inverse, style.inverse),
            ("strike", self.strike, style.strike),
            ("concealed", self.concealed, style.concealed),
        ];
        fn written<T: ToString>(
            (name, wanted, actual): (&str, Option<T>, T),
        ) -> Option<(&str, String, String)> {
            Some((name, wanted?.to_string(), actual.to_string()))
        }
        let colours = colours.into_iter().filter_map(written);
        colours.chain(attributes.into_iter().filter_map(written))
    }

    /// What `style` has instead, if it differs.
    fn difference(&self, style: Style) -> Option<String> {
        let differing: Vec<_> = self
            .compare(style)
            .filter(|(_, wanted, actual)| wanted != actual)
            .map(|(name, _, actual)| format!("{name}: {actual}"))
            .collect();
        (!differing.is_empty()).then(|| differing.join(", "))
    }
}

/// A style and its text, ready to be looked for.
pub(crate) struct StyleCheck {
    pub target: Target,
    style: StyleFields,
}

impl StyleCheck {
    /// How the text was found, or else how each of its occurrences differs.
    pub(crate) fn find(&self, emulator: &Emulator) -> Result<Found, Vec<String>> {
        let screen = emulator.placed_text(self.style.concealed == Some(true));
        let (occurrences, found) = self.target.find(&screen);
        let differs = |glyph: &Glyph| {
            let difference = self.style.difference(glyph.style)?;
            Some(format!("{} has {difference}", glyph.place))
        };
        let differences: Option<Vec<_>> = occurrences
            .iter()
            .map(|glyphs| glyphs.iter().find_map(differs))
            .collect();
        differences.map_or(Ok(found), Err)
    }
}

impl fmt::Display for StyleCheck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} with {}", self.target, self.style)
    }
}

impl fmt::Display for StyleFields {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let wanted: Vec<_> = self
            .compare(Style::default())
            .map(|(name, wanted, _)| format!("{name}: {wanted}"))
            .collect();
        f.write_str(&wanted.join(", "))
    }
}

impl TryFrom<StyleFields> for StyleExpectation {
    type Error = String;

    fn try_from(fields: StyleFields) -> Result<Self, String> {
        // A placeholder is no valid regex until it is filled.
        let sample =
            (fields.regex.as_ref()).map(|regex| template::fill(regex, |_| Some("x".into())));
        Target::new(fields.text.as_deref(), sample.as_deref(), fields.word)?;
        if fields.compare(Style::default()).next().is_none() {
            return Err("this names no style: add one, such as `foreground` or `bold`".into());
        }
        Ok(Self(fields))
    }
}

/// Where the terminal's cursor rests, and whether it shows. What is left out may be anything.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "CursorFields")]
#[schemars(with = "CursorFields")]
pub struct CursorExpectation(pub(crate) CursorFields);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
pub(crate) struct CursorFields {
    /// The top row is 1.
    row: Option<u16>,
    /// The first column is 1.
    col: Option<u16>,
    /// Whether it shows.
    visible: Option<bool>,
    /// It is just after this text. Spaces at the text's end count.
    #[schemars(with = "Scalar")]
    after: Option<String>,
    /// Replaces the case's `wait`.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub wait: Option<Duration>,
}

impl CursorExpectation {
    /// It is in this cell. Rows and columns count from 1.
    pub fn at(row: u16, col: u16) -> Self {
        Self(CursorFields {
            row: Some(row),
            col: Some(col),
            ..CursorFields::default()
        })
    }

    /// It is just after this text. Spaces at the text's end count.
    pub fn after(text: impl Into<String>) -> Self {
        Self(CursorFields {
            after: Some(text.into()),
            ..CursorFields::default()
        })
    }

    pub(crate) fn needs_output(&self) -> bool {
        self.0.after.is_some()
    }

    /// Everything that an `expect_cursor` step can say, in the same form.
    pub fn from_json(step: Value) -> Result<Self> {
        super::from_json(step)
    }
}

impl CursorFields {
    /// The check, whose error says where the cursor is instead.
    pub(crate) fn compile(&self) -> Result<impl Fn(&Emulator) -> Result<(), String>, String> {
        if self.row == Some(0) || self.col == Some(0) {
            return Err("rows and columns count from 1".into());
        }
        if self.row.or(self.col).is_none() && self.visible.is_none() && self.after.is_none() {
            return Err("give at least one of `row`, `col`, `visible` and `after`".into());
        }
        let after = self.after.as_deref().map(ending_with).transpose()?;
        Ok(move |emulator: &Emulator| {
            let (cursor, before) = (emulator.cursor(), emulator.text_before_cursor());
            let is =
                |wanted: Option<u16>, index| wanted.is_none_or(|it| usize::from(it) == index + 1);
            if is(self.row, cursor.row)
                && is(self.col, cursor.column)
                && self.visible.is_none_or(|visible| visible == cursor.visible)
                && after.as_ref().is_none_or(|after| after.is_match(&before))
            {
                return Ok(());
            }
            let place = Place {
                row: cursor.row,
                column: cursor.column,
            };
            let state = visibility(cursor.visible);
            Err(format!(
                "it is {state} at {place}, after {:?}",
                before.trim_start()
            ))
        })
    }
}

fn ending_with(text: &str) -> Result<Regex, String> {
    Target::new(Some(text), None, false)?;
    let blanks = text.chars().rev().take_while(|c| c.is_whitespace()).count();
    target::compile(&format!(r"{} {{{blanks}}}\z", target::literal(text)))
}

fn visibility(visible: bool) -> &'static str {
    if visible { "visible" } else { "hidden" }
}

impl fmt::Display for CursorFields {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [
            self.visible.map(|visible| visibility(visible).to_owned()),
            self.row.map(|row| format!("in row {row}")),
            self.col.map(|col| format!("in column {col}")),
            self.after
                .as_ref()
                .map(|text| format!("just after {text:?}")),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        write!(f, "the cursor to rest {}", parts.join(", "))
    }
}

impl TryFrom<CursorFields> for CursorExpectation {
    type Error = String;

    fn try_from(fields: CursorFields) -> Result<Self, String> {
        fields.compile().map(drop)?;
        Ok(Self(fields))
    }
}
