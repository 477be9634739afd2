//! Every case in `cases/` and in the built-in suite, on the reference client and, on request, on the pinned real ones.

use std::process::ExitCode;

use mcp_rig::{Harness, Profile, Result};

fn main() -> Result<ExitCode> {
    // Nextest names the binary at run time, which also holds in an archive.
    let program = std::env::var_os("NEXTEST_BIN_EXE_reference-client");
    let program = program.unwrap_or_else(|| env!("CARGO_BIN_EXE_reference-client").into());
    let mut harness = Harness::new("cases")
        .cases("../rig/suite")
        .client(Profile::load("profiles/reference.yaml")?.with_program(program))
        .known_failures("known-failures")
        .rerun_with("cargo xtask e2e {test} --client {client}");
    let pins = std::fs::read_dir("clients").expect("the folder of pinned clients");
    let mut names: Vec<_> = pins.flatten().map(|pin| pin.file_name()).collect();
    names.sort();
    for name in names {
        harness = harness.client_on_request(Profile::load(name)?);
    }
    harness.run()
}
