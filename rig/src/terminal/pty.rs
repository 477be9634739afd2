//! Moves bytes between the pseudo-terminal and the emulator, and follows the program's life.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use mcp_rig_servers::journal::Journal;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::sys::termios::{LocalFlags, tcgetattr};
use tokio::io::unix::AsyncFd;
use tokio::sync::{Notify, mpsc, watch};
use tokio::task::JoinHandle;

use super::Size;
use super::emulator::Emulator;
use super::recording::Recording;
use crate::error::{Exit, OrSetup, Result};
use crate::sandbox::Process;

/// Linux hands over 4 KiB at a time.
const READ_SIZE: usize = 16 << 10;
/// In a flood, a look after each read would cost as much as the emulation.
const READ_BETWEEN_LOOKS: usize = 32 << 10;
/// More than the kernel buffers. It ends a drain that a flood would keep going.
const DRAIN_LIMIT: usize = 256 << 10;
/// Answers to a program that asks and never reads are dropped past this.
const UNREAD_LIMIT: usize = 1 << 20;

pub(crate) struct State {
    pub emulator: Emulator,
    pub recording: Recording,
    /// Set once the program's last output has been read.
    pub exit: Option<Exit>,
    /// When the program last wrote something, on the journal's clock.
    pub last_output: Duration,
    /// Why the rig can no longer follow the program.
    pub broken: Option<String>,
    /// Keys and answers that the program has not taken yet, in order.
    unwritten: Vec<u8>,
    tap: Option<mpsc::UnboundedSender<Vec<u8>>>,
    hung_up: bool,
    buffer: Vec<u8>,
}

pub(crate) struct Terminal {
    shared: Arc<Shared>,
    pump: Option<JoinHandle<()>>,
}

struct Shared {
    master: OnceLock<AsyncFd<File>>,
    state: Mutex<State>,
    journal: Journal,
    changed: watch::Sender<()>,
    more_to_write: Notify,
}

impl Terminal {
    /// An empty screen with no program.
    pub(crate) fn new(size: Size, journal: Journal) -> Self {
        Self::with_recording(size, journal, Recording::new(size))
    }

    /// Likewise, and it goes on with this terminal's recording.
    pub(crate) fn successor(&self, size: Size) -> Self {
        // A second emulator would add a twentieth to the time of a small case.
        if self.pump.is_none() && self.state().recording.is_blank(size) {
            let shared = Arc::clone(&self.shared);
            return Self { shared, pump: None };
        }
        let journal = self.shared.journal.clone();
        let mut recording = std::mem::replace(&mut self.drained().recording, Recording::new(size));
        recording.clear_screen(journal.now(), size);
        Self::with_recording(size, journal, recording)
    }

    /// Goes on with the recording that a successor took, from this screen's text.
    pub(crate) fn take_recording_from(&self, other: &Self, size: Size) {
        let now = self.shared.journal.now();
        let mut recording = std::mem::replace(&mut other.drained().recording, Recording::new(size));
        recording.clear_screen(now, size);
        let mut state = self.drained();
        let text = state.emulator.screen().trim_end().replace('\n', "\r\n");
        recording.output(now, text.as_bytes());
        state.recording = recording;
    }

    fn with_recording(size: Size, journal: Journal, recording: Recording) -> Self {
        let state = State {
            emulator: Emulator::new(size),
            recording,
            exit: None,
            last_output: Duration::ZERO,
            broken: None,
            unwritten: Vec::new(),
            tap: None,
            hung_up: false,
            buffer: vec![0; READ_SIZE],
        };
        let shared = Arc::new(Shared {
            master: OnceLock::new(),
            state: Mutex::new(state),
            journal,
            changed: watch::Sender::new(()),
            more_to_write: Notify::new(),
        });
        Self { shared, pump: None }
    }

    pub(crate) fn attach(&mut self, master: OwnedFd, program: Process) -> Result {
        fcntl(&master, FcntlArg::F_SETFL(OFlag::O_NONBLOCK)).or_setup("set up the terminal")?;
        // SAFETY: the file owns its descriptor, and is never replaced.
        let master =
            unsafe { AsyncFd::register(File::from(master)) }.or_setup("set up the terminal")?;
        self.shared.master.get_or_init(|| master);
        self.pump = Some(tokio::spawn(Arc::clone(&self.shared).pump(program)));
        Ok(())
    }

    /// Shows what a program wrote to a pipe, as it would look here.
    pub(crate) fn show(&self, bytes: &[u8]) {
        let lines: Vec<_> = bytes.split(|byte| *byte == b'\n').collect();
        let bytes = lines.join(&b"\r\n"[..]);
        let mut state = self.state();
        state.recording.output(self.shared.journal.now(), &bytes);
        state.emulate(|emulator, _| [emulator.feed(&bytes), emulator.end_frame()].concat());
        state.unwritten.clear();
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.shared.state()
    }

