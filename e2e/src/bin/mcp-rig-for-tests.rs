//! `mcp-rig` itself, where the tests of this package can find it.

fn main() -> std::process::ExitCode {
    mcp_rig::cli::main()
}
