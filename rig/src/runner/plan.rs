//! Which case runs on which client.

use std::collections::HashSet;
use std::sync::Arc;

use super::trial::{NO_CLIENT, trial_name};
use super::{CaseEntry, Trial};
use crate::Profile;
use crate::case::Case;
use crate::error::{Error, Result};
use crate::profile::{known_names, known_profiles};

#[derive(Default)]
pub(crate) struct Selection {
    /// Asked for by name, so every case is run on them or reported as skipped.
    pub named: Vec<Profile>,
    /// Used when none is named, by the cases that are not limited to other clients.
    pub defaults: Vec<Profile>,
    /// Part of a trial's name.
    pub filter: Option<String>,
    pub tag: Option<String>,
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

impl Selection {
    /// Refuses every invalid case and every missing client before anything starts.
    pub(crate) fn plan(
        mut self,
        entries: Vec<CaseEntry>,
        rerun: impl Fn(&CaseEntry, Option<&Profile>) -> String,
    ) -> Result<Vec<Trial>> {
        let filter = self.filter.take().unwrap_or_default();
        if let Some((_, client)) = filter.rsplit_once("::")
            && self.named.is_empty()
            && known_names().iter().any(|name| name == client)
        {
            self.named.push(Profile::load(client)?);
        }
        let mut seen = HashSet::new();
        self.named
            .retain(|profile| seen.insert(profile.reference().to_owned()));
        let mut clients: Vec<_> = self
            .named
            .iter()
            .chain(&self.defaults)
            .map(|it| it.name().to_owned())
            .collect();
        clients.extend(known_names().into_iter().chain([NO_CLIENT.into()]));
        let chosen = [&self.named[..], &self.defaults].concat();
        let is_built_in = entries.iter().all(|entry| entry.built_in.is_some());
        let mut lacks_client = false;
        let (mut trials, mut problems) = (Vec::new(), Vec::new());
        for entry in entries {
            if !clients
                .iter()
                .any(|client| trial_name(&entry.name, client).contains(&filter))
            {
                continue;
            }
            let planned = entry.load().and_then(|case| {
                case.check_names(&chosen)?;
                Ok((self.clients_for(&case, &entry)?, Arc::new(case)))
            });
            match planned {
                Ok((clients, _)) if clients.is_empty() => lacks_client = true,
                Ok((clients, case)) => trials.extend(clients.into_iter().map(|client| {
                    let rerun = rerun(&entry, client.as_ref());
                    Trial::new(&entry.name, Arc::clone(&case), client, rerun)
                })),
                Err(problem) => problems.push(problem.message().to_owned()),
            }
        }
        problems.extend(lacks_client.then(no_client_message));
        if !problems.is_empty() {
            return Err(Error::invalid(problems.join("\n\nerror: ")));
        }
        trials.retain(|trial| {
            trial.name.contains(&filter)
                && self.tag.as_ref().is_none_or(|tag| trial.case.has_tag(tag))
        });
        leave_out_other_kinds(&mut trials, is_built_in);
        if trials.is_empty() {
            let tag = self
                .tag
                .map(|tag| format!(" and has the tag `{tag}`"))
                .unwrap_or_default();
            return Err(Error::invalid(format!("no case matches `{filter}`{tag}")));
        }
        for client in trials
            .iter()
            .filter(|trial| trial.skip.is_none())
            .filter_map(|trial| trial.client.as_ref())
        {
            client.locate()?;
        }
        Ok(trials)
    }

    fn clients_for(&self, case: &Case, entry: &CaseEntry) -> Result<Vec<Option<Profile>>> {
        if case.has_command() {
            return Ok(vec![None]);
        }
        let mut clients = self.named.clone();
        if clients.is_empty() {
            clients.extend(
                self.defaults
                    .iter()
                    .filter(|profile| case.is_for(profile))
                    .cloned(),
            );
        }
        if clients.is_empty() {
            let load = |name| {
                Profile::load(name).map_err(|error| {
                    let hint = "name a profile of your own with `--client FILE`, or its folder with MCP_RIG_PROFILES";
                    error.during(entry.path.display()).with_line(hint)
                })
            };
            clients = case.clients().iter().map(load).collect::<Result<_>>()?;
        }
        if clients.is_empty() {
            // They are of the other kind, so the case is skipped and not refused.
            clients.clone_from(&self.defaults);
        }
        Ok(clients.into_iter().map(Some).collect())
    }
}

/// A gateway's case on a client, or the reverse, is dropped if the case runs on another target, or if
/// the built-in suite has others for this one. Otherwise it stays, to be reported as skipped.
fn leave_out_other_kinds(trials: &mut Vec<Trial>, is_built_in: bool) {
    let fits = |trial: &Trial| {
        trial
            .client
            .as_ref()
            .is_none_or(|it| trial.case.is_of_kind(it))
    };
    let key = |trial: &Trial| match &trial.client {
        Some(client) if is_built_in => client.name().to_owned(),
        _ => trial.case_name.clone(),
    };
    let served: HashSet<_> = trials.iter().filter(|it| fits(it)).map(key).collect();
    trials.retain(|trial| fits(trial) || !served.contains(&key(trial)));
}

fn no_client_message() -> String {
    let installed = known_profiles().iter().filter(|it| it.locate().is_ok());
    let found: Vec<_> = installed.map(Profile::name).collect();
    format!(
        "a portable case needs a client: add `--client NAME`, or set MCP_RIG_CLIENT\nfound: {}\nwith a profile: {}",
        if found.is_empty() {
            "none".into()
        } else {
            found.join(", ")
        },
        known_names().join(", "),
    )
}
