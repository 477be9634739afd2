//! A case whose model is a live endpoint.

use super::Case;
use super::format::CaseFile;
use crate::error::Result;
use crate::yaml::Source;

pub(super) fn check(_file: &CaseFile, _source: &Source) -> Result {
    Ok(())
}

impl Case {
    /// The environment variables without which the endpoint cannot be used.
    pub(super) fn live_variables(&self) -> impl Iterator<Item = &String> {
        std::iter::empty()
    }
}
