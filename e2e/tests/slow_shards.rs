//! The suite, from a nextest archive in another folder, in two shards that merge into one matrix.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}\n{text}");
    text
}

/// As on a machine that has a checkout and nextest, and has built nothing.
fn elsewhere(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    let kept = ["PATH", "MCP_RIG_ISOLATION"];
    command
        .current_dir(folder)
        .env_clear()
        .envs(std::env::vars().filter(|(name, _)| kept.contains(&name.as_str())))
        .env("MCP_RIG_CLIENTS_DIR", folder.join("no-clients"));
    command
}

fn cases_in(matrix: &Path) -> Vec<String> {
    let matrix: Value = serde_json::from_slice(&fs::read(matrix).unwrap()).unwrap();
    let cases = matrix["cases"].as_object().unwrap().iter();
    cases
        .filter(|(_, case)| case["results"]["reference"]["result"] != "not_run")
        .map(|(name, _)| name.clone())
        .collect()
}

#[test]
#[ignore = "slow: cargo xtask test --full runs it"]
fn two_shards_of_an_archive_merge_into_one_matrix() {
    let folder = tempfile::tempdir().unwrap();
    let there = folder.path();
    let mut archive = Command::new(env!("CARGO"));
    // Build scripts that watch this package's variables would run again.
    for (name, _) in std::env::vars() {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            archive.env_remove(name);
        }
    }
    archive.args([
        "nextest",
        "archive",
        "--workspace",
        "--test",
        "cases",
        "--archive-file",
    ]);
    succeed(archive.arg(there.join("tests.tar.zst")));
    let copy = r#"cd .. && tar -c --exclude node_modules Cargo.toml e2e rig | tar -x -C "$0""#;
    succeed(Command::new("sh").args(["-c", copy]).arg(there));

    for shard in ["1", "2"] {
        succeed(
            elsewhere("cargo-nextest", there)
                .args([
                    "nextest",
                    "run",
                    "--archive-file",
                    "tests.tar.zst",
                    "--workspace-remap",
                    ".",
                ])
                .args(["--partition", &format!("hash:{shard}/2")])
                .env("MCP_RIG_RESULTS", there.join(shard)),
        );
    }
    let merged = |shards: &[&str]| {
        let mut rig = elsewhere(env!("CARGO_BIN_EXE_mcp-rig-for-tests"), there);
        succeed(rig.args(["matrix", "--merge"]).args(shards));
        cases_in(&there.join("mcp-rig-out/matrix.json"))
    };
    let (first, second, both) = (merged(&["1"]), merged(&["2"]), merged(&["1", "2"]));
    assert!(!first.is_empty() && !second.is_empty());
    assert_eq!(first.len() + second.len(), both.len());
    let published = cases_in(Path::new("../docs/matrix.json"));
    let missing: Vec<_> = published
        .iter()
        .filter(|case| !both.contains(case))
        .collect();
    assert!(published.len() >= 80 && missing.is_empty(), "{missing:?}");
}
