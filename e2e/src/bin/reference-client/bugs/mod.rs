//! Switchable bugs, which prove that the suite can catch them.
//!
//! The client passes a few of its values through the seams below. Each seam returns its first
//! argument unchanged, unless the bug that `REFERENCE_CLIENT_BUG` names is hooked to it.

mod auth;
mod auth_discovery;
mod auth_tokens;
mod calls;
mod edits;
mod features;
mod interface;
mod launches;
mod mirrors;
mod processes;
mod proxy;
mod results;
mod rounds;
mod schemas;
mod stateless;
mod tools;
mod web;
mod wire;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use futures::future::BoxFuture;
use http::{Request, Response};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use rmcp::model::ClientJsonRpcMessage;
use rmcp::transport::auth::{
    AuthorizationManager, AuthorizationMetadata, AuthorizationRequest, StoredCredentials,
};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use serde_json::{Map, Value};
use tokio_util::sync::CancellationToken;
use url::Url;

pub use self::proxy::tampering;
use crate::mcp::{Link, Tool};
use crate::model::Message;
use crate::tools::{Dialect, Offer, Outcome};
use crate::ui::{Answer, Dialog, Key};

static ACTIVE: OnceLock<&Hook> = OnceLock::new();

/// Its name, and what it does. `e2e/tests/planted_bugs/tables` says that in words.
type Bug = (&'static str, Hook);

fn all() -> impl Iterator<Item = &'static Bug> {
    let areas = [
        auth::BUGS,
        auth_discovery::BUGS,
        auth_tokens::BUGS,
        features::BUGS,
        features::IN_LIBRARY,
        features::IN_TASKS,
        web::BUGS,
        interface::BUGS,
        launches::BUGS,
        processes::BUGS,
        calls::BUGS,
        results::BUGS,
        schemas::BUGS,
        stateless::BUGS,
        mirrors::BUGS,
        rounds::BUGS,
        tools::BUGS,
        wire::BUGS,
    ];
    areas.into_iter().flatten()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, _)| *name)
}

pub fn select_from_environment() -> Result<()> {
    let Some(wanted) = std::env::var_os("REFERENCE_CLIENT_BUG").filter(|name| !name.is_empty())
    else {
        return Ok(());
    };
    let (_, hook) = all().find(|(name, _)| wanted == *name).with_context(|| {
        format!(
            "REFERENCE_CLIENT_BUG names no bug: {} (see --list-bugs)",
            wanted.display()
        )
    })?;
    ACTIVE.get_or_init(|| hook);
    Ok(())
}

