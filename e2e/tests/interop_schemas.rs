//! A real validator, ajv, judges files by the JSON Schemas as `mcp-rig validate` does.

#[allow(dead_code)]
#[path = "../../rig/tests/cli/support.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use support::{Desk, Ran};

fn mcp_rig() -> &'static Path {
    env!("CARGO_BIN_EXE_mcp-rig-for-tests").as_ref()
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The files that the schema refuses, with the reasons.
fn refused(schema: &Path, files: &[PathBuf]) -> BTreeMap<PathBuf, String> {
    let folder = in_repository("e2e/interop/schemas");
    assert!(
        folder.join("node_modules").is_dir(),
        "run `npm ci --ignore-scripts` in {}",
        folder.display()
    );
    let ran = Ran::from(
        Command::new("node")
            .arg(folder.join("validate.mjs"))
            .arg(schema)
            .args(files),
    );
    let verdicts: BTreeMap<PathBuf, Option<String>> =
        serde_json::from_str(&ran.exits(0).text).unwrap();
    assert_eq!(verdicts.len(), files.len());
    verdicts
        .into_iter()
        .filter_map(|(file, problem)| Some((file, problem?)))
        .collect()
}

fn schema(kind: &str) -> PathBuf {
    in_repository(&format!("schemas/{kind}.json"))
}

fn data_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|it| data_files(&it.unwrap().path()))
            .collect();
    }
    let is_data = path
        .extension()
        .is_some_and(|it| it == "yaml" || it == "yml" || it == "json");
    let name = path.file_name().unwrap().to_string_lossy();
    // A base is no whole case, and a schema cannot tell what `each` will put into a placeholder.
    let is_template =
        || name.starts_with('_') || fs::read_to_string(path).unwrap().contains(": \"{{each.");
    Vec::from_iter((is_data && !name.starts_with("refuse_") && !is_template()).then(|| path.into()))
}

#[test]
#[ignore = "needs Node: cargo xtask test installs it"]
fn the_files_of_this_repository_are_valid() {
    for (kind, places) in [
        (
            "case",
            "rig/suite rig/tests/acceptance e2e/cases e2e/outside/tests/cases bench/cases e2e/interop/mcp/everything.yaml",
        ),
        (
            "profile",
            "rig/profiles e2e/profiles e2e/outside/tests/shell.yaml",
        ),
        ("fixture", "servers/src/mcp/presets"),
    ] {
        let files: Vec<_> = places
            .split(' ')
            .flat_map(|it| data_files(&in_repository(it)))
            .collect();
        println!("{} of kind {kind}", files.len());
        assert!(files.len() > 5);
        let refused = refused(&schema(kind), &files);
        assert!(refused.is_empty(), "{refused:#?}");
    }
}

#[test]
#[ignore = "needs Node: cargo xtask test installs it"]
fn what_init_writes_is_valid_by_the_schema_that_it_points_to() {
    let desk = Desk::new();
    desk.mcp_rig(&["init", "--client", "my-agent", "--client", "mcp-hub"])
        .exits(0);
    let files = ["cases", "profiles"]
        .map(|it| data_files(&desk.path(it)))
        .concat();
    assert_eq!(files.len(), 4);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let pointer = text
            .lines()
            .next()
            .unwrap()
            .strip_prefix("# yaml-language-server: $schema=");
        let refused = refused(&file.with_file_name(pointer.unwrap()), &[file]);
        assert!(refused.is_empty(), "{refused:#?}");
    }
}

