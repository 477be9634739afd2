//! Expectations about what a gateway's front sends.

use tokio::time::Instant;

use super::{Exchange, Question};
use crate::client::Client;
use crate::error::{Error, Result, shortened, unknown};
use crate::gateway::ReplyExpectation;

impl Client {
    pub(crate) async fn expect_reply(&mut self, expected: ReplyExpectation) -> Result {
        for server in expected.servers() {
            self.world.server(server)?;
        }
        let mut exchange = self.exchange(expected.label())?.clone();
        let of_request = match &exchange.question {
            Question::Request(request) => request.wait,
            _ => None,
        };
        let wait = expected.wait().or(of_request).unwrap_or(self.setup.wait);
        let deadline = Instant::now() + wait;
        loop {
            let answer = self.complete(&mut exchange, wait).await?;
            self.read_descriptions()?;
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
                    let body = shortened(
                        &self.world.secrets.mask(&answer.reply.body.to_string()),
                        600,
                    );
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

    /// Why the gateway can send nothing more, if all of its sessions have ended.
    pub(crate) fn front_is_closed(&self) -> Result<Option<String>> {
        let ends: Option<Vec<_>> = self
            .gateway()?
            .sessions
            .values()
            .map(|it| it.closed())
            .collect();
        Ok(ends.and_then(|ends| ends.first().map(|reason| (*reason).into())))
    }
}
