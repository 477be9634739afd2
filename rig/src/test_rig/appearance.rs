//! Steps about appearance.

use super::TestRig;
use crate::error::{Error, Result};
use crate::expect::{Click, CursorExpectation, StyleExpectation};

impl TestRig {
    /// Not built yet.
    pub async fn click(&mut self, _: Click) -> Result {
        Err(Error::invalid("`click` is not built yet"))
    }

    /// Not built yet.
    pub async fn expect_style(&mut self, _: StyleExpectation) -> Result {
        Err(Error::invalid("`expect_style` is not built yet"))
    }

    /// Not built yet.
    pub async fn expect_cursor(&mut self, _: CursorExpectation) -> Result {
        Err(Error::invalid("`expect_cursor` is not built yet"))
    }
}
