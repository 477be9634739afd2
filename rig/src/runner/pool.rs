//! Running jobs on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// Calls `job` with 0, 1, 2 and so on until it returns `None`. `finished` gets the results, on
/// this thread, as they come.
pub(crate) fn run_all<T: Send>(
    threads: usize,
    job: impl Fn(usize) -> Option<T> + Sync,
    finished: impl FnMut(T),
) {
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let (job, next) = (&job, &next);
            scope.spawn(move || {
                while let Some(result) = job(next.fetch_add(1, Ordering::Relaxed)) {
                    let _ = sender.send(result);
                }
            });
        }
        results.into_iter().for_each(finished);
    });
}
