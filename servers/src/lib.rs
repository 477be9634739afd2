//! What a client under test talks to: fixture MCP servers and a scripted model.
//!
//! Everything that they see goes into one [`Journal`](journal::Journal).

#![warn(missing_docs)]

#[doc(hidden)]
pub mod duration;
#[doc(hidden)]
pub mod front;
#[doc(hidden)]
pub mod helper_process;
#[doc(hidden)]
pub mod jitter;
pub mod journal;
pub mod mcp;
pub mod model;
mod network;
#[doc(hidden)]
pub mod schema;
#[doc(hidden)]
pub mod shorthand;
mod sse;
#[doc(hidden)]
pub mod template;

pub use network::Network;
