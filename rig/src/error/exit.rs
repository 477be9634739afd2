//! How a program ended, and the names of signals.

use std::fmt;

use nix::sys::signal::Signal;

use crate::error::unknown;

/// How a program ended. An `i32` converts into [`Exit::Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// It exited with this code.
    Code(i32),
    /// The signal with this number killed it.
    Signal(i32),
}

impl Exit {
    /// Death by the signal of this name: `INT` or `SIGINT`, in any case.
    pub fn signal(name: &str) -> crate::Result<Self> {
        signal_number(name)
            .map(Self::Signal)
            .map_err(crate::Error::invalid)
    }

    pub(crate) fn from_wait_status(status: i32) -> Self {
        if libc::WIFSIGNALED(status) {
            Self::Signal(libc::WTERMSIG(status))
        } else {
            Self::Code(libc::WEXITSTATUS(status))
        }
    }
}

impl From<i32> for Exit {
    fn from(code: i32) -> Self {
        Self::Code(code)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exit code {code}"),
            Self::Signal(number) => match Signal::try_from(number) {
                Ok(signal) => write!(f, "signal {signal}"),
                Err(_) => write!(f, "signal {number}"),
            },
        }
    }
}

pub(crate) fn signal_number(name: &str) -> Result<i32, String> {
    let upper = name.trim().to_uppercase();
    let short = upper.strip_prefix("SIG").unwrap_or(&upper);
    let short_name = |signal: Signal| &signal.as_str()[3..];
    Signal::iterator()
        .find(|signal| short_name(*signal) == short || short.parse() == Ok(*signal as i32))
        .map(|signal| signal as i32)
        .ok_or_else(|| {
            unknown(
                "signal",
                short,
                Signal::iterator().map(|signal| short_name(signal).to_lowercase()),
            )
        })
}
