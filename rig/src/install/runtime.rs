//! The Node.js or Python that a package needs: the machine's if that is new enough, or else conda-forge's.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::registry::{CONDA_FORGE, first_on_path};
use super::tool::{self, Lock, output_of};
use crate::error::{Error, Result};
use crate::profile::{Package, Registry, Version, store};

struct Runtime {
    title: &'static str,
    command: &'static str,
    /// Arguments that make it print its version, and then its own path. What is on PATH may be a version
    /// manager's shim, which would not work in a sandbox's home.
    probe: [&'static str; 2],
    on_conda_forge: &'static str,
}

const NODE: Runtime = Runtime {
    title: "Node.js",
    command: "node",
    probe: ["-p", "process.versions.node + '\\n' + process.execPath"],
    on_conda_forge: "nodejs",
};

const PYTHON: Runtime = Runtime {
    title: "Python",
    command: "python3",
    probe: [
        "-Ic",
        "import os, sys; print('%d.%d.%d' % sys.version_info[:3]); print(os.path.realpath(sys.executable))",
    ],
    on_conda_forge: "python",
};

pub(super) struct Found {
    /// The name that scripts call it by.
    pub name: &'static str,
    pub path: PathBuf,
}

/// `None` for a package that brings all that it needs.
pub(super) fn provide(package: &Package) -> Result<Option<Found>> {
    let (runtime, oldest) = match (package.registry, package.runtime.clone()) {
        (Registry::Npm, Some(oldest)) => (NODE, oldest),
        (Registry::Pypi, oldest) => (PYTHON, oldest.unwrap_or("3".parse().expect("a version"))),
        _ => return Ok(None),
    };
    let path = match runtime.on_this_machine(&oldest) {
        Some(path) => path,
        None => runtime.fetch(&oldest).map_err(|error| {
            let (name, title) = (&package.name, runtime.title);
            error.during(format_args!(
                "{name} needs {title} {oldest} or later, which is not on PATH"
            ))
        })?,
    };
    let name = runtime.command;
    Ok(Some(Found { name, path }))
}

impl Runtime {
    fn on_this_machine(&self, oldest: &Version) -> Option<PathBuf> {
        let numbered = format!("{}{oldest}", self.command.trim_end_matches('3'));
        let names = [self.command, &numbered].into_iter();
        let mut programs = names.flat_map(|name| which::which_all(name).into_iter().flatten());
        programs.find_map(|program| self.if_new_enough(&program, oldest))
    }

    fn if_new_enough(&self, program: &Path, oldest: &Version) -> Option<PathBuf> {
        let printed = output_of(Command::new(program).args(self.probe)).ok()?;
        let (version, path) = printed.trim().split_once('\n')?;
        (version.parse::<Version>().ok()? >= *oldest).then(|| path.into())
    }

    /// All packages that need this version share it.
    fn fetch(&self, oldest: &Version) -> Result<PathBuf> {
        let name = self.on_conda_forge;
        let folder = store()?.join(format!("installed/runtimes/{name}-{oldest}"));
        let (program, receipt) = (
            folder.join("bin").join(self.command),
            folder.join("receipt"),
        );
        let lock = Lock::of(&folder)?;
        if !receipt.exists() || !program.exists() {
            let conda = first_on_path(&["micromamba", "mamba", "conda"]).ok_or_else(|| {
                Error::setup("install it, or install micromamba, by which the rig gets it itself")
            })?;
            tool::remove(&folder)?;
            let mut create = Command::new(conda);
            create
                .args(["create", "--yes", "--quiet"])
                .args(CONDA_FORGE);
            lock.run(
                create
                    .arg("--prefix")
                    .arg(&folder)
                    .arg(self.newest_of(oldest)),
            )?;
            super::write_whole(&receipt, b"", 0o644)?;
        }
        Ok(program)
    }

    /// The newest of that line: 22.19 may become 22.22, and 3.12 may not become 3.14, for which wheels may lack.
    fn newest_of(&self, oldest: &Version) -> String {
        let length = if self.command == NODE.command { 1 } else { 2 };
        let line: Vec<_> = oldest.as_str().split('.').take(length).collect();
        format!("{}>={oldest},{}.*", self.on_conda_forge, line.join("."))
    }
}
