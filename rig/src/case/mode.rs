//! How a profile's client is started.

use serde::{Deserialize, Serialize};

use crate::Profile;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Deserialize,
    Serialize,
    clap::ValueEnum,
    schemars::JsonSchema,
)]
#[schemars(inline)]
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

    /// A gateway, and a case's own `command`, have only one mode.
    pub(crate) fn of(self, client: Option<&Profile>) -> Self {
        let has_modes = client.is_some_and(|client| !client.is_gateway());
        if has_modes { self } else { Self::default() }
    }

    /// The client's name where its results in both modes may meet.
    pub(crate) fn qualify(self, client: &str) -> String {
        match self {
            Self::Interactive => client.into(),
            Self::Headless => format!("{client} (headless)"),
        }
    }
}
