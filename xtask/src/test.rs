//! `cargo xtask test`.

use std::process::ExitCode;

use anyhow::Result;

use crate::cargo::{self, succeed};
use crate::clients;

/// The cases that must pass every one of their repeats on every client that they are for.
const STEADY_CASES: [&str; 4] = [
    "cyclic_schema",
    "clients::round_trip",
    "approval::approve",
    "approval::deny",
];

pub fn run(full: bool) -> Result<()> {
    let checks: [&[&str]; 4] = [
        &["fmt", "--all", "--check"],
        &["check", "--workspace", "--locked"],
        &[
            "clippy",
            "--workspace",
            "--all-targets",
            "--",
            "-D",
            "warnings",
        ],
        &["test", "--workspace"],
    ];
    for check in checks {
        succeed(cargo::command(check).env_remove("MCP_RIG_CLIENT"))?;
    }
    let interop = cargo::root().join("e2e/interop");
    for set in clients::folders_in(&interop)? {
        clients::npm_install(&interop.join(set))?;
    }
    ignored_tests("interop_*")?;
    if full { slow_checks() } else { Ok(()) }
}

fn slow_checks() -> Result<()> {
    ignored_tests("cli")?;
    ignored_tests("slow_*")?;
    clients::install(&[])?;
    let names = clients::pinned()?;
    succeed(&mut crate::e2e(None, &names))?;
    for case in STEADY_CASES {
        succeed(crate::deflake(case)?.args(names.iter().flat_map(|name| ["--client", name])))?;
    }
    Ok(())
}

fn ignored_tests(targets: &str) -> Result<()> {
    succeed(&mut cargo::command(&[
        "test",
        "--workspace",
        "--test",
        targets,
        "--",
        "--ignored",
    ]))
}

pub fn report(error: anyhow::Error) -> ExitCode {
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
