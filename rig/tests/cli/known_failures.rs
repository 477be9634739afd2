//! What a list of known failures excuses, and what it must not.

use crate::support::{Desk, Ran, bash};
use crate::user_profiles::{script, toy};

const NEVER: &str = "steps: [{ expect_text: { text: never, wait: 1ms } }]";
const UPDATE: &str = "--update-known-failures";

fn run(desk: &Desk, arguments: &[&str]) -> Ran {
    let known = ["run", "--client", "toy.yaml", "--known-failures", "known"];
    desk.mcp_rig(&[&known, arguments].concat())
}

fn list(desk: &Desk, failures: &str) {
    let text = format!("version: '1.0'\nfailures: {{ {failures} }}");
    desk.write("known/toy.yaml", text);
}

/// The client does this when it gets a line, and the case waits at step 2.
fn ending_by(ending: &str, head: &str) -> Desk {
    let desk = toy("true");
    script(
        &desk,
        "clients/toy",
        &format!("echo ready; read -r; {ending}"),
    );
    let steps = "steps: [{ press: enter }, { expect_text: never }]";
    desk.write("x.yaml", format!("{head}\n{steps}"));
    desk
}

#[test]
fn a_crash_is_excused_only_by_an_entry_that_names_it() {
    for (ending, name, other) in [
        ("kill -SEGV $$", "SIGSEGV", "7"),
        ("exit 7", "7", "SIGKILL"),
    ] {
        let desk = ending_by(ending, "");
        list(&desk, "x: { step: 2, reason: It hangs. }");
        run(&desk, &["x.yaml"])
            .exits(1)
            .says(&format!("`crash: {name}`"));
        list(
            &desk,
            &format!("x: {{ step: 2, crash: {other}, reason: It hangs. }}"),
        );
        run(&desk, &["x.yaml"]).exits(1).says("is a crash with");

        run(&desk, &["x.yaml", UPDATE]);
        let written = desk.read("known/toy.yaml");
        assert!(written.contains(&format!("crash: {name},")), "{written}");
        assert!(written.contains("It hangs."), "{written}");
        run(&desk, &["x.yaml"]).exits(0).says("KNOWN x::toy");

        script(&desk, "clients/toy", "echo ready; read -r; exit 0");
        run(&desk, &["x.yaml"]).exits(1).says("is a crash with");
    }
}

#[test]
fn a_crash_in_a_disputed_case_fails_unless_it_is_listed() {
    let desk = ending_by("kill -SEGV $$", "kind: disputed");
    list(&desk, "");
    run(&desk, &["x.yaml"]).exits(1).says("FAIL  x::toy");
    list(&desk, "x: { step: 2, crash: segv, reason: r }");
    run(&desk, &["x.yaml"]).exits(0).says("KNOWN x::toy");
}

#[test]
fn a_case_is_the_same_by_any_path_and_no_namesake_is() {
    let desk = toy("true");
    for file in ["cases/sub/x", "cases/x", "cases/other/x", "cases/sub/sub/x"] {
        desk.write(&format!("{file}.yaml"), NEVER);
    }
    std::os::unix::fs::symlink("cases/sub", desk.path(".link")).unwrap();
    list(&desk, "sub::x: { step: 1, reason: r }");
    let absolute = desk.path("cases/sub/x.yaml").display().to_string();
    for path in [
        "cases/sub/x.yaml",
        "./cases/other/../sub/x.yaml",
        ".link/x.yaml",
        &absolute,
    ] {
        run(&desk, &[path]).exits(0).never_says("warning");
    }
    run(&desk, &["cases/sub"])
        .says("KNOWN x::toy")
        .says("FAIL  sub::x::toy");
    run(&desk, &["cases"])
        .says("KNOWN sub::x::toy")
        .says("3 failed, 1 failed as known");
    run(&desk, &[".", "--filter", "cases::"])
        .says("KNOWN cases::sub::x::toy")
        .says("3 failed,");
    let inside = [
        "run",
        "x.yaml",
        "--client=../../toy.yaml",
        "--known-failures=../../known",
    ];
    Ran::from(desk.command(&inside).current_dir(desk.path("cases/sub"))).exits(0);
    for namesake in ["cases/x.yaml", "cases/other/x.yaml", "cases/sub/sub/x.yaml"] {
        run(&desk, &[namesake]).exits(1).never_says("warning");
    }

    list(&desk, "x: { step: 1, reason: r }");
    run(&desk, &["cases/x.yaml"]).exits(0);
    run(&desk, &["cases/sub/x.yaml"]).exits(1);
    run(&desk, &["cases/other"]).exits(1);
}

#[test]
fn namesakes_that_are_listed_one_by_one_stay_apart() {
    let desk = toy("true");
    desk.write("a/x.yaml", NEVER).write("b/x.yaml", NEVER);
    list(&desk, "x: { step: 1, reason: r }");
    run(&desk, &["a", "b"])
        .exits(1)
        .says("fits both")
        .says("2 failed");

    list(&desk, "");
    run(&desk, &["a/x.yaml", UPDATE]);
    run(&desk, &["b/x.yaml"]).exits(1);
    run(&desk, &["b/x.yaml", UPDATE]);
    run(&desk, &["a", "b"]).exits(0).says("2 failed as known");
    run(&desk, &["a", "b", UPDATE]).never_says("updated");
}

