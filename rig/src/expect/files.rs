//! Expectations about files.

/// Not built yet.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct FileExpectation {}
