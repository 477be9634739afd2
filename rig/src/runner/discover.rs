//! Finding case files. Names come from paths, so only a file that may have `each` or `copy` is parsed to list it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::Profile;
use crate::case::Case;
use crate::error::{Error, Result};
use crate::yaml::{Source, is_yaml, stem};

#[derive(Clone, Debug)]
pub(crate) struct CaseEntry {
    /// `folder::case`, from the folder that was searched.
    pub name: String,
    pub path: PathBuf,
    /// The text of a case that ships in the binary.
    pub built_in: Option<&'static str>,
    /// Set for a file that had to be read to learn its cases.
    pub case: Option<Arc<Case>>,
}

static SUITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/suite");

impl CaseEntry {
    /// The cases that [`discover`] would give this name, found without listing any folder.
    pub(crate) fn find(folders: &[PathBuf], name: &str) -> Vec<Self> {
        let of_file = |file: &str| {
            let paths = |folder: &PathBuf| {
                ["yaml", "yml"]
                    .map(|ending| folder.join(format!("{}.{ending}", file.replace("::", "/"))))
            };
            let entry = |path| Self {
                name: file.into(),
                path,
                built_in: None,
                case: None,
            };
            folders
                .iter()
                .flat_map(paths)
                .filter(|path| path.is_file())
                .map(entry)
                .collect::<Vec<_>>()
        };
        let files = [name]
            .into_iter()
            .chain(name.rsplit_once('[').map(|(file, _)| file));
        let cases = files.flat_map(of_file).flat_map(Self::expanded);
        cases.filter(|entry| entry.name == name).collect()
    }

    /// An entry for each of the file's cases. An invalid file stays one entry, which fails to load.
    fn expanded(self) -> Vec<Self> {
        let may_vary = |source: &Source| {
            ["each", "extends", "copy"]
                .iter()
                .any(|key| source.text().contains(key))
        };
        let Some(Ok(cases)) = self
            .source()
            .ok()
            .filter(may_vary)
            .map(|source| self.cases(source))
        else {
            return vec![self];
        };
        let entry = |case: Case| Self {
            name: self.name.clone() + case.variant(),
            case: Some(case.into()),
            ..self.clone()
        };
        cases.into_iter().map(entry).collect()
    }

    /// What tells it from the other cases of its file.
    pub(crate) fn variant(&self) -> &str {
        self.case.as_ref().map_or("", |case| case.variant())
    }

    /// Unlike its name, this is the same by whatever path it was found.
    pub(super) fn id(&self) -> String {
        self.place().display().to_string() + self.variant()
    }

    /// The case's file, by whatever path it was found. It is absolute, unless the case is built in.
    pub(super) fn place(&self) -> PathBuf {
        match self.built_in {
            Some(_) => self.path.clone(),
            None => place_of(&self.path),
        }
    }

    /// As [`load`](Self::load), and refuses names that none of these clients would know.
    pub(crate) fn load_for(&self, clients: &[Profile]) -> Result<Arc<Case>> {
        let case = self.load()?;
        case.check_names(clients).map(|()| case)
    }

    pub(crate) fn load(&self) -> Result<Arc<Case>> {
        match &self.case {
            Some(case) => Ok(Arc::clone(case)),
            None => Ok(self.cases(self.source()?)?.swap_remove(0).into()),
        }
    }

    fn source(&self) -> Result<Source> {
        match self.built_in {
            Some(text) => Source::new(self.path.display().to_string(), text),
            None => Source::read(&self.path),
        }
    }

    fn cases(&self, source: Source) -> Result<Vec<Case>> {
        Case::all(
            source,
            if self.built_in.is_some() {
                &read_built_in
            } else {
                &Source::read
            },
        )
    }
}

fn read_built_in(path: &Path) -> Result<Source> {
    let file = path
        .strip_prefix("suite")
        .ok()
        .and_then(|inside| SUITE.get_file(inside));
    let text = file.and_then(|file| file.contents_utf8());
    let text = text.ok_or_else(|| Error::invalid(format!("{} is not built in", path.display())))?;
    Source::new(path.display().to_string(), text)
}

/// Links to folders are followed. A link to a file is a case of its own, with its own snapshots.
pub(super) fn place_of(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let real = file.parent().and_then(|folder| folder.canonicalize().ok());
    let real = real
        .zip(file.file_name())
        .map(|(folder, name)| folder.join(name));
    real.unwrap_or(file)
}

