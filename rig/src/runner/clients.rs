//! Which clients a case runs on, for the command line and for the test harness alike.

use crate::Profile;
use crate::case::Case;
use crate::profile::known_profiles;

/// Why a client is part of a run. A case runs on those of the first role that has any for it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Asked for by name, so every case is run on it or reported as skipped.
    Named,
    /// For the cases that are not limited to other clients.
    Default,
    /// Only for the cases that are limited to it.
    OnRequest,
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub profile: Profile,
    pub role: Role,
}

pub(crate) fn chosen_for<'a>(case: &Case, candidates: &'a [Candidate]) -> Vec<&'a Profile> {
    let with_role = |role| -> Vec<_> {
        let takes = |profile: &Profile| match role {
            Role::Named => true,
            Role::Default => case.is_for(profile),
            Role::OnRequest => case.is_for(profile) && !case.clients().is_empty(),
        };
        let own = candidates.iter().filter(|it| it.role == role);
        own.map(|it| &it.profile).filter(|it| takes(it)).collect()
    };
    let mut choices = [Role::Named, Role::Default, Role::OnRequest]
        .into_iter()
        .map(with_role);
    choices
        .find(|clients| !clients.is_empty())
        .unwrap_or_default()
}

/// The names in `MCP_RIG_CLIENT`, which are separated by commas.
pub(crate) fn named_in_env() -> Vec<String> {
    let names = std::env::var("MCP_RIG_CLIENT").unwrap_or_default();
    names
        .split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .map(Into::into)
        .collect()
}

/// The clients that are installed, without the gateways.
pub(crate) fn installed_profiles() -> Vec<Profile> {
    known_profiles()
        .iter()
        .filter(|profile| !profile.is_gateway() && profile.locate().is_ok())
        .cloned()
        .collect()
}
