//! The parts of a line that are likely to be the same in another run.

use std::sync::LazyLock;

use regex::Regex;

/// A longer phrase is more likely to be wrapped elsewhere, and says no more.
const LONGEST: usize = 60;
const PROMPT_MARKS: [&str; 9] = [">", ">>", ">>>", "$", "#", "%", "?", "❯", "›"];
const CALENDAR: &str = "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday \
    sunday jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july \
    august september october november december am pm utc gmt cet cest est edt pst pdt";

static PASSING: LazyLock<Regex> = LazyLock::new(|| {
    let spinner = r"[\u{2800}-\u{28ff}◐◓◑◒◴◷◶◵✢✳✶✻✽]|^\s*[|/\\]\s[^|]*$|^[^|]*\s[|/\\-]\s*$";
    Regex::new(spinner).expect("a valid regex")
});

static MEASURED: LazyLock<Regex> = LazyLock::new(|| {
    let amount = r"\d\s*(%|([mµn]?s|m|h|[kmg]i?b|(milli)?sec(ond)?s?|min(ute)?s?|hours?|days?|bytes|tokens)\b)";
    let label = r"\b(pid|port|id|process|session|seed|time|took|elapsed)\W*\d|\d:\d\d";
    Regex::new(&format!("(?i){amount}|{label}")).expect("a valid regex")
});

/// Such as `bash-5.2$`, or only the mark of `me@host:~/work$`.
static SHELL_PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(^(?<word>[a-z]+-\d\.\d[$#])$)|(?<mark>[$#>])$").expect("a valid regex")
});

/// Whether the line has a spinner, so that it shows only for a moment.
pub(super) fn is_passing(line: &str) -> bool {
    PASSING.is_match(line)
}

/// Whether the line has a time, an amount or an id.
pub(super) fn is_measured(line: &str) -> bool {
    MEASURED.is_match(line)
}

/// The runs of steady words in `line`, longest first. `is_barred` ends a run too.
pub(super) fn steady(line: &str, is_barred: impl Fn(&str) -> bool) -> Vec<String> {
    let has_number = line.contains(|c: char| c.is_ascii_digit());
    let has_date = has_number && line.split_whitespace().any(is_of_calendar);
    let is_steady = |word: &str, allows_counts: bool| {
        let is_count = allows_counts && core(word).len() <= 2 && core(word).parse::<u8>().is_ok();
        let is_ruled_out = is_barred(word) || has_date && is_of_calendar(word);
        !is_ruled_out && (is_count || is_plain(word))
    };
    // The same without its counts comes next, in case they do change.
    let mut found = runs(line, |word| {
        is_steady(word, !has_date && !is_measured(line))
    });
    found.extend(runs(line, |word| is_steady(word, false)));
    let is_whole_line = |phrase: &str| phrase == line.trim();
    found.retain(|it| {
        it.contains(char::is_alphabetic) || PROMPT_MARKS.contains(&&**it) || is_whole_line(it)
    });
    let prompt = SHELL_PROMPT.captures(line.trim_end());
    let forms = prompt
        .iter()
        .flat_map(|it| [it.name("word"), it.name("mark")])
        .flatten();
    found.extend(
        forms
            .map(|it| it.as_str().to_owned())
            .filter(|it| !is_barred(it)),
    );
    found
}

/// The runs of words that `keeps` accepts, longest first.
pub(super) fn runs(line: &str, keeps: impl Fn(&str) -> bool) -> Vec<String> {
    // A wide gap parts two columns.
    let columns = line
        .split("   ")
        .map(|column| column.split_whitespace().collect::<Vec<_>>());
    let mut runs = Vec::new();
    for words in columns {
        for run in words
            .split(|word| !keeps(word))
            .filter(|run| !run.is_empty())
        {
            let mut phrase = run[0].to_owned();
            for word in &run[1..] {
                if phrase.len() + word.len() >= LONGEST {
                    break;
                }
                phrase = format!("{phrase} {word}");
            }
            runs.push(phrase);
        }
    }
    runs.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
    runs
}

/// Without the punctuation around it.
pub(super) fn core(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

fn is_of_calendar(word: &str) -> bool {
    CALENDAR
        .split(' ')
        .any(|name| name.eq_ignore_ascii_case(core(word)))
}

/// A word of prose or a name: no number, path, address, drawing or generated id.
fn is_plain(word: &str) -> bool {
    let inner = core(word);
    let humps = inner.chars().zip(inner.chars().skip(1));
    let humps = humps.filter(|(a, b)| a.is_lowercase() && b.is_uppercase());
    let is_choice =
        word.starts_with(['[', '(']) && inner.matches('/').count() == 1 && inner.len() <= 6;
    let fits = |c: char| {
        c.is_alphabetic()
            || "_-+'’\",.:;!?()[]<>=$#`，。：？！".contains(c)
            || c == '/' && is_choice
    };
    PROMPT_MARKS.contains(&word)
        || !inner.is_empty()
            && word.chars().all(fits)
            && !inner.contains(['.', '='])
            && !inner.contains("mcp-rig-")
            && humps.count() < 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_changes_between_runs_is_left_out() {
        for (line, best) in [
            (
                "Listening on http://127.0.0.1:4312/mcp",
                Some("Listening on"),
            ),
            ("│ Working in /tmp/mcp-rig-aB/project │", Some("Working in")),
            ("Started Fri Dec 25 10:04:58 UTC 2026", Some("Started")),
            ("All finished, took 12 ms", Some("All finished, took")),
            ("your pid 42", Some("your pid")),
            ("wrote tmp.abcdef and xKcDeFg", Some("wrote")),
            ("me@host:~ $", Some("$")),
            ("me@host:~/work$ ", Some("$")),
            ("bash-5.2#", Some("bash-5.2#")),
            ("42", Some("42")),
            ("4312", None),
            ("Found 3 tools", Some("Found 3 tools")),
            ("Allow it? [y/n]", Some("Allow it? [y/n]")),
            (
                "left side      much longer right",
                Some("much longer right"),
            ),
            ("──── 12:00 ^C", None),
        ] {
            assert_eq!(
                steady(line, |_| false).first().map(String::as_str),
                best,
                "{line}"
            );
        }
    }

    #[test]
    fn spinners_are_told_from_frames_and_lists() {
        for line in [
            "⠋ Thinking",
            "✻ Musing…",
            "| Loading",
            "Loading /",
            "Loading -",
        ] {
            assert!(is_passing(line), "{line}");
        }
        for line in ["| a cell |", "- an item", "/mcp list"] {
            assert!(!is_passing(line), "{line}");
        }
    }
}
