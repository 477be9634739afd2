//! The `mcp-rig` binary, run as its users run it. These tests need only bash and coreutils.

mod absences;
mod acceptance;
mod appearance;
mod choosing;
mod client_habits;
mod commands;
mod composing;
mod containment;
mod doubts;
mod drive;
mod installs;
mod known_failures;
mod launches;
mod leaks;
mod limits;
mod matrix;
mod moves;
mod pace;
mod refusals;
mod registry;
mod reports;
mod screen;
mod slash_commands;
mod support;
mod user_profiles;
mod verdicts;
mod versions;
mod wire;

fn mcp_rig() -> &'static std::path::Path {
    env!("CARGO_BIN_EXE_mcp-rig").as_ref()
}
