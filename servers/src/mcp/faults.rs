//! Chooses the faults for an occasion, and counts across all connections.

use std::sync::Mutex;

use serde_json::Value;

use super::recorder::Recorder;
use super::spec::{Fault, FaultFields, Moment, effect};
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
    fn matches(self, fault: &FaultFields) -> bool {
        let stops_listener = fault.crash.is_some() || fault.refuse_connections.is_some();
        let is_verb = |verb: &str| fault.http.is_none_or(|wanted| wanted.as_str() == verb);
        match (fault.moment(), self) {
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
fn is_shadowed(wanted: &str, position: usize, due: &[&FaultFields], inert: &[&str]) -> bool {
    let mut others = due
        .iter()
        .enumerate()
        .filter(|(index, _)| *index != position);
    others.any(|(index, other)| {
        other
            .effect_names()
            .any(|rival| !inert.contains(&rival) && effect::hides(rival, wanted, index < position))
    })
}

#[derive(Clone, Copy, Default)]
struct Tally {
    matched: u64,
    has_fired: bool,
}

pub struct Faults {
    faults: Vec<Fault>,
    tallies: Mutex<Vec<Tally>>,
}

impl Faults {
    pub fn new(faults: &[Fault]) -> Self {
        Self {
            faults: faults.to_vec(),
            tallies: Mutex::new(vec![Tally::default(); faults.len()]),
        }
    }

    pub fn fire(&self, occasion: Occasion, inert: &[&str], recorder: &Recorder) -> Plan {
        let mut due = Vec::new();
        let mut tallies = lock(&self.tallies);
        for (index, (fault, tally)) in self.faults.iter().zip(tallies.iter_mut()).enumerate() {
            if occasion.matches(&fault.0) {
                tally.matched += 1;
                if fault.0.is_due(tally.matched) {
                    due.push((index, fault.clone()));
                }
            }
        }
        let fields: Vec<_> = due.iter().map(|(_, fault)| &*fault.0).collect();
        let mut acting = Vec::new();
        for (position, (index, fault)) in due.iter().enumerate() {
            let acts =
                |effect| !inert.contains(&effect) && !is_shadowed(effect, position, &fields, inert);
            tallies[*index].has_fired |= fault.0.effect_names().all(acts);
            if fault.0.effect_names().any(acts) {
                acting.push((index, fault));
            }
        }
        // A waiter that the entry wakes may ask for the unfired faults at once.
        drop(tallies);
        for (index, fault) in acting {
            recorder.record(ServerEvent::Fault {
                index: *index,
                text: fault.0.describe(),
            });
        }
        Plan(due.into_iter().map(|(_, fault)| fault).collect())
    }

    pub fn unfired(&self) -> Vec<(usize, String)> {
        let tallies = lock(&self.tallies);
        let faults = self.faults.iter().enumerate();
        faults
            .filter(|(index, fault)| !fault.0.optional && !tallies[*index].has_fired)
            .map(|(index, fault)| (index, fault.0.describe()))
            .collect()
    }
}

/// The faults that act on one occasion, in the order in which they were written.
#[derive(Default)]
pub struct Plan(Vec<Fault>);

impl Plan {
    pub fn iter(&self) -> impl Iterator<Item = &FaultFields> {
        self.0.iter().map(|fault| &*fault.0)
    }

    pub fn any(&self, is_set: fn(&FaultFields) -> bool) -> bool {
        self.iter().any(is_set)
    }

    pub fn first<'a, T>(&'a self, effect: fn(&'a FaultFields) -> Option<T>) -> Option<T> {
        self.iter().find_map(effect)
    }
}
