//! One trial's result as data: what a matrix is made of, also across machines.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Mode, Outcome, Trial, Verdict};
use crate::Profile;
use crate::case::{Kind, Level, Levels, Section, Skip, Stage};
use crate::error::{Error, OrSetup, Reason, Result};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Record {
    pub case: String,
    pub file: Option<String>,
    pub client: String,
    #[serde(default)]
    pub mode: Mode,
    pub version: Option<String>,
    pub description: Option<String>,
    pub kind: Option<Kind>,
    pub spec: Option<String>,
    pub levels: Option<Levels>,
    #[serde(default)]
    pub over_http: bool,
    #[serde(default)]
    pub gateway: bool,
    other_kind: Option<bool>,
    #[serde(flatten)]
    pub cell: Cell,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Cell {
    pub result: Verdict,
    /// Where it failed: `launch`, `step N`, `model` or `end`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// That step's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The client fails only now and then, for that reason, so another run may differ.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaky: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lacking: Option<Lack>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    /// The case's, in that revision. The matrix fills it in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// The rules that the fixtures saw broken, under a strict protocol.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub violations: Vec<String>,
    /// Whether it failed for nothing but those.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub steps_held: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<String>,
    /// The command that runs it again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
}

/// Which of them lacks what a case needs.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Lack {
    Client,
    Profile,
}

impl Record {
    pub(crate) fn new(trial: &Trial, outcome: &Outcome) -> Self {
        let (result, stage) = match outcome.observed {
            Verdict::Invalid | Verdict::CouldNotRun => (Verdict::Skipped, None),
            verdict => (verdict, outcome.stage()),
        };
        let failure = outcome
            .failure
            .as_ref()
            .filter(|_| result == Verdict::Failed);
        let conduct = &outcome.conduct;
        let is_file = trial.entry.built_in.is_none();
        Self {
            case: trial.entry.name.clone(),
            file: is_file.then(|| trial.entry.id()),
            client: trial.client_name().into(),
            mode: trial.mode,
            version: trial
                .client
                .as_ref()
                .and_then(Profile::running_version)
                .map(Into::into),
            description: trial.case.description().map(Into::into),
            kind: trial.case.kind(),
            spec: trial.case.spec().map(Into::into),
            levels: trial.case.levels().cloned(),
            over_http: trial.case.uses_http(),
            gateway: trial.case.is_for_gateway(),
            other_kind: Some(matches!(
                outcome.skip,
                Some(Skip::ForGateways | Skip::ForClients)
            )),
            cell: Cell {
                result,
                at: stage.map(|stage| stage.to_string()),
                label: match stage {
                    Some(Stage::Step(index)) => trial.case.label(index).map(Into::into),
                    _ => None,
                },
                reason: outcome.observed_reason().or(outcome.flaky.clone()),
                flaky: outcome.flaky.is_some(),
                lacking: match outcome.skip {
                    Some(Skip::Unsupported { .. }) => Some(Lack::Client),
                    Some(Skip::Undescribed { .. }) => Some(Lack::Profile),
                    _ => None,
                },
                revision: conduct.revision.map(|it| it.to_string()),
                level: None,
                violations: conduct.violations.iter().cloned().collect(),
                steps_held: failure.is_some_and(|it| it.reason == Reason::Violation),
                evidence: failure
                    .map(|_| conduct.evidence.clone())
                    .unwrap_or_default(),
                repeat: failure.map(|_| trial.rerun.clone()),
            },
        }
    }

    /// The revision that its `spec` names.
    pub(super) fn cited(&self) -> Option<&str> {
        Some(Section::parse(self.spec.as_deref()?)?.revision)
    }

    /// Whether it is of a gateway's case on a client, or the reverse.
    pub(super) fn is_of_other_kind(&self) -> bool {
        // Release 0.1.0 stored that only in these words.
        const REASONS: [&str; 2] = [
            "the case is for gateways, and this is a client",
            "the case is for clients, and this is a gateway",
        ];
        let reason = self.cell.reason.as_deref().unwrap_or_default();
        self.other_kind.unwrap_or_else(|| REASONS.contains(&reason))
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
