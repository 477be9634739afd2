//! What every HTTP request passes: the record, the gates, and the faults that replace a response.

use std::sync::Arc;

use http_body_util::BodyExt;
use hyper::body::Incoming;
use serde_json::{Value, json};
use url::Url;

use super::events::WebSession;
use super::message::{self, Handled, Request, Response, hang_up, plain, refusal, with_header};
use super::{Web, is_loopback, legacy, streamable};
use crate::journal::{Headers, ServerEvent};
use crate::mcp::faults::{Occasion, Plan};
use crate::mcp::placeholders::Scope;
use crate::mcp::rpc::{self, RpcError};
use crate::mcp::spec::effect::{Effect, Kind};
use crate::mcp::{Transport, lock};

/// Records a request when dropped, so that one without a response is there too, with status 0.
struct Record<'a> {
    web: &'a Web,
    connection: u64,
    request: &'a Request,
    status: u16,
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        self.web.server.recorder.record(ServerEvent::Http {
            connection: self.connection,
            method: self.request.verb.clone(),
            path: self
                .request
                .uri
                .path_and_query()
                .map(ToString::to_string)
                .unwrap_or_default(),
            headers: Headers::clone(&self.request.headers),
            status: self.status,
        });
    }
}

pub(super) async fn handle(
    web: Arc<Web>,
    connection: u64,
    is_over_limit: bool,
    request: http::Request<Incoming>,
) -> Handled {
    let limit = web.server.spec.max_message_size;
    let request = read(&web, request, limit).await?;
    let mut record = Record {
        web: &web,
        connection,
        request: &request,
        status: 0,
    };
    let response = if is_over_limit {
        plain(503, "too many connections")
    } else if request.body.len() > limit {
        web.server.recorder.too_large(&request.body, limit);
        refusal(413, RpcError::too_large(limit))
    } else if web.address.ip().is_loopback() && !names_only_loopback(&request) {
        refusal(
            403,
            RpcError::new(rpc::INVALID_REQUEST, "`Host` and `Origin` must be loopback"),
        )
    } else {
        route(&web, &request).await?
    };
    record.status = response.status().as_u16();
    Ok(response)
}

/// Keeps at most one byte more than `limit`, but reads on, so that the client gets to see the refusal.
async fn read(
    web: &Web,
    request: http::Request<Incoming>,
    limit: usize,
) -> std::io::Result<Request> {
    let (head, mut incoming) = request.into_parts();
    let mut body = Vec::new();
    while let Some(frame) = incoming.frame().await {
        if let Ok(data) = frame.map_err(|_| hang_up())?.into_data() {
            body.extend_from_slice(&data[..data.len().min(limit + 1 - body.len())]);
        }
    }
    let mut headers = Headers::new();
    for (name, value) in &head.headers {
        let value = String::from_utf8_lossy(value.as_bytes());
        headers
            .entry(name.to_string())
            .and_modify(|all| *all = format!("{all}, {value}"))
            .or_insert(value.to_string());
    }
    let host = headers
        .get("host")
        .cloned()
        .unwrap_or_else(|| web.address.to_string());
    let origin = format!(
        "{}://{host}",
        if web.tls.is_some() { "https" } else { "http" }
    );
    Ok(Request {
        verb: head.method.to_string(),
        uri: head.uri,
        origin,
        headers: Arc::new(headers),
        body,
    })
}

/// The specification's guard against DNS rebinding.
fn names_only_loopback(request: &Request) -> bool {
    let is_local =
        |origin: &str| Url::parse(origin).is_ok_and(|url| url.host_str().is_some_and(is_loopback));
    is_local(&request.origin) && request.header("origin").is_none_or(is_local)
}

async fn route(web: &Arc<Web>, request: &Request) -> Handled {
    let path = request.uri.path();
    if path != web.server.spec.http.path.0 {
        let plan = web.server.fire(Occasion::Bare {
            verb: &request.verb,
            path,
            is_endpoint: false,
        });
        if let Some(response) = web.preempt(request, &plan, None, None).await? {
            return Ok(response);
        }
        let response = web
            .authority
            .as_ref()
            .and_then(|authority| authority.route(&web.server, request));
        return Ok(response.unwrap_or_else(|| plain(404, "not found")));
    }
    if !web.is_authorized(request) {
        return Ok(web.challenge(request));
    }
    if let Some(authority) = &web.authority
        && let Some(refusal) = authority.check_grant(&web.server, request)
    {
        return Ok(refusal);
    }
    match (web.transport, request.verb.as_str()) {
        (Transport::Sse, "GET") => legacy::get(web, request).await,
        (Transport::Sse, "POST") => legacy::post(web, request).await,
        (Transport::Http, "POST") => streamable::post(web, request).await,
        (Transport::Http, "GET" | "DELETE") => streamable::get_or_delete(web, request).await,
        _ => Ok(not_allowed("GET, POST")),
    }
}

