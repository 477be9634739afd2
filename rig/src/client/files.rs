//! Expectations about the files in the sandbox.

use std::path::Path;

use super::{Client, Look, Watch};
use crate::error::{Error, Result, shortened};
use crate::expect::{FileExpectation, FileFields};
use crate::sandbox::SandboxPath;
use crate::world::{Presence, Watcher, read_file};

/// How much of a file a failure shows.
const SHOWN: usize = 1000;

impl Client {
    pub(crate) async fn expect_file(&mut self, expected: FileExpectation) -> Result {
        let is_absence = expected.is_absence();
        let mut file = expected.0;
        let path = file.checked_path().map_err(Error::invalid)?;
        file.fill(&self.setup.variables);
        let wait = file.wait.unwrap_or(self.setup.wait);
        if is_absence || file.rules_out() {
            self.prepare_absence(wait).await?;
        }
        let check = || match (self.world.presence(&path), is_absence) {
            (Presence::Outside, _) => Look::Never("a link led out of the sandbox".into()),
            (Presence::Nothing, true) => Look::Found(()),
            (Presence::At(real), false) => Look::when(self.compare_file(&file, &real).is_ok()),
            _ => Look::NotYet,
        };
        let on_changes = async {
            let mut watcher = Watcher::new();
            loop {
                watcher.watch(
                    self.world.folders.root(),
                    &self.world.folders.resolve(&path),
                );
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
            Some(cause) => error.with_line(&self.world.secrets.mask_drawn(&cause)),
            None => error,
        })?;
        if is_absence {
            self.uphold(move |client| client.breach_of_absence(&path))?;
        } else if file.rules_out() || self.world.folders.is_as_written(&path) {
            // That may have been true before the client did anything.
            self.prepare_absence(wait).await?;
            let breach = move |client: &Self| {
                let cause = client.explain_file(&file, &path)?;
                Some(format!(
                    "the file `{}` was not kept: {cause}",
                    path.as_str()
                ))
            };
            self.uphold(breach)?;
        }
        Ok(())
    }

    fn breach_of_absence(&self, path: &SandboxPath) -> Option<String> {
        let is_absent = matches!(self.world.presence(path), Presence::Nothing);
        (!is_absent).then(|| format!("the file `{}` is there, and should not be", path.as_str()))
    }

    fn compare_file(&self, file: &FileFields, real: &Path) -> Result<(), String> {
        if !file.is_about_content() {
            return Ok(());
        }
        let content = read_file(real).map_err(|cause| format!("it cannot be read: {cause}"))?;
        file.compare(&content)
    }

    fn explain_file(&self, file: &FileFields, path: &SandboxPath) -> Option<String> {
        match self.world.presence(path) {
            Presence::Nothing => Some("it does not exist".into()),
            Presence::Unclear(cause) => Some(cause),
            Presence::Outside => None,
            Presence::At(real) => {
                let cause = self.compare_file(file, &real).err()?;
                let Ok(content) = read_file(&real) else {
                    return Some(cause);
                };
                // Masked before it is cut, or the start of a secret could stay.
                let content = self.world.secrets.mask_drawn(&content);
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
