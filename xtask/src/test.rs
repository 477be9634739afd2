//! `cargo xtask test`.

use anyhow::Result;

use crate::cargo::{self, succeed};
use crate::{clients, dist, libraries, macos, pins, semver};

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
    succeed(cargo::of_package("bench", "fmt").arg("--check"))?;
    succeed(cargo::of_package("bench", "clippy").args(["--all-targets", "--", "-D", "warnings"]))?;
    let interop = cargo::root().join("e2e/interop");
    for set in clients::folders_in(&interop)? {
        clients::npm_install(&interop.join(set))?;
    }
    ignored_tests("interop_*")?;
    libraries::check()?;
    if full { slow_checks() } else { Ok(()) }
}

fn slow_checks() -> Result<()> {
    macos::clippy()?;
    ignored_tests("cli")?;
    dist::run(false)?;
    ignored_tests("slow_*")?;
    ignored_tests("planted_bugs")?;
    ignored_tests("released")?;
    semver::check()?;
    clients::install(&[])?;
    ignored_tests("docs")?;
    succeed(&mut crate::e2e(None, &clients::pinned(pins::ALL)?))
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
