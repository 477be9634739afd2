//! `mcp-rig run` and `mcp-rig deflake`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::error::{Error, Result};
use crate::runner::{self, CaseEntry, KnownFailures, RunOptions, Selection, Trial};
use crate::shell::quote;
use crate::{IsolationPolicy, Profile};

#[derive(Args)]
pub(super) struct Run {
    /// Case files, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Run only the trials whose name, folder::case::client, has this in it
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub(super) struct Deflake {
    #[command(flatten)]
    run: Run,
    /// How often to run each trial
    #[arg(long, value_name = "N", default_value = "20")]
    runs: NonZeroUsize,
}

#[derive(Args)]
pub(super) struct Options {
    /// A profile's name or file; repeat it for more clients [default: MCP_RIG_CLIENT, or the case's `clients`]
    #[arg(long = "client", value_name = "NAME|FILE")]
    clients: Vec<PathBuf>,
    /// The client's executable, instead of the one that its profile finds
    #[arg(long, value_name = "PATH")]
    bin: Option<PathBuf>,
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
    out: PathBuf,
    /// Keep passing runs too
    #[arg(long)]
    keep: bool,
    /// Refuse to run without a loopback-only network and a process tree of its own for each case
    #[arg(long)]
    require_isolation: bool,
    /// A folder with CLIENT.yaml files that list the cases expected to fail
    #[arg(long, value_name = "DIR")]
    known_failures: Option<PathBuf>,
}

impl Run {
    pub(super) fn execute(self) -> Result<u8> {
        let (trials, options) = self.prepare()?;
        Ok(runner::run_and_report(
            &trials,
            self.options.jobs(),
            &options,
        ))
    }

    fn prepare(&self) -> Result<(Vec<Trial>, RunOptions)> {
        let selection = self.options.selection(self.filter.clone())?;
        let rerun = |entry: &CaseEntry, client: Option<&Profile>| {
            format!(
                "mcp-rig run {}{}",
                quote(&entry.path.to_string_lossy()),
                self.options.flags_for(client)
            )
        };
        let trials = selection.plan(runner::discover(&self.paths)?, rerun)?;
        let options = self.options.for_trials(&trials)?;
        Ok((trials, options))
    }
}

impl Deflake {
    pub(super) fn execute(self) -> Result<u8> {
        let (trials, options) = self.run.prepare()?;
        Ok(runner::deflake(
            &trials,
            self.runs.get(),
            self.run.options.jobs(),
            &options,
        ))
    }
}

impl Options {
    fn jobs(&self) -> usize {
        self.jobs
            .or(std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }

    fn selection(&self, filter: Option<String>) -> Result<Selection> {
        let mut selection = Selection {
            filter,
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
                // With `./`, a bare file name is not looked for on PATH.
                (Some(client), None) => {
                    *client = client.clone().with_program(if bin.is_file() {
                        PathBuf::from(".").join(bin)
                    } else {
                        bin.clone()
                    })
                }
                _ => return Err(Error::invalid("`--bin` needs exactly one `--client`")),
            }
        }
        Ok(selection)
    }

    fn for_trials(&self, trials: &[Trial]) -> Result<RunOptions> {
        let clients = trials.iter().filter_map(|trial| trial.client.as_ref());
        let known = self
            .known_failures
            .as_deref()
            .map(|folder| KnownFailures::load(folder, clients));
        Ok(RunOptions {
            out: self.out.clone(),
            keep_passed: self.keep,
            isolation: Some(if self.require_isolation {
                IsolationPolicy::Require
            } else {
                IsolationPolicy::from_env()?
            }),
            known: known.transpose()?.unwrap_or_default(),
        })
    }

    /// The flags that choose this client again.
    fn flags_for(&self, client: Option<&Profile>) -> String {
        let flag = |name: &str, value: &std::path::Path| {
            format!(" --{name} {}", quote(&value.to_string_lossy()))
        };
        let bin = self
            .bin
            .as_ref()
            .map(|bin| flag("bin", bin))
            .unwrap_or_default();
        client
            .map(|client| flag("client", client.reference()) + &bin)
            .unwrap_or_default()
    }
}
