//! Checks this repository's workflows, and the one that the docs give users, with actionlint.

use std::fs;
use std::process::Command;

/// What actionlint has against the workflow.
fn problems(workflow: &str) -> Option<String> {
    let file = tempfile::NamedTempFile::with_suffix(".yml").unwrap();
    fs::write(&file, workflow).unwrap();
    let output = Command::new("actionlint")
        .arg(file.path())
        .output()
        .expect("this test needs `actionlint` on PATH; conda-forge and Homebrew have it");
    let said = [output.stdout, output.stderr].concat();
    (!output.status.success()).then(|| String::from_utf8_lossy(&said).into())
}

fn recipe() -> String {
    let page = fs::read_to_string("../docs/ci.md").unwrap();
    let mut blocks = page.split("```").filter_map(|it| it.strip_prefix("yaml"));
    blocks
        .find(|block| block.contains("\njobs:"))
        .unwrap()
        .into()
}

#[test]
#[ignore = "needs actionlint: cargo xtask test --full runs it"]
fn actionlint_accepts_the_workflows_and_the_recipe() {
    let files = fs::read_dir("../.github/workflows").unwrap();
    let mut workflows: Vec<_> = files
        .map(|it| fs::read_to_string(it.unwrap().path()).unwrap())
        .collect();
    assert!(!workflows.is_empty());
    workflows.push(recipe());
    for workflow in workflows {
        if let Some(problems) = problems(&workflow) {
            panic!("{problems}");
        }
        assert!(problems(&workflow.replace("runs-on:", "run-on:")).is_some());
    }
}

/// actionlint does not know our options.
#[test]
fn the_recipe_uses_only_options_that_exist() {
    let recipe = recipe().replace("\\\n", " ");
    let commands: Vec<_> = recipe
        .lines()
        .filter_map(|line| line.trim().strip_prefix("mcp-rig "))
        .collect();
    assert!(!commands.is_empty());
    for command in commands {
        let mut rig = Command::new(env!("CARGO_BIN_EXE_mcp-rig-for-tests"));
        let output = rig
            .args(command.split_whitespace())
            .arg("--help")
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
