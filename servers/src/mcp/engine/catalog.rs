//! What a server offers right now, and the notifications about its changes.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::mcp::server::Server;
use crate::mcp::spec::{Item, suggest};
use crate::mcp::{ServerSpec, Tool, lock, rpc};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Tools,
    Resources,
    Templates,
    Prompts,
}

impl Kind {
    /// The key of the list in a result.
    pub fn key(self) -> &'static str {
        match self {
            Self::Tools => "tools",
            Self::Resources => "resources",
            Self::Templates => "resourceTemplates",
            Self::Prompts => "prompts",
        }
    }
}

type List = Vec<Arc<Item>>;

struct Shelf {
    list: List,
    /// The first entry of each key. It is made when it is first needed after a change.
    index: Option<HashMap<String, Arc<Item>>>,
}

pub struct Catalog {
    /// The capabilities that the client is told.
    pub declared: Value,
    /// Whether the tools have changed since they were last listed.
    pub has_unlisted_tools: AtomicBool,
    truthful: Value,
    shelves: Mutex<[Shelf; 4]>,
    uses: Mutex<HashMap<(Kind, String), usize>>,
}

impl Catalog {
    pub fn new(spec: &ServerSpec) -> Self {
        let lists: [List; 4] = [
            spec.tools.iter().map(|tool| tool.0.clone()).collect(),
            spec.resources
                .iter()
                .flatten()
                .map(|resource| resource.0.clone())
                .collect(),
            spec.resource_templates
                .iter()
                .map(|template| template.0.clone())
                .collect(),
            spec.prompts
                .iter()
                .flatten()
                .map(|prompt| prompt.0.clone())
                .collect(),
        ];
        let mut truthful = json!({"tools": {"listChanged": spec.list_changed}});
        if spec.resources.is_some() || !spec.resource_templates.is_empty() {
            truthful["resources"] = json!({"subscribe": true, "listChanged": spec.list_changed});
        }
        if spec.prompts.is_some() {
            truthful["prompts"] = json!({"listChanged": spec.list_changed});
        }
        let items = || lists.iter().flatten();
        if items().any(|item| !item.completions.is_empty()) {
            truthful["completions"] = json!({});
        }
        if items().any(|item| item.logs()) {
            truthful["logging"] = json!({});
        }
        let mut declared = truthful.clone();
        rpc::merge(&mut declared, &spec.capabilities.clone().into());
        Self {
            declared,
            has_unlisted_tools: AtomicBool::new(false),
            truthful,
            shelves: Mutex::new(lists.map(|list| Shelf { list, index: None })),
            uses: Mutex::default(),
        }
    }

    pub fn serves(&self, capability: &str) -> bool {
        self.truthful
            .get(capability)
            .or(self.declared.get(capability))
            .is_some()
    }

    pub fn read<T>(&self, kind: Kind, action: impl FnOnce(&List) -> T) -> T {
        action(&lock(&self.shelves)[kind as usize].list)
    }

    fn change<T>(&self, kind: Kind, action: impl FnOnce(&mut List) -> T) -> T {
        let shelf = &mut lock(&self.shelves)[kind as usize];
        shelf.index = None;
        action(&mut shelf.list)
    }

    pub fn find(&self, kind: Kind, key: &str) -> Option<Arc<Item>> {
        let Shelf { list, index } = &mut lock(&self.shelves)[kind as usize];
        let entries = || {
            list.iter()
                .rev()
                .map(|item| (item.key.clone(), item.clone()))
        };
        index
            .get_or_insert_with(|| entries().collect())
            .get(key)
            .cloned()
    }

    /// Counts a use, and returns its number.
    pub fn count_use(&self, kind: Kind, key: &str) -> usize {
        *lock(&self.uses)
            .entry((kind, key.into()))
            .and_modify(|count| *count += 1)
            .or_insert(1)
    }

    pub fn set_result(&self, tool: &str, result: Value) -> Result<(), String> {
        self.change(Kind::Tools, |list| {
            let index = position(list, tool)?;
            Arc::make_mut(&mut list[index]).results = vec![result];
            Ok(())
        })
    }
}

fn position(list: &List, key: &str) -> Result<usize, String> {
    let hint = || suggest(key, list.iter().map(|item| item.key.as_str()));
    list.iter()
        .position(|item| item.key == key)
        .ok_or_else(|| format!("it has no `{key}`: {}", hint()))
}

impl Server {
    pub fn set_list(&self, kind: Kind, items: List) {
        self.catalog.change(kind, |list| *list = items);
        self.announce_list(kind);
    }

    pub fn set_tools(&self, tools: &[Tool]) {
        self.set_list(
            Kind::Tools,
            tools.iter().map(|tool| tool.0.clone()).collect(),
        );
    }

    pub fn add_tools(&self, tools: &[Tool]) {
        self.catalog.change(Kind::Tools, |list| {
            let names: HashSet<_> = tools.iter().map(Tool::name).collect();
            list.retain(|item| !names.contains(&*item.key));
            list.extend(tools.iter().map(|tool| tool.0.clone()));
        });
        self.announce_list(Kind::Tools);
    }

    pub fn remove_tools(&self, names: &[String]) -> Result<(), String> {
        self.catalog.change(Kind::Tools, |list| {
            let present: HashSet<_> = list.iter().map(|item| &item.key).collect();
            if let Some(missing) = names.iter().find(|name| !present.contains(name)) {
                position(list, missing)?;
            }
            let names: HashSet<_> = names.iter().collect();
            list.retain(|item| !names.contains(&item.key));
            Ok::<_, String>(())
        })?;
        self.announce_list(Kind::Tools);
        Ok(())
    }

    pub fn update_resource(&self, resource: &Arc<Item>) -> Result<(), String> {
        let uri = &resource.key;
        self.catalog.change(Kind::Resources, |list| {
            position(list, uri).map(|index| list[index] = resource.clone())
        })?;
        let message =
            rpc::notification("notifications/resources/updated", Some(json!({"uri": uri})));
        for session in self.sessions() {
            session.publish(&message, |filter| {
                filter["resourceSubscriptions"]
                    .as_array()
                    .is_some_and(|uris| uris.iter().any(|known| known == uri))
            });
            if session.state().watched_resources.contains(uri) {
                session.send(
                    &session.open_outlet().unwrap_or(session.outlet.clone()),
                    message.clone(),
                );
            }
        }
        Ok(())
    }

    fn announce_list(&self, kind: Kind) {
        if kind == Kind::Tools {
            self.catalog
                .has_unlisted_tools
                .store(true, Ordering::SeqCst);
        }
        if !self.spec.list_changed {
            return;
        }
        let list = kind.key();
        let message = rpc::notification(&format!("notifications/{list}/list_changed"), None);
        for session in self.sessions() {
            session.publish(&message, |filter| {
                filter[format!("{list}ListChanged")] == true
            });
            if session.state().handshake.is_some() {
                session.send(
                    &session.open_outlet().unwrap_or(session.outlet.clone()),
                    message.clone(),
                );
            }
        }
    }
}
