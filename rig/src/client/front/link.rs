//! The rig's sessions with a gateway, and the wait for its port.

use std::collections::{BTreeSet, HashMap};
use std::net::Ipv4Addr;
use std::time::Duration;

use mcp_rig_servers::front::{Origin, Route, Session, Ticket};
use mcp_rig_servers::journal::{Event, Journal, ServerEvent};
use mcp_rig_servers::mcp::Transport;
use reqwest::header::{HeaderName, HeaderValue};
use tokio::time::Instant;

use super::{Endpoint, Exchange, envelope};
use crate::client::wait::{Look, Watch};
use crate::client::{Client, Driver};
use crate::error::{Error, OrSetup, Result};
use crate::gateway::{Front, FrontRequest, Listed, Naming, stdio};
use crate::sandbox::Start;
use crate::variables::Variables;
use crate::world::World;

/// No system tells another process that a port has opened, and a gateway need not print it.
const CONNECT_EVERY: Duration = Duration::from_millis(10);

/// The rig's own ids begin here, clear of those that a case is likely to choose.
const FIRST_ID: u64 = 1001;

pub(crate) struct Gateway {
    pub(super) front: Front,
    pub(super) origin: Origin,
    pub(super) sessions: HashMap<Endpoint, Session>,
    pub(super) is_initialized: bool,
    pub(super) last: Option<Exchange>,
    pub(super) labelled: HashMap<String, Exchange>,
    pub(super) listings: Vec<Vec<Listed>>,
    /// What [`Naming`] needs, from this much of the journal.
    described: BTreeSet<(String, String, String)>,
    described_until: usize,
    has_listened: bool,
    journal: Journal,
    sessions_opened: u64,
    next_id: u64,
}

/// Call it after everyone else has taken a port. Listening once also shows that a fixed port is not somebody else's.
pub(crate) fn reserve_port(front: &Front, world: &World) -> Result<u16> {
    let wanted = front.port.map_or(0, u16::from);
    let listener = world
        .supervisor
        .network()
        .listen((Ipv4Addr::LOCALHOST, wanted).into());
    let address = listener.and_then(|listener| listener.local_addr());
    Ok(address
        .or_setup(format_args!("reserve port {wanted} for the gateway"))?
        .port())
}

impl Gateway {
    /// Adds what the front needs to the program's start.
    pub(crate) fn before(
        start: &mut Start,
        front: &Front,
        world: &World,
        variables: &Variables,
    ) -> Result<Self> {
        let fill = |(name, value): (&String, &String)| (name.clone(), variables.fill(value));
        let port = variables.text("port").and_then(|port| port.parse().ok());
        let mut gateway = Self {
            front: front.clone(),
            origin: Origin {
                network: world.supervisor.network(),
                port: port.unwrap_or_default(),
                headers: front.headers.iter().map(fill).collect(),
            },
            sessions: HashMap::new(),
            is_initialized: false,
            last: None,
            labelled: HashMap::new(),
            listings: Vec::new(),
            described: BTreeSet::new(),
            described_until: 0,
            has_listened: false,
            journal: world.journal.clone(),
            sessions_opened: 0,
            next_id: FIRST_ID,
        };
        start
            .args
            .extend(front.args.iter().map(|arg| variables.fill(arg)));
        if front.transport == Transport::Stdio {
            let socket = world
                .folders
                .root()
                .join(format!("front{}", world.journal.len()));
            let listener = stdio::redirect(start, &socket).or_setup("open the front")?;
            gateway.open(None, Route::Stdio(listener));
        }
        Ok(gateway)
    }

    fn open(&mut self, endpoint: Endpoint, route: Route) {
        self.sessions_opened += 1;
        let session = Session::open(
            self.sessions_opened,
            route,
            self.front.stateless,
            self.journal.clone(),
        );
        self.sessions.insert(endpoint, session);
    }

    pub(super) fn session(&mut self, endpoint: &Endpoint) -> Result<&Session> {
        if !self.sessions.contains_key(endpoint) {
            let path = self.front.path_for(endpoint.as_deref().unwrap_or_default());
            let route = match self.front.transport {
                Transport::Http => Route::Http(self.origin.clone(), path),
                Transport::Sse => Route::Sse(self.origin.clone(), path),
                other => return Err(Error::invalid(format!("a {other} front has one session"))),
            };
            self.open(endpoint.clone(), route);
        }
        Ok(&self.sessions[endpoint])
    }

