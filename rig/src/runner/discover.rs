//! Finding case files. Names come from paths, so nothing has to be parsed to list them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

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
}

impl CaseEntry {
    /// The cases that [`discover`] would give this name, found without listing any folder.
    pub(crate) fn find(folders: &[PathBuf], name: &str) -> Vec<Self> {
        let file = |ending| format!("{}.{ending}", name.replace("::", "/"));
        let paths = folders
            .iter()
            .flat_map(|folder| ["yaml", "yml"].map(|ending| folder.join(file(ending))));
        let entry = |path| Self {
            name: name.into(),
            path,
            built_in: None,
        };
        paths.filter(|path| path.is_file()).map(entry).collect()
    }

    pub(crate) fn load(&self) -> Result<Case> {
        match self.built_in {
            Some(text) => Case::parse(Source::new(self.path.display().to_string(), text)?, None),
            None => Case::load(&self.path),
        }
    }
}

pub(crate) fn built_in_suite() -> Vec<CaseEntry> {
    static SUITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/suite");
    let (mut folders, mut entries) = (vec![&SUITE], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        entries.extend(
            folder
                .files()
                .filter(|file| is_yaml(file.path()))
                .map(|file| CaseEntry {
                    name: file
                        .path()
                        .with_extension("")
                        .to_string_lossy()
                        .replace('/', "::"),
                    path: Path::new("suite").join(file.path()),
                    built_in: file.contents_utf8(),
                }),
        );
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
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
    Ok(entries)
}

/// Reports and known failures go by name, so different files of one name are named by their paths.
fn tell_namesakes_apart(entries: &mut [CaseEntry]) {
    let mut paths: HashMap<_, HashSet<_>> = HashMap::new();
    for entry in &*entries {
        paths
            .entry(entry.name.clone())
            .or_default()
            .insert(entry.path.clone());
    }
    for entry in entries.iter_mut().filter(|it| paths[&it.name].len() > 1) {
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
        } else if is_yaml(&path) {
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
            });
        }
    }
    above.pop();
    Ok(())
}
