//! Progress and colours, `--junit`, `--json` and `--html`. The page itself is tested in e2e/tests/interop_report.rs.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::support::{Desk, Ran, bash, each};
use crate::user_profiles::toy;

const FLAGS: [&str; 3] = ["--junit", "--json", "--html"];
const FILES: [&str; 3] = ["r.xml", "r.json", "r.html"];
const PASSES: &str = "steps: [{ expect_exit: 0 }]";
const NEVER: &str = "steps: [{ expect_text: { text: never, wait: 1ms } }]";

fn with_reports<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    let reports = FLAGS.into_iter().zip(FILES).flat_map(<[_; 2]>::from);
    arguments.iter().copied().chain(reports).collect()
}

fn results(desk: &Desk) -> Value {
    serde_json::from_str(&desk.read("r.json")).unwrap()
}

#[test]
fn only_a_pass_is_reported_as_one() {
    let (desk, ready) = (toy("true"), "steps: [{ expect_text: ready }]");
    desk.write("cases/broken.yaml", format!("command: [no-such-program]\n{PASSES}"))
        .write("cases/disputed_no.yaml", format!("kind: disputed\n{NEVER}"))
        .write("cases/disputed_yes.yaml", format!("kind: disputed\n{ready}"))
        .write("cases/fails.yaml", NEVER)
        .write("cases/known.yaml", NEVER)
        .write("cases/lacking.yaml", format!("requires: [oauth]\n{ready}"))
        .write("cases/passes.yaml", ready)
        .write("cases/stale.yaml", ready)
        .write(
            "known/toy.yaml",
            "version: '1.0'\nfailures: { known: { step: 1, reason: It is shy. }, stale: { step: 1, reason: r } }",
        );
    desk.mcp_rig(&with_reports(&[
        "run",
        "cases",
        "--client",
        "toy.yaml",
        "--known-failures",
        "known",
    ]))
    .exits(1)
    .says("report: r.html");
    let expected = [
        ("broken", "could_not_run", Some("error")),
        ("disputed_no", "recorded_no", Some("skipped")),
        ("disputed_yes", "recorded_yes", Some("skipped")),
        ("fails", "failed", Some("failure")),
        ("known", "known_failure", Some("skipped")),
        ("lacking", "skipped", Some("skipped")),
        ("passes", "passed", None),
        ("stale", "failed", Some("failure")),
    ];
    let (results, xml) = (results(&desk), desk.read("r.xml"));
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let cases: Vec<_> = xml
        .descendants()
        .filter(|it| it.has_tag_name("testcase"))
        .collect();
    assert_eq!(cases.len(), expected.len());
    for (index, (name, status, element)) in expected.into_iter().enumerate() {
        let trial = &results["trials"][index];
        assert_eq!([&trial["case"], &trial["status"]], [name, status]);
        assert_eq!(cases[index].attribute("name"), Some(name));
        let marking = cases[index].first_element_child();
        assert_eq!(marking.map(|it| it.tag_name().name()), element, "{name}");
    }
    let counts = ["tests", "failures", "errors", "skipped"]
        .map(|it| xml.root_element().attribute(it).unwrap());
    assert_eq!(counts, ["8", "2", "1", "4"]);
    let known = cases[4].first_element_child().unwrap();
    assert_eq!(
        known.attribute("message"),
        Some("failed as known at step 1: It is shy.")
    );
    assert!(known.text().unwrap().contains("| ready"));
    assert_eq!(
        [
            &results["format"],
            &results["exit_code"],
            &results["counts"]["passed"]
        ],
        [1, 1, 1]
    );
}

#[test]
fn check_and_matrix_write_reports_and_deflake_refuses_them() {
    let desk = toy("true");
    desk.mcp_rig(&with_reports(&[
        "check",
        "--client",
        "toy.yaml",
        "lifecycle",
    ]));
    assert_eq!(results(&desk)["trials"][0]["status"], "skipped");
    desk.mcp_rig(&[
        "matrix",
        "--client",
        "toy.yaml",
        "lifecycle",
        "--junit",
        "m.xml",
        "--html",
        "m.html",
    ]);
    assert!(
        ["m.xml", "m.html"]
            .iter()
            .all(|it| desk.read(it).contains("lifecycle::handshake"))
    );
    for flag in ["--junit", "--html"] {
        desk.mcp_rig(&["deflake", "toy.yaml", flag, "d"])
            .exits(2)
            .says("cannot be used");
    }
}

