//! Finding profiles and their programs.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::format::ProfileFile;
use super::lineage::Lineage;
use crate::error::{Error, Result, unknown};
use crate::yaml::{Source, stem};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/profiles");

const LONGEST_CHAIN: usize = 8;

pub(super) const CLIENTS_DIR: &str = "MCP_RIG_CLIENTS_DIR";

pub(super) fn configured_folder(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable)
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from)
}

fn user_profiles() -> Vec<PathBuf> {
    let entries = configured_folder("MCP_RIG_PROFILES").and_then(|folder| folder.read_dir().ok());
    entries
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| crate::yaml::is_yaml(path))
        .collect()
}

pub(crate) fn built_in_names() -> Vec<String> {
    BUILT_IN.files().map(|file| stem(file.path())).collect()
}

/// The names that [`load`] knows, sorted.
pub(crate) fn known_names() -> Vec<String> {
    let mut names = built_in_names();
    names.extend(user_profiles().iter().map(|path| stem(path)));
    names.sort();
    names.dedup();
    names
}

/// `NAME@VERSION` in its parts. A file or a profile may have an `@` in its own name.
pub(super) fn split_version(reference: &Path) -> (&Path, Option<&str>) {
    let parts = reference.to_str().and_then(|text| {
        let (name, version) = text.rsplit_once('@')?;
        let is_whole = name.is_empty()
            || version.contains('/')
            || crate::yaml::is_yaml(reference)
            || name.contains('/') && reference.is_file()
            || known_names().iter().any(|it| it == text);
        (!is_whole).then_some((Path::new(name), Some(version)))
    });
    parts.unwrap_or((reference, None))
}

pub(super) fn load(name_or_file: &Path) -> Result<(String, Lineage)> {
    load_from(name_or_file, Path::new(""), &mut Vec::new())
}

/// `chain` holds the files that extend this one, so that `gemini.yaml` can extend the built-in `gemini`.
fn load_from(
    reference: &Path,
    folder: &Path,
    chain: &mut Vec<PathBuf>,
) -> Result<(String, Lineage)> {
    let name = reference.to_string_lossy();
    let path = if name.contains('/') || crate::yaml::is_yaml(reference) {
        Some(folder.join(reference))
    } else {
        user_profiles()
            .into_iter()
            .find(|path| stem(path) == name && !chain.contains(path))
    };
    let source = match (&path, BUILT_IN.get_file(format!("{name}.yaml"))) {
        (Some(path), _) => Source::read(path)?,
        (None, Some(file)) => Source::new(
            format!("built-in {name}.yaml"),
            file.contents_utf8().unwrap_or_default(),
        )?,
        (None, None) => return Err(Error::invalid(unknown("client", &name, known_names()))),
    };
    let mut file: ProfileFile = source.parse()?;
    let folder = path
        .as_deref()
        .and_then(Path::parent)
        .unwrap_or(Path::new(""));
    if let Some(program) = file
        .program
        .as_mut()
        .filter(|program| program.contains('/'))
    {
        *program = folder.join(&*program).display().to_string();
    }
    let mut lineage = Lineage { file, base: None };
    if let Some(base) = lineage.file.extends.clone() {
        let here = |message: &str| source.error_at(source.span_of("extends"), message);
        if chain.len() == LONGEST_CHAIN {
            return Err(here("these profiles extend each other in a circle"));
        }
        chain.push(path.clone().unwrap_or_default());
        let (base_name, base) = load_from(Path::new(&base), folder, chain)
            // An error of several lines already points into a file.
            .map_err(|error| {
                if error.message().contains('\n') {
                    error
                } else {
                    here(error.message())
                }
            })?;
        lineage.base = Some((base_name, base.into()));
    }
    lineage.check(&source)?;
    let name = lineage
        .file
        .name
        .clone()
        .unwrap_or_else(|| path.as_deref().map_or(name.into_owned(), stem));
    Ok((name, lineage))
}

pub(super) fn client_program(program: &str) -> Result<PathBuf, String> {
    match configured_folder(CLIENTS_DIR).filter(|_| !program.contains('/')) {
        Some(folder) => [folder.join("bin"), folder.clone()]
            .iter()
            .find_map(|folder| executable(&folder.join(program)).ok())
            .ok_or_else(|| {
                format!(
                    "`{program}` is not in the clients folder {}",
                    folder.display()
                )
            }),
        None => executable(Path::new(program)),
    }
}

/// A path, or a name on PATH.
pub(super) fn executable(program: &Path) -> Result<PathBuf, String> {
    let problem = if program.components().count() > 1 {
        "is not an executable file"
    } else {
        "is not on PATH"
    };
    which::which(program)
        .ok()
        .and_then(|found| std::path::absolute(found).ok())
        .ok_or_else(|| format!("`{}` {problem}", program.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_profile_loads_and_names_its_version() {
        for file in BUILT_IN.files() {
            let (_, profile) = load(Path::new(&stem(file.path()))).unwrap();
            assert!(profile.file.version.is_some(), "{:?}", file.path());
        }
    }
}
