//! `expect_mcp` and the verdict at the end, with a bash script as the client.

use crate::support::{Ran, bash, each, run};

const CLIENT: &str = r#"
coproc SERVER { exec {{server.calc.command}}; }
send() { echo "{\"jsonrpc\":\"2.0\",$1}" >&"${SERVER[1]}"; }
ask() { send "\"id\":$((++id)),\"method\":\"$1\",\"params\":$2"; read -r reply <&"${SERVER[0]}"; }
call() { ask tools/call "{\"name\":\"echo\",\"arguments\":{\"text\":\"$1\"}}"; }
ask initialize '{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bash","version":"1"}}'
send '"method":"notifications/initialized"'
"#;

fn case(script: &str, server: &str, rest: &str) -> Ran {
    run(&bash(
        &format!("{CLIENT}{script}"),
        &format!("servers: {{ calc: {{ preset: echo, {server} }} }}\n{rest}"),
    ))
}

#[test]
fn each_expectation_can_hold_and_fail() {
    let answer = |id| {
        format!(
            r#"send '"id":9,"method":"tools/list"'; read -r <&"${{SERVER[0]}}"; send '"id":"{id}","result":{{}}'; call a"#
        )
    };
    let rows: [(&[&str], &str, &str, &str); 12] = [
        (
            &["method: tools/call, params: { arguments: { text: a } }"],
            "call a",
            "call b",
            r#"params.arguments.text is "b", not "a""#,
        ),
        (
            &["method: tools/call", "method: tools/call"],
            "call a; call a",
            "call a",
            "an earlier step took it",
        ),
        (
            &["method: tools/call, count: 2"],
            "call a; call b",
            "call a; call b; call c",
            "there were 3",
        ),
        (
            &["method: tools/call, count: { min: 2 }"],
            "call a; call b; call c",
            "call a",
            "only 1 matched",
        ),
        (
            &["method: tools/call, absent: true"],
            "ask ping {}",
            "call a",
            "expected no `tools/call`",
        ),
        (
            &["method: tools/call, after: { method: ping }"],
            "ask ping {}; call a",
            "call a; ask ping {}",
            "too early",
        ),
        (
            &["response_to: ping, result: {}"],
            &answer("p"),
            &answer("other"),
            "nothing of that kind",
        ),
        (
            &["method: tools/call, count: 2, gaps: { min: 3s }"],
            "call a; sleep 3; call b",
            "call a; call b",
            "gaps of at least 3s",
        ),
        (
            &["method: tools/call, after: { method: ping }, earliest: 3s"],
            "ask ping {}; sleep 3; call a",
            "ask ping {}; call a",
            "one came after",
        ),
        (
            &["method: tools/call, after: { method: ping }, earliest: 0s, count: { min: 0 }"],
            "ask ping {}",
            "call a; ask ping {}; call b",
            "one came before it",
        ),
        (
            &["violation: any, absent: true"],
            "call a",
            "id=0; call a",
            "expected no violation",
        ),
        (
            &["most_open: 1"],
            "call a",
            "{{server.calc.command}} </dev/null",
            "at most 1 connections",
        ),
    ];
    each(&rows, |(expectations, holds, fails, cause)| {
        let steps: String = expectations
            .iter()
            .map(|it| format!("\n  - expect_mcp: {{ server: calc, {it} }}"))
            .collect();
        let steps = format!("steps:\n  - expect_exit: 0{steps}");
        let server = "faults: [{ method: tools/list, request: { method: ping, id: p }, hang: true, optional: true }]";
        case(holds, server, &steps).exits(0);
        case(fails, server, &steps)
            .exits(1)
            .says(cause)
            .says("calc -> ")
            .never_says("timed out");
    });
}

