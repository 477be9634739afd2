//! `mcp-rig run`, `deflake` and `check`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::options::{Options, Plan};
use crate::error::Result;
use crate::runner;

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
    #[arg(
        long,
        value_name = "N",
        default_value = "20",
        conflicts_with = "update_known_failures"
    )]
    runs: NonZeroUsize,
}

#[derive(Args)]
pub(super) struct Check {
    /// Run only the cases whose name has this in it
    filter: Option<String>,
    #[command(flatten)]
    options: Options,
}

impl Run {
    pub(super) fn execute(self) -> Result<u8> {
        Ok(self.options.run(self.plan()?)?.0)
    }

    fn plan(&self) -> Result<Plan> {
        self.options.plan(
            self.options.selection(self.filter.as_deref())?,
            runner::discover(&self.paths)?,
        )
    }
}

impl Deflake {
    pub(super) fn execute(self) -> Result<u8> {
        let plan = self.run.plan()?;
        Ok(runner::deflake(
            &plan.trials,
            self.runs.get(),
            plan.jobs,
            &plan.options,
        ))
    }
}

impl Check {
    pub(super) fn execute(self) -> Result<u8> {
        let plan = self.options.plan(
            self.options.selection(self.filter.as_deref())?,
            runner::built_in_suite(),
        )?;
        let (code, records) = self.options.run(plan)?;
        runner::list_failures(&records);
        Ok(code)
    }
}
