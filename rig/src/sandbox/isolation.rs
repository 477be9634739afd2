//! How well a case is cut off from the host: what is asked for, and what was reached.

use std::fmt;

use crate::error::{Error, Result, unknown};

/// What to do about namespaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IsolationPolicy {
    /// Use them where the host allows it, and process groups elsewhere.
    #[default]
    Auto,
    /// Refuse to run without them.
    Require,
    /// Use process groups only.
    Off,
}

/// The isolation that a case runs in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Isolation {
    /// A loopback-only network, its own process tree, and the real home read-only.
    Full,
    /// As `Full`, but on the host's network, as the case asked.
    HostNetwork,
    /// Private folders and a process group only.
    #[non_exhaustive]
    ProcessGroup {
        /// Why there are no namespaces.
        reason: String,
    },
}

impl IsolationPolicy {
    /// The policy that `MCP_RIG_ISOLATION` names.
    pub(crate) fn from_env() -> Result<Self> {
        match std::env::var("MCP_RIG_ISOLATION")
            .unwrap_or_default()
            .as_str()
        {
            "" | "auto" => Ok(Self::Auto),
            "require" => Ok(Self::Require),
            "off" => Ok(Self::Off),
            other => Err(Error::invalid(unknown(
                "MCP_RIG_ISOLATION",
                other,
                ["auto", "require", "off"],
            ))),
        }
    }
}

impl fmt::Display for Isolation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Full => f.write_str("full (loopback-only network, own process tree)"),
            Self::HostNetwork => f.write_str("own process tree, host network"),
            Self::ProcessGroup { reason } => {
                write!(f, "process group only, the network is open ({reason})")
            }
        }
    }
}
