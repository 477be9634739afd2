//! Handing the client's terminal to a person.
//!
//! Nothing here judges: input goes through even after the model's script has failed.

use tokio::sync::{mpsc, watch};

use super::TestRig;
use crate::error::Result;
use crate::terminal::{Emulator, Size};

impl TestRig {
    /// The client's raw output from now on.
    pub(crate) fn tap(&self) -> mpsc::UnboundedReceiver<Vec<u8>> {
        self.client.terminal.tap()
    }

    /// Fires on output, and when the client ends.
    pub(crate) fn terminal_changes(&self) -> watch::Receiver<()> {
        self.client.terminal.changes()
    }

    /// Why the rig can no longer follow the client.
    pub(crate) fn lost_track(&self) -> Option<String> {
        self.client.lost_track()
    }

    pub(crate) fn look<T>(&self, look: impl FnOnce(&Emulator) -> T) -> T {
        look(&self.client.terminal.drained().emulator)
    }

    pub(crate) fn hides_input(&self) -> bool {
        self.client.terminal.hides_input()
    }

    pub(crate) fn send_raw(&self, bytes: &[u8]) {
        self.client.terminal.send(bytes);
    }

    pub(crate) fn follow_size(&self, size: Size) -> Result {
        self.client.terminal.resize(size);
        self.world.supervisor.resize(size.cols, size.rows)
    }

    pub(crate) fn script_failure(&self) -> Option<String> {
        Some(
            self.world
                .secrets
                .mask(&self.world.model.as_ref()?.failure()?),
        )
    }

    /// Positions in the script. Optional turns are left out.
    pub(crate) fn unused_turns(&self) -> Vec<usize> {
        let turns = self
            .world
            .model
            .iter()
            .flat_map(|model| model.unused_turns());
        turns.map(|(index, _)| index).collect()
    }

    /// Each server's name, with a position in its `faults`.
    pub(crate) fn unfired_faults(&self) -> Vec<(String, usize)> {
        let faults = self.world.fixtures.iter().flat_map(|fixture| {
            let unfired = fixture.unfired_faults().into_iter();
            unfired.map(|(index, _)| (fixture.name().to_owned(), index))
        });
        faults.collect()
    }
}
