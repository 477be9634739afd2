//! The wall time and the CPU time of this command.

use std::sync::LazyLock;
use std::time::Instant;

use super::pool::cores;
use crate::sandbox::close_nursery;

static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);

pub(crate) fn start_clock() {
    LazyLock::force(&BEGAN);
}

/// With the processes of the trials that have ended.
pub(super) fn so_far() -> String {
    close_nursery();
    let cpu = cpu_seconds(libc::RUSAGE_SELF) + cpu_seconds(libc::RUSAGE_CHILDREN);
    let (wall, cores) = (BEGAN.elapsed().as_secs_f64(), cores());
    let plural = if cores == 1 { "" } else { "s" };
    format!("{wall:.2}s wall, {cpu:.2}s CPU on {cores} core{plural}")
}

fn cpu_seconds(whose: libc::c_int) -> f64 {
    // SAFETY: all zeros is a valid `rusage`, and it outlives the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(whose, &mut usage);
        usage
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    seconds(usage.ru_utime) + seconds(usage.ru_stime)
}
