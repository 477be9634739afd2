//! Asks a server for suggestions when the user pauses in a line that uses it.

use std::time::Duration;

use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::Ui;
use crate::bugs;
use crate::commands::Use;
use crate::mcp::Servers;

const PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Suggestions {
    /// Cancelled when the line changes.
    current: CancellationToken,
}

impl Suggestions {
    pub fn follow(&mut self, line: &str, servers: &Servers, ui: &Ui) {
        bugs::superseded(std::mem::take(&mut self.current)).cancel();
        let (line, servers, ui) = (line.to_owned(), servers.clone(), ui.clone());
        let current = self.current.clone();
        tokio::spawn(async move {
            let wanted = Use::parse(&line)?;
            current
                .run_until_cancelled(tokio::time::sleep(PAUSE))
                .await?;
            let values = wanted.suggestions(&servers).await.ok()?;
            (!current.is_cancelled()).then(|| ui.line(format!("Suggestions: {}", json!(values))))
        });
    }
}
