//! `mcp-rig eval`.

use crate::error::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Eval {}

impl Eval {
    pub(super) fn execute(self) -> Result<u8> {
        Err(Error::invalid("`eval` is not built yet"))
    }
}
