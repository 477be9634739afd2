//! Tools that a client keeps behind a tool search or code mode.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::api::{Conversation, Item};
use super::pattern::fill;
use super::request::CallStyle;
use super::rules::ToolSearch;
use super::{ClientRules, OfferedTool, Request};

/// In the id of each call that the model makes by itself, to keep its result from the case.
pub(super) const LOOKUP_MARK: &str = "riglookup";

/// `name`, `name: description`, `- name`, `- "name": description`, or `prefix* (3)`.
static LIST_ENTRY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"^\s*(?:[-*] +["`]?([^\s"`]+?)["`]?(?::\s.*)?|([^\s<>]*[^\s<>:.])(?: \(\d+\)|: \S.*)?)\s*$"#,
    )
    .expect("a valid pattern")
});

/// A call that asks the client about a tool.
#[derive(PartialEq)]
pub(super) struct Lookup {
    pub name: String,
    pub style: CallStyle,
    pub arguments: Value,
}

impl Lookup {
    pub fn through(declared: &OfferedTool, arguments: Value) -> Self {
        Self {
            name: declared.name.clone(),
            style: declared.style.clone(),
            arguments,
        }
    }
}

/// The tools that the request names but does not declare.
pub(super) fn named_tools(conversation: &Conversation, rules: &ClientRules) -> Vec<OfferedTool> {
    let declared: HashSet<_> = conversation.tools.iter().map(|tool| &*tool.name).collect();
    let declares = |name: &str| declared.contains(name);
    let mut named = Vec::new();
    let mut add = |names: Vec<String>, style: CallStyle| {
        named.extend(
            names
                .into_iter()
                .filter(|name| !declares(name))
                .map(|name| OfferedTool {
                    name,
                    deferred: true,
                    style: style.clone(),
                    ..OfferedTool::default()
                }),
        );
    };
    if let Some(search) = rules
        .tool_search
        .as_ref()
        .filter(|search| declares(&search.tool))
    {
        add(announced(conversation, search), CallStyle::Function);
    }
    if rules
        .code_mode
        .as_ref()
        .is_some_and(|code| declares(&code.tool))
    {
        add(
            printed(conversation, rules).unwrap_or_default(),
            CallStyle::Code,
        );
        let mut descriptions = described(conversation);
        for tool in &mut named {
            tool.description = descriptions.remove(&tool.name);
        }
    }
    named
}

/// The declared tools, less those that the client has withdrawn in words.
///
/// A client may keep such a declaration only so that the provider's prompt cache stays valid.
pub(super) fn declared_tools(conversation: &Conversation, rules: &ClientRules) -> Vec<OfferedTool> {
    let mut tools = conversation.tools.clone();
    if let Some(search) = &rules.tool_search {
        let available: HashSet<_> = announced(conversation, search).into_iter().collect();
        tools.retain(|tool| available.contains(&tool.name));
    }
    tools
}

/// The declared names, changed by each of the client's announcements in turn.
fn announced(conversation: &Conversation, search: &ToolSearch) -> Vec<String> {
    let mut ranks = 0_usize..;
    let declared = conversation.tools.iter().map(|tool| &*tool.name);
    let mut names: HashMap<_, _> = declared.zip(&mut ranks).collect();
    for text in conversation.items.iter().filter_map(Item::client_text) {
        let mut lists = Vec::new();
        for (marker, available) in [
            (&search.listed_after, true),
            (&search.withdrawn_after, false),
        ] {
            let found = marker.iter().flat_map(|marker| marker.0.find_iter(text));
            lists.extend(found.map(|at| (at.end(), available)));
        }
        lists.sort_unstable();
        for (start, available) in lists {
            for name in first_list(&text[start..]) {
                match name.strip_suffix('*') {
                    Some(prefix) if !available => {
                        names.retain(|known, _| !known.starts_with(prefix))
                    }
                    _ => drop(names.remove(name)),
                }
                if available {
                    names.extend(ranks.next().map(|rank| (name, rank)));
                }
            }
        }
    }
    let mut names = Vec::from_iter(names);
    names.sort_unstable_by_key(|(_, rank)| *rank);
    names.into_iter().map(|(name, _)| name.into()).collect()
}

