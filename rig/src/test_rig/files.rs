//! Expectations about the files in the sandbox.

mod watch;

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use self::watch::Watcher;
use super::TestRig;
use super::finish::Standing;
use super::wait::{Look, Watch};
use crate::error::{Error, Result, shortened};
use crate::expect::{FileExpectation, FileFields};
use crate::sandbox::SandboxPath;

const LARGEST_FILE: u64 = 16 << 20;
/// How much of a file a failure shows.
const SHOWN: usize = 1000;

/// What is at a path.
enum Presence {
    Nothing,
    /// With its links followed.
    At(PathBuf),
    /// A link that leads nowhere, or a folder that cannot be searched.
    Unclear(String),
    Outside,
}

impl TestRig {
    /// Waits until a file in the project or the home is as expected.
    ///
    /// An absence, or a file that is still as the rig wrote it, is judged at the end of the turn, and again by the next input or else by
    /// [`finish`](Self::finish). Outside a turn, first expect something that shows that the program has acted.
    pub async fn expect_file(&mut self, expected: FileExpectation) -> Result {
        let is_absence = expected.is_absence();
        let mut file = expected.0;
        let path = file.checked_path().map_err(Error::invalid)?;
        file.fill(&self.variables);
        let wait = file.wait.unwrap_or(self.wait);
        if is_absence {
            self.wait_for_turn_end(wait).await?;
        }
        let check = || match (self.presence(&path), is_absence) {
            (Presence::Outside, _) => Look::Never("a link led out of the sandbox".into()),
            (Presence::Nothing, true) => Look::Found(()),
            (Presence::At(real), false) => Look::when(self.compare_file(&file, &real).is_ok()),
            _ => Look::NotYet,
        };
        let on_changes = async {
            let mut watcher = Watcher::new();
            loop {
                watcher.watch(self.folders.root(), &self.folders.resolve(&path));
                if let Look::Found(()) = check() {
                    return;
                }
                watcher.changed().await;
            }
        };
        let waited = tokio::select! {
            biased;
            waited = self.wait_for(&file, Watch::Journal, wait, check) => waited,
            () = on_changes => Ok(()),
        };
        waited.map_err(|error| match self.explain_file(&file, &path) {
            Some(cause) => error.with_line(&self.secrets.mask_drawn(&cause)),
            None => error,
        })?;
        if is_absence {
            let breach = move |rig: &Self| rig.breach_of_absence(&path);
            self.uphold(Standing::until_input(Box::new(breach), self))?;
        } else if self.folders.is_as_written(&path) {
            // That was true before the client did anything.
            self.wait_for_turn_end(wait).await?;
            let breach = move |rig: &Self| {
                let cause = rig.explain_file(&file, &path)?;
                Some(format!(
                    "the file `{}` was not kept: {cause}",
                    path.as_str()
                ))
            };
            self.uphold(Standing::until_input(Box::new(breach), self))?;
        }
        Ok(())
    }

    fn breach_of_absence(&self, path: &SandboxPath) -> Option<String> {
        let is_absent = matches!(self.presence(path), Presence::Nothing);
        (!is_absent).then(|| format!("the file `{}` is there, and should not be", path.as_str()))
    }

    fn presence(&self, path: &SandboxPath) -> Presence {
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

    fn compare_file(&self, file: &FileFields, real: &Path) -> Result<(), String> {
        if !file.is_about_content() {
            return Ok(());
        }
        let content = read(real).map_err(|cause| format!("it cannot be read: {cause}"))?;
        file.compare(&content)
    }

    fn explain_file(&self, file: &FileFields, path: &SandboxPath) -> Option<String> {
        match self.presence(path) {
            Presence::Nothing => Some("it does not exist".into()),
            Presence::Unclear(cause) => Some(cause),
            Presence::Outside => None,
            Presence::At(real) => {
                let cause = self.compare_file(file, &real).err()?;
                let Ok(content) = read(&real) else {
                    return Some(cause);
                };
                // Masked before it is cut, or the start of a secret could stay.
                let content = self.secrets.mask_drawn(&content);
                let cause = file
                    .compare(&content)
                    .err()
                    .unwrap_or_else(|| "a masked part differs".into());
                Some(format!(
                    "{cause}; it holds {:?}",
                    shortened(&content, SHOWN)
                ))
            }
        }
    }
}

fn read(path: &Path) -> io::Result<String> {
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
