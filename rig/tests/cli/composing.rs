//! `each`, `extends`, `copy`, `skip`, labels and placeholders.

use crate::support::{Desk, bash, each, run};

#[test]
fn each_combination_is_a_trial_with_a_name() {
    let case = r#"
each: { words: [[a, b], [c]], end: [{ name: ok, code: 0 }, { name: bad, code: 3 }] }
command: [bash, -c, 'echo "$*"; exit {{each.end.code}}', zero, "{{each.words}}"]
steps:
  - expect_text: { regex: "^(a b|c)$" }
  - expect_exit: "{{each.end.code}}"
"#;
    let desk = Desk::new();
    desk.write("case.yaml", case);
    desk.mcp_rig(&["run", "case.yaml"])
        .exits(0)
        .says("4 passed")
        .says("case[words=#2,end=bad]::command");
    desk.mcp_rig(&["run", "case.yaml", "--filter", "end=ok"])
        .exits(0)
        .says("2 passed");
}

#[test]
fn a_wrong_each_is_refused_at_its_line() {
    let rows = [
        (
            "each: { a: [] }",
            "x{{each.a}}",
            "case.yaml:2",
            "at least one value",
        ),
        (
            "each: { a: [1], b: [2] }",
            "x{{each.a}}",
            "case.yaml:2",
            "nothing uses `{{each.b}}`",
        ),
        (
            "each: { a: [1] }",
            "{{each.a}}{{each.c}}",
            "case.yaml:2",
            "unknown name `c`",
        ),
        (
            "each: { a: [{ b: 1 }, { c: 1 }] }",
            "{{each.a.b}}",
            "case.yaml:2",
            "has no `b`",
        ),
        ("each: { a: [1, ''] }", "{{each.a}}", "case.yaml:3", "empty"),
    ];
    each(&rows, |(each, text, line, cause)| {
        run(&bash(
            "true",
            &format!("{each}\nsteps: [expect_text: '{text}']"),
        ))
        .exits(2)
        .says(line)
        .says(cause);
    });
    let many: Vec<_> = (0..40).collect();
    let case = format!(
        "each: {{ a: {many:?}, b: {many:?} }}\nsteps: [expect_text: '{{{{each.a}}}} {{{{each.b}}}}']"
    );
    run(&bash("true", &case)).exits(2).says("limit of 1000");
}