/// The first run of list entries below the first line.
fn first_list(text: &str) -> impl Iterator<Item = &str> {
    let entries = text.lines().skip(1).map(|line| {
        let entry = LIST_ENTRY.captures(line)?;
        Some(entry.get(1).or(entry.get(2))?.as_str())
    });
    entries.skip_while(Option::is_none).map_while(|name| name)
}

/// The names that the latest listing in code mode printed. One from before the prompt is stale.
fn printed(conversation: &Conversation, rules: &ClientRules) -> Option<Vec<String>> {
    let newest_first = conversation.items.iter().rev();
    let mut since_prompt =
        newest_first.take_while(|item| !matches!(item, Item::User(text) if rules.is_prompt(text)));
    since_prompt.find_map(|item| match item {
        Item::Result(result) if is_lookup(result.call_id.as_deref()) => result
            .text
            .lines()
            .find_map(|line| serde_json::from_str(line).ok()),
        _ => None,
    })
}

/// The descriptions that lookups in code mode printed, by name.
fn described(conversation: &Conversation) -> HashMap<String, String> {
    #[derive(serde::Deserialize)]
    struct Described {
        name: String,
        description: String,
        /// As JavaScript counts. A client may cut the middle out of what code prints.
        length: usize,
    }
    let lines = conversation.items.iter().flat_map(|item| match item {
        Item::Result(result) if is_lookup(result.call_id.as_deref()) => result.text.lines(),
        _ => "".lines(),
    });
    let objects = lines.filter(|line| line.starts_with('{'));
    let tools = objects.filter_map(|line| serde_json::from_str::<Described>(line).ok());
    let whole = tools.filter(|it| it.description.encode_utf16().count() == it.length);
    whole.map(|it| (it.name, it.description)).collect()
}

pub(super) fn is_lookup(call_id: Option<&str>) -> bool {
    call_id.is_some_and(|id| id.contains(LOOKUP_MARK))
}

/// The call that would load or reveal a tool; `None` if there is no need or no way.
pub(super) fn lookup(
    request: &Request,
    rules: &ClientRules,
    server: Option<&str>,
    tool: &str,
) -> Option<Lookup> {
    let offered = request.find(server, tool);
    if offered.is_some_and(|offered| request.declared(&offered.name).is_some()) {
        return None;
    }
    if let Some(code) = &rules.code_mode
        && let Some(declared) = request.declared(&code.tool)
    {
        return Some(Lookup::through(declared, code.list.clone().into()));
    }
    let search = rules.tool_search.as_ref()?;
    let declared = request.declared(&search.tool)?;
    let name = match offered {
        Some(offered) => offered.name.clone(),
        // The client lists what it has, and this is not among it.
        None if search.listed_after.is_some() => return None,
        None => request.resolver.likely_name(server, tool),
    };
    Some(search_for(
        declared,
        search,
        &name,
        server.unwrap_or_default(),
        tool,
    ))
}

pub(super) fn search_for(
    declared: &OfferedTool,
    search: &ToolSearch,
    name: &str,
    server: &str,
    tool: &str,
) -> Lookup {
    let values = [("name", name), ("server", server), ("tool", tool)];
    Lookup::through(
        declared,
        fill_strings(&search.arguments.clone().into(), &values),
    )
}

fn fill_strings(template: &Value, values: &[(&str, &str)]) -> Value {
    match template {
        Value::String(text) => fill(text, values).into(),
        Value::Array(items) => items
            .iter()
            .map(|item| fill_strings(item, values))
            .collect(),
        Value::Object(map) => map
            .iter()
            .map(|(key, item)| (key.clone(), fill_strings(item, values)))
            .collect(),
        other => other.clone(),
    }
}
