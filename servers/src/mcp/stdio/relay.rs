//! The process that a stdio client starts. It passes bytes to and from the fixture, and does what
//! only a process can: get signals, exit, and have children. It has no runtime, to start fast.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};
use nix::unistd::Pid;

use super::frame::{self, Hello, Setup, Tag};
use crate::helper_process;
use crate::mcp::lock;
use crate::mcp::spec::Program;

const RELAY: &str = "mcp-relay";
const GRANDCHILD: &str = "mcp-grandchild";
const SIGNALS: [Signal; 4] = [
    Signal::SIGTERM,
    Signal::SIGINT,
    Signal::SIGHUP,
    Signal::SIGQUIT,
];
/// How long a grandchild lingers if it has no fixture to end with.
const LINGER: Duration = Duration::from_secs(60);
/// How long output may follow a real server's exit. Its own children can keep the pipes open.
const LAST_WORDS: Duration = Duration::from_secs(1);
const CANNOT_RUN: u8 = 127;

static SIGNAL_PIPE: AtomicI32 = AtomicI32::new(-1);

#[ctor::ctor(unsafe)]
fn intercept() {
    helper_process::intercept(RELAY, relay_main);
    helper_process::intercept(GRANDCHILD, grandchild_main);
}

pub fn command(socket: &Path) -> io::Result<(PathBuf, Vec<String>)> {
    let (program, mut args) = helper_process::command(RELAY)?;
    args.push(
        socket
            .to_str()
            .ok_or_else(|| io::Error::other("the socket's path is not UTF-8"))?
            .into(),
    );
    Ok((program, args))
}

fn relay_main(arguments: Vec<OsString>) -> i32 {
    let path = Path::new(arguments.first().map_or("".as_ref(), OsString::as_os_str));
    UnixStream::connect(path)
        .and_then(|socket| run(socket, Some(path)))
        .unwrap_or_else(|cause| {
            let _ = writeln!(
                io::stderr(),
                "mcp-rig: lost the fixture at {}: {cause}",
                path.display()
            );
            1
        })
}

fn grandchild_main(arguments: Vec<OsString>) -> i32 {
    let linger = || {
        let signals = catch_signals()?;
        let Some(path) = arguments.first() else {
            io::stdout().write_all(b"\n")?;
            thread::sleep(LINGER);
            return Ok(());
        };
        let mut socket = UnixStream::connect(path)?;
        let fixture = Fixture::greet(&socket, true)?;
        frame::read_blocking(&mut socket)?;
        thread::spawn(move || report_signals(signals, &fixture, |_| {}));
        io::stdout().write_all(b"\n")?;
        socket.read(&mut [0]).map(drop)
    };
    linger().is_err().into()
}

#[derive(Clone)]
struct Fixture(Arc<Mutex<UnixStream>>);

impl Fixture {
    fn greet(socket: &UnixStream, is_grandchild: bool) -> io::Result<Self> {
        let lossy = |text: OsString| text.to_string_lossy().into_owned();
        let env = std::env::vars_os()
            .map(|(name, value)| (lossy(name), lossy(value)))
            .collect();
        let fixture = Self(Arc::new(Mutex::new(socket.try_clone()?)));
        fixture.send(
            Tag::Hello,
            &serde_json::to_vec(&Hello {
                pid: std::process::id(),
                env,
                is_grandchild,
            })?,
        );
        Ok(fixture)
    }

    /// The main loop notices if the fixture has gone.
    fn send(&self, tag: Tag, payload: &[u8]) {
        let _ = lock(&self.0).write_all(&frame::encode(tag, payload));
    }
}

/// Relays this process's standard streams until the fixture gives an exit code.
/// `path` is where a grandchild finds the fixture.
pub fn run(mut socket: UnixStream, path: Option<&Path>) -> io::Result<i32> {
    let signals = catch_signals()?;
    let fixture = Fixture::greet(&socket, false)?;
    let setup: Setup = serde_json::from_slice(&frame::read_blocking(&mut socket)?.1)?;
    if setup.grandchild {
        start_grandchild(path)?;
    }
    let child_pid = Arc::new(Mutex::new(None));
    let mut child_input = setup
        .child
        .and_then(|program| start_child(&program, &fixture, &child_pid));
    let signal_child =
        move |signal| lock(&child_pid).is_some_and(|pid| signal::kill(pid, signal).is_ok());

    let (reporter, forward) = (fixture.clone(), signal_child.clone());
    thread::spawn(move || {
        report_signals(signals, &reporter, |signal| {
            if !setup.ignore_signals && !forward(signal) {
                die_of(signal);
            }
        });
    });
    let reporter = fixture.clone();
    thread::spawn(move || {
        each_chunk(io::stdin().as_fd(), |chunk| {
            reporter.send(Tag::Stdin, chunk)
        });
        reporter.send(Tag::Stdin, &[]);
    });

    let outcome = loop {
        match frame::read_blocking(&mut socket) {
            Ok((Tag::Stdout, bytes)) => write_all(io::stdout().as_fd(), &bytes),
            Ok((Tag::Stderr, bytes)) => write_all(io::stderr().as_fd(), &bytes),
            Ok((Tag::ChildStdin, bytes)) if bytes.is_empty() => child_input = None,
            Ok((Tag::ChildStdin, bytes)) => {
                drop(child_input.as_ref().map(|input| input.send(bytes)))
            }
            Ok((_, code)) => {
                fixture.send(Tag::Exit, &code);
                break Ok(code.first().copied().unwrap_or(1).into());
            }
            Err(cause) => break Err(cause),
        }
    };
    signal_child(Signal::SIGKILL);
    outcome
}

