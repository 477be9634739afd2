//! Guards against YAML that parses but does not mean what its writer meant.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::Source;
use crate::error::Result;

/// Steps whose bare value is text, even where it looks like a number, `true` or `null`.
const TEXT_STEPS: &[&str] = &[
    "type",
    "paste",
    "press",
    "prompt",
    "signal",
    "click",
    "expect_text",
    "expect_no_text",
    "expect_screen",
    "expect_gone",
    "expect_title",
    "expect_snapshot",
    "expect_file",
    "expect_reply",
    "send_raw",
    "expect_stdout",
    "expect_stderr",
];

/// Likewise, the keys in a step's long form.
const TEXT_KEYS: &[&str] = &[
    "text",
    "regex",
    "tool_result",
    "user_text",
    "after",
    "from",
    "to",
    "masks",
    "path",
];

enum Parent {
    List,
    /// With the key whose value comes next.
    Map(Option<String>),
}

/// Refuses text that YAML would take a piece of, and quotes text such as `1.10` so that it stays as written.
pub(super) fn check(source: &mut Source) -> Result {
    let mut parents = Vec::new();
    let mut to_quote = Vec::new();
    let mut unused_anchors = BTreeMap::new();
    let (mut key_start, mut key_end) = (0, 0);
    // A syntax error ends this pass; the real parse reports it.
    for (event, span) in Parser::new_from_str(&source.text).map_while(Result::ok) {
        let Some(range) = span.byte_range() else {
            continue;
        };
        match event {
            Event::MappingStart { .. }
                if matches!(parents.last(), Some(Parent::Map(None)))
                    && source.text[..range.start].ends_with('{') =>
            {
                let message = "YAML reads `{{` as a map; put quotes around a value that begins with a placeholder";
                return Err(source.error_at(range.start - 1..range.start - 1, message));
            }
            Event::MappingStart { .. } => parents.push(Parent::Map(None)),
            Event::SequenceStart { .. } => parents.push(Parent::List),
            Event::Scalar { value, .. } if matches!(parents.last(), Some(Parent::Map(None))) => {
                if value.contains(":\u{a0}") && !source.text[range.clone()].starts_with(['"', '\''])
                {
                    let message = "a no-break space follows this colon; write a plain one";
                    return Err(source.error_at(range, message));
                }
                parents.pop();
                parents.push(Parent::Map(Some(value.into_owned())));
                (key_start, key_end) = (range.start, range.end);
            }
            Event::Scalar {
                value,
                style: ScalarStyle::Plain { .. },
                anchor_id,
                tag,
                ..
            } => {
                let written = source.text.get(range.clone()) == Some(&*value) && !value.is_empty();
                let is_text = is_step_text(&parents);
                if tag.is_some_and(|tag| !tag.is_yaml_core_schema()) {
                    return Err(source.error_at(range, &takes_first_word('!')));
                }
                if anchor_id != 0 && is_text {
                    unused_anchors.insert(anchor_id, range.clone());
                }
                if !written
                    && matches!(parents.last(), Some(Parent::Map(_)))
                    && matches!(&*value, "" | "~")
                {
                    if source.text[key_end..].trim_start().starts_with([',', '}']) {
                        let message = "YAML ends a value at a comma, and takes this for a key; put quotes around the whole value";
                        return Err(source.error_at(key_start..key_end, message));
                    }
                    refuse_cut(source, key_end + 1..key_end + 1, is_text)?;
                    if let Some(key) = step_option(&parents) {
                        // It would be read as left out, and so check less than it seems to.
                        let message = format!("`{key}` has no value; give it one, or remove it");
                        return Err(source.error_at(key_end..key_end, &message));
                    }
                } else if is_text || !is_setting(&value) {
                    refuse_cut(source, range.clone(), is_text)?;
                }
                if is_text && value.starts_with(['“', '‘', '„']) && value.ends_with(['”', '’', '“'])
                {
                    let message = "YAML reads curly quotes as a part of the text; write straight ones, \
                                   instead of them or around them";
                    return Err(source.error_at(range, message));
                }
                if written && is_text && is_not_a_string(&value) {
                    to_quote.push(range);
                }
                finish_value(&mut parents);
            }
            Event::Scalar { .. } => finish_value(&mut parents),
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                parents.pop();
                finish_value(&mut parents);
            }
            Event::Alias { anchor_id, .. } => {
                unused_anchors.remove(&anchor_id);
                finish_value(&mut parents);
            }
            Event::StreamEnd { .. } => {
                if let Some((_, range)) = unused_anchors.pop_first() {
                    return Err(source.error_at(range, &takes_first_word('&')));
                }
            }
            Event::DocumentStart { .. }
                if key_end > 0 && !source.text[range.end..].trim().is_empty() =>
            {
                return Err(source.error_at(
                    range,
                    "`---` begins a second document, and a file holds one",
                ));
            }
            _ => {}
        }
    }
    for range in to_quote.into_iter().rev() {
        source.text.insert(range.end, '"');
        source.text.insert(range.start, '"');
    }
    Ok(())
}

