//! Steps about files.

use super::TestRig;
use crate::error::{Error, Result};
use crate::expect::FileExpectation;

impl TestRig {
    /// Not built yet.
    pub async fn expect_file(&mut self, _: FileExpectation) -> Result {
        Err(Error::invalid("`expect_file` is not built yet"))
    }
}
