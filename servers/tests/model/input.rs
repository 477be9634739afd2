//! Reading turns, rules and strictness.

use std::fmt::Debug;

use mcp_rig_servers::model::{ClientRules, Strictness, Turn};
use serde::de::DeserializeOwned;
use serde_json::json;

fn assert_refused<T: DeserializeOwned + Debug>(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let error = serde_saphyr::from_str::<T>(text)
            .expect_err(text)
            .to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn bad_turns_are_refused() {
    assert_refused::<Turn>(&[
        ("sai: a", "sai"),
        ("hold: true", "a turn needs"),
        ("calls: []", "is empty"),
        ("{call: {tool: a}, calls: [tool: b]}", "not both"),
        ("call: {tool: ''}", "cannot be empty"),
        ("call: {tool: a, args: {}}", "args"),
        ("call: {tool: a, arguments: [1]}", "must be a map"),
        ("{error: 500, say: a}", "cannot be combined"),
        ("error: 200", "400 to 599"),
        ("error: 65936", "400 to 599"),
        ("error: {status: 302}", "400 to 599"),
        ("error: {status: 500, mesage: a}", "mesage"),
        ("{say: a, repeat: true}", "`repeat` needs"),
        ("{say: a, broken: true}", "unfinished"),
        ("{say: a, delay: 5}", "no unit"),
    ]);
}

#[test]
fn bad_rules_are_refused() {
    assert_refused::<ClientRules>(&[
        ("side_request: []", "side_request"),
        ("tool_name: '{server}'", "must hold"),
        ("tool_name: '{sever}_{tool}'", "must hold"),
        ("side_requests: [{name: a, when: {}}]", "no condition"),
        (
            "side_requests: [{name: a, when: {system: ''}}]",
            "no condition",
        ),
        (
            "side_requests: [{name: a, when: {has: title}}]",
            "JSON pointer",
        ),
        ("injected_texts: ['(']", "not a regular expression"),
    ]);
}

#[test]
fn bad_strictness_is_refused() {
    assert_refused::<Strictness>(&[
        ("3", "a map of limits"),
        ("max_tool: 3", "max_tool"),
        ("also: [openai-name]", "openai-name-length"),
        ("except: [nothing]", "no strict rule"),
        ("provider: false", "no rule"),
    ]);
}

#[test]
fn constructors_build_what_yaml_does() {
    let built = Turn::call("calc", "add", json!({}))
        .and_call("web", "get", json!({}))
        .with_text("5")
        .held()
        .optional();
    let read: Turn = crate::support::yaml(
        "{say: 5, calls: [{server: calc, tool: add}, {server: web, tool: get}], hold: true, optional: true}",
    );
    assert_eq!(format!("{built:?}"), format!("{read:?}"));
    assert_eq!(read.servers_called().collect::<Vec<_>>(), ["calc", "web"]);
    assert!(read.is_held());
}
