//! Speaking MCP to the front of a gateway.

mod expect;
mod greeting;
mod link;

use std::collections::HashSet;
use std::time::Duration;

use mcp_rig_servers::front::{Reply, Ticket};
use mcp_rig_servers::mcp::Transport;
use serde_json::{Value, json};

pub(super) use self::link::{Gateway, reserve_port};
use super::Client;
use super::wait::{Look, Watch};
use crate::error::{Error, Exit, Result};
use crate::gateway::{FrontRequest, Listed, Probe};

/// The server that an endpoint belongs to, if each has its own.
type Endpoint = Option<String>;

/// What was asked, so that it can be asked again.
#[derive(Clone)]
enum Question {
    Initialize,
    ListTools,
    Request(FrontRequest),
    Raw(String),
    Probe(Probe),
}

#[derive(Clone)]
struct Exchange {
    question: Question,
    /// Completes "the reply to".
    what: String,
    progress: Progress,
}

#[derive(Clone)]
enum Progress {
    Sent(Endpoint, Ticket),
    Answered(Answer),
}

#[derive(Clone)]
struct Answer {
    reply: Reply,
    listing: Option<Vec<Listed>>,
}

impl Client {
    pub(crate) async fn initialize(&mut self) -> Result<Reply> {
        self.ask(Question::Initialize, None).await
    }

    pub(crate) async fn list_tools(&mut self) -> Result<Reply> {
        self.ask(Question::ListTools, None).await
    }

    pub(crate) async fn request(&mut self, request: FrontRequest) -> Result<Reply> {
        let wait = request.wait;
        self.ask(Question::Request(request), wait).await
    }

    pub(crate) async fn start_request(&mut self, label: &str, request: FrontRequest) -> Result {
        let exchange = self.begin(Question::Request(request)).await?;
        self.gateway_mut()?.labelled.insert(label.into(), exchange);
        Ok(())
    }

    pub(crate) async fn notify(&mut self, notification: FrontRequest) -> Result {
        let endpoint = self.enter(notification.server.as_deref()).await?;
        self.gateway_mut()?.notify(&endpoint, notification)
    }

    pub(crate) async fn send_raw_text(&mut self, text: &str) -> Result {
        let exchange = self.begin(Question::Raw(text.into())).await?;
        self.gateway_mut()?.last = Some(exchange);
        Ok(())
    }

    pub(crate) async fn probe(&mut self, probe: Probe) -> Result<Reply> {
        if let Some(problem) = probe.problem() {
            return Err(Error::invalid(problem));
        }
        let wait = probe.wait;
        self.ask(Question::Probe(probe), wait).await
    }

    pub(crate) async fn disconnect(&mut self) -> Result {
        let gateway = self.gateway_mut()?;
        gateway.is_initialized = false;
        if gateway.front.transport == Transport::Stdio {
            gateway.session(&None)?.end();
            self.ending.expect(Exit::Code(0));
            return Ok(());
        }
        let sessions = std::mem::take(&mut gateway.sessions);
        sessions.values().for_each(|session| session.end());
        let look = || Look::when(sessions.values().all(|session| session.closed().is_some()));
        self.wait_for(
            "the session to end",
            Watch::Aftermath,
            self.setup.wait,
            look,
        )
        .await
    }

    async fn ask(&mut self, question: Question, wait: Option<Duration>) -> Result<Reply> {
        let mut exchange = self.begin(question).await?;
        let answer = self
            .complete(&mut exchange, wait.unwrap_or(self.setup.wait))
            .await?;
        self.gateway_mut()?.last = Some(exchange);
        Ok(answer.reply)
    }

    async fn begin(&mut self, question: Question) -> Result<Exchange> {
        self.conversation.input = self.world.journal.len();
        let (what, progress) = match &question {
            Question::Initialize => (
                format!("`{}`", self.gateway()?.greeting().method),
                Progress::Answered(self.greet_all().await?),
            ),
            Question::ListTools => (
                "`tools/list`".into(),
                Progress::Answered(self.read_tools().await?),
            ),
            Question::Request(request) => {
                let endpoint = self.enter(request.server.as_deref()).await?;
                let mut request = request.clone();
                if let Some((server, tool)) = request.server.as_ref().zip(request.tool.as_ref()) {
                    let params = request.params.get_or_insert_default().as_object_mut();
                    let params = params
                        .ok_or_else(|| Error::invalid("the parameters of a call are a map"))?;
                    params.insert("name".into(), self.name_at_gateway(server, tool)?);
                }
                let name = request
                    .params
                    .as_ref()
                    .and_then(|params| params["name"].as_str());
                let of = name.map(|name| format!(" of `{name}`")).unwrap_or_default();
                let what = format!("`{}`{of}", request.method);
                let ticket = self.gateway_mut()?.send(&endpoint, request)?;
                (what, Progress::Sent(endpoint, ticket))
            }
            Question::Raw(text) => {
                let endpoint = self.enter(None).await?;
                let ticket = self.gateway_mut()?.session(&endpoint)?.send_raw(text);
                ("the raw text".into(), Progress::Sent(endpoint, ticket))
            }
            Question::Probe(probe) => {
                let request = probe.request();
                let what = format!("{} {}", request.method, request.path);
                self.await_port().await?;
                let ticket = self
                    .gateway()?
                    .origin
                    .probe(request, self.world.journal.clone());
                (what, Progress::Sent(None, ticket))
            }
        };
        Ok(Exchange {
            question,
            what,
            progress,
        })
    }

