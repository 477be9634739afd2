//! The pinned clients and gateways under `target/clients`, and the npm packages of tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{root, succeed};
use crate::pins;

fn folder() -> PathBuf {
    root().join("target/clients")
}

/// `kinds` is one of those in [`pins`].
pub fn pinned(kinds: &[&str]) -> Result<Vec<String>> {
    Ok(pins::pins(&root().join("e2e"), kinds)?
        .into_keys()
        .collect())
}

pub fn folders_in(parent: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in
        fs::read_dir(parent).with_context(|| format!("could not read {}", parent.display()))?
    {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

/// Each name is a client's or a gateway's. With no name, all of both are installed.
pub fn install(names: &[String]) -> Result<()> {
    let mut rig = crate::cargo::mcp_rig()?;
    rig.arg("install").args(names);
    for kind in pins::ALL {
        rig.arg("--pins").arg(root().join("e2e").join(kind));
    }
    succeed(rig.env("MCP_RIG_CLIENTS_DIR", folder()))
}

/// Does nothing if the lock file is the one that was installed.
pub fn npm_install(place: &Path) -> Result<()> {
    let lock = fs::read(place.join("package-lock.json"))?;
    let stamp = place.join("node_modules/.installed-lock.json");
    if fs::read(&stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    // No package needs its install scripts. `npm ci` would refuse a lock
    // file that lacks another platform's optional package, whose version its parent pins anyway.
    let mut npm = Command::new("npm");
    npm.args([
        "install",
        "--no-save",
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--loglevel=error",
    ]);
    succeed(npm.current_dir(place)).context("installing needs Node.js 20 or later, with npm")?;
    Ok(fs::write(stamp, lock)?)
}

pub fn link(name: &str, executable: &Path) -> Result<()> {
    let bin = folder().join("bin");
    fs::create_dir_all(&bin)?;
    // Replaced in one step, since another run may be using it.
    let fresh = bin.join(format!(".{name}-{}", std::process::id()));
    std::os::unix::fs::symlink(executable, &fresh)?;
    Ok(fs::rename(fresh, bin.join(name))?)
}
