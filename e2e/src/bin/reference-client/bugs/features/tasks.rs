//! Bugs in calls that run as tasks.

use serde_json::{Value, json};

use super::{Bug, Hook, at, sent, swap};

pub static BUGS: &[Bug] = &[
    (
        "task-by-server-alone",
        Hook::AsTask(|_, server_can, _| server_can),
    ),
    (
        "task-by-tool-alone",
        Hook::AsTask(|_, _, tool_can| tool_can),
    ),
    (
        "task-taken-for-result",
        Hook::Incoming(task_taken_for_result),
    ),
    (
        "poll-interval-in-wrong-unit",
        Hook::Incoming(|message| {
            at(message, "/result/pollInterval", |it| {
                *it = json!(it.as_u64().unwrap_or_default() / 1000)
            })
        }),
    ),
    (
        "failed-task-polled-on",
        Hook::Incoming(|message| {
            at(message, "/result/status", |it| {
                swap(it, "failed", "working")
            })
        }),
    ),
    (
        "waiting-task-polled-on",
        Hook::Incoming(|message| {
            at(message, "/result/status", |it| {
                swap(it, "input_required", "working")
            })
        }),
    ),
    (
        "task-cancelled-by-other-id",
        Hook::Outgoing(|message, _| match json!(message)["method"].as_str() {
            Some("tasks/cancel") => sent(message, "/params/taskId", |it| *it = json!("1")),
            _ => message,
        }),
    ),
    (
        "answer-without-its-task",
        Hook::Outgoing(|message, _| sent(message, "/result/_meta", |it| *it = json!({}))),
    ),
];

fn task_taken_for_result(message: Value) -> Value {
    at(message, "/result", |result| {
        if let Some(task) = result.get("task") {
            *result = json!({"content": [{"type": "text", "text": task.to_string()}]});
        }
    })
}
