//! The `mcp-rig` command on the reference client.

mod authoring;
mod eval;
mod gateway;
mod inspect;
mod stress;
#[allow(dead_code)]
#[path = "../../../rig/tests/cli/support.rs"]
mod support;

use std::path::Path;

const REFERENCE_PROFILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/profiles/reference.yaml");

/// The options that choose the reference client.
const ON_REFERENCE: [&str; 4] = [
    "--client",
    REFERENCE_PROFILE,
    "--bin",
    env!("CARGO_BIN_EXE_reference-client"),
];

/// Cargo builds no other package's binary for a test, so this package has its own copy.
fn mcp_rig() -> &'static Path {
    env!("CARGO_BIN_EXE_mcp-rig-for-tests").as_ref()
}
