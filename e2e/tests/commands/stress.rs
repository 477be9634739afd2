//! `deflake --stress` on a race that is planted in the reference client.

use serde_json::Value;

use crate::ON_REFERENCE;
use crate::support::{Desk, Ran};

const CASE: &str = "
servers: { calc: { tools: [{ name: add, result: sum is 5 }] } }
model: [call: { server: calc, tool: add }, say: Finished adding]
steps: [prompt: add them, expect_model: { tool_result: sum is 5 }]
";

fn deflake(desk: &Desk, case: &str, options: &[&str]) -> Ran {
    desk.mcp_rig(&[&["deflake", case, "--stress"], options, &ON_REFERENCE].concat())
}

#[test]
fn stress_finds_a_planted_race_and_its_seed_replays_it() {
    let desk = Desk::new();
    desk.write("sound.yaml", CASE).write(
        "racy.yaml",
        format!("{CASE}env: {{ REFERENCE_CLIENT_BUG: result-races-spinner }}\n"),
    );
    let options = ["--seed", "1", "--runs", "4", "--json", "found.json"];
    deflake(&desk, "racy.yaml", &options)
        .exits(1)
        .says("runs at step 2")
        .says("Running...")
        .says("replay its jitter");

    // Load alone can lose the race too, and load is not replayed. The jitter of seed 2 is enough.
    let found: Value = serde_json::from_str(&desk.read("found.json")).unwrap();
    let runs = found["trials"][0]["failures"][0]["runs"]
        .as_array()
        .unwrap();
    assert!(runs.iter().any(|run| run["seed"] == 2), "{found}");
    let replay = ["--seed", "2", "--runs", "1"];
    deflake(&desk, "racy.yaml", &replay)
        .exits(1)
        .says("runs at step 2");
    deflake(&desk, "sound.yaml", &replay).exits(0);
}
