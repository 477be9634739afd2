//! A small interactive MCP client: the default target of the suite.
//!
//! It shares no code with the rig and knows nothing of the fixtures, so that each checks the other.

mod browser;
mod bugs;
mod chat;
mod commands;
mod config;
mod mcp;
mod model;
mod net;
mod sse;
mod tools;
mod ui;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// A small interactive MCP client. It reads $HOME/.reference-client/config.json.
#[derive(Parser)]
#[command(name = "reference-client", version)]
struct Arguments {
    /// Print the names that REFERENCE_CLIENT_BUG takes, one a line.
    #[arg(long)]
    list_bugs: bool,
    /// Answer this prompt without a terminal, and exit.
    #[arg(long, value_name = "TEXT")]
    prompt: Option<String>,
    /// Go on with the last conversation.
    #[arg(long)]
    resume: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if arguments.list_bugs {
        bugs::names().for_each(|name| println!("{name}"));
        return ExitCode::SUCCESS;
    }
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("reference-client: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    bugs::select_from_environment()?;
    let config = config::Config::load()?;
    // One thread: tasks then run in the order in which their messages arrived.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let history = if arguments.resume {
        chat::last_conversation()?
    } else {
        Vec::new()
    };
    let outcome = match arguments.prompt {
        Some(prompt) => runtime.block_on(ui::answer_once(config, history, prompt)),
        None => runtime.block_on(ui::run(config, history)),
    };
    // The blocking read of the keyboard cannot be interrupted.
    runtime.shutdown_background();
    outcome
}
