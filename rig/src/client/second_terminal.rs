//! A program of the client's that needs a terminal of its own, such as a menu for signing in.

use super::install::find_program;
use super::{Client, Look, Watch};
use crate::error::{Error, Exit, Result};

impl Client {
    /// Keys and expectations are about that program from now on.
    pub(super) fn open_terminal(&mut self, command: Vec<String>) -> Result {
        let [program, args @ ..] = &command[..] else {
            return Err(Error::invalid("`open_terminal` needs a program"));
        };
        self.return_to_own_terminal();
        self.begin_input()?;
        let mut start = self.start();
        (start.program, start.args) = (find_program(program, &start)?, args.to_vec());
        let note = format!("starts on a second terminal: {}", start.program.display());
        self.world.journal.note("client", note);
        let size = self.setup.size;
        let (process, master) = self
            .world
            .supervisor
            .launch_beside(&start, size.cols, size.rows)?;
        let mut second = self.terminal.successor(size);
        second.attach(master, process)?;
        self.hidden_terminal = Some(std::mem::replace(&mut self.terminal, second));
        self.typing.end_line();
        Ok(())
    }

    pub(super) async fn close_terminal(&mut self) -> Result {
        if self.hidden_terminal.is_none() {
            return Err(Error::invalid(
                "`close_terminal` needs an `open_terminal` before it",
            ));
        }
        let look = || self.terminal.state().exit.map_or(Look::NotYet, Look::Found);
        let what = "the end of the program on the second terminal";
        let exit = self
            .wait_for(what, Watch::Terminal, self.setup.patience, look)
            .await?;
        if exit != Exit::Code(0) {
            let message = format!("the program on the second terminal ended with {exit}");
            return Err(self.failure(message));
        }
        self.return_to_own_terminal();
        Ok(())
    }

    /// A program that still runs on the second one goes on unseen.
    pub(super) fn return_to_own_terminal(&mut self) {
        if let Some(own) = self.hidden_terminal.take() {
            self.world.journal.note("client", "is in front again");
            own.take_recording_from(&self.terminal, self.setup.size);
            self.terminal = own;
            self.typing.end_line();
        }
    }

    pub(super) fn check_hidden_terminal(&self) -> Result {
        let exit = self.hidden_terminal.as_ref().and_then(|it| it.state().exit);
        exit.map_or(Ok(()), |exit| {
            Err(self.failure(format!(
                "the client ended with {exit} behind its second terminal"
            )))
        })
    }
}
