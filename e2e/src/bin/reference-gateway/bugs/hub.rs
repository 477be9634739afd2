//! Bugs in joining the servers' tools, routing calls and managing servers.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use futures::future::{BoxFuture, ok};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::{Bug, Hook};
use crate::upstream::Outcome;

type Work = BoxFuture<'static, Outcome>;
type Listings = Vec<Outcome<Vec<Value>>>;

pub static BUGS: &[Bug] = &[
    (
        "needs-a-server",
        Hook::Config(|config| match config.servers.is_empty() {
            true => std::process::exit(1),
            false => config,
        }),
    ),
    (
        "starts-eagerly",
        Hook::Work(|work, hub, request| {
            let hub = (request["method"] == "initialize").then(|| Arc::clone(hub));
            Box::pin(async move {
                if let Some(hub) = hub {
                    hub.list_tools().await?;
                }
                work.await
            })
        }),
    ),
    (
        "drops-schemas",
        Hook::Listings(|all| each_schema(all, |schema| *schema = json!({ "type": "object" }))),
    ),
    (
        "keeps-only-common-keywords",
        Hook::Listings(|all| {
            each_schema(all, |schema| {
                if let Some(keywords) = schema.as_object_mut() {
                    keywords.retain(|key, _| {
                        matches!(key.as_str(), "type" | "properties" | "required")
                    });
                }
            })
        }),
    ),
    (
        "one-failure-hides-all",
        Hook::Listings(|all| match all.iter().all(Result::is_ok) {
            true => all,
            false => Vec::new(),
        }),
    ),
    (
        "list-ends-at-a-failure",
        Hook::Listings(|all| all.into_iter().take_while(Result::is_ok).collect()),
    ),
    ("no-namespaces", Hook::Prefix(|_, _| String::new())),
    (
        "merges-similar-names",
        Hook::Prefix(|_, plain| plain.into()),
    ),
    (
        "routes-to-the-first",
        Hook::Owner(|_, all| Arc::clone(&all[0])),
    ),
    (
        "calls-twice",
        Hook::Work(|work, hub, request| {
            let (hub, request) = (Arc::clone(hub), request.clone());
            Box::pin(async move {
                if request["method"] == "tools/call" {
                    hub.call_tool(request["params"].clone(), &CancellationToken::new())
                        .await?;
                }
                work.await
            })
        }),
    ),
    (
        "one-call-at-a-time",
        Hook::Work(|work, _, _| queued(work, "")),
    ),
    (
        "one-call-at-a-time-for-each-server",
        Hook::Work(|work, _, request| {
            queued(work, called(request).split("__").next().unwrap_or_default())
        }),
    ),
    (
        "always-healthy",
        Hook::Health(|mut states| {
            states.values_mut().for_each(|it| *it = "connected".into());
            states
        }),
    ),
    (
        "one-failure-marks-all",
        Hook::Health(|mut states| {
            if states.values().any(|it| it == "failed") {
                states.values_mut().for_each(|it| *it = "failed".into());
            }
            states
        }),
    ),
    (
        "lists-no-servers",
        Hook::Work(|work, _, request| skipped(work, request, "list_servers")),
    ),
    (
        "last-server-unlisted",
        Hook::Health(|states| states.into_iter().rev().skip(1).collect()),
    ),
    (
        "ignores-add",
        Hook::Work(|work, _, request| skipped(work, request, "add_server")),
    ),
    (
        "adding-replaces-the-others",
        Hook::Work(|work, hub, request| {
            if called(request) == "add_server" {
                hub.upstreams().clear();
            }
            work
        }),
    ),
    (
        "ignores-remove",
        Hook::Work(|work, _, request| skipped(work, request, "remove_server")),
    ),
    (
        "removed-server-keeps-running",
        Hook::Work(|work, hub, _| {
            std::mem::forget(hub.upstreams().clone());
            work
        }),
    ),
];

fn called(request: &Value) -> &str {
    request["params"]["name"].as_str().unwrap_or_default()
}

/// A call of this tool succeeds, and does nothing.
fn skipped(work: Work, request: &Value, tool: &str) -> Work {
    match called(request) == tool {
        true => Box::pin(ok(json!({ "content": [] }))),
        false => work,
    }
}

fn queued(work: Work, queue: &str) -> Work {
    static QUEUES: Mutex<BTreeMap<String, Arc<tokio::sync::Mutex<()>>>> =
        Mutex::new(BTreeMap::new());
    let mut queues = QUEUES.lock().expect("nothing panics while it is held");
    let queue = Arc::clone(queues.entry(queue.into()).or_default());
    Box::pin(async move {
        let _turn = queue.lock().await;
        work.await
    })
}

fn each_schema(mut all: Listings, edit: fn(&mut Value)) -> Listings {
    let tools = all.iter_mut().flatten().flatten();
    tools.for_each(|tool| edit(&mut tool["inputSchema"]));
    all
}
