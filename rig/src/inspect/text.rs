//! How much of a server's text is in what the model got, however that was indented, quoted or escaped.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::report::{Fate, Finding, Kind, Part};

/// A shorter run of characters may be there by chance.
const TELLING: usize = 24;

/// What wrapping a text in JSON, XML or an indented block changes.
static WRAPPING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\\+[nrt]|&(?:lt|gt|amp|quot|apos|#\w{1,6});|[\s\\<>&"']"#)
        .expect("a valid pattern")
});
static ESCAPES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\\+u[0-9a-fA-F]{4})+").expect("a valid pattern"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?").expect("a valid pattern")
});

/// Text that the model got.
pub(super) struct Received {
    bare: String,
    numbers: HashSet<String>,
}

/// In characters.
#[derive(Debug, PartialEq)]
pub(super) struct Kept {
    pub kept: usize,
    pub of: usize,
}

impl Received {
    pub fn of(text: &str) -> Self {
        // JSON may spell a letter by its number.
        let spelt_out = ESCAPES.replace_all(text, |run: &regex::Captures| {
            let units = run[0]
                .split(['\\', 'u'])
                .filter_map(|it| u16::from_str_radix(it, 16).ok());
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        });
        let both = if spelt_out == text {
            spelt_out
        } else {
            spelt_out + text
        };
        let numbers = NUMBER
            .find_iter(text)
            .filter_map(|it| it.as_str().parse().ok());
        Self {
            bare: WRAPPING.replace_all(&both, "").into(),
            numbers: numbers.map(|it| plain(&it)).collect(),
        }
    }

    /// Every string in a request's body.
    pub fn of_body(body: &Value) -> Self {
        let leaves = leaves(body, String::new()).into_iter();
        Self::of(
            &leaves
                .filter_map(|(_, leaf)| leaf.as_str())
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.bare.contains(&*WRAPPING.replace_all(text, ""))
    }

    pub fn has(&self, leaf: &Value) -> bool {
        match leaf {
            Value::String(text) => self.has_text(text),
            Value::Number(number) => self.numbers.contains(&plain(number)),
            other => self.has_text(&other.to_string()),
        }
    }

    /// Clients cut the end or the middle, so this counts the longest start, and then the longest end after it.
    pub fn kept_of(&self, text: &str) -> Kept {
        let of = text.chars().count();
        if self.has_text(text) {
            return Kept { kept: of, of };
        }
        let mut wrappings = WRAPPING.find_iter(text).peekable();
        // For each character of `bare`: where it starts there, and how many come before it in `text`.
        let (mut bare, mut places) = (String::new(), Vec::new());
        for (count, (at, letter)) in text.char_indices().enumerate() {
            while wrappings.next_if(|it| it.end() <= at).is_some() {}
            if wrappings.peek().is_none_or(|it| it.start() > at) {
                places.push((bare.len(), count));
                bare.push(letter);
            }
        }
        let telling = |length: usize| if length < TELLING { 0 } else { length };
        // The first place stands for the empty start, and the whole text is not there.
        let head = telling(places.partition_point(|(at, _)| self.bare.contains(&bare[..*at])) - 1);
        let (start, others) = (&bare[..places[head].0], &places[head..]);
        let rest = self.bare.split_once(start).map_or("", |(_, rest)| rest);
        let tail =
            telling(others.len() - others.partition_point(|(at, _)| !rest.contains(&bare[*at..])));
        let before = if head == 0 { 0 } else { places[head].1 };
        let after = places
            .get(places.len() - tail)
            .map_or(0, |(_, count)| of - count);
        Kept {
            kept: before + after,
            of,
        }
    }
}

impl Kept {
    pub fn fate(&self) -> Fate {
        match self.kept {
            kept if kept == self.of => Fate::Whole,
            0 => Fate::Absent,
            _ => Fate::Cut,
        }
    }

    pub fn cut(&self, part: Part, fix: &str) -> Finding {
        let text = format!("the model gets {} of its {} characters", self.kept, self.of);
        Finding {
            extent: Some(self.of - self.kept),
            ..Finding::new(Kind::Cut, part, text, fix)
        }
    }
}

/// The same for 1, 1.0 and 1e0.
pub(super) fn plain(number: &serde_json::Number) -> String {
    match number.as_f64().filter(|_| number.is_f64()) {
        Some(float) => float.to_string(),
        None => number.to_string(),
    }
}

/// Each value that is no list or map, after its pointer.
pub(super) fn leaves(value: &Value, pointer: String) -> Vec<(String, &Value)> {
    use super::report::below;
    match value {
        Value::Array(items) => (items.iter().enumerate())
            .flat_map(|(index, it)| leaves(it, below(&pointer, index)))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, it)| leaves(it, below(&pointer, key)))
            .collect(),
        leaf => vec![(pointer, leaf)],
    }
}

/// Equal, whatever the order of keys and the spelling of numbers.
pub(super) fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => plain(one) == plain(other),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len()
                && one
                    .iter()
                    .zip(other)
                    .all(|(one, other)| is_same(one, other))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.len() == other.len()
                && one
                    .iter()
                    .all(|(key, one)| other.get(key).is_some_and(|it| is_same(one, it)))
        }
        _ => one == other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn story() -> String {
        (0..40)
            .map(|line| format!("Régle {line}: use <b> & \"quotes\".\n"))
            .collect::<String>()
            + "The end"
    }

    #[test]
    fn wrapping_loses_nothing() {
        let text = story();
        let as_xml = text.replace('&', "&amp;").replace('<', "&lt;");
        for got in [
            text.replace('\n', "\n    "),
            Value::from(&*text).to_string(),
            as_xml,
        ] {
            assert_eq!(
                Received::of(&format!("<a>{got}</a>")).kept_of(&text).fate(),
                Fate::Whole,
                "{got}"
            );
        }
    }

    #[test]
    fn a_cut_at_the_end_the_middle_or_the_start_is_measured() {
        let letters: Vec<_> = story().chars().collect();
        for (head, tail) in [(300, 0), (300, 200), (0, 200), (letters.len() - 1, 0)] {
            let [start, end] =
                [&letters[..head], &letters[letters.len() - tail..]].map(String::from_iter);
            let found = Received::of(&format!("{start}…[cut]{end}")).kept_of(&story());
            assert_eq!(found.fate(), Fate::Cut);
            assert!(
                found.kept.abs_diff(head + tail) <= 4,
                "{found:?} for {head} and {tail}"
            );
        }
    }

    #[test]
    fn a_few_words_in_common_are_no_trace() {
        assert_eq!(
            Received::of("Régle 0: other. The end")
                .kept_of(&story())
                .fate(),
            Fate::Absent
        );
        assert_eq!(Received::of("").kept_of("Be brief.").fate(), Fate::Absent);
    }

    #[test]
    fn a_number_is_there_only_exactly() {
        let got = Received::of("n: 9007199254740992, x: 1, y: 250");
        assert!(got.has(&1.0.into()) && got.has(&9007199254740992_u64.into()));
        assert!(!got.has(&9007199254740993_u64.into()) && !got.has(&25.into()));
    }
}
