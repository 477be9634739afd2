//! The matrix: its cells, levels, scores and evidence.

use serde_json::{Value, json};

use crate::commands::with_cases;
use crate::support::{Desk, run};
use crate::user_profiles::{script, toy};

#[test]
fn results_merge_into_a_matrix_that_never_passes_what_did_not_run() {
    let desk = with_cases();
    desk.write("twin.yaml", "extends: ./toy.yaml");
    desk.mcp_rig(&["run", "cases", "--client", "toy.yaml", "--results", "one"])
        .exits(1)
        .says("1 passed, 1 failed, 1 skipped, 1 recorded");
    desk.mcp_rig(&[
        "run",
        "cases/good.yaml",
        "--client",
        "twin.yaml",
        "--results",
        "two",
    ])
    .exits(0);
    desk.mcp_rig(&["matrix", "--merge", "one", "two"]).exits(0);
    let page = desk.read("mcp-rig-out/matrix.md");
    assert_has(
        &page,
        &[
            "good |  | passes | passes",
            "bad |  | [**fails**](#bad-on-toy) | not run",
            "open | disputed | recorded: no | not run",
            "lacking |  | not supported | not run",
        ],
    );
    let json: Value = serde_json::from_str(&desk.read("mcp-rig-out/matrix.json")).unwrap();
    assert_eq!(json["cases"]["bad"]["results"]["toy"]["at"], "step 2");

    desk.write(
        "cases/good.yaml",
        "steps: [{ expect_exit: { code: 0, wait: 1ms } }]",
    );
    desk.mcp_rig(&[
        "run",
        "cases/good.yaml",
        "--client",
        "twin.yaml",
        "--results",
        "three",
    ])
    .exits(1);
    desk.mcp_rig(&["matrix", "--merge", "two", "three"])
        .exits(1)
        .says("disagree");
    desk.write("notes.md", "mine")
        .mcp_rig(&["matrix", "--merge", "one", "--markdown", "notes.md"])
        .exits(2);
    assert_eq!(desk.read("notes.md"), "mine");
}

const SPEAKER: &str = r#"
[ "$1" = --version ] && exec echo 1.0
coproc SERVER { exec $(grep -o '"[^"]*"' ~/servers.json | tail -n +4 | tr -d '"'); }
send() { echo "{\"jsonrpc\":\"2.0\",$1}" >&"${SERVER[1]}"; }
ask() { send "\"id\":$1,\"method\":\"$2\",\"params\":$3"; read -r <&"${SERVER[0]}"; }
ask 1 initialize "{\"protocolVersion\":\"$REVISION\",\"capabilities\":{},\"clientInfo\":{\"name\":\"toy\",\"version\":\"1\"}}"
send '"method":"notifications/initialized"'
ask "$SECOND_ID" tools/list {}
echo ready; sleep 30
"#;

/// Three clients that never ping. `old` speaks 2025-06-18, and `sloppy` uses an id twice.
fn speakers() -> Desk {
    let desk = Desk::new();
    script(&desk, "clients/speaker", SPEAKER);
    for (name, revision, second_id) in [
        ("new", "2025-11-25", "2"),
        ("old", "2025-06-18", "2"),
        ("sloppy", "2025-11-25", "1"),
    ] {
        let profile = json!({
            "program": "speaker",
            "version": "1.0",
            "env": { "REVISION": revision, "SECOND_ID": second_id },
            "servers": { "file": "~/servers.json", "key": "servers", "stdio": { "command": ["{{command}}", "{{args}}"] } },
            "ready": { "input": [{ "wait": { "shows": "ready" } }] },
        });
        desk.write(&format!("{name}.yaml"), profile.to_string());
    }
    let common =
        "spec: 2025-11-25 basic#requests\nprotocol: strict\nservers: { calc: { preset: echo } }";
    desk.write(
        "cases/lists.yaml",
        format!("{common}\nlevel: must\nsteps: [{{ expect_mcp: {{ server: calc, method: tools/list }} }}]"),
    );
    desk.write(
        "cases/pings.yaml",
        format!(
            "{common}\ndescription: It pings.\nlevel: {{ 2025-06-18: should, 2025-11-25: must }}
steps: [{{ label: pinged, expect_mcp: {{ server: calc, method: ping, wait: 1ms }} }}]"
        ),
    );
    desk
}

/// The page and the JSON for the folder `cases`.
fn matrix_of(desk: &Desk, clients: &[&str]) -> (String, Value) {
    for client in clients {
        let profile = format!("--client={client}.yaml");
        desk.mcp_rig(&["run", "cases", &profile, "--results=results"]);
    }
    desk.mcp_rig(&["matrix", "--merge", "results"]).exits(0);
    let json = serde_json::from_str(&desk.read("mcp-rig-out/matrix.json")).unwrap();
    (desk.read("mcp-rig-out/matrix.md"), json)
}

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "{part} is not in {page}");
    }
}

