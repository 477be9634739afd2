//! Cases as data: reading one, checking it before anything starts, and playing it on a `TestRig`.

mod absences;
mod by_hand;
mod check;
mod format;
mod gateway;
mod line;
mod live;
mod names;
mod play;
mod skip;
mod step;

use std::path::{Path, PathBuf};

use self::format::CaseFile;
pub(crate) use self::format::{Kind, Network};
pub(crate) use self::play::{Played, Stage};
pub(crate) use self::skip::Skip;
use self::step::Step;
use crate::error::Result;
use crate::profile::Profile;
use crate::yaml::Source;

/// A case that has passed every check that needs no client.
#[derive(Debug)]
pub(crate) struct Case {
    source: Source,
    file: CaseFile,
}

impl Case {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let folder = std::path::absolute(path)
            .ok()
            .and_then(|path| path.parent().map(Path::to_owned));
        Self::parse(Source::read(path)?, folder)
    }

    /// A program that the case names by a relative path is looked for in `folder`.
    pub(crate) fn parse(source: Source, folder: Option<PathBuf>) -> Result<Self> {
        let mut file: CaseFile = source.parse()?;
        check::check(&file, &source)?;
        gateway::check(&file, &source)?;
        live::check(&file, &source)?;
        if let Some(folder) = folder {
            // Two cases of one folder never share a snapshot.
            let case = crate::yaml::stem(Path::new(source.name()));
            for step in &mut file.steps.value {
                if let Step::ExpectSnapshot(snapshot) = &mut step.value {
                    snapshot.resolve_path(&folder.join("snapshots").join(&case));
                }
            }
            for server in file.servers.values_mut() {
                server.value.resolve_paths(&folder);
            }
            let program = file
                .command
                .as_mut()
                .and_then(|command| command.value.0.first_mut());
            if let Some(program) =
                program.filter(|program| program.contains('/') && folder.join(program).is_file())
            {
                *program = folder.join(&*program).display().to_string();
            }
        }
        Ok(Self { source, file })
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

    pub(crate) fn uses_host_network(&self) -> bool {
        self.file.network == Network::Host
    }

    /// What it says it requires, and what its servers and steps use.
    fn features(&self) -> impl Iterator<Item = &str> {
        let file = &self.file;
        let of_servers = file.servers.values().flat_map(|server| {
            let spec = &server.value;
            let stdio =
                (spec.transport == mcp_rig_servers::mcp::Transport::Stdio).then_some("stdio");
            spec.needs()
                .into_iter()
                .chain(stdio)
                .chain(spec.timeout.map(|_| "timeout"))
        });
        let of_steps = file
            .steps
            .value
            .iter()
            .filter_map(|step| match &step.value {
                Step::Prompt(_) => Some("model"),
                Step::Do(action) => Some(action.0.action.as_str()),
                _ => None,
            });
        let approval = file.asks_approval().then_some("approval");
        let implied = of_servers
            .chain(approval)
            .chain(self.gateway_features())
            .map(|feature| -> &str { feature });
        file.requires
            .features
            .iter()
            .map(String::as_str)
            .chain(implied)
            .chain(of_steps)
    }

    /// Refuses misspelt actions, features and clients, which would otherwise be reasons to skip.
    pub(crate) fn check_names(&self, profiles: &[Profile]) -> Result {
        names::check(&self.file, &self.source, profiles)
    }
}

/// The JSON Schema of a case file.
pub(crate) fn json_schema() -> String {
    crate::yaml::schema_text::<CaseFile>("mcp-rig case")
}
