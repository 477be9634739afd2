//! One supervisor process per case enters the namespaces, starts the client and outlives it.
//!
//! The rig has threads and no privileges, so it cannot enter them itself. It asks the supervisor
//! for sockets and for the terminal, and gets them as descriptors. When the rig's end of the
//! control socket closes, for whatever reason, the supervisor ends every process of the case.

#[cfg(target_os = "linux")]
mod confined;
mod guard;
#[cfg(target_os = "linux")]
mod namespaces;
mod process;
mod protocol;
mod spare;
mod tree;

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Arc, Mutex, PoisonError};

use mcp_rig_servers::{Network, helper_process};
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::net::unix::pipe;

pub(crate) use self::guard::guarded_programs_end;
pub(crate) use self::protocol::{Launch, Notice};
use self::protocol::{Reply, Request};
use self::spare::Idle;
use super::{Isolation, IsolationPolicy};
use crate::error::{Error, OrSetup, Result};

const ROLE: &str = "supervisor";

#[ctor::ctor(unsafe)]
fn become_supervisor_if_asked() {
    helper_process::intercept(ROLE, process::main);
    helper_process::intercept(guard::ROLE, guard::main);
    #[cfg(target_os = "linux")]
    helper_process::intercept(confined::ROLE, confined::main);
}

/// The words before a command that isolate it as a case is, and end its whole tree with the case.
pub(crate) fn confinement(root: &Path, isolation: &Isolation) -> Result<Vec<String>> {
    match isolation {
        #[cfg(target_os = "linux")]
        Isolation::Full | Isolation::HostNetwork => {
            confined::wrapper(root, *isolation == Isolation::HostNetwork)
                .or_setup("find this program")
        }
        _ => guard::wrapper(root).or_setup("find this program"),
    }
}

/// Dropping it ends every process of the case, and returns when they are gone.
#[derive(Debug)]
pub(crate) struct Supervisor {
    control: Arc<Control>,
    process: Child,
}

impl Supervisor {
    pub(crate) fn start(
        root: &Path,
        policy: IsolationPolicy,
        host_network: bool,
    ) -> Result<(Self, Notices, Isolation)> {
        let reason = if policy == IsolationPolicy::Off {
            "namespaces are switched off".to_owned()
        } else {
            let (supervisor, notices) = Self::spawn()?;
            let enter = Request::Isolate {
                root: root.into(),
                host_network,
                real_home: std::env::home_dir(),
            };
            match supervisor.control.ask(&enter) {
                Ok(_) if host_network => return Ok((supervisor, notices, Isolation::HostNetwork)),
                Ok(_) => return Ok((supervisor, notices, Isolation::Full)),
                // It may be half inside, so the fallback gets a new process.
                Err(refusal) => refusal.to_string(),
            }
        };
        if policy == IsolationPolicy::Require {
            return Err(Error::setup(format!(
                "full isolation is required, but {reason}"
            )));
        }
        let (supervisor, notices) = Self::spawn()?;
        supervisor
            .control
            .ask(&Request::Adopt { root: root.into() })
            .or_setup("start the supervisor")?;
        Ok((supervisor, notices, Isolation::ProcessGroup { reason }))
    }

    fn spawn() -> Result<(Self, Notices)> {
        let spawn = || {
            let Idle {
                process,
                control,
                notices,
            } = spare::take()?;
            let supervisor = Self {
                control: Arc::new(Control(Mutex::new(control))),
                process,
            };
            let notices = pipe::Receiver::from_owned_fd(notices.into())?;
            io::Result::Ok((supervisor, Notices(BufReader::new(notices).lines())))
        };
        spawn().or_setup("start the supervisor")
    }

    /// The network that the client is in.
    pub(crate) fn network(&self) -> Network {
        let control = Arc::clone(&self.control);
        Network::from_socket_source(move || control.ask_for_descriptor(&Request::Socket))
    }

    /// Only for a case in namespaces. If the host refuses, the folder stays empty.
    pub(crate) fn overlay(&self, stored: PathBuf, folder: PathBuf, scratch: PathBuf) {
        let _ = self.control.ask(&Request::Overlay {
            stored,
            folder,
            scratch,
        });
    }

    /// Starts a program on a new pseudo-terminal, and returns the master side.
    pub(crate) fn launch(&self, launch: &Launch) -> Result<OwnedFd> {
        self.control
            .ask_for_descriptor(&Request::Launch(launch.clone()))
            .or_setup(format_args!("start {}", launch.program.display()))
    }

    pub(crate) fn resize(&self, cols: u16, rows: u16) -> Result {
        self.control
            .ask(&Request::Resize { cols, rows })
            .map(drop)
            .or_setup("resize the terminal")
    }

    /// Signals the client's own process, if it is still there.
    pub(crate) fn signal(&self, number: i32) -> Result {
        self.control
            .ask(&Request::Signal(number))
            .map(drop)
            .or_setup("send the signal")
    }

    /// The command lines of the case's living processes.
    pub(crate) fn processes(&self) -> Result<Vec<String>> {
        let (lines, _) = self
            .control
            .ask(&Request::Processes)
            .or_setup("list the processes")?;
        Ok(lines)
    }

    /// Ends every process of the case. The sandbox's folders stay.
    pub(crate) fn stop(&mut self) {
        if self.control.ask(&Request::Stop).is_err() {
            // It was killed or has stopped before, and the case's processes go with it.
            let _ = self.process.wait();
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop();
        let _ = self.process.wait();
    }
}

#[derive(Debug)]
struct Control(Mutex<UnixStream>);

impl Control {
    fn ask(&self, request: &Request) -> io::Result<(Vec<String>, Option<OwnedFd>)> {
        let stream = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        protocol::send(&stream, request, None)?;
        let (reply, descriptor) = protocol::receive::<Reply>(&stream)?;
        Ok((reply.map_err(io::Error::other)?, descriptor))
    }

    fn ask_for_descriptor(&self, request: &Request) -> io::Result<OwnedFd> {
        let (_, descriptor) = self.ask(request)?;
        descriptor.ok_or_else(|| io::Error::other("no descriptor arrived; too many open files?"))
    }
}

/// What the supervisor reports unasked.
#[derive(Debug)]
pub(crate) struct Notices(Lines<BufReader<pipe::Receiver>>);

impl Notices {
    /// `None` once the supervisor has ended. Safe to cancel.
    pub(crate) async fn next(&mut self) -> Option<Notice> {
        serde_json::from_str(&self.0.next_line().await.ok()??).ok()
    }
}
