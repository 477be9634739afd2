//! Auxiliary processes are the current executable, caught before `main` by a marker argument.
//!
//! So a test binary needs nothing else installed. The marker is not an environment variable,
//! because some clients strip the environment of their servers.

use std::ffi::OsString;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::OnceLock;

const MARKER: &str = "--mcp-rig-helper";

/// The program and first arguments that start the helper `role`.
pub fn command(role: &str) -> io::Result<(PathBuf, Vec<String>)> {
    // Asked once: after a rebuild has replaced the file, the system no longer gives its path.
    static EXECUTABLE: OnceLock<PathBuf> = OnceLock::new();
    let executable = EXECUTABLE
        .get()
        .cloned()
        .map_or_else(std::env::current_exe, Ok)?;
    Ok((
        EXECUTABLE.get_or_init(|| executable).clone(),
        vec![MARKER.into(), role.into()],
    ))
}

/// Call this from a constructor. If the process was started as the helper `role`, it runs `main`
/// on the remaining arguments and exits with its code; otherwise it returns.
pub fn intercept(role: &str, main: fn(Vec<OsString>) -> i32) {
    let mut arguments = arguments().into_iter().skip(1);
    if arguments.next().is_some_and(|first| first == MARKER)
        && arguments.next().is_some_and(|second| second == role)
    {
        // SAFETY: no handler is installed; this repeats what Rust's runtime does before `main`.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
        std::process::exit(main(arguments.collect()));
    }
}

fn arguments() -> Vec<OsString> {
    let known: Vec<_> = std::env::args_os().collect();
    if !known.is_empty() {
        return known;
    }
    // With musl, std learns the arguments only in `main`.
    let line = std::fs::read("/proc/self/cmdline").unwrap_or_default();
    line.strip_suffix(&[0])
        .unwrap_or(&line)
        .split(|byte| *byte == 0)
        .map(|argument| OsString::from_vec(argument.to_vec()))
        .collect()
}