#[test]
fn a_case_starts_from_the_file_that_it_extends() {
    let desk = Desk::new();
    crate::user_profiles::script(&desk, "cases/shared/say", r#"echo "$A $B <$C>""#);
    let base = "command: [./say]\nenv: { A: base, B: base, C: base }\nwait: 1s\nsteps:\n  - expect_text: base own <>\n";
    desk.write("cases/shared/_base.yaml", base);
    desk.write(
        "cases/good.yaml",
        "extends: shared/_base.yaml\nenv: { B: own, C: null }",
    );
    desk.write("cases/bad.yaml", "extends: shared/_base.yaml");
    desk.mcp_rig(&["run", "cases"])
        .exits(1)
        .says("PASS  good")
        .says("1 passed, 1 failed")
        .says("_base.yaml:5:5");
    for (text, cause) in [
        ("\nextends: nothing.yaml", "could not read"),
        ("\nextends: odd.yaml", "in a circle"),
        (
            "extends: shared/_base.yaml\nwiat: 1s",
            "did you mean `wait`",
        ),
        (
            "extends: shared/_base.yaml\nsteps: [expect_txet: a]",
            "did you mean `expect_text`",
        ),
    ] {
        desk.write("cases/odd.yaml", text);
        desk.mcp_rig(&["run", "cases/odd.yaml"])
            .exits(2)
            .says("odd.yaml:2")
            .says(cause);
    }
}

#[test]
fn folders_and_binary_files_are_copied_and_the_originals_stay() {
    let desk = Desk::new();
    desk.write("data/deep/a.bin", [0, 255, 1])
        .write("data/b.txt", "{{home}}");
    let case = |from: &str| {
        let rest = format!(
            "copy: {{ .: {from}, ~/c.bin: data/deep/a.bin }}\nsteps: [expect_text: 'same {{{{home}}}}', expect_exit: 0]"
        );
        let script = r#"cmp deep/a.bin ~/c.bin && grep -q home b.txt && echo "same $HOME"; echo changed >b.txt"#;
        desk.write("case.yaml", bash(script, &rest))
            .mcp_rig(&["run", "case.yaml"])
    };
    case("data").exits(0);
    assert_eq!(desk.read("data/b.txt"), "{{home}}");
    case("missing")
        .exits(2)
        .says("case.yaml:2")
        .says("could not read");
}

#[test]
fn a_skip_gives_its_reason_and_is_no_pass() {
    run(&bash(
        "true",
        "skip: waits for a fix\nsteps: [expect_exit: 0]",
    ))
    .exits(3)
    .says("waits for a fix")
    .says("0 passed");
    run(&bash("true", "skip: true\nsteps: [expect_exit: 0]"))
        .exits(2)
        .says("takes the reason");
}

#[test]
fn placeholders_are_filled_in_every_kind_of_step() {
    let steps = r#"wait: 2s
steps:
  - expect_style: { text: "{{project}}", bold: true }
  - expect_cursor: { after: "{{project}}" }
  - expect_file: { path: where, regex: "^{{project}}$" }
  - expect_file: { path: where, json: { $not: { $regex: "^{{home}}" } } }"#;
    let script = r#"pwd >where; printf '\e[1m%s' "$PWD"; read"#;
    run(&bash(script, steps))
        .exits(1)
        .says("case.yaml:7:5")
        .says("is not JSON");
}

#[test]
fn a_placeholder_that_would_stay_as_it_is_is_refused() {
    let rest = "model: [say: 'at {{model_url}}']\nsteps: [expect_exit: 0]";
    run(&bash("true", rest))
        .exits(2)
        .says("case.yaml:2")
        .says("has no value yet");
    run(&bash("true", "steps:\n  - expect_text: {{home}}"))
        .exits(2)
        .says("put quotes around");
}

#[test]
fn an_action_of_an_unknown_profile_is_valid_and_a_misspelt_one_is_not() {
    let desk = crate::user_profiles::toy("");
    let case = |action: &str| {
        desk.write(
            "case.yaml",
            format!("steps: [do: {action}, expect_text: listed]"),
        );
        desk.mcp_rig(&["run", "case.yaml", "--client", "toy.yaml"])
    };
    case("open_the_garden")
        .exits(3)
        .says("lacks the feature `open_the_garden`");
    case("list_tool").exits(2).says("did you mean `list_tools`");
    desk.mcp_rig(&["validate", "toy.yaml"]).exits(0);
}

#[test]
fn one_combination_can_be_a_known_failure_and_be_run_again() {
    let desk = Desk::new();
    let case = |codes| {
        bash(
            "exit {{each.code}}",
            &format!("each: {{ code: {codes} }}\nsteps: [expect_exit: 0]"),
        )
    };
    desk.write("cases/x.yaml", case("[0, 3]"));
    desk.mcp_rig(&["run", "cases"])
        .exits(1)
        .says("--filter '[code=3]'");
    desk.mcp_rig(&["run", "cases", "--failed"])
        .exits(1)
        .says("0 passed, 1 failed");
    desk.mcp_rig(&[
        "run",
        "cases",
        "--known-failures",
        "k",
        "--update-known-failures",
    ]);
    let run = |path| desk.mcp_rig(&["run", path, "--known-failures", "k"]);
    run("cases/x.yaml")
        .exits(0)
        .says("KNOWN x[code=3]")
        .says("PASS  x[code=0]");
    desk.write("cases/x.yaml", case("[0, 4]"));
    run("cases")
        .exits(1)
        .says("FAIL  x[code=4]")
        .says("unknown case `x[code=3]`");
}

#[test]
fn a_turn_or_a_fault_for_what_cannot_occur_is_refused() {
    let rows = [
        (
            "servers: { a: { preset: echo, faults: [{ tool: ehco, delay: 1s }] } }",
            "did you mean `echo`",
        ),
        (
            "model_rules: { side_requests: [{ name: title, when: { no_tools: true } }] }\nmodel: [{ side: titel, say: x }]",
            "did you mean `title`",
        ),
    ];
    each(&rows, |(keys, cause)| {
        run(&bash("true", &format!("{keys}\nsteps: [expect_exit: 0]")))
            .exits(2)
            .says(cause);
    });
}

#[test]
fn a_value_is_text_inside_a_regex_and_can_be_a_whole_one() {
    for (regex, code) in [("^{{each.v.it}}$", 1), ("{{each.v.it}}", 0)] {
        let rest = format!(
            "each: {{ v: [&a {{ it: '1.2' }}, {{ <<: *a }}] }}\nsteps: [expect_text: {{ regex: '{regex}' }}]"
        );
        run(&bash("echo 1x2", &rest)).exits(code).says("case[v=#2]");
    }
}

#[test]
fn yaml_that_a_case_copies_is_no_case() {
    let desk = Desk::new();
    let rest = "copy: { .: sample, inner/: sample/data.yaml }\nsteps: [expect_exit: 0]";
    desk.write("cases/a.yaml", bash("cmp data.yaml inner/data.yaml", rest))
        .write("cases/sample/data.yaml", "colour: red");
    desk.mcp_rig(&["run", "cases"]).exits(0).says("1 passed");
    desk.write("cases/other/data.yaml", "colour: red");
    desk.mcp_rig(&["run", "cases"])
        .exits(2)
        .says("other/data.yaml");
}
