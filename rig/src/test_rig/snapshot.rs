//! Steps about snapshot.

use super::TestRig;
use crate::error::{Error, Result};
use crate::expect::Snapshot;

impl TestRig {
    /// Not built yet.
    pub async fn expect_snapshot(&mut self, _: Snapshot) -> Result {
        Err(Error::invalid("`expect_snapshot` is not built yet"))
    }
}
