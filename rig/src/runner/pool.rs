//! Running jobs on several threads.

mod room;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use self::room::Room;
use crate::sandbox::working_ahead;

/// No event says that a core has become idle. One look could fall between two processes that wake each other.
const BETWEEN_LOOKS: Duration = Duration::from_millis(4);
const IDLE_LOOKS: usize = 2;

/// How many jobs run at once.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Jobs {
    Exactly(usize),
    /// One for each core, and more while those only wait.
    FillingTheCores,
}

impl From<usize> for Jobs {
    fn from(count: usize) -> Self {
        Self::Exactly(count)
    }
}

impl Jobs {
    /// For a run that has only so many.
    pub(crate) fn min(self, total: usize) -> Self {
        match self {
            Self::Exactly(count) => Self::Exactly(count.min(total)),
            Self::FillingTheCores if total <= cores() => Self::Exactly(total),
            Self::FillingTheCores => self,
        }
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Calls `job` with 0, 1, 2 and so on until it returns `None`. `finished` gets the results, on
/// this thread, as they come.
pub(crate) fn run_all<T: Send>(
    jobs: impl Into<Jobs>,
    job: impl Fn(usize) -> Option<T> + Sync,
    finished: impl FnMut(T),
) {
    let (threads, room) = match jobs.into() {
        Jobs::Exactly(count) => (count, None),
        Jobs::FillingTheCores => (cores(), Room::measure(cores())),
    };
    working_ahead(|| run_on(threads, room, job, finished));
}

/// Further threads work for as long as there is `room`.
fn run_on<T: Send>(
    threads: usize,
    room: Option<Room>,
    job: impl Fn(usize) -> Option<T> + Sync,
    finished: impl FnMut(T),
) {
    let (next, is_over) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let run_next = &|sender: &mpsc::Sender<T>| {
        let result = job(next.fetch_add(1, Ordering::Relaxed));
        is_over.fetch_or(result.is_none(), Ordering::Relaxed);
        result.is_some_and(|result| sender.send(result).is_ok())
    };
    let (sender, results) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in vec![sender.clone(); threads] {
            scope.spawn(move || while run_next(&sender) {});
        }
        if let Some(room) = &room {
            let sender = sender.clone();
            scope.spawn(move || {
                let mut extras: Vec<std::thread::ScopedJoinHandle<()>> = Vec::new();
                let mut idle_looks = 0;
                while !is_over.load(Ordering::Relaxed) {
                    std::thread::sleep(BETWEEN_LOOKS);
                    extras.retain(|extra| !extra.is_finished());
                    let fits = threads + extras.len() < room.most_jobs && room.is_left();
                    idle_looks = if fits { idle_looks + 1 } else { 0 };
                    if idle_looks == IDLE_LOOKS {
                        idle_looks = 0;
                        let sender = sender.clone();
                        let work = move || while run_next(&sender) && room.is_left() {};
                        extras.push(scope.spawn(work));
                    }
                }
            });
        }
        drop(sender);
        results.into_iter().for_each(finished);
    });
}
