//! The options that choose trials, and say how their clients start.

use serde_json::Value;

use crate::support::{Desk, Ran, bash};
use crate::user_profiles::{script, toy};

const ENDS_WELL: &str = "steps: [{ expect_exit: 0 }]";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Runs the command that a failure gives to run it again.
fn rerun(desk: &Desk, failed: &Ran) -> std::process::Command {
    let mut lines = failed.text.lines();
    let arguments = lines
        .find_map(|it| it.strip_prefix("rerun: mcp-rig "))
        .unwrap();
    let mut command = desk.command_of("sh".as_ref(), &["-c", &format!("\"$0\" {arguments}")]);
    command.arg(crate::mcp_rig());
    command
}

#[test]
fn a_client_on_which_nothing_ran_is_named() {
    let desk = toy("true");
    desk.write("able.yaml", "extends: ./toy.yaml\nfeatures: [oauth]")
        .write(
            "x.yaml",
            "requires: [oauth]\nsteps: [{ expect_text: ready }]",
        );
    let both = "run x.yaml --client able.yaml --client toy.yaml --json r.json";
    desk.mcp_rig(&words(both))
        .exits(0)
        .says("warning: nothing was tested on toy: every trial on it was skipped")
        .never_says("tested on able");
    let results: Value = serde_json::from_str(&desk.read("r.json")).unwrap();
    assert_eq!(results["untested_clients"], serde_json::json!(["toy"]));
    for line in [
        both,
        "deflake x.yaml --runs 1 --client able.yaml --client toy.yaml",
    ] {
        desk.mcp_rig(&words(&format!("{line} --require-every-client")))
            .exits(3)
            .says("error: nothing was tested on toy");
    }
    desk.mcp_rig(&words(
        "run x.yaml --client able.yaml --require-every-client",
    ))
    .exits(0);
}

#[test]
fn a_skip_tells_the_client_from_its_profile() {
    let desk = toy("true");
    desk.write(
        "cases/a.yaml",
        "requires: [oauth]\nsteps: [{ expect_text: ready }]",
    )
    .write("cases/b.yaml", "steps: [{ do: quit }, { expect_exit: 0 }]");
    desk.mcp_rig(&words("list cases --client toy.yaml"))
        .says("skipped: toy lacks the feature `oauth`\n")
        .says("skipped: toy lacks the feature `quit` in its profile, which does not say how");
}

#[test]
fn filters_add_up_and_a_file_for_extending_is_no_case() {
    let desk = toy("true");
    for name in ["one", "two", "three"] {
        desk.write(&format!("cases/{name}.yaml"), bash("true", ENDS_WELL));
    }
    desk.write("cases/_shared.yaml", "wait: 1s");
    desk.mcp_rig(&words("run cases")).exits(0).says("3 passed");
    for verb in ["run", "list"] {
        desk.mcp_rig(&[verb, "cases", "--filter", "one", "--filter", "two"])
            .exits(0)
            .says("one")
            .says("two")
            .never_says("three");
    }
    for verb in ["check", "matrix"] {
        let line = "--client toy.yaml names::long names::dotted --filter results::huge";
        desk.mcp_rig(&words(&format!("{verb} {line}")))
            .says("3 skipped");
    }
}

