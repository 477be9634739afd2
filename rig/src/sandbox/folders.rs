//! A case's folders, and the environment that points into them.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

use serde::Deserialize;

use super::{ahead, cleanup};
use crate::error::{Error, OrSetup, Result};

/// What clients look for in the folders above their project.
const READ_FROM_PARENTS: &[&str] = &[".env", ".git", ".mcp.json", ".agents", "AGENTS.md"];

/// Leaves room for a socket's name within the 104 bytes that macOS allows.
const LONGEST_BASE: usize = 56;

/// Removed, with all that is in it, on drop.
#[derive(Debug)]
pub(crate) struct Folders {
    root: PathBuf,
    written: Mutex<HashMap<SandboxPath, Vec<u8>>>,
    removal: Once,
    _in_use: fs::File,
}

impl Folders {
    pub(super) fn create(base: &Path) -> Result<Self> {
        cleanup::sweep_once(base);
        let attempt = format!("create a sandbox in {}", base.display());
        let root = tempfile::Builder::new()
            .prefix(cleanup::PREFIX)
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir_in(base)
            .or_setup(&attempt)?
            .keep();
        let folders = Self {
            _in_use: cleanup::claim(&root).or_setup(&attempt)?,
            root,
            written: Mutex::default(),
            removal: Once::new(),
        };
        for name in ["home", "project", "tmp", "run"] {
            let path = folders.root.join(name);
            fs::DirBuilder::new()
                .mode(0o700)
                .create(path)
                .or_setup(&attempt)?;
        }
        Ok(folders)
    }

    pub(crate) fn remove(&self) {
        self.removal.call_once(|| ahead::remove(&self.root));
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn home(&self) -> PathBuf {
        self.root.join("home")
    }

    pub(crate) fn project(&self) -> PathBuf {
        self.root.join("project")
    }

    /// A new folder for the sockets and certificates of the `index`th server.
    pub(crate) fn server_folder(&self, index: usize) -> Result<PathBuf> {
        let path = self.root.join(format!("s{index}"));
        fs::create_dir(&path).or_setup(format_args!("create {}", path.display()))?;
        Ok(path)
    }

    pub(crate) fn resolve(&self, path: &SandboxPath) -> PathBuf {
        match path.0.strip_prefix("~/") {
            Some(rest) => self.home().join(rest),
            None => self.project().join(&path.0),
        }
    }

    /// As [`resolve`](Self::resolve), and also `.` for the project, `~` for the home, and a name that ends in `/`.
    pub(crate) fn resolve_folder(&self, place: &str) -> Result<PathBuf, String> {
        Ok(match SandboxPath::of_folder(place)? {
            Some(path) => self.resolve(&path),
            None if place.starts_with('~') => self.home(),
            None => self.project(),
        })
    }

    /// A file that begins with `#!` is made executable.
    pub(crate) fn write(&self, path: &SandboxPath, content: &[u8]) -> Result {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        written.insert(path.clone(), content.into());
        write_file(&self.resolve(path), content)
    }

    /// Copies a file, or what is in a folder. Links are followed, so that none leads out of the sandbox.
    pub(crate) fn copy(&self, from: &Path, to: &Path) -> Result {
        let copy = || {
            let from = std::path::absolute(from)?;
            let from = if fs::metadata(&from)?.is_dir() {
                from.join(".")
            } else {
                from
            };
            fs::create_dir_all(to.parent().unwrap_or(to))?;
            let mut commands = ["cp", "chmod"].map(std::process::Command::new);
            commands[0].arg("-RL").args([&from, to]);
            commands[1].args(["-R", "u+w"]).arg(to);
            for mut command in commands {
                let done = command.env("PATH", "/usr/bin:/bin").output()?;
                if !done.status.success() {
                    return Err(std::io::Error::other(
                        String::from_utf8_lossy(&done.stderr).trim().to_owned(),
                    ));
                }
            }
            Ok(())
        };
        copy().or_setup(format_args!("copy {}", from.display()))
    }

    /// Whether this is a file from [`write`](Self::write) that nobody has changed.
    pub(crate) fn is_as_written(&self, path: &SandboxPath) -> bool {
        let written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        let place = self.resolve(path);
        written.get(path).is_some_and(|content| {
            place.is_file() && fs::read(place).is_ok_and(|now| now == *content)
        })
    }

    /// Puts a script on the sandbox's PATH that runs `program` with `args` and then its own.
    pub(crate) fn add_command(
        &self,
        name: &str,
        program: &Path,
        args: &[String],
    ) -> Result<PathBuf> {
        let words: Vec<_> = std::iter::once(&program.display().to_string())
            .chain(args)
            .map(|word| crate::shell::quote(word))
            .collect();
        let path = self.root.join("bin").join(name);
        let script = format!("#!/bin/sh\nexec {} \"$@\"\n", words.join(" "));
        write_file(&path, script.as_bytes())?;
        Ok(path)
    }

    /// Built from nothing. Only PATH comes from the host, since clients need their interpreters.
    pub(crate) fn environment(&self) -> BTreeMap<String, String> {
        let host_path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
        let path: Vec<_> = [self.root.join("bin"), self.home().join("bin")]
            .into_iter()
            .chain(std::env::split_paths(&host_path).filter(|dir| dir.is_absolute()))
            .map(|dir| dir.display().to_string())
            .collect();
        let locale = if cfg!(target_os = "macos") {
            "en_US.UTF-8"
        } else {
            "C.UTF-8"
        };
        let inside = |path: &str| self.root.join(path).display().to_string();
        [
            ("HOME", inside("home")),
            ("PWD", inside("project")),
            ("TMPDIR", inside("tmp")),
            ("XDG_CACHE_HOME", inside("home/.cache")),
            ("XDG_CONFIG_HOME", inside("home/.config")),
            ("XDG_DATA_HOME", inside("home/.local/share")),
            ("XDG_STATE_HOME", inside("home/.local/state")),
            ("XDG_RUNTIME_DIR", inside("run")),
            ("PATH", path.join(":")),
            ("SHELL", "/bin/sh".into()),
            ("TERM", "xterm-256color".into()),
            ("COLORTERM", "truecolor".into()),
            ("LANG", locale.into()),
        ]
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
    }
}

impl Drop for Folders {
    fn drop(&mut self) {
        self.remove();
    }
}

fn write_file(path: &Path, content: &[u8]) -> Result {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, content)?;
        if content.starts_with(b"#!") {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
        }
        std::io::Result::Ok(())
    };
    write().or_setup(format_args!("write {}", path.display()))
}

