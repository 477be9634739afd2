//! Gateways: the steps, the choice of targets, and the Rust API.

use mcp_rig::journal::{Event, FrontEvent};
use mcp_rig::mcp::Transport;
use mcp_rig::{
    ErrorKind, Front, FrontRequest, Probe, Profile, ReplyExpectation, Result, ServerSpec, TestRig,
    json,
};
use serde_json::Value;

use crate::support::{Desk, bash, each, run};

const PROFILE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/profiles/reference-gateway.yaml"
);
const GATEWAY: &str = env!("CARGO_BIN_EXE_reference-gateway");
const ON_GATEWAY: [&str; 4] = ["--client", PROFILE, "--bin", GATEWAY];

/// A case whose program answers the request with the id 1 with these fields.
fn answering(fields: &str, expectation: &str) -> String {
    let script = format!(r#"read line; echo '{{"jsonrpc":"2.0","id":1,{fields}}}'; read line"#);
    let steps =
        format!("steps:\n  - request: {{ method: any, id: 1 }}\n  - expect_reply: {expectation}");
    bash(&script, &steps)
}

#[test]
fn each_expectation_can_hold_and_fail() {
    const ERROR: &str = r#""error":{"code":-5,"message":"not now"}"#;
    const TOOLS: &str =
        r#""result":{"tools":[{"name":"a","title":"A"},{"name":"b"},{"name":"b"}]}"#;
    const DATA: &str =
        r#""result":{"content":[{"text":"sum is 5"}],"none":null,"list":[],"map":{"a":1,"b":2}}"#;
    const FAILED: &str = r#""result":{"isError":true,"content":[{"text":"sum is 5"}]}"#;
    let rows = [
        (DATA, "sum is 5", "sum is 6", "does not contain"),
        (
            DATA,
            "{ path: 'result.content[0].text', equals: sum is 5 }",
            "{ path: result.content.0.text, equals: sum }",
            "is \"sum is 5\", not \"sum\"",
        ),
        (
            DATA,
            "{ path: result.none, equals: null }",
            "{ path: result.other, equals: null }",
            "is missing",
        ),
        (
            DATA,
            "{ path: result.map, contains: { a: 1 } }",
            "{ path: result.map, equals: { a: 1 } }",
            "result.map is",
        ),
        (
            DATA,
            "{ path: result.content.0.text, contains: is }",
            "{ path: result.content, contains: { text: x } }",
            "result.content is",
        ),
        (
            DATA,
            "{ path: result.map, not_empty: true }",
            "{ path: result.list, not_empty: true }",
            "is empty",
        ),
        (
            DATA,
            "{ path: result.x, matches: { $absent: true } }",
            "{ path: result.x, not_empty: true }",
            "is missing",
        ),
        (DATA, "{ within: 1h }", "{ within: 0s }", "it took"),
        (
            DATA,
            "{ outcome: success }",
            "{ outcome: error }",
            "it is not a JSON-RPC error",
        ),
        (
            DATA,
            "{ outcome: any }",
            "{ without_tools: [a] }",
            "no list of tools",
        ),
        (
            DATA,
            "{ outcome: success }",
            "{ status: 200 }",
            "status is missing",
        ),
        (
            ERROR,
            "{ error_code: -5 }",
            "{ error_code: -6 }",
            "error.code is -5, not -6",
        ),
        (
            ERROR,
            "{ outcome: refused, text: not now }",
            "not now",
            "it is not a success",
        ),
        (
            ERROR,
            "{ path: error.message, contains: now }",
            "{ path: result, matches: { $absent: true } }",
            "it is not a success",
        ),
        (
            FAILED,
            "{ outcome: error }",
            "sum is 5",
            "it is not a success",
        ),
        (
            TOOLS,
            "{ tools: [a], without_tools: [c] }",
            "{ tools: [c] }",
            "`c` is not among the tools [a, b, b]",
        ),
        (
            TOOLS,
            "{ tools: [{ tool: a, matches: { title: A } }] }",
            "{ tools: [{ tool: a, matches: { title: B } }] }",
            "title is \"A\"",
        ),
        (
            TOOLS,
            "{ without_tools: [c] }",
            "{ without_tools: [a] }",
            "`a` is listed",
        ),
        (
            TOOLS,
            "{ tools: [a] }",
            "{ tools: [b] }",
            "2 tools have the name",
        ),
    ];
    each(&rows, |(fields, right, wrong, cause)| {
        run(&answering(fields, right)).exits(0);
        run(&answering(fields, wrong))
            .exits(1)
            .says(cause)
            .says("case.yaml:4");
    });
}

#[test]
fn a_gateway_that_does_not_answer_well_fails_the_request() {
    let error = r#"read line; echo '{"jsonrpc":"2.0","id":1,"error":{"code":1,"message":"no"}}'; read line"#;
    let other_id = r#"read line; echo '{"jsonrpc":"2.0","id":"1","result":{}}'; read line"#;
    let rows = [
        (error, "", "it is not a success"),
        (
            other_id,
            "wait: 1s",
            "timed out after 1s while waiting for the reply to `ping`",
        ),
        (
            "read line; echo last words >&2",
            "",
            "closed its standard output",
        ),
        (
            "echo last words >&2; exit 3",
            "front: http",
            "ended with exit code 3 while waiting for the gateway to listen",
        ),
    ];
    each(&rows, |(script, key, cause)| {
        let ran = run(&bash(
            script,
            &format!("{key}\nsteps:\n  - request: {{ method: ping, id: 1 }}"),
        ));
        ran.exits(1).says(cause);
        if script.contains("last words") {
            ran.says("| last words");
        }
    });
}

#[test]
fn nothing_passes_by_looking_at_the_wrong_thing() {
    let error = r#""error":{"code":-5,"message":"not now"}"#;
    let failed = r#""result":{"isError":true}"#;
    let listing = r#"read line; echo '{"jsonrpc":"2.0","id":1001,"result":{"tools":[{"name":"notes_delete"}]}}'; read line"#;
    let asking = |steps: &str| bash("read line", &format!("steps: [initialize, {steps}]"));
    let rows = [
        (
            answering(error, "{ path: result.isError, matches: { $not: true } }"),
            1,
            "not a success",
        ),
        (
            answering(failed, "{ path: error, matches: { $absent: true } }"),
            1,
            "not a success",
        ),
        (
            answering(
                r#""result":{"a":"sum is 5"}"#,
                "{ path: result.a, contains: 5 }",
            ),
            0,
            "1 passed",
        ),
        (
            answering(error, "{ text: now, wait: 1s }"),
            2,
            "put `wait` on that step",
        ),
        (
            asking("call_tool: { tool: a, as: x }, expect_reply: hi"),
            2,
            "with `to`",
        ),
        (
            asking("call_tool: { tool: a, as: x }, expect_exit: 0"),
            2,
            "any reply or none",
        ),
        (
            bash(
                listing,
                "servers: { notes: { tools: [name: delete] } }
steps: [list_tools, expect_reply: { without_tools: [{ server: notes, tool: delete }] }]",
            ),
            1,
            "is listed, as \"notes_delete\"",
        ),
        (
            bash(
                r#"echo '["debug", 1]'; echo '{"jsonrpc":"2.0","method":"note"}'"#,
                "protocol: strict\nsteps: [expect_notification: note]",
            ),
            1,
            "no JSON-RPC message",
        ),
        (
            bash(
                r#"for method in notifications/tools/list_changed new; do echo '{"jsonrpc":"2.0","method":"'$method'"}'; done; read line"#,
                "servers: { notes: { preset: echo } }
steps:
  - expect_notification: new
  - server: { name: notes, add_tools: [name: more] }
  - expect_notification: { method: notifications/tools/list_changed, wait: 100ms }",
            ),
            1,
            "list_changed` from the gateway",
        ),
    ];
    each(&rows, |(case, code, words)| {
        run(case).exits(*code).says(words);
    });
}

#[test]
fn a_message_that_breaks_a_must_fails_a_strict_case() {
    const STATELESS: &str = "front: { transport: stdio, stateless: true }";
    let rows = [
        ("", r#""id":1,"result":[]"#, "`result` is no object"),
        ("", r#""id":1,"error":{"code":"1"}"#, "an integer `code`"),
        ("", r#""id":1,"result":{},"error":{}"#, "either `result` or"),
        ("", r#""id":null,"result":{}"#, "a result for no request"),
        ("", r#""id":null,"method":"ping""#, "neither a string nor"),
        (STATELESS, r#""id":1,"result":{}"#, "lacks `resultType`"),
        (STATELESS, r#""id":1,"method":"ping""#, "sends no requests"),
    ];
    each(&rows, |(front, fields, cause)| {
        let script = format!(
            r#"read line; echo '{{"jsonrpc":"2.0",{fields}}}'; echo '{{"jsonrpc":"2.0","method":"done"}}'; cat >/dev/null"#
        );
        let steps = "steps: [request: { method: any, id: 1, as: it }, expect_notification: done]";
        run(&bash(
            &script,
            &format!("{front}\nprotocol: strict\n{steps}"),
        ))
        .exits(1)
        .says(cause);
    });
}

#[test]
fn a_stateless_front_is_greeted_with_discovery_and_a_subscription() {
    each(&["stdio", "http"], |transport| {
        let case = format!(
            "
front: {{ transport: {transport}, stateless: true }}
protocol: strict
servers: {{ notes: {{ preset: echo }} }}
steps:
  - initialize
  - expect_reply: {{ path: result.supportedVersions, contains: 2026-07-28 }}
  - list_tools
  - server: {{ name: notes, add_tools: [name: more] }}
  - expect_notification: notifications/tools/list_changed
"
        );
        let desk = Desk::new();
        let words = ["run", "case.yaml", "--results", "results"];
        desk.write("case.yaml", case)
            .mcp_rig(&[&words, &ON_GATEWAY[..]].concat())
            .exits(0);
        desk.mcp_rig(&["matrix", "--merge", "results"]).exits(0);
        let data: Value = serde_json::from_str(&desk.read("mcp-rig-out/matrix.json")).unwrap();
        assert_eq!(
            data["gateways"]["cases"]["case"]["results"]["reference-gateway"],
            json!({ "result": "passes", "revision": "2026-07-28" })
        );
    });
}

#[test]
fn headers_are_not_dropped_in_silence_on_stdio() {
    let steps = "steps: [request: { method: ping, headers: { a: b } }]";
    run(&bash("read line", steps))
        .exits(2)
        .says("takes no `headers`");
}

#[test]
fn each_notification_is_taken_once() {
    let script = r#"echo '{"jsonrpc":"2.0","method":"note","params":{"n":1}}'"#;
    let expecting = |steps: &str| run(&bash(script, &format!("steps: [{steps}]")));
    expecting("expect_notification: { method: note, params: { n: 1 } }").exits(0);
    expecting("expect_notification: { method: note, params: { n: 2 } }")
        .exits(1)
        .says("params.n is 1");
    expecting("expect_notification: note, expect_notification: note").exits(1);
}

#[test]
fn a_case_with_its_own_command_reaches_each_front() {
    let fronts = [
        ("stdio", ""),
        ("http", "--port, '{{port}}'"),
        ("sse", "--port, '{{port}}'"),
    ];
    each(&fronts, |(transport, args)| {
        let desk = Desk::new();
        let case = format!(
            r#"
command: ['{GATEWAY}', config.json, {args}]
front: {{ transport: {transport}, tool_name: "{{server}}__{{tool}}" }}
files:
  config.json: '{{"servers": {{"own": {{"transport": "stdio", "command": "{{{{server.own.command}}}}"}}}}}}'
servers:
  own: {{ preset: echo }}
steps:
  - initialize
  - call_tool: {{ server: own, tool: echo, arguments: {{ text: there and back }} }}
  - expect_reply: there and back
  - send_raw: "{{"
  - expect_reply: {{ error_code: -32700 }}
  - disconnect
"#
        );
        desk.write("case.yaml", case)
            .mcp_rig(&["run", "case.yaml", "--keep"])
            .exits(0);
        let journal = desk.read("mcp-rig-out/case-command-1/journal.jsonl");
        let entries = journal
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        let timed = entries.filter(|it| it["kind"] == "front" && it["took"].as_f64() > Some(0.0));
        assert_eq!(timed.count(), 3, "{journal}");
    });
}

#[test]
fn wrong_cases_are_refused_with_their_line() {
    let rows = [
        ("steps: [expect_reply: hello]", "no step before this one"),
        (
            "steps: [initialize, expect_reply: { path: result }]",
            "`path` needs",
        ),
        (
            "steps: [initialize, expect_reply: { wait: 1s }]",
            "expects nothing",
        ),
        (
            "steps: [initialize, expect_reply: { contains: '' }]",
            "can never fail",
        ),
        (
            "steps: [request: { method: a, as: slow }, expect_reply: { to: slo }]",
            "did you mean `slow`",
        ),
        ("steps: [send_raw: x]", "expects nothing"),
        (
            "steps: [call_tool: { server: nobody, tool: a }]",
            "unknown server `nobody`",
        ),
        ("steps: [probe: health]", "is not a path"),
        ("steps: [initialize, prompt: hello]", "is for clients"),
        (
            "model: [say: hi]\nsteps: [initialize]",
            "`model` is for clients",
        ),
        (
            "front: htp\nsteps: [initialize]",
            "`stdio`, `http` or `sse`",
        ),
        (
            "front: { transport: http, path: /x }\nsteps: [initialize]",
            "only a transport",
        ),
        (
            "front: { transport: sse, stateless: true }\nsteps: [initialize]",
            "has no HTTP+SSE",
        ),
        (
            "withheld: [nobody]\nsteps: [initialize]",
            "unknown server `nobody`",
        ),
        (
            "servers: { a: { preset: echo } }\nsteps: [list_tools, expect_reply: { without_tools: [{ server: a, tool: ecko }] }]",
            "did you mean `echo`",
        ),
    ];
    each(&rows, |(case, cause)| {
        let ran = Desk::new()
            .write("case.yaml", case)
            .mcp_rig(&[&["run", "case.yaml"], &ON_GATEWAY[..]].concat());
        ran.exits(2).says(cause).says("case.yaml:");
    });
}

#[test]
fn a_case_of_the_other_kind_is_skipped_or_left_out() {
    let desk = Desk::new();
    desk.write("front.yaml", "steps: [initialize]");
    desk.write("screen.yaml", "steps: [expect_no_survivors]");
    let on = |target: &[&str], words: &[&str]| desk.mcp_rig(&[words, target].concat());
    on(&crate::ON_REFERENCE, &["run", "front.yaml"])
        .exits(3)
        .says("the case is for gateways");
    on(&ON_GATEWAY, &["run", "."])
        .exits(0)
        .says("the case is for clients")
        .says("1 passed, 0 failed, 1 skipped");
    on(&crate::ON_REFERENCE, &["check", "gateway::handshake"])
        .exits(3)
        .says("the case is for gateways");
    on(&ON_GATEWAY, &["check", "::handshake"])
        .exits(0)
        .never_says("lifecycle");
}

#[test]
fn the_matrix_keeps_gateways_apart_from_clients() {
    let desk = Desk::new();
    for target in [ON_GATEWAY, crate::ON_REFERENCE] {
        desk.mcp_rig(
            &[
                &["check", "::handshake::", "--results", "results"],
                &target[..],
            ]
            .concat(),
        )
        .exits(0);
    }
    desk.mcp_rig(&["matrix", "--merge", "results"]).exits(0);
    let page = desk.read("mcp-rig-out/matrix.md");
    let (clients, gateways) = page.split_once("# Gateways").unwrap();
    for (part, name, other) in [
        (clients, "reference", "reference-gateway"),
        (gateways, "reference-gateway", "reference"),
    ] {
        let score = format!("| {name} 0.1.0 | 2025-11-25 | 1 of 1 | 0 of 0 |  |");
        let totals = format!("| {name} | 0.1.0 | 1 | 0 | 0 | 0 | 0 | 0 |");
        assert!(part.contains(&score) && part.contains(&totals), "{page}");
        assert!(!part.contains(&format!("| {other} ")), "{page}");
    }
    let data: Value = serde_json::from_str(&desk.read("mcp-rig-out/matrix.json")).unwrap();
    assert_eq!(data["clients"], json!({ "reference": "0.1.0" }));
    let results = &data["gateways"]["cases"]["gateway::handshake"]["results"];
    assert_eq!(
        *results,
        json!({ "reference-gateway": { "result": "passes", "revision": "2025-11-25", "level": "must" } })
    );
}

#[test]
fn each_pinned_version_is_the_one_that_its_profile_names() {
    let pins = [
        ("mcp-hub", "package.json", r#""mcp-hub": "{}""#),
        ("mcp-proxy", "requirements.txt", "mcp-proxy=={}\n"),
    ];
    for (name, file, line) in pins {
        let line = line.replace("{}", Profile::load(name).unwrap().version().unwrap());
        let pin = std::fs::read_to_string(format!("gateways/{name}/{file}")).unwrap();
        assert!(pin.contains(&line), "{pin}");
    }
}

#[tokio::test]
async fn a_rust_test_can_do_the_same() -> Result {
    let mut rig = TestRig::builder()
        .client(Profile::load(PROFILE)?.with_program(GATEWAY))
        .front(Front::new(Transport::Sse))
        .server("mirror", ServerSpec::preset("echo")?)
        .launch()
        .await?;
    assert_eq!(
        rig.initialize().await?.body["result"]["serverInfo"]["name"],
        "reference-gateway"
    );
    rig.list_tools().await?;
    rig.expect_reply(ReplyExpectation::from_json(
        json!({ "tools": ["mirror__echo"] }),
    )?)
    .await?;
    let reply = rig
        .call_tool("mirror", "echo", json!({ "text": "hello" }))
        .await?;
    assert_eq!(reply.body["result"]["content"][0]["text"], "hello");
    let is_its_time = |event: &Event| matches!(event, Event::Front(FrontEvent::Received { took, .. }) if *took == Some(reply.took));
    assert!(
        rig.journal()
            .entries()
            .iter()
            .any(|entry| is_its_time(&entry.event))
    );

    assert_eq!(
        rig.request(FrontRequest::new("nothing")).await?.body["error"]["code"],
        -32601
    );
    let failure = rig
        .expect_reply(ReplyExpectation::success())
        .await
        .unwrap_err();
    assert_eq!(failure.kind(), ErrorKind::Failed);
    assert_eq!(
        rig.probe(Probe::new("/health")).await?.body["servers"]["mirror"],
        "connected"
    );
    assert_eq!(rig.probe(Probe::new("/nowhere")).await?.status, Some(404));
    assert!(rig.expect_reply(ReplyExpectation::success()).await.is_err());
    rig.finish().await
}
