//! The `mcp-rig` command.

mod eval;
mod matrix;
mod options;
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
    /// Run the built-in suite, and say what a client gets wrong
    Check(run::Check),
    /// Run the built-in suite on every installed client, and write the results as Markdown and JSON
    Matrix(matrix::Matrix),
    /// Ask a live model questions through a client, and score its answers
    Eval(eval::Eval),
    /// Run one fixture server by itself
    Serve(serve::Serve),
}

/// The binary's `main`.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(run) => run.execute(),
        Command::Deflake(deflake) => deflake.execute(),
        Command::Check(check) => check.execute(),
        Command::Matrix(matrix) => matrix.execute(),
        Command::Eval(eval) => eval.execute(),
        Command::Serve(serve) => serve.execute(),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        error.kind().exit_code()
    }))
}
