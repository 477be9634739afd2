//! The verdict at the end of a case: what was never used, and what must still be absent.

use std::collections::BTreeSet;

use mcp_rig_servers::journal::{Event, FrontEvent, ServerEvent};
use mcp_rig_servers::mcp::Revision;

use super::TestRig;
use crate::error::{Error, Reason, Result};
use crate::world::Violation;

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
        self.client.tell_onlooker("the end");
        self.client.check_run()?;
        self.client.come_to_rest().await.map_err(at_the_end)?;
        let is_relied_on = self.has_started_more || self.strict_protocol;
        self.client.await_imminent_exit(is_relied_on).await;
        if let Some(warning) = self
            .strict_model
            .then(|| self.world.unjudged_tools())
            .flatten()
        {
            self.world.warn(warning);
        }
        self.client.judge_absences()?;
        self.judge_claims()?;
        self.client.check_exit(is_relied_on).map_err(at_the_end)?;
        let violation = self.strict_violations().into_iter().next();
        if self.strict_protocol && violation.is_none() && !self.has_traffic() {
            let silence = "the client sent no message, so a strict protocol has checked nothing";
            return Err(at_the_end(self.failure(silence.into())));
        }
        self.client.check_health().map_err(at_the_end)?;
        // Last, since this reason says that nothing else is wrong.
        match violation {
            Some(first) => Err(at_the_end(
                self.failure(first.text).because(Reason::Violation),
            )),
            None => Ok(()),
        }
    }

    /// Those that fail the case.
    fn strict_violations(&self) -> Vec<Violation> {
        match self.strict_protocol {
            true => self.world.violations(),
            false => Vec::new(),
        }
    }

    fn has_traffic(&self) -> bool {
        let entries = self.world.journal.entries();
        entries.iter().any(|entry| match &entry.event {
            Event::Server { event, .. } => match event {
                ServerEvent::Received { .. } => true,
                // The steps of a sign-in have rules too, and may rightly be all that there is.
                ServerEvent::Remark { request, .. } => !request.is_null(),
                _ => false,
            },
            event => matches!(event, Event::Front(FrontEvent::Received { .. })),
        })
    }

    pub(crate) fn negotiated_revision(&self) -> Option<Revision> {
        self.world.negotiated_revision()
    }

    pub(crate) fn broken_rules(&self) -> BTreeSet<String> {
        self.strict_violations()
            .into_iter()
            .map(|it| it.rule)
            .collect()
    }

    pub(crate) fn brief_evidence(&self, error: &Error) -> Vec<String> {
        self.client.brief_evidence(error)
    }

    pub(crate) async fn shut_down(self, passed: bool) {
        self.world.supervisor.stop();
        if passed {
            self.client.setup.unfilled_cache.store();
        }
        self.world.shut_down().await;
    }
}