/// In each row, `<right|wrong>` makes a valid file and an invalid one.
const PAIRS: [(&str, &[&str]); 4] = [
    (
        "case",
        &[
            "<steps|stpes>: [expect_idle]",
            "<timeout|timout>: 5s\nsteps: [expect_idle]",
            "wait: <5s|5>\nsteps: [expect_idle]",
            "approval: <ask|aks>\nsteps: [expect_idle]",
            "terminal: { <cols|columns>: 80 }\nsteps: [expect_idle]",
            "terminal: { cols: <80|1> }\nsteps: [expect_idle]",
            "requires: { <env|evn>: KEY }\nsteps: [expect_idle]",
            "command: <[echo, 1]|echo>\nsteps: [expect_exit: 0]",
            "env: { PORT: <80|[80]> }\nsteps: [expect_idle]",
            "model: [<say|sya>: a]\nsteps: [expect_idle]",
            "servers: { a: { <preset|prest>: echo } }\nsteps: [expect_idle]",
            "steps: [<expect_idle|expect_idel>]",
            "steps: [<expect_text|expect_txet>: 404]",
            "steps: [expect_text: { text: a, <word|wrod>: true }]",
            "steps: [<type|tpye>: 5, expect_idle]",
            "steps: [prompt: { text: a, <confirm|confrim>: false }, expect_idle]",
            "steps: [expect_exit: { <signal|singal>: INT }]",
            "servers: { a: { preset: echo } }\nsteps: [expect_mcp: { method: a, after: { <method|mehtod>: b } }]",
            "servers: { a: { preset: echo } }\nsteps: [server: { name: a, <crash|carsh>: 1 }, expect_idle]",
            "servers: { a: { preset: echo } }\nsteps: [server: { <name|nmae>: a, crash: 1 }, expect_idle]",
            "front: <http|htp>\nsteps: [initialize]",
            "steps: [initialize, call_tool: { <name|nmae>: a }]",
            "steps: [initialize, call_tool: { tool: a, <arguments|args>: {} }]",
            "steps: [initialize, expect_reply: { path: result, <equals|equal>: null }]",
        ],
    ),
    (
        "profile",
        &[
            "extends: gemini\n<version|verison>: 1.5",
            "extends: gemini\nkeys: { <gap|gpa>: 1ms }",
            "extends: gemini\nfeatures: [<oauth|oath>, x-mine]",
            "extends: gemini\nactions: { quit: [<press|perss>: enter], deny: null }",
            "extends: gemini\nidle: { <hides|hide>: Thinking }",
            "extends: gemini\nmodel: { <tool_name|toolname>: '{server}_{tool}' }",
            "program: a\nfronts: [{ transport: http, <path|paht>: /mcp }]",
        ],
    ),
    (
        "fixture",
        &[
            "preset: <echo|ehco>",
            "preset: echo\nfaults: [{ method: ping, <delay|dealy>: 1s }]",
        ],
    ),
    (
        "evaluation",
        &[
            "questions: [{ question: a, <answer|anser>: 5 }]",
            "<questions|qestions>: [{ question: a, answer: b }]",
        ],
    ),
];

#[test]
#[ignore = "needs Node: cargo xtask test installs it"]
fn the_schemas_and_the_parser_refuse_the_same_mistakes() {
    for (kind, rows) in PAIRS {
        let desk = Desk::new();
        for (index, row) in rows.iter().enumerate() {
            let [before, right, wrong, after] = row.split(['<', '|', '>']).collect::<Vec<_>>()[..]
            else {
                panic!("{row}");
            };
            desk.write(
                &format!("right/{index}.yaml"),
                [before, right, after, "\n"].concat(),
            );
            desk.write(
                &format!("wrong/{index}.yaml"),
                [before, wrong, after, "\n"].concat(),
            );
        }
        let validate = |folder| desk.mcp_rig(&["validate", "--as", kind, folder]);
        validate("right").exits(0);
        validate("wrong")
            .exits(2)
            .says(&format!("{} invalid", rows.len()));

        let files = data_files(&desk.path(""));
        let refused = refused(&schema(kind), &files);
        for file in files {
            let (text, problem) = (fs::read_to_string(&file).unwrap(), refused.get(&file));
            assert_eq!(
                problem.is_some(),
                file.starts_with(desk.path("wrong")),
                "{text}{problem:?}"
            );
        }
    }
}
