//! The servers' tools under one roof, beside the gateway's own.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use futures::future::join_all;
use rmcp::ErrorData;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::bugs;
use crate::upstream::{Entry, Outcome, Upstream};

const OWN_TOOLS: [(&str, &str); 4] = [
    ("list_servers", "Gives the state of each server."),
    (
        "add_server",
        "Adds the server `name`, given as in the configuration.",
    ),
    ("remove_server", "Ends and forgets the server `name`."),
    (
        "reconnect_server",
        "Connects to the server `name` if it has failed.",
    ),
];

#[derive(Deserialize)]
pub struct Config {
    pub servers: BTreeMap<String, Entry>,
}

#[derive(Default)]
pub struct Hub {
    upstreams: Mutex<Vec<Arc<Upstream>>>,
    /// Changes whenever the tools may have.
    pub changes: watch::Sender<()>,
}

impl Hub {
    pub fn new(config: Config) -> Arc<Self> {
        let hub = Arc::new(Self::default());
        for (name, entry) in config.servers {
            hub.add(name, entry);
        }
        hub
    }

    pub async fn close(&self) {
        let upstreams = self.upstreams().clone();
        join_all(upstreams.iter().map(|it| it.close())).await;
    }

    pub fn upstreams(&self) -> MutexGuard<'_, Vec<Arc<Upstream>>> {
        self.upstreams
            .lock()
            .expect("nothing panics while it is held")
    }

    fn add(&self, name: String, entry: Entry) {
        let mut upstreams = self.upstreams();
        let plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_") + "__";
        let mut prefix = plain.clone();
        while upstreams.iter().any(|it| it.prefix == prefix) {
            prefix.insert(prefix.len() - 2, '2');
        }
        let prefix = bugs::prefix(prefix, &plain);
        upstreams.push(Upstream::new(name, prefix, entry, self.changes.clone()));
    }

    pub async fn health(&self) -> Value {
        let (upstreams, mut servers) = (self.upstreams().clone(), Map::new());
        for upstream in upstreams {
            servers.insert(upstream.name.clone(), upstream.status().await.into());
        }
        json!({ "servers": bugs::health(servers) })
    }

    pub async fn list_tools(&self) -> Outcome {
        let own = |(name, text)| json!({ "name": name, "description": text, "inputSchema": { "type": "object" } });
        let (upstreams, mut listings) = (self.upstreams().clone(), Vec::new());
        for upstream in upstreams {
            listings.push(prefixed_tools(&upstream).await);
        }
        let mut all = Vec::from(OWN_TOOLS.map(own));
        // A server that fails costs only its own tools.
        all.extend(bugs::listings(listings).into_iter().flatten().flatten());
        Ok(json!({ "tools": all }))
    }

    pub async fn input_schema(&self, tool: &str) -> Option<Value> {
        let tools = prefixed_tools(&*self.owner(tool)?).await.ok()?;
        Some(tools.iter().find(|it| it["name"] == tool)?["inputSchema"].clone())
    }

    fn owner(&self, tool: &str) -> Option<Arc<Upstream>> {
        let upstreams = self.upstreams();
        let owners = upstreams.iter().filter(|it| tool.starts_with(&it.prefix));
        owners.max_by_key(|it| it.prefix.len()).cloned()
    }

    pub async fn call_tool(&self, mut params: Value, cancelled: &CancellationToken) -> Outcome {
        let name = params["name"].as_str().unwrap_or_default().to_owned();
        if OWN_TOOLS.iter().any(|own| own.0 == name) {
            return self.manage(&name, &params["arguments"]).await;
        }
        let unknown = || ErrorData::invalid_params(format!("unknown tool `{name}`"), None);
        let owner = self.owner(&name).ok_or_else(unknown)?;
        params["name"] = name[owner.prefix.len()..].into();
        let owner = bugs::owner(owner, &self.upstreams());
        owner.call(params, cancelled).await
    }

    async fn manage(&self, tool: &str, arguments: &Value) -> Outcome {
        let invalid = |text: String| ErrorData::invalid_params(text, None);
        let name = arguments["name"].as_str().unwrap_or_default();
        let found = self.upstreams().iter().find(|it| it.name == name).cloned();
        match (tool, found) {
            ("list_servers", _) => {}
            ("add_server", None) => {
                let entry =
                    Entry::deserialize(arguments).map_err(|cause| invalid(cause.to_string()))?;
                self.add(name.into(), entry);
                self.changes.send_replace(());
            }
            ("remove_server", Some(_)) => {
                self.upstreams().retain(|it| it.name != name);
                self.changes.send_replace(());
            }
            ("reconnect_server", Some(upstream)) => drop(upstream.peer().await?),
            _ => {
                return Err(invalid(format!(
                    "`{tool}` does not apply to the server `{name}`"
                )));
            }
        }
        let health = self.health().await;
        Ok(
            json!({ "content": [{ "type": "text", "text": health.to_string() }], "structuredContent": health }),
        )
    }
}

async fn prefixed_tools(upstream: &Upstream) -> Outcome<Vec<Value>> {
    let mut tools = upstream.tools().await?;
    for tool in &mut tools {
        let name = tool["name"].as_str().unwrap_or_default();
        tool["name"] = format!("{}{name}", upstream.prefix).into();
    }
    Ok(tools)
}
