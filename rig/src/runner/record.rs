//! One trial's result as data: what a matrix is made of, also across machines.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::trial::{NO_CLIENT, Trial, Verdict};
use crate::Profile;
use crate::case::Kind;
use crate::error::{Error, ErrorKind, OrSetup, Result};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Record {
    pub case: String,
    pub client: String,
    pub version: Option<String>,
    pub description: Option<String>,
    pub kind: Option<Kind>,
    pub spec: Option<String>,
    #[serde(default)]
    pub gateway: bool,
    #[serde(flatten)]
    pub cell: Cell,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(crate) struct Cell {
    pub result: Mark,
    /// Where it failed: `launch`, `step N`, `model` or `end`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    Passes,
    Fails,
    NotSupported,
    /// A disputed case, whose steps all held.
    RecordedYes,
    RecordedNo,
    NotRun,
}

impl Record {
    pub(crate) fn new(trial: &Trial, verdict: &Verdict) -> Self {
        let skip = trial.skip.as_ref().map(ToString::to_string);
        let (result, at, reason) = match verdict {
            Verdict::ListIsStale { actual, .. } => return Self::new(trial, actual),
            Verdict::Passed => (Mark::Passes, None, None),
            Verdict::Skipped(reason) if reason.is_about_the_client() => {
                (Mark::NotSupported, None, skip.as_ref())
            }
            Verdict::Skipped(_) => (Mark::NotRun, None, skip.as_ref()),
            Verdict::KnownFailure(stage, reason) => (Mark::Fails, Some(stage), Some(reason)),
            Verdict::Recorded(None) => (Mark::RecordedYes, None, None),
            Verdict::Recorded(Some((stage, cause))) => (Mark::RecordedNo, Some(stage), Some(cause)),
            Verdict::Failed(it) if it.kind == ErrorKind::Failed => {
                (Mark::Fails, Some(&it.stage), Some(&it.cause))
            }
            Verdict::Failed(it) => (Mark::NotRun, None, Some(&it.cause)),
        };
        Self {
            case: trial.case_name.clone(),
            client: trial
                .client
                .as_ref()
                .map_or(NO_CLIENT, Profile::name)
                .into(),
            version: trial
                .client
                .as_ref()
                .and_then(Profile::version)
                .map(Into::into),
            description: trial.case.description().map(Into::into),
            kind: trial.case.kind(),
            spec: trial.case.spec().map(Into::into),
            gateway: trial.case.is_for_gateway(),
            cell: Cell {
                result,
                at: at.map(ToString::to_string),
                reason: reason.cloned(),
            },
        }
    }

    /// Into a file of its own, since the processes of a test run share the folder.
    pub(crate) fn save(&self, folder: &Path) -> Result {
        let save = || {
            std::fs::create_dir_all(folder)?;
            let file = tempfile::Builder::new()
                .prefix("result-")
                .suffix(".json")
                .tempfile_in(folder)?;
            serde_json::to_writer(&file, self)?;
            std::io::Result::Ok(file.keep()?)
        };
        save()
            .map(drop)
            .or_setup(format_args!("save a result in {}", folder.display()))
    }

    pub(crate) fn load_all(folder: &Path) -> Result<Vec<Self>> {
        let unreadable = |path: &Path, cause: &dyn std::fmt::Display| {
            Error::invalid(format!("could not read {}: {cause}", path.display()))
        };
        let mut records = Vec::new();
        for entry in folder
            .read_dir()
            .map_err(|cause| unreadable(folder, &cause))?
        {
            let path = entry.map_err(|cause| unreadable(folder, &cause))?.path();
            if path.extension().is_some_and(|ending| ending == "json") {
                let bytes = std::fs::read(&path).map_err(|cause| unreadable(&path, &cause))?;
                records.push(
                    serde_json::from_slice(&bytes).map_err(|cause| unreadable(&path, &cause))?,
                );
            }
        }
        if records.is_empty() {
            return Err(Error::invalid(format!(
                "there are no results in {}",
                folder.display()
            )));
        }
        Ok(records)
    }
}
