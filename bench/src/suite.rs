//! How well the built-in suite fills the cores, with default options and no durations from an earlier run.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::mcp_rig;
use crate::measure::{Cost, Targets, cost_of_any_exit};

struct Run {
    cost: Cost,
    /// Each trial's name with its verdict.
    verdicts: BTreeSet<String>,
    longest_seconds: f64,
}

pub fn suite(targets: &mut Targets) -> Result<()> {
    let reference = check("reference", &[])?;
    judge(targets, "reference", &reference)?;
    let serial = check("reference", &["-j1"])?;
    let differing: Vec<_> = reference.verdicts.difference(&serial.verdicts).collect();
    let seconds = serial.cost.wall_ms / 1e3;
    targets.at_most(
        &format!("verdicts that differ with `-j 1`, which took {seconds:.0} s {differing:?}"),
        differing.len() as f64,
        0.0,
    );
    judge(targets, "claude", &check("claude", &[])?)
}

fn judge(targets: &mut Targets, client: &str, run: &Run) -> Result<()> {
    let cores = std::thread::available_parallelism()?.get();
    let (wall, cpu) = (run.cost.wall_ms / 1e3, run.cost.cpu_ms / 1e3);
    println!(
        "{client}: {}. The longest trial took {:.1} s.",
        run.cost
            .output
            .lines()
            .find(|it| it.contains(" passed, "))
            .unwrap_or_default(),
        run.longest_seconds
    );
    targets.at_most(
        &format!("{client}: {wall:.1} s, in times {cpu:.1} s of CPU over {cores} cores"),
        wall / (cpu / cores as f64),
        1.15,
    );
    Ok(())
}

fn check(client: &str, options: &[&str]) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let report = folder.path().join("results.json");
    let mut command = mcp_rig();
    command
        .args(["check", "--client", client])
        .args(options)
        .arg("--json")
        .arg(&report)
        .env("MCP_RIG_OUT", folder.path())
        .env("MCP_RIG_CACHE", folder.path());
    let (cost, _) = cost_of_any_exit(&mut command)?;
    let report = std::fs::read(report).with_context(|| cost.output.clone())?;
    let report: Value = serde_json::from_slice(&report)?;
    let trials = report["trials"].as_array().context("no trials")?;
    let verdict = |it: &Value| format!("{} {}", it["name"], it["status"]);
    let seconds = trials.iter().filter_map(|it| it["seconds"].as_f64());
    Ok(Run {
        cost,
        verdicts: trials.iter().map(verdict).collect(),
        longest_seconds: seconds.reduce(f64::max).context("no trial has a time")?,
    })
}