#[test]
fn an_entry_whose_case_is_gone_is_reported_and_one_that_is_not_run_is_not() {
    let desk = toy("true");
    for file in ["cases/a/one", "cases/b/two", "more/cases/three"] {
        desk.write(&format!("{file}.yaml"), NEVER);
    }
    let entries = ["a::one", "b::two", "three", "stdio::round_trip"];
    list(
        &desk,
        &entries
            .map(|it| format!("{it}: {{ step: 1, reason: r }}"))
            .join(", "),
    );
    for part in [
        &["cases"][..],
        &["cases/a"],
        &["cases", "--filter", "one"],
        &["more"],
    ] {
        run(&desk, part).exits(0).never_says("warning");
    }
    std::fs::remove_file(desk.path("cases/b/two.yaml")).unwrap();
    run(&desk, &["cases"])
        .says("`b::two`: it no longer exists")
        .says("known/toy.yaml:2");
}

#[test]
fn a_label_follows_its_step() {
    let desk = toy("true");
    let case = |before: &str| {
        let step = "{ label: answer, expect_text: { text: never, wait: 1ms } }";
        desk.write("x.yaml", format!("steps: [{before}{step}]"));
    };
    case("");
    list(&desk, "x: { step: 1, reason: Mine. }");
    run(&desk, &["x.yaml", UPDATE]).exits(0);
    assert!(
        desk.read("known/toy.yaml")
            .contains(r#"step: "answer", reason: "Mine.""#)
    );
    case("{ expect_text: ready }, ");
    run(&desk, &["x.yaml"]).exits(0).says("KNOWN");
    case("{ expect_text: { text: nor this, wait: 1ms } }, ");
    run(&desk, &["x.yaml"])
        .exits(1)
        .says("is at the step `answer`, not at step 1");
    desk.write("x.yaml", NEVER);
    run(&desk, &["x.yaml"])
        .exits(2)
        .says("no step of x has the label `answer`");
}

#[test]
fn a_case_with_its_own_command_can_be_listed() {
    let desk = Desk::new();
    desk.write("x.yaml", bash("exit 3", "steps: [{ expect_exit: 0 }]"));
    let run = ["run", "x.yaml", "--known-failures", "known", UPDATE];
    desk.mcp_rig(&run)
        .exits(1)
        .says("updated known/command.yaml");
    desk.mcp_rig(&run[..4]).exits(0).says("KNOWN x::command");
    desk.write("x.yaml", bash("true", "steps: [{ expect_exit: 0 }]"));
    desk.mcp_rig(&run[..4]).exits(1).says("it did not fail");
}

#[test]
fn a_list_can_be_for_another_build_than_the_profiles() {
    let desk = toy("true");
    desk.write("x.yaml", NEVER);
    script(
        &desk,
        "mine",
        &desk.read("clients/toy").replace("toy 1.0", "toy 2.0-dev"),
    );
    list(&desk, "x: { step: 1, reason: r }");
    run(&desk, &["x.yaml", "--bin", "mine"]).exits(0);
    run(&desk, &["x.yaml", "--bin", "mine", UPDATE]);
    assert!(
        desk.read("known/toy.yaml")
            .contains(r#"version: "2.0-dev""#)
    );
    run(&desk, &["x.yaml", "--bin", "mine"])
        .exits(0)
        .never_says("warning");
    run(&desk, &["x.yaml"])
        .exits(2)
        .says("but the client is 1.0");
    run(&desk, &["x.yaml", "--bin", "clients/toy"])
        .exits(0)
        .says("warning: these failures are of");

    std::fs::rename(desk.path("mine"), desk.path("clients/toy")).unwrap();
    run(&desk, &["x.yaml"]).exits(0);
    desk.write("known/toy.yaml", "failures: { x: { step: 1, reason: r } }");
    run(&desk, &["x.yaml", UPDATE])
        .exits(0)
        .never_says("updated");
}

#[test]
fn another_wrong_exit_is_another_failure() {
    let desk = Desk::new();
    desk.write(
        "a.yaml",
        "command: [sh, -c, 'exit $CODE']\nsteps: [expect_exit: 0]",
    );
    let run =
        |more: &[&str]| desk.mcp_rig(&[&["run", "a.yaml", "--known-failures", "k"], more].concat());
    run(&["--env", "CODE=1", "--update-known-failures"]);
    run(&["--env", "CODE=1"]).exits(0).says("KNOWN");
    run(&["--env", "CODE=101"]).exits(1).says("exit code 1");
}

#[test]
fn a_flaky_entry_excuses_a_pass_and_its_own_failure_only() {
    let desk = ending_by("echo never; sleep 30", "");
    let client = |ending| {
        script(
            &desk,
            "clients/toy",
            &format!("echo ready; read -r; {ending}"),
        )
    };
    let page = |results: &[&str]| {
        desk.mcp_rig(&[&["matrix", "--merge"], results].concat())
            .exits(0);
        desk.read("mcp-rig-out/matrix.md")
    };
    list(&desk, "x: { step: 2, flaky: true, reason: It races. }");
    run(&desk, &["x.yaml", UPDATE, "--results", "good"])
        .exits(0)
        .says("PASS  x::toy");
    let passed = page(&["good"]);
    assert!(
        passed.contains("[**flaky**: passed]") && passed.contains("It races."),
        "{passed}"
    );

    client("exit 0");
    run(&desk, &["x.yaml", UPDATE, "--results", "bad"])
        .exits(0)
        .says("KNOWN x::toy");
    assert!(desk.read("known/toy.yaml").contains("flaky: true"));
    for results in [["good", "bad"], ["bad", "good"]] {
        assert!(page(&results).contains("[**flaky**: failed]"));
    }

    client("exit 7");
    run(&desk, &["x.yaml"]).exits(1).says("FAIL  x::toy");
}
