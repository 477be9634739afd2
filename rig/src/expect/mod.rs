//! Expectations about the MCP wire and the model's requests, and how they read a journal.

mod appearance;
mod files;
mod mcp;
mod model;
mod names;
mod snapshot;
mod subset;

pub use appearance::{Click, CursorExpectation, StyleExpectation};
pub use files::FileExpectation;
pub use mcp::McpExpectation;
pub use model::ModelExpectation;
pub use snapshot::Snapshot;
