//! What the supervisor reports unasked: which of the case's programs have ended.

use std::collections::HashMap;
use std::io::{self, PipeReader};
use std::sync::atomic::{AtomicUsize, Ordering};

use mcp_rig_servers::journal::Journal;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::unix::pipe;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use super::protocol::Notice;
use crate::error::Exit;

#[derive(Debug)]
pub(super) struct News {
    heard: watch::Receiver<Heard>,
    started: AtomicUsize,
    listener: JoinHandle<()>,
}

#[derive(Debug, Default)]
struct Heard {
    exits: HashMap<usize, Exit>,
    /// How many programs had been started when no process was left.
    empty_after: usize,
}

/// A program that the supervisor has started.
pub(crate) struct Process {
    number: usize,
    heard: watch::Receiver<Heard>,
}

impl News {
    /// The notes in the journal wake whoever waits.
    pub(super) fn follow(notices: PipeReader, journal: Journal) -> io::Result<Self> {
        let mut lines = BufReader::new(pipe::Receiver::from_owned_fd(notices.into())?).lines();
        let (tell, heard) = watch::channel(Heard::default());
        let listener = tokio::spawn(async move {
            while let Ok(Some(line)) = lines.next_line().await {
                match serde_json::from_str(&line) {
                    Ok(Notice::Exited { number, status }) => tell.send_modify(|heard| {
                        heard
                            .exits
                            .entry(number)
                            .or_insert(Exit::from_wait_status(status));
                    }),
                    Ok(Notice::Empty { started }) => {
                        tell.send_modify(|heard| heard.empty_after = started);
                        // Whoever waits for the last program says first that it has ended.
                        tokio::task::yield_now().await;
                        journal.note("client", "no process is left");
                    }
                    Err(_) => break,
                }
            }
            drop(tell);
            journal.note("client", "the supervisor has ended");
        });
        Ok(Self {
            heard,
            started: AtomicUsize::new(0),
            listener,
        })
    }

    pub(super) fn of_next_program(&self) -> Process {
        Process {
            number: self.started.fetch_add(1, Ordering::Relaxed),
            heard: self.heard.clone(),
        }
    }

    pub(super) fn no_process_is_left(&self) -> bool {
        self.heard.borrow().empty_after == self.started.load(Ordering::Relaxed)
    }

    pub(super) fn supervisor_is_lost(&self) -> bool {
        self.heard.has_changed().is_err()
    }
}

impl Drop for News {
    fn drop(&mut self) {
        self.listener.abort();
    }
}

impl Process {
    /// `None` if the supervisor ended first. Safe to cancel.
    pub(crate) async fn exit(&mut self) -> Option<Exit> {
        let heard = self
            .heard
            .wait_for(|heard| heard.exits.contains_key(&self.number))
            .await;
        Some(heard.ok()?.exits[&self.number])
    }
}
