//! Running Cargo and what it builds.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is inside the workspace")
}

/// Callers pass `--workspace`, never `-p`: another set of features would rebuild the dependencies.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments).current_dir(root());
    forget_own_package(&mut command);
    command
}

/// For a package that is outside the workspace. It builds into a folder of its name under `target`.
pub fn of_package(folder: &str, verb: &str) -> Command {
    let mut command = command(&[verb]);
    command
        .current_dir(root().join(folder))
        .env("CARGO_TARGET_DIR", root().join("target").join(folder));
    command
}

/// `cargo run` sets these variables for xtask, and build scripts that watch them would run again.
pub fn forget_own_package(command: &mut Command) {
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
}

pub fn succeed(command: &mut Command) -> Result<()> {
    let words: Vec<_> = std::iter::once(command.get_program())
        .chain(command.get_args())
        .map(|it| it.to_string_lossy())
        .collect();
    let line = words.join(" ");
    let status = command
        .status()
        .with_context(|| format!("could not start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed with {status}");
    Ok(())
}

/// The freshly built binary, with the reference client and gateway among the pinned ones.
pub fn mcp_rig() -> Result<Command> {
    let references = ["reference-client", "reference-gateway"];
    let mut build = command(&["build", "--quiet", "--workspace", "--bin", "mcp-rig"]);
    succeed(build.args(references.iter().flat_map(|name| ["--bin", name])))?;
    for name in references {
        crate::clients::link(name, &built(name)?)?;
    }
    let mut rig = Command::new(built("mcp-rig")?);
    know_references(&mut rig);
    Ok(rig)
}

/// Cargo's configuration does not do this, so that tests know only the profiles that a user has.
pub fn know_references(command: &mut Command) {
    if std::env::var_os("MCP_RIG_PROFILES").is_none() {
        command.env("MCP_RIG_PROFILES", root().join("e2e/profiles"));
    }
}

pub fn built(binary: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(binary))
}

pub fn released_commit() -> Result<String> {
    Ok(std::fs::read_to_string(root().join("e2e/released/commit"))?
        .trim()
        .into())
}
