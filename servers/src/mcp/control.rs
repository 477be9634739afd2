//! Carries out an [`Action`] on a running fixture.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::engine::Kind;
use super::http::Web;
use super::outlet::{Outlet, Output};
use super::placeholders::Scope;
use super::server::Server;
use super::session::Session;
use super::{Action, Notification, Request};

/// How long an action waits for what a client does on its own, such as opening its event stream.
const PATIENCE: Duration = Duration::from_secs(10);
const NOBODY: &str = "no client is connected";

pub async fn apply(
    server: &Server,
    web: Option<&std::sync::Arc<Web>>,
    action: &Action,
) -> Result<(), String> {
    let needs_web = || web.ok_or("this needs `transport: http` or `sse`");
    let catalog =
        |capability: &str| match (server.spec.is_real(), server.catalog.serves(capability)) {
            (true, _) => Err("a real server decides what it offers".to_owned()),
            (_, false) => Err(format!(
                "it does not declare `{capability}`: give it `{capability}: []` to begin with"
            )),
            _ => Ok(server),
        };
    if brings_logs(action) && !server.spec.is_real() && !server.catalog.serves("logging") {
        return Err("it does not declare `logging`: give it `capabilities: {logging: {}}`".into());
    }
    match action {
        Action::SetTools(tools) => catalog("tools")?.set_tools(tools),
        Action::AddTools(tools) => catalog("tools")?.add_tools(tools),
        Action::RemoveTools(names) => catalog("tools")?.remove_tools(names)?,
        Action::SetResult { tool, result } => {
            catalog("tools")?.catalog.set_result(tool, result.clone())?
        }
        Action::SetResources(all) => catalog("resources")?.set_list(
            Kind::Resources,
            all.iter().map(|one| one.0.clone()).collect(),
        ),
        Action::UpdateResource(resource) => catalog("resources")?.update_resource(&resource.0)?,
        Action::SetPrompts(all) => catalog("prompts")?
            .set_list(Kind::Prompts, all.iter().map(|one| one.0.clone()).collect()),
        Action::Notify(notification) => {
            reach(server, |session, outlet| {
                notify(session, outlet, notification)
            })
            .await?
        }
        Action::Request(request) => {
            reach(server, |session, outlet| ask(session, outlet, request)).await?
        }
        Action::RawLine(line) => {
            reach(server, |session, outlet| {
                session.send_raw(outlet, Scope::of(session).wire_text(line).as_bytes());
                true
            })
            .await?;
        }
        Action::Release(_) => {
            // A request is on record a moment before it is held.
            let has_client = !server.sessions().is_empty();
            if !(server.release()
                || (has_client && server.until(PATIENCE, || server.release()).await))
            {
                return Err("no reply is being held".into());
            }
        }
        Action::Crash(code) => match web {
            Some(web) => web.stop().await?,
            None if end_processes(server, || Output::Exit((*code).into())).await => {}
            None => return Err(NOBODY.into()),
        },
        Action::Stop(_) => match web {
            Some(web) => web.stop().await?,
            None if server.is_stopped.swap(true, Ordering::SeqCst) => {
                return Err("it is stopped already".into());
            }
            None => drop(end_processes(server, || Output::End).await),
        },
        Action::Start(_) => match web {
            Some(web) => web.start()?,
            None if server.is_stopped.swap(false, Ordering::SeqCst) => {}
            None => return Err("it is running already".into()),
        },
        Action::Restart(_) => match web {
            Some(web) => web.restart()?,
            None => {
                let was_stopped = server.is_stopped.swap(false, Ordering::SeqCst);
                if !end_processes(server, || Output::End).await && !was_stopped {
                    return Err(NOBODY.into());
                }
            }
        },
        Action::ExpireSessions(_) => needs_web()?.expire_sessions()?,
        Action::ExpireTokens(_) => needs_web()?.expire_tokens(false)?,
        Action::RevokeTokens(_) => needs_web()?.expire_tokens(true)?,
        Action::MoveIssuer(path) => needs_web()?.move_issuer(path)?,
        Action::DropStreams(_) => needs_web()?.drop_streams(PATIENCE).await?,
        Action::DropConnections(_) => needs_web()?.drop_connections()?,
        Action::RefuseConnections(duration) => needs_web()?.refuse_for(*duration),
    }
    Ok(())
}

fn brings_logs(action: &Action) -> bool {
    match action {
        Action::SetTools(all) | Action::AddTools(all) => all.iter().any(|one| one.0.logs()),
        Action::SetResources(all) => all.iter().any(|one| one.0.logs()),
        Action::SetPrompts(all) => all.iter().any(|one| one.0.logs()),
        Action::UpdateResource(one) => one.0.logs(),
        _ => false,
    }
}

/// Returns whether there were any.
async fn end_processes(server: &Server, ending: impl Fn() -> Output) -> bool {
    let sessions = server.sessions();
    sessions
        .iter()
        .for_each(|session| session.outlet.push(ending()));
    let all_ended =
        futures::future::join_all(sessions.iter().map(|session| session.ended.cancelled()));
    // A server that is blocked on its output ends once the client reads again.
    let _ = tokio::time::timeout(PATIENCE, all_ended).await;
    !sessions.is_empty()
}

/// Has `send` try each client that can be reached, until it has reached one.
async fn reach(server: &Server, send: impl Fn(&Session, &Outlet) -> bool) -> Result<(), String> {
    if server.sessions().is_empty() && !server.spec.speaks_stateless() {
        return Err(NOBODY.into());
    }
    let attempt = || {
        let sessions = server.sessions();
        sessions
            .iter()
            .filter(|session| {
                session
                    .open_outlet()
                    .is_some_and(|outlet| send(session, &outlet))
            })
            .count()
            > 0
    };
    if server.until(PATIENCE, attempt).await {
        return Ok(());
    }
    Err("no client has a stream open that can carry it".into())
}

fn notify(session: &Session, outlet: &Outlet, notification: &Notification) -> bool {
    let message = Scope::of(session).notification(notification);
    if session.state().handshake.is_none() {
        return session.publish(&message, |_| true);
    }
    session.send(outlet, message);
    true
}

fn ask(session: &Session, outlet: &Outlet, request: &Request) -> bool {
    let (has_handshake, pending) = {
        let state = session.state();
        (
            state.handshake.is_some(),
            state
                .pending
                .iter()
                .next_back()
                .map(|pending| pending.id.clone()),
        )
    };
    let can_ask = has_handshake && (pending.is_some() || !request.same_id);
    if can_ask {
        drop(session.ask(
            outlet,
            &Scope::of(session).request(request),
            pending.as_ref(),
        ));
    }
    can_ask
}
