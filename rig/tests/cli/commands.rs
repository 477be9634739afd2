//! `deflake`, known failures, `check` and `serve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Desk, bash};
use crate::user_profiles::toy;

#[test]
fn deflake_counts_and_keeps_each_failing_run() {
    let desk = Desk::new();
    desk.write("turn/.keep", "");
    // Whoever makes one of the first three folders fails.
    let script = format!(
        "for n in 1 2 3; do mkdir {}/$n && exit 1; done; true",
        desk.path("turn").display()
    );
    desk.write("case.yaml", bash(&script, "steps: [{ expect_exit: 0 }]"));
    desk.mcp_rig(&["deflake", "case.yaml", "--runs", "8", "-j", "4"])
        .exits(1)
        .says("3 of 8 runs at step 1")
        .says("a passing run: ")
        .says("failure rate 37.5% (95% interval 8.5% to 75.5%)")
        .says("5 of 8 runs passed");
    assert_eq!(desk.path("mcp-rig-out").read_dir().unwrap().count(), 4);
    desk.mcp_rig(&["deflake", "case.yaml", "--runs", "8"])
        .exits(0)
        .says("8 of 8 runs passed");
    desk.mcp_rig(&["deflake", "case.yaml", "--filter", "other"])
        .exits(2)
        .says("no case matches");
    desk.mcp_rig(&["deflake", "case.yaml", "--runs", "0"])
        .exits(2);
}

#[test]
fn deflake_stops_as_told_and_writes_json() {
    let desk = Desk::new();
    desk.write("good.yaml", bash("true", "steps: [{ expect_exit: 0 }]"));
    desk.write("bad.yaml", bash("false", "steps: [{ expect_exit: 0 }]"));
    desk.mcp_rig(&["deflake", "good.yaml", "--for", "0s", "-j", "1"])
        .exits(0)
        .says("1 of 1 runs passed");
    assert_eq!(desk.path("mcp-rig-out").read_dir().unwrap().count(), 0);
    let stressed = [
        "deflake",
        "bad.yaml",
        "--fail-fast",
        "-j",
        "1",
        "--stress",
        "--seed",
        "7",
        "--json",
        "found.json",
    ];
    desk.mcp_rig(&stressed)
        .exits(1)
        .says("0 of 1 runs passed")
        .says("--stress --seed 7 --runs 1");
    let found: Value = serde_json::from_str(&desk.read("found.json")).unwrap();
    assert_eq!(found["trials"][0]["failures"][0]["runs"][0]["seed"], 7);
    desk.mcp_rig(&stressed).exits(1);
    desk.write("found.json", "mine")
        .mcp_rig(&stressed)
        .exits(2)
        .says("not replaced");
}

pub fn with_cases() -> Desk {
    let desk = toy("true");
    desk.write("cases/good.yaml", "steps: [{ expect_text: ready }]");
    desk.write(
        "cases/bad.yaml",
        "steps: [{ expect_text: ready }, { expect_text: { text: never, wait: 1ms } }]",
    );
    desk.write(
        "cases/open.yaml",
        "kind: disputed\nsteps: [{ expect_text: { text: never, wait: 1ms } }]",
    );
    desk.write(
        "cases/lacking.yaml",
        "requires: [oauth]\nsteps: [{ expect_text: ready }]",
    );
    desk
}

const RUN: [&str; 6] = [
    "run",
    "cases",
    "--client",
    "toy.yaml",
    "--known-failures",
    "known",
];

#[test]
fn a_known_failure_must_fail_and_at_its_step() {
    let desk = with_cases();
    let with = |version, failures| {
        desk.write(
            "known/toy.yaml",
            format!("version: '{version}'\nfailures: {{ {failures} }}"),
        )
        .mcp_rig(&RUN)
    };
    with("1.0", "bad: { step: 2, reason: It is shy. }")
        .exits(0)
        .says("KNOWN bad::toy")
        .says("It is shy.");
    with("1.0", "").exits(1);
    with("1.0", "bad: { step: 1, reason: r }")
        .exits(1)
        .says("is at step 1, not at step 2");
    with(
        "1.0",
        "bad: { step: 2, reason: r }, good: { step: 1, reason: r }",
    )
    .exits(1)
    .says("it did not fail");
    with(
        "1.0",
        "bad: { step: 2, reason: r }, lacking: { step: 1, reason: r }",
    )
    .exits(1)
    .says("it did not fail");
    with("0.9", "bad: { step: 2, reason: r }")
        .exits(2)
        .says("of version 0.9");
}

