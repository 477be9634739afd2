//! The stdio transport: one message a line.

mod frame;
mod link;
mod relay;

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde_json::Value;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::oneshot;

pub use link::{listen, serve_here};

use super::dispatch::{self, Route};
use super::exchange::make_noise;
use super::faults::{Occasion, Plan};
use super::lines::{Line, Lines};
use super::outlet::{Output, Queue, Role, pause_before_byte};
use super::placeholders::Scope;
use super::rpc::RpcError;
use super::server::Server;
use super::session::Session;
use super::spec::effect::{self, Kind};
use super::{lock, upstream};

/// Serves one connection. Returns the exit code if the server ended it by crashing.
pub async fn serve(
    server: &Arc<Server>,
    reader: impl AsyncRead,
    writer: impl AsyncWrite,
) -> io::Result<Option<i32>> {
    let _connection = server.connect();
    let (conversation, mut input, queue) = Conversation::open(server, effect::NEED_A_PROCESS);
    let session = conversation.session.clone();
    let _ends = session.ended.clone().drop_guard();
    upstream::connect(&session);
    server.spawn(&session.ended, conversation.run());
    let (mut reader, mut writer) = (pin!(reader), Plain(Box::pin(writer)));
    let read = async move {
        let mut buffer = vec![0; frame::LONGEST_DATA];
        loop {
            match reader.read(&mut buffer).await {
                Ok(0) => break,
                Ok(length) => input.feed(&buffer[..length]),
                Err(cause) => return cause,
            }
        }
        drop(input);
        std::future::pending().await
    };
    let code = tokio::select! {
        cause = read => return Err(cause),
        code = write_output(queue, &mut writer) => code?,
        () = session.ended.cancelled() => None,
    };
    // The client may have closed its end already.
    let _ = writer.0.shutdown().await;
    Ok(code)
}

/// Lines that came before the server had started, or nothing once it has.
type Backlog = Arc<std::sync::Mutex<Option<Vec<Line>>>>;

/// The life of one stdio server: its start, and its end after the input's.
struct Conversation {
    session: Arc<Session>,
    start: Plan,
    backlog: Backlog,
    input_closed: oneshot::Receiver<()>,
}

/// What the client writes. Dropping it is the end of the input.
struct Input {
    session: Arc<Session>,
    lines: Lines,
    backlog: Backlog,
    _open: oneshot::Sender<()>,
}

impl Conversation {
    fn open(server: &Arc<Server>, inert: &[Kind]) -> (Self, Input, Queue) {
        let (session, queue) = Session::open(server);
        session.state().readers = 1;
        let backlog = Arc::new(std::sync::Mutex::new(Some(Vec::new())));
        let (open, input_closed) = oneshot::channel();
        let lines = Lines::new(server.spec.max_message_size);
        let input = Input {
            session: session.clone(),
            lines,
            backlog: backlog.clone(),
            _open: open,
        };
        let is_stopped = server.is_stopped.load(Ordering::SeqCst);
        if is_stopped {
            session
                .outlet
                .push(Output::Stderr(b"this server is stopped\n".into()));
            session.outlet.push(Output::Exit(1));
        }
        let start = if is_stopped {
            Plan::default()
        } else {
            server.fire_without(Occasion::Process, inert)
        };
        (
            Self {
                session,
                start,
                backlog,
                input_closed,
            },
            input,
            queue,
        )
    }

    async fn run(self) {
        let (session, server) = (&self.session, &self.session.server);
        if server.is_stopped.load(Ordering::SeqCst) {
            return;
        }
        make_noise(session, &session.outlet, &self.start, Scope::of(session));
        server.stall(&self.start).await;
        if let Some(code) = self.start.exit_code(Kind::Crash) {
            return session.outlet.push(Output::Exit(code.into()));
        }
        {
            // Locked throughout, so that no later line overtakes these.
            let mut backlog = lock(&self.backlog);
            backlog
                .take()
                .into_iter()
                .flatten()
                .for_each(|line| take_line(session, line));
        }
        let _ = self.input_closed.await;
        if !self.start.has(Kind::IgnoreEof) {
            match session.upstream.get() {
                Some(upstream) => upstream.close_input(),
                None => session.outlet.push(Output::End),
            }
        }
    }
}

impl Input {
    fn feed(&mut self, chunk: &[u8]) {
        let lines = self.lines.feed(chunk);
        self.take(lines);
    }

    fn take(&self, lines: impl IntoIterator<Item = Line>) {
        match &mut *lock(&self.backlog) {
            Some(backlog) => backlog.extend(lines),
            None => lines
                .into_iter()
                .for_each(|line| take_line(&self.session, line)),
        }
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        let last = std::mem::replace(&mut self.lines, Lines::new(0)).finish();
        self.take(last);
    }
}

fn take_line(session: &Arc<Session>, line: Line) {
    let server = &session.server;
    let message = match line {
        _ if session.ended.is_cancelled() => return,
        Line::Whole(line) if line.trim_ascii().is_empty() => return,
        Line::Whole(line) => dispatch::parse(&server.recorder, &line),
        Line::TooLong(start) => {
            session.state().has_unread_input = true;
            server
                .recorder
                .too_large(&start, server.spec.max_message_size);
            Err(RpcError::too_large(server.spec.max_message_size))
        }
    };
    match message {
        Ok(message) => dispatch::receive(session, message, Route::through(&session.outlet), None),
        Err(error) => dispatch::refuse(session, &session.outlet, &Value::Null, error),
    }
}

/// A server's two output streams.
trait Sink {
    async fn stdout(&mut self, bytes: &[u8]) -> io::Result<()>;
    async fn stderr(&mut self, bytes: &[u8]) -> io::Result<()>;
}

/// A connection that has no standard error.
struct Plain<W>(W);

impl<W: AsyncWrite + Unpin> Sink for Plain<W> {
    async fn stdout(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes).await?;
        self.0.flush().await
    }

    async fn stderr(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }
}

/// Writes until the server ends. Returns the exit code of a crash.
async fn write_output(mut queue: Queue, sink: &mut impl Sink) -> io::Result<Option<i32>> {
    while let Some(output) = queue.recv().await {
        match output {
            Output::Data(mut data) => {
                if data.role != Role::Fragment {
                    data.bytes.push(b'\n');
                }
                if data.byte_by_byte {
                    for (index, byte) in data.bytes.into_iter().enumerate() {
                        pause_before_byte(index).await;
                        sink.stdout(&[byte]).await?;
                    }
                } else {
                    sink.stdout(&data.bytes).await?;
                }
            }
            Output::Stderr(bytes) => sink.stderr(&bytes).await?,
            Output::DropStream => {}
            Output::Exit(code) => return Ok(Some(code)),
            Output::End => break,
        }
    }
    Ok(None)
}