#[test]
fn a_kept_pass_has_its_asciicast_in_the_reports() {
    let desk = Desk::new();
    desk.write("case.yaml", bash("echo hello", PASSES));
    desk.mcp_rig(&with_reports(&["run", "case.yaml"])).exits(0);
    assert!(desk.read("r.html").contains("\"hello\"") && !desk.path("mcp-rig-out").exists());
    desk.mcp_rig(&with_reports(&["run", "case.yaml", "--keep"]))
        .exits(0);
    let results = results(&desk);
    let folder = results["trials"][0]["recording"].as_str().unwrap();
    assert!(
        desk.read(&format!("{folder}/terminal.cast"))
            .contains("\"o\",\"hello")
    );
    assert!(desk.read("r.xml").contains(folder));
}

#[test]
fn a_bad_place_is_refused_before_the_run() {
    each(&FLAGS, |flag| {
        let desk = Desk::new();
        let mine = format!("{}generated by mcp-rig", "My notes.\n".repeat(20));
        desk.write("case.yaml", bash("true", PASSES))
            .write("folder/mine", &mine);
        symlink("nowhere/else", desk.path("dangling")).unwrap();
        for (place, code, cause) in [
            (
                "folder/mine",
                2,
                "folder/mine exists and is not such a report",
            ),
            ("case.yaml", 2, "is not replaced"),
            ("folder", 2, "is a folder"),
            ("new/", 2, "is a folder"),
            ("case.yaml/report", 3, "could not write case.yaml/report"),
            ("dangling", 3, "could not write dangling"),
        ] {
            desk.mcp_rig(&["run", "case.yaml", flag, place])
                .exits(code)
                .says(cause)
                .never_says("PASS");
        }
        assert_eq!(desk.read("folder/mine"), mine);
    });
    let desk = Desk::new();
    desk.write("case.yaml", bash("true", PASSES))
        .mcp_rig(&["run", "case.yaml", "--json", "r", "--html", "./r"])
        .exits(2)
        .says("two reports");
}

