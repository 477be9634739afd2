//! Secrets stay out of every output, and what others wrote stays text in it.

use std::path::Path;

use crate::support::{Desk, Ran, bash};

const REPORTS: [&str; 4] = [
    "--json=out/r.json",
    "--junit=out/r.xml",
    "--html=out/r.html",
    "--results=out/results",
];

/// A case whose program sends these lines of shell words to a server, and fails.
fn sending(messages: &str, rest: &str) -> String {
    let script = format!(
        r#"coproc S {{ exec {{{{server.calc.command}}}}; }}
        send() {{ printf '%s\n' "$1" >&"${{S[1]}}"; read -r <&"${{S[0]}}"; }}
        {messages}"#
    );
    bash(
        &script,
        &format!("servers: {{ calc: {{ preset: echo }} }}\n{rest}"),
    )
}

fn texts_below(folder: &Path) -> Vec<String> {
    let paths = folder.read_dir().unwrap().map(|it| it.unwrap().path());
    let texts = paths.flat_map(|path| match path.is_dir() {
        true => texts_below(&path),
        false => vec![std::fs::read_to_string(path).unwrap()],
    });
    texts.collect()
}

#[test]
fn a_secret_is_masked_however_it_is_passed_on() {
    let desk = Desk::new();
    let messages = r#"T=${TOKEN%?}; url=${T//\//%2F}
        for form in "$T" "${url//+/%2B}" $(for user in a: ab: abc:; do printf %s "$user$T" | base64; done); do
            echo "$form"; send '{"jsonrpc":"2.0","id":1,"method":"ping","params":{"key":"'$form'"}}'
        done; exit 1"#;
    desk.write(
        "x.yaml",
        sending(messages, "requires: [TOKEN]\nsteps: [{ expect_exit: 0 }]"),
    );
    for token in ["dummy/secret+12345 ", "dummy/secret+12345\n"] {
        let mut run = desk.command(&["run", "x.yaml", "--out=out"]);
        let ran = Ran::from(run.args(REPORTS).env("TOKEN", token));
        ran.exits(1).says(r#"{"key":"******************"}"#);
        for text in texts_below(&desk.path("out")).into_iter().chain([ran.text]) {
            // The last three are `secret` in base64, at each alignment.
            for part in ["secret+", "secret%2B", "c2VjcmV0", "NlY3Jld", "zZWNyZX"] {
                assert!(!text.contains(part), "{part} is in {text}");
            }
        }
    }
}

#[test]
fn a_client_cannot_begin_a_line_of_any_output() {
    let desk = Desk::new();
    let messages = r#"send '{"jsonrpc":"2.0","id":1,"method":"x\nPASS  forged::command\r\u001b[2J"}'
        send '{"jsonrpc":"2.0","id":"\nPASS  forged","method":"tools/call","params":{"name":"\nPASS  forged"}}'"#;
    for (name, head, steps) in [
        (
            "missing",
            "",
            "{ expect_mcp: { server: calc, method: ping } }",
        ),
        (
            "disputed",
            "kind: disputed",
            "{ expect_mcp: { server: calc, method: ping } }",
        ),
        ("strict", "protocol: strict", "{ expect_exit: 0 }"),
        ("warned", "", "{ expect_exit: 0 }"),
    ] {
        let case = sending(messages, &format!("{head}\nsteps: [{steps}]"));
        desk.write(&format!("cases/{name}\nPASS  forged.yaml"), case);
    }
    let known = [
        "--out=out",
        "--known-failures=out/known",
        "--update-known-failures",
    ];
    let outputs = [
        desk.mcp_rig(&[&["run", "cases"][..], &known, &REPORTS].concat()),
        desk.mcp_rig(&["run", "cases", known[0], known[1]]),
        desk.mcp_rig(&[
            "deflake",
            "cases",
            "--runs=1",
            "--out=out",
            "--json=out/d.json",
        ]),
        desk.mcp_rig(&["list", "cases"]),
        desk.mcp_rig(&["matrix", "--merge", "out/results", "--out=out"]),
    ];
    outputs[0].exits(1).says(r"x\nPASS  forged::command");
    outputs[1].exits(0).says("KNOWN");
    let printed = outputs.into_iter().map(|ran| ran.text);
    for text in printed.chain(texts_below(&desk.path("out"))) {
        assert!(
            !text.contains("\nPASS  forged") && !text.contains(['\r', '\x1b']),
            "{text}"
        );
    }
}
