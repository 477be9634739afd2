//! Texts and operators that do not say what they seem to.

use std::sync::LazyLock;

use regex::Regex;

use super::Leaf;
use crate::case::step::Step;
use crate::yaml::REGEX_KEYS;

/// Between slashes, these are folders or endpoints.
const USUAL_PATHS: [&str; 16] = [
    "api", "bin", "dev", "etc", "home", "lib", "mcp", "opt", "private", "proc", "root", "src",
    "tmp", "users", "usr", "var",
];

static SLASHED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^/([^/]+)/([gimsu]{0,3})$").expect("a valid regex"));

/// A class, a repeat of anything, a flag, or words that are joined by bars.
static LIKE_A_REGEX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"\\[dsw][+*{]|^\\b|\\b$|\w\.[*+]\w|^\.\*|^\(\?[a-z-]+\)|^\(?\w+( \w+)*(\|\w+( \w+)*)+\)?$",
    )
    .expect("a valid regex")
});

pub(super) fn problem(step: &Step, leaf: &Leaf) -> Option<String> {
    if let Some(name) = leaf.bare_operator.filter(|_| leaf.is_ruled_out) {
        return Some(format!(
            "`{name}` is read as the name of a field here; did you mean `${name}`?"
        ));
    }
    let text = leaf.value.as_str()?;
    let key = leaf.operator.or(leaf.path.last().copied());
    let is_regex = key.is_some_and(|key| REGEX_KEYS.contains(&key));
    let is_searched_for = matches!(key, None | Some("text" | "without" | "$contains"));
    if text.contains('\u{8}') && (is_regex || is_searched_for) {
        return Some(
            r"in double quotes, YAML reads `\b` as a backspace; write it in single quotes".into(),
        );
    }
    if !leaf.is_ruled_out || !is_regex && !is_searched_for {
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
        return Some(format!(
            "text is searched as it is shown, so it never has the control character {control:?}"
        ));
    }
    let way = if leaf.operator.is_some() {
        "$regex"
    } else {
        "regex"
    };
    match SLASHED.captures(text) {
        Some(parts)
            if !USUAL_PATHS.contains(&parts[1].to_lowercase().as_str()) || !parts[2].is_empty() =>
        {
            Some(format!(
                "the slashes are read as a part of the text; did you mean `{way}: '{}'`?",
                &parts[1]
            ))
        }
        _ if !is_regex && !text.is_empty() && LIKE_A_REGEX.is_match(text) => Some(format!(
            "this is read as plain text; did you mean `{way}: '{text}'`?"
        )),
        _ => None,
    }
}