#[test]
fn variables_reach_the_client_and_the_rerun() {
    let desk = Desk::new();
    let rest =
        "env: { A: own }\nsteps: [{ expect_text: 'b c=d hidden-value' }, { expect_exit: 1 }]";
    desk.write("x.yaml", bash(r#"echo "$A $MINE""#, rest));
    let mut run = desk.command(&["run", "x.yaml", "--env", "A=b c=d", "--pass-env", "MINE"]);
    Ran::from(&mut run)
        .exits(3)
        .says("`--pass-env MINE`: that variable is not set");
    let first = Ran::from(run.env("MINE", "hidden-value"));
    let again = Ran::from(rerun(&desk, &first).env("MINE", "hidden-value"));
    for ran in [first, again] {
        ran.exits(1)
            .says("waiting for exit code 1")
            .says("| b c=d ************");
    }
    desk.mcp_rig(&words("run x.yaml --env A"))
        .exits(2)
        .says("NAME=VALUE");
}

#[test]
fn failed_runs_what_failed_last_as_it_was_run() {
    let desk = Desk::new();
    let write = |name: &str, script| {
        desk.write(&format!("cases/{name}.yaml"), bash(script, ENDS_WELL));
    };
    desk.mcp_rig(&words("run --failed"))
        .exits(2)
        .says("there was no run");
    write("a/x", "true");
    write("b/x", "false");
    write("b/y", r#"test -z "$BREAK""#);
    desk.mcp_rig(&words("run cases --env BREAK=1"))
        .says("1 passed, 2 failed");
    desk.mcp_rig(&words("run --failed"))
        .exits(1)
        .says("0 passed, 2 failed");
    desk.mcp_rig(&words("run cases/a --failed"))
        .exits(2)
        .says("failed in the last run");
    desk.mcp_rig(&words("deflake --failed --runs 2"))
        .says("0 passed, 4 failed");
    desk.mcp_rig(&words("run ./cases/b --failed --env BREAK="))
        .says("1 passed, 1 failed");
    write("b/x", "true");
    desk.mcp_rig(&words("run --failed"))
        .exits(0)
        .says("1 passed, 0 failed");
    desk.mcp_rig(&words("run cases --failed"))
        .exits(2)
        .says("had no failures");
}

#[test]
fn results_of_one_file_by_two_paths_are_one_row() {
    let desk = toy("true");
    desk.write("twin.yaml", "extends: ./toy.yaml")
        .write("cases/sub/x.yaml", "steps: [{ expect_text: ready }]");
    desk.mcp_rig(&words("run cases --client toy.yaml --results r"))
        .exits(0);
    desk.mcp_rig(&words(
        "run cases/sub/x.yaml --client twin.yaml --results r",
    ))
    .exits(0);
    desk.mcp_rig(&words("matrix --merge r")).exits(0);
    assert!(
        desk.read("mcp-rig-out/matrix.md")
            .contains("| x |  | passes | passes |")
    );
}

#[test]
fn bin_takes_a_command_or_a_path_with_spaces() {
    let desk = toy("true");
    let build = r#"[ "${*: -1}" = --version ] && exec echo 2.0; echo "ready with $(cat "${1#*=}") $2"; read -r"#;
    script(&desk, "my build/cli.sh", build);
    desk.write("run/note.txt", "a note")
        .write("x.yaml", "steps: [{ expect_text: ready with a note run }, { expect_screen: { text: never, wait: 1ms } }]");
    let run = |bin| desk.mcp_rig(&["run", "x.yaml", "--client", "toy.yaml", "--bin", bin]);
    let command = "bash 'my build/cli.sh' --file=run/note.txt run";
    let first = run(command);
    for ran in [
        Ran::from(&mut rerun(&desk, &first)),
        desk.mcp_rig(&words("run --failed")),
        first,
    ] {
        ran.exits(1)
            .says(r#""never""#)
            .says("| ready with a note run");
    }
    desk.mcp_rig(&[
        "matrix",
        "--client",
        "toy.yaml",
        "--bin",
        command,
        "names::long",
    ]);
    assert!(desk.read("mcp-rig-out/matrix.md").contains("| toy | 2.0 |"));

    desk.write("x.yaml", "steps: [{ expect_text: ready with }]");
    run("my build/cli.sh").exits(0);
    run("bash dist/cli.js")
        .exits(3)
        .says("there is no file dist/cli.js");
    run("no-such-program run").exits(3).says("is not on PATH");
    run("bash 'open").exits(2).says("closing quote");
}

/// A client that answers only in its headless mode, and logs.
fn with_two_modes() -> Desk {
    let desk = toy("true");
    let client = r#"echo "<b>logged $KEY" > ~/toy.log; [ "$1" = -p ] && exec echo "heard $2"; echo ready; sleep 30"#;
    script(&desk, "clients/toy", client);
    let profile = "program: toy
logs: [~/toy.log]
headless: { args: [-p, '{{text}}'] }
ready: { input: [wait: { shows: ready }] }
actions: { prompt: [type: \"{{text}}\\r\"] }";
    let prompt = "{ prompt: { text: hi, confirm: false } }";
    desk.write("toy.yaml", profile)
        .write(
            "cases/asks.yaml",
            format!("steps: [{prompt}, expect_text: {{ text: heard hi, wait: 50ms }}]"),
        )
        .write(
            "cases/keys.yaml",
            "steps: [press: enter, expect_screen: ready]",
        );
    desk
}

#[test]
fn no_result_of_one_mode_is_taken_for_the_others() {
    let desk = with_two_modes();
    let run = |more: &str| {
        desk.mcp_rig(&words(&format!(
            "run cases --client toy.yaml --known-failures known {more}"
        )))
    };
    run("--update-known-failures --results r").says("1 passed, 1 failed");
    run("--mode headless --results r")
        .exits(0)
        .says("PASS  asks::toy")
        .says("SKIP  keys::toy: the case needs the screen")
        .says("mode: headless");
    desk.mcp_rig(&words("list cases --client toy.yaml --mode headless"))
        .says("needs the screen");
    desk.mcp_rig(&words("matrix --merge r")).exits(0);
    let page = desk.read("mcp-rig-out/matrix.md");
    assert!(
        page.contains("| toy | toy (headless) |")
            && page.contains("| [**fails**](#asks-on-toy) | passes |"),
        "{page}"
    );

    script(&desk, "clients/toy", "echo deaf");
    let failed = run("--mode headless --json r.json --junit r.xml --results only");
    assert!(desk.read("r.json").contains(r#""mode": "headless""#));
    assert!(desk.read("r.xml").contains(r#"classname="toy (headless)""#));
    for ran in [
        Ran::from(&mut rerun(&desk, &failed)),
        desk.mcp_rig(&words("run --failed")),
    ] {
        ran.exits(1).says("mode: headless");
    }
    desk.mcp_rig(&words("matrix --merge only")).exits(0);
    let matrix: Value = serde_json::from_str(&desk.read("mcp-rig-out/matrix.json")).unwrap();
    assert_eq!(
        [
            &matrix["mode"],
            &matrix["cases"]["asks"]["results"]["toy"]["result"]
        ],
        ["headless", "fails"]
    );
    run("--mode headless --update-known-failures").says("updated known/toy.headless.yaml");
    run("--mode headless").exits(0).says("KNOWN asks::toy");
}

#[test]
fn the_page_of_a_failure_has_the_clients_logs() {
    let desk = with_two_modes();
    for (case, has_log) in [("asks", true), ("keys", false)] {
        let line = format!("run cases/{case}.yaml --client toy.yaml --pass-env KEY --html r.html");
        Ran::from(desk.command(&words(&line)).env("KEY", "hidden")).exits(has_log.into());
        assert_eq!(
            desk.read("r.html").contains(r"\u003cb>logged ******"),
            has_log
        );
    }
}
