//! The `mcp-rig` command.

mod run;
mod serve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Tests interactive MCP clients: in a terminal, with fixture servers and a scripted model.
#[derive(Parser)]
#[command(name = "mcp-rig", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_CODES: &str =
    "Exit codes: 0 passed, 1 a case failed, 2 bad arguments or an invalid case, 3 could not run.";

#[derive(Subcommand)]
enum Command {
    /// Run case files
    Run(run::Run),
    /// Repeat case files, and count how often they fail
    Deflake(run::Deflake),
    /// Run one fixture server by itself
    Serve(serve::Serve),
}

/// The binary's `main`.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(run) => run.execute(),
        Command::Deflake(deflake) => deflake.execute(),
        Command::Serve(serve) => serve.execute(),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        error.kind().exit_code()
    }))
}
