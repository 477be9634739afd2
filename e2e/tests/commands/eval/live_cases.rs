//! `live:` in a case, and a live model from Rust.

use mcp_rig::mcp::Tool;
use mcp_rig::model::Live;
use mcp_rig::{ErrorKind, ModelExpectation, Profile, ServerSpec, TestRig};

use super::*;

const STEPS: &str = "steps:
  - prompt: add them
  - expect_model: { offers: { server: calc, tool: add.up } }
  - expect_model: { tool_result: sum is 5 }
  - expect_model: { answer: 5 }
  - expect_idle";

fn run_live(desk: &Desk, more: &[&str]) -> Ran {
    let arguments = [&["run", "q.yaml"], &ON_REFERENCE[..], more].concat();
    Ran::from(
        desk.command(&arguments)
            .env("TEST_KEY", KEY)
            .env("MCP_RIG_LIVE", "1"),
    )
}

#[test]
fn a_live_case_runs_only_when_asked_and_leaves_a_script() {
    let endpoint = Endpoint::start(model);
    let desk = evaluation(&endpoint, STEPS);
    with_key(&desk, &["run", "."])
        .exits(3)
        .says("set MCP_RIG_LIVE=1");
    assert!(endpoint.received().is_empty());

    run_live(&desk, &["--keep"]).exits(0);
    assert_eq!(endpoint.received().len(), 2);
    assert_no_key_below(&desk.path("mcp-rig-out"));
    let script = desk.read("mcp-rig-out/q-reference-1/script.yaml");
    drop(endpoint);
    desk.write("offline.yaml", format!("{CALC}\n{script}{STEPS}"));
    replay(&desk, "offline.yaml").exits(0);
    // Only the last reply counts, although the one before it says 7.
    desk.write(
        "offline.yaml",
        format!(
            "{CALC}\n{script}{}",
            STEPS.replace("answer: 5", "answer: 7")
        ),
    );
    replay(&desk, "offline.yaml")
        .exits(1)
        .says("the answer is \"5\", not \"7\"");
}

#[test]
fn an_endpoints_error_is_no_failure_of_the_client() {
    let endpoint = Endpoint::always(http("429 Too Many Requests", KEY));
    // These steps are over before the endpoint has answered.
    let desk = evaluation(
        &endpoint,
        "steps: [prompt: add them, expect_model: { user_text: add }]",
    );
    run_live(&desk, &[])
        .exits(3)
        .says("answered 429 Too Many Requests")
        .never_says(KEY);
    assert_no_key_below(&desk.path("mcp-rig-out"));
}

#[test]
fn the_client_never_holds_the_key() {
    let endpoint = Endpoint::start(model);
    // Output is masked, so the program itself has to count.
    let search = format!(
        "echo {{{{model_url}}}}; echo found $(env | grep -c -e {} -e TEST_KEY) times",
        &KEY[8..]
    );
    let case = format!("command: [bash, -c, '{search}']\nsteps: [expect_text: found 0 times]");
    run_live(&evaluation(&endpoint, &case), &[]).exits(0);
    for (more, message) in [
        ("requires: [TEST_KEY]", "would give the key"),
        ("model: [say: Hi]", "cannot have `model` turns too"),
    ] {
        run_live(&evaluation(&endpoint, &format!("{more}\n{STEPS}")), &[])
            .exits(2)
            .says(message);
    }
}

#[tokio::test]
async fn rust_replays_what_a_live_model_said() -> mcp_rig::Result {
    let endpoint = Endpoint::start(model);
    let live = Live::from_json(json!({ "base_url": endpoint.url, "no_key": true })).unwrap();
    let calc = TestRig::builder()
        .client(Profile::load(ON_REFERENCE[1])?.with_program(ON_REFERENCE[3]))
        .server(
            "calc",
            ServerSpec::default().tool(Tool::new("add").result("sum is 5")),
        );
    let mut rig = calc.clone().live_model(live.clone()).launch().await?;
    rig.prompt("add them").await?;
    let answer = rig.answer().await?;
    let turns = rig.model_turns().unwrap();
    rig.finish().await?;
    drop(endpoint);

    let both = calc
        .clone()
        .model(turns.clone())
        .live_model(live)
        .launch()
        .await;
    assert_eq!(both.unwrap_err().kind(), ErrorKind::Invalid);
    let mut rig = calc.model(turns).launch().await?;
    rig.prompt("add them").await?;
    rig.expect_model(ModelExpectation::tool_result("sum is 5"))
        .await?;
    rig.expect_model(ModelExpectation::answer("5")).await?;
    assert_eq!(rig.answer().await?, answer);
    rig.finish().await
}
