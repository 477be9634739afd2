//! Cases as data: reading one, checking it before anything starts, and playing it on a `TestRig`.

mod absences;
mod by_hand;
mod check;
mod doubts;
mod each;
mod feed;
mod format;
mod gateway;
mod length;
mod level;
mod line;
mod live;
mod load;
mod mode;
mod names;
mod needs;
mod placeholders;
mod play;
mod program;
mod skip;
mod step;
mod values;

use std::path::Path;

use self::feed::Feed;
pub(crate) use self::feed::Lines;
use self::format::CaseFile;
pub(crate) use self::format::{Kind, Network};
pub(crate) use self::level::{Level, Levels, Section};
pub(crate) use self::mode::Mode;
pub(crate) use self::play::{Conduct, Played, Stage};
pub(crate) use self::skip::Skip;
use crate::error::Result;
use crate::profile::Profile;
use crate::yaml::{Node, Source};

/// A case that has passed every check that needs no client.
#[derive(Debug)]
pub(crate) struct Case {
    source: Source,
    file: CaseFile,
    /// The document, if its steps have placeholders.
    unfilled: Option<Node>,
    variant: String,
    /// About checks that may be unable to fail.
    pub warnings: Vec<String>,
    /// Where its steps come from, if not from its file.
    feed: Option<Feed>,
}

impl Case {
    /// What tells it from the other cases of its file, such as `[transport=http]`. Without `each` it is empty.
    pub(crate) fn variant(&self) -> &str {
        &self.variant
    }

    pub(crate) fn description(&self) -> Option<&str> {
        self.file.description.as_deref().map(str::trim)
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        self.file.kind.as_ref().map(|kind| kind.value)
    }

    pub(crate) fn spec(&self) -> Option<&str> {
        self.file.spec.as_deref()
    }

    pub(crate) fn levels(&self) -> Option<&Levels> {
        self.file.level.as_ref().map(|levels| &levels.value.0)
    }

    /// In the revision that it cites.
    pub(crate) fn level(&self) -> Option<Level> {
        let section = self.spec().and_then(Section::parse);
        Some(self.levels()?.at(section.map(|it| it.revision)))
    }

    /// The label of the step at this place, counted from 0.
    pub(crate) fn label(&self, index: usize) -> Option<&str> {
        self.file.steps.value.get(index)?.label.as_deref()
    }

    pub(crate) fn step_labelled(&self, label: &str) -> Option<usize> {
        let mut steps = self.file.steps.value.iter();
        steps.position(|step| step.label.as_deref() == Some(label))
    }

    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.file.tags.0.iter().any(|own| own == tag)
    }

    /// Whether it runs its own program, with no profile.
    pub(crate) fn has_command(&self) -> bool {
        self.file.command.is_some()
    }

    /// The clients that it is limited to; none if it is portable.
    pub(crate) fn clients(&self) -> &[String] {
        self.file
            .clients
            .as_ref()
            .map_or(&[], |clients| &clients.value.0)
    }

    /// Whether both are about gateways, or neither is.
    pub(crate) fn is_of_kind(&self, profile: &Profile) -> bool {
        self.is_for_gateway() == profile.is_gateway()
    }

    pub(crate) fn is_for(&self, profile: &Profile) -> bool {
        self.is_of_kind(profile)
            && (self.clients().is_empty()
                || self.clients().iter().any(|name| profile.answers_to(name)))
    }

    /// The files and folders that it copies into its sandbox.
    pub(crate) fn copied(&self) -> impl Iterator<Item = &Path> {
        self.file.copy.values().map(|from| Path::new(&from.value))
    }

    pub(crate) fn uses_host_network(&self) -> bool {
        self.file.network == Network::Host
    }

    pub(crate) fn reaches_outside(&self) -> bool {
        self.uses_host_network() || self.file.live.is_some()
    }

    /// Refuses misspelt actions, features and clients, which would otherwise be reasons to skip.
    pub(crate) fn check_names(&self, profiles: &[Profile]) -> Result {
        if let Some(document) = &self.unfilled {
            placeholders::check_absences(&self.file, document, &self.source, profiles)?;
        }
        names::check(&self.file, &self.source, profiles)
    }
}

/// The JSON Schema of a case file.
pub(crate) fn json_schema() -> String {
    crate::yaml::schema_text::<CaseFile>("mcp-rig case")
}
