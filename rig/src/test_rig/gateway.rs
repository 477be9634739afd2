//! Speaking to a gateway's front.

use mcp_rig_servers::front::Reply;
use serde_json::Value;

use super::TestRig;
use super::causes::method_answers;
use super::subjects::About;
use crate::claims::{Cause, Claim, Scope};
use crate::client::Watch;
use crate::error::Result;
use crate::gateway::{FrontRequest, Notification, Probe, ReplyExpectation};

impl TestRig {
    /// Makes the handshake with a gateway. Over HTTP, each use begins a new session. At a
    /// [stateless](crate::Front::stateless) front it sends `server/discover`, and listens for the changes
    /// that the gateway declares.
    ///
    /// This and the other requests fail if no reply comes. An error is a reply: see
    /// [`expect_reply`](Self::expect_reply).
    pub async fn initialize(&mut self) -> Result<Reply> {
        self.client.initialize().await
    }

    /// Reads every page of a gateway's tools, and joins them into one reply.
    pub async fn list_tools(&mut self) -> Result<Reply> {
        self.client.list_tools().await
    }

    /// Sends any request to a gateway, and waits for its reply.
    pub async fn request(&mut self, request: FrontRequest) -> Result<Reply> {
        self.client.request(request).await
    }

    /// Sends a request and does not wait. An expectation with `to: label` takes its reply.
    pub async fn start_request(&mut self, label: &str, request: FrontRequest) -> Result {
        self.client.start_request(label, request).await
    }

    /// Sends the method and the parameters without an id.
    pub async fn notify(&mut self, notification: FrontRequest) -> Result {
        self.client.notify(notification).await
    }

    /// Sends this text as one line or one body, and does not wait, since a gateway may not answer it.
    pub async fn send_raw_text(&mut self, text: &str) -> Result {
        self.client.send_raw_text(text).await
    }

    /// Makes a plain HTTP request at a gateway's port.
    pub async fn probe(&mut self, probe: Probe) -> Result<Reply> {
        self.client.probe(probe).await
    }

    /// Ends every session with a gateway: closes its input or its event stream, or sends DELETE.
    pub async fn disconnect(&mut self) -> Result {
        self.client.disconnect().await
    }

    /// Calls a server's tool through a gateway, under the name that the gateway gives it.
    pub async fn call_tool(&mut self, server: &str, tool: &str, arguments: Value) -> Result<Reply> {
        self.request(FrontRequest::call(server, tool, arguments))
            .await
    }

    /// Checks a gateway's reply to the last request, or to the one that `to` names, and waits for it if need be.
    pub async fn expect_reply(&mut self, expected: ReplyExpectation) -> Result {
        self.client.expect_reply(expected).await
    }

    /// Waits for a notification that a gateway has sent since the last
    /// [`change_server`](Self::change_server), and that no earlier expectation has taken.
    pub async fn expect_notification(&mut self, expected: Notification) -> Result {
        self.client.front_is_closed()?;
        let what = format!("`{}` from the gateway", expected.method);
        let wait = expected.wait.unwrap_or(self.client.setup.wait);
        let from = self.marks.last_change(None, usize::MAX, |cause| {
            *cause == Cause::Release || method_answers(&expected.method, cause)
        });
        let about = About::Notification(expected);
        let claim = Claim::some(about.clone(), Scope::since(from))
            .taking_alone()
            .for_every(about.rules_out());
        let is_over = |client: &crate::client::Client| client.front_is_closed().ok().flatten();
        let met = self
            .await_claim(claim, &what, (Watch::Aftermath, wait), is_over)
            .await;
        met.map(drop).map_err(|error| {
            self.client
                .with_details(error, "arrived", self.near_misses(&about, from))
        })
    }
}
