//! The fixture's end of a relay.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::unix::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{UnixListener, UnixStream};
use tokio::sync::{Mutex, mpsc};

use super::frame::{self, Hello, Setup, Tag};
use super::{Conversation, Input, Sink, relay, write_output};
use crate::journal::ProcessChange;
use crate::mcp::server::Server;
use crate::mcp::session::{Process, Session};
use crate::mcp::spec::RealServer;
use crate::mcp::spec::effect::Kind;
use crate::mcp::upstream::{self, ChildOutput, Upstream};

/// Listens in `dir`, and returns the command that starts a relay.
pub fn listen(server: &Arc<Server>, dir: &Path) -> io::Result<(PathBuf, Vec<String>)> {
    static SOCKETS: AtomicU64 = AtomicU64::new(0);
    let name = format!(
        "{}-{}.sock",
        std::process::id(),
        SOCKETS.fetch_add(1, Ordering::Relaxed)
    );
    let path = std::path::absolute(dir.join(name))?;
    let listener = UnixListener::bind(&path).map_err(|cause| {
        io::Error::new(
            cause.kind(),
            format!("cannot listen at {}: {cause}", path.display()),
        )
    })?;
    let command = relay::command(&path)?;
    let (file, owner) = (SocketFile(path), server.clone());
    server.spawn(&server.closing, async move {
        let _file = file;
        loop {
            match listener.accept().await {
                Ok((socket, _)) => owner.spawn(&owner.closing, serve(owner.clone(), socket)),
                Err(cause) => {
                    break owner
                        .recorder
                        .remark("listener", format!("cannot accept: {cause}"));
                }
            }
        }
    });
    Ok(command)
}

struct SocketFile(PathBuf);

impl Drop for SocketFile {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.0);
    }
}

/// Serves this process's own standard streams, with the relay on a thread.
pub async fn serve_here(server: &Arc<Server>) -> io::Result<i32> {
    let (near, far) = std::os::unix::net::UnixStream::pair()?;
    near.set_nonblocking(true)?;
    server.spawn(
        &server.closing,
        serve(server.clone(), UnixStream::from_std(near)?),
    );
    let (report, outcome) = tokio::sync::oneshot::channel();
    // Not one of tokio's threads, which it would wait for at the end.
    std::thread::spawn(move || report.send(relay::run(far, None)));
    outcome.await.map_err(io::Error::other)?
}

#[derive(Clone)]
struct Relay(Arc<Mutex<OwnedWriteHalf>>);

impl Relay {
    async fn send(&self, tag: Tag, payload: &[u8]) -> io::Result<()> {
        self.0
            .lock()
            .await
            .write_all(&frame::encode(tag, payload))
            .await
    }

    async fn send_data(&self, tag: Tag, bytes: &[u8]) -> io::Result<()> {
        for chunk in bytes.chunks(frame::LONGEST_DATA) {
            self.send(tag, chunk).await?;
        }
        Ok(())
    }
}

impl Sink for Relay {
    async fn stdout(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.send_data(Tag::Stdout, bytes).await
    }

    async fn stderr(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.send_data(Tag::Stderr, bytes).await
    }
}

async fn serve(server: Arc<Server>, socket: UnixStream) {
    let (reader, writer) = socket.into_split();
    let (mut reader, relay) = (BufReader::new(reader), Relay(Arc::new(Mutex::new(writer))));
    let hello = frame::read(&mut reader)
        .await
        .ok()
        .and_then(|(_, hello)| serde_json::from_slice::<Hello>(&hello).ok());
    let Some(Hello {
        pid,
        env,
        is_grandchild,
    }) = hello
    else {
        return;
    };
    if is_grandchild {
        server.recorder.remark(
            "process",
            format!("process {pid} is a lingering grandchild"),
        );
    }
    server.recorder.process(pid, ProcessChange::Started);
    let code = if is_grandchild {
        let _ = relay.send(Tag::Setup, &[]).await;
        follow(&server, pid, &mut reader, None, None).await
    } else {
        serve_process(&server, Process { pid, env }, &mut reader, &relay).await
    };
    server.recorder.process(pid, ProcessChange::Exited(code));
}

async fn serve_process(
    server: &Arc<Server>,
    process: Process,
    reader: &mut BufReader<OwnedReadHalf>,
    relay: &Relay,
) -> Option<i32> {
    let _connection = server.connect();
    let pid = process.pid;
    let (conversation, input, queue) = Conversation::open(server, &[]);
    let session = conversation.session.clone();
    let _ends = session.ended.clone().drop_guard();
    let _ = session.process.set(process);
    let mut setup = Setup {
        ignore_signals: conversation.start.has(Kind::IgnoreSigterm),
        grandchild: conversation.start.has(Kind::Grandchild),
        child: None,
    };
    let mut child_input = None;
    match &server.spec.real {
        Some(RealServer::Command(program)) if !program.has_host_network => {
            setup.child = Some(program.clone());
            child_input = Some(Upstream::attach(&session));
        }
        _ => upstream::connect(&session),
    }
    let _ = relay
        .send(Tag::Setup, &serde_json::to_vec(&setup).ok()?)
        .await;
    let child = child_input.map(|messages| {
        server.spawn(&session.ended, feed_child(relay.clone(), messages));
        ChildOutput::new(&session)
    });
    server.spawn(&session.ended, conversation.run());
    server.spawn(
        &session.ended,
        write_then_exit(session.clone(), queue, relay.clone()),
    );
    follow(server, pid, reader, Some(input), child).await
}

async fn write_then_exit(
    session: Arc<Session>,
    queue: crate::mcp::outlet::Queue,
    mut relay: Relay,
) {
    if let Ok(code) = write_output(queue, &mut relay).await {
        let _ = relay.send(Tag::Exit, &[code.unwrap_or(0) as u8]).await;
    }
    session.ended.cancel();
}

async fn feed_child(relay: Relay, mut messages: mpsc::UnboundedReceiver<serde_json::Value>) {
    while let Some(message) = messages.recv().await {
        let _ = relay
            .send_data(Tag::ChildStdin, format!("{message}\n").as_bytes())
            .await;
    }
    let _ = relay.send(Tag::ChildStdin, &[]).await;
}

/// Takes in the relay's frames until it is gone. Returns its exit code, unless it was killed.
async fn follow(
    server: &Server,
    pid: u32,
    reader: &mut BufReader<OwnedReadHalf>,
    mut input: Option<Input>,
    mut child: Option<ChildOutput>,
) -> Option<i32> {
    let mut exit_code = None;
    while let Ok((tag, payload)) = frame::read(reader).await {
        let code = payload.first().copied().map(i32::from);
        match (tag, &mut child) {
            (Tag::Stdin, _) if payload.is_empty() => {
                server.recorder.process(pid, ProcessChange::InputClosed);
                input = None;
            }
            (Tag::Stdin, _) => {
                if let Some(input) = &mut input {
                    input.feed(&payload);
                }
            }
            (Tag::Signal, _) => {
                server.recorder.process(
                    pid,
                    ProcessChange::Signal(String::from_utf8_lossy(&payload).into()),
                );
            }
            (Tag::ChildStdout, Some(child)) => child.stdout(&payload),
            (Tag::ChildStderr, _) => server.recorder.stderr(&payload),
            (Tag::ChildExit, Some(child)) => child.exited(code.unwrap_or(1)),
            (Tag::Exit, _) => exit_code = code,
            _ => {}
        }
    }
    exit_code
}
