//! The tui-test-rs crate, with its own defaults.

use anyhow::Result;
use bench::{COLS, ROWS, Script, Step, WAIT_MS};
use tui_test::{LocatorExpectOptions, Operation, RunOptions, Session};

fn main() -> Result<()> {
    bench::drive(play)
}

fn play(script: &Script) -> Result<()> {
    let session = Session::new("bench");
    session.run(RunOptions {
        program: script.command[0].clone(),
        args: script.command[1..].to_vec(),
        cols: COLS,
        rows: ROWS,
        backend: Default::default(),
        profile: Default::default(),
        cwd: None,
        env: Vec::new(),
        wait_ready: Some(false),
        restart: false,
        timeouts: Default::default(),
        recording: Default::default(),
        style: Default::default(),
    })?;
    let timeout_ms = Some(WAIT_MS);
    for step in &script.steps {
        match step {
            Step::ExpectText(text) => {
                let options = LocatorExpectOptions {
                    not: false,
                    timeout_ms,
                };
                session
                    .get_by_text(text.as_str())
                    .last()
                    .expect_with(options)?;
            }
            Step::Press(_) => drop(session.execute(Operation::Write { data: "\r".into() })?),
            Step::ExpectExit(_) => drop(session.execute(Operation::WaitExit { timeout_ms })?),
        }
    }
    Ok(session.close()?)
}
