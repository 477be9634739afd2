//! The providers' own SDKs read the scripted model's text, reasoning, calls, usage and errors.

use std::path::Path;
use std::time::Duration;

use mcp_rig_servers::Network;
use mcp_rig_servers::journal::{Event, Journal};
use mcp_rig_servers::model::{ClientRules, ModelEvent, ScriptedModel, Strictness, Turn};
use serde_json::{Value, json};
use tokio::process::Command;

const DEADLINE: Duration = Duration::from_secs(120);
const TEXT: &str = "Señor, \"five\" is\nthe sum ✓";

fn script() -> Vec<Turn> {
    let error = |status: u16| json!({ "error": { "status": status, "message": format!("trouble {status}") } });
    let failures = [
        error(400),
        error(429),
        error(500),
        json!({ "say": "half a reply", "broken": "cut" }),
    ];
    let calls = Turn::call("calc", "add", json!({ "a": 2 })).and_call(
        "calc",
        "add",
        json!({ "a": ["é", null] }),
    );
    let mut script = vec![calls.with_text("Adding both"), Turn::say(TEXT)];
    script.extend(failures.map(|turn| Turn::from_json(turn).unwrap()));
    script.push(Turn::say("Recovered"));
    let thoughtful = json!({
        "reasoning": { "text": TEXT, "signature": "c2lnbmVk" },
        "say": "Thought over",
        "call": { "server": "calc", "tool": "add", "arguments": { "a": 1 } },
        "usage": { "input": 900, "cached": 800, "output": 70, "reasoning": 60 },
        "chunk_size": [4, 1],
    });
    script.push(Turn::from_json(thoughtful).unwrap());
    script
}

async fn run_sdk(api: &str, url: &str, mode: &str) -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("interop/model");
    assert!(
        folder.join("node_modules").is_dir(),
        "run `npm ci --ignore-scripts` in {}",
        folder.display()
    );
    let mut node = Command::new("node");
    // The SDKs read keys, proxies and other endpoints from the environment.
    node.env_clear()
        .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    node.args(["converse.mjs", api, url, mode])
        .current_dir(folder)
        .kill_on_drop(true);
    let output = tokio::time::timeout(DEADLINE, node.output())
        .await
        .unwrap()
        .expect("node is on PATH");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

async fn converse(api: &str, mode: &str) {
    let journal = Journal::new();
    let model = ScriptedModel::new(
        script(),
        ClientRules::default(),
        Strictness::provider(),
        journal.clone(),
    );
    let read = run_sdk(api, &model.listen(&Network::host()).unwrap(), mode).await;

    let calls = json!([["mcp__calc__add", { "a": 2 }], ["mcp__calc__add", { "a": ["é", null] }]]);
    assert_eq!(
        read[0],
        json!({ "text": "Adding both", "calls": calls, "tokens": 15 })
    );
    assert_eq!(read[1], json!({ "text": TEXT, "calls": [], "tokens": 15 }));
    for (error, status) in read[2..5].iter().zip([400, 429, 500]) {
        assert_eq!(error["status"], status);
        assert!(
            error["message"]
                .as_str()
                .unwrap()
                .contains(&format!("trouble {status}")),
            "{error}"
        );
    }
    assert!(
        read[5]["message"].is_string(),
        "a cut reply was read as {}",
        read[5]
    );
    assert_eq!(read[6]["text"], "Recovered");
    let mut thoughtful = json!({
        "text": "Thought over",
        "reasoning": TEXT,
        "calls": [["mcp__calc__add", { "a": 1 }]],
        "tokens": 970,
    });
    if !["chat", "ollama"].contains(&api) {
        thoughtful["signature"] = "c2lnbmVk".into();
    }
    assert_eq!(read[7], thoughtful);
    assert_eq!((model.failure(), model.unused_turns()), (None, vec![]));

    let mut results = Vec::new();
    for entry in journal.entries() {
        if let Event::Model(ModelEvent::Request(request)) = &entry.event {
            assert_eq!(
                (json!(request.api), request.stream),
                (json!(api), mode == "stream")
            );
            results.extend(
                request
                    .new_tool_results
                    .iter()
                    .map(|result| (request.id, result.text.clone())),
            );
        }
    }
    assert_eq!(results, [(2, "five".to_owned()), (2, "five".to_owned())]);
}

macro_rules! sdk_tests {
    ($($api:ident)*) => {$(
        mod $api {
            #[tokio::test]
            #[ignore = "needs Node: cargo xtask test installs it"]
            async fn streamed() {
                super::converse(stringify!($api), "stream").await;
            }

            #[tokio::test]
            #[ignore = "needs Node: cargo xtask test installs it"]
            async fn whole() {
                super::converse(stringify!($api), "whole").await;
            }
        }
    )*};
}

sdk_tests!(chat responses anthropic gemini ollama);
