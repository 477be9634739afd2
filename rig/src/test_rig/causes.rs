//! Which events can answer which change of a server.

use mcp_rig_servers::mcp::Action;

use crate::claims::Cause;
use crate::expect::{McpExpectation, WireKind};

/// Each notification of a change, with the requests by which a client catches up.
const NEWS: [(&str, &[&str]); 4] = [
    (TOOLS, &["tools/"]),
    (PROMPTS, &["prompts/"]),
    (
        RESOURCES,
        &["resources/list", "resources/read", "resources/templates/"],
    ),
    (RESOURCE, &["resources/read"]),
];
const TOOLS: &str = "notifications/tools/list_changed";
const PROMPTS: &str = "notifications/prompts/list_changed";
const RESOURCES: &str = "notifications/resources/list_changed";
const RESOURCE: &str = "notifications/resources/updated";

pub(super) fn causes_of(action: &Action) -> Vec<Cause> {
    use Action::*;
    let method = match action {
        SetTools(_) | AddTools(_) | RemoveTools(_) => TOOLS,
        SetPrompts(_) => PROMPTS,
        SetResources(_) => RESOURCES,
        UpdateResource(_) => RESOURCE,
        SetResult { .. } => "tools/call",
        Notify(notification) => &notification.method,
        Request(request) => &request.method,
        Release(_) => return vec![Cause::Release],
        Start(_) => return vec![Cause::Start],
        _ => return vec![Cause::Restart],
    };
    let methods = catching_up_with(method).iter().copied().chain([method]);
    methods.map(|it| Cause::Change(it.into())).collect()
}

pub(super) fn catching_up_with(notification: &str) -> &'static [&'static str] {
    let row = NEWS.iter().find(|(name, _)| *name == notification);
    row.map_or(&[], |(_, requests)| requests)
}

pub(super) fn method_answers(method: &str, cause: &Cause) -> bool {
    match cause {
        Cause::Release => false,
        Cause::Change(start) => method.starts_with(start),
        Cause::Start | Cause::Restart => true,
    }
}

pub(super) fn event_answers(expected: &McpExpectation, cause: &Cause) -> bool {
    match (expected.kind(), expected.named_method()) {
        // It fires when its own trigger comes.
        (WireKind::Fault, _) => false,
        (WireKind::Connection | WireKind::Process, _) => {
            *cause == Cause::Restart || *cause == Cause::Start && !expected.is_about_an_end()
        }
        (_, Some(method)) => method_answers(method, cause),
        (_, None) => *cause != Cause::Release,
    }
}