fn takes_first_word(mark: char) -> String {
    format!(
        "YAML does not read a first word that begins with `{mark}` as text; put quotes around the value"
    )
}

fn finish_value(parents: &mut [Parent]) {
    if let Some(Parent::Map(key)) = parents.last_mut() {
        *key = None;
    }
}

/// The key whose value comes next, if it is inside the value of a step.
fn step_option(parents: &[Parent]) -> Option<&str> {
    match parents {
        [
            Parent::Map(Some(top)),
            Parent::List,
            Parent::Map(_),
            ..,
            Parent::Map(key),
        ] if top == "steps" => key.as_deref(),
        _ => None,
    }
}

fn is_step_text(parents: &[Parent]) -> bool {
    let [
        Parent::Map(Some(top)),
        Parent::List,
        Parent::Map(Some(step)),
        within @ ..,
    ] = parents
    else {
        return false;
    };
    top == "steps"
        && match within {
            [] | [Parent::List] => TEXT_STEPS.contains(&step.as_str()),
            [Parent::Map(Some(key))] | [Parent::Map(Some(key)), Parent::List] => {
                TEXT_KEYS.contains(&key.as_str())
            }
            _ => false,
        }
}

/// A number, a switch or a duration, after which a comment is surely a comment.
fn is_setting(value: &str) -> bool {
    is_not_a_string(value) || mcp_rig_servers::duration::parse(value).is_ok()
}

pub(super) fn is_not_a_string(value: &str) -> bool {
    let digits = value.trim_start_matches(['+', '-', '.']);
    let numeric = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits
            .chars()
            .all(|c| c.is_ascii_hexdigit() || "xXoO_.+-".contains(c));
    numeric
        || ["true", "false", "null", "~", "inf", "nan"].contains(&digits.to_lowercase().as_str())
}

/// `Issue #12` reads as text to a person, and as a comment to YAML. A step's text is held to more.
fn refuse_cut(source: &Source, value: Range<usize>, is_text: bool) -> Result {
    let rest = source
        .text
        .get(value.end..)
        .and_then(|rest| rest.lines().next())
        .unwrap_or_default();
    let Some(comment) = rest.trim_start().strip_prefix('#') else {
        return Ok(());
    };
    let is_close = rest.starts_with(" #");
    let has_no_space = comment.starts_with(|c: char| !c.is_whitespace());
    let is_number = comment
        .trim_start()
        .starts_with(|c: char| c.is_ascii_digit());
    if has_no_space && (is_close || is_text) || is_number && is_close && is_text {
        let message = format!(
            "YAML reads `{}` as a comment, which cuts this value short; put quotes around the value, \
             with the comment inside or after them",
            rest.trim()
        );
        return Err(source.error_at(value.start..value.end + rest.len(), &message));
    }
    Ok(())
}
