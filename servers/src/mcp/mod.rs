//! Fixture MCP servers, described as data. `docs/fixtures.md` is the reference for the format.
//!
//! ```
//! use mcp_rig_servers::journal::Journal;
//! use mcp_rig_servers::mcp::{Fault, Fixture, ServerSpec, Tool};
//!
//! # #[tokio::main]
//! # async fn main() -> std::io::Result<()> {
//! let spec = ServerSpec::default()
//!     .tool(Tool::new("greet").result("hello"))
//!     .fault(Fault::crash("tools/call", 3).nth(2));
//! let fixture = Fixture::new("greeter", spec, Journal::new());
//!
//! let call = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"greet"}}"#;
//! let mut output = Vec::new();
//! assert_eq!(fixture.serve(call.as_bytes(), &mut output).await?, None);
//! assert!(String::from_utf8_lossy(&output).contains("hello"));
//! assert_eq!(fixture.serve(call.as_bytes(), &mut output).await?, Some(3));
//! # Ok(())
//! # }
//! ```
//!
//! A message passes from a transport (`stdio`, `http`) through `dispatch` and `rules` to an
//! `exchange`, which lays the faults over the answer of the `engine` or of a real server (`upstream`).

mod control;
mod dispatch;
mod engine;
mod exchange;
mod faults;
mod fixture;
mod http;
mod lines;
mod outlet;
mod placeholders;
mod presets;
mod recorder;
mod rounds;
pub(crate) mod rpc;
mod rules;
mod server;
mod session;
mod spec;
mod stdio;
mod upstream;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::fixture::{Endpoint, Fixture};
pub(crate) use self::http::mirrored_headers;
pub use self::http::{browser_command, play_browser};
#[doc(hidden)]
pub use self::placeholders::is_fixture_placeholder;
pub use self::presets::preset_names;
pub use self::spec::{
    Action, Fault, Notification, Prompt, Request, Resource, Revision, Scope, ServerSpec, SpecError,
    Tool, Transport,
};

/// The rules under which a client's violations are recorded.
pub const VIOLATION_RULES: &[&str] = &[
    "handshake-order",
    "header-mismatch",
    "invalid-message",
    "malformed-http",
    "malformed-json",
    "missing-header",
    "missing-meta",
    "missing-resource",
    "progress-token",
    "request-state",
    "reused-id",
    "undeclared-capability",
    "unhandled-request",
    "unknown-cancellation",
    "unknown-response",
];

/// A panic in one task must not take the others down with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
