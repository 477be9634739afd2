//! Texts that do not say what they seem to.

use std::sync::LazyLock;

use regex::Regex;

use super::{Doubt, Leaf};
use crate::case::step::Step;
use crate::yaml::REGEX_KEYS;

/// Between slashes, these are folders or endpoints.
const USUAL_PATHS: [&str; 16] = [
    "api", "bin", "dev", "etc", "home", "lib", "mcp", "opt", "private", "proc", "root", "src",
    "tmp", "users", "usr", "var",
];

static SLASHED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^/([^/]+)/([gimsux]{0,3})$").expect("a valid regex"));

/// A repeated class, a repeat of anything, a flag, or words that are joined by bars.
static LIKE_A_REGEX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(\\[dsw]|\[\^?\w-\w[^\]]*\])[+*{]|^\\b|\w ?\.[*+] ?\w|^\.\*|^\(\?[a-z-]+\)|^\(?\w{3,}( \w+)*(\|\w+( \w+)*)+\)?$",
    )
    .expect("a valid regex")
});

/// A class, an anchor, a repeat or a bar, as plain text can have too.
static PERHAPS_A_REGEX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\[dsw]\b|\\b$|\[\^?\w-\w\]|^\^\w[a-z]|[a-z]\$$|\.[*+]($|[^*])|\S\|\S")
        .expect("a valid regex")
});

/// The keys of a step that hold a subset.
const SUBSETS: [&str; 9] = [
    "sent", "error", "headers", "http", "matches", "message", "params", "request", "result",
];

pub(super) fn doubt(step: &Step, leaf: &Leaf) -> Option<Doubt> {
    let text = leaf.value.as_str()?;
    let key = leaf.operator.or(leaf.path.last().copied());
    let is_in_subset = (leaf.path.first()).is_some_and(|key| SUBSETS.contains(key));
    let is_regex = key.is_some_and(|key| REGEX_KEYS.contains(&key));
    let is_searched_for = matches!(key, None | Some("text" | "without" | "$contains"));
    if text.contains('\u{8}') && (is_regex || is_searched_for) {
        return Some(Doubt::Refusal(
            r"in double quotes, YAML reads `\b` as a backspace; write it in single quotes".into(),
        ));
    }
    if !leaf.is_ruled_out
        || key == Some("$equals")
        || !(is_regex || is_searched_for || is_in_subset)
    {
        return None;
    }
    let is_rendered = matches!(
        step,
        Step::ExpectNoText(_) | Step::ExpectStdout(_) | Step::ExpectStderr(_)
    );
    if let Some(control) = text
        .chars()
        .find(|c| is_rendered && c.is_control() && !c.is_whitespace())
    {
        return Some(Doubt::Refusal(format!(
            "text is searched as it is shown, so it never has the control character {control:?}"
        )));
    }
    let (reading, regex, is_sure) = match SLASHED.captures(text).map(|it| it.extract()) {
        Some((_, [inner, _])) if USUAL_PATHS.contains(&inner.to_lowercase().as_str()) => {
            return None;
        }
        Some((_, [inner, flags])) => (
            "the slashes are read as a part of the text",
            inner,
            flags.contains('i') || !is_regex && inner.contains(['\\', '|', '*', '+', '^']),
        ),
        None if !is_regex && (LIKE_A_REGEX.is_match(text) || PERHAPS_A_REGEX.is_match(text)) => (
            "this is read as plain text",
            text,
            LIKE_A_REGEX.is_match(text),
        ),
        None => return None,
    };
    let spelling = match leaf.operator {
        Some("$contains" | "$regex") => format!("$regex: '{regex}'"),
        None if !is_in_subset => format!("regex: '{regex}'"),
        _ => format!("{{ $regex: '{regex}' }}"),
    };
    let problem = format!("{reading}; did you mean `{spelling}`?");
    // An argument can well be a pattern.
    Some(match is_sure && (is_regex || is_searched_for) {
        true => Doubt::Refusal(problem),
        false => Doubt::Warning(problem),
    })
}
