//! The HTML report, in headless Chromium. What the page must do is in interop/report/checks.mjs.

#[allow(dead_code)]
#[path = "../../rig/tests/cli/support.rs"]
mod support;

use std::path::Path;
use std::process::Command;

use serde_json::json;
use support::{Desk, Ran, bash};

fn mcp_rig() -> &'static Path {
    env!("CARGO_BIN_EXE_mcp-rig-for-tests").as_ref()
}

const ON_REFERENCE: [&str; 4] = [
    "--client",
    concat!(env!("CARGO_MANIFEST_DIR"), "/profiles/reference.yaml"),
    "--bin",
    env!("CARGO_BIN_EXE_reference-client"),
];

const CONVERSATION: &str = "
servers: { calc: { tools: [{ name: add, result: sum is 5 }] } }
model:
  - call: { server: calc, tool: add, arguments: { big: 9007199254740993 } }
  - say: Finished adding
steps:
  - prompt: add them
  - expect_text: Finished adding
";
const NEVER: &str = "  - expect_text: { text: never said, wait: 1ms }\n";

fn report(desk: &Desk, options: &[&str]) -> Ran {
    desk.mcp_rig(&[&["run", "cases", "--html", "report.html"], options].concat())
}

fn check(desk: &Desk, name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("interop/report");
    assert!(
        folder.join("node_modules").is_dir(),
        "run `npm ci --ignore-scripts` in {}",
        folder.display()
    );
    let mut node = Command::new("node");
    node.arg(folder.join("checks.mjs")).arg(name);
    Ran::from(node.arg(desk.path("report.html"))).exits(0);
}

#[test]
#[ignore = "needs Node.js and Chromium"]
fn it_opens_on_the_failing_step_and_each_event_shows_its_screen() {
    let desk = Desk::new();
    desk.write("cases/right.yaml", CONVERSATION)
        .write("cases/wrong.yaml", [CONVERSATION, NEVER].concat())
        .write(
            "cases/disputed.yaml",
            format!("kind: disputed{CONVERSATION}"),
        )
        .write(
            "cases/skipped.yaml",
            format!("requires: {{ env: [NO_SUCH_VARIABLE] }}{CONVERSATION}"),
        )
        .write("cases/known.yaml", format!("steps:\n{NEVER}"))
        .write(
            "known/reference.yaml",
            "version: 0.1.0\nfailures: { known: { step: 1, reason: It is shy. } }",
        );
    report(
        &desk,
        &[&ON_REFERENCE[..], &["--known-failures", "known"]].concat(),
    )
    .exits(1);
    check(&desk, "conversation");
}

#[test]
#[ignore = "needs Node.js and Chromium"]
fn the_replay_has_colours_wide_characters_a_cursor_and_resizes() {
    let script = r"printf '\e[1;38;2;255;0;1mred\e[m 日本 e%s│\e[32mend\e[m' $'\xcc\x81'; read -rs; printf '\e[2J\e[H\e[?25lsecond'";
    let steps = "terminal: { cols: 40, rows: 6 }
steps: [{ expect_text: end },
  { resize: { cols: 60, rows: 10 } },
  { press: enter },
  { expect_exit: 0 }]";
    let desk = Desk::new();
    report(desk.write("cases/draws.yaml", bash(script, steps)), &[]).exits(0);
    check(&desk, "terminal");
}

#[test]
#[ignore = "needs Node.js and Chromium"]
fn markup_from_a_case_a_server_or_the_screen_stays_text() {
    let markup = "</script><!--<img src=x onerror=alert(1)>";
    let case = json!({
        "description": format!("{markup}\u{202e}\x1b[31m"),
        "servers": { "calc": { "tools": [{ "name": "add", "result": format!("{markup}\u{202e}") }] } },
        "model": [
            { "call": { "server": "calc", "tool": "add", "arguments": { "__proto__": 1 } } },
            { "say": format!("{markup} done") },
        ],
        "steps": [
            { "prompt": "add them" },
            { "expect_text": "done" },
            { "expect_gone": { "text": markup, "wait": "1ms" } },
        ],
    });
    let desk = Desk::new();
    let case = format!("{case:#}").replace('\u{202e}', r"\u202e");
    report(
        desk.write("cases/<img src=x>\u{202e}.yaml", case),
        &ON_REFERENCE,
    )
    .exits(1);
    check(&desk, "markup");
}

#[test]
#[ignore = "needs Node.js and Chromium"]
fn a_matrix_of_95_cases_by_7_clients_works_by_keyboard() {
    let desk = Desk::new();
    for case in 0..95 {
        let step = if case == 90 {
            NEVER
        } else {
            "  - expect_text: is ready"
        };
        desk.write(
            &format!("cases/case{case:02}.yaml"),
            format!("steps:\n{step}"),
        );
    }
    let mut options = Vec::new();
    for name in (0..7).map(|client| format!("toy{client}")) {
        let profile = format!(
            "program: /bin/sh\nargs: [-c, 'echo {name} is ready; read line']\nready: {{ input: [{{ wait: {{ shows: ready }} }}] }}"
        );
        desk.write(&format!("{name}.yaml"), profile);
        options.push(format!("--client={name}.yaml"));
    }
    report(
        &desk,
        &options.iter().map(String::as_str).collect::<Vec<_>>(),
    )
    .says("658 passed, 7 failed");
    let bytes = desk.read("report.html").len();
    assert!(bytes < 1 << 20, "{bytes}");
    check(&desk, "many");
}

#[test]
#[ignore = "needs Node.js and Chromium"]
fn an_inspection_has_a_diff_in_each_cell_and_markup_stays_text() {
    let markup = "</td></pre><img src=x onerror=alert(1)>";
    let server = json!({
        "server_info": { "name": markup },
        "tools": [{ "name": format!("{markup}\u{202e}"), "description": format!("Says {markup}\x1b[31m") }],
    });
    let desk = Desk::new();
    desk.write(
        "server.yaml",
        server.to_string().replace('\u{202e}', r"\u202e"),
    );
    let [_, profile, _, program] = ON_REFERENCE;
    for (name, env) in [
        ("faithful", json!({})),
        (
            "lossy",
            json!({ "REFERENCE_CLIENT_BUG": "description-dropped" }),
        ),
    ] {
        desk.write(
            &format!("{name}.yaml"),
            json!({ "extends": profile, "program": program, "env": env }).to_string(),
        );
    }
    let options = [
        "inspect",
        "--client=faithful.yaml",
        "--client=lossy.yaml",
        "--html=report.html",
        "--",
    ];
    desk.mcp_rig(
        &[
            &options[..],
            &[mcp_rig().to_str().unwrap(), "serve", "server.yaml"],
        ]
        .concat(),
    )
    .exits(0);
    check(&desk, "inspection");
}
