//! Revision 2026-07-28: no handshake, and every request says who is asking.

use serde_json::{Map, Value, json};

use super::{Call, introduction, respond_in_any_era, server_info};
use crate::mcp::Revision;
use crate::mcp::rpc::{self, Outcome, RpcError, meta};
use crate::mcp::server::Server;

pub async fn respond(call: Call<'_>, method: &str) -> Outcome {
    let lacks = |key| RpcError::invalid_params(format!("`_meta` lacks `{key}`"));
    let version = call.params["_meta"][meta::VERSION]
        .as_str()
        .ok_or_else(|| lacks(meta::VERSION))?;
    if Revision::parse(version)
        .is_none_or(|r| !r.is_stateless() || !call.server.spec.spoken().contains(&r))
    {
        return Err(unsupported_version(call.server, version));
    }
    if !call.params["_meta"][meta::CAPABILITIES].is_object() {
        return Err(lacks(meta::CAPABILITIES));
    }
    let mut result = match method {
        "server/discover" => {
            let mut result = introduction(call);
            result["supportedVersions"] = supported_versions(call.server).into();
            result
        }
        "subscriptions/listen" => return listen(call).await,
        _ => respond_in_any_era(call, method).await?,
    };
    if let Value::Object(fields) = &mut result {
        let is_complete = *fields.entry("resultType").or_insert("complete".into()) == "complete";
        if is_complete
            && (method.ends_with("/list") || matches!(method, "server/discover" | "resources/read"))
        {
            fields.entry("ttlMs").or_insert(0.into());
            fields.entry("cacheScope").or_insert("private".into());
        }
        rpc::merge(
            &mut result,
            &json!({"_meta": {meta::SERVER_INFO: server_info(call)}}),
        );
    }
    Ok(result)
}

fn supported_versions(server: &Server) -> Vec<&'static str> {
    let mut revisions = server.spec.spoken().to_vec();
    revisions.sort();
    revisions.into_iter().rev().map(Revision::as_str).collect()
}

pub fn unsupported_version(server: &Server, requested: &str) -> RpcError {
    let supported = supported_versions(server);
    let message = format!(
        "unsupported protocol version {requested}; supported: {}",
        supported.join(", ")
    );
    RpcError::new(rpc::UNSUPPORTED_VERSION, message)
        .with_data(json!({"supported": supported, "requested": requested}))
}

/// Stays pending until the client cancels it.
async fn listen(call: Call<'_>) -> Outcome {
    let Some(wanted) = call.params["notifications"].as_object() else {
        return Err(RpcError::invalid_params(
            "`notifications` must be an object",
        ));
    };
    let declared = &call.server.catalog.declared;
    let is_offered = |key: &str| match key {
        "resourceSubscriptions" => declared["resources"]["subscribe"] == true,
        _ => key
            .strip_suffix("ListChanged")
            .is_some_and(|list| declared[list]["listChanged"] == true),
    };
    let mut granted: Map<_, _> = wanted.clone();
    granted.retain(|key, value| is_offered(key) && *value != false);
    let exchange = call.exchange;
    let params = json!({"_meta": {meta::SUBSCRIPTION: exchange.id()}, "notifications": granted});
    {
        // Under the lock, so that no notification can come first or be missed.
        let mut state = exchange.session.state();
        exchange.send(rpc::notification(
            "notifications/subscriptions/acknowledged",
            Some(params),
        ));
        state.is_stateless = true;
        if let Some(pending) = state.pending.get_mut(exchange.serial) {
            pending.filter = Some(granted.into());
        }
    }
    call.server.changed.notify_waiters();
    std::future::pending().await
}
