//! Expectations as data: about the MCP wire, the model's requests, the screen's cells and files.

mod appearance;
mod click;
mod colour;
mod files;
mod mcp;
mod model;
pub(crate) mod names;
mod output;
mod snapshot;
pub(crate) mod subset;
mod target;

pub(crate) use appearance::StyleCheck;
pub use appearance::{CursorExpectation, StyleExpectation};
pub(crate) use click::Aim;
pub use click::Click;
pub use files::FileExpectation;
pub(crate) use files::FileFields;
pub(crate) use mcp::Kind as WireKind;
pub use mcp::McpExpectation;
pub use model::ModelExpectation;
pub use output::OutputExpectation;
pub use snapshot::Snapshot;
pub(crate) use snapshot::{Varying, View, stored};

pub(crate) fn from_json<T: serde::de::DeserializeOwned>(
    step: serde_json::Value,
) -> crate::Result<T> {
    serde_json::from_value(step).map_err(|cause| crate::Error::invalid(cause.to_string()))
}
