//! Cargo as a user runs it. All such builds share one target folder, so each dependency is built once.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("user")
}

/// Its home has the real one's registry and settings, and a `git` folder that a test may delete.
pub fn cargo(arguments: &[&str]) -> Command {
    let home = scratch().join("cargo-home");
    fs::create_dir_all(&home).unwrap();
    let real = std::env::var_os("CARGO_HOME").map_or_else(
        || std::env::home_dir().unwrap().join(".cargo"),
        PathBuf::from,
    );
    for name in ["registry", "config", "config.toml", ".package-cache"] {
        if real.join(name).exists() {
            // It fails only if the link is there already.
            let _ = std::os::unix::fs::symlink(real.join(name), home.join(name));
        }
    }
    let mut command = Command::new(env!("CARGO"));
    command
        .args(arguments)
        .env("CARGO_HOME", home)
        .env("CARGO_TARGET_DIR", scratch().join("target"))
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_PROFILE_DEV_DEBUG", "false");
    command
}

/// Its standard output.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}\n{out}{errors}");
    out.into()
}

/// Puts these paths into `folder` as they were in the last release.
#[allow(dead_code)]
pub fn extract_release(paths: &[&str], folder: &Path) {
    let release = include_str!("../../released/commit").trim();
    let script = r#"git -C .. archive "$@" | tar -x -C "$0""#;
    succeed(
        Command::new("bash")
            .args(["-o", "pipefail", "-c", script])
            .arg(folder)
            .arg(release)
            .args(paths),
    );
}
