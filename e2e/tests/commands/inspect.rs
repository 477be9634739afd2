//! `mcp-rig inspect`. The server is `mcp-rig serve`, and planted bugs make the client lose things.

mod cases;
mod real_clients;
mod server;

use serde_json::{Value, json};

use crate::support::{Desk, Ran};
use crate::{ON_REFERENCE, mcp_rig};

const TOOLS: &str = r#"
tools:
  - name: find
    description: Finds a note.
    inputSchema: { type: object, properties: { title: { type: string }, words: { type: array, items: { type: string } } } }
    result: found it
  - { name: wipe, description: Removes every note., result: wiped }
"#;

/// Writes `client.yaml`, which is the reference client with this bug.
fn plant(desk: &Desk, bug: Option<&str>) {
    let [_, profile, _, program] = ON_REFERENCE;
    let mut profile =
        json!({ "extends": profile, "program": program, "env": { "REFERENCE_CLIENT_BUG": bug } });
    if bug == Some("first-page-only") {
        profile["ready"] =
            json!({ "input": [{ "wait": { "shows": "Ready." } }], "tool_pages": "first" });
    }
    desk.write("client.yaml", profile.to_string());
}

fn inspect(desk: &Desk, server: &str, bug: Option<&str>, options: &[&str]) -> Ran {
    plant(desk.write("server.yaml", server), bug);
    let serve = ["--", mcp_rig().to_str().unwrap(), "serve", "server.yaml"];
    desk.mcp_rig(
        &[
            &["inspect", "--client=client.yaml", "--json=found.json"],
            options,
            &serve,
        ]
        .concat(),
    )
}

fn found(desk: &Desk) -> Value {
    serde_json::from_str(&desk.read("found.json")).unwrap()
}

/// Kind, tool, part and pointer of each that does harm.
fn findings(desk: &Desk) -> Vec<String> {
    let all = found(desk)["findings"].as_array().unwrap().clone();
    let say = |it: &Value| {
        let words = ["kind", "tool", "part", "pointer"].map(|key| it[key].as_str().unwrap_or("-"));
        words.join(" ").trim_end().to_owned()
    };
    all.iter().filter(|it| it["fix"] != "").map(say).collect()
}

#[test]
fn a_faithful_client_has_no_finding_and_no_tool_is_called() {
    let desk = Desk::new();
    let crashes_at_a_call = format!("{TOOLS}faults: [{{ method: tools/call, crash: 1 }}]");
    inspect(
        &desk,
        &crashes_at_a_call,
        None,
        &["--keep", "--markdown=found.md"],
    )
    .exits(0)
    .says("no tool called")
    .says("Every tool is usable");
    assert_eq!(findings(&desk), [""; 0]);
    let find = &found(&desk)["clients"]["client"]["tools"]["find"];
    assert_eq!(
        (&find["name"], &find["unchanged"]),
        (&json!("server__find"), &json!(true))
    );
    assert!(
        !desk
            .read("mcp-rig-out/inspect-client-1/journal.jsonl")
            .contains("tools/call")
    );
    assert!(desk.read("found.md").contains("| fake-model | 2 of 2 |"));
}

#[test]
fn each_loss_of_a_client_is_found() {
    let paged = format!("{TOOLS}page_size: 1");
    let tuple = "tools: [{ name: mark, inputSchema: { type: object, properties: { span: { type: array } } } }]";
    let rows = [
        ("description-dropped", TOOLS, 0, "lost find description"),
        (
            "title-stripped-everywhere",
            TOOLS,
            0,
            "lost find schema /properties/title",
        ),
        ("first-page-only", &paged, 1, "missing wipe whole"),
        (
            "items-not-added",
            tuple,
            1,
            "refused mark schema /properties/span",
        ),
        (
            "dotted-name-forwarded",
            "tools: [{ name: a.b }]",
            1,
            "refused a.b whole",
        ),
        (
            "no-tool-limit",
            "{ preset: many-tools, count: 500 }",
            1,
            "refused - whole",
        ),
    ];
    crate::support::each(&rows, |(bug, server, code, finding)| {
        let desk = Desk::new();
        let ran = inspect(&desk, server, Some(bug), &[]);
        ran.exits(*code).says("fix: ");
        assert_eq!(
            findings(&desk).first().map(String::as_str),
            Some(*finding),
            "{}",
            ran.text
        );
        inspect(&desk, server, None, &[]);
        assert!(!findings(&desk).contains(&finding.to_string()), "{bug}");
    });
}

