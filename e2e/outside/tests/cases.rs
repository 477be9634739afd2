use mcp_rig::{Harness, Profile};

fn main() -> mcp_rig::Result<std::process::ExitCode> {
    Harness::new("tests/cases")
        .client(Profile::load("tests/shell.yaml")?)
        .client(Profile::load("gemini")?)
        .run()
}
