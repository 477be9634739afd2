//! Running trials on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::trial::{Outcome, RunOptions, Trial};

/// Runs the trials in turn, `rounds` times over. `finished` gets each trial's index and outcome,
/// on this thread, as they come.
pub(super) fn run_all(
    trials: &[Trial],
    rounds: usize,
    jobs: usize,
    options: &RunOptions,
    mut finished: impl FnMut(usize, Outcome),
) {
    let total = trials.len().saturating_mul(rounds);
    let next = AtomicUsize::new(0);
    let (sender, outcomes) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in vec![sender; jobs.min(total)] {
            let next = &next;
            scope.spawn(move || {
                while let turn = next.fetch_add(1, Ordering::Relaxed)
                    && turn < total
                {
                    let index = turn % trials.len();
                    let _ = sender.send((index, trials[index].run(options)));
                }
            });
        }
        for (index, outcome) in outcomes {
            finished(index, outcome);
        }
    });
}
