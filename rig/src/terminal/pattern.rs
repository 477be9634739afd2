//! Finding expected text in what a terminal shows.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use expectrl::Needle;
use regex::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;

use super::fold::{fold, may_contain};
use crate::error::{Error, Result};

/// Text to look for. Letter case, colours, soft wraps and runs of white space do not matter.
///
/// A `&str` or a `String` converts into it.
#[derive(Clone)]
pub struct Text {
    source: Source,
    word: bool,
    pub(crate) new: bool,
    pub(crate) wait: Option<Duration>,
}

#[derive(Clone)]
enum Source {
    Literal(String),
    Regex(String),
    Needle(Arc<dyn Needle + Send + Sync>),
}

impl Text {
    /// This very text.
    pub fn new(text: impl Into<String>) -> Self {
        Self::of(Source::Literal(text.into()))
    }

    /// A regular expression. `^`, `$` and `.` go by lines; `(?-i)` makes letter case matter.
    pub fn regex(expression: impl Into<String>) -> Self {
        Self::of(Source::Regex(expression.into()))
    }

    /// An [`expectrl`] needle, which gets the rendered text as it is.
    pub fn needle(needle: impl Needle + Send + Sync + 'static) -> Self {
        Self::of(Source::Needle(Arc::new(needle)))
    }

    fn of(source: Source) -> Self {
        Self {
            source,
            word: false,
            new: false,
            wait: None,
        }
    }

    /// Rejects a match inside a longer word, such as "Connected" in "Disconnected".
    pub fn word(mut self) -> Self {
        self.word = true;
        self
    }

    /// Demands that the text is there more often than it was at the last input.
    pub fn new_occurrence(mut self) -> Self {
        self.new = true;
        self
    }

    /// How long to wait for it, instead of the rig's usual time.
    pub fn wait(mut self, wait: Duration) -> Self {
        self.wait = Some(wait);
        self
    }

    /// The text or the regex, as it was written.
    pub(crate) fn source(&self) -> &str {
        match &self.source {
            Source::Literal(text) | Source::Regex(text) => text,
            Source::Needle(_) => "",
        }
    }

    /// The same with `fill` applied to its source. Its second argument says that this is a regex.
    pub(crate) fn filled(&self, fill: impl Fn(&str, bool) -> String) -> Self {
        let source = match &self.source {
            Source::Literal(text) => Source::Literal(fill(text, false)),
            Source::Regex(expression) => Source::Regex(fill(expression, true)),
            needle => needle.clone(),
        };
        Self { source, ..*self }
    }

    pub(crate) fn compile(&self) -> Result<Pattern> {
        let matcher = match &self.source {
            Source::Literal(text) => Matcher::Literal(fold(text).trim().to_owned()),
            Source::Needle(needle) => Matcher::Needle(Arc::clone(needle)),
            Source::Regex(expression) => Matcher::Regex(
                RegexBuilder::new(expression)
                    .case_insensitive(true)
                    .multi_line(true)
                    .build()
                    .map_err(|cause| Error::invalid(regex_problem(&cause)))?,
            ),
        };
        let pattern = Pattern {
            matcher,
            word: self.word,
        };
        if ["", " ", "\n"]
            .iter()
            .any(|blank| !pattern.places(blank).is_empty())
        {
            return Err(Error::invalid(format!(
                "{self} is empty or matches a blank screen, so it can never fail"
            )));
        }
        Ok(pattern)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let how = if self.word { " as a whole word" } else { "" };
        match &self.source {
            Source::Literal(text) => write!(f, "the text {text:?}{how}"),
            Source::Regex(expression) => write!(f, "the regex /{expression}/{how}"),
            Source::Needle(_) => write!(f, "the needle{how}"),
        }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A [`Text`] that is ready to search with.
pub(crate) struct Pattern {
    matcher: Matcher,
    word: bool,
}

enum Matcher {
    Literal(String),
    Regex(Regex),
    Needle(Arc<dyn Needle + Send + Sync>),
}

/// Ordered from the weaker match to the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Found {
    InsideWord,
    AsWords,
}

impl Pattern {
    pub(crate) fn find(&self, text: &str) -> Option<Found> {
        self.places(text).into_iter().max()
    }

