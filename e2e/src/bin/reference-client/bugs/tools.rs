//! Bugs in naming and listing tools.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::{Value, json};

use super::edits::{rewrite, unknown_method, without};
use super::{Bug, Hook};
use crate::mcp::Tool;
use crate::tools::Offer;

pub static BUGS: &[Bug] = &[
    ("dotted-name-forwarded", Hook::Offer(dotted_name_forwarded)),
    ("prefix-unchecked", Hook::Offer(prefix_unchecked)),
    (
        "alias-sent-to-server",
        Hook::Outgoing(|message, _| rewrite(message, alias_sent_to_server)),
    ),
    (
        "duplicates-after-reconnect",
        Hook::Offers(duplicates_after_reconnect),
    ),
    ("no-tool-limit", Hook::ToolLimit(|_| usize::MAX)),
    (
        "first-page-only",
        Hook::Incoming(|message| without(message, "/result", "nextCursor")),
    ),
    (
        "list-changed-ignored",
        Hook::Incoming(|message| unknown_method(message, "notifications/tools/list_changed")),
    ),
    ("description-dropped", Hook::Offer(description_dropped)),
    (
        "tools-replace-parameters",
        Hook::ModelRequest(tools_replace_parameters),
    ),
    (
        "name-cut-at-65",
        Hook::Offer(|offer| {
            let mut offer = prefix_unchecked(offer);
            offer.alias.truncate(65);
            offer
        }),
    ),
    (
        "name-sent-in-lower-case",
        Hook::Outgoing(|message, _| rewrite(message, name_sent_in_lower_case)),
    ),
    ("routed-by-tool-name", Hook::Offers(routed_by_tool_name)),
    ("limit-off-by-one", Hook::ToolLimit(|limit| limit + 1)),
    ("limit-of-a-hundred", Hook::ToolLimit(|_| 100)),
    (
        "none-offered-at-the-limit",
        Hook::Offers(|offers| {
            if offers.len() < 128 {
                offers
            } else {
                Vec::new()
            }
        }),
    ),
    (
        "empty-list-declares-blank-tool",
        Hook::ModelRequest(|mut body| {
            if body["tools"].is_null() {
                body["tools"] = json!([{"type": "function", "function": {"name": ""}}]);
            }
            body
        }),
    ),
    (
        "other-capability-hides-tools",
        Hook::Incoming(|message| {
            match message["result"]["capabilities"]["resources"].is_object() {
                true => without(message, "/result/capabilities", "tools"),
                false => message,
            }
        }),
    ),
    (
        "list-timeout-in-seconds",
        Hook::ListTimeout(|limit| limit * 1000),
    ),
    ("last-of-page-lost", Hook::Incoming(last_of_page_lost)),
    ("short-page-ends-list", Hook::Incoming(short_page_ends_list)),
    (
        "empty-page-ends-list",
        Hook::Incoming(|message| match message["result"]["tools"] == json!([]) {
            true => without(message, "/result", "nextCursor"),
            false => message,
        }),
    ),
    (
        "cursor-trimmed",
        Hook::Incoming(|message| change_cursor(message, |it| it.trim().into())),
    ),
    (
        "cursor-read-as-number",
        Hook::Incoming(|message| {
            change_cursor(message, |it| {
                it.parse()
                    .map_or(it.into(), |number: u64| number.to_string())
            })
        }),
    ),
    (
        "cursor-outlives-session",
        Hook::Outgoing(|message, _| rewrite(message, cursor_outlives_session)),
    ),
    ("removed-tools-kept", Hook::Incoming(removed_tools_kept)),
    (
        "new-list-read-as-difference",
        Hook::Incoming(new_list_read_as_difference),
    ),
    ("first-schema-kept", Hook::Offer(first_schema_kept)),
];

fn dotted_name_forwarded(offer: Offer) -> Offer {
    if offer.tool.name.contains('.') {
        prefix_unchecked(offer)
    } else {
        offer
    }
}

fn prefix_unchecked(mut offer: Offer) -> Offer {
    offer.alias = format!("{}__{}", offer.server.name, offer.tool.name);
    offer
}

