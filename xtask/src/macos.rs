//! Clippy for macOS, on any machine. Nothing is linked, so it needs no SDK.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{self, root, succeed};

const TARGET: &str = "aarch64-apple-darwin";

/// One that conda-forge has with that target.
const RUST: &str = "1.96.0";

pub fn clippy() -> Result<()> {
    let mut clippy = Command::new("cargo");
    cargo::forget_own_package(&mut clippy);
    if !has_target()? {
        let path = env::var_os("PATH").unwrap_or_default();
        let bin = toolchain()?.join("bin");
        clippy
            .env("CARGO", bin.join("cargo"))
            .env(
                "PATH",
                env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?,
            )
            // It would look for conda's own compiler, to link build scripts.
            .env(
                format!(
                    "CARGO_TARGET_{}_UNKNOWN_LINUX_GNU_LINKER",
                    env::consts::ARCH.to_uppercase()
                ),
                "cc",
            );
    }
    // An override takes the place of ring's build script, which would compile C for the target.
    let no_c = format!("target.{TARGET}.{}.rustc-link-lib=[]", ring_links()?);
    succeed(
        clippy
            .args(["clippy", "--config", &no_c, "--target", TARGET])
            .args([
                "--workspace",
                "--all-targets",
                "--locked",
                "--",
                "-D",
                "warnings",
            ])
            .env("CARGO_TARGET_DIR", root().join("target/macos"))
            .current_dir(root()),
    )
}

fn has_target() -> Result<bool> {
    let output = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?;
    Ok(Path::new(String::from_utf8(output.stdout)?.trim()).is_dir())
}

fn toolchain() -> Result<PathBuf> {
    let place = root().join(format!("target/tools/rust-{RUST}"));
    if !place.join("lib/rustlib").join(TARGET).is_dir() {
        let host = format!("rust-std-{}-unknown-linux-gnu", env::consts::ARCH);
        succeed(
            Command::new("micromamba")
                .args([
                    "create",
                    "--quiet",
                    "--yes",
                    "--no-deps",
                    "--channel",
                    "conda-forge",
                    "--prefix",
                ])
                .arg(&place)
                .args(
                    ["rust", &host, &format!("rust-std-{TARGET}")].map(|it| format!("{it}={RUST}")),
                ),
        )
        .with_context(|| format!("this needs `rustup target add {TARGET}`, or micromamba"))?;
    }
    Ok(place)
}

/// The `links` of its manifest, which has its version in it.
fn ring_links() -> Result<String> {
    let lock = std::fs::read_to_string(root().join("Cargo.lock"))?;
    let version = (lock.split("name = \"ring\"\nversion = \"").nth(1))
        .and_then(|rest| rest.split('"').next())
        .context("Cargo.lock has no ring")?;
    Ok(format!("ring_core_{}_", version.replace('.', "_")))
}
