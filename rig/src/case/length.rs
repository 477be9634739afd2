//! How long a case may take, guessed before it has ever run.

use std::sync::LazyLock;
use std::time::Duration;

use mcp_rig_servers::duration;
use regex::Regex;

use super::Case;
use crate::client::USUAL_WAIT;

/// A key with a duration, or a script's `sleep`. The text has them all, whichever part of the case they belong to.
static TIMES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)(\w+)"?:\s*"?([\d.]+(?:ms|s|m))\b|\bsleep ([\d.]+)"#).expect("a valid regex")
});

/// A limit is seldom reached, but a high one hints at a slow step.
const SHARE_OF_A_LIMIT: u32 = 4;

impl Case {
    /// A case that fails usually does so at the end of a wait. `usual_wait` is its profile's.
    pub(crate) fn guess_duration(&self, may_fail: bool, usual_wait: Option<Duration>) -> Duration {
        let usual_wait = self.file.wait.or(usual_wait).unwrap_or(USUAL_WAIT);
        let (mut delays, mut longest_wait) = (Duration::ZERO, None);
        for found in TIMES.captures_iter(self.source.text()) {
            let text = |group| found.get(group).map(|it| it.as_str());
            let written = text(2).map_or_else(|| format!("{}s", &found[3]), Into::into);
            let time = duration::parse(&written).unwrap_or_default();
            match text(1) {
                Some("wait") => longest_wait = longest_wait.max(Some(time)),
                // A longer one is there to be cut short.
                _ if time <= usual_wait => delays += time,
                _ => {}
            }
        }
        delays
            + match may_fail {
                true => longest_wait.unwrap_or(usual_wait),
                false => longest_wait.unwrap_or_default() / SHARE_OF_A_LIMIT,
            }
    }
}
