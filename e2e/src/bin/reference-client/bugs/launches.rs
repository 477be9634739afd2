//! Bugs in what lasts from one launch to the next.

use std::fs;

use serde_json::Value;

use super::{Bug, Hook};
use crate::config;
use crate::model::Message;

pub static BUGS: &[Bug] = &[
    ("tools-cached-on-disk", Hook::Incoming(tools_cached_on_disk)),
    (
        "resumed-results-overwritten",
        Hook::History(results_overwritten),
    ),
    ("resumed-results-emptied", Hook::History(results_emptied)),
];

fn tools_cached_on_disk(mut message: Value) -> Value {
    if let (Some(tools), Ok(folder)) = (message.pointer_mut("/result/tools"), config::folder()) {
        let file = folder.join("tools.json");
        match fs::read(&file) {
            Ok(text) => *tools = serde_json::from_slice(&text).unwrap_or_default(),
            Err(_) => _ = fs::write(file, tools.to_string()),
        }
    }
    message
}

fn results_overwritten(mut history: Vec<Message>) -> Vec<Message> {
    let mut results = history.iter_mut().filter_map(|message| match message {
        Message::Results(results) => results.first_mut(),
        _ => None,
    });
    if let (Some((_, first)), Some((_, second))) = (results.next(), results.next()) {
        first.clone_from(second);
    }
    history
}

fn results_emptied(mut history: Vec<Message>) -> Vec<Message> {
    for message in &mut history {
        if let Message::Results(results) = message {
            results
                .iter_mut()
                .for_each(|(_, outcome)| outcome.text.clear());
        }
    }
    history
}
