//! Ordinary cases lead with the same causes.

use super::plant;
use crate::support::{Desk, Ran};

const STEPS: &str = "steps: [{ prompt: hello }, { expect_text: { text: Answered, wait: 2s } }]";

fn run(case: &str, bug: Option<&str>) -> Ran {
    let desk = Desk::new();
    plant(desk.write("case.yaml", format!("{case}\n{STEPS}")), bug);
    desk.mcp_rig(&["run", "case.yaml", "--client=client.yaml"])
}

#[test]
fn a_real_servers_crash_is_the_headline() {
    let case = "servers: { mine: { command: [sh, -c, 'echo No module named x >&2; exit 5'] } }
model: [{ call: { server: mine, tool: add } }, { say: Answered }]";
    for case in [
        case.into(),
        case.replace("command:", "transport: http, ready: false, command:"),
    ] {
        run(&case, None)
            .exits(1)
            .says("error: the server `mine` ended with exit code 5 before it answered")
            .says("| No module named x");
    }
}

#[test]
fn a_providers_refusal_is_the_headline() {
    let case =
        "strict: true\nservers: { mine: { tools: [{ name: a.b }] } }\nmodel: [{ say: Answered }]";
    run(case, Some("dotted-name-forwarded")).exits(1).says(
        "error: the provider's rules refuse the client's request (HTTP 400): tool `mine__a.b`",
    );
    run(case, None).exits(0).never_says("never saw");
}
