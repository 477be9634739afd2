//! What the drivers share. Each gets a script as JSON and a count, plays the script that often, and
//! prints the milliseconds that one run took on average.

use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub const COLS: u16 = 120;
pub const ROWS: u16 = 40;
pub const WAIT_MS: u64 = 120_000;

/// The part of the case format that the benchmark's cases use.
#[derive(Deserialize, Serialize)]
pub struct Script {
    pub command: Vec<String>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    ExpectText(String),
    Press(Key),
    ExpectExit(i32),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Enter,
}

/// A driver's `main`.
pub fn drive(play: impl Fn(&Script) -> Result<()>) -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let script = serde_json::from_str(&arguments.next().context("no script")?)?;
    let runs: u32 = arguments.next().context("no count")?.parse()?;
    let began = Instant::now();
    for _ in 0..runs {
        play(&script)?;
    }
    println!("{}", (began.elapsed() / runs).as_secs_f64() * 1e3);
    Ok(())
}
