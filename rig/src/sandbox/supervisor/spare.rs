//! Starting supervisor processes. Loading one takes as long as a small case, so in a process that
//! runs several cases the next one loads meanwhile. It ends when its socket closes, with this process.

use std::ffi::OsString;
use std::io::{self, PipeReader};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use mcp_rig_servers::helper_process;

/// A supervisor that waits for its first request.
pub(super) struct Idle {
    pub process: Child,
    pub control: UnixStream,
    pub notices: PipeReader,
}

pub(super) fn take() -> io::Result<Idle> {
    static SPARE: Mutex<Option<Idle>> = Mutex::new(None);
    static HAS_TAKEN: AtomicBool = AtomicBool::new(false);
    let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
    let alive = spare
        .take()
        .and_then(|mut idle| matches!(idle.process.try_wait(), Ok(None)).then_some(idle));
    let taken = alive.map_or_else(start, Ok)?;
    if HAS_TAKEN.swap(true, Ordering::Relaxed) {
        *spare = start().ok();
    }
    Ok(taken)
}

fn start() -> io::Result<Idle> {
    let (control, theirs) = UnixStream::pair()?;
    let (notices, writer) = io::pipe()?;
    let (program, args) = helper_process::command(super::ROLE)?;
    let process = Command::new(program)
        .args(args)
        .env_clear()
        .envs(loader_environment())
        .stdin(OwnedFd::from(theirs))
        .stdout(writer)
        .stderr(Stdio::null())
        // Ctrl+C must not kill it before it has cleaned up.
        .process_group(0)
        .spawn()?;
    Ok(Idle {
        process,
        control,
        notices,
    })
}

/// What this executable may need in order to be loaded at all.
fn loader_environment() -> impl Iterator<Item = (&'static str, OsString)> {
    ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"]
        .into_iter()
        .filter_map(|name| Some((name, std::env::var_os(name)?)))
}
