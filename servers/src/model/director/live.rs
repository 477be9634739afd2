//! The director's part when a live endpoint answers.

use super::{Director, LAST_WORDS};
use crate::model::live::Transcript;
use crate::model::reply::Reply;
use crate::model::turn::ApiError;
use crate::model::{Request, Turn};

#[derive(Default)]
pub(super) struct LiveState {
    transcript: Transcript,
    sent: usize,
    max_requests: usize,
    endpoint_failed: bool,
}

impl Director {
    pub fn go_live(&mut self, max_requests: usize) {
        self.live = Some(LiveState {
            max_requests,
            ..LiveState::default()
        });
    }

    pub fn live_turns(&self) -> Option<Vec<Turn>> {
        self.live.as_ref().map(|live| live.transcript.turns())
    }

    pub fn endpoint_failed(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.endpoint_failed)
    }

    /// Each request may cost money, so none is sent for a run that has failed or does not end.
    pub(super) fn within_live_limits(&mut self, reply: Reply) -> Result<Reply, String> {
        let (Some(live), Some(main_request)) = (&mut self.live, reply.awaited) else {
            return Ok(reply);
        };
        if self.failure.is_some() {
            return Ok(Reply::text(LAST_WORDS));
        }
        if live.sent == live.max_requests {
            return Err(format!(
                "the live model was not done after {} requests, which is its `max_requests`",
                live.sent
            ));
        }
        live.sent += 1;
        live.transcript.begin(main_request);
        Ok(reply)
    }

    pub fn take_live_reply(
        &mut self,
        main_request: u64,
        request: &Request,
        outcome: Result<Reply, String>,
    ) -> Reply {
        let live = self
            .live
            .as_mut()
            .expect("only a live model awaits replies");
        match outcome {
            Ok(reply) => {
                self.history.note_calls(&reply.calls);
                live.transcript
                    .add(main_request, request, &reply, &self.rules);
                reply
            }
            Err(cause) => {
                live.endpoint_failed |= self.failure.is_none();
                self.fail(cause);
                // The client hears nothing of the cause, and gets a status that it does not retry.
                Reply::error(ApiError::new(400, "[mcp-rig: the live endpoint failed]"))
            }
        }
    }
}
