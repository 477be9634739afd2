//! Bugs in revision 2026-07-28: finding a server's era, `_meta`, subscriptions and caching.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use http::{Request, Response, StatusCode};
use rmcp::model::ErrorCode;
use serde_json::{Value, json};
use url::Url;

use super::edits::{hang_up, rewrite, without};
use super::{Bug, Hook};
use crate::mcp::Link;
use crate::net;

const PROBE: &str = "server/discover";
const LISTEN: &str = "subscriptions/listen";
const ACKNOWLEDGED: &str = "notifications/subscriptions/acknowledged";
const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
const SUBSCRIPTION: &str = "io.modelcontextprotocol/subscriptionId";

type Pending = HashMap<i64, String>;

#[rustfmt::skip]
pub static BUGS: &[Bug] = &[
    ("fallback-on-one-code", Hook::Fallback(|legacy, reply| give_up_if(legacy, code(reply) != -32601))),
    ("fallback-on-standard-codes", Hook::Fallback(|legacy, reply| give_up_if(legacy, code(reply) > -32600))),
    ("fallback-needs-an-answer", Hook::Fallback(|legacy, reply| give_up_if(legacy, reply["error"]["message"] == "timed out"))),
    ("draft-codes-taken-for-modern", Hook::Fallback(|legacy, reply| give_up_if(legacy, [-32001, -32003, -32004].contains(&code(reply))))),
    ("older-version-not-picked", Hook::Fallback(|legacy, reply| give_up_if(legacy, code(reply) == -32022))),
    ("fallback-on-modern-error", Hook::Incoming(fallback_on_modern_error)),
    ("first-version-only", Hook::Incoming(first_version_only)),
    ("every-400-is-modern", Hook::HttpResponse(|response, request| refuse_probe_if(response, request, |status| status == 400))),
    ("fallback-only-on-400", Hook::HttpResponse(|response, request| refuse_probe_if(response, request, |status| status > 400))),
    ("error-body-not-read", Hook::HttpResponse(error_body_not_read)),
    ("probe-before-each-call", Hook::HttpRequest(probe_before_each_call)),
    ("probe-names-older-version", Hook::Outgoing(|message, _| rewrite(message, probe_names_older_version))),
    ("probe-never-waits-longer", Hook::ProbeTimeout(|limit| limit.min(Duration::from_secs(1)))),
    ("fatal-probe-repeated", Hook::SkipsProbe(|_| false)),

    ("listen-without-capabilities", Hook::Outgoing(|message, _| rewrite(message, listen_without_capabilities))),
    ("listing-declares-nothing", Hook::Outgoing(|message, _| rewrite(message, listing_declares_nothing))),
    ("listen-declares-no-roots", Hook::Outgoing(|message, _| rewrite(message, listen_declares_no_roots))),
    ("client-info-only-in-probe", Hook::Outgoing(|message, _| rewrite(message, client_info_only_in_probe))),
    ("stateless-cancel-names-next-id", Hook::Outgoing(|message, _| rewrite(message, cancel_names_next_id))),
    ("stateless-timeout-a-fifth", Hook::CallTimeout(|limit| limit / 5)),
    ("stateless-ping-answered", Hook::IgnoresRequest(|ignores, message| ignores && message["method"] != "ping")),
    ("process-for-each-call", Hook::Arrival(|message, link, pending| hang_up_if(answers(&message, pending, "tools/call"), message, link))),
    ("closed-stream-ignored", Hook::Incoming(closed_stream_ignored)),
    ("first-event-is-the-reply", Hook::Arrival(first_event_is_the_reply)),
    ("network-ref-fetched", Hook::Incoming(network_ref_fetched)),
    ("structured-list-refused", Hook::Incoming(structured_list_refused)),

    ("listens-to-wrong-list", Hook::Outgoing(|message, _| rewrite(message, listens_to_wrong_list))),
    ("listens-only-once", Hook::Outgoing(|message, _| rewrite(message, listens_only_once))),
    ("subscription-id-ignored", Hook::Arrival(subscription_id_ignored)),
    ("narrower-filter-fatal", Hook::Arrival(narrower_filter_fatal)),
    ("end-of-subscription-fatal", Hook::Arrival(|message, link, pending| hang_up_if(answers(&message, pending, LISTEN), message, link))),

    ("ttl-in-seconds", Hook::TimeToLive(|life| life * 1000)),
    ("ttl-in-nanoseconds", Hook::TimeToLive(|life| life / 1_000_000)),
    ("ttl-polled", Hook::Arrival(ttl_polled)),
    ("negative-ttl-refused", Hook::Incoming(negative_ttl_refused)),
    ("cache-key-without-cursor", Hook::Incoming(cache_key_without_cursor)),
    ("cache-key-is-server-info", Hook::Incoming(cache_key_is_server_info)),
    ("cache-key-without-uri", Hook::Incoming(|message| first_resource_kept(message, |life| life > 0))),
    ("zero-ttl-never-expires", Hook::Incoming(|message| first_resource_kept(message, |life| life == 0))),
    ("empty-cursor-ends-list", Hook::Incoming(empty_cursor_ends_list)),
];

