//! What a process costs, and how that stands against a target.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nix::sys::wait::{Id, WaitPidFlag, waitid};
use nix::unistd::Pid;

pub struct Cost {
    pub wall_ms: f64,
    /// Of this process alone, without its children.
    pub own_cpu_ms: f64,
    /// The rest are with its children.
    pub cpu_ms: f64,
    pub wake_ups: f64,
    pub peak_mb: f64,
    pub output: String,
}

/// Runs the command, which must succeed.
pub fn cost(command: &mut Command) -> Result<Cost> {
    cost_with_exit(command, 0)
}

pub fn cost_with_exit(command: &mut Command, code: i32) -> Result<Cost> {
    let (cost, status) = cost_of_any_exit(command)?;
    ensure!(
        status == code << 8,
        "{command:?} did not exit with {code}:\n{}",
        cost.output
    );
    Ok(cost)
}

/// With the raw wait status.
pub fn cost_of_any_exit(command: &mut Command) -> Result<(Cost, i32)> {
    let mut log = tempfile::tempfile()?;
    command
        .stdin(Stdio::null())
        .stdout(log.try_clone()?)
        .stderr(log.try_clone()?);
    let began = Instant::now();
    let child = command.spawn();
    let pid = child
        .with_context(|| format!("could not start {command:?}"))?
        .id() as i32;
    // Left unreaped for now, so that its own time can still be read.
    waitid(
        Id::Pid(Pid::from_raw(pid)),
        WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT,
    )?;
    let wall_ms = began.elapsed().as_secs_f64() * 1e3;
    let own_cpu_ms = own_cpu_ms(pid)?;

    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both places outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(pid, &mut status, 0, &mut usage);
        usage
    };
    let mut output = String::new();
    log.rewind()?;
    log.read_to_string(&mut output)?;
    let ms = |time: libc::timeval| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3;
    let cost = Cost {
        wall_ms,
        own_cpu_ms,
        cpu_ms: ms(usage.ru_utime) + ms(usage.ru_stime),
        wake_ups: usage.ru_nvcsw as f64,
        peak_mb: usage.ru_maxrss as f64 * 1024.0 / 1e6,
        output,
    };
    Ok((cost, status))
}

fn own_cpu_ms(pid: i32) -> Result<f64> {
    const MS_PER_TICK: f64 = 10.0;
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let (_, fields) = stat.rsplit_once(") ").context("an unreadable stat")?;
    let user_and_system = fields.split(' ').skip(11).take(2);
    let ticks: Result<f64, _> = user_and_system.map(str::parse::<f64>).sum();
    Ok(ticks? * MS_PER_TICK)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

#[derive(Default)]
pub struct Targets {
    pub any_missed: bool,
}

impl Targets {
    pub fn at_most(&mut self, what: &str, value: f64, limit: f64) {
        let met = value <= limit;
        self.any_missed |= !met;
        let verdict = if met { "met" } else { "MISSED" };
        println!("- {what}: {value:.2} (at most {limit}: {verdict})");
    }
}
