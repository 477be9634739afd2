//! Shows that the suite can fail: each bug of the reference client fails the case meant for it.

mod table;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::{Value, json};

use self::table::{Planted, TABLE};

/// Makes this binary the `mcp-rig` command, which Cargo does not build for another package's tests.
const AS_RIG: &str = "PLANTED_BUGS_AS_RIG";

fn main() -> ExitCode {
    if env::var_os(AS_RIG).is_some() {
        return mcp_rig::cli::main();
    }
    let trials = vec![
        Trial::test("the_table_has_every_bug", the_table_has_every_bug),
        Trial::test("each_bug_is_caught", each_bug_is_caught),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn the_table_has_every_bug() -> Result<(), Failed> {
    let listing = Command::new(client()).arg("--list-bugs").output()?;
    let listing = String::from_utf8(listing.stdout)?;
    let in_table: Vec<_> = TABLE.iter().map(|planted| planted.bug).collect();
    assert_eq!(Vec::from_iter(listing.lines()), in_table);
    Ok(())
}

/// One test with a thread for each bug, since most of the time goes into waits that run out.
fn each_bug_is_caught() -> Result<(), Failed> {
    let runs: Vec<_> = TABLE
        .iter()
        .map(|planted| thread::spawn(move || check(planted).context(planted.bug)))
        .collect();
    let problems: Vec<_> = runs
        .into_iter()
        .filter_map(|run| run.join().expect("a check does not panic").err())
        .map(|problem| format!("{problem:#}"))
        .collect();
    if problems.is_empty() {
        Ok(())
    } else {
        Err(problems.join("\n\n").into())
    }
}

fn check(planted: &Planted) -> Result<()> {
    let sound = run(planted, "")?;
    ensure!(
        sound.code == Some(0) && sound.record["result"] == "passes",
        "{} should pass without the bug:\n{}",
        planted.case,
        sound.output
    );
    let broken = run(planted, planted.bug)?;
    let is_the_place = |at: &&str| broken.record["at"] == *at;
    ensure!(
        broken.code == Some(1)
            && broken.record["result"] == "fails"
            && planted.at.iter().any(is_the_place),
        "{} should fail at {}, but the result is {} at {}:\n{}",
        planted.case,
        planted.at.join(" or "),
        broken.record["result"],
        broken.record["at"],
        broken.output
    );
    Ok(())
}

struct Run {
    code: Option<i32>,
    /// What `--results` saves.
    record: Value,
    output: String,
}

fn run(planted: &Planted, bug: &str) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let (profile, results) = (
        folder.path().join("reference.yaml"),
        folder.path().join("results"),
    );
    let with_bug = json!({
        "extends": fs::canonicalize("profiles/reference.yaml")?,
        "env": { "REFERENCE_CLIENT_BUG": bug },
        // The client's own word is enough, so that a bug in discovery fails a step and not the launch.
        "ready": { "input": [{ "wait": { "title": "reference-client:" } }], "tool_pages": "none", "settled": [{ "wait": { "shows": "Ready." } }] },
        "files": { "~/.reference-client/config.json": { "model": { "api": planted.api } } },
    });
    fs::write(&profile, format!("{with_bug:#}"))?;
    let ran = Command::new(env::current_exe()?)
        .env(AS_RIG, "1")
        .arg("run")
        .arg(case_file(planted.case)?)
        .args([Path::new("--client"), &profile])
        .args([Path::new("--bin"), &client()])
        .args([Path::new("--out"), &folder.path().join("out")])
        .args([Path::new("--results"), &results])
        .output()?;
    let output = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    let saved = fs::read_dir(results).ok().and_then(|mut all| all.next());
    let saved = saved.with_context(|| format!("no result was saved:\n{output}"))??;
    Ok(Run {
        code: ran.status.code(),
        record: serde_json::from_slice(&fs::read(saved.path())?)?,
        output,
    })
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
