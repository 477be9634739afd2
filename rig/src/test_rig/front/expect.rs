//! Expectations about what a gateway's front sends.

use mcp_rig_servers::journal::{Event, FrontEvent};
use tokio::time::Instant;

use super::{Exchange, Question};
use crate::TestRig;
use crate::error::{Error, Result, shortened, unknown};
use crate::gateway::{Notification, ReplyExpectation};
use crate::test_rig::wait::{Look, Watch};

impl TestRig {
    /// Checks a gateway's reply to the last request, or to the one that `to` names, and waits for it if need be.
    pub async fn expect_reply(&mut self, expected: ReplyExpectation) -> Result {
        for server in expected.servers() {
            self.server(server)?;
        }
        let mut exchange = self.exchange(expected.label())?.clone();
        let of_request = match &exchange.question {
            Question::Request(request) => request.wait,
            _ => None,
        };
        let wait = expected.wait().or(of_request).unwrap_or(self.wait);
        let deadline = Instant::now() + wait;
        loop {
            let answer = self.complete(&mut exchange, wait).await?;
            let difference =
                expected.difference(&answer.reply, answer.listing.as_deref(), &self.naming()?);
            let Some(difference) = difference else {
                *self.exchange(expected.label())? = exchange;
                return Ok(());
            };
            match expected
                .poll()
                .filter(|poll| Instant::now() + *poll < deadline)
            {
                Some(poll) => {
                    tokio::time::sleep(poll).await;
                    exchange = self.begin(exchange.question).await?;
                }
                None => {
                    let still = expected
                        .poll()
                        .map(|_| format!("after {}, ", humantime::format_duration(wait)));
                    let (still, what) = (still.unwrap_or_default(), exchange.what);
                    let failure = self.failure(format!(
                        "{still}the reply to {what} is not as expected: {difference}"
                    ));
                    let status = answer.reply.status.map(|status| format!("HTTP {status}"));
                    // Masked before it is cut, or the start of a secret could stay.
                    let body = shortened(&self.secrets.mask(&answer.reply.body.to_string()), 600);
                    return Err(self.with_details(
                        failure,
                        "reply",
                        status.into_iter().chain([body]),
                    ));
                }
            }
        }
    }

    fn exchange(&mut self, label: Option<&str>) -> Result<&mut Exchange> {
        let gateway = self.gateway_mut()?;
        match label {
            Some(label) => {
                let problem = unknown("request", label, gateway.labelled.keys());
                gateway
                    .labelled
                    .get_mut(label)
                    .ok_or(Error::invalid(problem))
            }
            None => (gateway.last.as_mut())
                .ok_or(Error::invalid("no request has been sent to the gateway")),
        }
    }

    /// Waits for a notification that a gateway has sent since the last
    /// [`change_server`](Self::change_server), and that no earlier expectation has taken.
    pub async fn expect_notification(&mut self, expected: Notification) -> Result {
        let gateway = self.gateway()?;
        // Each with what is wrong with it.
        let arrived = || {
            let entries = self.journal.entries();
            let untaken = entries
                .iter()
                .enumerate()
                .skip(self.last_server_change)
                .filter(|(at, _)| !self.taken.contains(at));
            let of_method = untaken.filter_map(|(at, entry)| match &entry.event {
                Event::Front(FrontEvent::Received { message, .. })
                    if message["method"] == expected.method =>
                {
                    let params = expected.params.as_ref();
                    Some((
                        at,
                        params.and_then(|it| it.difference("params", message.get("params"))),
                    ))
                }
                _ => None,
            });
            of_method.collect::<Vec<_>>()
        };
        let look = || {
            let ends: Option<Vec<_>> = gateway.sessions.values().map(|it| it.closed()).collect();
            match (
                arrived().iter().find(|(_, wrong)| wrong.is_none()),
                ends.as_deref(),
            ) {
                (Some((at, _)), _) => Look::Found(*at),
                (None, Some([reason, ..])) => Look::Never((*reason).into()),
                (None, _) => Look::NotYet,
            }
        };
        let what = format!("`{}` from the gateway", expected.method);
        let waited = self
            .wait_for(
                what,
                Watch::Aftermath,
                expected.wait.unwrap_or(self.wait),
                look,
            )
            .await;
        let near_misses = || arrived().into_iter().filter_map(|(_, wrong)| wrong);
        let at = waited.map_err(|error| self.with_details(error, "arrived", near_misses()))?;
        self.taken.insert(at);
        Ok(())
    }
}
