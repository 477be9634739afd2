//! Expectations about appearance.

/// Not built yet.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Click {}

/// Not built yet.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct StyleExpectation {}

/// Not built yet.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct CursorExpectation {}
