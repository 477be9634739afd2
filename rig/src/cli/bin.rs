//! `--bin`: a user's own build of a client.

use std::path::Path;

use crate::Profile;
use crate::error::{Error, Result};

/// The client, started by the path or the command that `--bin` gives.
pub(super) fn with_bin(client: Profile, bin: Option<&Path>) -> Result<Profile> {
    let Some(bin) = bin else { return Ok(client) };
    let words = match bin.to_str().filter(|_| !bin.exists()) {
        Some(text) => shell_words::split(text)
            .map_err(|cause| Error::invalid(format!("`--bin {text}`: {cause}")))?,
        None => return Ok(client.with_program(program(bin))),
    };
    match &words[..] {
        [] => Err(Error::invalid("`--bin` names no program")),
        [only] => Ok(client.with_program(program(only.as_ref()))),
        [_, script, ..] if is_missing_file(script) => Err(Error::setup(format!(
            "`--bin {}`: there is no file {script}",
            bin.display()
        ))),
        _ => Ok(client.with_command(words.iter().map(|word| anchored(word)))),
    }
}

/// With `./`, a bare file name is not looked for on PATH.
fn program(path: &Path) -> std::path::PathBuf {
    match path.is_file() {
        true => Path::new(".").join(path),
        false => path.into(),
    }
}

/// An interpreter that lacks its script would fail every case, and the client would be blamed.
fn is_missing_file(word: &str) -> bool {
    let path = Path::new(word);
    let is_other_name = word.starts_with('-') || word.contains([':', '@']);
    word.contains('/') && path.extension().is_some() && !is_other_name && !path.exists()
}

/// The client runs in its sandbox, so a word or an option's value that names something here becomes absolute.
fn anchored(word: &str) -> String {
    if let Some((option, value)) = word.split_once('=').filter(|_| word.starts_with('-')) {
        return format!("{option}={}", anchored(value));
    }
    // A bare word that is also a folder, as in `bun run`, is more likely a subcommand.
    let path = Path::new(word);
    let is_path = path.is_file() || path.is_dir() && word.contains(['/', '.']);
    let absolute = std::path::absolute(path).ok().filter(|_| is_path);
    absolute.map_or_else(|| word.into(), |path| path.display().to_string())
}