    pub(super) fn send(&mut self, endpoint: &Endpoint, request: FrontRequest) -> Result<Ticket> {
        self.check_headers(&request)?;
        let id = request.id.unwrap_or(self.next_id.into());
        self.next_id += 1;
        let message = envelope(Some(id), &request.method, request.params);
        Ok(self.session(endpoint)?.request(message, request.headers))
    }

    pub(super) fn notify(&mut self, endpoint: &Endpoint, notification: FrontRequest) -> Result {
        self.check_headers(&notification)?;
        let message = envelope(None, &notification.method, notification.params);
        self.session(endpoint)?
            .notify(message, notification.headers);
        Ok(())
    }

    fn check_headers(&self, request: &FrontRequest) -> Result {
        if self.front.transport == Transport::Stdio && !request.headers.is_empty() {
            return Err(Error::invalid("a stdio front takes no `headers`"));
        }
        for (name, value) in &request.headers {
            if HeaderName::try_from(name).is_err() || HeaderValue::try_from(value).is_err() {
                return Err(Error::invalid(format!(
                    "HTTP allows no such name or value as the header {name:?} has"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn remember(&mut self, listing: Option<&[Listed]>) {
        self.listings.extend(listing.map(<[Listed]>::to_vec));
    }
}

fn no_front() -> Error {
    Error::invalid("this needs a gateway: a profile with `fronts`, or a command with a front")
}

impl Client {
    pub(super) fn gateway(&self) -> Result<&Gateway> {
        match &self.driver {
            Driver::Front(gateway) => Ok(gateway),
            _ => Err(no_front()),
        }
    }

    pub(super) fn gateway_mut(&mut self) -> Result<&mut Gateway> {
        match &mut self.driver {
            Driver::Front(gateway) => Ok(gateway),
            _ => Err(no_front()),
        }
    }

    /// From the wire, so that it has a real server's tools, and those that were added.
    pub(super) fn read_descriptions(&mut self) -> Result {
        let Gateway {
            described,
            described_until,
            journal,
            ..
        } = self.gateway_mut()?;
        for entry in journal.since(*described_until) {
            *described_until += 1;
            if let Event::Server {
                server,
                event: ServerEvent::Sent { message, .. },
                ..
            } = &entry.event
            {
                let tools = message["result"]["tools"].as_array().into_iter().flatten();
                described.extend(tools.filter_map(|tool| {
                    let description = tool["description"]
                        .as_str()
                        .filter(|text| !text.is_empty())?;
                    Some((
                        server.clone(),
                        tool["name"].as_str()?.into(),
                        description.into(),
                    ))
                }));
            }
        }
        Ok(())
    }

    pub(super) fn naming(&self) -> Result<Naming<'_>> {
        let Gateway {
            front, described, ..
        } = self.gateway()?;
        Ok(Naming { front, described })
    }

    /// Until the gateway takes requests.
    pub(in crate::client) async fn await_front(&mut self) -> Result {
        if self.gateway()?.front.transport != Transport::Stdio {
            self.await_port().await?;
        }
        let moves = self.profile().map(|profile| profile.ready(false).input);
        let variables = self
            .setup
            .variables
            .with("server_count", self.world.fixtures.len());
        self.play(&moves.unwrap_or_default(), &variables).await?;
        self.world.journal.note("gateway", "is ready");
        Ok(())
    }

    pub(super) async fn await_port(&mut self) -> Result {
        let gateway = self.gateway()?;
        let (port, patience) = (gateway.origin.port, self.setup.patience);
        let deadline = Instant::now() + patience;
        while !gateway.has_listened && gateway.origin.connect().await.is_err() {
            let look = || match (self.exit(), Instant::now() >= deadline) {
                (Some(exit), _) => Look::Never(format!("the program ended with {exit}")),
                (None, true) => Look::Never(format!(
                    "timed out after {}",
                    humantime::format_duration(patience)
                )),
                (None, false) => Look::Found(()),
            };
            let what =
                format!("the gateway to listen at 127.0.0.1:{port}, which is `{{{{port}}}}`");
            self.wait_for(what, Watch::Aftermath, Duration::ZERO, look)
                .await?;
            tokio::time::sleep(CONNECT_EVERY).await;
        }
        self.gateway_mut()?.has_listened = true;
        Ok(())
    }
}
