//! The order of trials, what is shown while one waits, and what the run has cost.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Desk, Ran, bash};

#[test]
fn a_slow_step_says_what_it_waits_for_while_it_waits_and_keeps_secrets() {
    let desk = Desk::new();
    let go = desk.path("go").display().to_string();
    let script = format!("echo key=$TOKEN; until [ -e {go} ]; do sleep 0.05; done; echo Done");
    let rest = "requires: [TOKEN]\nwait: 60s\nsteps: [expect_text: key=, expect_text: Done]";
    desk.write("slow.yaml", bash(&script, rest));
    let mut rig = desk.command(&["run", "slow.yaml"]);
    rig.env("TOKEN", "dummy-secret").stdout(Stdio::piped());
    let mut rig = rig.spawn().unwrap();
    let mut text = String::new();
    for line in BufReader::new(rig.stdout.take().unwrap()).lines() {
        text += &(line.unwrap() + "\n");
        // Only the notice lets the case pass.
        if text.contains("WAIT  slow::command: step 2 is waiting for the text \"Done\"") {
            desk.write("go", "");
        }
    }
    let code = rig.wait().unwrap().code();
    Ran { code, text }
        .exits(0)
        .says("  | key=****")
        .never_says("dummy-secret");
}

#[test]
fn the_option_replaces_a_cases_wait_but_not_a_steps() {
    let desk = Desk::new();
    let case = |step: &str| {
        bash(
            "sleep 600",
            &format!("wait: 1h\nsteps: [expect_text: {step}]"),
        )
    };
    desk.write("usual.yaml", case("never"))
        .write("own.yaml", case("{ text: never, wait: 70ms }"))
        .mcp_rig(&["run", ".", "--wait", "50ms"])
        .exits(1)
        .says("timed out after 50ms")
        .says("timed out after 70ms")
        .says("usual.yaml --wait 50ms");
    desk.mcp_rig(&["run", "--failed", "--wait", "60ms"])
        .exits(1)
        .says("timed out after 60ms");
    desk.mcp_rig(&["run", ".", "--wait", "5"])
        .exits(2)
        .says("has no unit");
}

/// The cases `y` and `z` wait for each other, and the two before them pass only after both have begun.
fn last_two_start_first(hint: &str, work: &str) -> Desk {
    let desk = Desk::new();
    let at = desk.path("").display().to_string();
    for name in ["a", "b"] {
        let script = format!("cd {at}; [ -e y -a -e z ]");
        desk.write(
            &format!("{name}.yaml"),
            bash(&script, "steps: [expect_exit: 0]"),
        );
    }
    for name in ["y", "z"] {
        let script = format!("cd {at}; touch {name}; until [ -e y -a -e z ]; do :; done; {work}");
        let rest = format!("{hint}\nsteps: [expect_exit: 0]");
        desk.write(&format!("{name}.yaml"), bash(&script, &rest));
    }
    desk
}

#[test]
fn trials_that_look_long_start_first_unless_they_run_one_by_one() {
    let desk = last_two_start_first("each: { n: [1] }\nenv: { N: '{{each.n}}' }\nwait: 30s", "");
    desk.mcp_rig(&["run", ".", "-j2"]).exits(0);
    let ran = desk.mcp_rig(&["run", ".", "-j1"]);
    assert!(ran.text.starts_with("PASS  a::"), "{}", ran.text);
}

#[test]
fn trials_that_were_long_start_first() {
    let desk = last_two_start_first("", "read -t 2; true");
    desk.mcp_rig(&["run", ".", "-j2"]).exits(1);
    for name in ["y", "z"] {
        std::fs::remove_file(desk.path(name)).unwrap();
    }
    desk.mcp_rig(&["run", ".", "-j2"]).exits(0);
}

#[test]
fn the_summary_counts_the_cpu_time_of_the_cases_programs() {
    let desk = Desk::new();
    // The system ends the inner shell after one second of CPU time.
    let script = "(ulimit -t 1; while :; do :; done); echo spent; sleep 600";
    let ran = desk
        .write(
            "x.yaml",
            bash(script, "wait: 5m\nsteps: [expect_text: spent]"),
        )
        .mcp_rig(&["run", "x.yaml"]);
    let (_, figures) = ran.exits(0).text.split_once("s wall, ").unwrap();
    let cpu: f64 = figures.split_once("s CPU").unwrap().0.parse().unwrap();
    assert!(cpu > 0.5, "{}", ran.text);
}
