//! `mcp-rig eval` and live cases, against endpoints on loopback.

#[path = "../../../servers/tests/model/endpoint.rs"]
mod endpoint;
mod input;
mod live_cases;

use std::path::Path;

use serde_json::json;

use self::endpoint::{Endpoint, Received, http};
use crate::ON_REFERENCE;
use crate::support::{Desk, Ran, each};

const KEY: &str = "sk-test-5f0c2b7d91a64e38";
const CALC: &str = "servers: { calc: { tools: [{ name: add.up, result: sum is 5 }] } }";

/// A model that does what the question's words tell it, and answers a tool's result with the key.
fn model(request: &Received) -> Option<String> {
    let messages = request.body["messages"].as_array()?;
    let asked = messages.iter().find(|message| message["role"] == "user")?["content"].as_str()?;
    let has_result = messages.iter().any(|message| {
        message["role"] == "tool" && message["content"].to_string().contains("sum is 5")
    });
    let message = if asked.contains("refuse") {
        return Some(http("401 Unauthorized", &request.head));
    } else if asked.contains("add") && !has_result || asked.contains("loop") {
        let function = json!({ "name": request.body["tools"][0]["function"]["name"], "arguments": "{\"a\": 2}" });
        json!({ "content": "<answer>7</answer>", "tool_calls": [{ "function": function }] })
    } else if asked.contains("hang") {
        return None;
    } else if has_result {
        json!({ "content": format!("{} <answer>5</answer>", request.head) })
    } else {
        json!({ "content": asked.split_once("say ")?.1.split("\n\n").next()? })
    };
    Some(http(
        "200 OK",
        json!({ "choices": [{ "message": message }] }),
    ))
}

fn evaluation(endpoint: &Endpoint, rest: &str) -> Desk {
    let desk = Desk::new();
    let live = format!(
        "live: {{ base_url: '{}', key_env: TEST_KEY, api: chat, max_requests: 3 }}",
        endpoint.url
    );
    desk.write("q.yaml", format!("{live}\n{CALC}\n{rest}\n"));
    desk
}

fn with_key(desk: &Desk, arguments: &[&str]) -> Ran {
    let (verb, rest) = arguments.split_at(1);
    Ran::from(
        desk.command(&[verb, &ON_REFERENCE, rest].concat())
            .env("TEST_KEY", KEY)
            .env_remove("MCP_RIG_LIVE"),
    )
}

fn replay(desk: &Desk, path: &str) -> Ran {
    desk.mcp_rig(&[&["run", path], &ON_REFERENCE[..]].concat())
}

/// Returns the number of files.
fn assert_no_key_below(path: &Path) -> usize {
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .map(|entry| assert_no_key_below(&entry.unwrap().path()))
            .sum();
    }
    let text = std::fs::read(path).unwrap();
    assert!(
        !String::from_utf8_lossy(&text).contains(&KEY[8..]),
        "{}",
        path.display()
    );
    1
}

