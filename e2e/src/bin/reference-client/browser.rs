//! Opens an address in the user's browser.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};
use tokio::process::{Child, Command};

pub fn open(url: &str) -> Result<Child> {
    let browser = std::env::var("BROWSER").context("BROWSER names no program")?;
    let (program, arguments) = match browser.split_once(' ') {
        Some(command_line) if !Path::new(&browser).exists() => command_line,
        _ => (browser.as_str(), ""),
    };
    Command::new(program)
        .args(arguments.split_whitespace())
        .arg(url)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .with_context(|| format!("cannot start {browser}"))
}