macro_rules! seams {
    ($($(#[$doc:meta])* $hook:ident: $seam:ident($value:ty $(, $context:ident: $kind:ty)*);)*) => {
        enum Hook {
            $($hook(fn($value $(, $kind)*) -> $value),)*
        }
        $(
            $(#[$doc])*
            pub fn $seam(value: $value $(, $context: $kind)*) -> $value {
                match ACTIVE.get() {
                    Some(Hook::$hook(bug)) => bug(value $(, $context)*),
                    _ => value,
                }
            }
        )*
    };
}

seams! {
    /// A message from a server. `null` is dropped.
    Incoming: incoming(Value);
    Outgoing: outgoing(Option<ClientJsonRpcMessage>, link: &Link);
    /// The link on which something arrived that is not JSON.
    Noise: noise(&Link);
    /// The link on which a reply to no request arrived.
    StrayReply: stray_reply(&Link);
    /// What `rmcp` is told when `reply` to `server/discover` is not a modern one.
    Fallback: fallback(Value, reply: &Value);
    /// Like `Incoming`, with the method of each request that awaits its reply.
    Arrival: arrival(Value, link: &Link, pending: &HashMap<i64, String>);
    IgnoresRequest: ignores_request(bool, message: &Value);
    ProbeTimeout: probe_timeout(Duration);
    /// Whether the next process gets `initialize` at once.
    SkipsProbe: skips_probe(bool);
    InputRounds: input_rounds(usize);
    /// For how long a page of tools stays fresh.
    TimeToLive: time_to_live(Duration);
    /// Whether the tools are listed again before a call that had wrong headers is repeated.
    ListsBeforeRetry: lists_before_retry(bool);
    CallTimeout: call_timeout(Duration);
    /// The pause before the next attempt to connect. `None` gives up.
    RetryPause: retry_pause(Option<Duration>);
    StatusLine: status_line(String);

    /// What is signalled at shutdown; negative for a process group.
    SignalTarget: signal_target(Pid);
    /// Whether more is read after this much.
    ReadsStderr: reads_stderr(bool, so_far: &[u8]);
    /// The link whose server has written to its standard error.
    Stderr: stderr(&Link);
    /// A line from a stdio server, and what was read together with it.
    LineRead: line_read(Vec<u8>, rest: &[u8]);
    LineWritten: line_written(String);
    SetupTimeout: setup_timeout(Duration);
    /// How long a server gets to exit before this signal.
    Grace: grace(Duration, next: Signal);
    /// The end of all servers, which has not begun.
    Shutdown: shutdown(BoxFuture<'_, ()>);
    /// The tools of each server, in the order of the servers.
    ToolLists: tool_lists(Vec<Vec<Arc<Tool>>>);
    /// The conversation that is resumed.
    History: history(Vec<Message>);

    HttpClient: http_client(reqwest::ClientBuilder);
    /// A plain HTTP request, on its way out.
    HttpRequest: http_request(Request<String>);
    /// A response to one. An event stream has no body here.
    HttpResponse: http_response(Response<String>, request: &Request<String>);
    HttpConfig: http_config(StreamableHttpClientTransportConfig);
    EventStream: event_stream(Cow<'_, [u8]>);
    OauthMetadata: oauth_metadata(AuthorizationMetadata, server: &Url);
    Authorities: authorities(Vec<reqwest::Certificate>);
    SignInLimit: sign_in_limit(usize);
    SignInRequest: sign_in_request(AuthorizationRequest, issuer: &AuthorizationMetadata);
    /// What the browser is sent to.
    SignInPage: sign_in_page(Url, issuer: &AuthorizationMetadata);
    /// What it comes back with.
    Callback: callback(Url, page: &Url, issuer: &AuthorizationMetadata);
    /// What the last sign-in or refresh has left on the disk.
    SavedTokens: saved_tokens(StoredCredentials, issuer: &AuthorizationMetadata);
    /// What holds the tokens after a sign-in.
    Authorization: authorization(BoxFuture<'static, AuthorizationManager>);

    ToolLimit: tool_limit(usize);
    Offer: offer(Offer);
    Offers: offers(Vec<Offer>);
    ModelRequest: model_request(Value);
    /// A tool call that has not begun.
    Call: call(BoxFuture<'_, Result<Value>>);
    ResultLimit: result_limit(usize);
    ListTimeout: list_timeout(Duration);
    /// What the server gets, or why the call is not made.
    Arguments: arguments(Result<Value>, offer: &Offer);
    DefaultDialect: default_dialect(Dialect);
    SkipsValidation: skips_validation(bool, schema: &Value, result: &Value);
    /// What the model is told of a result.
    Outcome: outcome(Outcome, result: &Value);

    Key: key(Key);
    Trusted: trusted(bool);
    Approved: approved(bool, answer: &Answer);
    ShownArguments: shown_arguments(String);
    /// The form to show. `None` declines it.
    Form: form(Option<Dialog>);
    /// The server's name, as its questions give it.
    Asker: asker(String);
    /// Whether an address is opened, or a server may use the model.
    Consent: consent(bool);
    /// What the user is shown of a sampling request.
    Preview: preview(String);
    PromptArguments: prompt_arguments(Map<String, Value>, declared: &[String]);
    /// Stops the wait for suggestions on a line that has changed since.
    Superseded: superseded(CancellationToken);
    AsTask: as_task(bool, server_can: bool, tool_can: bool);
}
