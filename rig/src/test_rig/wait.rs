//! The one wait loop: it wakes on events, has a deadline, and ends when it can no longer succeed.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::TestRig;
use crate::error::{Error, Exit, Reason, Result};

/// What portable-pty's child prints when `exec` fails, having closed the pipe for that error.
const EXEC_FAILED: &str = "fatal runtime error: assertion failed: output.write";

pub(super) enum Look<T> {
    Found(T),
    NotYet,
    /// With the reason, such as "the turn ended".
    Never(String),
}

impl Look<()> {
    pub(super) fn when(found: bool) -> Self {
        if found { Self::Found(()) } else { Self::NotYet }
    }
}

/// What a wait looks at, and so what wakes it and when it is over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Watch {
    /// Over when the client has ended.
    Terminal,
    /// Over when the client has ended and the servers have read what it sent.
    Journal,
    /// Goes on after the client has ended.
    Aftermath,
}

impl TestRig {
    /// `what` completes "waiting for".
    pub(super) async fn wait_for<T>(
        &self,
        what: impl std::fmt::Display,
        watch: Watch,
        wait: Duration,
        mut look: impl FnMut() -> Look<T>,
    ) -> Result<T> {
        let deadline = Instant::now() + wait;
        let mut changes = self.terminal.changes();
        loop {
            // All of these are read before the look, so that it sees whatever led to them.
            changes.mark_unchanged();
            let seen = self.journal.len();
            let ended = self.exit().filter(|_| match watch {
                Watch::Terminal => true,
                Watch::Journal => self.open_connections() == 0,
                Watch::Aftermath => false,
            });
            let overdue = Instant::now() >= deadline;
            if overdue {
                drop(self.terminal.drained());
            }
            self.check_health()?;
            let reason = match (look(), ended) {
                (Look::Found(found), _) => return Ok(found),
                (Look::Never(reason), _) => reason,
                (Look::NotYet, Some(exit)) => format!("the program ended with {exit}"),
                (Look::NotYet, None) if overdue => {
                    let wait = humantime::format_duration(wait);
                    let message = format!("timed out after {wait} while waiting for {what}");
                    return Err(self.failure(message).because(Reason::TimedOut));
                }
                (Look::NotYet, None) => {
                    tokio::select! {
                        _ = changes.changed(), if watch == Watch::Terminal => {}
                        () = self.journal.grown_past(seen) => {}
                        () = sleep_until(deadline) => {}
                    }
                    continue;
                }
            };
            return Err(self.failure(format!("{reason} while waiting for {what}")));
        }
    }

    /// Fails if something has happened after which no step can be trusted.
    pub(super) fn check_health(&self) -> Result {
        let state = self.terminal.state();
        if let Some(cause) = &state.broken {
            return Err(Error::setup(cause));
        }
        if state.exit == Some(Exit::Signal(libc::SIGABRT))
            && state.emulator.screen().starts_with(EXEC_FAILED)
        {
            return Err(Error::setup(
                "could not exec the program: check its `#!` line and its architecture",
            ));
        }
        drop(state);
        self.check_model()
    }

    /// Lets this much time pass, with the terminal and the servers running.
    pub async fn pause(&mut self, pause: Duration) {
        // The gaps between keys are too many to list.
        if pause >= Duration::from_millis(50) {
            self.journal
                .note("pause", format!("{}ms", pause.as_millis()));
        }
        if !pause.is_zero() {
            tokio::time::sleep(pause).await;
        }
    }
}