#[test]
fn an_absence_is_judged_again_when_the_case_ends() {
    let steps = "steps:\n  - expect_mcp: { method: tools/call, count: 0 }\n  - press: enter\n  - expect_exit: 0";
    case("read -r; ask ping {}", "", steps).exits(0);
    case("read -r; call late", "", steps)
        .exits(1)
        .says("when the case ended")
        .says("case.yaml:4:5");
}

#[test]
fn what_was_never_used_fails_the_case_unless_it_is_optional() {
    let steps = "steps: [{ expect_exit: 0 }]";
    case("", "faults: [{ method: tools/call, delay: 1ms }]", steps)
        .exits(1)
        .says("fault 1 of `calc`");
    case(
        "",
        "faults: [{ method: tools/call, delay: 1ms, optional: true }]",
        steps,
    )
    .exits(0);
    case("", "", &format!("model: [{{ say: Hello }}]\n{steps}"))
        .exits(1)
        .says("model turn 1");
    case(
        "",
        "",
        &format!("model: [{{ say: Hello, optional: true }}]\n{steps}"),
    )
    .exits(0);
}

#[test]
fn a_pending_fault_gets_the_usual_wait() {
    let steps = "steps: [{ expect_text: ready }]";
    case(
        "echo ready; sleep 0.5; call a; sleep 30",
        "faults: [{ method: tools/call, delay: 1ms }]",
        steps,
    )
    .exits(0);
}

#[test]
fn a_breach_of_the_protocol_warns_or_fails() {
    let steps = "steps: [{ expect_exit: 0 }]";
    case("id=0; call a", "", steps)
        .exits(0)
        .says("warning")
        .says("reused-id");
    case("id=0; call a", "", &format!("protocol: strict\n{steps}"))
        .exits(1)
        .says("reused-id");
    case("call a", "", &format!("protocol: strict\n{steps}")).exits(0);
    let disputed = format!("kind: disputed\nprotocol: strict\n{steps}");
    case("id=0; call a", "", &disputed)
        .exits(0)
        .says("this client does so");
}

#[test]
fn a_step_changes_the_server() {
    let steps = "steps:
  - expect_text: ready
  - server: { name: calc, set_result: { tool: echo, result: changed } }
  - press: enter
  - expect_text: changed
  - server: { name: calc, crash: 7 }
  - expect_mcp: { process: exited }
  - expect_text: status 7";
    case(
        "echo ready; read -r; call a; pid=$SERVER_PID; echo $reply; wait $pid; echo status $?",
        "",
        steps,
    )
    .exits(0);
}

#[test]
fn a_server_that_outlives_the_client_is_named() {
    let steps = "steps: [{ expect_exit: 0 }, expect_no_survivors]";
    case("", "", steps).exits(0);
    let stubborn = "faults: [{ ignore_eof: true, ignore_sigterm: true }]";
    case("", stubborn, &format!("wait: 1s\n{steps}"))
        .exits(1)
        .says("still running")
        .says("--mcp-rig-helper");
}

#[test]
fn http_requests_headers_and_connections_are_checked() {
    let script = r#"url={{server.web.url}}; port=${url##*:}; exec 3<>/dev/tcp/127.0.0.1/${port%%/*}
        printf 'PUT /mcp HTTP/1.1\r\nHost: localhost\r\nX-Tag: one\r\n\r\n' >&3; read -r <&3"#;
    let rows = [
        (
            "http: { method: PUT, path: /mcp, status: 405 }, headers: { X-Tag: one }",
            0,
        ),
        ("http: { method: PUT }, headers: { X-Tag: two }", 1),
        ("http: { status: 200 }", 1),
        ("connection: opened, count: 1", 0),
        ("connection: opened, count: 2", 1),
    ];
    each(&rows, |(expectation, code)| {
        let rest = format!(
            "servers: {{ web: {{ preset: echo, transport: http }} }}\nsteps: [{{ expect_exit: 0 }}, {{ expect_mcp: {{ {expectation} }} }}]"
        );
        run(&bash(script, &rest)).exits(*code);
    });
}
