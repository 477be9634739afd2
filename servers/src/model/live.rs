//! A live endpoint in the script's place.

/// Where the live model is.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Live {}
