//! How a run starts its clients.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// In a terminal
    #[default]
    Interactive,
    /// Each prompt is one run of the client's non-interactive mode
    Headless,
}

impl Mode {
    pub(crate) fn is_interactive(&self) -> bool {
        *self == Self::Interactive
    }

    /// The client's name where its results in both modes may meet.
    pub(super) fn qualify(self, client: &str) -> String {
        match self {
            Self::Interactive => client.into(),
            Self::Headless => format!("{client} (headless)"),
        }
    }
}
