//! Whether anything is worse than in an earlier inspection.

use std::collections::HashMap;
use std::path::Path;

use super::report::{FORMAT, Finding, GENERATOR, Kind, Part, Report};
use crate::error::{Error, OrSetup, Result};

pub(crate) struct Baseline(Report);

impl Baseline {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let text = std::fs::read_to_string(path).or_setup(format_args!("read {name}"));
        let text = text.map_err(|error| {
            Error::invalid(format!(
                "{}; `--json FILE` writes a baseline",
                error.message()
            ))
        })?;
        match serde_json::from_str::<Report>(text.trim_start_matches('\u{feff}')) {
            Ok(report) if report.generator == GENERATOR && report.format <= FORMAT => {
                Ok(Self(report))
            }
            Ok(_) => Err(Error::invalid(format!(
                "{name} is from a newer mcp-rig, or from another command"
            ))),
            Err(cause) => Err(Error::invalid(format!(
                "{name}:{}: it is not what `mcp-rig inspect --json` writes: {cause}",
                cause.line()
            ))),
        }
    }

    /// The findings that do harm, and that the baseline does not have as bad or worse.
    pub(super) fn worse<'a>(&self, report: &'a Report) -> Vec<&'a Finding> {
        let mut known = HashMap::<_, Vec<_>>::new();
        for finding in &self.0.findings {
            known
                .entry((&finding.client, finding.tool.as_deref()))
                .or_default()
                .push(finding);
        }
        let is_known = |new: &Finding| {
            let of = |tool| known.get(&(&new.client, tool)).into_iter().flatten();
            of(new.tool.as_deref())
                .chain(of(None))
                .any(|old| covers(old, new))
        };
        report
            .findings
            .iter()
            .filter(|it| !it.kind.is_harmless() && !is_known(it))
            .collect()
    }

    pub(super) fn clients(&self) -> impl Iterator<Item = &String> {
        self.0
            .clients
            .iter()
            .filter(|(_, it)| !it.unchecked)
            .map(|(name, _)| name)
    }

    pub(super) fn tools(&self) -> &[String] {
        &self.0.server.tools
    }
}

fn covers(old: &Finding, new: &Finding) -> bool {
    if old.client.is_some()
        && old.part == Part::Whole
        && [Kind::Missing, Kind::Broken].contains(&old.kind)
        && !new.kind.makes_unusable()
    {
        // Whatever a tool loses, it is better off than when it was out of reach.
        return true;
    }
    // How much is cut of a result depends on the data of the day.
    let is_as_bad = match old.kind == new.kind {
        true => {
            old.cost <= new.cost && old.extent >= new.extent
                || new.part == Part::Result && new.kind == Kind::Cut
        }
        false => new.kind == Kind::Cut && [Kind::Lost, Kind::Absent].contains(&old.kind),
    };
    (&old.tool, old.part, &old.pointer, &old.rule) == (&new.tool, new.part, &new.pointer, &new.rule)
        && is_as_bad
}
