//! Reports client messages that break a MUST of the negotiated revision. Nothing here changes a reply.

use std::sync::LazyLock;
use std::sync::atomic::Ordering;

use regex::Regex;
use serde_json::Value;

use super::Revision;
use super::rpc::{self, meta};
use super::session::{Handshake, Session, State};

type Breach = (&'static str, String);

pub fn check_request(session: &Session, request: &Value) {
    let mut state = session.state();
    if rpc::method(request) == "initialize" {
        state.initialize_id = Some(request["id"].clone());
        // Another `initialize` begins another session, whose ids start afresh.
        if std::mem::replace(&mut state.has_begun, true) {
            let used_ids = std::mem::take(&mut state.used_ids);
            state.other_ids.extend(used_ids);
        }
    } else if state.initialize_id.as_ref() == Some(&request["id"]) {
        state.initialize_id = None;
    }
    let is_stateless = rpc::stateless_version(request).is_some() && state.handshake.is_none();
    let breaches = if is_stateless
        || (state.is_stateless && state.handshake.is_none() && rpc::method(request) != "initialize")
    {
        state.other_ids.insert(request["id"].to_string());
        [pending_id(&state, request), missing_meta(request), None]
    } else if rpc::method(request) == "server/discover" {
        state.other_ids.insert(request["id"].to_string());
        [missing_meta(request), None, None]
    } else {
        [
            used_id(&mut state, request),
            too_early(session, &state, request).or_else(|| request_form(&state, request)),
            server_capability(&state, request),
        ]
    };
    let token = progress_token(&state, request);
    drop(state);
    report(session, breaches);
    report(session, [token]);
}

pub fn check_notification(session: &Session, notification: &Value) {
    let state = session.state();
    let cancelled = &notification["params"]["requestId"];
    let breach = match rpc::method(notification) {
        "notifications/initialized" => too_early(session, &state, notification),
        "notifications/cancelled" if state.initialize_id.as_ref() == Some(cancelled) => Some((
            "handshake-order",
            "`initialize` must not be cancelled".into(),
        )),
        // Over HTTP, a cancellation can overtake its request.
        "notifications/cancelled" if session.server.web().is_none() => {
            never_asked(&state, cancelled)
        }
        "notifications/roots/list_changed"
            if binding(&state)
                .is_some_and(|it| it.client_capabilities["roots"]["listChanged"] != true) =>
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
    let must_handle = |method| match method {
        "elicitation/create" => session.state().handshake.as_ref().is_some_and(|it| {
            it.revision >= Some(Revision::V2025_11_25)
                && it.client_capabilities.get("elicitation").is_some()
        }),
        _ => method == "ping",
    };
    let error = response.get("error");
    let is_stateless = {
        let state = session.state();
        state.is_stateless && state.handshake.is_none()
    };
    let breach = match asked {
        _ if is_stateless => Some((
            "invalid-message",
            "on 2026-07-28 a client sends no responses".into(),
        )),
        _ if error.is_some_and(|it| !rpc::is_error_object(it)) => Some((
            "invalid-message",
            "an `error` needs an integer `code` and a `message`".into(),
        )),
        // A client may report input that it could not read with an error that has no id.
        None if response["id"].is_null() && error.is_some() => None,
        None => Some((
            "unknown-response",
            format!(
                "a response has the id {}, which is not pending",
                response["id"]
            ),
        )),
        Some(method)
            if response["error"]["code"] == rpc::METHOD_NOT_FOUND && must_handle(method) =>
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
        "tasks" => Some("tasks"),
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

fn progress_token(state: &State, request: &Value) -> Option<Breach> {
    let token = rpc::progress_token(request)?;
    let holder = state.progress_tokens.get(token);
    let problem = if !token.is_string() && token.as_f64().is_none_or(|it| it.fract() != 0.0) {
        "is no string or integer"
    } else if !state.is_shared && holder.is_some_and(|it| !it.is_cancelled()) {
        "a pending request has too"
    } else {
        return None;
    };
    let method = rpc::method(request);
    let text = format!("`{method}` has the progress token {token}, which {problem}");
    Some(("progress-token", text))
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

/// Only what precedes `initialize` itself. To wait for its reply is a SHOULD.
fn too_early(session: &Session, state: &State, message: &Value) -> Option<Breach> {
    let method = rpc::method(message);
    // Without session ids, a client cannot tell that the server has lost its handshake.
    let is_excused = state.is_shared && session.server.was_greeted.load(Ordering::SeqCst);
    (!state.has_begun && !is_excused && method != "ping").then(|| {
        (
            "handshake-order",
            format!("`{method}` came before `initialize`"),
        )
    })
}

fn request_form(state: &State, request: &Value) -> Option<Breach> {
    static META_KEY: LazyLock<Regex> = LazyLock::new(|| {
        let label = "[a-zA-Z]([a-zA-Z0-9-]*[a-zA-Z0-9])?";
        let name = "[a-zA-Z0-9]([a-zA-Z0-9._-]*[a-zA-Z0-9])?";
        Regex::new(&format!(r"^({label}(\.{label})*/)?({name})?$")).expect("the pattern is valid")
    });
    let (method, params) = (rpc::method(request), &request["params"]);
    let text = if method == "initialize" {
        let client = &params["clientInfo"];
        let fields = [
            ("protocolVersion", params["protocolVersion"].is_string()),
            ("capabilities", params["capabilities"].is_object()),
            ("clientInfo.name", client["name"].is_string()),
            ("clientInfo.version", client["version"].is_string()),
        ];
        let (field, _) = fields.into_iter().find(|(_, is_given)| !is_given)?;
        format!("`initialize` lacks a valid `{field}`")
    } else if method.starts_with("notifications/") {
        format!("the notification `{method}` has an id")
    } else {
        binding(state)?;
        let mut keys = params["_meta"].as_object()?.keys();
        let key = keys.find(|key| !META_KEY.is_match(key))?;
        format!("`{key}` in `_meta` of `{method}` is not a valid key")
    };
    Some(("invalid-message", text))
}

fn never_asked(state: &State, id: &Value) -> Option<Breach> {
    let id = id.to_string();
    let is_known = state.used_ids.contains(&id) || state.other_ids.contains(&id);
    (state.handshake.is_some() && !is_known && !state.has_unread_input).then(|| {
        (
            "unknown-cancellation",
            format!("a cancellation names the id {id}, which no request had"),
        )
    })
}

/// The handshake, if its revision makes a MUST of the capabilities and of the keys in `_meta`.
fn binding(state: &State) -> Option<&Handshake> {
    let handshake = state.handshake.as_ref();
    handshake.filter(|it| it.revision >= Some(Revision::V2025_06_18))
}

fn server_capability(state: &State, request: &Value) -> Option<Breach> {
    let (method, declared) = (rpc::method(request), &binding(state)?.server_capabilities);
    let capability = required_server_capability(method)?;
    let missing = if declared.get(capability).is_none() {
        capability
    } else if method == "resources/subscribe" && declared["resources"]["subscribe"] != true {
        "resources.subscribe"
    } else {
        return None;
    };
    let text = format!("`{method}` needs the server capability `{missing}`");
    Some(("undeclared-capability", text))
}
