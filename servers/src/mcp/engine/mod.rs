//! What a well-behaved server answers.

mod catalog;
mod library;
mod stateless;
mod steps;
mod tasks;
mod uri;

use std::sync::atomic::Ordering;

use serde::Deserialize;
use serde_json::{Value, json};

pub use catalog::{Catalog, Kind};
pub use tasks::Task;

use super::exchange::Exchange;
use super::placeholders::Scope;
use super::rpc::{self, Outcome, RpcError};
use super::server::Server;
use super::spec::LogLevel;
use super::{Revision, rules};

/// A request, and which era of the protocol it belongs to.
#[derive(Clone, Copy)]
struct Call<'a> {
    exchange: &'a Exchange,
    server: &'a Server,
    params: &'a Value,
    is_stateless: bool,
    /// The task that it runs as.
    task: Option<&'a Task>,
}

impl<'a> Call<'a> {
    /// For what describes the server, where `{{arguments}}` and the like are prose.
    fn prose(self) -> Scope<'a> {
        Scope {
            headers: Some(&self.exchange.route.headers),
            ..Scope::of(&self.exchange.session)
        }
    }

    fn text(self, field: &str) -> Result<&'a str, RpcError> {
        self.params[field]
            .as_str()
            .ok_or_else(|| RpcError::invalid_params(format!("`{field}` must be a string")))
    }
}

pub async fn respond(exchange: &Exchange) -> Outcome {
    let server = &*exchange.session.server;
    let method = rpc::method(&exchange.request);
    let has_handshake = exchange.session.state().handshake.is_some();
    let names_version = rpc::stateless_version(&exchange.request).is_some();
    let is_stateless = server.spec.speaks_stateless()
        && method != "initialize"
        && (names_version
            || method == "server/discover"
            || server.spec.newest_with_handshake().is_none());
    let call = Call {
        exchange,
        server,
        params: exchange.params(),
        is_stateless,
        task: None,
    };
    if is_stateless {
        return stateless::respond(call, method).await;
    }
    match method {
        "initialize" => initialize(call),
        "server/discover" => Err(unknown_method(method)),
        "ping" => Ok(json!({})),
        _ if names_version && !has_handshake => Err(RpcError::new(
            rpc::INVALID_REQUEST,
            "send `initialize` first",
        )),
        _ => respond_in_any_era(call, method).await,
    }
}

async fn respond_in_any_era(call: Call<'_>, method: &str) -> Outcome {
    if rules::required_server_capability(method)
        .is_none_or(|needed| !call.server.catalog.serves(needed))
    {
        return Err(unknown_method(method));
    }
    match (method, call.is_stateless) {
        ("tools/list", _) => {
            let catalog = &call.server.catalog;
            catalog.has_unlisted_tools.store(false, Ordering::SeqCst);
            library::list(call, Kind::Tools)
        }
        ("resources/list", _) => library::list(call, Kind::Resources),
        ("resources/templates/list", _) => library::list(call, Kind::Templates),
        ("prompts/list", _) => library::list(call, Kind::Prompts),
        ("tools/call", true) => library::call_tool(call).await,
        ("tools/call", false) => tasks::call_tool(call).await,
        (_, false) if method.starts_with("tasks/") => tasks::respond(call, method).await,
        ("resources/read", _) => library::read_resource(call).await,
        ("prompts/get", _) => library::get_prompt(call).await,
        ("completion/complete", _) => library::complete(call),
        ("resources/subscribe", false) => {
            call.exchange
                .session
                .state()
                .watched_resources
                .insert(call.text("uri")?.into());
            Ok(json!({}))
        }
        ("resources/unsubscribe", false) => {
            call.exchange
                .session
                .state()
                .watched_resources
                .remove(call.text("uri")?);
            Ok(json!({}))
        }
        ("logging/setLevel", false) => {
            let level = LogLevel::deserialize(&call.params["level"]);
            let level =
                level.map_err(|cause| RpcError::invalid_params(format!("`level`: {cause}")))?;
            call.exchange.session.state().log_level = Some(level);
            Ok(json!({}))
        }
        _ => Err(unknown_method(method)),
    }
}

fn initialize(call: Call) -> Outcome {
    let spec = &call.server.spec;
    let requested = call.text("protocolVersion")?;
    let Some(newest) = spec.newest_with_handshake() else {
        return Err(stateless::unsupported_version(call.server, requested));
    };
    let shared =
        Revision::parse(requested).filter(|r| !r.is_stateless() && spec.spoken().contains(r));
    let mut result = introduction(call);
    result["protocolVersion"] = shared.unwrap_or(newest).as_str().into();
    result["serverInfo"] = server_info(call);
    Ok(result)
}

/// What `initialize` and `server/discover` both say.
fn introduction(call: Call) -> Value {
    let server = call.server;
    let mut result = json!({"capabilities": server.catalog.declared});
    if let Some(instructions) = &server.spec.instructions {
        result["instructions"] = call.prose().text(instructions).into();
    }
    result
}

fn server_info(call: Call) -> Value {
    let server = call.server;
    let mut info = json!({"name": server.recorder.server, "version": env!("CARGO_PKG_VERSION")});
    if let Some(patch) = &server.spec.server_info {
        rpc::merge(&mut info, &call.prose().value(patch));
    }
    info
}

fn unknown_method(method: &str) -> RpcError {
    RpcError::new(rpc::METHOD_NOT_FOUND, format!("method not found: {method}"))
}