/// The name that a search of the folder `root` gives to the case in `file`.
pub(super) fn name_from(root: &Path, file: &Path) -> String {
    let path = file.strip_prefix(root).unwrap_or(file).with_extension("");
    path.to_string_lossy().replace('/', "::")
}

/// A file whose name begins with `_` is only for cases to extend.
fn is_case(file: &Path) -> bool {
    is_yaml(file) && !stem(file).starts_with('_')
}

pub(crate) fn built_in_suite() -> Vec<CaseEntry> {
    let (mut folders, mut entries) = (vec![&SUITE], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        entries.extend(
            folder
                .files()
                .filter(|file| is_case(file.path()))
                .map(|file| CaseEntry {
                    name: name_from(Path::new(""), file.path()),
                    path: Path::new("suite").join(file.path()),
                    built_in: file.contents_utf8(),
                    case: None,
                }),
        );
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries.into_iter().flat_map(CaseEntry::expanded).collect()
}

/// The files among `paths`, and the YAML files below its folders, sorted within each.
pub(crate) fn discover(paths: &[PathBuf]) -> Result<Vec<CaseEntry>> {
    let mut entries = Vec::new();
    for path in paths {
        let before = entries.len();
        if path.is_dir() {
            walk(path, "", &mut Vec::new(), &mut entries)?;
        } else {
            entries.push(CaseEntry {
                name: stem(path),
                path: path.clone(),
                built_in: None,
                case: None,
            });
        }
        if entries.len() == before {
            return Err(Error::invalid(format!(
                "there is no .yaml or .yml case in {}",
                path.display()
            )));
        }
    }
    tell_namesakes_apart(&mut entries);
    let mut entries: Vec<_> = entries.into_iter().flat_map(CaseEntry::expanded).collect();
    leave_out_copied(&mut entries);
    Ok(entries)
}

/// YAML that a case copies into its sandbox is data, unless it is a valid case.
fn leave_out_copied(entries: &mut Vec<CaseEntry>) {
    let mut copied = HashSet::new();
    for entry in entries.iter() {
        let paths = entry.case.iter().flat_map(|case| case.copied());
        let paths = paths.filter_map(|path| path.canonicalize().ok());
        copied.extend(paths.filter(|path| !entry.place().starts_with(path)));
    }
    let is_copied = |entry: &CaseEntry| entry.place().ancestors().any(|it| copied.contains(it));
    entries.retain(|entry| copied.is_empty() || !is_copied(entry) || entry.load().is_ok());
}

/// Reports go by name. So a file that is given twice has one name, and different files of one name are
/// named by their paths.
fn tell_namesakes_apart(entries: &mut [CaseEntry]) {
    let (mut firsts, mut files) = (HashMap::new(), HashMap::<_, usize>::new());
    for entry in entries.iter_mut() {
        let first = firsts.entry(entry.place()).or_insert_with(|| {
            *files.entry(entry.name.clone()).or_default() += 1;
            entry.clone()
        });
        entry.clone_from(first);
    }
    for entry in entries.iter_mut().filter(|it| files[&it.name] > 1) {
        let path = entry.path.with_extension("");
        entry.name = path
            .to_string_lossy()
            .trim_start_matches(['.', '/'])
            .replace('/', "::");
    }
}

fn walk(
    folder: &Path,
    prefix: &str,
    above: &mut Vec<PathBuf>,
    entries: &mut Vec<CaseEntry>,
) -> Result {
    let unreadable =
        |cause| Error::invalid(format!("could not read {}: {cause}", folder.display()));
    let real = folder.canonicalize().map_err(unreadable)?;
    if above.contains(&real) {
        return Ok(());
    }
    above.push(real);
    let listing = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(unreadable)?;
    paths.sort();
    for path in paths {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        // Editors keep their lock and backup files under such names.
        if file_name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            // A kept run holds YAML that is no case.
            if !path.join("journal.jsonl").exists() {
                walk(&path, &format!("{prefix}{file_name}::"), above, entries)?;
            }
        } else if is_case(&path) {
            let name = format!("{prefix}{}", stem(&path));
            let twin = entries
                .last()
                .filter(|last| last.name == name && last.path.parent() == path.parent());
            if let Some(twin) = twin {
                return Err(Error::invalid(format!(
                    "{} and {} would have the same name",
                    twin.path.display(),
                    path.display()
                )));
            }
            entries.push(CaseEntry {
                name,
                path,
                built_in: None,
                case: None,
            });
        }
    }
    above.pop();
    Ok(())
}
