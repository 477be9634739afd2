fn main() -> std::process::ExitCode {
    mcp_rig::cli::main()
}
