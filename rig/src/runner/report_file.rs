//! A file that a command writes at its end: checked before the run, and then written whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use nix::unistd::{AccessFlags, access};

use crate::error::{Error, OrSetup, Result};

/// A mark counts only this near the start, so a file that merely quotes it is safe.
const HEAD_BYTES: u64 = 80;

/// The places of this process's reports, so that no two share one.
static TAKEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) struct ReportFile {
    /// As the user wrote it.
    path: PathBuf,
    /// With links followed. A pipe or a device has none, and is written in place.
    place: Option<PathBuf>,
    mark: &'static str,
}

impl ReportFile {
    /// Refuses a place that cannot be written, and a file that does not begin with `mark`, as the report must.
    pub(crate) fn prepare(path: &Path, mark: &'static str) -> Result<Self> {
        let attempt = format!("write {}", path.display());
        let mut file = Self {
            path: path.into(),
            place: None,
            mark,
        };
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(file.refusal("is a folder; name a file in it"));
        }
        if let Ok(kind) = fs::metadata(path).map(|it| it.file_type()) {
            access(path, AccessFlags::W_OK).or_setup(&attempt)?;
            if kind.is_fifo() || kind.is_char_device() {
                return Ok(file);
            }
        }
        let place = resolve(path).or_setup(&attempt)?;
        file.check_is_ours(&place)?;
        draft_beside(&place).or_setup(&attempt)?;
        let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        if taken.contains(&place) {
            return Err(file.refusal("is named for two reports"));
        }
        taken.push(place.clone());
        file.place = Some(place);
        Ok(file)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn write(&self, text: &str) -> Result {
        let attempt = format!("write {}", self.path.display());
        let Some(place) = &self.place else {
            return fs::write(&self.path, text).or_setup(attempt);
        };
        // A run can be long enough for someone to put a file there.
        self.check_is_ours(place)?;
        let replace = || {
            let mut draft = draft_beside(place)?;
            draft.write_all(text.as_bytes())?;
            if let Ok(old) = fs::metadata(place) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            io::Result::Ok(draft.persist(place)?)
        };
        replace().map(drop).or_setup(attempt)
    }

    fn check_is_ours(&self, place: &Path) -> Result {
        let mut head = Vec::new();
        match File::open(place).and_then(|old| {
            old.take(HEAD_BYTES + self.mark.len() as u64)
                .read_to_end(&mut head)
        }) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
            read => read.or_setup(format_args!("write {}", self.path.display()))?,
        };
        if head.is_empty() || String::from_utf8_lossy(&head).contains(self.mark) {
            Ok(())
        } else {
            Err(self.refusal("exists and is not such a report, so it is not replaced"))
        }
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::invalid(format!("{} {cause}", self.path.display()))
    }
}

/// Follows links, and makes the folders on the way.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    if path.symlink_metadata().is_ok() {
        return path.canonicalize();
    }
    let path = std::path::absolute(path)?;
    let (folder, name) = path
        .parent()
        .zip(path.file_name())
        .ok_or(io::ErrorKind::InvalidFilename)?;
    fs::create_dir_all(folder)?;
    Ok(folder.canonicalize()?.join(name))
}

fn draft_beside(place: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".mcp-rig-draft-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(place.parent().unwrap_or(place))
}
