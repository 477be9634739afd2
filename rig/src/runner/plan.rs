//! Which case runs on which client.

use std::collections::HashSet;
use std::sync::Arc;

use super::trial::{NO_CLIENT, trial_name};
use super::{Candidate, CaseEntry, Jobs, Mode, Role, RunOptions, Summary, Trial, chosen_for};
use crate::case::Case;
use crate::error::{Error, Result};
use crate::profile::{known_names, known_profiles};
use crate::test_rig::fitted;
use crate::{IsolationPolicy, Profile};

/// All that a command will run.
pub(crate) struct Plan {
    pub trials: Vec<Trial>,
    pub options: RunOptions,
    pub jobs: Jobs,
    /// As it stands before the first trial.
    pub summary: Summary,
}

/// Parts of names. A name matches if it has any of them, or if there are none.
#[derive(Default)]
pub(crate) struct Filters(pub Vec<String>);

impl Filters {
    pub(crate) fn matches(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|part| name.contains(part))
    }
}

#[derive(Default)]
pub(crate) struct Selection {
    pub clients: Vec<Candidate>,
    pub mode: Mode,
    pub filters: Filters,
    pub tag: Option<String>,
    /// The ids of the only trials that are wanted.
    pub failed: Option<Vec<String>>,
    /// For asking a client for its version.
    pub isolation: Option<IsolationPolicy>,
}

impl Selection {
    /// Refuses every invalid case and every missing client before anything starts.
    pub(crate) fn trials(
        mut self,
        entries: &[CaseEntry],
        rerun: impl Fn(&CaseEntry, Option<&Profile>) -> String,
    ) -> Result<Vec<Trial>> {
        self.name_clients_in_filters()?;
        let mut seen = HashSet::new();
        self.clients
            .retain(|it| seen.insert((it.role == Role::Named, it.profile.reference().to_owned())));
        for client in &mut self.clients {
            client.profile = fitted(client.profile.clone(), self.isolation);
        }
        let profiles: Vec<_> = self.clients.iter().map(|it| it.profile.clone()).collect();
        let mut names: Vec<_> = profiles.iter().map(|it| it.name().to_owned()).collect();
        names.extend(known_names().into_iter().chain([NO_CLIENT.into()]));
        let may_match = |entry: &&CaseEntry| {
            let mut trials = names.iter().map(|client| trial_name(&entry.name, client));
            trials.any(|name| self.filters.matches(&name))
        };
        let mut lacks_client = false;
        let (mut trials, mut problems) = (Vec::new(), Vec::new());
        for entry in entries.iter().filter(may_match) {
            let planned = (entry.load_for(&profiles))
                .and_then(|case| Ok((self.clients_for(&case, entry)?, case)));
            match planned {
                Ok((clients, _)) if clients.is_empty() => lacks_client = true,
                Ok((clients, case)) => trials.extend(clients.into_iter().map(|client| {
                    let rerun = rerun(entry, client.as_ref());
                    Trial::new(entry, Arc::clone(&case), client, self.mode, rerun)
                })),
                Err(problem) => problems.push(problem.message().to_owned()),
            }
        }
        problems.extend(lacks_client.then(no_client_message));
        if !problems.is_empty() {
            return Err(Error::invalid(problems.join("\n\nerror: ")));
        }
        trials.retain(|trial| {
            self.filters.matches(&trial.name)
                && self.tag.as_ref().is_none_or(|tag| trial.case.has_tag(tag))
                && self
                    .failed
                    .as_ref()
                    .is_none_or(|ids| ids.contains(&trial.id()))
        });
        leave_out_other_kinds(&mut trials, entries.iter().all(|it| it.built_in.is_some()));
        if trials.is_empty() {
            return Err(Error::invalid(self.no_match_message()));
        }
        let running = trials.iter().filter(|trial| trial.skip.is_none());
        for client in running.filter_map(|trial| trial.client.as_ref()) {
            client.locate()?;
        }
        Ok(trials)
    }

    /// A whole trial's name is enough to run it.
    fn name_clients_in_filters(&mut self) -> Result {
        if self.clients.iter().any(|it| it.role == Role::Named) {
            return Ok(());
        }
        let endings = self.filters.0.iter().filter_map(|it| it.rsplit_once("::"));
        let is_known = |name: &str| {
            let plain = name.split_once('@').map_or(name, |(plain, _)| plain);
            known_names().iter().any(|it| it == name || it == plain)
        };
        for (_, name) in endings.filter(|(_, name)| is_known(name)) {
            // One that is there already may have its program from `--bin`.
            let present = self.clients.iter().find(|it| it.profile.name() == name);
            let profile =
                present.map_or_else(|| Profile::load(name), |it| Ok(it.profile.clone()))?;
            self.clients.push(Candidate {
                profile,
                role: Role::Named,
            });
        }
        Ok(())
    }

    fn no_match_message(&self) -> String {
        let filters = &self.filters.0;
        let conditions = [
            (!filters.is_empty()).then(|| format!("has `{}` in its name", filters.join("` or `"))),
            self.tag.as_ref().map(|tag| format!("has the tag `{tag}`")),
            self.failed
                .as_ref()
                .map(|_| "failed in the last run, which was of other cases or clients".into()),
        ];
        let conditions: Vec<_> = conditions.into_iter().flatten().collect();
        format!("no case matches: none {}", conditions.join(" and "))
    }

    fn clients_for(&self, case: &Case, entry: &CaseEntry) -> Result<Vec<Option<Profile>>> {
        if case.has_command() {
            return Ok(vec![None]);
        }
        let mut clients: Vec<_> = chosen_for(case, &self.clients)
            .into_iter()
            .cloned()
            .collect();
        if clients.is_empty() {
            let load = |name| {
                Profile::load(name).map(|it| fitted(it, self.isolation)).map_err(|error| {
                    let hint = "name a profile of your own with `--client FILE`, or its folder with MCP_RIG_PROFILES";
                    error.during(entry.path.display()).with_line(hint)
                })
            };
            clients = case.clients().iter().map(load).collect::<Result<_>>()?;
        }
        if clients.is_empty() {
            // They are of the other kind, so the case is skipped and not refused.
            clients.extend(self.clients.iter().map(|it| it.profile.clone()));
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
        _ => trial.entry.name.clone(),
    };
    let served: HashSet<_> = trials.iter().filter(|it| fits(it)).map(key).collect();
    trials.retain(|trial| fits(trial) || !served.contains(&key(trial)));
}

fn no_client_message() -> String {
    let installed = known_profiles().iter().filter(|it| it.locate().is_ok());
    let found: Vec<_> = installed.map(Profile::name).collect();
    format!(
        "a portable case needs a client: add `--client NAME`, or set MCP_RIG_CLIENT\nfound: {}\nwith a profile: {}\nget one with: mcp-rig install NAME",
        if found.is_empty() {
            "none".into()
        } else {
            found.join(", ")
        },
        known_names().join(", "),
    )
}
