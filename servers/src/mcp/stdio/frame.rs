//! The protocol between a fixture and its relay: a tag, a length and a payload.

use std::collections::BTreeMap;
use std::io::{self, Read};

use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::mcp::spec::Program;

/// Longer data is sent as several frames.
pub const LONGEST_DATA: usize = 64 << 10;
const LONGEST_PAYLOAD: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// From the relay, first: a [`Hello`].
    Hello,
    /// From the fixture, first: a [`Setup`].
    Setup,
    /// From the client. Empty at the end of the input.
    Stdin,
    Stdout,
    Stderr,
    /// To a real server. Empty at the end of the input.
    ChildStdin,
    ChildStdout,
    ChildStderr,
    /// A real server ended with this one-byte code.
    ChildExit,
    /// The relay got the signal with this name.
    Signal,
    /// To the relay: exit with this one-byte code. From the relay: it is doing so.
    Exit,
}

const TAGS: [Tag; 11] = [
    Tag::Hello,
    Tag::Setup,
    Tag::Stdin,
    Tag::Stdout,
    Tag::Stderr,
    Tag::ChildStdin,
    Tag::ChildStdout,
    Tag::ChildStderr,
    Tag::ChildExit,
    Tag::Signal,
    Tag::Exit,
];

#[derive(Deserialize, Serialize)]
pub struct Hello {
    pub pid: u32,
    pub env: BTreeMap<String, String>,
    pub is_grandchild: bool,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Setup {
    pub ignore_signals: bool,
    pub grandchild: bool,
    pub child: Option<Program>,
}

pub fn encode(tag: Tag, payload: &[u8]) -> Vec<u8> {
    [
        &[tag as u8][..],
        &(payload.len() as u32).to_be_bytes(),
        payload,
    ]
    .concat()
}

fn decode([tag, length @ ..]: [u8; 5]) -> io::Result<(Tag, Vec<u8>)> {
    match (
        TAGS.get(usize::from(tag)),
        u32::from_be_bytes(length) as usize,
    ) {
        (Some(tag), length @ ..=LONGEST_PAYLOAD) => Ok((*tag, vec![0; length])),
        _ => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "not a relay frame",
        )),
    }
}

pub fn read_blocking(source: &mut impl Read) -> io::Result<(Tag, Vec<u8>)> {
    let mut header = [0; 5];
    source.read_exact(&mut header)?;
    let (tag, mut payload) = decode(header)?;
    source.read_exact(&mut payload)?;
    Ok((tag, payload))
}

pub async fn read(source: &mut (impl AsyncRead + Unpin)) -> io::Result<(Tag, Vec<u8>)> {
    let mut header = [0; 5];
    source.read_exact(&mut header).await?;
    let (tag, mut payload) = decode(header)?;
    source.read_exact(&mut payload).await?;
    Ok((tag, payload))
}
