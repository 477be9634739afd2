//! The cases in `BENCH_CASES` as tests, for `cargo xtask bench nextest`.

fn main() -> mcp_rig::Result<std::process::ExitCode> {
    let cases = std::env::var_os("BENCH_CASES");
    mcp_rig::Harness::new(cases.unwrap_or_else(|| "../bench/cases".into())).run()
}