#[test]
fn a_report_is_replaced_whole_and_keeps_its_link_and_mode() {
    let desk = Desk::new();
    desk.write("case.yaml", bash("false", PASSES));
    desk.mcp_rig(&["run", "case.yaml", "--json", "new/folder/real"])
        .exits(1);
    let real = desk.path("new/folder/real");
    symlink(&real, desk.path("r.json")).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    // What a reader has open is never cut short.
    fs::hard_link(&real, desk.path("old")).unwrap();
    desk.write("case.yaml", bash("true", PASSES));
    desk.mcp_rig(&["run", "case.yaml", "--json", "r.json"])
        .exits(0);
    assert_eq!(results(&desk)["exit_code"], 0);
    assert!(desk.path("r.json").is_symlink() && desk.read("old").contains("\"exit_code\": 1"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(desk.path("new/folder").read_dir().unwrap().count(), 1);
    desk.mcp_rig(&["run", "case.yaml", "--junit", "/dev/stdout"])
        .exits(0)
        .says("<testcase");
}

#[test]
fn a_file_that_appears_during_the_run_is_not_replaced() {
    let desk = Desk::new();
    let script = format!("echo mine > {}", desk.path("r.xml").display());
    desk.write("case.yaml", bash(&script, PASSES));
    desk.mcp_rig(&with_reports(&["run", "case.yaml"]))
        .exits(2)
        .says("r.xml exists");
    assert_eq!(desk.read("r.xml"), "mine\n");
    assert_eq!(results(&desk)["trials"][0]["status"], "passed");
}

#[test]
fn what_a_case_or_its_program_wrote_stays_text() {
    let desk = Desk::new();
    let script = r"printf '</script>]]><x>&\xef\xbf\xbf\xe2\x80\xae.'; exit 1";
    let rest = r#"description: "</script>\e[2J\u202e\0"
steps: [{ expect_text: "\e]0;x\a\u2066<y>" }]"#;
    desk.write(
        "cases/<a b=\"\x1b[2J\u{202e}\">\nPASS.yaml",
        bash(script, rest),
    );
    let ran = desk.mcp_rig(&with_reports(&["run", "cases"]));
    ran.exits(1)
        .says(r#"FAIL  <a b="\u{1b}[2J\u{202e}">\nPASS"#)
        .never_says("\nPASS");
    let (xml, html) = (desk.read("r.xml"), desk.read("r.html"));
    for text in [&ran.text, &xml, &html] {
        assert!(
            !text.contains(['\x1b', '\x07', '\0', '\u{202e}', '\u{2066}']),
            "{text}"
        );
    }
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let failure = xml
        .descendants()
        .find(|it| it.has_tag_name("failure"))
        .unwrap();
    assert!(
        failure
            .text()
            .unwrap()
            .contains(r"| </script>]]><x>&\u{ffff}\u{202e}.")
    );
    assert_eq!(
        html.matches("</script").count(),
        html.matches("<script").count()
    );
    assert_eq!(
        results(&desk)["trials"][0]["description"],
        "</script>\x1b[2J\u{202e}\0"
    );
}

#[test]
fn a_secret_is_in_no_report_however_it_is_drawn() {
    let desk = Desk::new();
    let script = r#"coproc S { exec {{server.calc.command}}; }
        echo '{"jsonrpc":"2.0","id":1,"method":"ping","params":{"key":"'$KEY'"}}' >&"${S[1]}"; read -r <&"${S[0]}"
        echo "$KEY"; printf '%s\e[1m%s\e[m\n' "${KEY:0:9}" "${KEY:9}"
        printf '│ %s │\n' "${KEY:0:9}" "${KEY:9}"; printf '\e[10G%s\r%s\n' "${KEY:9}" "${KEY:0:9}"; exit 1"#;
    desk.write(
        "case.yaml",
        bash(
            script,
            &format!(
                "requires: {{ env: [KEY] }}\nservers: {{ calc: {{ preset: echo }} }}\n{PASSES}"
            ),
        ),
    );
    let ran = Ran::from(
        desk.command(&with_reports(&["run", "case.yaml"]))
            .env("KEY", "sk-qwertyuiop98765"),
    );
    ran.exits(1)
        .says("│ ********* │")
        .says(r#"ping #1 {"key":"***"#);
    let files = FILES
        .into_iter()
        .chain(["mcp-rig-out/case-command-1/screen.txt"]);
    for text in files.map(|file| desk.read(file)).chain([ran.text]) {
        assert!(
            text.contains(&"*".repeat(18)) && !text.contains("qwerty") && !text.contains("98765")
        );
    }
}

/// Runs mcp-rig on a terminal of its own, until `steps` hold, and returns what it wrote there.
/// Its case `slow` ends only when the terminal gets a line.
fn on_a_terminal(variables: Value, steps: &str) -> String {
    let desk = Desk::new();
    let gate = desk.path("gate").display().to_string();
    desk.write("cases/bad.yaml", bash("false", PASSES)).write(
        "cases/slow.yaml",
        bash(&format!("read -r < {gate}"), PASSES),
    );
    let script = format!(
        "cd {}; mkfifo gate; {} run cases -j1 & read -rs; echo > gate; wait $!",
        desk.path("").display(),
        crate::mcp_rig().display(),
    );
    let steps = format!(
        "env: {variables}\nsteps: [{steps}, {{ press: enter }}, {{ expect_exit: 1 }}, {{ expect_screen: '1 passed, 1 failed' }}]"
    );
    desk.write("outer.yaml", bash(&script, &steps));
    desk.mcp_rig(&["run", "outer.yaml", "--keep", "--out", "outer"])
        .exits(0);
    let screen = desk.read("outer/outer-command-1/screen.txt");
    assert!(
        !screen.contains("RUN") && !screen.contains("/2 "),
        "{screen}"
    );
    let cast = desk.read("outer/outer-command-1/terminal.cast");
    let events = cast
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let output = events.filter(|event| event[1] == "o");
    output
        .map(|event| event[2].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_terminal_gets_progress_and_colours_unless_it_declines() {
    let progress =
        r"{ expect_screen: { regex: '1/2 .* 0 passed, 1 failed\s+RUN .* slow::command' } }";
    let output = on_a_terminal(json!({}), progress);
    assert!(
        output.contains("\x1b[31mFAIL") && output.contains("\x1b[32mPASS"),
        "{output:?}"
    );
    let output = on_a_terminal(json!({ "NO_COLOR": "1" }), progress);
    assert!(
        !regex::Regex::new("\x1b\\[[0-9;]*m")
            .unwrap()
            .is_match(&output),
        "{output:?}"
    );
    let output = on_a_terminal(
        json!({ "TERM": "dumb", "CI": "1" }),
        "{ expect_text: 'FAIL bad' }",
    );
    assert!(
        !output.contains('\x1b') && !output.contains("RUN"),
        "{output:?}"
    );
}

#[test]
fn a_pipe_gets_plain_lines() {
    let desk = Desk::new();
    let mut command = desk
        .write("case.yaml", bash("true", PASSES))
        .command(&["run", "case.yaml"]);
    let ran = Ran::from(command.env("TERM", "xterm").env_remove("CLICOLOR_FORCE"));
    ran.exits(0).never_says("\x1b").never_says("RUN");
    assert!(ran.text.starts_with("PASS  case::command"), "{}", ran.text);
}
