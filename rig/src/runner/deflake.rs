//! Repeating trials, without retries, to find out how often and where they fail.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::pool::run_all;
use super::report::{Summary, say};
use super::tally::Tally;
use super::trial::{Attempt, RunOptions, Trial, Verdict};

pub(crate) struct Repeats {
    /// Of each trial. Without it, only the budget ends the runs.
    pub runs: Option<usize>,
    /// No round begins after it.
    pub budget: Option<Duration>,
    pub fail_fast: bool,
    /// With stress, the first round's seed. Each later round takes the next number.
    pub seed: Option<u64>,
}

/// Returns the exit code and the findings as JSON.
pub(crate) fn deflake(
    trials: &[Trial],
    repeats: &Repeats,
    jobs: usize,
    options: &RunOptions,
) -> (u8, Value) {
    let (skipped, trials): (Vec<_>, Vec<_>) = trials.iter().partition(|trial| trial.skip.is_some());
    let total = repeats.runs.map(|runs| runs.saturating_mul(trials.len()));
    let progress = progress_bar(total);
    let mut tallies: Vec<_> = trials.iter().map(|_| Tally::default()).collect();
    let mut summary = Summary::default();
    for trial in skipped {
        summary.add(&trial.run(options, Attempt::default()));
        say(format!(
            "{}: skipped, {}",
            trial.name,
            trial.skip.as_deref().unwrap_or_default()
        ));
    }
    if let Some(seed) = repeats.seed {
        say(format!("stress: CPU load, and jitter from seed {seed}"));
    }

    let (began, stopped) = (Instant::now(), AtomicBool::new(false));
    let has_sample: Vec<_> = trials.iter().map(|_| AtomicBool::new(false)).collect();
    let job = |turn: usize| {
        let (round, index) = (turn.checked_div(trials.len())?, turn % trials.len());
        let out_of_time = round > 0
            && repeats
                .budget
                .is_some_and(|budget| began.elapsed() > budget);
        if total.is_some_and(|total| turn >= total)
            || out_of_time
            || stopped.load(Ordering::Relaxed)
        {
            return None;
        }
        let seed = repeats.seed.map(|seed| seed.wrapping_add(round as u64));
        let outcome = trials[index].run(
            options,
            Attempt {
                seed,
                has_sample: Some(&has_sample[index]),
            },
        );
        if repeats.fail_fast
            && matches!(
                outcome.verdict,
                Verdict::Failed(_) | Verdict::ListIsStale { .. }
            )
        {
            stopped.store(true, Ordering::Relaxed);
        }
        Some((index, seed, outcome))
    };
    with_load(repeats.seed.is_some(), || {
        run_all(
            jobs.min(total.unwrap_or(jobs)),
            job,
            |(index, seed, outcome)| {
                summary.add(&outcome);
                tallies[index].add(outcome, seed);
                progress.set_message(format!("{} failed", summary.failed));
                progress.inc(1);
            },
        );
    });
    progress.finish_and_clear();

    for (trial, tally) in trials.iter().zip(&mut tallies) {
        if !options.keep_passed {
            tally.discard_needless_sample();
        }
        tally.report_failures(&trial.name);
    }
    for (trial, tally) in trials.iter().zip(&tallies) {
        say(format!("{}: {tally}", trial.name));
    }
    let findings: Vec<_> = trials
        .iter()
        .zip(&tallies)
        .map(|(trial, tally)| tally.json(&trial.name))
        .collect();
    (summary.close(), json!({ "format": 1, "trials": findings }))
}

fn progress_bar(total: Option<usize>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total as u64),
            "{wide_bar} {pos}/{len} runs, {msg}",
        ),
        None => (ProgressBar::no_length(), "{elapsed}, {pos} runs, {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("a valid template"))
}

/// Keeps every core busy meanwhile, if `wanted`.
fn with_load(wanted: bool, work: impl FnOnce()) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // Each thread spins until this is dropped, which a panic does too.
    let running = std::sync::Arc::new(());
    for _ in 0..if wanted { cores } else { 0 } {
        let running = std::sync::Arc::downgrade(&running);
        std::thread::spawn(move || {
            while running.strong_count() > 0 {
                std::hint::spin_loop();
            }
        });
    }
    work();
}