fn code(reply: &Value) -> i64 {
    reply["error"]["code"].as_i64().unwrap_or_default()
}

fn answers(message: &Value, pending: &Pending, method: &str) -> bool {
    let asked = message["id"].as_i64().and_then(|id| pending.get(&id));
    message.get("method").is_none() && asked.is_some_and(|it| it == method)
}

fn hang_up_if(condition: bool, message: Value, link: &Link) -> Value {
    if condition {
        hang_up(link);
    }
    message
}

pub(super) fn failure(id: &Value, code: ErrorCode, text: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": text}})
}

/// rmcp gives up on a code that only modern servers send.
fn give_up_if(reply: Value, condition: bool) -> Value {
    if !condition {
        return reply;
    }
    failure(
        &reply["id"],
        ErrorCode::HEADER_MISMATCH,
        "server/discover was refused",
    )
}

fn fallback_on_modern_error(mut message: Value) -> Value {
    if code(&message) == -32022 {
        message["error"]["code"] = json!(ErrorCode::METHOD_NOT_FOUND);
    }
    message
}

fn first_version_only(mut message: Value) -> Value {
    if let Some(Value::Array(versions)) = message.pointer_mut("/result/supportedVersions") {
        versions.truncate(1);
    }
    message
}

fn refuse_probe_if(
    response: Response<String>,
    request: &Request<String>,
    is_final: fn(u16) -> bool,
) -> Response<String> {
    let asked: Value = serde_json::from_str(request.body()).unwrap_or_default();
    if asked["method"] != PROBE || !is_final(response.status().as_u16()) {
        return response;
    }
    Response::builder()
        .header("content-type", "application/json")
        .body(give_up_if(asked, true).to_string())
        .unwrap_or(response)
}

fn error_body_not_read(mut response: Response<String>, _: &Request<String>) -> Response<String> {
    if response.status() == StatusCode::BAD_REQUEST {
        *response.status_mut() = StatusCode::ACCEPTED;
    }
    response
}

fn probe_before_each_call(request: Request<String>) -> Request<String> {
    static FIRST: Mutex<Option<Request<String>>> = Mutex::new(None);
    let mut first = FIRST.lock().expect("no holder panics");
    let probe = first.get_or_insert_with(|| request.clone()).clone();
    if request.body().contains("tools/call")
        && let Ok(probe) = reqwest::Request::try_from(probe)
        && let Ok(client) = net::client(probe.url())
    {
        tokio::spawn(client.execute(probe));
    }
    request
}

fn probe_names_older_version(mut message: Value) -> Value {
    if message["method"] == PROBE {
        message["params"]["_meta"][VERSION] = json!("2025-11-25");
    }
    message
}

fn listen_without_capabilities(message: Value) -> Value {
    match message["method"].as_str() {
        Some(LISTEN) => without(message, "/params/_meta", CAPABILITIES),
        _ => message,
    }
}

fn listing_declares_nothing(mut message: Value) -> Value {
    if message["method"] == "tools/list" {
        message["params"]["_meta"][CAPABILITIES] = json!({});
    }
    message
}

fn listen_declares_no_roots(mut message: Value) -> Value {
    if message["method"] == LISTEN {
        let declared = &mut message["params"]["_meta"][CAPABILITIES];
        *declared = without(declared.take(), "", "roots");
    }
    message
}

fn client_info_only_in_probe(message: Value) -> Value {
    if message["method"] == PROBE {
        return message;
    }
    without(
        message,
        "/params/_meta",
        "io.modelcontextprotocol/clientInfo",
    )
}

fn cancel_names_next_id(mut message: Value) -> Value {
    if let Some(id) = message["params"]["requestId"].as_i64() {
        message["params"]["requestId"] = json!(id + 1);
    }
    message
}

fn closed_stream_ignored(message: Value) -> Value {
    match message["error"]["message"].as_str() {
        Some(text) if text.contains("stream closed") => Value::Null,
        _ => message,
    }
}

