//! A case whose target is a gateway.

use std::collections::HashSet;

use super::Case;
use super::check::unknown_server;
use super::format::CaseFile;
use super::step::{Needs, Role, Step};
use crate::error::{Result, unknown};
use crate::gateway::{Front, ReplyExpectation};
use crate::yaml::{Short, Source};

impl CaseFile {
    pub(super) fn is_for_gateway(&self) -> bool {
        self.outlook.is_on_gateway
            || self.front.is_some()
            || self.steps().any(|step| step.needs() == Needs::Gateway)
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
        let mut later = steps[index + 1..].iter().map(|step| &step.value);
        steps[index].value.awaits_reply() && later.find_map(Step::checks_last_reply) != Some(true)
    }
}

impl Step {
    /// `None` if it leaves that to a later step.
    pub(super) fn checks_last_reply(&self) -> Option<bool> {
        match self {
            Self::ExpectReply(it) if it.label().is_none() => Some(true),
            Self::SendRaw(_) | Self::Do(_) => Some(false),
            _ => self.awaits_reply().then_some(false),
        }
    }

    pub(super) fn awaits_reply(&self) -> bool {
        self.role() == Role::Ask && self.label().is_none()
    }

    fn has_id(&self) -> bool {
        match self {
            Self::CallTool(Short(call)) => call.id.is_some(),
            Self::Request(Short(request)) => request.id.is_some(),
            _ => false,
        }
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
        if file.command.is_none() && !front.value.0.is_only_a_choice() {
            return refuse(
                &front.referenced,
                "without `command`, `front` is only a transport and `stateless`; the profile says the rest",
            );
        }
        if let Some(problem) = front.value.0.problem() {
            return refuse(&front.referenced, &problem);
        }
    }
    let for_clients = [
        file.model.first().map(|it| ("model", &it.referenced)),
        file.live.as_ref().map(|it| ("live", &it.referenced)),
        file.mode.as_ref().map(|it| ("mode", &it.referenced)),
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
    let steps = &file.steps.value;
    let is_read = |label: &str| {
        let mut all = steps.iter().map(|step| &step.value);
        all.any(|step| matches!(step, Step::ExpectReply(it) if it.label() == Some(label)))
    };
    let (mut labels, mut latest) = (HashSet::new(), None::<&Step>);
    for step in steps {
        let problem = match (&step.value, step.value.label()) {
            (Step::ExpectReply(it), _) => reply_problem(it, latest, &labels),
            (Step::Prompt(_) | Step::ExpectIdle | Step::ExpectModel(_), _) => {
                Some("this step is for clients, and this case speaks to a gateway".into())
            }
            (_, Some(label)) if !labels.insert(label) => {
                Some("an earlier request has this name".into())
            }
            _ => None,
        };
        if let Some(problem) = problem {
            return refuse(&step.referenced, &problem);
        }
        if step.value.role() == Role::Ask || matches!(step.value, Step::SendRaw(_) | Step::Do(_)) {
            latest = Some(&step.value);
        }
    }
    if file.outlook.more_may_come {
        return Ok(());
    }
    let unread = |step: &Step| step.label().is_some_and(|label| !is_read(label)) && !step.has_id();
    match steps.iter().find(|step| unread(&step.value)) {
        Some(step) => refuse(
            &step.referenced,
            "no `expect_reply` names this request with `to`, so any reply or none would pass",
        ),
        None => Ok(()),
    }
}

fn reply_problem(
    expected: &ReplyExpectation,
    latest: Option<&Step>,
    labels: &HashSet<&str>,
) -> Option<String> {
    match (expected.label(), latest) {
        (Some(label), _) => (!labels.contains(label)).then(|| unknown("request", label, labels)),
        (None, None) => Some("no step before this one sends a request".into()),
        (None, Some(step)) if step.label().is_some() => {
            Some("the last request has `as`, so name the one that is meant with `to`".into())
        }
        (None, Some(step)) => (step.awaits_reply()
            && expected.wait().is_some()
            && expected.poll().is_none())
        .then(|| "the request has already waited for its reply, so put `wait` on that step".into()),
    }
}
