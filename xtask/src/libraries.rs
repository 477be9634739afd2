//! The TypeScript and Python libraries in `packages`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::cargo::{self, root, succeed};
use crate::{clients, python};

/// Compiles the TypeScript into `lib`, and returns the package's folder.
pub fn compile_typescript() -> Result<PathBuf> {
    let package = root().join("packages/npm");
    clients::npm_install(&package)?;
    tsc(".")?;
    Ok(package)
}

fn tsc(project: &str) -> Result<()> {
    let package = root().join("packages/npm");
    let mut tsc = Command::new(package.join("node_modules/.bin/tsc"));
    succeed(tsc.args(["--project", project]).current_dir(package))
}

/// Lints them, checks their types, and tests them on this checkout's binary.
pub fn check() -> Result<()> {
    succeed(&mut cargo::command(&[
        "build",
        "--quiet",
        "--workspace",
        "--bin",
        "mcp-rig",
    ]))?;
    compile_typescript()?;
    tsc("test")?;
    let tools = python::tools("test-tools")?;
    for (folder, line) in [
        ("packages", "ruff check --no-cache"),
        ("packages", "ruff format --no-cache --check"),
        ("packages/python", "mypy --cache-dir=../../target/mypy"),
        ("packages", "pytest -q -p no:cacheprovider test_runners.py"),
    ] {
        let (tool, arguments) = line.split_once(' ').unwrap_or((line, ""));
        succeed(
            Command::new(tools.join(tool))
                .args(arguments.split(' '))
                .current_dir(root().join(folder))
                .env("MCP_RIG_BINARY", cargo::built("mcp-rig")?),
        )?;
    }
    Ok(())
}