    async fn complete(&mut self, exchange: &mut Exchange, wait: Duration) -> Result<Answer> {
        let answer = match &exchange.progress {
            Progress::Answered(answer) => return Ok(answer.clone()),
            Progress::Sent(endpoint, ticket) => {
                let reply = self.await_reply(&exchange.what, ticket, wait).await?;
                let listing = listed(endpoint, &reply);
                self.gateway_mut()?.remember(listing.as_deref());
                Answer { reply, listing }
            }
        };
        exchange.progress = Progress::Answered(answer.clone());
        Ok(answer)
    }

    async fn await_reply(&self, what: &str, ticket: &Ticket, wait: Duration) -> Result<Reply> {
        let look = || match ticket.outcome() {
            Some(Ok(reply)) => Look::Found(reply.clone()),
            Some(Err(reason)) => Look::Never(reason.clone()),
            None => Look::NotYet,
        };
        self.wait_for(format!("the reply to {what}"), Watch::Aftermath, wait, look)
            .await
    }

    /// The first reply that is no success, or else the first.
    async fn greet_all(&mut self) -> Result<Answer> {
        let gateway = self.gateway_mut()?;
        if gateway.front.transport != Transport::Stdio {
            gateway.sessions.clear();
        }
        gateway.is_initialized = true;
        let mut replies = Vec::new();
        for endpoint in self.awaited_endpoints()? {
            replies.push(self.greet(&endpoint).await?);
        }
        let failed = replies
            .iter()
            .position(|it| it.body.get("result").is_none());
        let reply = replies.swap_remove(failed.unwrap_or(0));
        Ok(Answer {
            reply,
            listing: None,
        })
    }

    /// The endpoint for this server. If `initialize` left it out, the handshake is made now.
    async fn enter(&mut self, server: Option<&str>) -> Result<Endpoint> {
        if let Some(server) = server {
            self.world.server(server)?;
        }
        let gateway = self.gateway()?;
        let endpoint = match server.filter(|_| gateway.front.is_per_server()) {
            Some(server) => Some(server.to_owned()),
            None => self.awaited_endpoints()?.swap_remove(0),
        };
        if gateway.is_initialized && !gateway.sessions.contains_key(&endpoint) {
            self.greet(&endpoint).await?;
        }
        Ok(endpoint)
    }

    /// At least one.
    fn awaited_endpoints(&self) -> Result<Vec<Endpoint>> {
        let gateway = self.gateway()?;
        if !gateway.front.is_per_server() {
            return Ok(vec![None]);
        }
        let awaited =
            (self.world.fixtures.iter()).filter(|it| it.spec().ready && it.spec().configured);
        let mut servers: Vec<_> = awaited.collect();
        if servers.is_empty() {
            servers.extend(self.world.fixtures.first());
        }
        if servers.is_empty() {
            return Err(Error::invalid(
                "the gateway has an endpoint for each server, and there is no server",
            ));
        }
        Ok(servers
            .iter()
            .map(|it| Some(it.name().to_owned()))
            .collect())
    }

    /// A page that is no list is returned as it came.
    async fn read_tools(&mut self) -> Result<Answer> {
        let deadline = tokio::time::Instant::now() + self.setup.wait;
        let (mut listing, mut took, mut last) = (Vec::new(), Duration::ZERO, None);
        for endpoint in self.awaited_endpoints()? {
            self.enter(endpoint.as_deref()).await?;
            let (mut request, mut cursors) = (FrontRequest::new("tools/list"), HashSet::new());
            loop {
                let ticket = self.gateway_mut()?.send(&endpoint, request.clone())?;
                let reply = self
                    .await_reply("`tools/list`", &ticket, self.setup.wait)
                    .await?;
                let Some(page) = listed(&endpoint, &reply) else {
                    return Ok(Answer {
                        reply,
                        listing: None,
                    });
                };
                listing.extend(page);
                took += reply.took;
                let cursor = last.insert(reply).body["result"]["nextCursor"].as_str();
                let Some(cursor) = cursor else { break };
                if !cursors.insert(cursor.to_owned()) || tokio::time::Instant::now() > deadline {
                    return Err(self.failure(format!(
                        "the pages of `tools/list` do not end; the last cursor is {cursor:?}"
                    )));
                }
                request = request.params(json!({ "cursor": cursor }));
            }
        }
        let mut reply = last.expect("there is an endpoint");
        reply.body["result"]["tools"] = listing.iter().map(|it| it.tool.clone()).collect();
        reply.took = took;
        self.gateway_mut()?.remember(Some(&listing));
        Ok(Answer {
            reply,
            listing: Some(listing),
        })
    }

    /// Its name in the latest listing that had it, or else the one that the front's pattern gives.
    fn name_at_gateway(&mut self, server: &str, tool: &str) -> Result<Value> {
        self.read_descriptions()?;
        let (gateway, naming) = (self.gateway()?, self.naming()?);
        let mut listings = gateway.listings.iter().rev();
        let found =
            listings.find_map(|listing| naming.find(listing, server, tool).first().copied());
        Ok(found.map_or_else(
            || gateway.front.name_for(server, tool).into(),
            |it| it["name"].clone(),
        ))
    }
}

fn listed(endpoint: &Endpoint, reply: &Reply) -> Option<Vec<Listed>> {
    let tools = reply.body["result"]["tools"].as_array()?.iter();
    let entry = |tool: &Value| Listed {
        endpoint: endpoint.clone(),
        tool: tool.clone(),
    };
    Some(tools.map(entry).collect())
}

fn envelope(id: Option<Value>, method: &str, params: Option<Value>) -> Value {
    let fields = [
        ("jsonrpc", Some("2.0".into())),
        ("id", id),
        ("method", Some(method.into())),
        ("params", params),
    ];
    fields
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .collect()
}