    /// The state, with all that the program has written so far.
    pub(crate) fn drained(&self) -> MutexGuard<'_, State> {
        let mut state = self.state();
        let _ = self.shared.drain(&mut state, DRAIN_LIMIT);
        self.shared.more_to_write.notify_one();
        state
    }

    /// Whatever the program has written so far is from before the input, in an open frame too.
    pub(crate) fn mark_input(&self) {
        let mut state = self.drained();
        state.emulate(|emulator, _| emulator.end_frame());
        state.emulator.mark_input();
    }

    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.shared.changed.subscribe()
    }

    /// Queues input. [`State::has_unwritten`] tells when the program has room for all of it.
    pub(crate) fn send(&self, bytes: &[u8]) {
        let mut state = self.state();
        state.unwritten.extend_from_slice(bytes);
        if self.shared.flush(&mut state).is_err() {
            self.shared.more_to_write.notify_one();
        }
    }

    /// Call this before the program is told, so that its redraw meets the new size.
    pub(crate) fn resize(&self, size: Size) {
        let mut state = self.drained();
        state.emulator.resize(size);
        state.recording.resize(self.shared.journal.now(), size);
    }

    /// Whether the kernel, not the program, is collecting the line.
    pub(crate) fn is_line_buffered(&self) -> bool {
        self.local_flags().contains(LocalFlags::ICANON)
    }

    /// Whether the kernel collects a line without showing it, as for a password.
    pub(crate) fn hides_input(&self) -> bool {
        self.is_line_buffered() && !self.local_flags().contains(LocalFlags::ECHO)
    }

    fn local_flags(&self) -> LocalFlags {
        let modes = self
            .shared
            .file()
            .ok()
            .and_then(|master| tcgetattr(master).ok());
        modes.map_or(LocalFlags::empty(), |modes| modes.local_flags)
    }

    /// The raw output from now on.
    pub(crate) fn tap(&self) -> mpsc::UnboundedReceiver<Vec<u8>> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.state().tap = Some(sender);
        receiver
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.pump.iter().for_each(JoinHandle::abort);
    }
}

impl State {
    pub(crate) fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    fn emulate(&mut self, step: impl FnOnce(&mut Emulator, &[u8]) -> Vec<u8>) {
        match catch_unwind(AssertUnwindSafe(|| step(&mut self.emulator, &self.buffer))) {
            Ok(answers) if self.unwritten.len() < UNREAD_LIMIT => self.unwritten.extend(answers),
            Ok(_) => {}
            Err(_) => {
                self.broken = Some("the terminal emulator crashed on the program's output".into())
            }
        }
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file(&self) -> io::Result<&File> {
        let master = self.master.get().ok_or(io::ErrorKind::WouldBlock)?;
        Ok(master.get_ref())
    }

    async fn pump(self: Arc<Self>, mut program: Process) {
        let Some(master) = self.master.get() else {
            return;
        };
        loop {
            let (runs, open, unwritten, frame_deadline) = {
                let state = self.state();
                (
                    state.exit.is_none(),
                    !state.hung_up,
                    state.has_unwritten(),
                    state.emulator.frame_deadline(),
                )
            };
            let frame_overdue = async {
                match frame_deadline {
                    Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
                    None => std::future::pending().await,
                }
            };
            tokio::select! {
                Ok(mut ready) = master.readable(), if open => {
                    if self.drain(&mut self.state(), READ_BETWEEN_LOOKS).is_err() {
                        ready.clear_ready();
                    }
                }
                Ok(mut ready) = master.writable(), if open && unwritten => {
                    self.state().hung_up |= ready.ready().is_write_closed();
                    let _ = ready.try_io(|_| self.flush(&mut self.state()));
                }
                () = self.more_to_write.notified() => continue,
                () = frame_overdue => {
                    // If the rig was the slow one, the end of the frame is waiting to be read.
                    let mut state = self.state();
                    let _ = self.drain(&mut state, DRAIN_LIMIT);
                    if state.emulator.frame_deadline() == frame_deadline {
                        state.emulate(|emulator, _| emulator.end_frame());
                    }
                }
                exit = program.exit(), if runs => match exit {
                    Some(exit) => self.note_exit(exit),
                    None => return self.changed.send_replace(()),
                },
            }
            self.changed.send_replace(());
            // Under a flood, waits must still get to look and to time out.
            tokio::task::yield_now().await;
        }
    }

    fn note_exit(&self, exit: Exit) {
        let mut state = self.state();
        let _ = self.drain(&mut state, DRAIN_LIMIT);
        state.emulate(|emulator, _| emulator.end_frame());
        state.exit = Some(exit);
        self.journal.note("client", format!("ended with {exit}"));
    }

    /// Fails, with `WouldBlock`, when all has been read.
    fn drain(&self, state: &mut State, limit: usize) -> io::Result<()> {
        let mut total = 0;
        while total < limit
            && let read @ 1.. = self.read_once(state)?
        {
            total += read;
        }
        Ok(())
    }

    /// Fails only with `WouldBlock`.
    fn read_once(&self, state: &mut State) -> io::Result<usize> {
        match self.file()?.read(&mut state.buffer) {
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => Err(cause),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => self.read_once(state),
            Ok(0) | Err(_) => {
                state.hung_up = true;
                Ok(0)
            }
            Ok(read) => {
                state.last_output = self.journal.now();
                state
                    .recording
                    .output(state.last_output, &state.buffer[..read]);
                if let Some(tap) = &state.tap {
                    let _ = tap.send(state.buffer[..read].to_vec());
                }
                state.emulate(|emulator, buffer| emulator.feed(&buffer[..read]));
                let _ = self.flush(state);
                Ok(read)
            }
        }
    }

    fn flush(&self, state: &mut State) -> io::Result<()> {
        while state.has_unwritten() {
            match self.file()?.write(&state.unwritten) {
                Ok(written) => drop(state.unwritten.drain(..written)),
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => return Err(cause),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(_) => state.unwritten.clear(),
            }
        }
        Ok(())
    }
}
