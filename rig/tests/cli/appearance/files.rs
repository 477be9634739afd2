use super::hold_and_fail;
use crate::support::{Desk, bash, each, run};

#[test]
fn a_file_is_there_with_its_content() {
    hold_and_fail(&[
        (
            "expect_file: ~/a/b",
            "mkdir -p ~/a/b",
            "mkdir -p a/b",
            "it does not exist",
        ),
        (
            r#"expect_file: { path: a, text: "in {{project}}\nend" }"#,
            r#"printf 'in %s\r\nend' "$PWD" >a"#,
            r#"printf 'IN %s\nend' "$PWD" >a"#,
            "it lacks the text; it holds \"IN /",
        ),
        (
            r"expect_file: { path: a, regex: '^\d+$' }",
            "seq 3 >~/b; ln -s ~/b a",
            "echo 1a >a",
            "does not match",
        ),
        (
            "expect_file: { path: a, json: { b: { $contains: 2 } } }",
            r#"echo '{"b": [1, 2], "c": 3}' >a"#,
            r#"echo '{"b": [1]}' >a"#,
            "json.b is [1]",
        ),
        (
            "expect_file: { path: a, json: {} }",
            "echo {} >a",
            "echo { >a",
            "not JSON",
        ),
        (
            "expect_file: { path: a, text: b }",
            "echo b >a",
            "mkfifo a",
            "not a regular file",
        ),
        (
            "expect_exit: 0, expect_file: { path: a, absent: true }",
            "touch b",
            "ln -s nowhere a",
            "to be absent",
        ),
    ]);
}

#[test]
fn a_change_wakes_the_wait_though_the_program_prints_nothing() {
    let rows = [
        (
            "{ path: a/b/c, text: two }",
            "mkdir -p a/b; echo one >a/b/c; sleep 0.2; echo two >>a/b/c",
        ),
        ("{ path: old, text: new }", "echo new >~/t; mv ~/t old"),
        ("{ path: link, text: new }", "echo new >~/target"),
        ("{ path: old, absent: true }", "rm old"),
    ];
    each(&rows, |(expected, change)| {
        let script = format!(
            "touch old ~/target; ln -s ~/target link; echo ready; sleep 0.5; {change}; sleep 600"
        );
        // Only an event can end the step before the case's timeout.
        let rest =
            format!("wait: 10m\ntimeout: 1m\nsteps: [expect_text: ready, expect_file: {expected}]");
        run(&bash(&script, &rest)).exits(0);
    });
}

#[test]
fn an_absence_cannot_pass_by_being_early() {
    let absent = "expect_file: { path: a, absent: true }";
    // `b` shows that `a` has come, with no input in between.
    let late = "echo ready; sleep 1; touch a b; sleep 60";
    for last in ["", ", press: enter"] {
        let steps = format!("steps: [expect_text: ready, {absent}, expect_file: b{last}]");
        run(&bash(late, &steps)).exits(1).says("the file `a`");
    }
    let on_request = "echo ready; read -r; touch a; sleep 60";
    let steps = format!("steps: [expect_text: ready, {absent}, press: enter, expect_file: a]");
    run(&bash(on_request, &steps)).exits(0);
}

#[test]
fn a_link_does_not_lead_out_of_the_sandbox() {
    let desk = Desk::new();
    desk.write("outside/a", "private");
    let script = format!(
        "ln -s {} out; echo ready; sleep 60",
        desk.path("outside").display()
    );
    for expected in [
        "out/a",
        "{ path: out/a, text: other }",
        "{ path: out/b, absent: true }",
    ] {
        run(&bash(
            &script,
            &format!("steps: [expect_text: ready, expect_file: {expected}]"),
        ))
        .exits(1)
        .says("a link led out of the sandbox")
        .never_says("private\"");
    }
}
