//! The result of a tool as text, which every provider takes.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::bugs;

const MAX_RESULT_BYTES: usize = 50_000;

#[derive(Clone, Deserialize, Serialize)]
pub struct Outcome {
    pub text: String,
    pub failed: bool,
}

impl Outcome {
    pub fn of(result: &Value) -> Self {
        let blocks = result["content"].as_array().into_iter().flatten();
        let mut parts: Vec<String> = blocks.map(describe).collect();
        let structured = &result["structuredContent"];
        let repeats = |part: &String| {
            serde_json::from_str::<Value>(part).is_ok_and(|json| json == *structured)
        };
        if !structured.is_null() && !parts.iter().any(repeats) {
            parts.push(structured.to_string());
        }
        parts.retain(|part| !part.is_empty());
        let text = if parts.is_empty() {
            "(no content)".to_owned()
        } else {
            parts.join("\n")
        };
        Self {
            text: shorten(&text, bugs::result_limit(MAX_RESULT_BYTES)),
            failed: result["isError"] == true,
        }
    }

    pub fn failure(reason: &str) -> Self {
        Self {
            text: shorten(reason, MAX_RESULT_BYTES),
            failed: true,
        }
    }

    /// For the APIs that have no field for failure.
    pub fn labelled(&self) -> String {
        format!("{}{}", if self.failed { "Error: " } else { "" }, self.text)
    }
}

fn describe(block: &Value) -> String {
    let fields = |object: &Value, names: &[&str]| {
        names
            .iter()
            .filter_map(|name| object[name].as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    match block["type"].as_str() {
        Some("text") => fields(block, &["text"]),
        Some("resource") => {
            let resource = &block["resource"];
            let text = resource["text"]
                .as_str()
                .unwrap_or("(binary data, not shown)");
            format!(
                "[resource, {}]\n{text}",
                fields(resource, &["uri", "mimeType"])
            )
        }
        Some("resource_link") => {
            format!("[link, {}]", fields(block, &["uri", "name", "description"]))
        }
        _ => format!("[{}, not shown]", fields(block, &["type", "mimeType"])),
    }
}

/// Keeps about `limit` bytes, from both ends, and says so.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let head = text.floor_char_boundary(limit / 2);
    let tail = text.ceil_char_boundary(text.len() - limit / 2);
    format!(
        "{}\n[truncated: {} bytes left out]\n{}",
        &text[..head],
        tail - head,
        &text[tail..]
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_kind_of_content_becomes_text() {
        let outcome = Outcome::of(&json!({
            "content": [
                {"type": "text", "text": "plain"},
                {"type": "image", "mimeType": "image/svg+xml", "data": "AAAA"},
                {"type": "resource", "resource": {"uri": "a://b", "text": "inside"}},
                {"type": "resource_link", "uri": "a://c", "name": "c"},
            ],
            "structuredContent": {"n": 1},
            "isError": true,
        }));
        let expected = "Error: plain\n[image, image/svg+xml, not shown]\n[resource, a://b]\ninside\n[link, a://c, c]\n{\"n\":1}";
        assert_eq!(outcome.labelled(), expected);
    }

    #[test]
    fn structured_content_is_not_repeated_and_not_exempt_from_the_limit() {
        let both = json!({"content": [{"type": "text", "text": "{\"n\": 1}"}], "structuredContent": {"n": 1}});
        assert_eq!(Outcome::of(&both).text, "{\"n\": 1}");
        let text =
            Outcome::of(&json!({"structuredContent": {"n": "語".repeat(MAX_RESULT_BYTES)}})).text;
        assert!(text.len() < MAX_RESULT_BYTES + 100 && text.contains("[truncated"));
    }
}
