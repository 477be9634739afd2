//! Starting and ending programs: launches of the client, runs, and the profile's actions.

use std::path::PathBuf;
use std::time::Duration;

use super::TestRig;
use crate::claims::{Cause, Span};
use crate::client::{Launch, Run, Stream};
use crate::error::{Error, Exit, Result};
use crate::expect::OutputExpectation;

impl TestRig {
    /// Starts the client again, with the same home, servers and model. It fails while the last launch still runs.
    ///
    /// The screen starts empty, and later expectations see only this launch.
    pub async fn launch(&mut self, launch: Launch) -> Result {
        if launch.resumes() && self.client.profile().is_none() {
            return Err(Error::invalid("to resume needs a client's profile"));
        }
        self.client.make_way().await?;
        self.end_typed_turns();
        self.client.launch(launch)?;
        self.claims.end(Span::Launch, self.client.began);
        self.marks.note_launch(self.client.began);
        self.has_started_more = true;
        self.client.become_ready().await
    }

    /// Runs a program to its end, in the client's project and environment, whether or not the client runs.
    ///
    /// If it ends with an error, [`expect_exit`](Self::expect_exit) must say so before the next run or the end.
    pub async fn run(&mut self, run: Run) -> Result {
        if self.client.is_stood_in_for_by(&run) {
            self.claims.end(Span::Turn, self.world.journal.len());
            self.marks
                .note_change(None, Cause::Restart, self.world.journal.len());
        }
        self.has_started_more = true;
        self.client.run(run).await
    }

    /// Checks the standard output of the last run or headless prompt.
    pub fn expect_stdout(&mut self, expected: impl Into<OutputExpectation>) -> Result {
        self.client.expect_output(Stream::Output, &expected.into())
    }

    /// Checks the standard error of the last run or headless prompt.
    pub fn expect_stderr(&mut self, expected: impl Into<OutputExpectation>) -> Result {
        self.client.expect_output(Stream::Errors, &expected.into())
    }

    /// The client's executable, for a [`Run`] of one of its subcommands.
    pub fn program(&self) -> PathBuf {
        self.variables().text("program").unwrap_or_default().into()
    }

    /// How the client ended, if it has.
    pub fn exit(&self) -> Option<Exit> {
        self.client.exit()
    }

    /// Waits for the program to end in this way. An earlier end counts too.
    ///
    /// After a [`run`](Self::run) it is about that, until the client gets input again.
    pub async fn expect_exit(&mut self, exit: impl Into<Exit>) -> Result {
        self.expect_exit_within(exit, self.client.setup.exit_wait)
            .await
    }

    /// As [`expect_exit`](Self::expect_exit), with another wait.
    pub async fn expect_exit_within(&mut self, exit: impl Into<Exit>, wait: Duration) -> Result {
        self.client.expect_exit_within(exit.into(), wait).await
    }

    /// Waits until the client has ended without a crash, and no process that it started is left, servers included.
    pub async fn expect_no_survivors(&mut self) -> Result {
        self.client.expect_no_survivors().await
    }

    /// Kills the client if it still runs, and returns how it ended. Its children end with the rig.
    pub async fn kill(&mut self) -> Result<Exit> {
        self.client.kill().await
    }

    /// Lets this much time pass, with the terminal and the servers running.
    pub async fn pause(&mut self, pause: Duration) {
        self.client.pause(pause).await;
    }

    /// Runs the profile's action of this name, such as `list_tools`, `approve`, `deny`, `cancel` or `quit`.
    ///
    /// `approve` then waits for the call to reach a server, and `deny` for the client to move on.
    pub async fn perform(&mut self, action: &str) -> Result {
        self.perform_with(action, &[]).await
    }

    /// As [`perform`](Self::perform), with values for the action's placeholders. `server` is the
    /// first server unless it is given.
    pub async fn perform_with(&mut self, action: &str, values: &[(&str, &str)]) -> Result {
        if action == "reconnect" {
            let named = values
                .iter()
                .find(|(name, _)| *name == "server")
                .map(|(_, server)| *server);
            let server = named.or(self.world.fixtures.first().map(|first| first.name()));
            self.marks
                .note_change(server, Cause::Restart, self.world.journal.len());
        }
        self.client.perform(action, values).await
    }
}
