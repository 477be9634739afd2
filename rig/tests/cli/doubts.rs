//! Which checks are refused as unable to fail, which get a warning, and which stand.

use crate::support::{Desk, Ran, bash, run};

const SERVERS: &str = "servers:
  fs: { preset: echo }
  locked: { transport: http, oauth: true }
  web: { transport: http, tools: [{ name: grep, description: search, inputSchema: { properties: { regex: { type: string } } } }] }";

fn validate(step: &str) -> Ran {
    let start = match step.starts_with("expect_reply") {
        true => "steps:\n  - list_tools",
        false => {
            "model: [call: { tool: ghost, force: true, arguments: { text: '7' } }]\nsteps:\n  - expect_text: a"
        }
    };
    Desk::new()
        .write(
            "case.yaml",
            bash("true", &format!("{SERVERS}\n{start}\n  - {step}")),
        )
        .mcp_rig(&["validate", "case.yaml"])
}

fn absent(keys: &str) -> String {
    format!("expect_mcp: {{ {keys}, absent: true }}")
}

fn no_call(params: &str) -> String {
    absent(&format!("server: fs, method: tools/call, params: {params}"))
}

#[test]
fn a_slip_is_refused() {
    #[rustfmt::skip]
    let rows = [
        (no_call("{ name: grep }"), "unknown tool `grep`"),
        (no_call("{ name: fs }"), "unknown tool `fs`"),
        (absent("method: tools/call, params: { name: search }"), "unknown tool `search`"),
        ("expect_model: { omits: { server: fs, tool: grep } }".into(), "unknown tool `grep`"),
        ("expect_model: { omits: { tool: echo } }".into(), "`{ server: fs, tool: echo }`"),
        (absent("message: { name: echo }"), "unknown field of a message `name`"),
        (absent("sent: { content: { $contains: a } }"), "unknown field of a message `content`"),
        (absent("params: { text: { $contains: a } }"), "`arguments: { text: ... }`"),
        (no_call("secret"), "`params` is a map"),
        (no_call("{ arguments: secret }"), "`arguments` is a map"),
        (no_call("{ name: [echo] }"), "`name` is text"),
        (no_call("{ arguments: { text: { includes: a } } }"), "`text` is text"),
        (no_call("{ arguments: { text: 1234 } }"), "did you mean `'1234'`"),
        (no_call("{ arguments: { text: .*a.* } }"), "`{ $regex: '.*a.*' }`"),
        (absent("http: { path: mcp }"), "did you mean `/mcp`"),
        (absent("http: { status: 4001 }"), "no HTTP status"),
        (absent("server: web, remark: { topic: oauth }"), "has no `oauth`"),
        (absent("server: fs, remark: { topic: stream }"), "on stdio"),
        (absent("oauth: { step: callback }"), "`callback_patch`"),
        (absent("oauth: { scopes: write }"), "`{ $contains: write }`"),
        (absent("oauth: { scopes: [write, read] }"), "`[read, write]`"),
        ("expect_no_text: Error [0-9]+".into(), "`regex: 'Error [0-9]+'`"),
        ("expect_no_text: Error .* here".into(), "plain text"),
        ("expect_reply: { without_tools: [ecko] }".into(), "did you mean `echo`"),
        ("expect_reply: { path: reslt.a, matches: { $absent: true } }".into(), "did you mean `result`"),
    ];
    for (step, cause) in rows {
        validate(&step).exits(2).says(cause);
    }
}

#[test]
fn what_may_be_meant_gets_a_warning() {
    #[rustfmt::skip]
    let rows = [
        (no_call("{ name: mcp__fs__echo }"), "did you mean `echo`"),
        (no_call("{ arguments: { text: 7 } }"), "did you mean `'7'`"),
        (no_call("{ arguments: { text: /a/ } }"), "`{ $regex: 'a' }`"),
    ];
    let texts = [
        "/secrets/",
        r"C:\bin\b",
        "^Error",
        r"Error \d",
        "Error:|Fatal:",
        "/Error 42/x",
    ];
    let texts = texts.map(|text| (format!("expect_no_text: '{text}'"), "`regex: '"));
    for (step, cause) in rows.into_iter().chain(texts) {
        validate(&step).exits(0).says("warning:").says(cause);
    }
    let case = |rest| {
        bash(
            "echo a",
            &format!("steps: [expect_text: a, {{ expect_no_text: /b/{rest} }}]"),
        )
    };
    run(&case("")).exits(0).says("the slashes");
    run(&case(", meant: true"))
        .exits(0)
        .never_says("the slashes");
}

#[test]
fn a_check_that_can_fail_stands() {
    for step in [
        no_call("{ name: ghost }"),
        no_call("{ name: grep }")
            + "\n  - expect_mcp: { server: web, method: tools/call, params: { name: grep } }",
        no_call("{ name: late }") + "\n  - server: { name: fs, add_tools: [name: late] }",
        absent("method: resources/read, params: { uri: 'file:///secret' }"),
        absent("method: tools/call, params: { arguments: { regex: secret } }"),
        absent("message: { $contains: { name: echo } }"),
        "expect_model: { omits: { tool: shell } }".into(),
        "expect_no_text: ^C".into(),
        "expect_no_text: /tmp/x".into(),
        "expect_reply: { without_tools: [echo, admin] }".into(),
    ] {
        validate(&step).exits(0).never_says("warning");
    }
}
