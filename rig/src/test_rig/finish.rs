//! The verdict at the end of a case: what was never used, and what must still be absent.

use mcp_rig_servers::journal::{Event, FrontEvent, ServerEvent};

use super::TestRig;
use crate::error::{Error, Result};

impl TestRig {
    /// Gives the verdict, and ends the case.
    ///
    /// It waits for model turns and faults that are still pending, and fails if one stays unused,
    /// if an absence no longer holds, or if the client has died unnoticed.
    pub async fn finish(mut self) -> Result {
        let verdict = self.judge().await.map_err(|(_, error)| error);
        for warning in self.warnings() {
            eprintln!("warning: {}", crate::error::printable(&warning));
        }
        self.shut_down(verdict.is_ok()).await;
        verdict
    }

    /// The error comes with the step whose claim was broken, if it is about one.
    pub(crate) async fn judge(&mut self) -> Result<(), (Option<usize>, Error)> {
        let at_the_end = |error| (None, error);
        self.world.set_step(None);
        self.client.check_run()?;
        self.client.come_to_rest().await.map_err(at_the_end)?;
        let is_relied_on = self.has_started_more || self.strict_protocol;
        self.client.await_imminent_exit(is_relied_on).await;
        self.client.judge_absences()?;
        self.judge_claims()?;
        self.client.check_exit(is_relied_on).map_err(at_the_end)?;
        if let Some(problem) = self
            .strict_protocol
            .then(|| self.protocol_problem())
            .flatten()
        {
            return Err(at_the_end(self.failure(problem)));
        }
        self.client.check_health().map_err(at_the_end)
    }

    fn protocol_problem(&self) -> Option<String> {
        let has_traffic = self.world.journal.entries().iter().any(|entry| {
            matches!(
                entry.event,
                Event::Server {
                    event: ServerEvent::Received { .. },
                    ..
                } | Event::Front(FrontEvent::Received { .. })
            )
        });
        let silence = (!has_traffic)
            .then(|| "the client sent no message, so a strict protocol has checked nothing".into());
        self.world.violations().into_iter().next().or(silence)
    }

    pub(crate) async fn shut_down(self, passed: bool) {
        self.world.supervisor.stop();
        if passed {
            self.client.setup.unfilled_cache.store();
        }
        self.world.shut_down().await;
    }
}
