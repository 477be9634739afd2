//! The tools that servers have listed, indexed so that 100,000 of them can be told apart.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::likeness::{Words, sanitise, skeleton};
use crate::model::OfferedTool;

/// A tool that a server has listed.
#[derive(Clone, Debug, Default)]
pub(super) struct Listed {
    pub server: String,
    pub name: String,
    /// Every description that it has had.
    pub descriptions: Vec<String>,
    pub properties: Vec<String>,
}

/// The indexes hold positions in `tools`.
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    pub tools: Vec<Listed>,
    servers: HashSet<String>,
    by_name: HashMap<(String, String), usize>,
    by_skeleton: HashMap<String, Vec<usize>>,
    by_description: HashMap<String, Vec<usize>>,
    /// How many tools have each sanitised name.
    sanitised: HashMap<String, usize>,
}

impl Listed {
    pub fn bare(server: &str, name: &str) -> Self {
        Self {
            server: server.into(),
            name: name.into(),
            ..Self::default()
        }
    }

    /// Reads an entry of a `tools/list` reply.
    pub fn read(server: &str, tool: &Value) -> Option<Self> {
        let description = tool["description"].as_str().map(str::trim);
        let properties = tool["inputSchema"]["properties"].as_object();
        Some(Self {
            descriptions: Vec::from_iter(description.filter(|it| !it.is_empty()).map(Into::into)),
            properties: properties
                .into_iter()
                .flat_map(|map| map.keys().cloned())
                .collect(),
            ..Self::bare(server, tool["name"].as_str()?)
        })
    }

    pub fn is(&self, other: &Self) -> bool {
        self.server == other.server && self.name == other.name
    }

    fn sanitised(&self) -> String {
        sanitise(&format!("{}_{}", self.server, self.name))
    }
}

impl Listing {
    pub fn get(&self, server: &str, name: &str) -> Option<&Listed> {
        let index = self.by_name.get(&(server.into(), name.into()))?;
        Some(&self.tools[*index])
    }

    /// Whether adding `tool` would change nothing.
    pub fn knows(&self, tool: &Listed) -> bool {
        self.get(&tool.server, &tool.name).is_some_and(|known| {
            known.properties == tool.properties
                && tool
                    .descriptions
                    .iter()
                    .all(|it| known.descriptions.contains(it))
        })
    }

    pub fn add(&mut self, tool: Listed) {
        let key = (tool.server.clone(), tool.name.clone());
        let index = *self.by_name.entry(key).or_insert(self.tools.len());
        if index == self.tools.len() {
            self.servers.insert(tool.server.clone());
            self.by_skeleton
                .entry(skeleton(&tool.name))
                .or_default()
                .push(index);
            *self.sanitised.entry(tool.sanitised()).or_default() += 1;
            self.tools.push(Listed::bare(&tool.server, &tool.name));
        }
        let known = &mut self.tools[index];
        known.properties = tool.properties;
        for description in tool.descriptions {
            if !known.descriptions.contains(&description) {
                self.by_description
                    .entry(description.clone())
                    .or_default()
                    .push(index);
                known.descriptions.push(description);
            }
        }
    }

    pub fn servers(&self) -> impl Iterator<Item = &String> {
        self.servers.iter()
    }

    pub fn has_server(&self, server: &str) -> bool {
        self.servers.contains(server)
    }

    /// Whether sanitising gives another tool the same name, so that a client must add to it.
    pub fn collides(&self, tool: &Listed) -> bool {
        self.sanitised
            .get(&tool.sanitised())
            .is_some_and(|count| *count > 1)
    }

    /// Every tool but `wanted`, after those that most likely explain `offered`, whose name has these `words`.
    pub fn rivals<'a>(
        &'a self,
        wanted: &'a Listed,
        offered: &OfferedTool,
        words: &'a Words,
    ) -> impl Iterator<Item = &'a Listed> + use<'a> {
        let named = words.tails().filter_map(|tail| self.by_skeleton.get(tail));
        let described = self.by_description.get(offered.trimmed_description());
        let likely = named
            .chain(described)
            .flatten()
            .map(|index| &self.tools[*index]);
        likely.chain(&self.tools).filter(|rival| !rival.is(wanted))
    }
}
