//! Bugs of the gateway as its servers' client.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::anyhow;
use futures::future::err;
use http::{HeaderMap, HeaderValue};
use rmcp::model::RequestId;

use super::{Bug, Hook};

/// How often the gateway has connected to each server.
static ATTEMPTS: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

pub static BUGS: &[Bug] = &[
    (
        "first-page-only",
        Hook::Page(|mut page, _| {
            page.next_cursor = None;
            page
        }),
    ),
    (
        "middle-pages-lost",
        Hook::Page(|mut page, is_first| {
            if !is_first && page.next_cursor.is_some() {
                page.tools.clear();
            }
            page
        }),
    ),
    ("no-timeout", Hook::Timeout(|_| Duration::from_secs(120))),
    ("timeout-too-short", Hook::Timeout(|limit| limit / 10)),
    (
        "cancels-the-wrong-id",
        Hook::CancelledId(|id| match id {
            RequestId::Number(number) => RequestId::Number(number + 1),
            other => other,
        }),
    ),
    ("connects-for-each-call", Hook::Reuses(|_| false)),
    (
        "reconnects-after-three-calls",
        Hook::Reuses(|is_open| {
            static USES: AtomicUsize = AtomicUsize::new(0);
            is_open && USES.fetch_add(1, Ordering::Relaxed) % 4 != 3
        }),
    ),
    (
        "no-keep-alive",
        Hook::HttpClient(|client| client.pool_max_idle_per_host(0)),
    ),
    (
        "never-reconnects",
        Hook::Connecting(|connecting, server| match count_attempt(server) {
            1 => connecting,
            _ => Box::pin(err(anyhow!("it is gone"))),
        }),
    ),
    (
        "tools-doubled-after-a-restart",
        Hook::Connecting(|connecting, server| {
            count_attempt(server);
            connecting
        }),
    ),
    (
        "tools-doubled-after-a-restart",
        Hook::Page(|mut page, _| {
            if ATTEMPTS
                .lock()
                .is_ok_and(|all| all.values().any(|count| *count > 1))
            {
                page.tools.extend(page.tools.clone());
            }
            page
        }),
    ),
    (
        "asks-for-undeclared-prompts",
        Hook::Connecting(|connecting, _| {
            Box::pin(async {
                let connection = connecting.await?;
                let _ = connection.list_prompts(None).await;
                Ok(connection)
            })
        }),
    ),
    (
        "new-handshake-has-a-session-id",
        Hook::HttpConfig(|config| config.reinit_on_expired_session(false)),
    ),
    (
        "new-handshake-has-a-session-id",
        Hook::HttpClient(|client| {
            let mut headers = HeaderMap::new();
            if count_attempt("") > 1 {
                headers.insert("mcp-session-id", HeaderValue::from_static("expired"));
            }
            client.default_headers(headers)
        }),
    ),
    (
        "needs-a-session-id",
        Hook::HttpConfig(|mut config| {
            config.allow_stateless = false;
            config
        }),
    ),
    (
        "long-events-lost",
        Hook::HttpConfig(|config| config.max_sse_event_size(16 << 10)),
    ),
    (
        "endpoint-loses-its-query",
        Hook::Endpoint(|mut url| {
            url.set_query(None);
            url
        }),
    ),
];

/// Returns which attempt this is, from 1.
fn count_attempt(server: &str) -> usize {
    let mut attempts = ATTEMPTS.lock().expect("nothing panics while it is held");
    let count = attempts.entry(server.into()).or_default();
    *count += 1;
    *count
}