#[test]
fn a_call_shows_what_became_of_its_result() {
    let long: String = (0..30_000).map(|row| format!("row {row}, ")).collect();
    let server = json!({ "tools": [
        { "name": "plain", "result": "all is well" },
        { "name": "python", "result": { "content": [{ "type": "text", "text": r#"["Z\u00fcrich", 20.0]"# }], "structuredContent": { "result": ["Zürich", 20] } } },
        { "name": "long", "result": long },
        { "name": "count", "result": { "content": [], "structuredContent": { "n": 4711 } } },
    ] });
    let (desk, server) = (Desk::new(), format!("{server:#}"));
    let calls = [
        "--call=plain={\"n\": 9007199254740993}",
        "--call=python",
        "--call=long",
        "--call=count={}",
    ];
    inspect(&desk, &server, None, &calls)
        .exits(0)
        .says("plain {\"n\":9007199254740993}: arguments and result arrive whole");
    assert_eq!(findings(&desk), ["cut long result /content/0"]);
    assert_eq!(
        found(&desk)["clients"]["client"]["calls"][0]["arguments_at_server"]["n"],
        9007199254740993_u64
    );
    inspect(
        &desk,
        &server,
        Some("structured-content-dropped"),
        &calls[3..],
    )
    .exits(0);
    assert_eq!(findings(&desk), ["lost count result /structuredContent"]);
    inspect(&desk, &server, None, &["--call=plian"])
        .exits(2)
        .says("did you mean `plain`?");
    inspect(&desk, &server, None, &["--call=plain={n: 1}"])
        .exits(2)
        .says("not JSON");
}

#[test]
fn a_baseline_fails_only_what_is_worse() {
    let (desk, bug, against) = (
        Desk::new(),
        Some("first-page-only"),
        ["--baseline=base.json"],
    );
    let paged = format!("{TOOLS}page_size: 1");
    inspect(&desk, &paged, bug, &[]).exits(1);
    desk.write("base.json", desk.read("found.json"));
    inspect(&desk, &paged, bug, &against)
        .exits(0)
        .says("Nothing is worse");
    inspect(&desk, TOOLS, bug, &against).exits(0);
    let one_more = format!("{TOOLS}  - {{ name: third }}\npage_size: 1");
    inspect(&desk, &one_more, bug, &against)
        .exits(1)
        .says("Worse than the baseline\nMISSING  third\n");
    inspect(&desk, "tools: []", None, &against)
        .exits(1)
        .says("it lists no tools");
    // Without a baseline, this loss leaves the tool usable.
    inspect(&desk, TOOLS, Some("description-dropped"), &against)
        .exits(1)
        .says("Worse than the baseline\nLOST     find description\n");
    inspect(&desk, TOOLS, None, &["--baseline=found.json"])
        .exits(2)
        .says("would replace the baseline");
    inspect(&desk, TOOLS, None, &["--baseline=server.yaml"])
        .exits(2)
        .says("server.yaml:2");
}

#[test]
fn a_client_that_cannot_be_checked_is_neither_blamed_nor_passed() {
    let desk = Desk::new();
    let dead = json!({ "extends": ON_REFERENCE[1], "program": "/bin/false" });
    desk.write("dead.yaml", dead.to_string());
    inspect(&desk, TOOLS, None, &["--client=dead.yaml"])
        .exits(3)
        .says("on dead, anything: it fails with a plain server too")
        .says("No verdict");
    assert_eq!(findings(&desk), [""; 0]);
    let none_installed = desk.mcp_rig(&[
        "inspect",
        "--",
        mcp_rig().to_str().unwrap(),
        "serve",
        "echo",
    ]);
    none_installed.exits(3).says("mcp-rig install");
}
