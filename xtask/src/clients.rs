//! Installing npm packages at the versions that their lock files pin.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::cargo::{root, succeed};

const PIN_FILES: [&str; 2] = ["package.json", "package-lock.json"];

fn folder() -> PathBuf {
    root().join("target/clients")
}

pub fn pinned() -> Result<Vec<String>> {
    folders_in(&root().join("e2e/clients"))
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

pub fn install(names: &[String]) -> Result<()> {
    let pinned = pinned()?;
    if let Some(name) = names.iter().find(|name| !pinned.contains(name)) {
        bail!(
            "`{name}` is not a pinned client; choose from {}",
            pinned.join(", ")
        );
    }
    for name in if names.is_empty() { &pinned } else { names } {
        let (pin, place) = (root().join("e2e/clients").join(name), folder().join(name));
        fs::create_dir_all(&place)?;
        for file in PIN_FILES {
            fs::copy(pin.join(file), place.join(file))?;
        }
        npm_install(&place)?;
        link(name, &executable(name, &pin, &place)?)?;
        println!("{name} is installed");
    }
    Ok(())
}

/// Does nothing if the lock file is the one that was installed.
pub fn npm_install(place: &Path) -> Result<()> {
    let lock = fs::read(place.join("package-lock.json"))?;
    let stamp = place.join("node_modules/.installed-lock.json");
    if fs::read(&stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    // Install scripts would start the clients, outside any sandbox. `npm ci` would refuse a lock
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

/// A client whose install script would have put its binary in place names it in the file `executable`.
fn executable(name: &str, pin: &Path, place: &Path) -> Result<PathBuf> {
    let os = if cfg!(target_os = "macos") {
        "darwin"
    } else {
        "linux"
    };
    let arch = if cfg!(target_arch = "aarch64") {
        "arm64"
    } else {
        "x64"
    };
    let within =
        fs::read_to_string(pin.join("executable")).unwrap_or_else(|_| format!(".bin/{name}"));
    let path = place
        .join("node_modules")
        .join(within.trim().replace("{platform}", &format!("{os}-{arch}")));
    if !path.is_file() {
        bail!("npm did not install {}", path.display());
    }
    Ok(path)
}

pub fn link(name: &str, executable: &Path) -> Result<()> {
    let bin = folder().join("bin");
    fs::create_dir_all(&bin)?;
    // Replaced in one step, since another run may be using it.
    let fresh = bin.join(format!(".{name}-{}", std::process::id()));
    std::os::unix::fs::symlink(executable, &fresh)?;
    Ok(fs::rename(fresh, bin.join(name))?)
}
