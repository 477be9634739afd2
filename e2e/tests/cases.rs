//! Every case in `cases/` and in the built-in suite, on the reference client or gateway and, on request,
//! on the pinned real ones.

#[allow(dead_code)]
#[path = "../../xtask/src/pins.rs"]
mod pins;

use std::process::ExitCode;

use mcp_rig::{Harness, Profile, Result};

/// Each profile's name, its binary's name, and where Cargo has built that.
const REFERENCES: [(&str, &str, &str); 2] = [
    (
        "reference",
        "reference-client",
        env!("CARGO_BIN_EXE_reference-client"),
    ),
    (
        "reference-gateway",
        "reference-gateway",
        env!("CARGO_BIN_EXE_reference-gateway"),
    ),
];

fn main() -> Result<ExitCode> {
    let mut harness = Harness::new("cases")
        .cases("../rig/suite")
        .known_failures("known-failures")
        .rerun_with("cargo xtask e2e {test} --client {client}");
    for (name, binary, built) in REFERENCES {
        harness = harness.lazy_client(name, move || {
            // Nextest names the binary at run time, which also holds in an archive.
            let program = std::env::var_os(format!("NEXTEST_BIN_EXE_{binary}"));
            let profile = Profile::load(format!("profiles/{name}.yaml"))?;
            Ok(profile.with_program(program.unwrap_or_else(|| built.into())))
        });
    }
    for name in pins::pins(".".as_ref(), pins::ALL)?.into_keys() {
        harness = harness.lazy_client_on_request(name.clone(), move || Profile::load(&name));
    }
    harness.run()
}
