//! The docs name only tasks and options that exist.

#[allow(dead_code)]
#[path = "../../e2e/tests/docs/markdown.rs"]
mod markdown;
#[path = "../../e2e/tests/docs/shell.rs"]
mod shell;

use std::process::Command;

/// These hand their options to `mcp-rig`, and `e2e/tests/docs` checks them there.
const PASSING_ON: [&str; 3] = ["run", "deflake", "matrix"];

/// It asks with `help TASK`, since some tasks would take `--help` for an argument, and start.
fn help(task: &[String]) -> Option<String> {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .arg("help")
        .args(task)
        .output()
        .unwrap();
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into())
}

fn is_known(arguments: &[String]) -> bool {
    let mut helps = (1..=arguments.len()).map(|depth| help(&arguments[..depth]));
    let is_group = |help: &Option<String>| help.as_ref().is_some_and(|it| it.contains("<COMMAND>"));
    let Some(help) = helps.find(|help| !is_group(help)).flatten() else {
        return false;
    };
    let mut options = arguments.iter().filter(|word| word.starts_with("--"));
    PASSING_ON.contains(&arguments[0].as_str())
        || options.all(|option| {
            help.split_whitespace()
                .any(|word| Some(word) == option.split('=').next())
        })
}

fn tasks(script: &str) -> Vec<Vec<String>> {
    let commands = shell::commands(script).into_iter();
    let tasks = commands.filter(|words| words.len() > 2 && words[..2] == ["cargo", "xtask"]);
    tasks.map(|words| words[2..].into()).collect()
}

#[test]
fn every_task_in_the_docs_exists_with_its_options() {
    let mut checked = 0;
    for block in markdown::blocks(&["sh"]) {
        for task in tasks(&block.text) {
            assert!(
                is_known(&task),
                "{}: xtask does not take {task:?}",
                block.place
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn wrong_tasks_and_options_are_noticed() {
    let is_known = |line| is_known(&tasks(&format!("cargo xtask {line}"))[0]);
    assert!(is_known("clients install codex") && is_known("e2e a --client b"));
    for line in ["tset", "test --ful", "clients", "clients remove"] {
        assert!(!is_known(line), "{line}");
    }
}
