//! Entering user, mount, PID and network namespaces without privileges.

use std::fmt::Display;
use std::fs;
use std::os::fd::AsRawFd;
use std::path::Path;

use nix::NixPath;
use nix::errno::Errno;
use nix::mount::{MsFlags, mount};
use nix::sched::{CloneFlags, unshare};
use nix::sys::signal::Signal;
use nix::sys::socket::{AddressFamily, SockFlag, SockType, socket};
use nix::unistd::{ForkResult, fork, getegid, geteuid};

use super::guard::exit_code_of;

const NONE: Option<&str> = None;

/// `enter` returns twice.
pub(super) enum Side {
    /// In the first process of the new PID namespace.
    Inside,
    /// In the caller, once that process and all others in the namespace have ended.
    Outside { exit_code: i32 },
}

/// The process must have one thread. The error says what the host refused.
pub(super) fn enter(
    root: &Path,
    host_network: bool,
    real_home: Option<&Path>,
) -> Result<Side, String> {
    let (uid, gid) = (geteuid(), getegid());
    let mut flags = CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNS | CloneFlags::CLONE_NEWPID;
    flags.set(CloneFlags::CLONE_NEWNET, !host_network);
    unshare(flags).map_err(refused("new namespaces"))?;
    fs::write("/proc/self/setgroups", "deny")
        .and_then(|()| fs::write("/proc/self/uid_map", format!("{uid} {uid} 1")))
        .and_then(|()| fs::write("/proc/self/gid_map", format!("{gid} {gid} 1")))
        .map_err(refused("a user mapping"))?;
    if !host_network {
        raise_loopback().map_err(refused("a loopback interface"))?;
    }

    // SAFETY: there is one thread, so the child may do anything.
    if let ForkResult::Parent { child } = unsafe { fork() }.map_err(refused("a new process"))? {
        let exit_code = exit_code_of(child);
        return Ok(Side::Outside { exit_code });
    }

    nix::sys::prctl::set_pdeathsig(Signal::SIGKILL).map_err(refused("a death signal"))?;
    mount(NONE, "/", NONE, MsFlags::MS_REC | MsFlags::MS_PRIVATE, NONE)
        .map_err(refused("private mounts"))?;
    let restricted = MsFlags::MS_NOSUID | MsFlags::MS_NODEV | MsFlags::MS_NOEXEC;
    mount(Some("proc"), "/proc", Some("proc"), restricted, NONE).map_err(refused("a new /proc"))?;
    let home = real_home.and_then(|home| home.canonicalize().ok());
    if let Some(home) = home.filter(|home| home.is_dir() && home.parent().is_some()) {
        protect(&home, root).map_err(refused("a read-only home"))?;
    }
    Ok(Side::Inside)
}

pub(super) fn overlay(stored: &Path, folder: &Path, scratch: &Path) -> nix::Result<()> {
    let [lower, upper, work] = [stored, folder, scratch].map(Path::display);
    // `volatile` spares a sync of the whole file system at the end of the case.
    let options = format!("lowerdir={lower},upperdir={upper},workdir={work},userxattr,volatile");
    mount(
        Some("overlay"),
        folder,
        Some("overlay"),
        MsFlags::empty(),
        Some(options.as_str()),
    )
}

fn refused<E: Display>(what: &str) -> impl Fn(E) -> String {
    move |cause| format!("the host refused {what}: {cause}")
}

fn raise_loopback() -> nix::Result<()> {
    let socket = socket(
        AddressFamily::Inet,
        SockType::Datagram,
        SockFlag::SOCK_CLOEXEC,
        None,
    )?;
    // SAFETY: all zeros is a valid `ifreq`.
    let mut request: libc::ifreq = unsafe { std::mem::zeroed() };
    request.ifr_name[0] = b'l' as _;
    request.ifr_name[1] = b'o' as _;
    request.ifr_ifru.ifru_flags = (libc::IFF_UP | libc::IFF_LOOPBACK | libc::IFF_RUNNING) as _;
    // SAFETY: this request reads one `ifreq`.
    Errno::result(unsafe { libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request) })
        .map(drop)
}

/// Makes `home` read-only, except for the sandbox if that lies inside it.
fn protect(home: &Path, sandbox: &Path) -> nix::Result<()> {
    remount(home, libc::MOUNT_ATTR_RDONLY, 0)?;
    if sandbox.starts_with(home) {
        remount(sandbox, 0, libc::MOUNT_ATTR_RDONLY)?;
    }
    Ok(())
}

fn remount(folder: &Path, set: u64, clear: u64) -> nix::Result<()> {
    mount(
        Some(folder),
        folder,
        NONE,
        MsFlags::MS_BIND | MsFlags::MS_REC,
        NONE,
    )?;
    let attributes = libc::mount_attr {
        attr_set: set,
        attr_clr: clear,
        propagation: 0,
        userns_fd: 0,
    };
    // SAFETY: the path and the attributes outlive the call, and the size is theirs.
    let outcome = folder.with_nix_path(|path| unsafe {
        let size = size_of_val(&attributes);
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            libc::AT_RECURSIVE,
            &attributes,
            size,
        )
    })?;
    Errno::result(outcome).map(drop)
}
