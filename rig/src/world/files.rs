//! Reading the sandbox's files, without following a link out of it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use super::World;
use crate::sandbox::SandboxPath;

const LARGEST_FILE: u64 = 16 << 20;
const MOST_LOGS: usize = 20;
/// Of a longer log, this much of the end is kept.
const LONGEST_LOG: usize = 256 << 10;

/// What is at a path.
pub(crate) enum Presence {
    Nothing,
    /// With its links followed.
    At(PathBuf),
    /// A link that leads nowhere, or a folder that cannot be searched.
    Unclear(String),
    Outside,
}

impl World {
    pub(crate) fn presence(&self, path: &SandboxPath) -> Presence {
        use io::ErrorKind::{NotADirectory, NotFound};
        let path = self.folders.resolve(path);
        let is_missing = |it: &Path| {
            fs::symlink_metadata(it)
                .is_err_and(|cause| matches!(cause.kind(), NotFound | NotADirectory))
        };
        let deepest = path.ancestors().find(|it| !is_missing(it)).unwrap_or(&path);
        match deepest.canonicalize() {
            Ok(real) if !real.starts_with(self.folders.root()) => Presence::Outside,
            Ok(real) if deepest == path => Presence::At(real),
            Ok(_) => Presence::Nothing,
            Err(cause) => Presence::Unclear(format!("its path cannot be followed: {cause}")),
        }
    }

    /// The files that match these patterns, each with its name and its text. Secrets are masked.
    pub(crate) fn logs(&self, patterns: &[SandboxPath]) -> Vec<(String, String)> {
        let root = self.folders.root();
        let matching = |pattern: &SandboxPath| {
            let pattern = self.folders.resolve(pattern);
            let inside = pattern.strip_prefix(root).ok()?.to_str()?;
            glob::glob(&format!(
                "{}/{inside}",
                glob::Pattern::escape(root.to_str()?)
            ))
            .ok()
        };
        let log = |path: PathBuf| {
            let real = path
                .canonicalize()
                .ok()
                .filter(|real| real.starts_with(root) && real.is_file())?;
            let text = read_file(&real).unwrap_or_else(|cause| format!("[not kept: {cause}]"));
            let text = self.secrets.mask(&text);
            let text = match text.ceil_char_boundary(text.len().saturating_sub(LONGEST_LOG)) {
                0 => text,
                start => format!("[the first {start} bytes are left out]\n{}", &text[start..]),
            };
            Some((
                self.secrets
                    .mask(&path.strip_prefix(root).ok()?.to_string_lossy()),
                text,
            ))
        };
        let paths = patterns.iter().filter_map(matching).flatten().flatten();
        paths.filter_map(log).take(MOST_LOGS).collect()
    }
}

pub(crate) fn read_file(path: &Path) -> io::Result<String> {
    // To open a pipe would block, and the file may have become a link since its path was checked.
    let flags = libc::O_NONBLOCK | libc::O_NOFOLLOW;
    let file = File::options().read(true).custom_flags(flags).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > LARGEST_FILE {
        return Err(io::Error::other(format!(
            "it is over the limit of {} MiB",
            LARGEST_FILE >> 20
        )));
    }
    let mut bytes = Vec::new();
    file.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
