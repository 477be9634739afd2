//! Tools from PyPI.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{root, succeed};

/// The `bin` of a virtual environment, `target/NAME`, with just the packages of `packages/NAME.txt`.
pub fn tools(name: &str) -> Result<PathBuf> {
    let pins = root().join(format!("packages/{name}.txt"));
    let place = root().join("target").join(name);
    // Its scripts name their interpreter by its whole path, so a copy of it is no install.
    let wanted = format!("# {}\n{}", place.display(), fs::read_to_string(&pins)?);
    let (stamp, bin) = (place.join("installed.txt"), place.join("bin"));
    if bin.join("python").exists() && fs::read_to_string(&stamp).is_ok_and(|it| it == wanted) {
        return Ok(bin);
    }
    succeed(
        Command::new("python3")
            .args(["-m", "venv", "--clear"])
            .arg(&place),
    )
    .context("this needs Python 3.11 or later, with venv")?;
    succeed(
        Command::new(bin.join("pip"))
            .args(["install", "--quiet", "--disable-pip-version-check"])
            .args(["--no-deps", "--only-binary=:all:", "--requirement"])
            .arg(pins),
    )?;
    fs::write(stamp, wanted)?;
    Ok(bin)
}
