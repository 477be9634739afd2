//! A profile's file and those that it extends, kept apart so that they can be merged for any version.

use super::Version;
use super::format::ProfileFile;
use crate::error::Result;
use crate::yaml::Source;

#[derive(Debug)]
pub(super) struct Lineage {
    pub file: ProfileFile,
    /// With its name.
    pub base: Option<(String, Box<Lineage>)>,
}

impl Lineage {
    /// With `None`, no keys under `versions` apply.
    pub(super) fn merged(&self, version: Option<&Version>) -> ProfileFile {
        let mut file = self.file.clone();
        if let Some((name, base)) = &self.base {
            let version = version.filter(|_| self.keeps_program());
            file = file.extend(name.clone(), base.merged(version));
        }
        let ranges = self.file.versions.iter();
        ranges
            .filter(|(range, _)| version.is_some_and(|it| range.contains(it)))
            .fold(file, |file, (_, keys)| file.changed_by(keys))
    }

    /// Another program counts its versions in its own way.
    fn keeps_program(&self) -> bool {
        self.file.program.is_none()
    }

    /// The keys of every range.
    pub(super) fn ranges(&self) -> Vec<&ProfileFile> {
        let base = self.base.iter().filter(|_| self.keeps_program());
        let inherited = base.flat_map(|(_, base)| base.ranges());
        inherited.chain(self.file.versions.values()).collect()
    }

    /// `source` is that of its own file.
    pub(super) fn check(&self, source: &Source) -> Result {
        let usual = self.merged(None);
        usual.check(source)?;
        for (range, keys) in &self.file.versions {
            let refuse = |message: &str| Err(source.error_at(source.span_of(&range.text), message));
            let fixed = [&keys.name, &keys.extends, &keys.program];
            if fixed.iter().any(|it| it.is_some()) || !keys.versions.is_empty() {
                return refuse("a range cannot change `name`, `extends`, `program` or `versions`");
            }
            if let Some(checked) = &keys.version
                && !checked.parse().is_ok_and(|it| range.contains(&it))
            {
                return refuse(&format!("`version: {checked}` is not in this range"));
            }
            usual.clone().changed_by(keys).check(source)?;
        }
        Ok(())
    }
}

impl ProfileFile {
    fn changed_by(self, keys: &Self) -> Self {
        let (name, description) = (self.name.clone(), self.description.clone());
        let (ancestors, versions) = (self.ancestors.clone(), self.versions.clone());
        Self {
            name,
            description,
            ancestors,
            versions,
            ..keys.clone().extend(String::new(), self)
        }
    }
}
