//! Reports client messages that break the negotiated revision. Nothing here changes a reply.

use std::sync::atomic::Ordering;

use serde_json::Value;

use super::rpc::{self, meta};
use super::session::{Session, State};

type Breach = (&'static str, String);

pub fn check_request(session: &Session, request: &Value) {
    let mut state = session.state();
    if rpc::method(request) == "initialize" {
        state.initialize_id = Some(request["id"].clone());
    } else if state.initialize_id.as_ref() == Some(&request["id"]) {
        state.initialize_id = None;
    }
    let is_stateless = rpc::stateless_version(request).is_some() && state.handshake.is_none();
    let breaches = if is_stateless
        || (state.is_stateless && state.handshake.is_none() && rpc::method(request) != "initialize")
    {
        [pending_id(&state, request), missing_meta(request), None]
    } else if rpc::method(request) == "server/discover" {
        [missing_meta(request), None, None]
    } else {
        [
            used_id(&mut state, request),
            handshake(
                &state,
                request,
                session.server.was_greeted.load(Ordering::SeqCst),
            ),
            server_capability(&state, request),
        ]
    };
    drop(state);
    report(session, breaches);
}

pub fn check_notification(session: &Session, notification: &Value) {
    let state = session.state();
    let handshake = state.handshake.as_ref();
    let breach = match rpc::method(notification) {
        "notifications/initialized" if handshake.is_none() => Some((
            "handshake-order",
            "`notifications/initialized` came before `initialize` had succeeded".into(),
        )),
        "notifications/cancelled"
            if state.initialize_id.as_ref() == Some(&notification["params"]["requestId"]) =>
        {
            Some((
                "handshake-order",
                "`initialize` must not be cancelled".into(),
            ))
        }
        "notifications/roots/list_changed"
            if handshake.is_some_and(|h| h.client_capabilities["roots"]["listChanged"] != true) =>
        {
            let text = "`notifications/roots/list_changed` needs the client capability `roots.listChanged`";
            Some(("undeclared-capability", text.into()))
        }
        _ => None,
    };
    drop(state);
    report(session, [breach]);
}

/// `asked` is the method of the request that `response` answers.
pub fn check_response(session: &Session, response: &Value, asked: Option<&str>) {
    let is_declared = |capability| {
        let state = session.state();
        state
            .handshake
            .as_ref()
            .is_some_and(|h| h.client_capabilities.get(capability).is_some())
    };
    let breach = match asked {
        // A client may report input that it could not read with an error that has no id.
        None if response["id"].is_null() && response.get("error").is_some() => None,
        None => Some((
            "unknown-response",
            format!(
                "a response has the id {}, which is not pending",
                response["id"]
            ),
        )),
        Some(method)
            if response["error"]["code"] == rpc::METHOD_NOT_FOUND
                && (method == "ping" || client_capability(method).is_some_and(is_declared)) =>
        {
            Some((
                "unhandled-request",
                format!("the client must handle `{method}`, but answered -32601"),
            ))
        }
        Some(method)
            if response
                .get("result")
                .is_some_and(|result| !result.is_object()) =>
        {
            Some((
                "invalid-message",
                format!("the `result` for `{method}` is not an object"),
            ))
        }
        Some(_) => None,
    };
    report(session, [breach]);
}

/// What a client must have declared to be sent `method`.
pub fn client_capability(method: &str) -> Option<&'static str> {
    match method {
        "roots/list" => Some("roots"),
        "sampling/createMessage" => Some("sampling"),
        "elicitation/create" => Some("elicitation"),
        _ => None,
    }
}

/// What a server must have declared to be sent `method`.
pub fn required_server_capability(method: &str) -> Option<&'static str> {
    match method.split_once('/')?.0 {
        "tools" => Some("tools"),
        "resources" => Some("resources"),
        "prompts" => Some("prompts"),
        "logging" => Some("logging"),
        "completion" => Some("completions"),
        _ => None,
    }
}

fn report<const N: usize>(session: &Session, breaches: [Option<Breach>; N]) {
    for (rule, text) in breaches.into_iter().flatten() {
        session.server.recorder.violation(rule, text);
    }
}

fn used_id(state: &mut State, request: &Value) -> Option<Breach> {
    let id = &request["id"];
    (!state.is_shared && !state.used_ids.insert(id.to_string())).then(|| {
        (
            "reused-id",
            format!(
                "`{}` has the id {id}, which this session has used before",
                rpc::method(request)
            ),
        )
    })
}

fn pending_id(state: &State, request: &Value) -> Option<Breach> {
    let id = &request["id"];
    state.pending.with_id(id).next().map(|_| {
        (
            "reused-id",
            format!(
                "`{}` has the id {id}, which is still pending",
                rpc::method(request)
            ),
        )
    })
}

pub fn missing_meta(request: &Value) -> Option<Breach> {
    let given = &request["params"]["_meta"];
    let (key, kind) = if !given[meta::VERSION].is_string() {
        (meta::VERSION, "a string")
    } else if !given[meta::CAPABILITIES].is_object() {
        (meta::CAPABILITIES, "an object")
    } else {
        return None;
    };
    let method = rpc::method(request);
    let text = match given.get(key) {
        None => format!("`{method}` lacks `{key}` in `_meta`"),
        Some(_) => format!("`{key}` in `_meta` of `{method}` is not {kind}"),
    };
    Some(("missing-meta", text))
}

/// Without session ids, a client cannot tell that the server has lost its handshake; hence `was_greeted`.
fn handshake(state: &State, request: &Value, was_greeted: bool) -> Option<Breach> {
    let method = rpc::method(request);
    let text = match (method, &state.handshake) {
        ("initialize", None) => {
            let fields = ["protocolVersion", "capabilities", "clientInfo"];
            let missing = fields
                .into_iter()
                .find(|field| request["params"][field].is_null())?;
            return Some(("invalid-message", format!("`initialize` lacks `{missing}`")));
        }
        ("ping", _) => return None,
        _ if state.is_shared && was_greeted => return None,
        ("initialize", Some(_)) => "`initialize` came again after it had succeeded".into(),
        (_, None) => format!("`{method}` came before `initialize` had succeeded"),
        _ if !state.is_initialized => format!("`{method}` came before `notifications/initialized`"),
        _ => return None,
    };
    Some(("handshake-order", text))
}

fn server_capability(state: &State, request: &Value) -> Option<Breach> {
    let (method, handshake) = (rpc::method(request), state.handshake.as_ref()?);
    let capability = required_server_capability(method)?;
    if method == "resources/subscribe"
        && handshake.server_capabilities["resources"]["subscribe"] != true
    {
        let text = format!("`{method}` needs the server capability `resources.subscribe`");
        return Some(("undeclared-capability", text));
    }
    // The first revision has completion, but no capability for it.
    let is_exempt =
        capability == "completions" && handshake.revision == Some(super::Revision::V2024_11_05);
    (!is_exempt && handshake.server_capabilities.get(capability).is_none()).then(|| {
        (
            "undeclared-capability",
            format!("`{method}` needs the server capability `{capability}`"),
        )
    })
}