pub(super) fn not_allowed(allowed: &str) -> Response {
    with_header(plain(405, "method not allowed"), "allow", allowed)
}

pub(super) fn unknown_session() -> Response {
    refusal(404, RpcError::new(-32001, "session not found"))
}

impl Web {
    fn is_authorized(&self, request: &Request) -> bool {
        let token = request.credentials("bearer");
        match (&self.server.spec.bearer, &self.authority) {
            (Some(bearer), _) => token == Some(&bearer.token),
            (_, Some(authority)) => token.is_some_and(|token| authority.accepts(token)),
            (None, None) => true,
        }
    }

    fn challenge(&self, request: &Request) -> Response {
        let mut parameters = r#"realm="mcp-rig""#.to_owned();
        let has_token = request.header("authorization").is_some();
        if has_token {
            parameters += r#", error="invalid_token""#;
        }
        let header = match &self.authority {
            Some(authority) => authority.challenge(&self.server, request, &parameters),
            None => format!("Bearer {parameters}"),
        };
        let description = if has_token {
            "the token is wrong or has expired"
        } else {
            "a bearer token is required"
        };
        let response = message::json(
            401,
            &json!({"error": "invalid_token", "error_description": description}),
        );
        with_header(response, "www-authenticate", &header)
    }

    pub(super) fn find_session(&self, id: &str) -> Option<Arc<WebSession>> {
        lock(&self.state)
            .sessions
            .get(id)
            .filter(|found| !found.session.ended.is_cancelled())
            .cloned()
    }

    /// Carries out the faults that act on HTTP itself. Returns the response if they decide it.
    pub(super) async fn preempt(
        self: &Arc<Self>,
        request: &Request,
        plan: &Plan,
        session: Option<&WebSession>,
        message: Option<&Value>,
    ) -> std::io::Result<Option<Response>> {
        let outage = plan.outage();
        let drops = outage.is_some() || plan.has(Kind::DropConnection);
        let refuses = [Kind::Status, Kind::ExpireSession, Kind::ExpireToken]
            .into_iter()
            .any(|kind| plan.has(kind));
        if let (Some(message), Some(session)) = (message, session) {
            if !drops && !refuses {
                return Ok(None);
            }
            self.server
                .recorder
                .received(session.session.number, message, &request.headers);
            // The client did its part, whatever becomes of the message.
            let mut state = session.session.state();
            state.has_begun |= rpc::method(message) == "initialize";
            state.is_initialized |= rpc::method(message) == "notifications/initialized";
        }
        self.server.stall(plan).await;
        let crashes = plan.has(Kind::Crash);
        if crashes {
            self.crash();
        }
        if let Some(duration) = outage {
            self.refuse_for(duration);
        }
        if crashes || drops {
            return Err(hang_up());
        }
        if let (true, Some(authority)) = (plan.has(Kind::ExpireToken), &self.authority) {
            authority.expire(false);
            return Ok(Some(self.challenge(request)));
        }
        if plan.has(Kind::ExpireSession) {
            session.inspect(|session| self.close_session(session));
            return Ok(Some(unknown_session()));
        }
        let scope = Scope {
            session: session.map(|it| &*it.session),
            ..Scope::default().with(message.unwrap_or(&Value::Null), &request.headers)
        };
        Ok(plan.effects_in(scope).find_map(|(effect, scope)| {
            let Effect::Status(answer) = effect else {
                return None;
            };
            let response = plain(answer.status, scope.wire_text(&answer.body));
            Some(
                answer
                    .headers
                    .iter()
                    .fold(response, |response, (name, value)| {
                        with_header(response, name, &scope.text(value))
                    }),
            )
        }))
    }

    pub(super) fn close_session(&self, session: &WebSession) {
        session.session.ended.cancel();
        lock(&self.state)
            .sessions
            .retain(|_, known| !known.session.ended.is_cancelled());
    }
}
