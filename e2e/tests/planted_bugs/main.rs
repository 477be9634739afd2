//! Shows that the suite can fail: each bug of the reference client fails the case meant for it.

mod table;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::{Value, json};

use self::table::{Planted, TABLE};

/// No plain case catches it. `commands/stress.rs` does.
const RACE: &str = "result-races-spinner";

/// These are caught by their rate, so they must not compete with the others for the processor.
const LOOPS: [&str; 2] = ["reconnects-without-backoff", "stream-reopened-at-once"];

fn main() -> ExitCode {
    let trials = vec![
        Trial::test("the_table_has_every_bug", the_table_has_every_bug),
        Trial::test("each_bug_is_caught", each_bug_is_caught),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn the_table_has_every_bug() -> Result<(), Failed> {
    let listing = Command::new(client()).arg("--list-bugs").output()?;
    let listing = String::from_utf8(listing.stdout)?;
    let in_table: Vec<_> = TABLE
        .iter()
        .map(|planted| planted.bug)
        .chain([RACE])
        .collect();
    assert_eq!(Vec::from_iter(listing.lines()), in_table);
    Ok(())
}

/// One test with a thread for each bug, since most of the time goes into waits that run out.
fn each_bug_is_caught() -> Result<(), Failed> {
    let (loops, others) = TABLE
        .iter()
        .partition(|planted| LOOPS.contains(&planted.bug));
    let problems = [check_at_once(others), check_at_once(loops)].concat();
    if problems.is_empty() {
        Ok(())
    } else {
        Err(problems.join("\n\n").into())
    }
}

fn check_at_once(bugs: Vec<&'static Planted>) -> Vec<String> {
    let runs: Vec<_> = bugs
        .into_iter()
        .map(|planted| thread::spawn(move || check(planted).context(planted.bug)))
        .collect();
    runs.into_iter()
        .filter_map(|run| run.join().expect("a check does not panic").err())
        .map(|problem| format!("{problem:#}"))
        .collect()
}

/// Runs the case on the sound client and on the broken one.
fn check(planted: &Planted) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let results = folder.path().join("results");
    let mut rig = Command::new(env!("CARGO_BIN_EXE_mcp-rig-for-tests"));
    rig.arg("run")
        .arg(case_file(planted.case)?)
        .args([Path::new("--out"), &folder.path().join("out")])
        .args([Path::new("--results"), &results]);
    for (name, bug) in [("sound", ""), ("broken", planted.bug)] {
        let path = folder.path().join(format!("{name}.yaml"));
        fs::write(&path, format!("{:#}", profile(bug, planted.api)?))?;
        rig.arg("--client").arg(path);
    }
    let ran = rig.output()?;
    let output = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    let record = |name| record(&results, name).with_context(|| output.clone());
    let (sound, broken) = (record("sound")?, record("broken")?);
    ensure!(
        sound["result"] == "passes",
        "{} should pass without the bug:\n{output}",
        planted.case
    );
    let is_the_place = planted.at.iter().any(|at| broken["at"] == *at);
    ensure!(
        ran.status.code() == Some(1) && broken["result"] == "fails" && is_the_place,
        "{} should fail at {}:\n{output}",
        planted.case,
        planted.at.join(" or ")
    );
    Ok(())
}

fn profile(bug: &str, api: &str) -> Result<Value> {
    Ok(json!({
        "extends": fs::canonicalize("profiles/reference.yaml")?,
        "program": client(),
        "env": { "REFERENCE_CLIENT_BUG": bug },
        "files": { "~/.reference-client/config.json": { "model": { "api": api } } },
        // The client's own word is enough, so that a bug in discovery does not fail the launch.
        "ready": {
            "input": [{ "wait": { "title": "reference-client:" } }],
            "tool_pages": "none",
            "settled": [{ "wait": { "shows": "Ready." } }],
        },
    }))
}

/// What `--results` has saved for this client.
fn record(results: &Path, client: &str) -> Result<Value> {
    for file in fs::read_dir(results)? {
        let record: Value = serde_json::from_slice(&fs::read(file?.path())?)?;
        if record["client"] == client {
            return Ok(record);
        }
    }
    bail!("the {client} client has no result")
}

fn case_file(name: &str) -> Result<PathBuf> {
    ["../rig/suite", "cases"]
        .into_iter()
        .map(|root| Path::new(root).join(format!("{name}.yaml")))
        .find(|path| path.exists())
        .with_context(|| format!("there is no case {name}"))
}

fn client() -> PathBuf {
    // Nextest names the binary at run time, which also holds in an archive.
    env::var_os("NEXTEST_BIN_EXE_reference-client")
        .map_or(env!("CARGO_BIN_EXE_reference-client").into(), PathBuf::from)
}
