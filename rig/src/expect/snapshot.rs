//! Expectations about snapshot.

/// Not built yet.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct Snapshot {}

impl Snapshot {
    pub(crate) fn resolve_path(&mut self, _folder: &std::path::Path) {}
}
