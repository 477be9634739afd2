//! `mcp-rig matrix`.

use std::path::PathBuf;

use clap::Args;

use super::options::Options;
use crate::error::Result;
use crate::profile::known_profiles;
use crate::runner::{self, GENERATOR, Record, ReportFile};

#[derive(Args)]
pub(super) struct Matrix {
    /// Run only the cases whose name has this in it
    filter: Option<String>,
    /// Where to write the Markdown [default: matrix.md in the --out folder]
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Where to write the JSON [default: matrix.json in the --out folder]
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Run nothing, and join the results that earlier runs saved in these folders
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["filter", "clients", "junit", "html"])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Matrix {
    pub(super) fn execute(self) -> Result<u8> {
        let place = |given: &Option<PathBuf>, name| {
            let path = given.clone().unwrap_or_else(|| self.options.out.join(name));
            ReportFile::prepare(&path, GENERATOR)
        };
        let files = [
            place(&self.markdown, "matrix.md")?,
            place(&self.json, "matrix.json")?,
        ];
        let (code, records) = if self.merge.is_empty() {
            self.run()?
        } else {
            (
                0,
                self.merge
                    .iter()
                    .map(|folder| Record::load_all(folder))
                    .collect::<Result<Vec<_>>>()?
                    .concat(),
            )
        };
        let matrix = runner::Matrix::new(records)?;
        for (file, text) in files.iter().zip([matrix.markdown(), matrix.json()]) {
            file.write(&text)?;
            runner::say(format!("matrix: {}", file.path().display()));
        }
        Ok(code)
    }

    fn run(&self) -> Result<(u8, Vec<Record>)> {
        let mut selection = self.options.selection(self.filter.as_deref())?;
        selection.named.append(&mut selection.defaults);
        if selection.named.is_empty() {
            selection.named = known_profiles().to_vec();
            selection.named.retain(|profile| profile.locate().is_ok());
        }
        for client in &mut selection.named {
            *client = runner::with_installed_version(client, self.options.isolation()?)?;
        }
        self.options
            .run(self.options.plan(selection, runner::built_in_suite())?)
    }
}
