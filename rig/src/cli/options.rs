//! The options that every command which runs cases shares.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::error::{Error, Result};
use crate::runner::{
    self, CaseEntry, KnownFailures, Record, Reports, RunOptions, Selection, Trial,
};
use crate::shell::quote;
use crate::{IsolationPolicy, Profile};

#[derive(Args)]
pub(super) struct Options {
    /// A profile's name or file; repeat it for more clients [default: MCP_RIG_CLIENT, or the case's `clients`]
    #[arg(long = "client", value_name = "NAME|FILE")]
    pub clients: Vec<PathBuf>,
    /// The client's executable, instead of the one that its profile finds
    #[arg(long, value_name = "PATH")]
    bin: Option<PathBuf>,
    /// Run only the cases that have this among their `tags`
    #[arg(long)]
    tag: Option<String>,
    /// How many cases to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Where failing runs are kept
    #[arg(
        long,
        value_name = "DIR",
        env = "MCP_RIG_OUT",
        default_value = "mcp-rig-out"
    )]
    pub out: PathBuf,
    /// Keep passing runs too, with their asciicasts
    #[arg(long)]
    keep: bool,
    /// Write a page with the matrix, and a replay and a timeline of each run
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the screens of `expect_snapshot` steps to their files, for review
    #[arg(long)]
    update_snapshots: bool,
    /// Save each result in this folder, for `mcp-rig matrix --merge`
    #[arg(long, value_name = "DIR", env = "MCP_RIG_RESULTS")]
    results: Option<PathBuf>,
    /// Refuse to run without a loopback-only network and a process tree of its own for each case
    #[arg(long)]
    require_isolation: bool,
    /// A folder with CLIENT.yaml files that list the cases expected to fail
    #[arg(long, value_name = "DIR")]
    known_failures: Option<PathBuf>,
    /// Bring those files up to date with this run, for review
    #[arg(long, requires = "known_failures")]
    update_known_failures: bool,
}

pub(super) struct Plan {
    pub trials: Vec<Trial>,
    pub options: RunOptions,
    pub jobs: usize,
}

/// What `--require-isolation` makes of the environment's policy.
pub(super) fn isolation(is_required: bool) -> Result<IsolationPolicy> {
    match is_required {
        true => Ok(IsolationPolicy::Require),
        false => IsolationPolicy::from_env(),
    }
}

/// The client with the executable that `--bin` names.
pub(super) fn with_bin(client: Profile, bin: Option<&PathBuf>) -> Profile {
    match bin {
        // With `./`, a bare file name is not looked for on PATH.
        Some(bin) if bin.is_file() => client.with_program(Path::new(".").join(bin)),
        Some(bin) => client.with_program(bin),
        None => client,
    }
}

impl Options {
    pub(super) fn selection(&self, filter: Option<&str>) -> Result<Selection> {
        let mut selection = Selection {
            filter: filter.map(Into::into),
            tag: self.tag.clone(),
            ..Selection::default()
        };
        selection.named = self
            .clients
            .iter()
            .map(Profile::load)
            .collect::<Result<_>>()?;
        if selection.named.is_empty() {
            selection.defaults = runner::named_in_env()
                .iter()
                .map(Profile::load)
                .collect::<Result<_>>()?;
        }
        if let Some(bin) = &self.bin {
            let mut chosen = selection.named.iter_mut().chain(&mut selection.defaults);
            match (chosen.next(), chosen.next()) {
                (Some(client), None) => *client = with_bin(client.clone(), Some(bin)),
                _ => return Err(Error::invalid("`--bin` needs exactly one `--client`")),
            }
        }
        Ok(selection)
    }

    pub(super) fn isolation(&self) -> Result<IsolationPolicy> {
        isolation(self.require_isolation)
    }

    pub(super) fn plan(&self, selection: Selection, entries: Vec<CaseEntry>) -> Result<Plan> {
        let trials = selection.plan(entries, |entry, client| self.rerun_command(entry, client))?;
        if let Some(folder) = self
            .known_failures
            .as_ref()
            .filter(|_| self.update_known_failures)
        {
            let _ = std::fs::create_dir_all(folder);
        }
        let clients = trials.iter().filter_map(|trial| trial.client.as_ref());
        let known = self
            .known_failures
            .as_deref()
            .map(|folder| KnownFailures::load(folder, clients));
        let known = known.transpose()?.unwrap_or_default();
        if !self.update_known_failures {
            known.check_versions()?;
        }
        let options = RunOptions {
            out: self.out.clone(),
            keep_passed: self.keep,
            update_snapshots: self.update_snapshots,
            results: self.results.clone(),
            isolation: Some(self.isolation()?),
            known,
        };
        let jobs = self
            .jobs
            .or(std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get);
        Ok(Plan {
            trials,
            options,
            jobs,
        })
    }

    /// Runs each trial once. Returns the exit code and the results.
    pub(super) fn run(&self, plan: Plan) -> Result<(u8, Vec<Record>)> {
        self.run_with_json(plan, None)
    }

    /// `--json` is not among the options, since it means something else to `deflake` and `matrix`.
    pub(super) fn run_with_json(
        &self,
        plan: Plan,
        json: Option<&Path>,
    ) -> Result<(u8, Vec<Record>)> {
        let reports = Reports::prepare(self.junit.as_deref(), json, self.html.as_deref())?;
        let (code, records) =
            runner::run_and_report(&plan.trials, plan.jobs, &plan.options, &reports);
        if self.update_known_failures {
            plan.options.known.update(&records)?;
        }
        Ok((code?, records))
    }

    fn rerun_command(&self, entry: &CaseEntry, client: Option<&Profile>) -> String {
        let flag =
            |name: &str, value: &Path| format!(" --{name} {}", quote(&value.to_string_lossy()));
        let bin = self
            .bin
            .as_ref()
            .map(|bin| flag("bin", bin))
            .unwrap_or_default();
        let flags = client
            .map(|client| flag("client", client.reference()) + &bin)
            .unwrap_or_default()
            + if self.require_isolation {
                " --require-isolation"
            } else {
                ""
            };
        match entry.built_in {
            Some(_) => format!(
                "mcp-rig check {}{flags}",
                quote(&format!("{}::", entry.name))
            ),
            None => format!(
                "mcp-rig run {}{flags}",
                quote(&entry.path.to_string_lossy())
            ),
        }
    }
}
