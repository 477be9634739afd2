//! A snapshot's file: a line with the format's version, then the screen.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::error::{Error, OrSetup, Result};

const FORMAT: &str = "# mcp-rig snapshot ";
const VERSION: &str = "1";

/// None if there is no file. Any other file is an error, so that an update never replaces it.
pub(crate) fn read(path: &Path) -> Result<Option<String>> {
    let refuse = |cause: &str| Err(Error::invalid(format!("{}:1: {cause}", path.display())));
    let bytes = match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.or_setup(format_args!("read {}", path.display()))?,
    };
    let Ok(text) = String::from_utf8(bytes) else {
        return refuse("this is not valid UTF-8; save the file as UTF-8");
    };
    // Editors and checkouts change the ends of lines, and of the file.
    let mut lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(str::trim_end);
    match lines.next().and_then(|first| first.strip_prefix(FORMAT)) {
        Some(VERSION) => Ok(Some(
            lines.collect::<Vec<_>>().join("\n").trim_end().to_owned(),
        )),
        Some(other) => refuse(&format!(
            "this snapshot has format {other}, and this mcp-rig reads format {VERSION}"
        )),
        None => refuse(&format!(
            "this is not a snapshot, which begins with `{FORMAT}{VERSION}`; move it, or choose another name"
        )),
    }
}

/// In one step, since repeats of a case run side by side.
pub(crate) fn write(path: &Path, screen: &str) -> Result {
    let write = || {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .permissions(fs::Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        writeln!(file, "{FORMAT}{VERSION}\n{screen}")?;
        file.persist(&path)?;
        io::Result::Ok(())
    };
    write().or_setup(format_args!("write {}", path.display()))
}
