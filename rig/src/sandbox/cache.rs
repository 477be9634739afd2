//! Folders that one case fills and later cases start from, such as a program that unpacks itself.
//!
//! A later case sees the stored folder through an overlay, so what it writes there stays its own.
//! Where the host has no overlays, each case fills its own folder as if there were no cache.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::{Folders, SandboxPath, Supervisor};

/// The folders that had nothing stored yet, each with its place in the store.
#[derive(Debug, Default)]
pub(crate) struct Unfilled(Vec<(PathBuf, PathBuf)>);

pub(crate) fn attach(
    paths: &[SandboxPath],
    program: &Path,
    folders: &Folders,
    supervisor: &Supervisor,
) -> Unfilled {
    let mut unfilled = Unfilled::default();
    for (index, path) in paths.iter().enumerate() {
        let (Some(stored), folder) = (place_in_store(program, path), folders.resolve(path)) else {
            continue;
        };
        if !stored.is_dir() {
            unfilled.0.push((folder, stored));
            continue;
        }
        let scratch = folders.root().join(format!("overlay{index}"));
        if fs::create_dir_all(&folder)
            .and_then(|()| fs::create_dir(&scratch))
            .is_ok()
        {
            supervisor.overlay(stored, folder, scratch);
        }
    }
    unfilled
}

impl Unfilled {
    /// Call this after a case that passed, once its processes have ended. Of several, the first wins.
    pub(crate) fn store(&self) {
        for (folder, stored) in self
            .0
            .iter()
            .filter(|(folder, stored)| folder.is_dir() && !stored.exists())
        {
            // A cache that cannot be written only costs time.
            let _ = move_in(folder, stored);
        }
    }
}

fn move_in(folder: &Path, stored: &Path) -> std::io::Result<()> {
    let store = stored.parent().unwrap_or(stored);
    fs::create_dir_all(store)?;
    match fs::rename(folder, stored) {
        Err(cause) if cause.kind() == std::io::ErrorKind::CrossesDevices => {
            let staging = tempfile::tempdir_in(store)?;
            let copy = staging.path().join("copy");
            let copied = std::process::Command::new("cp")
                .arg("-a")
                .args([folder, &copy])
                .output()?;
            if copied.status.success() {
                fs::rename(copy, stored)
            } else {
                Err(cause)
            }
        }
        moved => moved,
    }
}

/// The folder for all that the rig keeps only to save time.
pub(crate) fn store() -> Option<PathBuf> {
    let set = |name| {
        std::env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let user_cache =
        || set("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
    set("MCP_RIG_CACHE").or_else(|| Some(user_cache()?.join("mcp-rig")))
}

/// Another or a reinstalled program gets another place.
fn place_in_store(program: &Path, path: &SandboxPath) -> Option<PathBuf> {
    use std::os::unix::fs::MetadataExt;
    let real = program.canonicalize().ok()?;
    let file = real.metadata().ok()?;
    let mut hasher = DefaultHasher::new();
    (&real, file.len(), file.ctime(), file.ctime_nsec(), path).hash(&mut hasher);
    std::path::absolute(store()?.join(format!(
        "{}-{:016x}",
        program.file_name()?.display(),
        hasher.finish()
    )))
    .ok()
}
