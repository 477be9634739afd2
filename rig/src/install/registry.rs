//! What npm, pip and micromamba are told. They are called, so that the user's mirrors and credentials apply.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use super::runtime;
use super::tool::{Lock, output_of};
use crate::error::{Error, OrSetup, Result};
use crate::profile::{Package, Registry, Shelf, Version};

pub(super) const CONDA_FORGE: [&str; 3] = ["--override-channels", "--channel", "conda-forge"];

/// Building from source would run a package's code, outside any sandbox.
const WHEELS_ONLY: &str = "--only-binary=:all:";

const NPM_LOCK: &str = "package-lock.json";

pub(super) enum Manager {
    Npm(PathBuf),
    /// It comes with each virtual environment.
    Pip,
    Mamba(PathBuf),
}

pub(super) fn first_on_path(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

/// The file in this folder that pins what the package depends on.
pub(crate) fn lock_file_in(folder: &Path, package: &Package) -> Option<PathBuf> {
    let name = match package.registry {
        Registry::Npm => NPM_LOCK,
        Registry::Pypi => "requirements.txt",
        Registry::Conda => return None,
    };
    Some(folder.join(name)).filter(|it| it.is_file())
}

impl Manager {
    pub(super) fn find(package: &Package) -> Result<Self> {
        let (found, advice) = match package.registry {
            Registry::Pypi => return Ok(Self::Pip),
            Registry::Npm => (
                first_on_path(&["npm"]).map(Self::Npm),
                "`npm` is not on PATH; install Node.js, which has it",
            ),
            // Conda itself cannot be kept from running a package's scripts.
            Registry::Conda => (
                first_on_path(&["micromamba", "mamba"]).map(Self::Mamba),
                "neither `micromamba` nor `mamba` is on PATH; install one",
            ),
        };
        let (name, registry) = (&package.name, package.registry);
        found.ok_or_else(|| Error::setup(format!("{name} comes from {registry}, but {advice}")))
    }

    /// No install script runs: one may start its client, outside any sandbox.
    pub(super) fn install(
        &self,
        package: &Package,
        version: &Version,
        pins: Option<&Path>,
        shelf: &Shelf,
        lock: &Lock,
    ) -> Result {
        let (name, place) = (&package.name, shelf.contents());
        match self {
            Self::Npm(npm) => {
                // To npm, anything else is a range.
                semver::Version::parse(version.as_str())
                    .map_err(|_| Error::invalid(format!("{version} is not a whole version")))?;
                let manifest =
                    json!({ "private": true, "dependencies": { name: version.as_str() } });
                let prepare = || {
                    fs::create_dir_all(&place)?;
                    fs::write(place.join("package.json"), format!("{manifest:#}\n"))?;
                    let mut pins = pins.iter();
                    pins.try_for_each(|pins| fs::write(place.join(NPM_LOCK), fs::read(pins)?))
                };
                prepare().or_setup(format_args!("prepare {}", place.display()))?;
                // Npm chooses and leaves out dependencies by the Node.js that it runs on.
                let own = std::env::var_os("PATH").unwrap_or_default();
                let path = [shelf.runtime_folder()].into_iter();
                let path = std::env::join_paths(path.chain(std::env::split_paths(&own)));
                let mut command = npm_in(npm, &place);
                command.env("PATH", path.or_setup("extend PATH")?);
                // `npm ci` would refuse a lock file that lacks another platform's optional package.
                command.args(["install", "--ignore-scripts", "--no-audit", "--no-fund"]);
                lock.run(command.args(["--include=optional", "--bin-links", "--package-lock"]))
            }
            Self::Pip => {
                let python = shelf.runtime_folder().join("python3").canonicalize()?;
                lock.run(&mut new_venv(&python, &place))?;
                let mut command = pip_in(&place);
                command.args(["install", "--quiet", WHEELS_ONLY, "--no-user"]);
                if let Some(pins) = pins {
                    command.arg("--constraint").arg(pins);
                }
                lock.run(command.arg(format!("{name}=={version}")))
            }
            Self::Mamba(mamba) => {
                let mut command = Command::new(mamba);
                command.args(["create", "--yes", "--quiet", "--skip-run-link-scripts"]);
                command.args(CONDA_FORGE).arg("--prefix").arg(&place);
                lock.run(command.arg(format!("{name}=={version}")))
            }
        }
    }
}

/// With `--prefix`, no project around the folder has a say.
fn npm_in(npm: &Path, folder: &Path) -> Command {
    let mut command = Command::new(npm);
    command.args(["--global=false", "--no-update-notifier", "--loglevel=error"]);
    command.arg("--prefix").arg(folder).current_dir(folder);
    command
}

fn new_venv(python: &Path, folder: &Path) -> Command {
    let mut command = Command::new(python);
    command.args(["-I", "-m", "venv"]).arg(folder);
    command
}

fn pip_in(venv: &Path) -> Command {
    let mut command = Command::new(venv.join("bin/python"));
    command.args([
        "-I",
        "-m",
        "pip",
        "--disable-pip-version-check",
        "--no-input",
    ]);
    command
}

/// All that the registry lists, oldest first.
pub(super) fn versions(package: &Package) -> Result<Vec<Version>> {
    let name = package.name.as_str();
    let scratch = tempfile::tempdir().or_setup("create a temporary folder")?;
    let json_of = |command: &mut Command| {
        serde_json::from_str::<Value>(&output_of(command)?).or_setup("read the list of versions")
    };
    let texts: Vec<Value> = match Manager::find(package)? {
        Manager::Npm(npm) => {
            let mut command = npm_in(&npm, scratch.path());
            match json_of(command.args(["view", "--json", name, "versions"]))? {
                Value::Array(versions) => versions,
                only => vec![only],
            }
        }
        Manager::Pip => {
            let python = runtime::provide(package)?.expect("pip has a runtime").path;
            output_of(&mut new_venv(&python, scratch.path()))?;
            let mut command = pip_in(scratch.path());
            let printed = output_of(command.args(["index", "versions", WHEELS_ONLY, name]))?;
            let mut lines = printed.lines();
            let list = lines.find_map(|line| line.strip_prefix("Available versions: "));
            list.iter()
                .flat_map(|it| it.split(", "))
                .map(Value::from)
                .collect()
        }
        Manager::Mamba(mamba) => {
            let mut command = Command::new(mamba);
            let found = json_of(
                command
                    .args(["search", "--json"])
                    .args(CONDA_FORGE)
                    .arg(name),
            )?;
            let builds = found["result"]["pkgs"].as_array().into_iter().flatten();
            builds.map(|build| build["version"].clone()).collect()
        }
    };
    let mut versions: Vec<Version> = (texts.iter())
        .filter_map(|it| it.as_str()?.parse().ok())
        .collect();
    versions.sort();
    versions.dedup();
    Ok(versions)
}