    pub(crate) fn is_in(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub(crate) fn count(&self, text: &str) -> usize {
        self.places(text).len()
    }

    fn places(&self, text: &str) -> Vec<Found> {
        match &self.matcher {
            Matcher::Literal(wanted) if !may_contain(text, wanted) => Vec::new(),
            Matcher::Literal(wanted) => {
                let text = fold(text);
                self.judge(&text, overlapping_matches(&text, wanted))
            }
            Matcher::Regex(regex) => {
                let search =
                    |text: &str| self.judge(text, regex.find_iter(text).map(|found| found.range()));
                let as_shown = search(text);
                if as_shown.is_empty() {
                    search(&squeeze_lines(text))
                } else {
                    as_shown
                }
            }
            Matcher::Needle(needle) => {
                let matches = needle.check(text.as_bytes(), false).unwrap_or_default();
                self.judge(text, matches.iter().map(|found| found.start()..found.end()))
            }
        }
    }

    fn judge(&self, text: &str, matches: impl Iterator<Item = Range<usize>>) -> Vec<Found> {
        let splits = |at: usize, joins: fn(char) -> bool| {
            text.split_at_checked(at)
                .is_some_and(|(before, after)| before.ends_with(joins) && after.starts_with(joins))
        };
        matches
            .filter_map(|place| {
                let inside = |joins| splits(place.start, joins) || splits(place.end, joins);
                if self.word && inside(is_word_character) {
                    None
                } else if inside(char::is_alphanumeric) {
                    // Not at `_`: clients put prefixes such as `mcp_server_` before tool names.
                    Some(Found::InsideWord)
                } else {
                    Some(Found::AsWords)
                }
            })
            .collect()
    }
}

/// Without the parser's drawing of the expression, which takes several lines.
pub(crate) fn regex_problem(cause: &regex::Error) -> String {
    let text = cause.to_string();
    format!(
        "invalid regex: {}",
        text.lines()
            .last()
            .unwrap_or_default()
            .trim_start_matches("error: ")
    )
}

/// A rejected match must not hide a good one that begins inside it.
fn overlapping_matches<'a>(
    text: &'a str,
    wanted: &'a str,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let (finder, mut from) = (memchr::memmem::Finder::new(wanted), 0);
    std::iter::from_fn(move || {
        let start = from + finder.find(text.get(from..)?.as_bytes())?;
        from = start + wanted.chars().next().map_or(1, char::len_utf8);
        Some(start..start + wanted.len())
    })
}

pub(super) fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn squeeze_lines(text: &str) -> String {
    let squeeze = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    text.lines()
        .map(squeeze)
        .collect::<String>()
        .nfc()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(text: Text, screen: &str) -> Option<Found> {
        text.compile().unwrap().find(screen)
    }

    #[test]
    fn case_spacing_and_composition_do_not_matter() {
        assert!(find("CAFÉ  open".into(), "cafe\u{301}\u{a0}\n Open").is_some());
        assert!(find("a b".into(), "ab").is_none());
    }

    #[test]
    fn a_match_inside_a_word_is_marked_or_rejected() {
        assert_eq!(
            find("connected".into(), "Disconnected"),
            Some(Found::InsideWord)
        );
        assert_eq!(
            find("connected".into(), "Disconnected, connected"),
            Some(Found::AsWords)
        );
        assert_eq!(find(Text::new("add").word(), "add_many"), None);
        assert_eq!(find(Text::regex("conn.*").word(), "Disconnected"), None);
    }

    #[test]
    fn a_regex_keeps_to_its_line() {
        assert!(find(Text::regex("^calc ready$"), "  calc   Ready\n").is_some());
        assert!(find(Text::regex("calc.*ready"), "calc failed\nother ready").is_none());
    }

    #[test]
    fn needles_work() {
        let either = || Text::needle(expectrl::Any(["yes", "no"]));
        assert!(find(either(), "say no").is_some());
        assert!(find(either(), "maybe").is_none());
    }

    #[test]
    fn what_cannot_fail_is_refused() {
        for text in [
            Text::new(""),
            Text::new(" \n"),
            Text::regex("x*"),
            Text::regex(r"\s"),
            Text::regex("a|"),
        ] {
            assert!(text.compile().is_err(), "{text}");
        }
    }
}
