//! Names that every provider takes: letters, digits, `_` and `-`, no digit first, unique, and short.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};

const MAX_LENGTH: usize = 64;
/// What is left of the server's name when the tool's name needs the room.
const MIN_PREFIX: usize = 8;

#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// `SERVER__TOOL`, as far as the rules allow.
    pub fn alias(&mut self, server: &str, tool: &str) -> String {
        let (mut server, tool) = (legal(server), legal(tool));
        if !server.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            server.insert(0, '_');
        }
        server.truncate(MAX_LENGTH.saturating_sub(tool.len() + 2).max(MIN_PREFIX));
        self.claim(&format!("{server}__{tool}"))
    }

    fn claim(&mut self, wanted: &str) -> String {
        let mut name = fitted(wanted, "");
        let mut number = 1;
        while !self.0.insert(name.clone()) {
            number += 1;
            name = fitted(wanted, &format!("_{number}"));
        }
        name
    }
}

fn legal(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}

/// Shortens in the middle, since long names often differ only at their ends.
fn fitted(name: &str, suffix: &str) -> String {
    let name = format!("{name}{suffix}");
    if name.len() <= MAX_LENGTH {
        return name;
    }
    let half = MAX_LENGTH / 2;
    format!("{}___{}", &name[..half - 3], &name[name.len() - half..])
}

/// Renames the arguments that Anthropic would refuse, and returns the old name for each new one.
pub fn rename_keys(schema: &mut Value) -> HashMap<String, String> {
    let allowed = |key: &str| {
        (1..=MAX_LENGTH).contains(&key.len())
            && key
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
    };
    let properties = schema["properties"]
        .as_object()
        .cloned()
        .unwrap_or_default();
    let mut names = Names(properties.keys().cloned().collect());
    let (mut renamed, mut kept) = (HashMap::new(), Map::new());
    for (key, property) in properties {
        if allowed(&key) {
            kept.insert(key, property);
            continue;
        }
        let alias = names.claim(&legal(&key));
        let required = schema
            .get_mut("required")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten();
        required
            .filter(|name| **name == key)
            .for_each(|name| *name = json!(alias));
        kept.insert(alias.clone(), property);
        renamed.insert(alias, key);
    }
    schema["properties"] = Value::Object(kept);
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_legal_and_stay_apart() {
        let mut names = Names::default();
        assert_eq!(names.alias("calc", "a.b"), "calc__a_b");
        assert_eq!(names.alias("calc", "a_b"), "calc__a_b_2");
        assert_eq!(names.alias("1 my sérver", "x"), "_1_my_s_rver__x");
    }

    #[test]
    fn long_names_keep_both_ends() {
        let mut names = Names::default();
        let tool = format!("start{}end", "x".repeat(100));
        let (first, second) = (names.alias("server", &tool), names.alias("server", &tool));
        assert!(
            first.starts_with("server__start") && first.ends_with("end"),
            "{first}"
        );
        assert!(second.ends_with("end_2"), "{second}");
        assert_eq!((first.len(), second.len()), (MAX_LENGTH, MAX_LENGTH));
        assert_eq!(
            names.alias(&"s".repeat(80), "add"),
            format!("{}__add", "s".repeat(59))
        );
    }

    #[test]
    fn refused_argument_names_are_replaced() {
        let mut schema = json!({"properties": {"a[]": {}, "a__": {}}, "required": ["a[]"]});
        let renamed = rename_keys(&mut schema);
        assert_eq!(
            schema,
            json!({"properties": {"a___2": {}, "a__": {}}, "required": ["a___2"]})
        );
        assert_eq!(renamed, HashMap::from([("a___2".into(), "a[]".into())]));
    }
}
