//! Every YAML block is valid, and every complete case passes.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Mutex;

use crate::markdown::{blocks, pages, root};
use crate::support::{Ran, each};
use crate::{assert_none, reader_command, reader_desk};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Case,
    LiveCase,
    RealClientCase,
    Profile,
    Fixture,
    Evaluation,
    KnownFailures,
    Workflow,
    CaseKeys,
    ProfileKeys,
    Steps,
    Tools,
}

/// The first row with a key that a block has tells its kind.
const TELLING_KEYS: [(Kind, &str); 8] = [
    (Kind::Workflow, "jobs"),
    (Kind::KnownFailures, "failures"),
    (Kind::Evaluation, "questions"),
    (Kind::Case, "steps"),
    (Kind::Profile, "program extends"),
    (Kind::ProfileKeys, "actions ready idle keys fronts"),
    (Kind::CaseKeys, "servers model strict"),
    (Kind::Fixture, "preset tools resources prompts faults"),
];

fn has_key(text: &str, key: &str) -> bool {
    text.lines()
        .any(|line| line.split_once(':').is_some_and(|it| it.0 == key))
}

fn classify(text: &str) -> Option<Kind> {
    let first = text.lines().find(|line| !line.starts_with('#'))?;
    if first.starts_with("- ") {
        return Some(if first.starts_with("- name:") {
            Kind::Tools
        } else {
            Kind::Steps
        });
    }
    let (kind, _) = TELLING_KEYS
        .iter()
        .find(|(_, keys)| keys.split(' ').any(|key| has_key(text, key)))?;
    // A case's `model` is a list, and a profile's is a map.
    let has_model_rules = text
        .split_once("model:\n")
        .is_some_and(|it| !it.1.trim_start().starts_with('-'));
    Some(match kind {
        Kind::Case if has_key(text, "live") => Kind::LiveCase,
        Kind::Case if has_key(text, "clients") => Kind::RealClientCase,
        Kind::CaseKeys if has_model_rules => Kind::ProfileKeys,
        other => *other,
    })
}

/// A `servers` key with the servers that the fragment names, unless it has its own.
fn servers_for(text: &str) -> String {
    let names = text
        .split("server: ")
        .skip(1)
        .filter_map(|rest| rest.split([',', ' ', '\n']).next());
    let names: BTreeSet<_> = names.filter(|name| *name != "{").collect();
    if names.is_empty() || has_key(text, "servers") {
        return String::new();
    }
    let entry =
        |name| format!("  {name}: {{ transport: http, oauth: true, tools: [{{ name: add }}] }}\n");
    format!(
        "servers:\n{}",
        names.into_iter().map(entry).collect::<String>()
    )
}

fn expect(ran: Ran, code: i32, words: &str) -> Result<(), String> {
    match ran.code == Some(code) && ran.text.contains(words) {
        true => Ok(()),
        false => Err(format!(
            "expected exit code {code} and {words:?}, got {:?}:\n{}",
            ran.code, ran.text
        )),
    }
}