fn first_event_is_the_reply(message: Value, _: &Link, pending: &Pending) -> Value {
    match pending.iter().find(|(_, method)| *method == "tools/call") {
        Some((id, _)) if message.get("method").is_some() => {
            json!({"jsonrpc": "2.0", "id": id, "result": {"content": []}})
        }
        _ => message,
    }
}

/// Only on loopback, where the fixtures are.
fn network_ref_fetched(message: Value) -> Value {
    for tool in message["result"]["tools"].as_array().into_iter().flatten() {
        let properties = tool["inputSchema"]["properties"].as_object();
        let urls = (properties.into_iter().flatten())
            .filter_map(|(_, schema)| Url::parse(schema["$ref"].as_str()?).ok());
        for url in urls.filter(|url| matches!(url.host_str(), Some("127.0.0.1" | "localhost"))) {
            if let Ok(client) = net::client(&url) {
                tokio::spawn(client.get(url).send());
            }
        }
    }
    message
}

fn structured_list_refused(message: Value) -> Value {
    if !message["result"]["structuredContent"].is_array() {
        return message;
    }
    failure(
        &message["id"],
        ErrorCode::INTERNAL_ERROR,
        "structuredContent is no object",
    )
}

fn listens_to_wrong_list(mut message: Value) -> Value {
    if message["method"] == LISTEN {
        message["params"]["notifications"] = json!({"promptsListChanged": true});
    }
    message
}

/// It remembers what it has subscribed to, and asks the next process only for the rest.
fn listens_only_once(mut message: Value) -> Value {
    static HAS_LISTENED: AtomicBool = AtomicBool::new(false);
    if message["method"] == LISTEN && HAS_LISTENED.swap(true, Ordering::Relaxed) {
        message["params"]["notifications"] = json!({});
    }
    message
}

fn subscription_id_ignored(mut message: Value, _: &Link, pending: &Pending) -> Value {
    if let Some((id, _)) = pending.iter().find(|(_, method)| *method == LISTEN)
        && message["params"]["_meta"].get(SUBSCRIPTION).is_some()
    {
        message["params"]["_meta"][SUBSCRIPTION] = json!(id);
    }
    message
}

fn narrower_filter_fatal(message: Value, link: &Link, _: &Pending) -> Value {
    let granted = &message["params"]["notifications"]["toolsListChanged"];
    hang_up_if(
        message["method"] == ACKNOWLEDGED && granted != true,
        message,
        link,
    )
}

fn ttl_polled(message: Value, link: &Link, pending: &Pending) -> Value {
    if let Some(life) = message["result"]["ttlMs"].as_u64()
        && answers(&message, pending, "tools/list")
    {
        let link = link.clone();
        tokio::spawn(async move {
            tokio::time::sleep(Duration::from_millis(life)).await;
            link.deliver(json!({"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}));
        });
    }
    message
}

fn negative_ttl_refused(message: Value) -> Value {
    match message["result"]["ttlMs"].as_i64() {
        Some(..0) => failure(
            &message["id"],
            ErrorCode::INTERNAL_ERROR,
            "ttlMs is negative",
        ),
        _ => message,
    }
}

/// A list that is still fresh stands in for each later one with the same key.
fn cached(mut message: Value, key: Value) -> Value {
    static CACHE: Mutex<Vec<(Value, Value)>> = Mutex::new(Vec::new());
    let result = &message["result"];
    if result["tools"].is_array() && result["ttlMs"].as_u64() > Some(0) {
        let mut cache = CACHE.lock().expect("no holder panics");
        match cache.iter().find(|(known, _)| *known == key) {
            Some((_, result)) => message["result"] = result.clone(),
            None => cache.push((key, result.clone())),
        }
    }
    message
}

fn cache_key_without_cursor(message: Value) -> Value {
    cached(message, json!("tools/list"))
}

fn cache_key_is_server_info(message: Value) -> Value {
    let key = message["result"]["_meta"]["io.modelcontextprotocol/serverInfo"].clone();
    cached(message, key)
}

fn first_resource_kept(mut message: Value, is_fresh: fn(u64) -> bool) -> Value {
    static FIRST: OnceLock<Value> = OnceLock::new();
    let result = &message["result"];
    if result["contents"].is_array() && result["ttlMs"].as_u64().is_some_and(is_fresh) {
        message["result"] = FIRST.get_or_init(|| result.clone()).clone();
    }
    message
}

fn empty_cursor_ends_list(message: Value) -> Value {
    if message["result"]["nextCursor"] != "" {
        return message;
    }
    without(message, "/result", "nextCursor")
}
