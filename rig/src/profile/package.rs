//! The package that a client is published in, and where its installed versions are kept.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::path::{Component, Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use super::Version;
use super::lookup::{CLIENTS_DIR, configured_folder};
use crate::error::{Error, Result};
use crate::yaml::Scalar;

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(try_from = "PackageFields")]
pub(crate) struct Package {
    pub registry: Registry,
    pub name: String,
    executable: Option<PathBuf>,
    /// The oldest version of the registry's runtime that the program works with.
    pub runtime: Option<Version>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Registry {
    Npm,
    Pypi,
    Conda,
}

/// It needs one of `npm`, `pypi` and `conda`. `{platform}` stands for the like of `linux-x64`, and `{os}` and `{arch}` for its halves.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct PackageFields {
    /// Its name on npm.
    npm: Option<String>,
    /// Its name on PyPI.
    pypi: Option<String>,
    /// Its name on conda-forge.
    conda: Option<String>,
    /// The program's path below `node_modules`, or in the Python or conda environment. By default it is the command that `program` names.
    executable: Option<String>,
    /// The oldest Node.js that an npm package works with.
    #[schemars(with = "Option<Scalar>")]
    node: Option<String>,
    /// The oldest Python that a PyPI package works with.
    #[schemars(with = "Option<Scalar>")]
    python: Option<String>,
}

impl TryFrom<PackageFields> for Package {
    type Error = String;

    fn try_from(it: PackageFields) -> Result<Self, String> {
        let (registry, name, runtime) = match (it.npm, it.pypi, it.conda, it.node, it.python) {
            (Some(name), None, None, node, None) => (Registry::Npm, name, node),
            (None, Some(name), None, None, python) => (Registry::Pypi, name, python),
            (None, None, Some(name), None, None) => (Registry::Conda, name, None),
            _ => {
                return Err("a package needs one of `npm`, `pypi` and `conda`; `node` goes only with `npm`, and `python` with `pypi`".into());
            }
        };
        let name = for_this_platform(&name);
        // A package manager would take anything else for an option, a path or an address.
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_alphanumeric())
                && (word.chars()).all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
        };
        let is_name = match name.strip_prefix('@').and_then(|it| it.split_once('/')) {
            Some((scope, own)) => registry == Registry::Npm && is_word(scope) && is_word(own),
            None => is_word(&name),
        };
        if !is_name {
            return Err(format!(
                "`{name}` is not the name of a package; give it without a version"
            ));
        }
        let executable = (it.executable).map(|path| PathBuf::from(for_this_platform(&path)));
        let mut parts = executable.iter().flat_map(|path| path.components());
        if parts.any(|part| !matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err("`executable` must be a relative path without `..`".into());
        }
        Ok(Self {
            registry,
            name,
            executable,
            runtime: runtime.map(|it| it.parse()).transpose()?,
        })
    }
}

/// In the words of Node.js, which packages for each platform use.
fn for_this_platform(text: &str) -> String {
    let os = if OS == "macos" { "darwin" } else { OS };
    let arch = match ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    };
    text.replace("{platform}", "{os}-{arch}")
        .replace("{os}", os)
        .replace("{arch}", arch)
}

impl fmt::Display for Registry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Npm => "npm",
            Self::Pypi => "PyPI",
            Self::Conda => "conda-forge",
        })
    }
}

/// The folder that `mcp-rig install` fills.
pub(crate) fn store() -> Result<PathBuf> {
    let data = configured_folder("XDG_DATA_HOME").filter(|it| it.is_absolute());
    let data = data.or_else(|| Some(std::env::home_dir()?.join(".local/share")));
    let store = configured_folder(CLIENTS_DIR).or(data.map(|it| it.join("mcp-rig/clients")));
    let store = store.ok_or_else(|| Error::setup("there is no home folder; set XDG_DATA_HOME"))?;
    Ok(std::path::absolute(store)?)
}

/// The folder of one version of a package.
pub(crate) struct Shelf(pub PathBuf);

impl Shelf {
    /// What the package manager fills.
    pub(crate) fn contents(&self) -> PathBuf {
        self.0.join("contents")
    }

    /// A link to the `node` or `python3` that it runs on.
    pub(crate) fn runtime_folder(&self) -> PathBuf {
        self.0.join("runtime")
    }

    /// The script that starts the program. It is written last, so half an install has none.
    pub(crate) fn launcher(&self, program: &str) -> PathBuf {
        self.0.join("bin").join(command_name(program))
    }

    /// It is written once the contents are whole.
    pub(crate) fn receipt(&self) -> PathBuf {
        self.0.join("receipt")
    }

    /// The start of its receipt. Scripts and environments name their own folder, so a copy is no install.
    pub(crate) fn address(&self) -> Vec<u8> {
        format!("{}\n", self.0.display()).into_bytes()
    }

    /// It may have been moved since, or the machine's runtime removed.
    pub(crate) fn is_usable(&self) -> bool {
        let links = self.runtime_folder().read_dir().into_iter().flatten();
        std::fs::read(self.receipt()).is_ok_and(|it| it.starts_with(&self.address()))
            && links.flatten().all(|link| link.path().exists())
    }
}

fn command_name(program: &str) -> &Path {
    Path::new(program.rsplit('/').next().unwrap_or(program))
}

impl Package {
    /// It goes by the package, since several profiles may share one, and forks a program's name.
    fn folder(&self) -> Result<PathBuf> {
        let registry = self.registry.to_string().to_lowercase();
        Ok(store()?.join("installed").join(registry).join(&self.name))
    }

    pub(crate) fn shelf(&self, version: &Version) -> Result<Shelf> {
        Ok(Shelf(self.folder()?.join(version.as_str())))
    }

    /// Those that have a folder, whether or not it is complete.
    pub(super) fn shelved_versions(&self) -> Vec<Version> {
        let entries = self.folder().ok().and_then(|it| it.read_dir().ok());
        let entries = entries.into_iter().flatten().flatten();
        entries
            .filter_map(|it| it.file_name().to_str()?.parse().ok())
            .collect()
    }

    pub(crate) fn executable(&self, shelf: &Shelf, program: &str) -> PathBuf {
        let (root, commands) = match self.registry {
            Registry::Npm => (shelf.contents().join("node_modules"), ".bin"),
            Registry::Pypi | Registry::Conda => (shelf.contents(), "bin"),
        };
        let usual = || Path::new(commands).join(command_name(program));
        root.join(self.executable.clone().unwrap_or_else(usual))
    }

    /// The version that npm has noted, if it installed this program as part of the package.
    pub(super) fn version_around(&self, program: &Path) -> Option<Version> {
        let own = Path::new("node_modules").join(&self.name);
        let program = program.canonicalize().ok()?;
        let folder = program.ancestors().find(|it| it.ends_with(&own))?;
        let manifest = std::fs::read(folder.join("package.json")).ok()?;
        let manifest: serde_json::Value = serde_json::from_slice(&manifest).ok()?;
        manifest["version"].as_str()?.parse().ok()
    }
}
