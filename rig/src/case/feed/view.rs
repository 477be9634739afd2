//! What a driver may read of a case, with secrets masked.

use mcp_rig_servers::journal::{Entry, Journal};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::TestRig;
use crate::secrets::Secrets;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Part {
    Screen,
    Journal,
}

#[derive(Debug)]
pub(super) struct View {
    screen: String,
    journal: Journal,
    secrets: Secrets,
}

impl View {
    pub(super) fn of(rig: &TestRig) -> Self {
        Self {
            screen: rig.screen(),
            journal: rig.journal().clone(),
            secrets: rig.secrets().clone(),
        }
    }

    pub(super) fn answer(&self, part: Part) -> Value {
        match part {
            Part::Screen => json!({ "ok": true, "screen": self.secrets.mask_drawn(&self.screen) }),
            Part::Journal => {
                let entries = self.journal.entries();
                let entries: Vec<_> = entries.iter().map(|it| self.masked(it)).collect();
                json!({ "ok": true, "journal": entries })
            }
        }
    }

    /// A secret of digits can be masked inside a number, and then the entry is only text.
    fn masked(&self, entry: &Entry) -> Value {
        let text = self.secrets.mask(&json!(entry).to_string());
        serde_json::from_str(&text).unwrap_or_else(
            |_| json!({ "at": entry.at.as_secs_f64(), "kind": "masked", "text": text }),
        )
    }
}