#[test]
fn a_client_is_judged_by_the_revision_that_it_negotiated() {
    let (page, json) = matrix_of(&speakers(), &["new", "old"]);
    assert_has(
        &page,
        &[
            "| new 1.0 | 2025-11-25 | 1 of 2 | 0 of 0 | MUST: [pings](#pings-on-new)",
            "| old 1.0 | 2025-06-18 | 1 of 1 | 0 of 1 | SHOULD: [pings](#pings-on-old)",
            "| pings | [MUST](https://modelcontextprotocol.io/specification/2025-11-25/basic#requests) |",
            "(#pings-on-old) <sub>SHOULD in 2025-06-18</sub> |",
        ],
    );
    let row = &json["cases"]["pings"];
    assert_eq!(row["level"], "must");
    assert_eq!(row["results"]["old"]["level"], "should");
    assert_eq!(row["results"]["old"]["revision"], "2025-06-18");

    let desk = speakers();
    let newer = desk
        .read("cases/pings.yaml")
        .replace("2025-06-18: should, ", "");
    let (page, _) = matrix_of(desk.write("cases/pings.yaml", newer), &["old"]);
    assert_has(
        &page,
        &[
            "| old 1.0 | 2025-06-18 | 1 of 1 | 0 of 0 |  |",
            "| [not met](#pings-on-old) <sub>no rule in 2025-06-18</sub> |",
        ],
    );
}

#[test]
fn a_fallback_is_judged_by_the_revision_that_asks_for_it() {
    let desk = speakers();
    let fallback = desk.read("cases/pings.yaml") + "\nrequires: [stateless]";
    desk.write("cases/pings.yaml", fallback)
        .write("both.yaml", "extends: ./old.yaml\nfeatures: [stateless]");
    let (_, json) = matrix_of(&desk, &["both"]);
    let cell = |case: &str| &json["cases"][case]["results"]["both"];
    assert_eq!(cell("pings")["revision"], "2026-07-28");
    assert_eq!(cell("lists")["revision"], "2025-06-18");
}

#[test]
fn a_broken_rule_fails_the_cell_and_counts_once() {
    let (page, json) = matrix_of(&speakers(), &["sloppy"]);
    let cell = |case: &str| &json["cases"][case]["results"]["sloppy"];
    assert_eq!(cell("lists")["result"], "fails");
    assert_eq!(cell("lists")["steps_held"], true);
    assert_eq!(cell("pings")["steps_held"], Value::Null);
    let rule = cell("lists")["violations"][0].as_str().unwrap();
    assert_has(
        &page,
        &[
            "| sloppy 1.0 | 2025-11-25 | 1 of 2 |",
            &format!("| [{rule}](#lists-on-sloppy) |"),
        ],
    );

    let desk = speakers();
    std::fs::remove_file(desk.path("cases/pings.yaml")).unwrap();
    let (page, _) = matrix_of(&desk, &["sloppy"]);
    assert_has(
        &page,
        &["| sloppy 1.0 | 2025-11-25 | 1 of 2 |", "in 1 of the cases"],
    );
}

#[test]
fn a_failing_cell_has_evidence_and_a_command_that_fails_again() {
    let desk = speakers();
    let (page, json) = matrix_of(&desk, &["new"]);
    assert_has(
        &page,
        &[
            "### pings on new",
            "    Client     new 1.0, revision 2025-11-25",
            "    Expected   It pings.",
            "    Failed at  step 1, pinged",
            "tools/list",
        ],
    );
    let repeat = json["cases"]["pings"]["results"]["new"]["repeat"].as_str();
    let words: Vec<_> = repeat.unwrap().split(' ').collect();
    assert_has(&page, &[&format!("    Repeat     {}", words.join(" "))]);
    desk.mcp_rig(&words[1..])
        .exits(1)
        .says("FAIL  pings::new")
        .never_says("lists");
}

#[test]
fn what_the_client_cannot_do_is_shown_apart_from_what_its_profile_does_not_say() {
    let desk = toy("true");
    desk.write(
        "unable.yaml",
        "extends: ./toy.yaml\ncannot: { quit: It runs for ever. }",
    )
    .write(
        "cases/quits.yaml",
        "steps: [{ do: quit }, { expect_exit: 0 }]",
    );
    let (page, json) = matrix_of(&desk, &["toy", "unable"]);
    assert_has(&page, &["| quits |  | not in profile | not supported |"]);
    let cells = &json["cases"]["quits"]["results"];
    assert_eq!(cells["toy"]["lacking"], "profile");
    assert_eq!(cells["unable"]["lacking"], "client");
    assert_has(
        cells["unable"]["reason"].as_str().unwrap(),
        &["It runs for ever."],
    );

    desk.write("unable.yaml", "extends: ./toy.yaml\ncannot: { quiit: No. }")
        .mcp_rig(&["run", "cases", "--client=unable.yaml"])
        .exits(2)
        .says("unable.yaml:2")
        .says("`quit`");
}

#[test]
fn a_level_that_cannot_be_looked_up_is_refused() {
    for (keys, cause) in [
        ("level: must", "needs its section"),
        ("level: shall", "`must`, `should`, `may`, `none`"),
        ("level: { 2025-11-52: must }", "no revision"),
    ] {
        run(&format!(
            "command: ['true']\n{keys}\nsteps: [{{ expect_exit: 0 }}]"
        ))
        .exits(2)
        .says("case.yaml:2")
        .says(cause);
    }
}
