//! Gives a gateway a socket as its standard input and output. Its standard error stays on the terminal.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use mcp_rig_servers::helper_process;
use tokio::net::UnixListener;

use crate::sandbox::Start;

const ROLE: &str = "stdio-front";

#[ctor::ctor(unsafe)]
fn become_gateway_if_asked() {
    helper_process::intercept(ROLE, main);
}

/// Changes `launch` so that its program talks to the listener, which is made at `socket`.
pub(crate) fn redirect(launch: &mut Start, socket: &Path) -> io::Result<UnixListener> {
    let (helper, mut args) = helper_process::command(ROLE)?;
    let program = std::mem::replace(&mut launch.program, helper);
    args.extend([socket, &program].map(|path| path.display().to_string()));
    launch.args.splice(0..0, args);
    UnixListener::bind(socket)
}

/// The gateway takes this process's place, so signals and the exit status are its own.
fn main(arguments: Vec<OsString>) -> i32 {
    let [socket, program, args @ ..] = &arguments[..] else {
        return 2;
    };
    let exec = || -> io::Result<()> {
        let input = OwnedFd::from(UnixStream::connect(socket)?);
        Err(Command::new(program)
            .args(args)
            .stdout(input.try_clone()?)
            .stdin(input)
            .exec())
    };
    if let Err(cause) = exec() {
        eprintln!("mcp-rig could not exec {}: {cause}", program.display());
    }
    127
}
