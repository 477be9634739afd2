//! Text whose place on the screen matters.

use std::fmt;

use regex::{Regex, RegexBuilder};

use crate::Text;
use crate::terminal::emulator::cells::{Glyph, PlacedText, comparable};
use crate::terminal::{Found, regex_problem};

/// As a [`Text`], but a match can be traced to its cells.
pub(crate) struct Target {
    pub text: Text,
    regex: Regex,
    word: bool,
}

impl Target {
    pub(super) fn new(text: Option<&str>, regex: Option<&str>, word: bool) -> Result<Self, String> {
        let (text, expression) = match (text, regex) {
            (Some(text), None) => (Text::new(text), literal(text)),
            (None, Some(regex)) => (Text::regex(regex), regex.to_owned()),
            _ => return Err("give exactly one of `text` and `regex`".into()),
        };
        let text = if word { text.word() } else { text };
        text.compile().map_err(|error| error.message().to_owned())?;
        let regex = compile(&expression)?;
        Ok(Self { text, regex, word })
    }

    /// In reading order. Matches inside longer words count only where there is no other.
    pub(crate) fn find<'a>(&self, screen: &'a PlacedText) -> (Vec<&'a [Glyph]>, Found) {
        let joins = |c: char| c.is_alphanumeric() || self.word && c == '_';
        let splits =
            |at| screen.text[..at].ends_with(joins) && screen.text[at..].starts_with(joins);
        let (mut whole, mut inside) = (Vec::new(), Vec::new());
        for found in self.regex.find_iter(&screen.text) {
            match screen.glyphs(found.range()) {
                [] => {}
                glyphs if splits(found.start()) || splits(found.end()) => inside.push(glyphs),
                glyphs => whole.push(glyphs),
            }
        }
        if whole.is_empty() && !self.word {
            (inside, Found::InsideWord)
        } else {
            (whole, Found::AsWords)
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// A regex for this text, with any run of white space between its words.
pub(super) fn literal(text: &str) -> String {
    let text: String = comparable(text.chars()).collect();
    let words: Vec<_> = text.split_whitespace().map(regex::escape).collect();
    words.join(r"\s+")
}

pub(super) fn compile(expression: &str) -> Result<Regex, String> {
    RegexBuilder::new(expression)
        .case_insensitive(true)
        .multi_line(true)
        .build()
        .map_err(|cause| regex_problem(&cause))
}
