//! Writes data as YAML in which no text, whoever wrote it, can mean anything but itself.

use serde_json::Value;

/// A top-level key, with each of its entries on a line.
pub(crate) fn section(name: &str, value: &Value) -> String {
    let lines: Vec<_> = match value {
        Value::Array(items) => items
            .iter()
            .map(|item| format!("- {}", inline(item)))
            .collect(),
        Value::Object(map) => map.iter().map(entry).collect(),
        _ => Vec::new(),
    };
    match lines.is_empty() {
        true => format!("{name}: {}\n", inline(value)),
        false => format!("{name}:\n  {}\n", lines.join("\n  ")),
    }
}

fn entry((key, value): (&String, &Value)) -> String {
    let is_word =
        key.len() > 1 && key.len() < 64 && key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let has_meaning = [
        "true", "false", "null", "yes", "no", "on", "off", "inf", "nan",
    ]
    .contains(&key.as_str());
    match is_word && !has_meaning {
        true => format!("{key}: {}", inline(value)),
        false => format!("{}: {}", quoted(key), inline(value)),
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(inline).collect::<Vec<_>>().join(", ")
        ),
        Value::Object(map) if !map.is_empty() => {
            format!(
                "{{ {} }}",
                map.iter().map(entry).collect::<Vec<_>>().join(", ")
            )
        }
        other => other.to_string(),
    }
}

fn quoted(text: &str) -> String {
    let mut yaml = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\t' => yaml.extend(c.escape_default()),
            // Or the check for misspelt placeholders would take it for one.
            '{' if yaml.ends_with('{') => yaml += "\\x7b",
            _ if c == '\'' || c.escape_debug().len() == 1 => yaml.push(c),
            _ => yaml += &format!("\\U{:08x}", u32::from(c)),
        }
    }
    yaml + "\""
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::yaml::Source;

    proptest! {
        #[test]
        fn any_text_is_read_back_unchanged(text in "(.|[\\x00-\\x20{}\"'#:\\\\\u{85}\u{2028}\u{feff}]|null|1\\.10){0,12}") {
            let value = json!([{ "say": text, "map": { &text: [text, 1.5, null, {}] } }]);
            let source = Source::new("test", &section("model", &value)).unwrap();
            prop_assert_eq!(&source.parse::<Value>().unwrap()["model"], &value);
            prop_assert!(!section("model", &value).contains("{{"));
        }
    }
}
