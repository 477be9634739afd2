//! What revision 2026-07-28 adds to a session: lists that expire, rounds of input, and mirrored headers.

use std::fmt;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use rmcp::ErrorData;
use rmcp::model::ErrorCode;
use rmcp::service::ClientInitializeError;
use serde_json::Value;
use tokio::time::Instant;

use super::{Server, Session};
use crate::bugs;

const MAX_INPUT_ROUNDS: usize = 10;
const LONGEST_LIFE: Duration = Duration::from_secs(24 * 3600);

/// A server's error, with its code.
#[derive(Debug)]
pub(super) struct Refusal(pub ErrorData);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (error {})", self.0.message, self.0.code.0)
    }
}

impl std::error::Error for Refusal {}

impl Session {
    /// Repeats the request with the input that the server asks for, until its result is complete.
    pub(super) async fn request_with_input(&self, method: &str, first: Value) -> Result<Value> {
        let mut params = first.clone();
        for _ in 0..bugs::input_rounds(MAX_INPUT_ROUNDS) {
            let result = self.request(method, params, self.call_timeout).await?;
            if result["resultType"] != "input_required" {
                ensure_complete(&result)?;
                return Ok(result);
            }
            params = first.clone();
            for (key, request) in result["inputRequests"].as_object().into_iter().flatten() {
                params["inputResponses"][key] = self.handler().answer_embedded(request).await?;
            }
            if let Some(state) = result.get("requestState") {
                params["requestState"] = state.clone();
            }
        }
        bail!("the server still wanted input after {MAX_INPUT_ROUNDS} rounds")
    }

    /// The headers of a call follow the tool's schema, so a mismatch says that the schema has changed.
    pub async fn call_with_current_schema(&self, tool: &str, arguments: Value) -> Result<Value> {
        let is_mismatch = |it: &Refusal| it.0.code == ErrorCode::HEADER_MISMATCH;
        match self.call(tool, arguments.clone()).await {
            Err(error) if error.downcast_ref().is_some_and(is_mismatch) => {
                if bugs::lists_before_retry(true) {
                    self.list_tools().await?;
                }
                self.call(tool, arguments).await
            }
            outcome => outcome,
        }
    }

    /// For when the tools are needed: a list that has gone stale counts as changed.
    pub fn expire_tools(&self) {
        let mut expiry = self.expiry.lock().expect("no holder panics");
        if expiry.take_if(|moment| *moment <= Instant::now()).is_some() {
            self.handler().note_tool_change();
        }
    }

    /// The list is stale as soon as one of its pages is.
    pub(super) fn note_expiry(&self, page: &Value, is_first: bool) {
        if !self.is_modern() {
            return;
        }
        let life = Duration::from_millis(page["ttlMs"].as_u64().unwrap_or(0));
        let moment = Instant::now() + bugs::time_to_live(life).min(LONGEST_LIFE);
        let mut expiry = self.expiry.lock().expect("no holder panics");
        let earlier = expiry.filter(|_| !is_first);
        *expiry = Some(earlier.map_or(moment, |it| it.min(moment)));
    }
}

/// A result without a type is from an earlier revision, and so is complete.
fn ensure_complete(result: &Value) -> Result<()> {
    let kind = &result["resultType"];
    ensure!(
        kind.is_null() || kind == "complete",
        "the server's result has the unknown type {kind}"
    );
    Ok(())
}

/// Some older servers exit when their first request is not `initialize`.
pub(super) fn note_fatal_probe(server: &Server, error: &ClientInitializeError) {
    let is_fatal = matches!(error, ClientInitializeError::ConnectionClosed(awaited) if awaited.contains("discover"));
    server
        .died_of_probe
        .store(bugs::skips_probe(is_fatal), Ordering::Relaxed);
}
