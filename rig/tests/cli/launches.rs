//! Second launches, runs on pipes, and headless prompts.

use crate::support::{Desk, Ran, bash, each, run};
use crate::user_profiles::script;

fn unlaunched(steps: &str) -> Ran {
    run(&format!(
        "command: [bash]\nlaunch: false\nwait: 3s\nsteps: [{steps}]"
    ))
}

#[test]
fn a_launch_has_the_arguments_of_the_case_and_its_own() {
    let case = |second: &str| {
        let steps = format!(
            "args: [zero, all]\nwait: 2s\nsteps: [expect_text: '<all> <>', expect_exit: 0, launch: {{ args: [own], env: {{ MOOD: '{{{{home}}}}' }} }},
             expect_text: '<all own> <{{{{home}}}}>', expect_exit: 0, launch, expect_text: '{second}']"
        );
        run(&bash(r#"echo "<$*> <$MOOD>""#, &steps))
    };
    case("<all> <>").exits(0);
    case("own").exits(1);
}

#[test]
fn a_launch_needs_the_last_one_to_have_ended_as_expected() {
    run(&bash(
        "echo up; read",
        "steps: [expect_text: up, launch, expect_text: up]",
    ))
    .exits(1)
    .says("still runs");
    run(&bash(
        "exit 3",
        "steps: [expect_exit: 3, launch, expect_exit: 3]",
    ))
    .exits(0);
    run(&bash(
        "exit 3",
        "steps: [pause: 2s, launch, expect_exit: 3]",
    ))
    .exits(1)
    .says("exit code 3, which no step expected");
}

#[test]
fn a_run_is_judged_by_its_streams_and_its_exit() {
    let say = |script: &str| format!("run: [bash, -c, {}]", serde_json::Value::from(script));
    let lines = say(r#"echo '{"type":"a","n":1}'; echo '{"type":"b","n":2}'"#);
    let rows = [
        (
            format!(
                "{}, expect_stdout: red text",
                say(r"printf '\e[31mRed\e[m\ttext'")
            ),
            0,
        ),
        (
            format!(
                "{}, expect_stdout: {{ text: warn, absent: true }}, expect_stderr: warn",
                say("echo warn >&2")
            ),
            0,
        ),
        (
            format!(
                "{}, expect_stderr: {{ regex: '^w', absent: true }}",
                say("echo warn >&2")
            ),
            1,
        ),
        (
            format!(
                "{}, expect_stdout: {{ text: x, absent: true }}",
                say("kill -SEGV $$")
            ),
            1,
        ),
        (
            format!("{}, {}, expect_exit: 0", say("exit 1"), say("true")),
            1,
        ),
        (
            format!(
                "{}, {}, expect_stdout: first",
                say("echo first"),
                say("echo second")
            ),
            1,
        ),
        (
            format!("{}, expect_exit: {{ signal: TERM }}", say("kill $$")),
            0,
        ),
        (
            format!("{}, expect_stdout: done", say("cat; sleep 300 & echo done")),
            0,
        ),
        (
            format!(
                "{}, expect_stdout: {{ json: {{}} }}",
                say("echo 'noise {}'")
            ),
            1,
        ),
        (
            format!("{lines}, expect_stdout: {{ json_line: {{ type: b, n: 2 }} }}"),
            0,
        ),
        (
            format!("{lines}, expect_stdout: {{ json_line: {{ type: b, n: 1 }} }}"),
            1,
        ),
        (
            format!("{lines}, expect_stdout: {{ json_line: {{ n: {{ $not: 2 }} }} }}"),
            1,
        ),
        (
            "run: { command: [cat], stdin_open: true, wait: 300ms }, expect_exit: 0".into(),
            1,
        ),
        (
            "run: ['{{program}}', -c, 'echo $HOME'], expect_stdout: '{{home}}'".into(),
            0,
        ),
        ("run: [no-such-program], expect_exit: 127".into(), 3),
        ("expect_stdout: x".into(), 2),
        ("run: ['true'], expect_text: x".into(), 2),
    ];
    each(&rows, |(steps, code)| {
        unlaunched(steps).exits(*code);
    });
    unlaunched("run: [yes], expect_exit: 0")
        .exits(1)
        .says("over the limit of 16 MiB");
    unlaunched(&format!(
        "{}, expect_stdout: other",
        say("echo PASS; echo oops >&2")
    ))
    .says("standard output:\n  | PASS")
    .says("standard error:\n  | oops");
}

#[test]
fn an_exit_goes_with_the_run_until_the_client_gets_input() {
    let case = |code| {
        let steps = format!(
            "steps: [expect_text: up, run: [touch, made], expect_exit: 0, press: enter, expect_exit: {code}]"
        );
        run(&bash("echo up; read; [ -e made ] && exit 4", &steps))
    };
    case(4).exits(0);
    case(0).exits(1).says("exit code 4");
}

const TOY: &str = r#"
program: toy
settings_file: ~/toy.json
files: { ~/other.json: { kept: 1 } }
logs: ["~/logs/*.log"]
servers: { stdio: { command: "{{command}}" }, project: { file: .toy.json, key: mine } }
ready: { input: [wait: { shows: ready }] }
headless: { args: [once, "{{args}}", "{{text}}"], resume: [again, "{{text}}"] }
resume: { args: [again] }
actions: { prompt: [type: "{{text}}\r"], quit: [press: enter] }
"#;

fn toy(body: &str, case: &str) -> (Desk, Ran) {
    let desk = Desk::new();
    script(&desk, "clients/toy", body);
    desk.write("toy.yaml", TOY).write("case.yaml", case);
    let ran = desk.mcp_rig(&["run", "case.yaml", "--client", "toy.yaml"]);
    (desk, ran)
}

#[test]
fn each_headless_prompt_is_a_run_and_the_second_resumes() {
    let case = |steps: &str| {
        toy(
            r#"[ -t 1 ] && exit 9; cat; echo "got $*""#,
            &format!("mode: headless\nargs: [-v]\nsteps: [{steps}]"),
        )
        .1
    };
    case("prompt: /a, expect_text: got once -v /a, prompt: /b, expect_stdout: got again /b -v, do: quit, expect_exit: 0").exits(0);
    case("prompt: /a, prompt: /b, expect_text: once").exits(1);
    case("prompt: /a, launch, prompt: /b, expect_text: got once").exits(0);
    case("launch: { resume: true }, prompt: /b, expect_text: got again").exits(0);
    case("prompt: hello, expect_exit: 0")
        .exits(1)
        .says("the prompt to reach the model");
    case("prompt: /a, press: enter, expect_exit: 0")
        .exits(3)
        .says("needs the screen");
}

#[test]
fn the_profile_says_how_to_resume() {
    let steps = "steps: [expect_text: 'ready []', expect_exit: 0, launch: { resume: true }, expect_text: 'ready [again]']";
    toy(r#"echo "ready [$*]"; sleep 0.3"#, steps).1.exits(0);
}

#[test]
fn servers_go_where_the_case_says_and_any_file_can_be_added_to() {
    let case = r#"
launch: false
servers: { usual: {}, local: { scope: project }, hidden: { configured: false } }
merge: { ~/other.json: { added: 2 }, new.toml: { a: 1 } }
steps:
  - run: ["true"]
  - expect_file: { path: ~/toy.json, json: { usual: {}, local: { $absent: true }, hidden: { $absent: true } } }
  - expect_file: { path: .toy.json, json: { mine: { local: {} } } }
  - expect_file: { path: ~/other.json, json: { kept: 1, added: 2 } }
  - expect_file: { path: new.toml, text: a = 1 }"#;
    toy("", case).1.exits(0);
    toy("", "files: { ~/other.json: x }\nsteps: [expect_exit: 0]")
        .1
        .exits(2)
        .says("`merge: { ~/other.json:");
}

#[test]
fn the_clients_logs_are_kept_with_a_failure() {
    let body = "mkdir ~/logs; echo why >~/logs/a.log; ln -s /etc/passwd ~/logs/b.log; echo ready; sleep 0.3";
    let (desk, ran) = toy(body, "steps: [expect_text: never]");
    ran.exits(1);
    assert_eq!(
        desk.read("mcp-rig-out/case-toy-1/logs/home/logs/a.log"),
        "why\n"
    );
    assert!(
        !desk
            .path("mcp-rig-out/case-toy-1/logs/home/logs/b.log")
            .exists()
    );
}

#[test]
fn what_a_run_leaves_behind_is_not_overlooked() {
    let absent = "expect_stdout: { text: SECRET, absent: true }";
    let rows = [
        (
            "exec > >(sleep 0.1; cat); echo SECRET",
            absent,
            1,
            "and should not",
        ),
        ("sleep 60 &", absent, 1, "keeps its standard output open"),
        ("sleep 60 >/dev/null 2>&1 &", absent, 0, "1 passed"),
        (
            "(sleep 0.1; touch f) >/dev/null 2>&1 &",
            "expect_file: f",
            0,
            "1 passed",
        ),
        ("kill -SEGV $$", "expect_stdout: x", 1, "SIGSEGV"),
    ];
    each(&rows, |(script, step, code, words)| {
        run(&format!(
            "command: [bash]\nlaunch: false\nsteps: [run: [bash, -c, '{script}'], {step}]"
        ))
        .exits(*code)
        .says(words);
    });
}

#[test]
fn a_run_does_not_excuse_the_exit_of_the_launch() {
    let steps = "steps: [expect_text: one, run: [echo], expect_exit: 0]";
    run(&bash("echo one; exit 0", steps)).exits(0);
    run(&bash("echo one; exit 9", steps))
        .exits(1)
        .says("exit code 9");
}
