//! Holds the docs to the product: their examples work, their links lead somewhere, and what is
//! generated is up to date. `e2e/src/lib.rs` makes doctests of their Rust.

mod bindings;
mod commands;
mod examples;
mod generated;
mod guides;
mod links;
mod markdown;
mod options;
mod rules;
mod shell;
mod steps;
#[path = "../suite_files/mod.rs"]
mod suite_files;
#[allow(dead_code)]
#[path = "../../../rig/tests/cli/support.rs"]
mod support;

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use markdown::root;
use support::Desk;

fn mcp_rig() -> &'static Path {
    env!("CARGO_BIN_EXE_mcp-rig-for-tests").as_ref()
}

/// A folder with the reference client and gateway, also under the names that the docs make up.
fn reader_desk() -> Desk {
    let desk = Desk::new();
    let client = env!("CARGO_BIN_EXE_reference-client");
    let gateway = env!("CARGO_BIN_EXE_reference-gateway");
    fs::create_dir(desk.path("clients")).unwrap();
    for (name, program) in [
        ("reference-client", client),
        ("my-agent", client),
        ("my-client", client),
        ("reference-gateway", gateway),
        ("my-gateway", gateway),
    ] {
        symlink(program, desk.path("clients").join(name)).unwrap();
    }
    desk
}

/// `mcp-rig` at a [`reader_desk`].
fn reader_command(desk: &Desk, arguments: &[&str]) -> Command {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = [desk.path("clients")]
        .into_iter()
        .chain(env::split_paths(&path));
    let mut command = desk.command(arguments);
    command
        .env("PATH", env::join_paths(path).unwrap())
        .env("MCP_RIG_PROFILES", root().join("e2e/profiles"))
        .env_remove("MCP_RIG_LIVE");
    command
}

#[track_caller]
fn assert_none(problems: impl IntoIterator<Item = String>) {
    let problems: Vec<_> = problems.into_iter().collect();
    assert!(problems.is_empty(), "\n{}", problems.join("\n"));
}
