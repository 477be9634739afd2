//! Named keys, and the bytes that an xterm sends for them.

use std::borrow::Cow;
use std::str::FromStr;

use expectrl::ControlCode;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::error::unknown;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Base {
    Character(char),
    /// `CSI letter`, or `SS3 letter` in application mode.
    Cursor(char),
    /// F1 to F4: `SS3 letter`.
    Function(char),
    /// `CSI number ~`.
    Numbered(u8),
    Focus(char),
}

const NAMES: &[(&str, Base)] = &[
    ("enter", Base::Character('\r')),
    ("return", Base::Character('\r')),
    ("tab", Base::Character('\t')),
    ("esc", Base::Character('\x1b')),
    ("escape", Base::Character('\x1b')),
    ("backspace", Base::Character('\x7f')),
    ("space", Base::Character(' ')),
    ("up", Base::Cursor('A')),
    ("down", Base::Cursor('B')),
    ("right", Base::Cursor('C')),
    ("left", Base::Cursor('D')),
    ("home", Base::Cursor('H')),
    ("end", Base::Cursor('F')),
    ("insert", Base::Numbered(2)),
    ("delete", Base::Numbered(3)),
    ("del", Base::Numbered(3)),
    ("pageup", Base::Numbered(5)),
    ("pgup", Base::Numbered(5)),
    ("pagedown", Base::Numbered(6)),
    ("pgdn", Base::Numbered(6)),
    ("f1", Base::Function('P')),
    ("f2", Base::Function('Q')),
    ("f3", Base::Function('R')),
    ("f4", Base::Function('S')),
    ("f5", Base::Numbered(15)),
    ("f6", Base::Numbered(17)),
    ("f7", Base::Numbered(18)),
    ("f8", Base::Numbered(19)),
    ("f9", Base::Numbered(20)),
    ("f10", Base::Numbered(21)),
    ("f11", Base::Numbered(23)),
    ("f12", Base::Numbered(24)),
    ("focusin", Base::Focus('I')),
    ("focusout", Base::Focus('O')),
];

const SHIFT: u8 = 1;
const ALT: u8 = 2;
const CTRL: u8 = 4;
const MODIFIERS: &[(&str, u8)] = &[
    ("shift", SHIFT),
    ("alt", ALT),
    ("meta", ALT),
    ("option", ALT),
    ("ctrl", CTRL),
    ("control", CTRL),
];

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(try_from = "String")]
pub(crate) struct Key {
    base: Base,
    modifiers: u8,
}

/// The terminal modes that change what a key sends.
#[derive(Clone, Copy, Default)]
pub(crate) struct KeyModes {
    pub application_cursor_keys: bool,
    pub reports_focus: bool,
}

impl Key {
    pub(crate) fn character(c: char) -> Self {
        Self {
            base: Base::Character(c),
            modifiers: 0,
        }
    }

    pub(crate) fn encode(&self, modes: KeyModes) -> String {
        let parameter = self.modifiers + 1;
        match self.base {
            Base::Character('\t') if self.modifiers == SHIFT => "\x1b[Z".into(),
            Base::Character(c) if self.modifiers & ALT != 0 => format!("\x1b{c}"),
            Base::Character(c) => c.into(),
            Base::Cursor(letter) | Base::Function(letter) if self.modifiers != 0 => {
                format!("\x1b[1;{parameter}{letter}")
            }
            Base::Cursor(letter) if !modes.application_cursor_keys => format!("\x1b[{letter}"),
            Base::Cursor(letter) | Base::Function(letter) => format!("\x1bO{letter}"),
            Base::Numbered(number) if self.modifiers != 0 => format!("\x1b[{number};{parameter}~"),
            Base::Numbered(number) => format!("\x1b[{number}~"),
            Base::Focus(letter) if modes.reports_focus => format!("\x1b[{letter}"),
            Base::Focus(_) => String::new(),
        }
    }

    /// Folds Ctrl and Shift into a character, where a terminal can tell the difference.
    fn with_modifiers_applied(self) -> Option<Self> {
        let Base::Character(mut c) = self.base else {
            return Some(self);
        };
        if c == '\t' && self.modifiers == SHIFT {
            return Some(self);
        }
        if self.modifiers & SHIFT != 0 {
            c = (c.is_ascii_alphabetic() && self.modifiers & CTRL == 0)
                .then(|| c.to_ascii_uppercase())?;
        }
        if self.modifiers & CTRL != 0 {
            c = match c {
                ' ' => '\0',
                '\x7f' => '\x08',
                c => u8::from(ControlCode::try_from(c.to_ascii_uppercase()).ok()?).into(),
            };
        }
        Some(Self {
            base: Base::Character(c),
            modifiers: self.modifiers & ALT,
        })
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut rest, mut modifiers) = match text.strip_prefix('^').filter(|rest| !rest.is_empty())
        {
            Some(rest) => (rest, CTRL),
            None => (text, 0),
        };
        while let Some((first, tail)) = rest.split_once(['+', '-'])
            && let Some((_, bit)) = MODIFIERS
                .iter()
                .find(|(name, _)| first.trim().eq_ignore_ascii_case(name))
        {
            modifiers |= bit;
            rest = tail.trim();
        }
        let base = match rest.parse() {
            Ok(c) => Base::Character(c),
            Err(_) => {
                let name = rest
                    .to_lowercase()
                    .replace(['_', '-', ' '], "")
                    .replace("arrow", "");
                let known = NAMES.iter().find(|(known, _)| *known == name);
                known
                    .ok_or_else(|| unknown("key", rest, NAMES.iter().map(|(name, _)| name)))?
                    .1
            }
        };
        Self { base, modifiers }
            .with_modifiers_applied()
            .ok_or_else(|| format!("a terminal has no code of its own for the key `{text}`"))
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl JsonSchema for Key {
    fn schema_name() -> Cow<'static, str> {
        "Key".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<_> = NAMES.iter().map(|(name, _)| name).collect();
        json_schema!({
            "description": "A character or a key's name, after any of `ctrl+`, `alt+` and `shift+`.",
            "anyOf": [
                { "enum": names },
                { "type": "string", "minLength": 1 },
                { "type": "integer", "minimum": 0, "maximum": 9 },
            ],
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_and_modifiers() {
        for (name, bytes) in [
            ("Return", "\r"),
            ("Ctrl-C", "\x03"),
            ("ctrl + c", "\x03"),
            ("^D", "\x04"),
            ("alt+enter", "\x1b\r"),
            ("shift+tab", "\x1b[Z"),
            ("ctrl+shift+ArrowUp", "\x1b[1;6A"),
            ("Page Down", "\x1b[6~"),
            ("F2", "\x1bOQ"),
            ("Y", "Y"),
            ("+", "+"),
            ("alt+-", "\x1b-"),
            ("focus_in", ""),
        ] {
            assert_eq!(
                name.parse::<Key>().unwrap().encode(KeyModes::default()),
                bytes,
                "{name}"
            );
        }
    }

    #[test]
    fn what_cannot_be_sent_is_refused() {
        assert!("entr".parse::<Key>().unwrap_err().contains("`enter`"));
        for name in ["shift+enter", "ctrl+1", "ctrl+", "", "hyper+x"] {
            assert!(name.parse::<Key>().is_err(), "{name}");
        }
    }
}
