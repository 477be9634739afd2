//! What a case needs of a client, and of the mode that the client runs in.

use mcp_rig_servers::mcp::{Action, Revision, Scope, Transport};

use super::step::{Needs, Step};
use super::{Case, Mode, Skip};
use crate::profile::without_transport;

impl Case {
    /// Whether its client runs headless, in a run of this mode.
    pub(crate) fn is_headless(&self, mode: Mode) -> bool {
        let has_modes = !self.has_command() && !self.is_for_gateway();
        has_modes && (mode == Mode::Headless || self.mode() == Some(Mode::Headless))
    }

    fn mode(&self) -> Option<Mode> {
        self.file.mode.as_ref().map(|mode| mode.value)
    }

    pub(crate) fn uses_http(&self) -> bool {
        let mut servers = self.file.servers.values();
        servers.any(|server| server.value.transport != Transport::Stdio)
    }

    /// A case that asks for a stateless client tests that revision's rules, also where the client must fall back from it.
    pub(super) fn required_revision(&self) -> Option<Revision> {
        let is_stateless = self
            .file
            .requires
            .features
            .iter()
            .any(|it| it == "stateless");
        is_stateless.then_some(Revision::V2026_07_28)
    }

    /// What it says it requires, and what its servers and steps use; then each of these over its transports.
    pub(super) fn features(&self, is_headless: bool) -> Vec<String> {
        let of_steps = self.features_of_steps(is_headless);
        let required = self.file.requires.features.iter().map(String::as_str);
        let servers = || self.file.servers.values().map(|server| &server.value);
        let mut plain: Vec<_> = required.clone().collect();
        let mut over_transports = Vec::new();
        for spec in servers() {
            let mut own = spec.needs();
            own.extend((spec.transport == Transport::Stdio).then_some("stdio"));
            own.extend(spec.timeout.map(|_| "timeout"));
            own.extend((spec.scope == Some(Scope::Project)).then_some("project_scope"));
            plain.extend(&own);
            // Beside configured servers, another one is only there to be visited.
            let is_used = spec.configured || servers().all(|it| !it.configured);
            let shared = required.clone().chain(of_steps.iter().copied());
            let names = shared.filter(|_| is_used).chain(own);
            over_transports.extend(names.map(|name| format!("{name}_{}", spec.transport)));
        }
        over_transports.retain(|name| without_transport(name).is_some());
        let plain = plain.into_iter().chain(of_steps.iter().copied());
        plain.map(Into::into).chain(over_transports).collect()
    }

    fn features_of_steps(&self, is_headless: bool) -> Vec<&str> {
        let (file, mut features) = (&self.file, Vec::new());
        features.extend((file.asks_approval() && !is_headless).then_some("approval"));
        features.extend(self.gateway_features().map(|feature| -> &str { feature }));
        features.extend(is_headless.then_some("headless"));
        let mut resumes = false;
        for step in file.steps() {
            features.extend(match step {
                Step::Launch(launch) => {
                    resumes = launch.as_ref().is_some_and(|it| it.resume);
                    (resumes && !is_headless).then_some("resume")
                }
                Step::Prompt(_) if is_headless => {
                    std::mem::replace(&mut resumes, true).then_some("headless_resume")
                }
                Step::Prompt(_) => Some("model"),
                Step::Do(it) if !is_headless => Some(it.0.action.as_str()),
                _ => None,
            });
        }
        features
    }

    /// Why its steps cannot be played in this mode.
    pub(super) fn misfit(&self, is_headless: bool) -> Option<Skip> {
        if is_headless && self.mode() == Some(Mode::Interactive) {
            return Some(Skip::NeedsScreen);
        }
        let (mut has_prompted, mut has_run) = (false, false);
        for step in self.file.steps() {
            let has_started = has_prompted || has_run;
            match (step, step.needs()) {
                (Step::Launch(_), _) => (has_prompted, has_run) = (false, false),
                (Step::Run(_), _) => has_run = true,
                (Step::Prompt(_), _) => has_prompted = true,
                (Step::ExpectStdout(_) | Step::ExpectStderr(_), _) if !is_headless && !has_run => {
                    return Some(Skip::NeedsHeadless);
                }
                _ if !is_headless => {}
                (Step::Do(it), _) if it.0.action != "quit" => return Some(Skip::NeedsScreen),
                (_, Needs::Screen) => return Some(Skip::NeedsScreen),
                (_, Needs::Output) if !has_prompted => return Some(Skip::NeedsScreen),
                (_, Needs::Running) => return Some(Skip::NeedsRunningClient),
                (Step::Server(change), _) if !changes_only_data(&change.action) => {
                    return Some(Skip::NeedsRunningClient);
                }
                (
                    Step::ExpectMcp(_)
                    | Step::ExpectModel(_)
                    | Step::ExpectExit(_)
                    | Step::ExpectNoSurvivors
                    | Step::ExpectIdle,
                    _,
                ) if !has_started => {
                    return Some(Skip::NeedsRunningClient);
                }
                _ => {}
            }
        }
        None
    }
}

/// Whether the next process of the client will find it changed.
fn changes_only_data(action: &Action) -> bool {
    use Action::*;
    matches!(
        action,
        SetTools(_)
            | AddTools(_)
            | RemoveTools(_)
            | SetResult { .. }
            | SetResources(_)
            | UpdateResource(_)
            | SetPrompts(_)
            | Stop(_)
            | Start(_)
            | ExpireTokens(_)
            | RevokeTokens(_)
            | MoveIssuer(_)
    )
}