fn alias_sent_to_server(mut message: Value) -> Value {
    if let Some(Value::String(name)) = message.pointer_mut("/params/name") {
        *name = name.replace('.', "_");
    }
    message
}

fn duplicates_after_reconnect(offers: Vec<Offer>) -> Vec<Offer> {
    static SEEN: Mutex<BTreeMap<String, Vec<Arc<Tool>>>> = Mutex::new(BTreeMap::new());
    let mut seen = SEEN.lock().expect("no holder panics");
    let copies = |offer: Offer| {
        let listings = seen.entry(offer.alias.clone()).or_default();
        if !listings.iter().any(|tool| Arc::ptr_eq(tool, &offer.tool)) {
            listings.push(offer.tool.clone());
        }
        vec![offer; listings.len()]
    };
    offers.into_iter().flat_map(copies).collect()
}

fn description_dropped(mut offer: Offer) -> Offer {
    Arc::make_mut(&mut offer.tool).description.clear();
    offer
}

fn tools_replace_parameters(body: Value) -> Value {
    if body["tools"].is_array() {
        without(body, "", "model")
    } else {
        body
    }
}

fn name_sent_in_lower_case(mut message: Value) -> Value {
    if let Some(Value::String(name)) = message.pointer_mut("/params/name") {
        name.make_ascii_lowercase();
    }
    message
}

fn routed_by_tool_name(mut offers: Vec<Offer>) -> Vec<Offer> {
    let mut owners = BTreeMap::new();
    for offer in &mut offers {
        let owner = owners.entry(offer.tool.name.clone());
        offer.server = Arc::clone(owner.or_insert(offer.server.clone()));
    }
    offers
}

fn last_of_page_lost(mut message: Value) -> Value {
    if message["result"]["nextCursor"].is_string()
        && let Some(Value::Array(tools)) = message.pointer_mut("/result/tools")
    {
        tools.pop();
    }
    message
}

fn short_page_ends_list(message: Value) -> Value {
    static FIRST: OnceLock<usize> = OnceLock::new();
    match message["result"]["tools"].as_array().map(Vec::len) {
        Some(size) if size < *FIRST.get_or_init(|| size) => {
            without(message, "/result", "nextCursor")
        }
        _ => message,
    }
}

fn change_cursor(mut message: Value, change: fn(&str) -> String) -> Value {
    if let Some(Value::String(cursor)) = message.pointer_mut("/result/nextCursor") {
        *cursor = change(cursor);
    }
    message
}

fn cursor_outlives_session(mut message: Value) -> Value {
    static LAST: Mutex<Value> = Mutex::new(Value::Null);
    let mut last = LAST.lock().expect("no holder panics");
    if message["params"]["cursor"].is_string() {
        *last = message["params"]["cursor"].clone();
    } else if message["method"] == "tools/list" && !last.is_null() {
        message["params"]["cursor"] = last.take();
    }
    message
}

fn removed_tools_kept(mut message: Value) -> Value {
    static EVER: Mutex<BTreeMap<String, Value>> = Mutex::new(BTreeMap::new());
    if let Some(Value::Array(tools)) = message.pointer_mut("/result/tools") {
        let mut ever = EVER.lock().expect("no holder panics");
        ever.extend(tools.drain(..).map(|it| (it["name"].to_string(), it)));
        tools.extend(ever.values().cloned());
    }
    message
}

fn new_list_read_as_difference(mut message: Value) -> Value {
    static SEEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if let Some(Value::Array(tools)) = message.pointer_mut("/result/tools") {
        let mut seen = SEEN.lock().expect("no holder panics");
        tools.retain(|tool| seen.insert(tool["name"].to_string()));
    }
    message
}

fn first_schema_kept(mut offer: Offer) -> Offer {
    static FIRST: Mutex<BTreeMap<String, Value>> = Mutex::new(BTreeMap::new());
    let mut first = FIRST.lock().expect("no holder panics");
    offer.schema = first
        .entry(offer.alias.clone())
        .or_insert(offer.schema)
        .clone();
    offer
}
