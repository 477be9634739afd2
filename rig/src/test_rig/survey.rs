//! What `mcp-rig inspect` needs beyond a case's steps.

use super::TestRig;
use crate::world::World;

impl TestRig {
    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    /// After the program's end, waits until the journal has the end of its servers too.
    pub(crate) async fn await_aftermath(&self) {
        // Its caller already has a failure to tell.
        let _ = self.client.await_last_connections().await;
    }
}
