//! Shows that the suite can fail: each bug of the reference client or gateway fails the cases meant for it.

#[path = "../suite_files/mod.rs"]
mod suite_files;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::RwLock;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;
use serde_json::{Value, json};

/// No plain case catches it. `commands/stress.rs` does.
const RACE: &str = "result-races-spinner";

/// Most of a check's time goes into a wait that runs out.
const AT_ONCE: usize = 16;

/// An entry of a table. docs/reference-client.md explains the keys.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Planted {
    effect: String,
    caught: BTreeMap<String, Vec<String>>,
    api: Option<String>,
    #[serde(default)]
    by_rate: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Reference {
    Client,
    Gateway,
}

impl Reference {
    fn of_table(name: &str) -> Self {
        match name {
            "gateway" => Self::Gateway,
            _ => Self::Client,
        }
    }

    fn program(self) -> PathBuf {
        let (name, built) = match self {
            Self::Client => ("reference-client", env!("CARGO_BIN_EXE_reference-client")),
            Self::Gateway => ("reference-gateway", env!("CARGO_BIN_EXE_reference-gateway")),
        };
        // Nextest names the binary at run time, which also holds in an archive.
        env::var_os(format!("NEXTEST_BIN_EXE_{name}")).map_or(built.into(), PathBuf::from)
    }
}

fn tables() -> BTreeMap<String, BTreeMap<String, Planted>> {
    suite_files::read_all("tests/planted_bugs/tables")
}

fn main() -> ExitCode {
    let mut checks = Vec::new();
    for (table, bugs) in tables() {
        let reference = Reference::of_table(&table);
        for (bug, planted) in bugs {
            for case in planted.caught.clone().into_keys() {
                let (name, bug, planted) = (
                    format!("{table}::{bug}::{case}"),
                    bug.clone(),
                    planted.clone(),
                );
                let by_rate = planted.by_rate;
                let check = move || {
                    check(reference, &bug, &planted, &case).map_err(|it| format!("{it:#}").into())
                };
                // Together they take minutes, so `cargo xtask test --full` runs them.
                checks.push((by_rate, Trial::test(name, check).with_ignored_flag(true)));
            }
        }
    }
    checks.sort_by_key(|(by_rate, _)| *by_rate);
    let mut trials = vec![
        Trial::test(
            "the_tables_have_every_bug_once",
            the_tables_have_every_bug_once,
        ),
        Trial::test("every_case_catches_a_bug", every_case_catches_a_bug),
    ];
    trials.extend(checks.into_iter().map(|(_, trial)| trial));
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert(AT_ONCE);
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn the_tables_have_every_bug_once() -> Result<(), Failed> {
    for reference in [Reference::Client, Reference::Gateway] {
        let listing = Command::new(reference.program())
            .arg("--list-bugs")
            .output()?;
        let listing = String::from_utf8(listing.stdout)?;
        let mut listed: Vec<_> = listing.lines().filter(|bug| *bug != RACE).collect();
        let mut in_tables: Vec<_> = tables()
            .into_iter()
            .filter(|(table, _)| Reference::of_table(table) == reference)
            .flat_map(|(_, bugs)| bugs.into_keys())
            .collect();
        listed.sort();
        in_tables.sort();
        assert_eq!(listed, in_tables);
    }
    Ok(())
}

fn every_case_catches_a_bug() -> Result<(), Failed> {
    let bugs = tables().into_values().flat_map(BTreeMap::into_values);
    let proven: BTreeSet<_> = bugs.flat_map(|it| it.caught.into_keys()).collect();
    let mut cases = suite_files::cases();
    cases.retain(|name, case| case["kind"] != "disputed" && !proven.contains(name));
    assert!(
        cases.is_empty(),
        "these catch no planted bug: {:?}",
        cases.keys()
    );
    Ok(())
}

/// Runs the case on the sound program and on the broken one. A disputed case must be recorded as yes, and then as no.
fn check(reference: Reference, bug: &str, planted: &Planted, case: &str) -> Result<()> {
    // A bug that is caught by its rate must not compete with the others for the processor.
    static PROCESSOR: RwLock<()> = RwLock::new(());
    let _alone = planted.by_rate.then(|| PROCESSOR.write());
    let _shared = (!planted.by_rate).then(|| PROCESSOR.read());

    let folder = tempfile::tempdir()?;
    let results = folder.path().join("results");
    let mut rig = Command::new(env!("CARGO_BIN_EXE_mcp-rig-for-tests"));
    rig.arg("run")
        .arg(case_file(case)?)
        .args([Path::new("--out"), &folder.path().join("out")])
        .args([Path::new("--results"), &results]);
    for (name, bug) in [("sound", ""), ("broken", bug)] {
        let path = folder.path().join(format!("{name}.yaml"));
        fs::write(&path, format!("{:#}", profile(reference, bug, planted)?))?;
        rig.arg("--client").arg(path);
    }
    let ran = rig.output()?;
    let output = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    let (sound, broken): (Vec<_>, Vec<_>) = records(&results)
        .with_context(|| output.clone())?
        .into_iter()
        .partition(|record| record["client"] == "sound");
    let (good, bad, code) = match sound.iter().any(|record| record["kind"] == "disputed") {
        true => ("recorded_yes", "recorded_no", 0),
        false => ("passes", "fails", 1),
    };
    ensure!(
        sound.iter().all(|record| record["result"] == good),
        "{case} should pass without the bug:\n{output}"
    );
    let places = &planted.caught[case];
    let is_at_a_place = |record: &&Value| {
        let place = record.get("label").unwrap_or(&record["at"]);
        places.iter().any(|it| place == it)
    };
    let failed: Vec<_> = broken.iter().filter(|it| it["result"] == bad).collect();
    ensure!(
        ran.status.code() == Some(code) && !failed.is_empty() && failed.iter().all(is_at_a_place),
        "{case} should fail at {}, since: {}\n{output}",
        places.join(" or "),
        planted.effect
    );
    Ok(())
}

fn profile(reference: Reference, bug: &str, planted: &Planted) -> Result<Value> {
    if reference == Reference::Gateway {
        return Ok(json!({
            "extends": fs::canonicalize("profiles/reference-gateway.yaml")?,
            "program": reference.program(),
            "env": { "REFERENCE_GATEWAY_BUGS": (!bug.is_empty()).then_some(bug) },
        }));
    }
    let api = planted.api.as_deref().unwrap_or("openai-chat");
    Ok(json!({
        "extends": fs::canonicalize("profiles/reference.yaml")?,
        "program": reference.program(),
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

/// What `--results` has saved.
fn records(results: &Path) -> Result<Vec<Value>> {
    let read = |file: fs::DirEntry| Ok(serde_json::from_slice(&fs::read(file.path())?)?);
    fs::read_dir(results)?.map(|file| read(file?)).collect()
}

fn case_file(name: &str) -> Result<PathBuf> {
    ["../rig/suite", "cases"]
        .into_iter()
        .map(|root| Path::new(root).join(format!("{name}.yaml")))
        .find(|path| path.exists())
        .with_context(|| format!("there is no case {name}"))
}
