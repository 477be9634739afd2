//! Tools that a client keeps behind a tool search or code mode.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::api::{Conversation, Item};
use super::dispatcher;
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
    let known_by_name = |style: CallStyle| {
        move |name| OfferedTool {
            name,
            deferred: true,
            style: style.clone(),
            ..OfferedTool::default()
        }
    };
    let mut named = Vec::new();
    if let Some(search) = rules
        .tool_search
        .as_ref()
        .filter(|search| declares(&search.tool))
    {
        let names = announced(conversation, search).into_iter();
        if rules.dispatcher().is_some_and(|it| declares(&it.tool)) {
            named.extend(names.map(known_by_name(CallStyle::Dispatched)));
            let results = lookup_results(conversation, rules).into_iter();
            for found in results.flat_map(dispatcher::declared_in) {
                match named.iter_mut().find(|tool| tool.name == found.name) {
                    Some(tool) => *tool = found,
                    None if search.listed_after.is_none() => named.push(found),
                    // It has been withdrawn since.
                    None => {}
                }
            }
        } else {
            named.extend(names.map(known_by_name(CallStyle::Function)));
        }
    }
    if rules
        .code_mode
        .as_ref()
        .is_some_and(|code| declares(&code.tool))
    {
        let names = printed(conversation, rules).into_iter().flatten();
        named.extend(names.map(known_by_name(CallStyle::Code)));
        let mut descriptions = described(conversation);
        for tool in &mut named {
            tool.description = descriptions.remove(&tool.name);
        }
    }
    named.retain(|tool| !declares(&tool.name));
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

#[derive(Clone, Copy)]
enum Change {
    Reset,
    Listed,
    Withdrawn,
}

/// The declared names, changed by each of the client's announcements in turn.
fn announced(conversation: &Conversation, search: &ToolSearch) -> Vec<String> {
    let declared: HashMap<_, _> = (conversation.tools.iter().map(|tool| &*tool.name))
        .zip(0_usize..)
        .collect();
    let (mut names, mut ranks) = (declared.clone(), conversation.tools.len()..);
    for text in conversation.items.iter().filter_map(Item::client_text) {
        let mut changes = Vec::new();
        for (marker, change) in [
            (&search.reset_by, Change::Reset),
            (&search.listed_after, Change::Listed),
            (&search.withdrawn_after, Change::Withdrawn),
        ] {
            let found = marker.iter().flat_map(|it| it.0.captures_iter(text));
            changes.extend(found.map(|found| (found, change)));
        }
        changes.sort_by_key(|(found, _)| found.get_match().end());
        for (found, change) in changes {
            let list: Vec<_> = match found.name("names") {
                Some(names) => names_in_line(names.as_str()).collect(),
                None => first_list(&text[found.get_match().end()..]).collect(),
            };
            match change {
                Change::Reset => names.clone_from(&declared),
                Change::Listed => names.extend(list.into_iter().zip(&mut ranks)),
                Change::Withdrawn => list.iter().for_each(|name| match name.strip_suffix('*') {
                    Some(prefix) => names.retain(|known, _| !known.starts_with(prefix)),
                    None => drop(names.remove(name)),
                }),
            }
        }
    }
    let mut names = Vec::from_iter(names);
    names.sort_unstable_by_key(|(_, rank)| *rank);
    names.into_iter().map(|(name, _)| name.into()).collect()
}

/// Between commas, with or without quotes.
fn names_in_line(line: &str) -> impl Iterator<Item = &str> {
    let names = line.split(',').map(|it| it.trim_matches([' ', '"', '`']));
    names.filter(|name| !name.is_empty())
}

/// The first run of list entries below the first line.
fn first_list(text: &str) -> impl Iterator<Item = &str> {
    let entries = text.lines().skip(1).map(|line| {
        let entry = LIST_ENTRY.captures(line)?;
        Some(entry.get(1).or(entry.get(2))?.as_str())
    });
    entries.skip_while(Option::is_none).map_while(|name| name)
}

/// The names that the latest listing in code mode printed.
fn printed(conversation: &Conversation, rules: &ClientRules) -> Option<Vec<String>> {
    let newest_first = lookup_results(conversation, rules).into_iter().rev();
    newest_first
        .flat_map(str::lines)
        .find_map(|line| serde_json::from_str(line).ok())
}

/// What the model's own lookups have brought, in order. One from before the prompt is stale.
fn lookup_results<'a>(conversation: &'a Conversation, rules: &ClientRules) -> Vec<&'a str> {
    let is_prompt = |item: &Item| matches!(item, Item::User(text) if rules.is_prompt(text));
    let since_prompt = conversation.items.rsplit(is_prompt).next();
    let texts = since_prompt
        .into_iter()
        .flatten()
        .filter_map(|item| match item {
            Item::Result(result) if is_lookup(result.call_id.as_deref()) => Some(&*result.text),
            _ => None,
        });
    texts.collect()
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
    if offered.is_some_and(|it| it.schema.is_some() || request.declared(&it.name).is_some()) {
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
        // The client lists what it has. Of two tools with one spelling, only the description tells which is which.
        None if search.listed_after.is_some() => {
            let alike = request
                .resolver
                .suspect(server?, tool, request.named.iter());
            alike?.name.clone()
        }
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
