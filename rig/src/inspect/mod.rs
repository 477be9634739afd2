//! `mcp-rig inspect`: what each client does to a server. `docs/inspect.md` is the reference.
//!
//! All of it is read from the journal: what the server sent each client, and what that client sent the model.

mod alone;
mod baseline;
mod call;
mod config;
mod offers;
mod report;
mod schema;
mod show;
mod target;
mod text;
mod validity;
mod visit;
mod wire;

use std::path::PathBuf;
use std::time::Duration;

use indexmap::IndexSet;
use serde_json::Value;

use self::alone::Alone;
pub(crate) use self::baseline::Baseline;
use self::report::{FORMAT, GENERATOR, Report, Server, default_model_label};
use self::show::Digest;
pub(crate) use self::show::Files;
pub(crate) use self::target::Target;
use self::visit::Visit;
use crate::error::{Error, ErrorKind, Result};
use crate::runner::{Mode, Progress, run_all, runtime, say};
use crate::test_rig::fitted;
use crate::{IsolationPolicy, Profile};

/// What the clients call a server that was given no name.
pub(crate) const USUAL_NAME: &str = "server";

pub(crate) struct Inspection {
    pub target: Target,
    pub clients: Vec<Profile>,
    /// Whether the user named the clients.
    pub is_chosen: bool,
    pub calls: Vec<(String, Value)>,
    pub mode: Option<Mode>,
    pub wait: Duration,
    pub jobs: usize,
    pub isolation: IsolationPolicy,
    pub out: PathBuf,
    pub keeps: bool,
    pub baseline: Option<Baseline>,
}

/// One client with one model.
struct Launch {
    client: String,
    label: String,
    profile: Profile,
}

impl Inspection {
    /// Returns the exit code.
    pub(crate) fn run(&self, files: &Files) -> Result<u8> {
        let (secrets, launches) = (self.target.secrets(), self.launches());
        let progress = Progress::new(Some(launches.len() + 1));
        let running = progress.running("the server alone");
        let alone = runtime()?.block_on(alone::examine(self));
        let alone =
            alone.map_err(|error| Error::new(error.kind(), secrets.mask(error.message())))?;
        drop(running);
        progress.advance(String::new());
        let mut visits = Vec::new();
        let visit = |index| {
            let launch: &Launch = launches.get(index)?;
            let _running = progress.running(&launch.label);
            Some((index, Visit::of(&launch.profile, self, &alone)))
        };
        run_all(self.jobs, visit, |visit| {
            visits.push(visit);
            progress.advance(String::new());
        });
        drop(progress);
        visits.sort_by_key(|(index, _)| *index);
        let visits: Vec<_> = launches
            .iter()
            .zip(visits.into_iter().map(|(_, it)| it))
            .collect();
        let mut footer = IndexSet::new();
        footer.extend(visits.iter().filter_map(|(_, it)| {
            Some(format!("recording: {}", it.recording.as_ref()?.display()))
        }));
        footer.extend(visits.iter().filter_map(|(_, it)| {
            Some(format!(
                "isolation of the clients: {}",
                it.isolation.as_ref()?
            ))
        }));

        let (report, is_whole) = self.report(alone, visits);
        let report = report.masked(&secrets);
        let worse = self.baseline.as_ref().map(|it| it.worse(&report));
        let has_failed = worse.as_ref().map_or_else(
            || report.findings.iter().any(|it| it.kind.makes_unusable()),
            |it| !it.is_empty(),
        );
        let digest = Digest::of(&report, worse, is_whole);
        digest.print();
        footer.iter().for_each(say);
        files.write(&digest)?;
        Ok(match (has_failed, is_whole) {
            (true, _) => ErrorKind::Failed.exit_code(),
            (false, false) => ErrorKind::Setup.exit_code(),
            (false, true) => 0,
        })
    }

    fn is_headless(&self, profile: &Profile) -> bool {
        (self.mode).map_or(profile.is_inspected_headless(), |it| it == Mode::Headless)
    }

    fn launches(&self) -> Vec<Launch> {
        let of_each = self.clients.iter().flat_map(|profile| {
            let profile = fitted(profile.clone(), Some(self.isolation));
            let client = profile.name().to_owned();
            let default = profile
                .with_default_model()
                .map(|it| (default_model_label(&client), it));
            let both = std::iter::once((client.clone(), profile)).chain(default);
            both.map(move |(label, profile)| Launch {
                client: client.clone(),
                label,
                profile,
            })
        });
        of_each.collect()
    }

    /// With whether every client that should be checked was.
    fn report(&self, alone: Alone, visits: Vec<(&Launch, Visit)>) -> (Report, bool) {
        let listed = visits.iter().flat_map(|(_, it)| it.column.tools.keys());
        let tools: IndexSet<_> = alone.tools.keys().chain(listed).cloned().collect();
        let mut report = Report {
            generator: GENERATOR.into(),
            format: FORMAT,
            server: Server {
                name: alone.info["name"]
                    .as_str()
                    .unwrap_or(&self.target.name)
                    .into(),
                version: alone.info["version"].as_str().map(Into::into),
                tools: tools.into_iter().collect(),
                called: self.calls.iter().map(|(tool, _)| tool.clone()).collect(),
            },
            clients: Default::default(),
            findings: alone.findings,
            not_checked: alone.not_checked,
        };
        let mut is_whole = !visits.is_empty();
        report.not_checked.extend(
            (!is_whole).then(|| {
                "any client: none is installed; `mcp-rig install codex` installs one".into()
            }),
        );
        for (launch, mut visit) in visits {
            is_whole &= !visit.column.unchecked && !visit.is_partial;
            visit
                .findings
                .iter_mut()
                .for_each(|it| it.client = Some(launch.label.clone()));
            report.findings.extend(visit.findings);
            report.not_checked.extend(
                visit
                    .not_checked
                    .iter()
                    .map(|it| format!("on {}, {it}", launch.label)),
            );
            match report.clients.get_mut(&launch.client) {
                Some(usual) => usual.default_model = Some(visit.column.into()),
                None => _ = report.clients.insert(launch.client.clone(), visit.column),
            }
        }
        report.findings.sort_by_key(|it| (it.kind, it.cost));
        if let Some(baseline) = &self.baseline {
            for client in baseline
                .clients()
                .filter(|it| !report.clients.contains_key(*it))
            {
                is_whole &= self.is_chosen;
                report.not_checked.push(format!(
                    "{client}, which is in the baseline and did not run"
                ));
            }
            let gone = baseline
                .tools()
                .iter()
                .filter(|it| !report.server.tools.contains(it));
            report.not_checked.extend(
                gone.map(|it| format!("{it}, which is in the baseline and is no longer listed")),
            );
        }
        report.not_checked.extend(
            self.calls
                .is_empty()
                .then(|| "arguments and results: `--call TOOL=JSON` calls a tool".into()),
        );
        report.not_checked.push("prompts, resources and other models; providers' rules come from public reports, and no provider was asked".into());
        (report, is_whole)
    }
}
