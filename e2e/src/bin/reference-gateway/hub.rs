//! The servers' tools under one roof, beside the gateway's own.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, ensure};
use rmcp::ErrorData;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::bugs::Bug;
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
    servers: BTreeMap<String, Entry>,
}

#[derive(Default)]
pub struct Hub {
    upstreams: Mutex<Vec<Arc<Upstream>>>,
    /// Changes whenever the tools may have.
    pub changes: watch::Sender<()>,
}

impl Hub {
    pub fn new(config: Config) -> Result<Arc<Self>> {
        ensure!(
            !config.servers.is_empty() || !Bug::NeedsAServer.is_on(),
            "there is no server"
        );
        let hub = Arc::new(Self::default());
        for (name, entry) in config.servers {
            hub.add(name, entry);
        }
        Ok(hub)
    }

    fn upstreams(&self) -> MutexGuard<'_, Vec<Arc<Upstream>>> {
        self.upstreams
            .lock()
            .expect("nothing panics while it is held")
    }

    fn add(&self, name: String, entry: Entry) {
        let mut upstreams = self.upstreams();
        let mut prefix = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_") + "__";
        while upstreams.iter().any(|it| it.prefix == prefix) && !Bug::MergesSimilarNames.is_on() {
            prefix.insert(prefix.len() - 2, '2');
        }
        if Bug::NoNamespaces.is_on() {
            prefix.clear();
        }
        upstreams.push(Upstream::new(name, prefix, entry, self.changes.clone()));
    }

    pub async fn health(&self) -> Value {
        let (upstreams, mut servers) = (self.upstreams().clone(), Map::new());
        for upstream in upstreams {
            servers.insert(upstream.name.clone(), upstream.status().await.into());
        }
        json!({ "servers": servers })
    }

    pub async fn list_tools(&self) -> Outcome {
        let own = |(name, text)| json!({ "name": name, "description": text, "inputSchema": { "type": "object" } });
        let (upstreams, mut all) = (self.upstreams().clone(), Vec::from(OWN_TOOLS.map(own)));
        for upstream in upstreams {
            let tools = match upstream.tools().await {
                Err(error) if Bug::OneFailureHidesAll.is_on() => return Err(error),
                listed => listed.unwrap_or_default(),
            };
            for mut tool in tools {
                tool["name"] = format!(
                    "{}{}",
                    upstream.prefix,
                    tool["name"].as_str().unwrap_or_default()
                )
                .into();
                if Bug::DropsSchemas.is_on() {
                    tool["inputSchema"] = json!({ "type": "object" });
                }
                all.push(tool);
            }
        }
        Ok(json!({ "tools": all }))
    }

    pub async fn call_tool(&self, mut params: Value, cancelled: &CancellationToken) -> Outcome {
        let name = params["name"].as_str().unwrap_or_default().to_owned();
        if OWN_TOOLS.iter().any(|own| own.0 == name) {
            return self.manage(&name, &params["arguments"]).await;
        }
        let upstreams = self.upstreams().clone();
        let owners = upstreams.iter().filter(|it| name.starts_with(&it.prefix));
        let Some(mut owner) = owners
            .max_by_key(|it| it.prefix.len())
            .filter(|_| !name.is_empty())
        else {
            return match Bug::UnknownToolSucceeds.is_on() {
                true => Ok(json!({ "content": [] })),
                false => Err(ErrorData::invalid_params(
                    format!("unknown tool `{name}`"),
                    None,
                )),
            };
        };
        params["name"] = name[owner.prefix.len()..].into();
        if Bug::RoutesToTheFirst.is_on() {
            owner = &upstreams[0];
        }
        let mut result = owner.call(params, cancelled).await?;
        if let Some(fields) = result
            .as_object_mut()
            .filter(|_| Bug::DropsStructuredContent.is_on())
        {
            fields.remove("structuredContent");
        }
        Ok(result)
    }

    async fn manage(&self, tool: &str, arguments: &Value) -> Outcome {
        let invalid = |text: String| ErrorData::invalid_params(text, None);
        let name = arguments["name"].as_str().unwrap_or_default();
        let found = self.upstreams().iter().find(|it| it.name == name).cloned();
        match (tool, found) {
            ("list_servers", _) if Bug::ListsNoServers.is_on() => {
                return Ok(json!({ "content": [] }));
            }
            ("list_servers", _) => {}
            ("add_server", None) if Bug::IgnoresAdd.is_on() => {}
            ("add_server", None) => {
                let entry =
                    Entry::deserialize(arguments).map_err(|cause| invalid(cause.to_string()))?;
                self.add(name.into(), entry);
                self.changes.send_replace(());
            }
            ("remove_server", Some(_)) if Bug::IgnoresRemove.is_on() => {}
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
