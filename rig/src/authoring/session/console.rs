//! The user's own terminal, while a client has it.

use std::io::{self, IsTerminal, PipeWriter, Write};
use std::os::fd::AsFd;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::termios::{SetArg, Termios, cfmakeraw, tcgetattr, tcsetattr};
use tokio::sync::mpsc;

use super::filter::{Filter, TITLE};
use crate::error::{Error, OrSetup, Result};
use crate::terminal::{Emulator, Size};

pub(crate) fn require_terminal() -> Result {
    let stream = match (io::stdin().is_terminal(), io::stdout().is_terminal()) {
        (true, true) => return Ok(()),
        (false, _) => "input",
        (_, false) => "output",
    };
    Err(Error::invalid(format!(
        "`try` is for use by hand, and the standard {stream} is not a terminal; `mcp-rig run` plays a case without one"
    )))
}

/// The usual size, if the terminal has none that the rig can take.
pub(super) fn size() -> Size {
    let mut window = libc::winsize {
        ws_row: 0,
        ws_col: 0,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    // SAFETY: the request writes one `winsize`, and `window` is one.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut window) };
    Size::new(window.ws_col, window.ws_row).unwrap_or_default()
}

/// Dropping it gives the terminal back as it was, after a panic too.
pub(super) struct Console {
    modes_before: Termios,
    filter: Filter,
    /// Gets the output first, to tell how far down it will reach.
    mirror: Emulator,
    /// The row that shows the way out, until the client needs it.
    hint_row: Option<u16>,
}

impl Console {
    /// Leaves an empty screen with the cursor at its top, where the rig's emulator has it.
    pub(super) fn take(size: Size, hint: &str) -> Result<Self> {
        let modes_before = tcgetattr(io::stdin()).or_setup("read the terminal's modes")?;
        let mut raw = modes_before.clone();
        cfmakeraw(&mut raw);
        tcsetattr(io::stdin(), SetArg::TCSANOW, &raw).or_setup("set the terminal's modes")?;
        let into_scrollback = "\n".repeat(size.rows.into());
        let hint: String = hint.chars().take(usize::from(size.cols) - 1).collect();
        write(&format!(
            "\x1b[22;2t\x1b]2;{TITLE}\x07{into_scrollback}\r\x1b[7m{hint}\x1b[m\x1b[H"
        ));
        Ok(Self {
            modes_before,
            filter: Filter::default(),
            mirror: Emulator::new(size),
            hint_row: Some(size.rows),
        })
    }

    /// Blocks while the terminal is busy, which holds back a client that floods it.
    pub(super) fn show(&mut self, output: &[u8]) {
        let text = self.filter.pass(output);
        self.mirror.feed(text.as_bytes());
        self.mirror.end_frame();
        if self.hint_row.is_some_and(|row| {
            self.filter.on_alternate_screen() || self.rows_in_use() + 1 >= usize::from(row)
        }) {
            self.erase_hint();
        }
        write(&text);
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.erase_hint();
        self.mirror.resize(size);
    }

    fn rows_in_use(&self) -> usize {
        self.mirror.rows().lines().count()
    }

    fn erase_hint(&mut self) {
        if let Some(row) = self.hint_row.take() {
            write(&format!("\x1b7\x1b[{row}H\x1b[m\x1b[2K\x1b8"));
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let undo = self.filter.undo();
        self.mirror.feed(undo.as_bytes());
        write(&undo);
        self.erase_hint();
        // Counted from the cursor, since a terminal that grows may move its text down.
        let row = self.mirror.cursor().row;
        let down = "\n".repeat(self.rows_in_use().saturating_sub(row));
        write(&format!("\x1b[23;2t\r{down}"));
        // Keys that were meant for the client must not reach the shell.
        let _ = tcsetattr(io::stdin(), SetArg::TCSAFLUSH, &self.modes_before);
    }
}

/// A terminal that has gone shows as the end of its input.
fn write(text: &str) {
    let mut out = io::stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

/// Reads the standard input on a thread, and takes nothing from it once dropped.
pub(super) struct Keyboard {
    pub reads: mpsc::UnboundedReceiver<Vec<u8>>,
    _stops_when_closed: PipeWriter,
}

impl Keyboard {
    pub(super) fn open() -> Result<Self> {
        let (stop, stopper) = io::pipe().or_setup("read the terminal")?;
        let (sender, reads) = mpsc::unbounded_channel();
        std::thread::spawn(move || {
            let (stdin, mut buffer) = (io::stdin(), [0; 4096]);
            loop {
                let mut watched =
                    [stop.as_fd(), stdin.as_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
                let read =
                    poll(&mut watched, PollTimeout::NONE).and_then(|_| match watched[0].any() {
                        Some(false) => nix::unistd::read(&stdin, &mut buffer),
                        _ => Ok(0),
                    });
                match read {
                    Ok(length @ 1..) => drop(sender.send(buffer[..length].to_vec())),
                    Err(Errno::EINTR | Errno::EAGAIN) => {}
                    _ => return,
                }
            }
        });
        Ok(Self {
            reads,
            _stops_when_closed: stopper,
        })
    }
}
