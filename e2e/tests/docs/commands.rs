//! The docs' command lines are ones that `mcp-rig` takes. `xtask/tests/docs.rs` checks those of xtask.

use clap::error::ErrorKind;

use crate::{assert_none, markdown, shell};

/// The arguments that reach `mcp-rig`, if any do.
fn arguments(words: &[String]) -> Option<Vec<&str>> {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    match words[..] {
        ["mcp-rig", ..] => Some(words[1..].into()),
        ["cargo", "xtask", "run" | "deflake" | "matrix", ..] => Some(words[2..].into()),
        _ => None,
    }
}

fn problem(arguments: &[&str]) -> Option<String> {
    let words = ["mcp-rig"].iter().chain(arguments);
    let error = mcp_rig::cli::command().try_get_matches_from(words).err()?;
    let is_answer = matches!(
        error.kind(),
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion
    );
    (!is_answer).then(|| error.to_string())
}

#[test]
fn every_command_line_is_accepted() {
    let (mut checked, mut problems) = (0, Vec::new());
    // The YAML is for the workflows.
    for block in markdown::blocks(&["sh", "yaml"]) {
        for arguments in shell::commands(&block.text)
            .iter()
            .filter_map(|it| arguments(it))
        {
            checked += 1;
            problems.extend(problem(&arguments).map(|it| format!("{}: {it}", block.place)));
        }
    }
    assert_none(problems);
    assert!(checked >= 15, "only {checked} command lines were found");
}

#[test]
fn wrong_command_lines_are_noticed() {
    for line in [
        "mcp-rig rnu a",
        "mcp-rig run",
        "cargo xtask run a --clinet b",
    ] {
        let words = shell::commands(line).remove(0);
        assert!(problem(&arguments(&words).unwrap()).is_some(), "{line}");
    }
}
