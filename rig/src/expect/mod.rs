//! Expectations about the MCP wire and the model's requests, and how they read a journal.

mod mcp;
mod model;
mod names;
mod subset;

pub use mcp::McpExpectation;
pub use model::ModelExpectation;
