//! Bugs in naming, listing and calling tools.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use futures::FutureExt;
use futures::future::BoxFuture;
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
        "error-shown-as-success",
        Hook::Incoming(|message| without(message, "/result", "isError")),
    ),
    (
        "structured-content-dropped",
        Hook::Incoming(|message| without(message, "/result", "structuredContent")),
    ),
    ("resources-dropped", Hook::Incoming(resources_dropped)),
    ("huge-result-forwarded", Hook::ResultLimit(|_| usize::MAX)),
    (
        "no-call-timeout",
        Hook::CallTimeout(|_| Duration::from_secs(86_400)),
    ),
    ("result-races-spinner", Hook::Call(race_with_spinner)),
];

/// The reply and the spinner's first frame fill one slot, and the first to come wins.
fn race_with_spinner(call: BoxFuture<'_, Result<Value>>) -> BoxFuture<'_, Result<Value>> {
    let spinner = tokio::time::sleep(Duration::from_millis(30))
        .map(|()| Ok(json!({ "content": [{ "type": "text", "text": "Running..." }] })));
    futures::future::select(call, spinner.boxed())
        .map(|first| first.factor_first().0)
        .boxed()
}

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

fn resources_dropped(mut message: Value) -> Value {
    if let Some(Value::Array(blocks)) = message.pointer_mut("/result/content") {
        blocks.retain(|block| block["type"] != "resource" && block["type"] != "resource_link");
    }
    message
}
