//! Guards against YAML that parses but does not mean what its writer meant.

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::Source;
use crate::error::Result;

/// Keys of a step whose bare value is text, even where it looks like a number, `true` or `null`.
const TEXT_STEPS: &[&str] = &[
    "type",
    "paste",
    "press",
    "prompt",
    "signal",
    "expect_text",
    "expect_no_text",
    "expect_screen",
    "expect_gone",
    "expect_title",
];

enum Parent {
    List,
    /// With the key whose value comes next.
    Map(Option<String>),
}

/// Refuses values that a comment cuts short, and quotes text such as `1.10` so that it stays as written.
pub(super) fn check(source: &mut Source) -> Result {
    let mut parents = Vec::new();
    let mut to_quote = Vec::new();
    let mut key_end = 0;
    // A syntax error ends this pass; the real parse reports it.
    for (event, span) in Parser::new_from_str(&source.text).map_while(Result::ok) {
        let Some(range) = span.byte_range() else {
            continue;
        };
        match event {
            Event::MappingStart { .. } => parents.push(Parent::Map(None)),
            Event::SequenceStart { .. } => parents.push(Parent::List),
            Event::Scalar { value, .. } if matches!(parents.last(), Some(Parent::Map(None))) => {
                parents.pop();
                parents.push(Parent::Map(Some(value.into_owned())));
                key_end = range.end;
            }
            Event::Scalar { value, style, .. } => {
                let written = source.text.get(range.clone()) == Some(&*value) && !value.is_empty();
                if matches!(style, ScalarStyle::Plain { .. }) {
                    let is_text = is_step_text(&parents);
                    if !written
                        && matches!(parents.last(), Some(Parent::Map(_)))
                        && matches!(&*value, "" | "~")
                    {
                        let after_key = source.text[key_end..]
                            .strip_prefix(['"', '\''])
                            .map_or(0, |_| 1);
                        refuse_cut(source, key_end + after_key + 1..key_end + after_key + 1)?;
                    } else if is_text || !is_setting(&value) {
                        refuse_cut(source, range.clone())?;
                    }
                    if written && is_text && is_not_a_string(&value) {
                        to_quote.push(range);
                    }
                }
                finish_value(&mut parents);
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                parents.pop();
                finish_value(&mut parents);
            }
            Event::Alias { .. } => finish_value(&mut parents),
            _ => {}
        }
    }
    for range in to_quote.into_iter().rev() {
        source.text.insert(range.end, '"');
        source.text.insert(range.start, '"');
    }
    Ok(())
}

fn finish_value(parents: &mut [Parent]) {
    if let Some(Parent::Map(key)) = parents.last_mut() {
        *key = None;
    }
}

fn is_step_text(parents: &[Parent]) -> bool {
    match parents {
        [
            Parent::Map(Some(top)),
            Parent::List,
            Parent::Map(Some(step)),
        ]
        | [
            Parent::Map(Some(top)),
            Parent::List,
            Parent::Map(Some(step)),
            Parent::List,
        ] => top == "steps" && TEXT_STEPS.contains(&step.as_str()),
        _ => false,
    }
}

/// A number, a switch or a duration, after which a comment is surely a comment.
fn is_setting(value: &str) -> bool {
    is_not_a_string(value) || mcp_rig_servers::duration::parse(value).is_ok()
}

fn is_not_a_string(value: &str) -> bool {
    let digits = value.trim_start_matches(['+', '-', '.']);
    let numeric = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits
            .chars()
            .all(|c| c.is_ascii_hexdigit() || "xXoO_.+-".contains(c));
    numeric
        || ["true", "false", "null", "~", "inf", "nan"].contains(&digits.to_lowercase().as_str())
}

/// One space, `#` and a character at once reads as text to a person, and as a comment to YAML.
fn refuse_cut(source: &Source, value: Range<usize>) -> Result {
    let rest = source
        .text
        .get(value.end..)
        .and_then(|rest| rest.lines().next())
        .unwrap_or_default();
    if rest
        .strip_prefix(" #")
        .is_some_and(|comment| comment.starts_with(|c: char| !c.is_whitespace()))
    {
        let message = format!(
            "YAML reads `{}` as a comment, which cuts this value short; put quotes around the value, \
             or a space after `#` if it is a comment",
            rest.trim()
        );
        return Err(source.error_at(value.start..value.end + rest.len(), &message));
    }
    Ok(())
}
