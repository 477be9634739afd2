//! The commands that help to write cases and profiles.

mod by_hand;
mod recording;

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{Desk, Ran};
use crate::{ON_REFERENCE, REFERENCE_PROFILE};

const PROFILE: &str = "program: mine\nversion: 1.2.3\nready: { input: [wait: { shows: Hi }] }\n";

fn install(desk: &Desk, name: &str, script: &str) {
    let path = format!("clients/{name}");
    desk.write(&path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(desk.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

fn with_profiles(desk: &Desk, arguments: &[&str]) -> Ran {
    Ran::from(
        desk.command(arguments)
            .env("MCP_RIG_PROFILES", desk.path("profiles")),
    )
}

/// The commands that `init` says to run next, without the program's name.
fn next_commands(ran: &Ran) -> Vec<Vec<&str>> {
    let lines = ran
        .text
        .lines()
        .filter_map(|line| line.strip_prefix("  mcp-rig "));
    lines.map(|line| line.split(' ').collect()).collect()
}

#[test]
fn init_with_no_client_gives_a_green_case_and_overwrites_nothing() {
    let desk = Desk::new();
    let ran = desk.mcp_rig(&["init"]);
    ran.exits(0)
        .says("found none of claude")
        .says("--client YOUR_CLIENT");
    desk.mcp_rig(&next_commands(&ran)[0])
        .exits(0)
        .never_says("warning");
    desk.mcp_rig(&["run", "cases"]).exits(0);

    desk.write("cases/hello.yaml", "mine");
    symlink(desk.path("elsewhere"), desk.path("cases/round_trip.yaml")).unwrap();
    let again = desk.mcp_rig(&["init", "--client", "codex"]);
    again
        .exits(0)
        .says("kept cases/hello.yaml")
        .says("kept cases/round_trip.yaml");
    assert_eq!(desk.read("cases/hello.yaml"), "mine");
    assert!(!desk.path("elsewhere").exists());
}

#[test]
fn init_points_to_schemas_and_keeps_those_that_exist() {
    let desk = Desk::new();
    desk.write("schemas/mcp-rig-profile.json", "mine");
    desk.mcp_rig(&["init", "--client", "my-agent"])
        .exits(0)
        .says("kept schemas/mcp-rig-profile.json")
        .never_says("kept schemas/mcp-rig-case.json");
    let schema_of = |folder: &str, name: &str| {
        let file = desk.read(&format!("{folder}/{name}.yaml"));
        let (_, path) = file.lines().next().unwrap().split_once("$schema=").unwrap();
        desk.read(&format!("{folder}/{path}"))
    };
    assert_eq!(
        schema_of("cases", "round_trip"),
        desk.mcp_rig(&["schema", "case"]).text
    );
    assert_eq!(schema_of("profiles", "my-agent"), "mine");
}

#[test]
fn init_writes_a_portable_case_for_the_clients_that_it_finds() {
    let desk = Desk::new();
    desk.write(
        "profiles/reference.yaml",
        fs::read(REFERENCE_PROFILE).unwrap(),
    );
    fs::create_dir(desk.path("clients")).unwrap();
    symlink(ON_REFERENCE[3], desk.path("clients/reference-client")).unwrap();
    let ran = with_profiles(&desk, &["init", "tests"]);
    ran.exits(0).says("found reference");
    let run = with_profiles(&desk, &next_commands(&ran)[1]);
    run.exits(0)
        .says("round_trip::reference")
        .never_says("warning");
    with_profiles(&desk, &["init", "tests", "--client", "my-agent"])
        .exits(0)
        .says("only for reference; remove its `clients` line");
    with_profiles(&desk, &["init", "--client", "./bin/codex"])
        .exits(2)
        .says("--bin ./bin/codex");
}

#[test]
fn a_gateway_is_not_taken_for_a_client() {
    let desk = Desk::new();
    let profile = REFERENCE_PROFILE.replace("reference.yaml", "reference-gateway.yaml");
    desk.write("profiles/hub.yaml", fs::read(profile).unwrap());
    fs::create_dir(desk.path("clients")).unwrap();
    let program = env!("CARGO_BIN_EXE_reference-gateway");
    symlink(program, desk.path("clients/reference-gateway")).unwrap();
    let run = |arguments: &[&str]| with_profiles(&desk, arguments);

    run(&["init"])
        .exits(0)
        .never_says("round_trip")
        .never_says("mcp-rig try");
    run(&["run", "cases"])
        .exits(0)
        .says("gateway::hub")
        .says("2 passed");
    run(&["validate", "."])
        .exits(0)
        .says("2 valid cases, 1 valid profile");
    run(&["doctor"]).exits(0).says("hub (gateway): ");
    run(&["list", "--client", "hub"])
        .says("gateway::routing::hub")
        .never_says("stdio::round_trip");
    run(&["try"]).exits(3).says("no client was found");
    run(&["try", "--client", "hub"])
        .exits(2)
        .says("a gateway takes no keys");
}

#[test]
fn validate_knows_evaluations() {
    let desk = Desk::new();
    desk.write(
        "good.yaml",
        "description: Sums.\nquestions: [{ question: Two and two?, answer: four }]\n",
    )
    .write(
        "bad.yaml",
        "questions:\n  - { question: Why?, anser: so }\n",
    )
    .write("bad.xml", "<evaluation>");
    let ran = desk.mcp_rig(&["validate", ".", "bad.xml"]);
    ran.exits(2)
        .says("1 valid evaluation, 2 invalid")
        .says("did you mean `answer`");
}

#[test]
fn init_begins_a_valid_profile_for_an_unknown_client() {
    let desk = Desk::new();
    for (client, file) in [("my-agent", "my-agent"), ("./a b/other.sh", "other")] {
        let file = format!("profiles/{file}.yaml");
        desk.mcp_rig(&["init", "--client", client])
            .exits(0)
            .says(&format!("--client {file}"));
        desk.mcp_rig(&["validate", &file])
            .exits(0)
            .says("1 valid profile");
        // Its commented keys are right too.
        let key = |line: &str| {
            line.trim_start().starts_with("# ")
                && line.contains(':')
                && !line.ends_with(['.', ','])
                && !line.contains("GUESS")
                && !line.contains("$schema")
        };
        let uncomment = |line: &str| {
            if key(line) {
                line.replacen("# ", "", 1)
            } else {
                line.into()
            }
        };
        let whole: Vec<_> = desk.read(&file).lines().map(uncomment).collect();
        assert!(whole.contains(&"approval:".into()));
        desk.write("whole.yaml", whole.join("\n"));
        desk.mcp_rig(&["validate", "whole.yaml"]).exits(0);
    }
    desk.mcp_rig(&["init", "--client", "gemni"])
        .exits(2)
        .says("did you mean `gemini`");
    desk.mcp_rig(&["init", "--client", "agent --flag"])
        .exits(2)
        .says("cannot name a client");
}

#[test]
fn doctor_compares_versions_and_starts_clients_only_in_a_sandbox() {
    let desk = Desk::new();
    desk.write("profiles/mine.yaml", PROFILE);
    with_profiles(&desk, &["doctor"])
        .exits(0)
        .says("isolation: ")
        .says("absent   mine")
        .says("mcp-rig init --client");
    with_profiles(&desk, &["doctor", "--client", "mine"])
        .exits(3)
        .says("fix: install it");

    install(
        &desk,
        "mine",
        "test -f ~/../.mcp-rig-sandbox && echo mine 1.2.3",
    );
    with_profiles(&desk, &["doctor"])
        .exits(0)
        .says("ok       mine: 1.2.3 at");
    install(&desk, "mine", "echo v2.0.0");
    with_profiles(&desk, &["doctor"])
        .exits(0)
        .says("warning  mine: 2.0.0")
        .says("fix: install 1.2.3");
    install(&desk, "mine", "echo 1.2.3; exit 1");
    with_profiles(&desk, &["doctor"])
        .exits(0)
        .says("gave no version");

    desk.write("profiles/broken.yaml", "progam: x\n");
    with_profiles(&desk, &["doctor"])
        .exits(2)
        .says("broken.yaml:1")
        .says("mine: ");
}

#[test]
fn doctor_says_how_to_get_isolation() {
    let ran = Ran::from(
        Desk::new()
            .command(&["doctor"])
            .env("MCP_RIG_ISOLATION", "off"),
    );
    ran.exits(0).says("warning  isolation: process group only");
    ran.says(if cfg!(target_os = "linux") {
        "fix: unset MCP_RIG_ISOLATION"
    } else {
        "fix: only Linux"
    });
}

#[test]
fn validate_reports_every_file_and_starts_nothing() {
    let desk = Desk::new();
    let mark = desk.path("started").display().to_string();
    desk.write(
        "good/case.yaml",
        format!("command: [touch, {mark}]\nsteps: [expect_exit: 0]\n"),
    )
    .write("good/a_user.yaml", "steps: [do: wave, expect_exit: 0]\n")
    .write(
        "good/profile.yaml",
        format!("{PROFILE}actions: {{ wave: [press: w] }}\n"),
    )
    .write(
        "good/server.yaml",
        format!("command: [touch, {mark}]\ntransport: stdio\n"),
    );
    desk.mcp_rig(&["validate", "good"])
        .exits(0)
        .says("2 valid cases, 1 valid profile, 1 valid fixture");
    desk.mcp_rig(&["validate", "good/a_user.yaml"])
        .exits(0)
        .says("1 valid case");
    desk.mcp_rig(&["validate", "--as", "case", "good/server.yaml"])
        .exits(2)
        .says("steps");

    desk.write(
        "bad/case.yaml",
        "command: [sh]\nsteps:\n  - expect_txet: x\n",
    )
    .write(
        "bad/profile.yaml",
        format!("{PROFILE}idel: {{ shows: x }}\n"),
    )
    .write("bad/server.yaml", "preset: ecko\n")
    .write("bad/syntax.yaml", "steps: [\n");
    let ran = desk.mcp_rig(&["validate", "missing.yaml", "bad", "good"]);
    ran.exits(2)
        .says("could not read missing.yaml")
        .says("1 valid fixture, 5 invalid");
    for place in [
        "bad/case.yaml:3",
        "bad/profile.yaml:4",
        "bad/server.yaml:1",
        "bad/syntax.yaml:",
    ] {
        ran.says(place);
    }
    assert!(!desk.path("started").exists());

    desk.write("empty.yaml", "# Nothing yet.\n");
    desk.mcp_rig(&["validate", "empty.yaml"]).exits(2);
    desk.mcp_rig(&["validate", "--as", "fixture", "empty.yaml"])
        .exits(2)
        .says("has no content");
    desk.mcp_rig(&["serve", "empty.yaml"])
        .exits(2)
        .says("has no content");
}

#[test]
fn list_shows_cases_trials_profiles_and_presets() {
    let desk = Desk::new();
    desk.mcp_rig(&["list"])
        .exits(0)
        .says("stdio::round_trip")
        .says("auth::oauth");
    desk.mcp_rig(&["list", "--tag", "smoke", "--filter", "stdio"])
        .says("stdio::round_trip")
        .never_says("stdio::oversized")
        .never_says("http::");
    desk.mcp_rig(&["list", "--filter", "nothing such"]).exits(2);

    desk.write(
        "c/web/a.yaml",
        "description: Over HTTP.\nservers: { s: { transport: http } }\nsteps: [expect_exit: 0]\n",
    )
    .write("mine.yaml", PROFILE);
    desk.mcp_rig(&["list", "c"])
        .exits(0)
        .says("web::a  Over HTTP.");
    let trials = desk.mcp_rig(&["list", "c", "--client", "codex", "--client", "mine.yaml"]);
    trials
        .says("web::a::codex  Over HTTP.")
        .says("web::a::mine   skipped: mine lacks the feature `http`");
    desk.write("c/bad.yaml", "steps: 1\n");
    desk.mcp_rig(&["list", "c"])
        .exits(2)
        .says("bad.yaml:1")
        .says("web::a");

    desk.mcp_rig(&["list", "--profiles"])
        .exits(0)
        .says("gemini")
        .says("not installed");
    desk.mcp_rig(&["list", "--presets"])
        .exits(0)
        .says("1 tool: echo");
}

#[test]
fn bash_completes_commands_and_options() {
    let desk = Desk::new();
    desk.write(
        "script",
        &desk.mcp_rig(&["completions", "bash"]).exits(0).text,
    );
    let complete = "source ./script; COMP_WORDS=(mcp-rig try --rec); COMP_CWORD=2; \
                    $(complete -p mcp-rig | grep -o '_mcp[^ ]*') mcp-rig --rec try; echo $COMPREPLY";
    Ran::from(&mut desk.command_of("bash".as_ref(), &["-c", complete])).says("--record");
    desk.mcp_rig(&["completions", "dos"]).exits(2).says("zsh");
}
