//! Names of actions, features and clients. Any may be a user's own, but one that is nearly a usual name is a slip.

use super::format::CaseFile;
use super::step::Step;
use crate::error::{Result, near_miss};
use crate::profile::{ACTIONS, FEATURES, Profile, built_in_names, without_transport};
use crate::yaml::Source;

/// `chosen` are the profiles that the case is to run on. No other one has a say.
pub(super) fn check(file: &CaseFile, source: &Source, chosen: &[Profile]) -> Result {
    let own = chosen.iter().flat_map(Profile::action_names);
    let actions: Vec<_> = ACTIONS.iter().copied().chain(own).collect();
    for step in &file.steps.value {
        if let Step::Do(it) = &step.value
            && let Some(problem) = near_miss("action", &it.0.action, &actions)
        {
            return Err(source.error_at(source.span(&step.referenced), &problem));
        }
    }
    let features = [FEATURES, &actions].concat();
    for name in &file.requires.features {
        if let Some(problem) = near_miss("feature", name, &features)
            .filter(|_| !name.starts_with("x-") && without_transport(name).is_none())
        {
            return Err(source.error_at(source.span_of(name), &problem));
        }
    }
    let Some(clients) = &file.clients else {
        return Ok(());
    };
    let is_a_profile =
        |name: &&String| chosen.iter().any(|it| it.answers_to(name)) || Profile::load(name).is_ok();
    let usual = built_in_names();
    let usual: Vec<_> = usual
        .iter()
        .map(String::as_str)
        .chain(chosen.iter().map(Profile::name))
        .collect();
    let mut strangers = clients.value.0.iter().filter(|name| !is_a_profile(name));
    match strangers.find_map(|name| near_miss("client", name, &usual)) {
        Some(problem) => Err(source.error_at(source.span(&clients.referenced), &problem)),
        None => Ok(()),
    }
}
