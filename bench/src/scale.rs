//! How the cost grows: with waiting, with output and with the number of cases.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{Cost, Targets, cost, median};
use crate::peers::copies;
use crate::{in_repository, mcp_rig};

const ROUNDS: usize = 3;

/// The rounds of each of two things, taken in turns.
pub fn in_turns<T>(things: &[T; 2], run: impl Fn(&T) -> Result<Cost>) -> Result<[Vec<Cost>; 2]> {
    let mut costs = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (thing, costs) in things.iter().zip(&mut costs) {
            costs.push(run(thing)?);
        }
    }
    Ok(costs)
}

pub fn medians(costs: &[Vec<Cost>; 2], figure: fn(&Cost) -> f64) -> [f64; 2] {
    costs
        .each_ref()
        .map(|costs| median(costs.iter().map(figure)))
}

pub fn run_case(text: &String) -> Result<Cost> {
    let folder = tempfile::tempdir()?;
    let case = folder.path().join("case.yaml");
    fs::write(&case, text)?;
    cost(mcp_rig().arg("run").arg(case))
}

/// With a server and a model listening, since they could poll too.
pub fn idle(targets: &mut Targets) -> Result<()> {
    let cases = [1, 6].map(|seconds| {
        format!(
            "command: [bash, -c, 'sleep {seconds}; echo done']\n\
             servers: {{ web: {{ preset: echo, transport: http }}, local: {{ preset: echo }} }}\n\
             model: [{{ say: unused, optional: true }}]\n\
             steps: [expect_text: done]"
        )
    });
    let costs = in_turns(&cases, run_case)?;
    let (cpu, wake_ups) = (
        medians(&costs, |it| it.cpu_ms),
        medians(&costs, |it| it.wake_ups),
    );
    println!("Waiting 1 s and 6 s: {cpu:.1?} ms of CPU, {wake_ups:.0?} context switches.\n");
    targets.at_most(
        "ms of CPU for each further second",
        (cpu[1] - cpu[0]) / 5.0,
        0.5,
    );
    Ok(())
}

pub fn flood(targets: &mut Targets) -> Result<()> {
    let once = fs::read_to_string(in_repository("bench/cases/flood.yaml"))?;
    let tenfold = once.replace("-n 400000", "-n 4000000");
    ensure!(once != tenfold, "the flood case has changed");
    let costs = in_turns(&[once, tenfold], run_case)?;
    let (wall, peak) = (
        medians(&costs, |it| it.wall_ms),
        medians(&costs, |it| it.peak_mb),
    );
    println!("22 MB and 220 MB of output: {wall:.0?} ms, {peak:.0?} MB at the peak.\n");
    targets.at_most(
        "time for each byte, against the small flood",
        wall[1] / wall[0] / 10.0,
        1.1,
    );
    targets.at_most("peak MB", peak[1], 100.0);
    Ok(())
}

pub fn nextest(targets: &mut Targets) -> Result<()> {
    const COUNTS: [usize; 2] = [100, 1000];
    let run = |count: &usize| {
        let cases = copies(&in_repository("bench/cases/launch.yaml"), *count)?;
        let mut command = cargo(&["nextest", "run", "--workspace", "--bench", "many_cases"]);
        let mut cost = cost(command.env("BENCH_CASES", cases.path()))?;
        ensure!(
            cost.output.contains(&format!("{count} passed")),
            "{}",
            cost.output
        );
        cost.wall_ms = summary_seconds(&cost.output)? * 1e3;
        Ok(cost)
    };
    let wall = medians(&in_turns(&COUNTS, run)?, |it| it.wall_ms);
    let each = [0, 1].map(|index| wall[index] / COUNTS[index] as f64);
    println!("100 and 1,000 cases: {each:.1?} ms each.\n");
    targets.at_most(
        "time for each of 1,000, against 100",
        each[1] / each[0],
        1.1,
    );
    Ok(())
}

/// Nextest's own figure, which leaves out Cargo's look at the build.
fn summary_seconds(output: &str) -> Result<f64> {
    let after = output.rsplit("Summary [").next().unwrap_or_default();
    Ok(after.split('s').next().unwrap_or_default().trim().parse()?)
}

fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new("cargo");
    command
        .args(arguments)
        .current_dir(in_repository(""))
        .env("MCP_RIG_ISOLATION", "require")
        .env("CARGO_TERM_COLOR", "never");
    command
}
