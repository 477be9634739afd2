//! Running one program in new namespaces, on this process's standard streams.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use mcp_rig_servers::helper_process;
use nix::sys::signal::Signal;

use super::namespaces::{self, Side};

pub(super) const ROLE: &str = "confined";
const CANNOT_RUN: i32 = 127;

pub(super) fn wrapper(root: &Path, host_network: bool) -> io::Result<Vec<String>> {
    let (program, args) = helper_process::command(ROLE)?;
    let home = std::env::home_dir().unwrap_or_default();
    let [program, root, home] = [&program, root, &home].map(|path| path.display().to_string());
    Ok([
        vec![program],
        args,
        vec![root, home, host_network.to_string()],
    ]
    .concat())
}

pub(super) fn main(arguments: Vec<OsString>) -> i32 {
    let [root, home, host_network, program, args @ ..] = &arguments[..] else {
        return CANNOT_RUN;
    };
    let run = || {
        // The namespaces end with this process, and this process with the rig.
        nix::sys::prctl::set_pdeathsig(Signal::SIGKILL).map_err(|cause| cause.to_string())?;
        match namespaces::enter(root.as_ref(), host_network == "true", Some(home.as_ref()))? {
            Side::Outside { exit_code } => Ok(exit_code),
            Side::Inside => {
                // Entered again, so that a folder in the real home is read-only too.
                let status = std::env::current_dir().and_then(|folder| {
                    Command::new(program)
                        .args(args)
                        .current_dir(folder)
                        .status()
                });
                Ok(status
                    .map_err(|cause| cause.to_string())?
                    .code()
                    .unwrap_or(1))
            }
        }
    };
    run().unwrap_or_else(|cause: String| {
        eprintln!("cannot run {}: {cause}", program.display());
        CANNOT_RUN
    })
}