fn check(text: &str) -> Result<Kind, String> {
    let kind = classify(text).ok_or("no kind of file or fragment fits; see `classify`")?;
    let desk = reader_desk();
    let server = include_str!("../../inspect/notes_server.py");
    desk.write("notes_server.py", server);
    let on = |file: &str, arguments: &str| {
        desk.write("example.yaml", file);
        let arguments: Vec<_> = arguments.split(' ').collect();
        Ran::from(reader_command(&desk, &arguments).arg("example.yaml"))
    };
    let validate =
        |kind: &str, file: &str| expect(on(file, &format!("validate --as {kind}")), 0, "1 valid");
    // The runner leaves out the one that the case is not for.
    let run = "run --update-snapshots --client reference --client reference-gateway";
    let least_steps = "steps: [expect_idle]\n";
    match kind {
        Kind::Case => expect(on(text, run), 0, " passed, 0 failed"),
        Kind::RealClientCase => {
            let cases = root().join("e2e/cases/launches");
            let is_it = |file: &fs::DirEntry| fs::read_to_string(file.path()).unwrap() == text;
            match fs::read_dir(cases).unwrap().flatten().any(|it| is_it(&it)) {
                true => Ok(()),
                false => Err("copy it to e2e/cases/launches, which real clients run".into()),
            }
        }
        Kind::LiveCase => expect(on(text, run), 3, "0 passed, 0 failed, 1 skipped"),
        Kind::Profile => validate("profile", text),
        Kind::Fixture => validate("fixture", text),
        Kind::Evaluation => validate("evaluation", text),
        Kind::KnownFailures => {
            desk.write("lists/reference.yaml", text);
            // An update reads the list, whichever version it is for.
            let update = "run --client reference --known-failures lists --update-known-failures";
            expect(on(least_steps, update), 0, "1 passed")
        }
        Kind::Workflow => match fs::read_to_string(root().join("docs/ci.md"))
            .unwrap()
            .contains(text)
        {
            true => Ok(()),
            false => {
                Err("slow_workflows.rs gives actionlint only the workflow in docs/ci.md".into())
            }
        },
        Kind::CaseKeys => validate("case", &format!("{text}{}{least_steps}", servers_for(text))),
        Kind::ProfileKeys => validate("profile", &format!("{text}extends: reference\n")),
        Kind::Steps => validate("case", &format!("steps:\n{text}{}", servers_for(text))),
        Kind::Tools => validate("fixture", &format!("tools:\n{text}")),
    }
    .map(|()| kind)
    .map_err(|problem| format!("as {kind:?}: {problem}"))
}

#[test]
fn every_yaml_block_is_valid_and_every_case_passes() {
    let outcomes = Mutex::new(Vec::new());
    each(&blocks(&["yaml"]), |block| {
        let outcome = check(&block.text).map_err(|problem| format!("{}: {problem}", block.place));
        outcomes.lock().unwrap().push(outcome);
    });
    let outcomes = outcomes.into_inner().unwrap();
    assert_none(outcomes.iter().filter_map(|it| it.clone().err()));
    let passed = outcomes.iter().filter(|it| **it == Ok(Kind::Case)).count();
    println!(
        "{} blocks, of which {passed} cases ran and passed",
        outcomes.len()
    );
    assert!(passed >= 5, "only {passed} cases were found");
}

#[test]
fn a_wrong_block_of_each_kind_is_noticed() {
    let rows = [
        ("colour: red\n", "no kind"),
        (
            "command: [echo, a]\nsteps: [expect_text: b]\n",
            "got Some(1)",
        ),
        ("requires: x-none\nsteps: [expect_idle]\n", "got Some(3)"),
        ("clients: [gemini]\nsteps: [expect_idle]\n", "copy it"),
        ("live: { base_ulr: a }\nsteps: [expect_idle]\n", "base_ulr"),
        ("extends: gemini\nporgram: a\n", "porgram"),
        ("preset: ehco\n", "ehco"),
        ("questions: [{ question: a, anser: b }]\n", "anser"),
        ("version: 1.0.0\nfailures: { a: { stpe: 1 } }\n", "stpe"),
        ("jobs: { unlinted: {} }\n", "actionlint"),
        ("model:\n  - sya: a\n", "sya"),
        ("model:\n  tool_nmae: a\n", "tool_nmae"),
        ("- expect_txet: a\n", "expect_txet"),
        ("- name: a\n  steps: [reqeust: ping]\n", "reqeust"),
    ];
    each(&rows, |(text, cause)| {
        let problem = check(text).expect_err(text);
        assert!(problem.contains(cause), "{problem}");
    });
}

#[test]
fn no_block_escapes_by_its_language() {
    let doctests = include_str!("../../src/lib.rs");
    let mut problems = Vec::new();
    for page in pages() {
        for block in page.blocks {
            let problem = match block.language.as_str() {
                "rust" if !doctests.contains(&format!("/{}\"", page.name)) => {
                    "add this page to e2e/src/lib.rs"
                }
                "" | "yml" | "bash" | "shell" | "console" | "rs" => {
                    "mark it as yaml, sh, rust or text"
                }
                _ => continue,
            };
            problems.push(format!("{}: {problem}", block.place));
        }
    }
    assert_none(problems);
}
