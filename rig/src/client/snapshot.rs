//! Comparing the screen with a snapshot, and writing one on request.

use std::path::Path;
use std::time::Duration;

use similar::TextDiff;

use super::Client;
use crate::error::{Error, Result};
use crate::expect::{Snapshot, Varying, View, stored};
use crate::terminal::Emulator;

const UPDATE_VARIABLE: &str = "MCP_RIG_UPDATE_SNAPSHOTS";
const HOW_TO_UPDATE: &str = "run with `--update-snapshots` or MCP_RIG_UPDATE_SNAPSHOTS=1";

/// With no stored screen to wait for, only a lull shows that the program has finished drawing.
const SETTLED: Duration = Duration::from_secs(1);

impl Client {
    pub(crate) async fn expect_snapshot(&mut self, snapshot: Snapshot) -> Result {
        let view = self.view(&snapshot).map_err(Error::invalid)?;
        let client = self.profile().map(|profile| profile.plain_name());
        let path = snapshot.file(client).map_err(Error::invalid)?;
        let wait = snapshot.own_wait().unwrap_or(self.setup.wait);
        let stored = stored::read(&path)?;
        // A second step of the same name compares, or it would undo what the first one wrote.
        let is_first = self.witnessed.snapshots.insert(path.clone());
        if (self.setup.updates_snapshots || update_is_asked()?) && is_first {
            self.update_snapshot(&path, stored, &view, wait).await?;
        } else {
            let stored = stored.ok_or_else(|| {
                self.failure(format!(
                    "there is no snapshot {}; to write it, {HOW_TO_UPDATE}",
                    path.display()
                ))
            })?;
            let compare = |emulator: &Emulator| match view.of(&emulator.screen())? {
                shown if shown == stored => Ok(()),
                shown => Err(format!(
                    "{}if the screen is right, {HOW_TO_UPDATE}",
                    diff(&stored, &shown)
                )),
            };
            let what = format!("the screen of {}", path.display());
            let before = view.of(self.terminal.state().emulator.screen_at_last_input());
            // The screen from before an input says nothing until the program has had time to answer.
            let lasting = match before.as_ref() == Ok(&stored) {
                true => SETTLED.max(self.redraw_time()),
                false => self.redraw_time(),
            };
            self.wait_until_steady(what, wait, lasting, compare).await?;
        }
        self.witness_screen();
        Ok(())
    }

    async fn update_snapshot(
        &mut self,
        path: &Path,
        stored: Option<String>,
        view: &View,
        wait: Duration,
    ) -> Result {
        let what = format!("a settled screen to write to {}", path.display());
        let lasting = SETTLED.max(self.redraw_time());
        let shown = self
            .wait_until_steady(what, wait, lasting, |emulator| view.of(&emulator.screen()))
            .await?;
        if stored.as_ref() != Some(&shown) {
            stored::write(path, &shown)?;
            let (verb, changes) = match stored {
                Some(stored) => ("rewrote", diff(&stored, &shown)),
                None => ("wrote", String::new()),
            };
            let warning = format!(
                "{verb} the snapshot {} instead of checking it; review it\n{changes}",
                path.display()
            );
            self.world.warn(warning.trim_end().to_owned());
        }
        Ok(())
    }

    fn view(&self, snapshot: &Snapshot) -> Result<View, String> {
        let of_servers = self
            .world
            .fixtures
            .iter()
            .map(|server| format!("server.{}.url", server.name()));
        let port = |variable: String| {
            let url = self.setup.variables.fill(&format!("{{{{{variable}}}}}"));
            reqwest::Url::parse(&url).ok()?.port()
        };
        snapshot.view(&Varying {
            sandbox: &self.world.folders.root().to_string_lossy(),
            ports: of_servers
                .chain(["model_url".into()])
                .filter_map(port)
                .collect(),
            secrets: self.world.secrets.values().collect(),
        })
    }
}

pub(crate) fn update_is_asked() -> Result<bool> {
    let value = std::env::var_os(UPDATE_VARIABLE).unwrap_or_default();
    match value.to_str() {
        Some("" | "0" | "false") => Ok(false),
        Some("1" | "true") => Ok(true),
        _ => Err(Error::invalid(format!(
            "{UPDATE_VARIABLE} takes 1 or 0, not {value:?}"
        ))),
    }
}

fn diff(stored: &str, shown: &str) -> String {
    TextDiff::from_lines(&format!("{stored}\n"), &format!("{shown}\n"))
        .unified_diff()
        .header("snapshot", "screen")
        .to_string()
}
