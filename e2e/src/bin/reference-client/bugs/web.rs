//! Bugs in the HTTP transports.

use std::sync::Arc;
use std::time::Duration;

use rmcp::transport::common::client_side_sse::SseRetryPolicy;

use super::{Bug, Hook};

pub static BUGS: &[Bug] = &[
    (
        "expired-session-reused",
        Hook::HttpConfig(|config| config.reinit_on_expired_session(false)),
    ),
    (
        "stream-reopened-at-once",
        Hook::HttpConfig(|mut config| {
            config.retry_config = Arc::new(NoBackoff);
            config
        }),
    ),
    (
        "crlf-events-never-end",
        Hook::EventStream(|chunk| {
            chunk
                .iter()
                .map(|&byte| if byte == b'\r' { b' ' } else { byte })
                .collect()
        }),
    ),
];

#[derive(Debug)]
struct NoBackoff;

impl SseRetryPolicy for NoBackoff {
    fn retry(&self, _: usize) -> Option<Duration> {
        Some(Duration::from_millis(10))
    }
}
