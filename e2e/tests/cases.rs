//! Every case in `cases/`, on the reference client and, on request, on the pinned real ones.

use std::process::ExitCode;

use mcp_rig::{Harness, Profile, Result};

const REAL_CLIENTS: [&str; 2] = ["gemini", "codex"];

fn main() -> Result<ExitCode> {
    // Nextest names the binary at run time, which also holds in an archive.
    let program = std::env::var_os("NEXTEST_BIN_EXE_reference-client");
    let program = program.unwrap_or_else(|| env!("CARGO_BIN_EXE_reference-client").into());
    let mut harness = Harness::new("cases")
        .client(Profile::load("profiles/reference.yaml")?.with_program(program))
        .known_failures("known-failures")
        .rerun_with("cargo xtask e2e {test} --client {client}");
    for name in REAL_CLIENTS {
        harness = harness.client_on_request(Profile::load(name)?);
    }
    harness.run()
}
