//! Values as YAML in the style of a case file: short things on one line, and quotes only where needed.

use std::fmt::Write;

use serde_json::Value;

const WIDTH: usize = 100;

pub(super) fn document<'a>(entries: impl IntoIterator<Item = (&'a String, &'a Value)>) -> String {
    let mut text = String::new();
    for (key, value) in entries {
        // Each server and each turn gets a line of its own.
        let is_list_of_things = match value {
            Value::Array(items) => items.iter().any(Value::is_object),
            Value::Object(map) => map.values().any(Value::is_object),
            _ => false,
        };
        text += &scalar(key);
        text.push(':');
        write_value(&mut text, value, 1, is_list_of_things);
    }
    text
}

/// One item of a top-level key's list.
pub(super) fn list_item(value: &Value) -> String {
    let mut text = String::new();
    write_item(&mut text, value, 1);
    text
}

/// Goes on after a colon or a dash, to the end of the last line.
fn write_value(text: &mut String, value: &Value, depth: usize, as_block: bool) {
    let indent = "  ".repeat(depth);
    let line = flow(value);
    let fits = !as_block && indent.len() + line.len() <= WIDTH && !has_lines(value);
    match value {
        Value::Object(map) if !fits && !map.is_empty() => {
            text.push('\n');
            for (key, value) in map {
                let _ = write!(text, "{indent}{}:", scalar(key));
                write_value(text, value, depth + 1, false);
            }
        }
        Value::Array(items) if !fits && !items.is_empty() => {
            text.push('\n');
            items.iter().for_each(|item| write_item(text, item, depth));
        }
        Value::String(lines) if has_lines(value) => {
            *text += if lines.ends_with('\n') {
                " |\n"
            } else {
                " |-\n"
            };
            for line in lines.lines() {
                let _ = writeln!(text, "{}{line}", if line.is_empty() { "" } else { &indent });
            }
        }
        _ => drop(writeln!(text, " {line}")),
    }
}

fn write_item(text: &mut String, item: &Value, depth: usize) {
    let mut rest = String::new();
    let has_one_key = item.as_object().is_some_and(|map| map.len() == 1);
    write_value(&mut rest, item, depth + 1, has_one_key);
    let _ = write!(text, "{}- {}", "  ".repeat(depth), rest.trim_start());
}

/// Whether it holds text that reads better, and comes back the same, as a literal block.
fn has_lines(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            text.trim_end().contains('\n')
                && !text.starts_with(char::is_whitespace)
                && text.strip_suffix('\n').unwrap_or(text) == text.trim_end()
                && !text.contains(|c| c != '\n' && needs_escape(c))
        }
        Value::Array(items) => items.iter().any(has_lines),
        Value::Object(map) => map.values().any(has_lines),
        _ => false,
    }
}

fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => scalar(text),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(flow).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(map) if !map.is_empty() => {
            let entry = |(key, value): (&String, _)| format!("{}: {}", scalar(key), flow(value));
            format!(
                "{{ {} }}",
                map.iter().map(entry).collect::<Vec<_>>().join(", ")
            )
        }
        other => other.to_string(),
    }
}

pub(super) fn scalar(text: &str) -> String {
    const NOT_TEXT: [&str; 12] = [
        "true", "false", "null", "yes", "no", "on", "off", "y", "n", "nan", "inf", "infinity",
    ];
    let is_plain = text.starts_with(|c: char| c.is_alphabetic() || c == '/')
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _-+./".contains(c))
        && !NOT_TEXT.contains(&text.to_lowercase().as_str());
    if is_plain {
        return text.into();
    }
    let escape = |c: char| match needs_escape(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    Value::from(text).to_string().chars().map(escape).collect()
}

fn needs_escape(c: char) -> bool {
    c.is_control() || ['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'].contains(&c)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::yaml::Source;

    fn any_value() -> impl Strategy<Value = Value> {
        let text = || {
            prop_oneof![
                "(?s).{0,12}",
                "[a-b1 :#\n\t'\"{|>-]{0,40}",
                "(no|1\\.10|null|~|e3)"
            ]
        };
        let leaf = prop_oneof![
            text().prop_map(Value::from),
            any::<i32>().prop_map(Value::from),
            any::<Option<bool>>().prop_map(Value::from),
        ];
        leaf.prop_recursive(3, 24, 5, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
                prop::collection::vec((text(), inner), 0..5).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #[test]
        fn any_value_is_read_back_the_same(value in any_value()) {
            let file = json!({ "key": value });
            let text = document(file.as_object().unwrap());
            let read = Source::new("test", &text).and_then(|source| source.parse::<Value>());
            prop_assert_eq!(read.ok(), Some(file), "{}", text);
        }
    }
}