#[test]
fn answers_are_scored_and_replay_with_the_endpoint_gone() {
    let endpoint = Endpoint::start(model);
    let desk = evaluation(
        &endpoint,
        "questions:
  - { question: add them, answer: 5 }
  - { question: say 142, answer: 42 }
  - { question: say not 42, answer: 42 }
  - { question: hang, answer: 42, timeout: 300ms }
  - { question: refuse, answer: 42 }
  - { question: loop, answer: 7 }
  - { question: say 1.1, answer: 1.10 }
  - { question: '/quit {{hom}}, say Forty-two', answer_regex: '42|forty-two' }",
    );
    with_key(&desk, &["eval", "q.yaml", "-j", "3"])
        .exits(1)
        .says("Accuracy: 2/7 (28.5%). 2 right, 3 wrong, 2 timed out, 1 could not run.")
        .says("the answer is \"142\", not \"42\"")
        .says("401 Unauthorized")
        .never_says(KEY);
    let report = desk.read("mcp-rig-out/eval-q-1/report.md");
    for part in [
        "| 1 | right | add them | 5 | 5 | 1 | ",
        "| 2 | wrong | say 142 | 42 | 142 | 0 | ",
        "| 3 | wrong |",
        "| 4 | timed out | hang | 42 |  | 0 | 0.30 s |",
        "| 5 | could not run |",
        "| 6 | timed out | loop | 7 |  | 3 | ",
        "| 7 | wrong | say 1.1 | 1.10 | 1.1 |",
        "| 8 | right |",
        " {\"a\":2}",
    ] {
        assert!(report.contains(part), "{part:?} is not in:\n{report}");
    }
    for request in endpoint.received() {
        assert!(
            request
                .head
                .contains(&format!("authorization: Bearer {KEY}\r\n"))
        );
        let questions = request.body.to_string().matches("Question: ").count();
        assert_eq!(questions, 1, "each question has a conversation of its own");
    }
    assert!(assert_no_key_below(&desk.path("mcp-rig-out")) > 40);

    drop(endpoint);
    let first = "mcp-rig-out/eval-q-1/replay/question_1.yaml";
    let case = desk.read(first);
    assert!(case.contains(r#"server: "calc", tool: "add.up""#), "{case}");
    replay(&desk, "mcp-rig-out/eval-q-1/replay")
        .exits(0)
        .says("7 passed, 0 failed");
    desk.write(first, case.replacen("add.up", "renamed", 1));
    replay(&desk, first).exits(1);
}

#[test]
fn a_client_of_each_api_uses_a_chat_endpoint() {
    each(
        &["openai-responses", "anthropic", "gemini", "ollama"],
        |api| {
            let endpoint = Endpoint::start(model);
            let rest = format!(
                "settings: {{ model: {{ api: {api} }} }}\nquestions: [{{ question: add them, answer: 5 }}]"
            );
            let desk = evaluation(&endpoint, &rest);
            with_key(&desk, &["eval", "q.yaml"])
                .exits(0)
                .says("Accuracy: 1/1 (100.0%)");
            let journal = desk.read("mcp-rig-out/eval-q-1/question_1-reference-1/journal.jsonl");
            assert!(journal.contains(&format!(
                "\"api\":\"{}\"",
                api.trim_start_matches("openai-")
            )));
            drop(endpoint);
            replay(&desk, "mcp-rig-out/eval-q-1/replay").exits(0);
        },
    );
}

#[test]
fn a_missing_key_skips_and_a_failing_endpoint_scores_nothing() {
    let endpoint = Endpoint::start(model);
    let desk = evaluation(&endpoint, "questions: [{ question: refuse, answer: 5 }]");
    desk.mcp_rig(&[&["eval", "q.yaml"], &ON_REFERENCE[..]].concat())
        .exits(3)
        .says("SKIP  q: the variable TEST_KEY is not set");
    assert!(endpoint.received().is_empty() && !desk.path("mcp-rig-out").exists());
    with_key(&desk, &["eval", "q.yaml"])
        .exits(3)
        .says("Accuracy: unknown. 0 right, 0 wrong, 0 timed out, 1 could not run.")
        .says("check the key in TEST_KEY");
}

#[test]
fn a_real_server_gets_its_token_and_no_key_or_nothing_is_scored() {
    let endpoint = Endpoint::start(model);
    let desk = evaluation(&endpoint, "questions: [{ question: say 5, answer: 5 }]");
    let script = r#"test "$TOKEN.$TEST_KEY" = for-the-server. && exec "$0" serve echo"#;
    let command = json!(["sh", "-c", script, crate::mcp_rig()]);
    desk.write(
        "real.yaml",
        json!({ "transport": "http", "command": command }).to_string(),
    );
    let evaluate = |more: &[&str]| {
        let mut rig = desk.command(
            &[
                &["eval", "q.yaml", "--server", "real.yaml"],
                more,
                &ON_REFERENCE,
            ]
            .concat(),
        );
        Ran::from(rig.env("TEST_KEY", KEY).env("TOKEN", "for-the-server"))
    };
    evaluate(&[])
        .exits(3)
        .says("the server `real` did not come up");
    evaluate(&["--pass-env", "TOKEN"]).exits(0).says("1 right");
}

#[test]
fn the_report_keeps_text_plain_and_replaces_only_a_report() {
    let reply = "<img src=x> | [a](b)\n```\n# Accuracy: 9/9\u{1b}[2J";
    let endpoint = Endpoint::always(http(
        "200 OK",
        json!({ "choices": [{ "message": { "content": reply } }] }),
    ));
    let desk = evaluation(&endpoint, "questions: [{ question: anything, answer: 5 }]");
    desk.write("mine.md", "my notes");
    with_key(&desk, &["eval", "q.yaml", "--report", "mine.md"])
        .exits(2)
        .says("mine.md exists");
    assert_eq!(
        (&*desk.read("mine.md"), endpoint.received().len()),
        ("my notes", 0)
    );
    for _ in 0..2 {
        with_key(&desk, &["eval", "q.yaml", "--report", "new.md"])
            .exits(1)
            .never_says("\u{1b}");
    }
    let report = desk.read("new.md");
    assert!(
        report.contains("eval-q-2") && report.contains(r"| \<img src=x\> \| \[a\](b) "),
        "{report}"
    );
    for line in report.lines().filter(|line| !line.starts_with("    ")) {
        let is_markup = line.replace(r"\<", "").contains("<img")
            || line.starts_with("# Acc")
            || line.starts_with("```");
        assert!(!is_markup, "{line}");
    }
    assert!(!report.contains('\u{1b}'));
}
