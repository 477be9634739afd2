//! Chooses the faults for an occasion, and counts across all connections.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;

use super::placeholders::Scope;
use super::recorder::Recorder;
use super::spec::effect::{self, Effect, Kind};
use super::spec::{Fault, Moment, Selector};
use super::{lock, rpc};
use crate::journal::ServerEvent;

/// Something that a fault can act on.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    /// A stdio server starts.
    Process,
    /// An HTTP server starts to listen.
    Listener,
    /// An HTTP session begins.
    Session,
    Connection,
    Message(&'a Value),
    /// An HTTP request that carries no JSON-RPC message.
    Bare {
        verb: &'a str,
        path: &'a str,
        is_endpoint: bool,
    },
}

impl Occasion<'_> {
    fn matches(self, fault: &Selector, stops_listener: bool) -> bool {
        let is_verb = |verb: &str| fault.http.is_none_or(|wanted| wanted.as_str() == verb);
        match (fault.moment, self) {
            (Moment::Start, Self::Process) | (Moment::Connect, Self::Connection) => true,
            (Moment::Start, Self::Listener) => stops_listener,
            (Moment::Start, Self::Session) => !stops_listener,
            (Moment::Request, Self::Message(message)) => {
                let method = rpc::method(message);
                let is_request = !method.is_empty() && message.get("id").is_some();
                let is_tool =
                    |tool: &String| method == "tools/call" && message["params"]["name"] == **tool;
                fault.path.is_none()
                    && is_verb("POST")
                    && fault
                        .method
                        .as_ref()
                        .map_or(is_request, |wanted| wanted == method)
                    && fault.tool.as_ref().is_none_or(is_tool)
            }
            (
                Moment::Request,
                Self::Bare {
                    verb,
                    path,
                    is_endpoint,
                },
            ) => match &fault.path {
                Some(wanted) => wanted == path && is_verb(verb),
                None => is_endpoint && verb != "POST" && fault.http.is_some() && is_verb(verb),
            },
            _ => false,
        }
    }
}

/// Whether another of the `due` faults keeps `wanted`, an effect of the one at `position`, from acting.
fn is_shadowed(wanted: Kind, position: usize, due: &[&Fault], inert: &[Kind]) -> bool {
    let mut others = due
        .iter()
        .enumerate()
        .filter(|(index, _)| *index != position);
    others.any(|(index, other)| {
        other
            .kinds()
            .any(|rival| !inert.contains(&rival) && effect::hides(rival, wanted, index < position))
    })
}

#[derive(Clone, Copy, Default)]
struct Tally {
    matched: u64,
    has_fired: bool,
}

pub struct Faults {
    faults: Vec<Arc<Fault>>,
    tallies: Mutex<Vec<Tally>>,
}

impl Faults {
    pub fn new(faults: &[Fault]) -> Self {
        Self {
            faults: faults.iter().cloned().map(Arc::new).collect(),
            tallies: Mutex::new(vec![Tally::default(); faults.len()]),
        }
    }

    pub fn fire(&self, occasion: Occasion, inert: &[Kind], recorder: &Recorder) -> Plan {
        let mut due = Vec::new();
        let mut tallies = lock(&self.tallies);
        for (index, (fault, tally)) in self.faults.iter().zip(tallies.iter_mut()).enumerate() {
            let stops_listener = fault
                .among(&[Kind::Crash, Kind::RefuseConnections])
                .is_some();
            if occasion.matches(&fault.selector, stops_listener) {
                tally.matched += 1;
                if fault.selector.is_due(tally.matched) {
                    due.push((index, (fault.clone(), tally.matched)));
                }
            }
        }
        let fields: Vec<_> = due.iter().map(|(_, (fault, _))| &**fault).collect();
        let mut acting = Vec::new();
        for (position, (index, (fault, _))) in due.iter().enumerate() {
            let acts =
                |effect| !inert.contains(&effect) && !is_shadowed(effect, position, &fields, inert);
            tallies[*index].has_fired |= fault.kinds().all(acts);
            if fault.kinds().any(acts) {
                acting.push((index, fault));
            }
        }
        // A waiter that the entry wakes may ask for the unfired faults at once.
        drop(tallies);
        for (index, fault) in acting {
            recorder.record(ServerEvent::Fault {
                index: *index,
                text: fault.describe(),
            });
        }
        Plan(due.into_iter().map(|(_, fault)| fault).collect())
    }

    pub fn unfired(&self) -> Vec<(usize, String)> {
        let tallies = lock(&self.tallies);
        let faults = self.faults.iter().enumerate();
        faults
            .filter(|(index, fault)| !fault.is_optional && !tallies[*index].has_fired)
            .map(|(index, fault)| (index, fault.describe()))
            .collect()
    }
}

/// The faults that act on one occasion, in the order in which they were written, and which match of each it is.
#[derive(Default)]
pub struct Plan(Vec<(Arc<Fault>, u64)>);

impl Plan {
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.0.iter().flat_map(|(fault, _)| &fault.effects)
    }

    /// Each effect with what its placeholders refer to.
    pub fn effects_in<'a>(
        &'a self,
        scope: Scope<'a>,
    ) -> impl Iterator<Item = (&'a Effect, Scope<'a>)> {
        self.0.iter().flat_map(move |(fault, count)| {
            let scope = Scope {
                count: Some(*count),
                ..scope
            };
            fault.effects.iter().map(move |effect| (effect, scope))
        })
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.effects().any(|effect| effect.kind() == kind)
    }

    /// The code of the first crash of this kind.
    pub fn exit_code(&self, kind: Kind) -> Option<u8> {
        match self.effects().find(|effect| effect.kind() == kind)? {
            Effect::Crash(code) | Effect::CrashMidReply(code) | Effect::CrashAfterReply(code) => {
                Some(*code)
            }
            _ => None,
        }
    }

    /// For how long connections are to be refused.
    pub fn outage(&self) -> Option<Duration> {
        self.effects().find_map(|effect| match effect {
            Effect::RefuseConnections(time) => Some(*time),
            _ => None,
        })
    }
}
