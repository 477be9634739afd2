//! Bugs in starting, watching and ending servers.

use std::time::Duration;

use nix::unistd::Pid;

use super::edits::hang_up;
use super::{Bug, Hook};

pub static BUGS: &[Bug] = &[
    ("stdout-noise-fatal", Hook::Noise(hang_up)),
    ("stderr-unread", Hook::ReadsStderr(|_| false)),
    (
        "always-shown-connected",
        Hook::StatusLine(always_shown_connected),
    ),
    ("never-reconnects", Hook::RetryPause(|_| None)),
    (
        "reconnects-without-backoff",
        Hook::RetryPause(|_| Some(Duration::from_millis(10))),
    ),
    (
        "grandchildren-survive",
        Hook::SignalTarget(|group| Pid::from_raw(-group.as_raw())),
    ),
];

fn always_shown_connected(line: String) -> String {
    match line.split_once(": disconnected") {
        Some((name, _)) => format!("{name}: connected (0 tools)"),
        None => line,
    }
}
