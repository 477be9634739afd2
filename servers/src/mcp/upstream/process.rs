//! A real server that is a program.

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc;

use super::{MESSAGE_LIMIT, take};
use crate::journal::ProcessChange;
use crate::mcp::lines::{Line, Lines};
use crate::mcp::lock;
use crate::mcp::outlet::Output;
use crate::mcp::session::Session;
use crate::mcp::spec::Program;

/// How long the last replies of a server that has exited may take to pass through.
const LAST_REPLIES: Duration = Duration::from_secs(1);
const CANNOT_RUN: i32 = 127;

pub fn command(program: &Program) -> Command {
    let mut command = Command::new(&program.program);
    if !program.inherits_env {
        command.env_clear();
    }
    command.args(&program.args).envs(&program.env);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if let Some(cwd) = &program.cwd {
        command.current_dir(cwd);
    }
    command
}

/// Takes in what a real server's process does, wherever it runs.
pub struct ChildOutput {
    session: Arc<Session>,
    lines: Lines,
}

impl ChildOutput {
    pub fn new(session: &Arc<Session>) -> Self {
        Self {
            session: session.clone(),
            lines: Lines::new(MESSAGE_LIMIT),
        }
    }

    pub fn stdout(&mut self, chunk: &[u8]) {
        for Line::Whole(line) | Line::TooLong(line) in self.lines.feed(chunk) {
            take(&self.session, &line);
        }
    }

    pub fn exited(&mut self, code: i32) {
        if let Some(Line::Whole(line)) = std::mem::replace(&mut self.lines, Lines::new(0)).finish()
        {
            take(&self.session, &line);
        }
        // Streamable HTTP has no connection whose end would tell the client.
        if let Some(upstream) = self.session.upstream.get()
            && self
                .session
                .server
                .web()
                .is_some_and(|web| web.is_streamable())
        {
            return upstream.exited.cancel();
        }
        end_after_replies(
            &self.session,
            if code == 0 {
                Output::End
            } else {
                Output::Exit(code)
            },
        );
    }
}

/// Ends the session once the replies that are on their way have been sent.
pub(super) fn end_after_replies(session: &Arc<Session>, ending: Output) {
    if let Some(upstream) = session.upstream.get() {
        lock(&upstream.awaited).clear();
    }
    let owned = session.clone();
    session.server.spawn(&session.ended, async move {
        owned
            .server
            .until(LAST_REPLIES, || owned.state().pending.is_empty())
            .await;
        owned.outlet.push(ending);
    });
}

/// Runs the server as a child of this process, until the session ends.
pub(super) async fn run(
    session: Arc<Session>,
    program: Program,
    mut messages: mpsc::UnboundedReceiver<Value>,
) {
    let recorder = &session.server.recorder;
    let mut output = ChildOutput::new(&session);
    let mut child = match tokio::process::Command::from(command(&program))
        .kill_on_drop(true)
        .spawn()
    {
        Ok(child) => child,
        Err(cause) => {
            recorder.remark(
                "stderr",
                format!("cannot run {}: {cause}", program.program.display()),
            );
            return output.exited(CANNOT_RUN);
        }
    };
    let pid = child.id().unwrap_or_default();
    recorder.process(pid, ProcessChange::Started);
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        return;
    };
    session.server.spawn(&session.ended, async move {
        while let Some(message) = messages.recv().await {
            let _ = stdin.write_all(format!("{message}\n").as_bytes()).await;
        }
    });
    let life = async {
        tokio::join!(
            each_chunk(stdout, |chunk| output.stdout(chunk)),
            each_chunk(stderr, |chunk| recorder.stderr(chunk)),
        );
        child.wait().await.ok().and_then(|status| status.code())
    };
    let code = session.ended.run_until_cancelled(life).await.flatten();
    let _ = child.kill().await;
    recorder.process(pid, ProcessChange::Exited(code));
    output.exited(code.unwrap_or(1));
}

async fn each_chunk(mut source: impl AsyncRead + Unpin, mut take: impl FnMut(&[u8])) {
    let mut buffer = vec![0; 64 << 10];
    while let Ok(length @ 1..) = source.read(&mut buffer).await {
        take(&buffer[..length]);
    }
}
