//! Installing clients and gateways, from npm and PyPI, at the versions that their lock files pin.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::cargo::{root, succeed};
use crate::pins;

const PIN_FILES: [&str; 2] = ["package.json", "package-lock.json"];

const PYTHON_PINS: &str = "requirements.txt";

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
    let pins = pins::pins(&root().join("e2e"), pins::ALL)?;
    if let Some(name) = names.iter().find(|name| !pins.contains_key(*name)) {
        let known: Vec<_> = pins.into_keys().collect();
        bail!(
            "`{name}` is not a pinned client or gateway; choose from {}",
            known.join(", ")
        );
    }
    for (name, pin) in pins
        .iter()
        .filter(|(name, _)| names.is_empty() || names.contains(name))
    {
        let place = folder().join(name);
        fs::create_dir_all(&place)?;
        if pin.join(PYTHON_PINS).exists() {
            pip_install(&pin.join(PYTHON_PINS), &place)?;
            link(name, &place.join("bin").join(name))?;
        } else {
            for file in PIN_FILES {
                fs::copy(pin.join(file), place.join(file))?;
            }
            npm_install(&place)?;
            let executable = executable(name, pin, &place)?;
            let program = executable.file_name().unwrap_or_default();
            link(&program.to_string_lossy(), &executable)?;
        }
        println!("{name} is installed");
    }
    Ok(())
}

/// Makes `place` a virtual environment with exactly these packages, unless it is that already.
fn pip_install(pins: &Path, place: &Path) -> Result<()> {
    // Its scripts name their interpreter by its whole path, so a copy of it is no install.
    let wanted = format!(
        "# {}\n{}",
        place.canonicalize()?.display(),
        fs::read_to_string(pins)?
    );
    let (stamp, python) = (place.join("installed.txt"), place.join("bin/python"));
    if python.exists() && fs::read_to_string(&stamp).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    succeed(
        Command::new("python3")
            .args(["-m", "venv", "--clear"])
            .arg(place),
    )
    .context("installing needs Python 3.11 or later, with venv")?;
    let pip = || {
        let mut pip = Command::new(&python);
        pip.args(["-m", "pip", "--quiet", "--disable-pip-version-check"]);
        pip
    };
    // Building from source would run a package's code, outside any sandbox.
    succeed(
        pip()
            .args(["install", "--no-deps", "--only-binary=:all:", "-r"])
            .arg(pins),
    )?;
    succeed(pip().arg("check")).context("the pins lack a package that this Python needs")?;
    Ok(fs::write(stamp, wanted)?)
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

/// A pin's file `executable` names a binary that has another name, or that an install script would have put in place.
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