/// The first temporary folder with nothing in or above it that a client would take as its config.
pub(super) fn clean_base(also_read: &[String]) -> Result<PathBuf> {
    let candidates = match std::env::var_os("MCP_RIG_TMPDIR").filter(|dir| !dir.is_empty()) {
        Some(chosen) => vec![chosen.into()],
        None => vec![std::env::temp_dir(), "/tmp".into(), "/var/tmp".into()],
    };
    let mut objections = Vec::new();
    for candidate in candidates {
        match usable(&candidate, also_read) {
            Ok(base) => return Ok(base),
            Err(objection) => objections.push(format!("{}: {objection}", candidate.display())),
        }
    }
    objections.dedup();
    Err(Error::setup(format!(
        "no folder is fit to hold a sandbox; set MCP_RIG_TMPDIR to one ({})",
        objections.join("; ")
    )))
}

fn usable(candidate: &Path, also_read: &[String]) -> Result<PathBuf, String> {
    let base = candidate
        .canonicalize()
        .map_err(|cause| cause.to_string())?;
    if base.to_str().is_none_or(|text| text.len() > LONGEST_BASE) {
        return Err(format!(
            "its path must be UTF-8 of at most {LONGEST_BASE} bytes"
        ));
    }
    nix::unistd::access(&base, nix::unistd::AccessFlags::W_OK)
        .map_err(|cause| cause.to_string())?;
    let names = || {
        READ_FROM_PARENTS
            .iter()
            .copied()
            .chain(also_read.iter().map(String::as_str))
    };
    let config = base
        .ancestors()
        .flat_map(|parent| names().map(|name| parent.join(name)))
        .find(|path| path.exists());
    match config {
        Some(config) => Err(format!("a client would read {}", config.display())),
        None => Ok(base),
    }
}

/// A file's place in the sandbox: relative to the project, or to the home after `~/`.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Hash)]
#[serde(try_from = "String")]
pub(crate) struct SandboxPath(String);

impl TryFrom<String> for SandboxPath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (prefix, relative) = match text.strip_prefix("~/") {
            Some(rest) => ("~/", rest),
            None => ("", text.as_str()),
        };
        let mut names = Vec::new();
        for part in Path::new(relative).components() {
            match part {
                Component::Normal(name) => names.push(name.to_string_lossy()),
                Component::CurDir => {}
                _ => {
                    return Err(format!(
                        "the file `{text}` may be outside the sandbox: write a path without `..`, \
                         relative to the project or beginning with `~/`"
                    ));
                }
            }
        }
        if names.is_empty() || text == "~" || text.ends_with('/') || text.contains('\0') {
            return Err(format!("`{text}` is not the name of a file"));
        }
        Ok(Self(format!("{prefix}{}", names.join("/"))))
    }
}

impl SandboxPath {
    /// `None` for the project or the home itself.
    pub(crate) fn of_folder(place: &str) -> Result<Option<Self>, String> {
        match place.strip_suffix('/').unwrap_or(place) {
            "." | "~" => Ok(None),
            inside => Self::try_from(inside.to_owned()).map(Some),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_inside() {
        for outside in [
            "../x",
            "/etc/x",
            "~/../x",
            "a/../../x",
            "~//etc/x",
            "",
            "~",
            "a/",
        ] {
            assert!(
                SandboxPath::try_from(outside.to_owned()).is_err(),
                "{outside}"
            );
        }
        assert_eq!(
            SandboxPath::try_from("./a//b".to_owned()).unwrap().as_str(),
            "a/b"
        );
    }

    #[test]
    fn a_base_below_a_config_is_refused() {
        let outer = tempfile::tempdir_in("/tmp").unwrap();
        let base = outer.path().join("t");
        fs::create_dir(&base).unwrap();
        let also = ["own.json".to_owned()];
        assert!(usable(&base, &also).is_ok());
        fs::write(outer.path().join("own.json"), "{}").unwrap();
        assert!(usable(&base, &also).unwrap_err().contains("own.json"));
    }
}
