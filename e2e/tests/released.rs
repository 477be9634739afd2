//! What users stored with release 0.1.0 still opens, and means the same.

#[allow(dead_code)]
#[path = "../../rig/tests/cli/support.rs"]
mod support;
#[allow(dead_code)]
mod user_cargo;

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use support::{Desk, Ran};
use user_cargo::{extract_release, succeed};

fn mcp_rig() -> &'static Path {
    env!("CARGO_BIN_EXE_mcp-rig-for-tests").as_ref()
}

fn with_references() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("clients")).unwrap();
    for program in [
        env!("CARGO_BIN_EXE_reference-client"),
        env!("CARGO_BIN_EXE_reference-gateway"),
    ] {
        let name = Path::new(program).file_name().unwrap();
        symlink(program, desk.path("clients").join(name)).unwrap();
    }
    desk
}

fn samples() -> Desk {
    let desk = with_references();
    succeed(
        Command::new("cp")
            .args(["-R", "released/0.1.0/."])
            .arg(desk.path("")),
    );
    desk
}

fn run(desk: &Desk, line: &str) -> Ran {
    let mut command = desk.command(&line.split(' ').collect::<Vec<_>>());
    command
        .env("MCP_RIG_PROFILES", desk.path("profiles"))
        .env("MCP_RIG_CLIENT", "reference,reference-gateway")
        .env("SAMPLE_KEY", "another-dummy-key");
    Ran::from(&mut command)
}

/// Fields may be added. Those that differ from run to run, or are for people, only keep their type.
fn assert_still_has(new: &Value, old: &Value, place: &str) {
    const FREE: [&str; 6] = [
        "seconds",
        "rig_version",
        "isolation",
        "report",
        "warnings",
        "recording",
    ];
    match old {
        _ if FREE.iter().any(|name| place.ends_with(name)) => {
            assert_eq!(
                std::mem::discriminant(new),
                std::mem::discriminant(old),
                "{place}"
            );
        }
        Value::Object(fields) => {
            for (name, old) in fields {
                let place = format!("{place}.{name}");
                assert_still_has(new.get(name).expect(&place), old, &place);
            }
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (index, old) in items.iter().enumerate() {
                assert_still_has(&new[index], old, &format!("{place}.{index}"));
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

/// Runs a command that replaces the release's JSON report.
fn assert_same_report(desk: &Desk, line: &str, file: &str) {
    let read = || serde_json::from_str::<Value>(&desk.read(file)).unwrap();
    let old = read();
    run(desk, &format!("{line} --json {file}"))
        .exits(0)
        .says(file);
    assert_still_has(&read(), &old, file);
}

#[test]
fn cases_snapshots_recordings_and_known_failures_give_the_same_results() {
    let desk = samples();
    let line = "run cases --known-failures known --out out --junit reports/junit.xml";
    assert_same_report(&desk, line, "reports/results.json");
    assert_same_report(
        &desk,
        "deflake cases/hello.yaml --runs 2",
        "reports/deflake.json",
    );
}

#[test]
fn an_update_names_the_crashes_that_the_list_had_only_in_words() {
    let desk = samples();
    let line = "run cases/shell --known-failures known";
    run(&desk, &format!("{line} --update-known-failures")).exits(0);
    let list = desk.read("known/shell.yaml");
    for entry in [
        r#""shell::exits": { step: 2, crash: 7, reason"#,
        r#""shell::killed": { step: 2, crash: SIGSEGV, reason"#,
        r#""shell::late": { step: 2, reason"#,
        r#""shell::wrong_code": { step: 2, crash: 7, reason"#,
    ] {
        assert!(list.contains(entry), "{entry} is not in {list}");
    }
    run(&desk, line).exits(0).says("4 failed as known");
}

#[test]
fn results_merge_into_the_same_matrix_also_with_new_ones() {
    let desk = samples();
    let merge = "matrix --markdown reports/matrix.md --merge results";
    assert_same_report(&desk, merge, "reports/matrix.json");
    run(&desk, "run cases --known-failures known --results results").exits(0);
    assert_same_report(&desk, merge, "reports/matrix.json");
}

#[test]
fn profiles_and_evaluations_are_valid() {
    run(
        &samples(),
        "validate profiles evaluations evaluations/calc.xml",
    )
    .exits(0)
    .says("5 valid profiles, 2 valid evaluations");
}

#[test]
#[ignore = "slow, and needs the repository's history: cargo xtask test --full runs it"]
fn the_suite_of_the_release_still_passes_on_its_profiles() {
    let desk = with_references();
    let parts = [
        "rig/suite",
        "rig/profiles",
        "e2e/cases",
        "e2e/profiles",
        "e2e/known-failures",
    ];
    extract_release(&parts, &desk.path(""));
    std::fs::rename(desk.path("e2e/profiles"), desk.path("profiles")).unwrap();
    run(&desk, "validate rig/profiles rig/suite e2e/cases").exits(0);
    run(&desk, "run rig/suite -j 4").exits(0).never_says("SKIP");

    // Each list is read before the first trial, which this client cannot start.
    for list in desk.path("e2e/known-failures").read_dir().unwrap() {
        let client = list
            .unwrap()
            .path()
            .file_stem()
            .unwrap()
            .display()
            .to_string();
        let known = "--known-failures e2e/known-failures";
        run(
            &desk,
            &format!("run rig/suite e2e/cases --client {client} --bin false --tag smoke {known}"),
        )
        .exits(1)
        .never_says("unknown case");
    }
}
