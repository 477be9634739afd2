//! A test rig for interactive MCP clients.
//!
//! It starts a client in a pseudo-terminal and a sandbox, plays its MCP servers and its model, and
//! checks the screen, the MCP wire and the model's requests. [`TestRig`] does that from a Rust
//! test; [`Harness`] runs case files as tests.
//!
//! ```
//! use mcp_rig::TestRig;
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> mcp_rig::Result {
//! let script = "echo 'Name?'; read name; echo \"Hello, $name.\"";
//! let mut rig = TestRig::builder().command(["sh", "-c", script]).launch().await?;
//! rig.expect_text("Name?").await?;
//! rig.r#type("world\r").await?;
//! rig.expect_text("Hello, world.").await?;
//! rig.expect_exit(0).await?;
//! rig.finish().await
//! # }
//! ```

#![warn(missing_docs)]

#[cfg(not(unix))]
compile_error!("mcp-rig runs on Linux and macOS; Windows is not supported");

mod authoring;
mod case;
mod claims;
#[doc(hidden)]
pub mod cli;
mod client;
mod error;
mod eval;
mod expect;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod gateway;
mod harness;
mod inspect;
mod install;
mod profile;
mod runner;
mod sandbox;
mod secrets;
mod shell;
mod terminal;
mod test_rig;
mod variables;
mod world;
mod yaml;

pub use client::{Launch, Run};
pub use error::{Error, ErrorKind, Exit, Result};
pub use expect::{
    Click, CursorExpectation, FileExpectation, McpExpectation, ModelExpectation, OutputExpectation,
    Snapshot, StyleExpectation,
};
pub use expectrl;
pub use gateway::{Front, FrontRequest, Notification, Probe, ReplyExpectation};
pub use harness::Harness;
#[doc(inline)]
pub use mcp_rig_servers::front::Reply;
pub use mcp_rig_servers::mcp::ServerSpec;
pub use mcp_rig_servers::model::Turn;
pub use mcp_rig_servers::{Network, journal, mcp, model};
pub use profile::Profile;
pub use sandbox::{Isolation, IsolationPolicy};
pub use serde_json::json;
pub use terminal::Text;
pub use test_rig::{TestRig, TestRigBuilder};
