//! The stdio transport, and the life of the server's processes.

use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::time::{sleep, timeout};

use super::wire::{Link, Outbox};
use crate::bugs;
use crate::config::Program;
use crate::sse::MAX_MESSAGE_BYTES;

/// How long a server gets to exit after the end of its input, and again after SIGTERM.
const GRACE: Duration = Duration::from_millis(500);
const STDERR_TAIL_BYTES: usize = 500;

/// Runs the server until it ends, which is an error, or the link is closed. No process is left then.
pub async fn run(
    program: &Program,
    link: &Link,
    outbox: Outbox,
    stderr_tail: &mut String,
) -> Result<()> {
    let mut child = Command::new(&program.command)
        .args(&program.args)
        .envs(&program.env)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        // A group of its own, so that a signal also reaches what a launcher has started.
        .process_group(0)
        .spawn()
        .with_context(|| format!("cannot start {}", program.command))?;
    let group = Pid::from_raw(-i32::try_from(
        child.id().context("the server has no process id")?,
    )?);
    let (Some(stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped");
    };
    let mut stdout = BufReader::new(stdout);

    let mut tail = Vec::new();
    let outcome = {
        let mut life = std::pin::pin!(async {
            let ended_by_itself = tokio::select! {
                biased;
                () = link.closed.cancelled() => Ok(false),
                outcome = read(&mut stdout, link) => outcome.map(|()| true),
                () = write(stdin, outbox) => Ok(false),
                // A child of the server can hold the pipe open, so its end may never come.
                () = async { let _ = child.wait().await; sleep(GRACE).await } => Ok(true),
            };
            link.closed.cancel();
            let status = shut_down(&mut child, bugs::signal_target(group)).await;
            if ended_by_itself? {
                Err(anyhow!("the server ended with {status}"))
            } else {
                Ok(())
            }
        });
        let mut draining = std::pin::pin!(drain(stderr, link, &mut tail));
        tokio::select! {
            outcome = &mut life => {
                let _ = timeout(GRACE, draining).await;
                outcome
            }
            () = &mut draining => life.await,
        }
    };
    *stderr_tail = String::from_utf8_lossy(&tail)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    outcome
}

async fn read(stdout: &mut BufReader<ChildStdout>, link: &Link) -> Result<()> {
    loop {
        let mut line = Vec::new();
        if stdout
            .take(MAX_MESSAGE_BYTES as u64 + 1)
            .read_until(b'\n', &mut line)
            .await?
            == 0
        {
            return Ok(());
        }
        ensure!(
            line.len() <= MAX_MESSAGE_BYTES,
            "a message is larger than {MAX_MESSAGE_BYTES} bytes"
        );
        link.deliver_text(&bugs::line_read(line, stdout.buffer()));
    }
}

async fn write(mut stdin: ChildStdin, mut outbox: Outbox) {
    while let Some(outgoing) = outbox.recv().await {
        let line = bugs::line_written(format!("{}\n", serde_json::json!(outgoing.message)));
        if stdin.write_all(line.as_bytes()).await.is_err() {
            // The server is most likely exiting, and the reader is about to say how.
            sleep(GRACE).await;
            return;
        }
        let _ = outgoing.sent.send(Ok(()));
    }
}

/// A server blocks once a pipe is full, so all of this is read.
async fn drain(mut stderr: ChildStderr, link: &Link, tail: &mut Vec<u8>) {
    let mut buffer = vec![0; 64 << 10];
    while bugs::reads_stderr(true, tail) {
        let Ok(count @ 1..) = stderr.read(&mut buffer).await else {
            return;
        };
        bugs::stderr(link);
        tail.extend_from_slice(&buffer[..count]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }
    std::future::pending().await
}

/// The server's input is closed by now. Returns how the server ended.
async fn shut_down(child: &mut Child, group: Pid) -> String {
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let _ = timeout(bugs::grace(GRACE, signal), child.wait()).await;
        let _ = kill(group, signal);
    }
    // The server itself may have left the group.
    let _ = child.start_kill();
    child
        .wait()
        .await
        .map_or_else(|error| error.to_string(), |status| status.to_string())
}
