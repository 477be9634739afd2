//! HTTP+SSE: one event stream for each session, which names the URL for the client's messages.

use std::sync::Arc;

use super::Web;
use super::endpoint::{not_allowed, unknown_session};
use super::events::{Feed, WebSession};
use super::message::{Handled, Request, plain, refusal};
use crate::mcp::dispatch::{self, Route};
use crate::mcp::faults::Occasion;
use crate::mcp::outlet::Output;
use crate::mcp::spec::effect::Kind;

pub(super) async fn get(web: &Arc<Web>, request: &Request) -> Handled {
    let path = request.uri.path();
    let plan = web.server.fire(Occasion::Bare {
        verb: "GET",
        path,
        is_endpoint: true,
    });
    if let Some(response) = web.preempt(request, &plan, None, None).await? {
        return Ok(response);
    }
    let opened = WebSession::open(web);
    opened.establish(web, &opened.id);
    let mut feed = Feed::events(web, &opened.session, opened.standalone.clone(), false);
    feed.lifetime = Some(opened.session.ended.clone().drop_guard());
    feed.push_lines(&[
        "event: endpoint".into(),
        format!("data: {path}?sessionId={}", opened.id),
    ]);
    if plan.has(Kind::DropStream) {
        feed.push(Output::DropStream);
    }
    Ok(feed.into_response())
}

pub(super) async fn post(web: &Arc<Web>, request: &Request) -> Handled {
    // This is how a client that tries streamable HTTP first learns to fall back.
    let Some(id) = request.query().remove("sessionId") else {
        return Ok(not_allowed("GET"));
    };
    let Some(found) = web.find_session(&id) else {
        return Ok(unknown_session());
    };
    let message = match dispatch::parse(&web.server.recorder, &request.body) {
        Ok(message) => message,
        Err(error) => return Ok(refusal(400, error)),
    };
    let plan = web.server.fire(Occasion::Message(&message));
    if let Some(response) = web
        .preempt(request, &plan, Some(&found), Some(&message))
        .await?
    {
        return Ok(response);
    }
    let route = Route {
        headers: request.headers.clone(),
        ..Route::through(&found.session.outlet)
    };
    dispatch::receive(&found.session, message, route, Some(plan));
    Ok(plain(202, ""))
}
