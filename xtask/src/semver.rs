//! Comparing the public APIs with those of the last release.

use std::process::Command;

use anyhow::Result;

use crate::cargo::{self, root, succeed};

const TOOL: &str = "cargo-semver-checks";
const VERSION: &str = "0.51.0";

pub fn check() -> Result<()> {
    let release = cargo::released_commit()?;
    let mut check = tool()?;
    cargo::forget_own_package(&mut check);
    check
        .current_dir(root())
        .args(["semver-checks", "--baseline-rev", &release]);
    // Whatever the version number says, no break is allowed.
    check.args(["--release-type", "minor"]);
    succeed(check.args(["--package", "mcp-rig", "--package", "mcp-rig-servers"]))
}

/// The one on PATH, or else one that is built into `target/tools`.
fn tool() -> Result<Command> {
    if Command::new(TOOL).arg("--version").output().is_ok() {
        return Ok(Command::new(TOOL));
    }
    let tools = root().join("target/tools");
    let install = ["install", "--locked", TOOL, "--version", VERSION, "--root"];
    succeed(cargo::command(&install).arg(&tools))?;
    Ok(Command::new(tools.join("bin").join(TOOL)))
}
