//! The revisions of the protocol.

use std::fmt;

use serde::Deserialize;

/// A revision of the Model Context Protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Revision {
    /// The first revision.
    V2024_11_05,
    /// Adds streamable HTTP, and is the only one with batches.
    V2025_03_26,
    /// Adds elicitation and structured results.
    V2025_06_18,
    /// The last revision with a handshake.
    V2025_11_25,
    /// The stateless revision.
    V2026_07_28,
}

impl Revision {
    pub(crate) const WITH_HANDSHAKE: [Self; 4] = [
        Self::V2024_11_05,
        Self::V2025_03_26,
        Self::V2025_06_18,
        Self::V2025_11_25,
    ];

    /// The name on the wire, such as `2025-06-18`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::V2024_11_05 => "2024-11-05",
            Self::V2025_03_26 => "2025-03-26",
            Self::V2025_06_18 => "2025-06-18",
            Self::V2025_11_25 => "2025-11-25",
            Self::V2026_07_28 => "2026-07-28",
        }
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        Self::WITH_HANDSHAKE.into_iter().chain([Self::V2026_07_28])
    }

    pub(crate) fn parse(name: &str) -> Option<Self> {
        Self::all().find(|revision| revision.as_str() == name)
    }

    pub(crate) fn is_stateless(self) -> bool {
        self >= Self::V2026_07_28
    }
}

impl TryFrom<String> for Revision {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::parse(&name).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(Self::as_str).collect();
            format!(
                "`{name}` is none of the revisions {}; to claim it anyway, use the fault \
                 `{{method: initialize, patch: {{protocolVersion: ...}}}}`",
                known.join(", ")
            )
        })
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
