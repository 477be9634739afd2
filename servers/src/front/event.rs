//! What the journal holds of a gateway's front.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::journal::seconds;

/// Something that happened between the rig and the front of a gateway.
#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum FrontEvent {
    /// A JSON-RPC message to the gateway.
    #[non_exhaustive]
    Sent {
        /// The scope of the message's id, counted from 1.
        session: u64,
        /// The message.
        message: Value,
    },
    /// Text that was sent as it is.
    #[non_exhaustive]
    SentRaw {
        /// As in [`FrontEvent::Sent`].
        session: u64,
        /// The text.
        text: String,
    },
    /// A JSON-RPC message from the gateway.
    #[non_exhaustive]
    Received {
        /// As in [`FrontEvent::Sent`].
        session: u64,
        /// The message.
        message: Value,
        /// If it is a reply, the time since its request.
        #[serde(
            serialize_with = "some_seconds",
            skip_serializing_if = "Option::is_none"
        )]
        took: Option<Duration>,
    },
    /// The answer to a probe, or an HTTP answer that is no success.
    #[non_exhaustive]
    Http {
        /// `GET`, `POST` and so on.
        method: String,
        /// The path, with its query.
        path: String,
        /// The status.
        status: u16,
        /// The body, shortened.
        body: String,
        /// The time since the request.
        #[serde(serialize_with = "seconds")]
        took: Duration,
    },
    /// A session ended, or a request can no longer be answered.
    #[non_exhaustive]
    Lost {
        /// Why.
        text: String,
    },
    /// The gateway sent something that is no message, or a reply to nothing.
    #[non_exhaustive]
    Violation {
        /// What it did.
        text: String,
    },
}

fn some_seconds<S: Serializer>(took: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    seconds(&took.unwrap_or_default(), serializer)
}

/// The start of `bytes`, as text.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(2 << 10)]).into_owned()
}

impl fmt::Display for FrontEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sent { message, .. } => write!(f, "gets {}", Brief(message)),
            Self::SentRaw { text, .. } => write!(f, "gets the text {text:?}"),
            Self::Received { message, took, .. } => match took {
                Some(took) => write!(f, "answers in {} ms {}", took.as_millis(), Brief(message)),
                None => write!(f, "sends {}", Brief(message)),
            },
            Self::Http {
                method,
                path,
                status,
                body,
                took,
            } => write!(
                f,
                "answers in {} ms {method} {path}: {status} {body}",
                took.as_millis()
            ),
            Self::Lost { text } => f.write_str(text),
            Self::Violation { text } => write!(f, "violation: {text}"),
        }
    }
}

/// A message without its envelope.
struct Brief<'a>(&'a Value);

impl fmt::Display for Brief<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(message) = self;
        let id = message.get("id").map(|id| format!("#{id}"));
        let method = message["method"].as_str().map(str::to_owned);
        let params = message.get("params").map(Value::to_string);
        let outcome = |key| message.get(key).map(|value| format!("{key} {value}"));
        let parts = [id, method, params, outcome("result"), outcome("error")];
        match parts.into_iter().flatten().collect::<Vec<_>>() {
            parts if parts.is_empty() => message.fmt(f),
            parts => f.write_str(&parts.join(" ")),
        }
    }
}
