//! Bugs in starting, watching and ending servers.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures::{FutureExt, future};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use serde_json::{Value, json};

use super::edits::hang_up;
use super::{Bug, Hook};

pub static BUGS: &[Bug] = &[
    ("stdout-noise-fatal", Hook::Noise(hang_up)),
    (
        "noise-joins-next-line",
        Hook::LineRead(noise_joins_next_line),
    ),
    (
        "bytes-decoded-singly",
        Hook::LineRead(|line, _| line.into_iter().map(char::from).collect::<String>().into()),
    ),
    (
        "last-line-of-a-read",
        Hook::LineRead(|line, rest| {
            if rest.contains(&b'\n') {
                Vec::new()
            } else {
                line
            }
        }),
    ),
    ("long-reply-emptied", Hook::LineRead(long_reply_emptied)),
    (
        "wide-characters-cut",
        Hook::LineWritten(|line| line.replace(|it| it > '\u{ffff}', "\u{fffd}")),
    ),
    ("stderr-unread", Hook::ReadsStderr(|_, _| false)),
    (
        "stderr-read-once",
        Hook::ReadsStderr(|_, so_far| so_far.is_empty()),
    ),
    ("stderr-fatal", Hook::Stderr(hang_up)),
    (
        "setup-timeout-shared-out",
        Hook::SetupTimeout(|limit| limit / 20),
    ),
    (
        "failed-server-shifts-tools",
        Hook::ToolLists(|lists| {
            lists
                .into_iter()
                .filter(|tools| !tools.is_empty())
                .collect()
        }),
    ),
    (
        "failure-becomes-empty-result",
        Hook::Call(|call| {
            call.map(|outcome| outcome.or(Ok(json!({"content": []}))))
                .boxed()
        }),
    ),
    (
        "status-never-updated",
        Hook::StatusLine(status_never_updated),
    ),
    ("one-status-for-all", Hook::StatusLine(one_status_for_all)),
    (
        "retry-pause-in-seconds",
        Hook::RetryPause(|pause| pause.map(|pause| pause * 1000)),
    ),
    (
        "terminated-at-once",
        Hook::Grace(|grace, next| no_grace_before(Signal::SIGTERM, grace, next)),
    ),
    (
        "killed-at-once",
        Hook::Grace(|grace, next| no_grace_before(Signal::SIGKILL, grace, next)),
    ),
    (
        "shutdown-not-awaited",
        Hook::Shutdown(|_| future::ready(()).boxed()),
    ),
    (
        "shutdown-waits-before-telling",
        Hook::Shutdown(|stopping| future::pending::<()>().then(|()| stopping).boxed()),
    ),
    (
        "quit-exits-as-interrupted",
        Hook::Shutdown(|stopping| stopping.map(|()| std::process::exit(130)).boxed()),
    ),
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

fn status_never_updated(line: String) -> String {
    static FIRST: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let name = line.split(':').take(1).collect();
    let mut first = FIRST.lock().expect("no holder panics");
    first.entry(name).or_insert(line).clone()
}

fn one_status_for_all(line: String) -> String {
    static ANY_FAILED: AtomicBool = AtomicBool::new(false);
    match ANY_FAILED.fetch_or(line.contains(": disconnected"), Ordering::Relaxed) {
        true => line.replace(": connected", ": disconnected"),
        false => line,
    }
}

fn noise_joins_next_line(line: Vec<u8>, _: &[u8]) -> Vec<u8> {
    static FOLLOWS_NOISE: AtomicBool = AtomicBool::new(false);
    match FOLLOWS_NOISE.swap(!line.starts_with(b"{"), Ordering::Relaxed) {
        true => Vec::new(),
        false => line,
    }
}

fn long_reply_emptied(line: Vec<u8>, _: &[u8]) -> Vec<u8> {
    if line.len() < 8 << 20 {
        return line;
    }
    let mut message: Value = serde_json::from_slice(&line).unwrap_or_default();
    message["result"] = json!({"content": []});
    message.to_string().into()
}

fn no_grace_before(signal: Signal, grace: Duration, next: Signal) -> Duration {
    if next == signal {
        Duration::ZERO
    } else {
        grace
    }
}
