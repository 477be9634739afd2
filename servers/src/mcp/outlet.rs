//! The queue between a server and one stream to its client.

use std::time::Duration;

use tokio::sync::{mpsc, watch};

/// Pauses keep a reader from getting the single bytes in one read. A long message pauses only this often.
const PAUSED_BYTES: usize = 512;
pub const PIECE_PAUSE: Duration = Duration::from_millis(1);

/// Something for a transport to do. Transports add their own framing.
pub enum Output {
    Data(Data),
    Stderr(Vec<u8>),
    /// Ends an event stream; what follows is kept for a client that resumes it.
    DropStream,
    /// The server crashes.
    Exit(i32),
    /// The session ends in an orderly way.
    End,
}

pub struct Data {
    pub bytes: Vec<u8>,
    pub role: Role,
    pub byte_by_byte: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The reply to a request, with the code of its error.
    Reply(Option<i64>),
    /// The start of a reply, whose frame stays open.
    Fragment,
    Other,
}

impl Output {
    pub fn data(bytes: Vec<u8>, role: Role) -> Self {
        Self::Data(Data {
            bytes,
            role,
            byte_by_byte: false,
        })
    }
}

pub type Queue = mpsc::UnboundedReceiver<Output>;

#[derive(Clone)]
pub struct Outlet {
    sender: mpsc::UnboundedSender<Output>,
    pub audience: Audience,
}

/// The HTTP responses that read a queue right now. Each holds a [`Seat`].
pub type Audience = watch::Sender<()>;
pub type Seat = watch::Receiver<()>;

impl Outlet {
    pub fn new() -> (Self, Queue) {
        let (sender, queue) = mpsc::unbounded_channel();
        let audience = Audience::default();
        (Self { sender, audience }, queue)
    }

    pub fn is(&self, other: &Self) -> bool {
        self.sender.same_channel(&other.sender)
    }

    /// Output for a client that has gone is dropped.
    pub fn push(&self, output: Output) {
        let _ = self.sender.send(output);
    }
}

/// Comes before byte `index` of a message that is written byte by byte.
pub async fn pause_before_byte(index: usize) {
    if index < PAUSED_BYTES {
        tokio::time::sleep(PIECE_PAUSE).await;
    } else {
        tokio::task::yield_now().await;
    }
}