fn start_grandchild(path: Option<&Path>) -> io::Result<()> {
    let (program, args) = helper_process::command(GRANDCHILD)?;
    let mut grandchild = Command::new(program)
        .args(args)
        .args(path)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()?;
    // It writes a line once it is on record and deaf to signals.
    grandchild
        .stdout
        .take()
        .map_or(Ok(()), |mut ready| ready.read_exact(&mut [0]))
}

/// Starts a real server, and returns the way to its input.
fn start_child(
    program: &Program,
    fixture: &Fixture,
    pid: &Arc<Mutex<Option<Pid>>>,
) -> Option<mpsc::Sender<Vec<u8>>> {
    let mut command = crate::mcp::upstream::command(program);
    #[cfg(target_os = "linux")]
    // SAFETY: `prctl` is async-signal-safe. A client that kills the relay means to kill the server.
    unsafe {
        use std::os::unix::process::CommandExt;
        command.pre_exec(|| Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?));
    }
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(cause) => {
            let text = format!(
                "mcp-rig: cannot run {}: {cause}\n",
                program.program.display()
            );
            write_all(io::stderr().as_fd(), text.as_bytes());
            fixture.send(Tag::ChildStderr, text.as_bytes());
            fixture.send(Tag::ChildExit, &[CANNOT_RUN]);
            return None;
        }
    };
    *lock(pid) = Some(Pid::from_raw(child.id() as i32));
    let (input, output, errors) = (
        child.stdin.take()?,
        child.stdout.take()?,
        child.stderr.take()?,
    );
    let (reading, drained) = mpsc::channel::<()>();
    let (reporter, guard) = (fixture.clone(), reading.clone());
    thread::spawn(move || {
        each_chunk(output.as_fd(), |chunk| {
            reporter.send(Tag::ChildStdout, chunk)
        });
        drop(guard);
    });
    let reporter = fixture.clone();
    thread::spawn(move || {
        each_chunk(errors.as_fd(), |chunk| {
            reporter.send(Tag::ChildStderr, chunk);
            write_all(io::stderr().as_fd(), chunk);
        });
        drop(reading);
    });
    let (reporter, pid) = (fixture.clone(), pid.clone());
    thread::spawn(move || {
        let status = child.wait().ok();
        *lock(&pid) = None;
        let _ = drained.recv_timeout(LAST_WORDS);
        let code =
            status.and_then(|status| status.code().or(status.signal().map(|signal| 128 + signal)));
        reporter.send(Tag::ChildExit, &[code.unwrap_or(1) as u8]);
    });
    Some(feed(input))
}

/// A server that does not read must not keep the relay from exiting.
fn feed(mut input: ChildStdin) -> mpsc::Sender<Vec<u8>> {
    let (sender, chunks) = mpsc::channel::<Vec<u8>>();
    thread::spawn(move || chunks.iter().try_for_each(|chunk| input.write_all(&chunk)));
    sender
}

/// Repeats `operation` until it is not interrupted. Clients may hand over non-blocking descriptors.
fn patiently(
    fd: BorrowedFd,
    ready: PollFlags,
    mut operation: impl FnMut() -> nix::Result<usize>,
) -> Option<usize> {
    loop {
        match operation() {
            Err(Errno::EINTR) => {}
            Err(Errno::EAGAIN) => drop(poll(&mut [PollFd::new(fd, ready)], PollTimeout::NONE)),
            outcome => return outcome.ok().filter(|length| *length > 0),
        }
    }
}

fn each_chunk(source: BorrowedFd, mut take: impl FnMut(&[u8])) {
    let mut buffer = vec![0; frame::LONGEST_DATA];
    while let Some(length) = patiently(source, PollFlags::POLLIN, || {
        nix::unistd::read(source, &mut buffer)
    }) {
        take(&buffer[..length]);
    }
}

/// Output for a client that has closed its end is dropped.
fn write_all(sink: BorrowedFd, mut bytes: &[u8]) {
    while let Some(length) = patiently(sink, PollFlags::POLLOUT, || nix::unistd::write(sink, bytes))
    {
        bytes = &bytes[length..];
        if bytes.is_empty() {
            return;
        }
    }
}

/// Returns a pipe that gets one byte for each signal.
fn catch_signals() -> io::Result<io::PipeReader> {
    extern "C" fn note(signal: libc::c_int) {
        let errno = Errno::last_raw();
        // SAFETY: `write` is async-signal-safe, and the pipe is never closed.
        unsafe {
            libc::write(
                SIGNAL_PIPE.load(Ordering::Relaxed),
                [signal as u8].as_ptr().cast(),
                1,
            )
        };
        Errno::set_raw(errno);
    }
    let (reader, writer) = io::pipe()?;
    SIGNAL_PIPE.store(writer.into_raw_fd(), Ordering::Relaxed);
    let action = SigAction::new(
        SigHandler::Handler(note),
        SaFlags::SA_RESTART,
        SigSet::empty(),
    );
    for signal in SIGNALS {
        // SAFETY: the handler only writes to a pipe.
        unsafe { signal::sigaction(signal, &action) }?;
    }
    Ok(reader)
}

fn report_signals(signals: io::PipeReader, fixture: &Fixture, react: impl Fn(Signal)) {
    each_chunk(signals.as_fd(), |numbers| {
        for signal in numbers
            .iter()
            .filter_map(|number| Signal::try_from(i32::from(*number)).ok())
        {
            fixture.send(Tag::Signal, signal.as_str().as_bytes());
            react(signal);
        }
    });
}

fn die_of(signal: Signal) {
    // SAFETY: the default action needs no handler.
    let _ = unsafe { signal::signal(signal, SigHandler::SigDfl) };
    let _ = signal::raise(signal);
}
