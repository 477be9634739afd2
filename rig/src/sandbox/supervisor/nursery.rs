//! The process that supervisors are forked from. Loading this program takes as long as a small case, so it is done once.

use std::ffi::OsString;
use std::io::{self, PipeReader};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};

use mcp_rig_servers::helper_process;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::wait::{WaitPidFlag, WaitStatus, wait, waitpid};
use nix::unistd::{ForkResult, dup2_stdin, dup2_stdout, fork};

use super::Control;
use super::protocol::{self, uninterrupted};

pub(super) const ROLE: &str = "supervisor";

static CURRENT: Mutex<Option<Arc<Nursery>>> = Mutex::new(None);

/// It ends after its last supervisor, once this is dropped or the rig has ended.
#[derive(Debug)]
pub(super) struct Nursery {
    process: Child,
    orders: UnixStream,
}

/// A supervisor that no case has used yet. It ends when `control` closes.
pub(crate) struct Idle {
    pub(super) control: Control,
    pub(super) notices: PipeReader,
    // Last, since dropping it may wait for the supervisor.
    pub(super) nursery: Arc<Nursery>,
}

impl Idle {
    /// Somebody may have killed it while it waited. Until it is used, it sends no notice.
    pub(crate) fn is_alive(&self) -> bool {
        let mut closed = [PollFd::new(self.notices.as_fd(), PollFlags::POLLIN)];
        poll(&mut closed, PollTimeout::ZERO) == Ok(0)
    }
}

/// Does not wait for the new process. If there is none, its `control` is closed.
pub(super) fn fork_supervisor() -> io::Result<Idle> {
    let (control, theirs) = UnixStream::pair()?;
    let (notices, writer) = io::pipe()?;
    let order = |nursery: Arc<Nursery>| {
        let streams = [theirs.as_raw_fd(), writer.as_raw_fd()];
        protocol::send(&nursery.orders, &(), &streams).map(|()| nursery)
    };
    let mut current = CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
    let nursery = match current.clone().map(order) {
        Some(Ok(nursery)) => nursery,
        // Somebody may have killed the last one.
        _ => order(Nursery::start()?.into())?,
    };
    *current = Some(Arc::clone(&nursery));
    Ok(Idle {
        control: Control(control.into()),
        notices,
        nursery,
    })
}

/// The system then adds the CPU time of all cases to this process's. A later case starts a new one.
pub(crate) fn close_nursery() {
    let last = (CURRENT.lock().unwrap_or_else(PoisonError::into_inner)).take();
    drop(last);
}

impl Nursery {
    fn start() -> io::Result<Self> {
        let (orders, theirs) = UnixStream::pair()?;
        let (program, args) = helper_process::command(ROLE)?;
        let process = Command::new(program)
            .args(args)
            .env_clear()
            .envs(loader_environment())
            // Or portable-pty reads the user database for each launch.
            .env("SHELL", "/bin/sh")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Ctrl+C must not kill a supervisor before it has cleaned up.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, orders })
    }
}

impl Drop for Nursery {
    fn drop(&mut self) {
        let _ = self.orders.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// What this executable may need in order to be loaded at all.
fn loader_environment() -> impl Iterator<Item = (&'static str, OsString)> {
    ["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"]
        .into_iter()
        .filter_map(|name| Some((name, std::env::var_os(name)?)))
}

/// It learns nothing of any case, so each supervisor starts alike.
pub(super) fn main(_: Vec<OsString>) -> i32 {
    let Ok(orders) = io::stdin().as_fd().try_clone_to_owned() else {
        return 1;
    };
    let orders = UnixStream::from(orders);
    while let Ok(((), streams)) = protocol::receive(&orders) {
        // SAFETY: there is one thread, so the child may do anything.
        if let Ok(ForkResult::Child) = unsafe { fork() } {
            drop(orders);
            return become_supervisor(streams).unwrap_or(1);
        }
        drop(streams);
        while waitpid(None, Some(WaitPidFlag::WNOHANG)).is_ok_and(|it| it != WaitStatus::StillAlive)
        {
        }
    }
    while uninterrupted(wait).is_ok() {}
    0
}

fn become_supervisor(streams: Vec<OwnedFd>) -> Option<i32> {
    let [control, notices] = <[OwnedFd; 2]>::try_from(streams).ok()?;
    dup2_stdin(&control).and(dup2_stdout(notices)).ok()?;
    Some(super::process::main(&control.into()))
}
