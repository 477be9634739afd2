//! The keys of a recorded case other than its steps.

use std::path::{Component, Path, PathBuf};

use serde_json::{Map, Value, json};

use crate::Profile;
use crate::authoring::session::{Session, spare_turn};
use crate::case::Case;
use crate::error::Result;

/// They speak of the steps that the recording replaces.
const LEFT_BEHIND: [&str; 8] = [
    "description",
    "kind",
    "spec",
    "tags",
    "clients",
    "terminal",
    "timeout",
    "steps",
];

/// The case's own, made to fit what happened.
pub(super) fn fitted(
    case: &Case,
    client: Option<&Profile>,
    session: &Session,
) -> Result<Map<String, Value>> {
    let mut keys = Map::new();
    keys.insert("description".into(), "Recorded with mcp-rig try.".into());
    // The keys and the screen are this client's.
    keys.extend(client.map(|client| ("clients".into(), json!([client.plain_name()]))));
    let size = session.size;
    keys.insert(
        "terminal".into(),
        json!({ "cols": size.cols, "rows": size.rows }),
    );
    keys.extend(
        case.as_written()?
            .into_iter()
            .filter(|(key, _)| !LEFT_BEHIND.contains(&key.as_str())),
    );

    if case.has_script() {
        let mut turns = keys
            .get("model")
            .and_then(Value::as_array)
            .cloned()
            .unwrap_or_default();
        let own = turns.len();
        let first_unused_spare = session.unused_turns.iter().find(|index| **index >= own);
        turns.extend(
            (own..first_unused_spare.copied().unwrap_or(own)).map(|it| spare_turn(it - own)),
        );
        for index in &session.unused_turns {
            make_optional(turns.get_mut(*index));
        }
        if !turns.is_empty() {
            keys.insert("model".into(), turns.into());
        }
    }
    for (server, index) in &session.unfired_faults {
        let server = keys
            .get_mut("servers")
            .and_then(|servers| servers.get_mut(server));
        make_optional(server.and_then(|it| it.get_mut("faults")?.get_mut(index)));
    }
    Ok(keys)
}

fn make_optional(entry: Option<&mut Value>) {
    if let Some(Value::Object(entry)) = entry {
        entry.insert("optional".into(), true.into());
    }
}

/// Rewrites the paths that are relative to the case's folder, for a file in another. Both are canonical.
pub(super) fn move_paths(keys: &mut Map<String, Value>, from: &Path, to: &Path) {
    let shared = from
        .components()
        .zip(to.components())
        .take_while(|(a, b)| a == b)
        .count();
    let up = to.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = [Component::CurDir]
        .into_iter()
        .chain(up)
        .chain(from.components().skip(shared))
        .collect();
    let rewrite = |word: &mut Value, is_path: &dyn Fn(&str) -> bool| {
        if let Some(path) = word.as_str().filter(|it| from != to && is_path(it)) {
            *word = way
                .join(path.trim_start_matches("./"))
                .to_string_lossy()
                .into();
        }
    };
    if let Some(program) = keys.get_mut("command").and_then(|words| words.get_mut(0)) {
        rewrite(program, &|it| it.contains('/') && from.join(it).is_file());
    }
    let servers = keys.get_mut("servers").and_then(Value::as_object_mut);
    for server in servers.into_iter().flat_map(Map::values_mut) {
        let words = server.get_mut("command").and_then(Value::as_array_mut);
        for (index, word) in words.into_iter().flatten().enumerate() {
            rewrite(word, &|it| {
                index == 0 && it.contains('/') || it.starts_with("./") || it.starts_with("../")
            });
        }
        server
            .get_mut("cwd")
            .into_iter()
            .for_each(|cwd| rewrite(cwd, &|_| true));
    }
}

/// The names of the servers, and of the tools that the model calls.
pub(super) fn names(keys: &Map<String, Value>) -> Vec<String> {
    let servers = keys.get("servers").and_then(Value::as_object);
    let turns = keys
        .get("model")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    let tools = turns.filter_map(|turn| turn["call"]["tool"].as_str());
    servers
        .into_iter()
        .flat_map(Map::keys)
        .cloned()
        .chain(tools.map(Into::into))
        .collect()
}

/// Every text and number in the value, each on a line.
pub(super) fn words(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(words).collect(),
        Value::Object(map) => map.values().map(words).collect(),
        Value::String(text) => format!("{text}\n"),
        other => format!("{other}\n"),
    }
}
