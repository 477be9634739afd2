//! The MCP side. A [`Server`] lasts as long as the client, a `Session` as long as one connection.

mod handler;
mod host;
mod legacy_sse;
mod oauth;
mod server;
mod session;
mod sign_in;
mod stdio;
mod streamable_http;
mod tokens;
mod wire;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use futures::future::join_all;
use tokio_util::sync::CancellationToken;

pub use self::handler::message_of;
use self::host::Host;
pub use self::server::Server;
pub use self::session::Tool;
pub use self::wire::Link;
use crate::bugs;
use crate::config::{ModelConfig, ServerConfig};
use crate::ui::Ui;

#[derive(Clone)]
pub struct Servers {
    all: Vec<Arc<Server>>,
    host: Arc<Host>,
    stop: CancellationToken,
}

impl Servers {
    pub fn start(
        configs: BTreeMap<String, ServerConfig>,
        model: Option<ModelConfig>,
        ui: &Ui,
    ) -> Self {
        let host = Arc::new(Host::new(model));
        let stop = CancellationToken::new();
        let start =
            |(name, config)| Server::start(name, config, host.clone(), ui.clone(), stop.clone());
        Self {
            all: configs.into_iter().map(start).collect(),
            host,
            stop,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Server>> {
        self.all.iter()
    }

    pub fn named(&self, name: &str) -> Result<&Arc<Server>> {
        let found = self.iter().find(|server| server.name == name);
        found.with_context(|| format!("No server is named {name}."))
    }

    pub async fn add_root(&self, folder: &str) -> Result<()> {
        self.host.add_root(folder)?;
        for session in self.iter().filter_map(|server| server.session()) {
            session.announce_roots().await;
        }
        Ok(())
    }

    /// Waits until every server has connected or failed.
    pub async fn started(&self) {
        join_all(self.iter().map(|server| server.started())).await;
    }

    /// Waits for the reconnections and the changes of tools that are under way.
    pub async fn settled(&self) {
        join_all(self.iter().map(|server| server.settled())).await;
    }

    /// The output of `/mcp list`.
    pub async fn listing(&self) -> String {
        if self.all.is_empty() {
            return "No servers are configured.".to_owned();
        }
        join_all(self.iter().map(|server| server.check_health())).await;
        self.settled().await;
        let mut lines = Vec::new();
        for server in self.iter() {
            lines.push(server.status_line());
            lines.extend(server.tools().iter().map(|tool| format!("  {}", tool.name)));
        }
        lines.join("\n")
    }

    pub async fn stop(&self) {
        let stopping = async {
            self.stop.cancel();
            join_all(self.iter().map(|server| server.stopped())).await;
        };
        bugs::shutdown(Box::pin(stopping)).await;
    }
}
