//! Which copy of a client runs, and which version that is.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Package, Profile, Version, lookup};
use crate::error::{Error, Result};
use crate::shell::quote;

impl Profile {
    /// The executable: on PATH, or only in `MCP_RIG_CLIENTS_DIR` if that is set, or else the one that
    /// `mcp-rig install` has put in place. For `NAME@VERSION` it is always the latter.
    pub fn locate(&self) -> Result<PathBuf> {
        self.find().map(|(program, _)| program)
    }

    /// With the version, if the rig has installed it.
    fn find(&self) -> Result<(PathBuf, Option<Version>)> {
        let found = match (&self.program, &self.chosen) {
            (Some(program), _) => lookup::executable(program).map(|it| (it, None)),
            (None, Some(version)) => (self.installed(version)).ok_or_else(|| {
                let others = self.installed_versions();
                let others: Vec<_> = others.iter().map(Version::as_str).collect();
                match (self.package(), others.join(", ")) {
                    (None, _) => "its profile names no `package`".into(),
                    (_, others) if others.is_empty() => "the rig has no version of it".into(),
                    (_, others) => format!("the rig has only {others}"),
                }
            }),
            (None, None) => lookup::client_program(self.program_name())
                .map(|it| (it, None))
                .or_else(|cause| self.best_installed().ok_or(cause)),
        };
        found.map_err(|cause| {
            let name = self.name();
            let error = Error::setup(format!("the client `{name}` is not installed: {cause}"));
            match self.install_command().filter(|_| self.program.is_none()) {
                Some(command) => error.with_line(&format!("install it with: {command}")),
                None => error,
            }
        })
    }

    fn installed(&self, version: &Version) -> Option<(PathBuf, Option<Version>)> {
        let package = self.lineage.merged(Some(version)).package?;
        let shelf = package.shelf(version).ok()?;
        let launcher = shelf.launcher(self.program_name());
        (launcher.is_file() && shelf.is_usable()).then(|| (launcher, Some(version.clone())))
    }

    /// The profile's own version, or else the newest.
    fn best_installed(&self) -> Option<(PathBuf, Option<Version>)> {
        let own = self.usual_version().and_then(|it| self.installed(&it));
        own.or_else(|| self.installed(self.installed_versions().last()?))
    }

    /// Oldest first.
    pub(crate) fn installed_versions(&self) -> Vec<Version> {
        let packages = self.packages();
        let mut versions: Vec<_> = (packages.iter().flat_map(Package::shelved_versions)).collect();
        versions.sort();
        versions.dedup();
        versions.retain(|version| self.installed(version).is_some());
        versions
    }

    /// The program's version, if that is known without starting it.
    pub(crate) fn evident_version(&self) -> Option<Version> {
        let noted = || {
            let (program, version) = self.find().ok()?;
            version.or_else(|| self.package()?.version_around(&program))
        };
        let known = self.chosen.clone().or(self.running.clone());
        known.or_else(noted)
    }

    pub(crate) fn install_command(&self) -> Option<String> {
        let reference = quote(&self.reference().to_string_lossy());
        self.package()
            .map(|_| format!("mcp-rig install {reference}"))
    }

    pub(crate) fn program_name(&self) -> &str {
        self.file.program.as_deref().unwrap_or_default()
    }

    pub(crate) fn package(&self) -> Option<&Package> {
        self.file.package.as_ref()
    }

    /// A client may have moved from one to another.
    pub(crate) fn packages(&self) -> Vec<Package> {
        let ranges = self.lineage.ranges().into_iter();
        let of_ranges = ranges.filter_map(|keys| keys.package.clone());
        let mut packages: Vec<_> = of_ranges.chain(self.lineage.merged(None).package).collect();
        packages.dedup_by(|a, b| (a.registry, &a.name) == (b.registry, &b.name));
        packages
    }

    /// The one that was asked for, as `NAME@VERSION`.
    pub(crate) fn chosen_version(&self) -> Option<&Version> {
        self.chosen.as_ref()
    }

    /// The profile's own `version`, outside of any range.
    pub(crate) fn usual_version(&self) -> Option<Version> {
        self.lineage.merged(None).version?.parse().ok()
    }

    /// Its own `version`, and that of each range.
    pub(crate) fn checked_versions(&self) -> Vec<String> {
        let ranges = self.lineage.ranges().into_iter();
        let of_ranges = ranges.filter_map(|keys| keys.version.clone());
        of_ranges.chain(self.lineage.merged(None).version).collect()
    }

    /// The program's version as far as it was found out, or else the profile's.
    pub(crate) fn running_version(&self) -> Option<&str> {
        (self.running.as_ref().map(Version::as_str)).or(self.version())
    }

    /// Whether its keys depend on a version that has not been looked for yet.
    pub(crate) fn needs_fitting(&self) -> bool {
        !self.is_fitted && !self.lineage.ranges().is_empty()
    }

    /// With the keys for the version that its program has, if that could be found out.
    pub(crate) fn fitted_to(mut self, version: Option<Version>) -> Self {
        if let Some(version) = self.chosen.clone().or(version) {
            let telling = Some(version.clone()).filter(|it| !it.is_placeholder());
            let telling = telling.or_else(|| self.usual_version());
            self.file = Arc::new(self.lineage.merged(telling.as_ref()));
            self.running = Some(version);
        }
        self.is_fitted = true;
        self
    }

    /// As if it had been loaded as `NAME@VERSION`.
    pub(crate) fn at(&self, version: &Version) -> Self {
        let mut profile = self.clone();
        profile.name = format!("{}@{version}", self.plain_name);
        profile.chosen = Some(version.clone());
        let (reference, _) = lookup::split_version(&self.reference);
        profile.reference = format!("{}@{version}", reference.display()).into();
        profile.fitted_to(None)
    }
}
