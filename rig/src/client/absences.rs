//! What must stay off the screen or out of the files, and the moment from which that means something.

use std::time::Duration;

use tokio::time::timeout;

use super::{Client, Driver, Look, Watch};
use crate::error::{Error, Result};

/// A program need not show anything for what it gets, so the wait for a sign of it has an end.
const LONGEST_REACTION: Duration = Duration::from_secs(2);

type Breach = Box<dyn Fn(&Client) -> Option<String> + Send + Sync>;

#[derive(Default)]
pub(super) struct Absences {
    /// They last until the next input. Each comes after its step.
    standing: Vec<(Option<usize>, Breach)>,
    /// Whether any step of this launch has ruled something out.
    pub were_claimed: bool,
    /// When the rig last did something that the client may answer.
    pub last_nudge: Duration,
    /// The latest such moment whose answer has been waited for.
    awaited: Duration,
}

impl Client {
    /// Waits until the client has had its say: the turn is over, and it has shown something since the last thing that it got.
    pub(crate) async fn prepare_absence(&mut self, wait: Duration) -> Result {
        self.note_absence();
        self.wait_for_turn_end(wait).await?;
        let has_idle_sign = self.profile().is_some_and(|it| it.idle().is_some());
        let last_sent = Some(self.turns().last_sent).filter(|_| !has_idle_sign);
        let moment = self.absences.last_nudge.max(last_sent.unwrap_or_default());
        let has_reacted = |client: &Self| client.terminal.drained().last_output > moment;
        let is_new = std::mem::replace(&mut self.absences.awaited, moment) < moment;
        if is_new && matches!(self.driver, Driver::Keys) && !has_reacted(self) {
            let reaction = async {
                let look = || Look::when(has_reacted(self));
                let _ = self
                    .wait_for("a reaction", Watch::Terminal, LONGEST_REACTION, look)
                    .await;
                let screen = |emulator: &crate::terminal::Emulator| Ok(emulator.screen());
                let _ = self
                    .wait_until_steady(
                        "a lull".into(),
                        LONGEST_REACTION,
                        self.redraw_time(),
                        screen,
                    )
                    .await;
            };
            let _ = timeout(LONGEST_REACTION, reaction).await;
        }
        self.check_health()
    }

    /// Judges it now, and keeps it until the next input.
    pub(super) fn uphold(
        &mut self,
        breach: impl Fn(&Self) -> Option<String> + Send + Sync + 'static,
    ) -> Result {
        if let Some(breach) = breach(self) {
            return Err(self.failure(breach));
        }
        self.absences
            .standing
            .push((self.world.step(), Box::new(breach)));
        Ok(())
    }

    fn broken_absence(&self) -> Option<(Option<usize>, String)> {
        let mut standing = self.absences.standing.iter();
        standing.find_map(|(step, breach)| Some((*step, breach(self)?)))
    }

    pub(super) fn check_absences(&self) -> Result {
        self.broken_absence().map_or(Ok(()), |(_, breach)| {
            Err(self.failure(format!("an earlier expectation no longer holds: {breach}")))
        })
    }

    pub(super) fn end_absences(&mut self) -> Result {
        self.check_absences()?;
        self.absences.standing.clear();
        Ok(())
    }

    /// The error comes with the step whose claim was broken.
    pub(crate) fn judge_absences(&self) -> Result<(), (Option<usize>, Error)> {
        self.broken_absence().map_or(Ok(()), |(step, breach)| {
            Err((step, self.failure(format!("when the case ended: {breach}"))))
        })
    }

    pub(crate) fn note_absence(&mut self) {
        self.absences.were_claimed = true;
    }

    pub(crate) fn has_absences(&self) -> bool {
        self.absences.were_claimed
    }

    /// Call it before a server is changed. What the client shows in answer is new, as after a key.
    pub(crate) fn note_server_change(&mut self) -> Result {
        self.check_absences()?;
        self.mark_input();
        Ok(())
    }
}
