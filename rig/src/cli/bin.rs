//! `--bin`: a user's own build of a client.

use std::path::Path;

use crate::Profile;
use crate::error::Result;

/// The client, started by the path or the command that `--bin` gives.
pub(super) fn with_bin(client: Profile, bin: Option<&Path>) -> Result<Profile> {
    let Some(bin) = bin else { return Ok(client) };
    Ok(client.with_program(program(bin)))
}

/// With `./`, a bare file name is not looked for on PATH.
fn program(path: &Path) -> std::path::PathBuf {
    match path.is_file() {
        true => Path::new(".").join(path),
        false => path.into(),
    }
}