#[test]
fn updating_the_list_keeps_what_people_wrote() {
    let desk = with_cases();
    let update = [&RUN[..], &["--update-known-failures"]].concat();
    desk.write("known/toy.yaml", "# Ours.\nversion: '0.9'\nfailures: { good: { step: 1, reason: r }, not_run: { step: end, reason: Kept. } }");
    desk.mcp_rig(&update).says("updated known/toy.yaml");
    let list = desk.read("known/toy.yaml");
    assert!(
        list.starts_with("# Ours.\nversion: \"1.0\"")
            && list.contains("Kept.")
            && !list.contains("good"),
        "{list}"
    );
    assert!(
        list.contains(r#""bad": { step: 2, reason: "TO CHECK: timed out"#),
        "{list}"
    );
    desk.mcp_rig(&update).exits(0).never_says("updated");
}

#[test]
fn the_suite_ships_in_the_binary() {
    let desk = toy("true");
    desk.mcp_rig(&["check", "--client", "toy.yaml", "lifecycle"])
        .says("SKIP  lifecycle::")
        .never_says("transport");
    desk.mcp_rig(&["check", "--client", "toy.yaml", "no such case"])
        .exits(2);
    desk.mcp_rig(&["matrix", "--client", "toy.yaml", "lifecycle"])
        .says("matrix.md");
    assert!(
        desk.read("mcp-rig-out/matrix.md")
            .contains("| toy | 1.0 | 0 |")
    );
}

const CALL: &str = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"greet"}}"#;

#[test]
fn serve_runs_a_file_on_stdio() {
    let desk = Desk::new();
    desk.write(
        "greeter.yaml",
        "tools: [{ name: greet, result: hello }]\nfaults: [{ nth: 2, crash: 5 }]",
    );
    let mut server = desk
        .command(&["serve", "greeter.yaml"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut reply) = (server.stdin.take().unwrap(), String::new());
    writeln!(input, "{CALL}").unwrap();
    BufReader::new(server.stdout.as_mut().unwrap())
        .read_line(&mut reply)
        .unwrap();
    assert!(reply.contains("hello"), "{reply}");
    writeln!(input, "{CALL}").unwrap();
    assert_eq!(server.wait().unwrap().code(), Some(5));
    desk.mcp_rig(&["serve", "ecko"])
        .exits(2)
        .says("did you mean `echo`");
}

#[test]
fn serve_runs_a_preset_over_http() {
    let desk = Desk::new();
    let mut server = desk
        .command(&["serve", "echo", "--http", "127.0.0.1:0"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut url, mut response) = (String::new(), String::new());
    BufReader::new(server.stdout.as_mut().unwrap())
        .read_line(&mut url)
        .unwrap();
    let address = url
        .trim()
        .strip_prefix("http://")
        .unwrap()
        .strip_suffix("/mcp")
        .unwrap();
    let body = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}"#;
    let mut stream = std::net::TcpStream::connect(address).unwrap();
    let headers = "Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\nConnection: close";
    write!(
        stream,
        "POST /mcp HTTP/1.1\r\nHost: {address}\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    stream.read_to_string(&mut response).unwrap();
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(response.contains("serverInfo"), "{response}");
}

#[test]
fn cases_of_one_name_are_told_apart() {
    let desk = Desk::new();
    let case = |code| bash(&format!("exit {code}"), "steps: [expect_exit: 0]");
    desk.write("one/same.yaml", case(0))
        .write("two/same.yaml", case(1));
    desk.mcp_rig(&["run", "one", "two"])
        .says("PASS  one::same::command")
        .says("FAIL  two::same::command");
}
