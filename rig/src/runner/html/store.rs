//! The rows and the JSON of all runs in a report, each stored once.
//!
//! A client sends much the same prompt and tools in every request of every case, and they are most of a journal.

use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::error::printable;

/// A shorter node costs less than its entry would.
const SHORTEST_SHARED: usize = 40;
/// Of one string, in characters.
const LONGEST_TEXT: usize = 100_000;
const MOST_ITEMS: usize = 2000;

#[derive(Default)]
pub(super) struct Store {
    /// As JSON.
    entries: IndexSet<String>,
    bytes: usize,
}

impl Store {
    /// Returns the entry's number.
    pub(super) fn add(&mut self, json: String) -> usize {
        let length = json.len();
        let (number, is_new) = self.entries.insert_full(json);
        self.bytes += if is_new { length } else { 0 };
        number
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Turns a value into what page/data.js calls a `Tree`. Unlike a JavaScript value, that keeps
    /// the order of all keys and the digits of all numbers.
    pub(super) fn add_tree(&mut self, value: &Value) -> Value {
        let node = match value {
            Value::String(text) => return self.add_text(text),
            Value::Array(items) => {
                let mut node = vec![json!("array")];
                node.extend(items.iter().take(MOST_ITEMS).map(|it| self.add_tree(it)));
                node.extend(
                    omitted(items.len(), MOST_ITEMS, "items").map(|it| json!(["literal", it])),
                );
                node.into()
            }
            Value::Object(fields) => {
                let mut node = vec![json!("object")];
                for (key, field) in fields {
                    node.extend([self.add_text(key), self.add_tree(field)]);
                }
                node.into()
            }
            other => json!(["literal", other.to_string()]),
        };
        self.share(node)
    }

    /// By paragraph, since a prompt differs between runs only where it has a path or a date.
    fn add_text(&mut self, text: &str) -> Value {
        let end = text.char_indices().nth(LONGEST_TEXT);
        let mut shown = printable(&text[..end.map_or(text.len(), |(end, _)| end)]);
        shown.extend(omitted(text.chars().count(), LONGEST_TEXT, "characters"));
        if !shown.contains("\n\n") {
            return self.share(shown.into());
        }
        let mut node = vec![json!("text")];
        node.extend(
            shown
                .split_inclusive("\n\n")
                .map(|it| self.share(it.into())),
        );
        self.share(node.into())
    }

    fn share(&mut self, node: Value) -> Value {
        match node.to_string() {
            json if json.len() < SHORTEST_SHARED => node,
            json => self.add(json).into(),
        }
    }

    pub(super) fn json(&self) -> String {
        let entries: Vec<_> = self.entries.iter().map(String::as_str).collect();
        format!("[{}]", entries.join(","))
    }
}

fn omitted(count: usize, limit: usize, what: &str) -> Option<String> {
    (count > limit).then(|| format!("… and {} more {what}", count - limit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_that_differs_in_one_paragraph_is_stored_once() {
        let rules = "Follow the rules. ".repeat(500);
        let request =
            |folder: usize| json!({ "system": format!("{rules}\n\nYou are in {folder}.") });
        let mut store = Store::default();
        let trees: Vec<_> = (0..10).map(|it| store.add_tree(&request(it))).collect();
        assert_ne!(trees[0], trees[1]);
        assert!((rules.len()..2 * rules.len()).contains(&store.bytes()));
    }

    #[test]
    fn what_is_cut_says_so() {
        let mut store = Store::default();
        store.add_tree(&json!([
            "é".repeat(LONGEST_TEXT + 7),
            vec![0; MOST_ITEMS + 3]
        ]));
        let json = store.json();
        assert!(json.contains("7 more characters") && json.contains("3 more items"));
    }
}
