//! A case whose target is a gateway.

use std::collections::HashSet;

use super::Case;
use super::check::unknown_server;
use super::format::CaseFile;
use super::step::Step;
use crate::error::{Result, unknown};
use crate::gateway::Front;
use crate::yaml::{Short, Source};

impl CaseFile {
    pub(super) fn is_for_gateway(&self) -> bool {
        self.front.is_some() || self.steps.value.iter().any(|step| step.value.is_at_front())
    }

    /// The front that the case itself gives. A `command` is on stdio unless it says otherwise.
    pub(super) fn own_front(&self) -> Option<Front> {
        let usual = (self.command.is_some() && self.is_for_gateway()).then(Front::default);
        self.front
            .as_ref()
            .map(|front| front.value.0.clone())
            .or(usual)
    }
}

impl Case {
    pub(crate) fn is_for_gateway(&self) -> bool {
        self.file.is_for_gateway()
    }

    pub(super) fn gateway_features(&self) -> impl Iterator<Item = &'static str> {
        let needs_one_endpoint = self.is_for_gateway() && self.file.servers.is_empty();
        let front = self.file.own_front().map(|front| front.feature());
        front
            .into_iter()
            .chain(needs_one_endpoint.then_some("aggregation"))
    }

    /// Whether the step waits for a reply that no later step looks at. Such a reply must be a success.
    pub(super) fn leaves_reply_unchecked(&self, index: usize) -> bool {
        let steps = &self.file.steps.value;
        let later = steps[index + 1..].iter().map(|step| &step.value);
        let mut about_it = later.take_while(|step| {
            !step.awaits_reply() && !matches!(step, Step::SendRaw(_) | Step::Do(_))
        });
        steps[index].value.awaits_reply()
            && !about_it.any(|step| matches!(step, Step::ExpectReply(it) if it.label().is_none()))
    }
}

impl Step {
    fn is_at_front(&self) -> bool {
        use Step::*;
        self.awaits_reply()
            || self.label().is_some()
            || matches!(
                self,
                Notify(_) | SendRaw(_) | Disconnect | ExpectReply(_) | ExpectNotification(_)
            )
    }

    pub(super) fn awaits_reply(&self) -> bool {
        use Step::*;
        matches!(
            self,
            Initialize | ListTools | CallTool(_) | Request(_) | Probe(_)
        ) && self.label().is_none()
    }

    fn label(&self) -> Option<&str> {
        match self {
            Self::CallTool(Short(call)) => call.label.as_deref(),
            Self::Request(Short(request)) => request.label.as_deref(),
            _ => None,
        }
    }
}

pub(super) fn check(file: &CaseFile, source: &Source) -> Result {
    let refuse = |location, message: &str| Err(source.error_at(source.span(location), message));
    for name in &file.withheld {
        let problem = match file.is_for_gateway() && file.command.is_none() {
            true => unknown_server(file, &name.value),
            false => {
                Some("only a gateway's profile can leave a server out of its configuration".into())
            }
        };
        if let Some(problem) = problem {
            return refuse(&name.referenced, &problem);
        }
    }
    if !file.is_for_gateway() {
        return Ok(());
    }
    if let Some(front) = &file.front {
        if file.command.is_none() && !front.value.0.is_only_a_transport() {
            return refuse(
                &front.referenced,
                "without `command`, `front` is only a transport; the profile says the rest",
            );
        }
        if let Some(problem) = front.value.0.problem() {
            return refuse(&front.referenced, &problem);
        }
    }
    let for_clients = [
        file.model.first().map(|it| ("model", &it.referenced)),
        file.live.as_ref().map(|it| ("live", &it.referenced)),
        file.approval
            .as_ref()
            .map(|it| ("approval", &it.referenced)),
    ];
    if let Some((key, location)) = for_clients.into_iter().flatten().next() {
        return refuse(
            location,
            &format!("`{key}` is for clients, and this case speaks to a gateway"),
        );
    }
    let (mut labels, mut has_asked) = (HashSet::new(), false);
    for step in &file.steps.value {
        let problem = match &step.value {
            Step::ExpectReply(it) if it.label().is_none() && !has_asked => Some(
                "no step before this one sends a request; one that has `as` is named with `to`"
                    .into(),
            ),
            Step::ExpectReply(it) if it.label().is_some_and(|label| !labels.contains(label)) => {
                it.label().map(|label| unknown("request", label, &labels))
            }
            other if other.label().is_some_and(|label| !labels.insert(label)) => {
                Some("an earlier request has this name".into())
            }
            other => step_problem(file, source, other),
        };
        if let Some(problem) = problem {
            return refuse(&step.referenced, &problem);
        }
        has_asked |=
            step.value.awaits_reply() || matches!(step.value, Step::SendRaw(_) | Step::Do(_));
    }
    Ok(())
}

fn step_problem(file: &CaseFile, source: &Source, step: &Step) -> Option<String> {
    match step {
        Step::Prompt(_) | Step::ExpectIdle | Step::ExpectModel(_) => {
            Some("this step is for clients, and this case speaks to a gateway".into())
        }
        Step::Notify(Short(it)) if it.id.is_some() || it.label.is_some() || it.wait.is_some() => {
            Some("a notification gets no reply, so it has no `id`, `as` or `wait`".into())
        }
        Step::Request(Short(it)) | Step::Notify(Short(it)) => {
            unknown_server(file, it.server.as_ref()?)
        }
        Step::CallTool(Short(it)) => unknown_server(file, it.server.as_ref()?),
        Step::Probe(Short(probe)) => probe.problem(),
        Step::ExpectReply(it) => (it.servers().find_map(|name| unknown_server(file, name)))
            .or_else(|| {
                (it.omitted()).find_map(|(server, tool)| {
                    super::check::unknown_tool(file, source, server, tool)
                })
            }),
        _ => None,
    }
}
