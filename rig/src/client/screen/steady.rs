//! Waiting for a state of the screen that a half-drawn frame could fake.

use std::time::Duration;

use tokio::time::{Instant, timeout};

use crate::client::Client;
use crate::client::wait::{Look, Watch};
use crate::error::Result;
use crate::terminal::Emulator;

/// Most programs erase and redraw in separate writes, and no event says that a second one is on
/// its way. A state that lapses within this time was a part of a redraw. A profile can ask for longer.
const LEAST_REDRAW_TIME: Duration = Duration::from_millis(100);

impl Client {
    pub(in crate::client) fn redraw_time(&self) -> Duration {
        self.setup.keys.redraw.max(LEAST_REDRAW_TIME)
    }

    /// Waits until `holds` has been true for the time `lasting`.
    pub(in crate::client) async fn wait_until_stable(
        &self,
        what: String,
        wait: Duration,
        lasting: Duration,
        holds: impl Fn(&Emulator) -> bool,
    ) -> Result {
        let read = |emulator: &Emulator| holds(emulator).then_some(()).ok_or_else(String::new);
        self.wait_until_steady(what, wait, lasting, read).await
    }

    /// Waits until `read` has given one value for the time `lasting`, or gives it after the program's
    /// end. Its error says what is wrong with the screen, if there is something to say.
    pub(in crate::client) async fn wait_until_steady<T: PartialEq>(
        &self,
        what: String,
        wait: Duration,
        lasting: Duration,
        read: impl Fn(&Emulator) -> Result<T, String>,
    ) -> Result<T> {
        let deadline = Instant::now() + wait;
        let mut wrong = String::new();
        let mut has_lapsed = false;
        loop {
            let look = || {
                read(&self.terminal.drained().emulator).map_or_else(
                    |cause| {
                        wrong = cause;
                        Look::NotYet
                    },
                    Look::Found,
                )
            };
            let waited = {
                let waiting = self.wait_for(&what, Watch::Terminal, wait, look);
                match deadline.checked_duration_since(Instant::now()) {
                    _ if !has_lapsed => Some(waiting.await),
                    Some(left) => timeout(left, waiting).await.ok(),
                    None => None,
                }
            };
            let error = match waited {
                Some(Ok(value)) if self.lasts(lasting, |it| read(it).is_ok_and(|now| now == value)).await => {
                    return Ok(value);
                }
                Some(Ok(_)) => {
                    has_lapsed = true;
                    continue;
                }
                Some(Err(error)) => error,
                None => self.failure(format!(
                    "timed out after {} while waiting for {what}: the screen was so only in passing",
                    humantime::format_duration(wait)
                )),
            };
            return Err(match wrong.is_empty() {
                true => error,
                false => error.with_line(&self.world.secrets.mask_drawn(&wrong)),
            });
        }
    }

    async fn lasts(&self, lasting: Duration, holds: impl Fn(&Emulator) -> bool) -> bool {
        if lasting.is_zero() {
            return true;
        }
        let mut changes = self.terminal.changes();
        let verdict = async {
            loop {
                let has_ended = self.exit().is_some();
                match holds(&self.terminal.state().emulator) {
                    true if !has_ended => {}
                    holds => return holds,
                }
                let _ = changes.changed().await;
            }
        };
        match timeout(lasting, verdict).await {
            Ok(holds) => holds,
            // If the rig was the slow one, the redraw is waiting to be read.
            Err(_) => holds(&self.terminal.drained().emulator),
        }
    }
}
