//! The failures of the last run, for `--failed`.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Outcome, Trial};
use crate::error::{Error, OrSetup, Result};

/// Without `.json`, since `--results` may name the same folder.
const FILE: &str = ".last-failures";

/// `T` is what the command line said of the cases and the clients.
#[derive(Deserialize, Serialize)]
pub(crate) struct LastRun<T> {
    /// The current folder, which the paths in `request` are from.
    pub folder: PathBuf,
    pub request: T,
    /// The ids of the trials.
    pub failed: Vec<String>,
}

impl<T: DeserializeOwned + Serialize> LastRun<T> {
    /// A run without a failure leaves nothing in `out`.
    pub(crate) fn save(out: &Path, request: T, trials: &[Trial], outcomes: &[Outcome]) -> Result {
        let results = trials.iter().zip(outcomes);
        let failed = results.filter(|(_, outcome)| outcome.verdict.is_problem());
        let failed: Vec<_> = failed.map(|(trial, _)| trial.id()).collect();
        let path = out.join(FILE);
        let save = || {
            if failed.is_empty() {
                return if path.exists() {
                    std::fs::remove_file(&path)
                } else {
                    Ok(())
                };
            }
            std::fs::create_dir_all(out)?;
            let (folder, draft) = (
                std::env::current_dir()?,
                tempfile::NamedTempFile::new_in(out)?,
            );
            serde_json::to_writer(
                &draft,
                &Self {
                    folder,
                    request,
                    failed,
                },
            )?;
            draft.persist(&path)?;
            Ok(())
        };
        save().or_setup(format_args!("note the failures in {}", path.display()))
    }

    pub(crate) fn load(out: &Path) -> Result<Self> {
        let path = out.join(FILE);
        if !path.exists() {
            return Err(Error::invalid(format!(
                "`--failed` has nothing to run: the last run had no failures, or there was no run with its output in {}",
                out.display()
            )));
        }
        let read = std::fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
        read.map_err(|cause| Error::invalid(format!("could not read {}: {cause}", path.display())))
    }
}
