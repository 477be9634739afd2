//! Which case an entry is about, by whatever path that case was found.
//!
//! An entry with a `file` says so. Any other has only a name such as `sub::x`, which is a path from a
//! folder that the list does not name: the one below which most of its names exist.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::KnownFailure;
use crate::runner::discover::{name_from, place_of};
use crate::runner::{CaseEntry, built_in_suite};

/// How far below the folder above the lists a case is looked for before it counts as gone.
const SEARCH_DEPTH: usize = 4;
const NOT_SEARCHED: [&str; 2] = ["node_modules", "target"];

/// Listing the suite reads all of its cases, which is too slow to do for each entry.
static BUILT_IN_NAMES: LazyLock<BTreeSet<String>> =
    LazyLock::new(|| built_in_suite().into_iter().map(|case| case.name).collect());

pub(super) struct Names<'a> {
    /// The list's, with links followed.
    pub folder: &'a Path,
    pub failures: &'a BTreeMap<String, KnownFailure>,
}

impl<'a> Names<'a> {
    fn file_of(&self, failure: &KnownFailure) -> Option<PathBuf> {
        Some(place_of(&self.folder.join(failure.file.as_ref()?)))
    }

    fn without_file(&self) -> impl Iterator<Item = &'a String> {
        let failures = self.failures.iter();
        failures
            .filter(|(_, it)| it.file.is_none())
            .map(|(key, _)| key)
    }

    pub(super) fn key_of(&self, case: &CaseEntry) -> Option<&'a String> {
        if let Some(text) = case.built_in {
            let (key, failure) = self.failures.get_key_value(&case.name)?;
            let is_copy = |file| std::fs::read_to_string(file).is_ok_and(|own| own == text);
            return self.file_of(failure).is_none_or(is_copy).then_some(key);
        }
        let place = case.place();
        let mut failures = self.failures.iter();
        let by_file = failures.find(|(key, it)| {
            is_of_variant(key, case) && self.file_of(it).as_ref() == Some(&place)
        });
        by_file
            .map(|(key, _)| key)
            .or_else(|| self.key_by_name(case, &place))
            // Through a link to a folder, a case has other names.
            .or_else(|| self.key_by_name(case, &std::path::absolute(&case.path).ok()?))
    }

    fn key_by_name(&self, case: &CaseEntry, file: &Path) -> Option<&'a String> {
        let key_from = |root: &Path| {
            let name = name_from(root, file) + case.variant();
            self.without_file().find(|key| **key == name)
        };
        let roots: Vec<_> = file.ancestors().skip(1).collect();
        roots.iter().find_map(|root| key_from(root))?;
        // The lists are not among the cases, and of equals the outermost comes last.
        let root = roots.iter().max_by_key(|root| {
            let found = self.without_file().filter(|key| is_case_in(root, key));
            (found.count(), !self.folder.starts_with(root))
        })?;
        // One list can hold names from runs on different folders.
        let from_another_run = || {
            let key = self.without_file().find(|key| **key == case.name)?;
            (!is_case_in(root, key)).then_some(key)
        };
        root.ancestors()
            .find_map(key_from)
            .or_else(from_another_run)
    }

    /// Whether the case of an entry that none of the `run` cases took may be one that is not in this run.
    pub(super) fn is_elsewhere(&self, key: &str, run: &[CaseEntry]) -> bool {
        if let Some(file) = self.file_of(&self.failures[key]) {
            // The file may have lost this combination of `each`.
            let cases = crate::runner::discover(std::slice::from_ref(&file)).unwrap_or_default();
            return file.is_file() && cases.iter().any(|case| is_of_variant(key, case));
        }
        let places: Vec<_> = run.iter().map(CaseEntry::place).collect();
        let has_it = |root: &Path| {
            let found = CaseEntry::find(&[root.into()], key);
            found.iter().any(|case| !places.contains(&case.place()))
        };
        let files = places.iter().filter(|place| place.is_absolute());
        BUILT_IN_NAMES.contains(key)
            || files.flat_map(|file| file.ancestors().skip(1)).any(has_it)
            || (self.folder.parent()).is_some_and(|top| any_folder(top, SEARCH_DEPTH, &has_it))
    }

    /// A key that no other case has in this list.
    pub(super) fn new_key(&self, case: &CaseEntry) -> String {
        let place = case.place();
        let longer = place
            .ancestors()
            .skip(1)
            .map(|root| name_from(root, &place) + case.variant());
        let mut names = std::iter::once(case.name.clone())
            .chain(longer.filter(|name| name.len() > case.name.len()));
        names
            .find(|name| !self.failures.contains_key(name))
            .unwrap_or_else(|| case.id())
    }
}

fn is_case_in(root: &Path, name: &str) -> bool {
    !CaseEntry::find(&[root.into()], name).is_empty()
}

fn any_folder(folder: &Path, depth: usize, test: &dyn Fn(&Path) -> bool) -> bool {
    let is_searched = |entry: &std::fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !name.starts_with('.')
            && !NOT_SEARCHED.contains(&name.as_str())
    };
    let below = || {
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(is_searched)
    };
    test(folder) || depth > 0 && below().any(|it| any_folder(&it.path(), depth - 1, test))
}

/// Whether the key names the same combination of `each` as the case, or neither has one.
pub(super) fn is_of_variant(key: &str, case: &CaseEntry) -> bool {
    match case.variant() {
        "" => !key.ends_with(']') || case.name.ends_with(']'),
        variant => key.ends_with(variant),
    }
}
