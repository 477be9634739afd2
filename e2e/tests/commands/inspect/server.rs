//! The server by itself, and the ways to name it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use super::{TOOLS, findings, found, inspect, plant};
use crate::mcp_rig;
use crate::support::{Desk, Ran};

const ON_CLIENT: [&str; 3] = ["inspect", "--client=client.yaml", "--json=found.json"];

fn desk() -> Desk {
    let desk = Desk::new();
    plant(desk.write("server.yaml", TOOLS), None);
    desk
}

fn with(desk: &Desk, options: &[&str]) -> Ran {
    let mut command = desk.command(&[&ON_CLIENT, options].concat());
    Ran::from(
        command
            .env("RIG", mcp_rig())
            .env("NOTES_TOKEN", "sesame-open"),
    )
}

#[test]
fn a_server_that_does_not_start_leads_with_its_exit_code_and_last_words() {
    let script = "seq 3000 >&2; echo \"no module named $NOTES_TOKEN\" >&2; exit 7";
    let ran = with(
        &desk(),
        &["--pass-env=NOTES_TOKEN", "--", "sh", "-c", script],
    );
    assert!(
        ran.text
            .starts_with("error: the server does not start: it ended with exit code 7"),
        "{}",
        ran.text
    );
    ran.exits(3)
        .says("| no module named ***********")
        .says("--server-network");
}

#[test]
fn its_own_faults_are_found_alone() {
    let answer = |method: &str, result: &str| {
        format!("tools: [{{ name: a }}]\nfaults: [{{ method: {method}, result: {result} }}]")
    };
    let listing = |tools: &str| answer("tools/list", &format!("{{ tools: [{tools}] }}"));
    let schema = |keys: &str| listing(&format!("{{ name: a, inputSchema: {{ {keys} }} }}"));
    let output = "tools: [{ name: a, outputSchema: { type: object, properties: { n: { type: integer } } }, result: { content: [], structuredContent: { n: x } } }]";
    let rows = [
        (
            "tools: [{ name: a }]\nfaults: [{ method: initialize, raw_line: Listening }]".into(),
            "fault - protocol",
        ),
        (
            listing(
                "{ name: a, inputSchema: { type: object } }, { name: a, inputSchema: { type: object } }",
            ),
            "broken a whole",
        ),
        (schema("type: string"), "fault a schema /type"),
        (
            schema("type: object, properties: { n: { type: int } }"),
            "fault a schema /properties/n/type",
        ),
        (
            schema("type: object, properties: { n: { $ref: '#/$defs/Gone' } }"),
            "fault a schema",
        ),
        (output.into(), "fault a result /structuredContent/n"),
        (
            "tools: [{ name: a }]\nfaults: [{ method: tools/call, crash: 4 }]".into(),
            "broken a result",
        ),
    ];
    crate::support::each(&rows, |(server, finding)| {
        let desk = Desk::new();
        desk.write("server.yaml", server);
        let ran = desk.mcp_rig(&[
            "inspect",
            "--json=found.json",
            "--call=a",
            "--",
            mcp_rig().to_str().unwrap(),
            "serve",
            "server.yaml",
        ]);
        ran.says("the server alone: ");
        assert_eq!(findings(&desk), [*finding], "{}", ran.text);
    });
    let desk = Desk::new();
    inspect(
        &desk,
        &schema("type: object, properties: { n: { type: string, pattern: '^(?!x)' } }"),
        None,
        &[],
    )
    .exits(0);
    assert_eq!(findings(&desk), [""; 0]);
}

#[test]
fn a_server_without_a_handshake_is_inspected() {
    let desk = Desk::new();
    inspect(&desk, &format!("{TOOLS}revisions: [2026-07-28]"), None, &[])
        .exits(0)
        .says("2 of 2");
}

#[test]
fn only_when_asked_does_the_server_get_the_network_and_the_users_variables() {
    let (desk, listener) = (desk(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let port = listener.local_addr().unwrap().port();
    let script = format!(": 3<>/dev/tcp/127.0.0.1/{port} && exec \"${{RIG:?}}\" serve server.yaml");
    with(&desk, &["--", "bash", "-c", &script]).exits(3);
    with(&desk, &["--server-network", "--", "bash", "-c", &script])
        .exits(0)
        .says("2 of 2")
        .never_says("host network");
}

#[test]
fn a_configuration_is_read_as_clients_write_it() {
    let desk = desk();
    let entry = json!({ "command": "${RIG}", "args": ["serve", "${FILE:-server.yaml}"], "alwaysAllow": [] });
    let tabs = format!("{:#}", json!({ "mcpServers": { "notes": entry } }))
        .replace("  ", "\t")
        .replace('\n', "\r\n");
    for (file, text) in [
        (".mcp.json", format!("\u{feff}{tabs}")),
        (
            ".vscode/mcp.json",
            json!({ "servers": { "notes": entry }, "inputs": [] }).to_string(),
        ),
        (
            "block.json",
            format!(
                "\"mcpServers\": {}",
                json!({ "notes": entry, "off": { "command": "x", "disabled": true } })
            ),
        ),
        ("bare.json", json!({ "notes": entry }).to_string()),
    ] {
        with(desk.write(file, text), &["--config", file]).exits(0);
        assert_eq!(
            found(&desk)["clients"]["client"]["tools"]["find"]["name"],
            "notes__find",
            "{file}"
        );
    }
    desk.write("two.json", format!("{:#}", json!({ "mcpServers": { "notes": entry, "other": { "command": "${UNSET_PROGRAM}" }, "third": {} } })));
    with(&desk, &["--config=two.json"])
        .exits(2)
        .says("several servers: notes, other, third");
    with(&desk, &["--config=two.json", "--name=notes"]).exits(0);
    with(&desk, &["--config=two.json", "--name=other"])
        .exits(2)
        .says("two.json:12: `${UNSET_PROGRAM}` has no value");
    with(&desk, &["--config=two.json", "--name=third"])
        .exits(2)
        .says("two.json:14: the server `third` needs");
}

#[test]
fn a_url_gets_its_headers_and_their_secrets_stay_out_of_the_report() {
    let desk = desk();
    desk.write(
        "web.yaml",
        "transport: http\nbearer: sesame-open\ntools: [{ name: who, result: you are sesame-open }]",
    );
    let mut server = desk
        .command(&["serve", "web.yaml"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let line = BufReader::new(server.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let url = line
        .split_whitespace()
        .find(|word| word.starts_with("http://"))
        .unwrap();
    let refused = with(&desk, &["--url", url]);
    let ran = with(
        &desk,
        &[
            "--url",
            url,
            "-H",
            "Authorization: Bearer sesame-open",
            "--call=who",
        ],
    );
    server.kill().and_then(|()| server.wait()).unwrap();
    refused.exits(3).says("401").says("--header");
    ran.exits(0);
    assert_eq!(
        found(&desk)["clients"]["client"]["calls"][0]["result_at_model"],
        "you are ***********"
    );
}
