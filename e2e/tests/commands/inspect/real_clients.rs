//! Inspections on the pinned clients.

use serde_json::Value;

use super::{findings, found};
use crate::support::{Desk, Ran};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/inspect");

fn on_pinned(desk: &Desk, arguments: &[&str]) -> Ran {
    let pinned = std::env::var_os("MCP_RIG_CLIENTS_DIR").expect("Cargo's configuration sets it");
    Ran::from(
        desk.command(arguments)
            .env("MCP_RIG_CLIENTS_DIR", pinned)
            .env("MCP_RIG_ISOLATION", "require"),
    )
}

/// The file was made with the older Qwen Code.
fn as_pinned(client: &str) -> &str {
    if client == "qwen" {
        "qwen@0.15.10"
    } else {
        client
    }
}

/// `expected.json` is model-labelled, from the clients' requests.
#[test]
#[ignore = "needs the pinned clients"]
fn the_notes_server_loses_what_the_requests_show() {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(format!("{SAMPLES}/expected.json")).unwrap())
            .unwrap();
    let clients = expected["clients"].as_object().unwrap();
    let (desk, server) = (Desk::new(), format!("{SAMPLES}/notes_server.py"));
    let mut arguments = vec!["inspect", "--json=found.json"];
    arguments.extend(
        clients
            .keys()
            .flat_map(|name| ["--client", as_pinned(name)]),
    );
    on_pinned(
        &desk,
        &[&arguments[..], &["--", "python3", &server]].concat(),
    )
    .exits(1)
    .says("opencode (every request)");
    let found = found(&desk);
    for (client, expected) in clients {
        let column = &found["clients"][as_pinned(client)];
        assert_eq!(column["instructions"], expected["instructions"], "{client}");
        for (tool, keys) in expected["tools"].as_object().unwrap() {
            for (key, value) in keys.as_object().unwrap() {
                assert_eq!(column["tools"][tool][key], *value, "{client} {tool} {key}");
            }
        }
    }
    let in_code = &found["clients"]["codex"]["default_model"];
    assert_ne!(in_code["model"], "fake-model");
    assert!(
        in_code["tools"]
            .as_object()
            .unwrap()
            .values()
            .all(|it| it["seen_as"] == "text" && it["unchanged"] == false)
    );
    assert_eq!(
        findings(&desk)[0],
        "refused highlight schema /properties/span"
    );
}

#[test]
#[ignore = "needs the pinned clients"]
fn strict_says_which_deferred_tools_it_never_saw() {
    let desk = Desk::new();
    let case = "strict: true
servers: { calc: { tools: [{ name: add }, { name: subtract }] } }
model: [{ call: { server: calc, tool: add } }, { say: Finished }]
steps: [{ prompt: add }, { expect_text: Finished }]";
    let ran = on_pinned(
        desk.write("case.yaml", case),
        &["run", "case.yaml", "--client=claude"],
    );
    ran.exits(0)
        .says("nothing loaded them: `subtract` of `calc`;");
}
