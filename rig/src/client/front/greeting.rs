//! What the `initialize` step does at one endpoint, with a handshake and without.

use mcp_rig_servers::front::Reply;
use serde_json::{Map, Value, json};

use super::{Endpoint, Gateway};
use crate::client::Client;
use crate::client::wait::{Look, Watch};
use crate::error::Result;
use crate::gateway::FrontRequest;

impl Gateway {
    pub(super) fn greeting(&self) -> FrontRequest {
        if self.front.stateless {
            return FrontRequest::new("server/discover");
        }
        FrontRequest::new("initialize").params(json!({
            "protocolVersion": "2025-11-25",
            "capabilities": {},
            "clientInfo": { "name": "mcp-rig", "version": env!("CARGO_PKG_VERSION") },
        }))
    }
}

impl Client {
    pub(super) async fn greet(&mut self, endpoint: &Endpoint) -> Result<Reply> {
        let gateway = self.gateway_mut()?;
        let request = gateway.greeting();
        let what = format!("`{}`", request.method);
        let ticket = gateway.send(endpoint, request)?;
        // A gateway on stdio is still starting.
        let reply = self
            .await_reply(&what, &ticket, self.setup.patience)
            .await?;
        match (reply.body.get("result"), self.gateway()?.front.stateless) {
            (None, _) => {}
            (Some(result), true) => self.listen(endpoint, &result["capabilities"]).await?,
            (Some(_), false) => {
                let end = FrontRequest::new("notifications/initialized");
                self.gateway_mut()?.notify(endpoint, end)?;
            }
        }
        Ok(reply)
    }

    /// Asks for the notifications that a session would get unasked.
    async fn listen(&mut self, endpoint: &Endpoint, capabilities: &Value) -> Result {
        let wanted: Map<_, _> = ["tools", "prompts", "resources"]
            .into_iter()
            .filter(|list| capabilities[*list]["listChanged"] == true)
            .map(|list| (format!("{list}ListChanged"), true.into()))
            .collect();
        if wanted.is_empty() {
            return Ok(());
        }
        let request =
            FrontRequest::new("subscriptions/listen").params(json!({ "notifications": wanted }));
        let ticket = self.gateway_mut()?.send(endpoint, request)?;
        // A refusal fails only the steps that expect a notification.
        let look = || Look::when(ticket.is_acknowledged() || ticket.outcome().is_some());
        let what = "the gateway to acknowledge `subscriptions/listen`";
        self.wait_for(what, Watch::Aftermath, self.setup.wait, look)
            .await
    }
}
