//! What is kept of a run.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write as _};
use std::path::Path;

use super::TestRig;
use crate::error::{OrSetup, Result};
use crate::secrets::Secrets;

impl TestRig {
    pub(crate) fn secrets(&self) -> &Secrets {
        &self.world.secrets
    }

    /// The recording so far, as `save` writes it.
    pub(crate) fn asciicast(&self) -> String {
        let mut cast = Vec::new();
        // Writing to memory cannot fail.
        let _ = (self.client.terminal.drained().recording).write_cast(&mut cast, self.secrets());
        String::from_utf8_lossy(&cast).into_owned()
    }

    /// The client's own logs, and the last run's output: each name with its text. Secrets are masked.
    pub(crate) fn logs(&self) -> Vec<(String, String)> {
        self.client.logs()
    }

    /// Writes `screen.txt`, `output.txt`, `terminal.cast` and `journal.jsonl` into `folder`, and the
    /// client's logs into `logs` there. With a live model, it adds `script.yaml`. It replaces no file.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result {
        self.save_without(self.secrets(), folder.as_ref())
    }

    pub(crate) fn save_without(&self, secrets: &Secrets, folder: &Path) -> Result {
        let create = |name: &str| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            File::create_new(path).map(BufWriter::new)
        };
        let write_text = |name: &str, text: &str| {
            let mut file = create(name)?;
            file.write_all(secrets.mask(text).as_bytes())?;
            file.flush()
        };
        let save = || {
            write_text("screen.txt", &(secrets.mask_drawn(&self.screen()) + "\n"))?;
            let mut journal = create("journal.jsonl")?;
            for entry in self.world.journal.entries() {
                writeln!(journal, "{}", secrets.mask(&serde_json::to_string(&entry)?))?;
            }
            journal.flush()?;
            if let Some(script) = self.model_script() {
                write_text("script.yaml", &script)?;
            }
            for (name, text) in self.logs() {
                write_text(&format!("logs/{name}"), &text)?;
            }
            let recording = &self.client.terminal.state().recording;
            write_text("output.txt", &secrets.mask_drawn(&recording.plain()))?;
            recording.write_cast(create("terminal.cast")?, secrets)?;
            io::Result::Ok(())
        };
        save().or_setup(format_args!("save the recording in {}", folder.display()))
    }
}
