//! Switchable bugs, which prove that the gateway suite can catch them.
//!
//! The gateway passes a few of its values through the seams below. Each seam returns its first
//! argument unchanged, unless a bug that is on is hooked to it.

mod front;
mod hub;
mod upstream;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;
use futures::future::BoxFuture;
use rmcp::model::{ListToolsResult, RequestId};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use serde_json::{Map, Value};
use url::Url;

use crate::connect::Connection;
use crate::hub::{Config, Hub};
use crate::upstream::{Outcome, Upstream};

static ACTIVE: OnceLock<Vec<&Hook>> = OnceLock::new();

/// Its name, and what it does; one that needs two seams has two rows.
/// `e2e/tests/planted_bugs/tables/gateway.yaml` says that in words.
type Bug = (&'static str, Hook);

fn all() -> impl Iterator<Item = &'static Bug> {
    [front::BUGS, hub::BUGS, upstream::BUGS]
        .into_iter()
        .flatten()
}

pub fn names() -> BTreeSet<&'static str> {
    all().map(|(name, _)| *name).collect()
}

pub fn switch_on(wanted: &[String]) {
    let on = all().filter(|(name, _)| wanted.iter().any(|it| it == name));
    ACTIVE.get_or_init(|| on.map(|(_, hook)| hook).collect());
}

macro_rules! seams {
    ($($(#[$doc:meta])* $hook:ident: $seam:ident($value:ty $(, $context:ident: $kind:ty)*);)*) => {
        enum Hook {
            $($hook(fn($value $(, $kind)*) -> $value),)*
        }
        $(
            $(#[$doc])*
            pub fn $seam(value: $value $(, $context: $kind)*) -> $value {
                ACTIVE.get().into_iter().flatten().fold(value, |value, hook| match hook {
                    Hook::$hook(bug) => bug(value $(, $context)*),
                    _ => value,
                })
            }
        )*
    };
}

seams! {
    /// A message from the client.
    Incoming: incoming(Value);
    /// The work on a request, which has not begun.
    Work: work(BoxFuture<'static, Outcome>, hub: &Arc<Hub>, request: &Value);
    /// `message` is null if it could not be read.
    Reply: reply(Option<Value>, message: &Value);
    Notification: notification(Option<Value>);
    /// What is written to standard output for one message.
    Line: line(String);
    /// The same for an event stream.
    Event: event(String);
    HttpStatus: http_status(u16);
    /// The headers that a request must have.
    Mirrors: mirrors(Vec<(String, Value)>);
    /// The wait for the client to hang up.
    HangUp: hang_up(BoxFuture<'_, ()>);
    Shutdown: shutdown(BoxFuture<'_, ()>);

    Config: config(Config);
    /// `plain` is what it would be if no other server had that.
    Prefix: prefix(String, plain: &str);
    /// Each server's tools.
    Listings: listings(Vec<Outcome<Vec<Value>>>);
    /// The server that gets a call.
    Owner: owner(Arc<Upstream>, all: &[Arc<Upstream>]);
    Health: health(Map<String, Value>);

    Connecting: connecting(BoxFuture<'static, Result<Connection>>, server: &str);
    /// Whether the connection that is there serves the next request.
    Reuses: reuses(bool);
    Page: page(ListToolsResult, is_first: bool);
    Timeout: timeout(Duration);
    CancelledId: cancelled_id(RequestId);
    HttpClient: http_client(reqwest::ClientBuilder);
    HttpConfig: http_config(StreamableHttpClientTransportConfig);
    /// Where the messages for an HTTP+SSE server go.
    Endpoint: endpoint(Url);
}
