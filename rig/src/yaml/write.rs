//! Values as YAML in the style of a case file: short things on one line, and quotes only where needed.

use std::fmt::Write;

use serde_json::Value;

const WIDTH: usize = 100;

pub(crate) fn document<'a>(entries: impl IntoIterator<Item = (&'a String, &'a Value)>) -> String {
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

/// A top-level key whose texts may be anyone's, with each of its entries on a line. They are all in
/// quotes, so that a secret can be masked in the result.
pub(crate) fn section(name: &str, value: &Value) -> String {
    let flow = |value| flow(value, Quotes::Always);
    let lines: Vec<_> = match value {
        Value::Array(items) => items
            .iter()
            .map(|item| format!("- {}", flow(item)))
            .collect(),
        Value::Object(map) => map
            .iter()
            .map(|it| flow_entry(it, Quotes::Always))
            .collect(),
        _ => Vec::new(),
    };
    let text = match lines.is_empty() {
        true => format!("{name}: {}\n", flow(value)),
        false => format!("{name}:\n  {}\n", lines.join("\n  ")),
    };
    // Two braces meet only inside quotes, where the check for misspelt placeholders would refuse them.
    text.replace("{{", "{\\x7b")
}

/// One item of a top-level key's list.
pub(crate) fn list_item(value: &Value) -> String {
    let mut text = String::new();
    write_item(&mut text, value, 1);
    text
}

/// Goes on after a colon or a dash, to the end of the last line.
fn write_value(text: &mut String, value: &Value, depth: usize, as_block: bool) {
    let indent = "  ".repeat(depth);
    let line = flow(value, Quotes::WhereNeeded);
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

#[derive(Clone, Copy, PartialEq)]
enum Quotes {
    WhereNeeded,
    /// Except around a key that is a word.
    Always,
}

fn flow(value: &Value, quotes: Quotes) -> String {
    match value {
        Value::String(text) if quotes == Quotes::Always => quoted(text),
        Value::String(text) => scalar(text),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|it| flow(it, quotes)).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(map) if !map.is_empty() => {
            let entries: Vec<_> = map.iter().map(|it| flow_entry(it, quotes)).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        other => other.to_string(),
    }
}

fn flow_entry((key, value): (&String, &Value), quotes: Quotes) -> String {
    let is_word = key.len() > 1 && key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let key = if is_word || quotes == Quotes::WhereNeeded {
        scalar(key)
    } else {
        quoted(key)
    };
    format!("{key}: {}", flow(value, quotes))
}

pub(crate) fn scalar(text: &str) -> String {
    const NOT_TEXT: [&str; 12] = [
        "true", "false", "null", "yes", "no", "on", "off", "y", "n", "nan", "inf", "infinity",
    ];
    let is_plain = text.starts_with(|c: char| c.is_alphabetic() || c == '/')
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _-+./".contains(c))
        && !NOT_TEXT.contains(&text.to_lowercase().as_str());
    if is_plain { text.into() } else { quoted(text) }
}

fn quoted(text: &str) -> String {
    let escape = |c: char| match needs_escape(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    Value::from(text).to_string().chars().map(escape).collect()
}

fn needs_escape(c: char) -> bool {
    // Beside what YAML forbids, these hide or reorder text for whoever reviews the file.
    let is_unseen =
        matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
    c.is_control() || is_unseen || ['\u{feff}', '\u{fffe}', '\u{ffff}'].contains(&c)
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

    #[test]
    fn a_section_can_be_masked() {
        let text = section("model", &json!([{ "say": "key1", "key1": 1 }])).replace("key1", "****");
        let read = Source::new("test", &text)
            .unwrap()
            .parse::<Value>()
            .unwrap();
        assert_eq!(read["model"], json!([{ "say": "****", "****": 1 }]));
    }

    proptest! {
        #[test]
        fn any_text_in_a_section_is_read_back_unchanged(text in "(.|[\\x00-\\x20{}\"'#:\\\\\u{85}\u{2028}\u{feff}]|null|1\\.10){0,12}") {
            let value = json!([{ "say": text, "map": { &text: [text, 1.5, null, {}] } }]);
            let source = Source::new("test", &section("model", &value)).unwrap();
            prop_assert_eq!(&source.parse::<Value>().unwrap()["model"], &value);
            prop_assert!(!section("model", &value).contains("{{"));
        }

        #[test]
        fn any_value_is_read_back_the_same(value in any_value()) {
            let file = json!({ "key": value });
            let text = document(file.as_object().unwrap());
            let read = Source::new("test", &text).and_then(|source| source.parse::<Value>());
            prop_assert_eq!(read.ok(), Some(file), "{}", text);
        }
    }
}
