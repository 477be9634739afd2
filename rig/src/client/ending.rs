//! How the client ends, and which endings the test has asked for.

use std::time::Duration;

use super::{Client, Driver, Look, Watch};
use crate::error::{Error, Exit, Reason, Result};

const IMMINENT: Duration = Duration::from_millis(100);

/// A shell or a launcher reports its child's death by one of these as 128 more.
const CRASH_SIGNALS: [i32; 6] = [
    libc::SIGABRT,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGILL,
    libc::SIGSEGV,
    libc::SIGTRAP,
];

/// These end no program, so a crash after one is still a crash.
const HARMLESS_SIGNALS: [i32; 8] = [
    libc::SIGCHLD,
    libc::SIGCONT,
    libc::SIGSTOP,
    libc::SIGTSTP,
    libc::SIGTTIN,
    libc::SIGTTOU,
    libc::SIGURG,
    libc::SIGWINCH,
];

#[derive(Default)]
pub(super) struct Ending {
    /// The exits that a step has caused or waited for.
    meant: Vec<Exit>,
    /// Whether it was told to end in a way that allows an error code.
    any_code: bool,
    got_ctrl_c: bool,
}

impl Ending {
    pub(super) fn note_signal(&mut self, number: i32) {
        if !HARMLESS_SIGNALS.contains(&number) {
            self.expect(Exit::Signal(number));
        }
    }

    pub(super) fn note_ctrl_c(&mut self) {
        self.got_ctrl_c = true;
    }

    /// Unlike an exit that a step waits for, this one leaves the others errors.
    pub(super) fn allow(&mut self, exit: Exit) {
        self.meant.push(exit);
    }

    pub(super) fn expect(&mut self, exit: Exit) {
        self.meant.push(exit);
        self.any_code = true;
    }

    pub(super) fn allows(&self, exit: Exit) -> bool {
        self.meant.contains(&exit)
            || match exit {
                Exit::Code(code) => {
                    code == 0 || self.any_code && !CRASH_SIGNALS.contains(&(code - 128))
                }
                Exit::Signal(_) => false,
            }
    }

    /// Ctrl+C may end a program as its signal would, or may only end the turn.
    pub(super) fn is_crash(&self, exit: Exit) -> bool {
        let mut interrupted = Self::default();
        interrupted.note_signal(libc::SIGINT);
        !(self.allows(exit) || self.got_ctrl_c && interrupted.allows(exit))
    }
}

impl Client {
    /// How the launch ended, or in headless mode its last run.
    pub(crate) fn exit(&self) -> Option<Exit> {
        match self.driver {
            Driver::Pipes { .. } => self.last_run.as_ref().and_then(|run| run.exit),
            _ => self.terminal.state().exit,
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.driver, Driver::Keys | Driver::Front(_)) && self.exit().is_none()
    }

    /// Why nothing more will come from it.
    pub(super) fn why_it_is_over(&self) -> Option<String> {
        match self.exit() {
            Some(exit) => Some(format!("the program ended with {exit}")),
            None if self.is_running() => None,
            None => Some(match self.last_run.as_ref().and_then(|run| run.exit) {
                Some(exit) => format!("the run ended with {exit}"),
                None => "nothing had been started".into(),
            }),
        }
    }

    pub(super) fn crash(&self) -> Option<Exit> {
        let of_launch = self
            .terminal
            .state()
            .exit
            .filter(|exit| self.ending.is_crash(*exit));
        let of_run = self
            .last_run
            .as_ref()
            .and_then(|run| run.exit.filter(|exit| run.ending.is_crash(*exit)));
        of_launch.or(of_run)
    }

    /// A `command` that dies shows its last words first, and has no idle sign that would tell.
    pub(crate) async fn await_imminent_exit(&self, is_relied_on: bool) {
        if self.profile().is_none() && (is_relied_on || self.absences.were_claimed) {
            let look = || Look::when(!self.is_running());
            let _ = self
                .wait_for("an exit", Watch::Terminal, IMMINENT, look)
                .await;
        }
    }

    /// Fails if the launch has ended with an error that no step expected. A `command` may end so after
    /// showing what the case wanted, unless `is_relied_on`: nothing is absent from a program that has died.
    pub(crate) fn check_exit(&self, is_relied_on: bool) -> Result {
        let Some(exit) = self
            .terminal
            .state()
            .exit
            .filter(|exit| !self.ending.allows(*exit))
        else {
            return Ok(());
        };
        let problem = format!("the client ended with {exit}, which no step expected");
        if self.profile().is_none() && !self.ending.is_crash(exit) {
            Ok(())
        } else if self.profile().is_some() || is_relied_on || self.absences.were_claimed {
            Err(self.failure(problem))
        } else {
            self.world
                .warn(problem + "; `expect_exit` says that it is meant");
            Ok(())
        }
    }

    pub(crate) async fn expect_exit_within(&mut self, expected: Exit, wait: Duration) -> Result {
        let is_headless = matches!(self.driver, Driver::Pipes { .. });
        let is_launched = self.is_running() || self.exit().is_some();
        let exit = match self
            .last_run
            .as_mut()
            .filter(|run| run.is_latest || is_headless)
        {
            Some(run) => {
                run.ending.expect(expected);
                run.exit
            }
            None if !is_launched => {
                return Err(Error::invalid(
                    "nothing has been launched or run that could exit",
                ));
            }
            None => {
                self.ending.expect(expected);
                None
            }
        };
        let look = || match exit.or_else(|| self.exit()) {
            Some(exit) if exit != expected => Look::Never(format!("the program ended with {exit}")),
            exit => Look::when(exit.is_some()),
        };
        let waited = self.wait_for(expected, Watch::Aftermath, wait, look).await;
        waited.map_err(|error| match exit.or_else(|| self.exit()) {
            Some(exit) if exit != expected => error.because(Reason::WrongExit(exit)),
            _ => error,
        })
    }

    pub(crate) async fn expect_no_survivors(&mut self) -> Result {
        let look = || {
            let none_adopted = !self.is_running() && self.world.supervisor.no_process_is_left();
            // Where orphans cannot be adopted, a living server still holds its connection.
            Look::when(none_adopted && self.world.open_connections() == 0)
        };
        let waited = self
            .wait_for(
                "every process to end",
                Watch::Aftermath,
                self.setup.wait,
                look,
            )
            .await;
        let survivors = || self.world.supervisor.processes().unwrap_or_default();
        waited.map_err(|error| self.with_details(error, "still running", survivors()))?;
        let exit = self.terminal.state().exit;
        self.ending
            .meant
            .extend(exit.filter(|exit| !self.ending.is_crash(*exit)));
        self.check_exit(true)
    }

    pub(crate) async fn kill(&mut self) -> Result<Exit> {
        self.ending.note_signal(libc::SIGKILL);
        self.world.supervisor.signal(libc::SIGKILL)?;
        let look = || self.exit().map_or(Look::NotYet, Look::Found);
        self.wait_for(
            "the killed program to end",
            Watch::Terminal,
            self.setup.wait,
            look,
        )
        .await
    }
}
