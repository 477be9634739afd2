//! A front on standard input and output.

use std::io;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixListener;

use super::MESSAGE_LIMIT;
use super::ledger::{Ledger, Outbox, Outgoing};

/// Returns why the session ended.
pub(super) async fn carry(
    ledger: &Ledger,
    listener: UnixListener,
    mut outbox: Outbox,
) -> io::Result<String> {
    let (output, mut input) = listener.accept().await?.0.into_split();
    ledger.spawn(async move {
        while let Some(Outgoing::Message(letter)) = outbox.recv().await {
            // The gateway is exiting. What it has written is still to be read.
            if input
                .write_all((letter.text + "\n").as_bytes())
                .await
                .is_err()
            {
                break;
            }
        }
    });
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let mut limited = (&mut output).take(MESSAGE_LIMIT as u64);
        match limited.read_until(b'\n', &mut line).await {
            Ok(MESSAGE_LIMIT) => return Err(io::Error::other("a line is over 64 MiB")),
            Ok(1..) if line.trim_ascii().is_empty() => {}
            Ok(1..) => ledger.deliver(line.trim_ascii()),
            // A reset only says that it left input unread.
            Ok(0) | Err(_) => return Ok("the gateway closed its standard output".into()),
        }
    }
}
