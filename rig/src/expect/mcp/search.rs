//! Whether an event at a server is what an expectation describes.

use std::time::Duration;

use mcp_rig_servers::journal::{Headers, ProcessChange, ServerEvent};
use serde_json::{Value, json};

use super::{ConnectionChange, Fields, McpExpectation, ProcessEvent, Subset};
use crate::error::signal_number;
use crate::expect::subset::Reading;

/// How much longer than the first gap the last must be, so that jitter is not taken for backoff.
const LEAST_GROWTH: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Received,
    Sent,
    Http,
    Connection,
    Process,
    Fault,
    Violation,
    Remark,
}

impl Kind {
    pub(crate) fn of(event: &ServerEvent) -> Option<Self> {
        Some(match event {
            ServerEvent::Received { .. } => Self::Received,
            ServerEvent::Sent { .. } => Self::Sent,
            ServerEvent::Http { .. } => Self::Http,
            ServerEvent::Connected { .. } | ServerEvent::Disconnected { .. } => Self::Connection,
            ServerEvent::Process { .. } => Self::Process,
            ServerEvent::Fault { .. } => Self::Fault,
            ServerEvent::Violation { .. } => Self::Violation,
            ServerEvent::Remark { .. } => Self::Remark,
            _ => return None,
        })
    }
}

impl McpExpectation {
    pub(crate) fn kind(&self) -> Kind {
        let it = &self.0;
        let kinds = [
            (it.sent.is_some(), Kind::Sent),
            (it.http.is_some(), Kind::Http),
            (it.connection.is_some(), Kind::Connection),
            (it.process.is_some(), Kind::Process),
            (it.fault.is_some(), Kind::Fault),
            (it.violation.is_some(), Kind::Violation),
            (it.remark.is_some() || it.oauth.is_some(), Kind::Remark),
        ];
        kinds
            .into_iter()
            .find(|(is_given, _)| *is_given)
            .map_or(Kind::Received, |(_, kind)| kind)
    }

    pub(crate) fn wanted_method(&self) -> Option<&str> {
        self.0.method.as_deref()
    }

    /// Whether the event is close enough for its difference to be of interest. `asked` is the method
    /// of the server's request that it answers.
    pub(crate) fn is_like(&self, server: &str, event: &ServerEvent, asked: Option<&str>) -> bool {
        self.server().is_none_or(|wanted| wanted == server) && self.0.is_like(event, asked)
    }

    pub(crate) fn difference(&self, event: &ServerEvent, reading: Reading) -> Option<String> {
        self.0.difference(event, reading)
    }

    /// Which rule the pauses between these times break.
    pub(crate) fn wrong_gaps(&self, times: &[Duration]) -> Option<String> {
        let rules = self.0.gaps.as_ref()?;
        let gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let expected = if let Some(min) = rules.min.filter(|min| gaps.iter().any(|gap| gap < min)) {
            format!("of at least {min:?}")
        } else if let Some(max) = rules.max.filter(|max| gaps.iter().any(|gap| gap > max)) {
            format!("of at most {max:?}")
        } else if rules.growing && *gaps.last()? < gaps[0].mul_f64(LEAST_GROWTH) {
            format!("that grow, the last to {LEAST_GROWTH} times the first")
        } else {
            return None;
        };
        Some(format!(
            "expected gaps {expected}, but they were {gaps:.0?}"
        ))
    }
}

impl Fields {
    fn is_like(&self, event: &ServerEvent, asked: Option<&str>) -> bool {
        match event {
            ServerEvent::Received { message, .. } => {
                self.method
                    .as_ref()
                    .is_none_or(|method| message["method"] == **method)
                    && self
                        .response_to
                        .as_deref()
                        .is_none_or(|method| asked == Some(method))
            }
            ServerEvent::Sent { message, .. } => (self.sent.as_ref())
                .is_some_and(|sent| sent.read("", Some(message), Reading::Selecting).is_none()),
            ServerEvent::Http { method, .. } => self.http.as_ref().is_some_and(|http| {
                http.method
                    .as_ref()
                    .is_none_or(|wanted| wanted.eq_ignore_ascii_case(method))
            }),
            ServerEvent::Connected { .. } => self.connection == Some(ConnectionChange::Opened),
            ServerEvent::Disconnected { .. } => self.connection == Some(ConnectionChange::Closed),
            ServerEvent::Process { change, .. } => self
                .process
                .as_ref()
                .is_some_and(|wanted| wanted.is(change)),
            ServerEvent::Fault { index, .. } => self.fault == Some(index + 1),
            ServerEvent::Violation { rule, .. } => self
                .violation
                .as_ref()
                .is_some_and(|it| it == "any" || it == rule),
            ServerEvent::Remark { request, .. } if self.oauth.is_some() => {
                self.oauth.as_ref().is_some_and(|it| it.is_like(request))
            }
            ServerEvent::Remark { topic, text, .. } => self.remark.as_ref().is_some_and(|wanted| {
                wanted.topic == *topic
                    && wanted.text.as_ref().is_none_or(|part| text.contains(part))
            }),
            _ => false,
        }
    }

    fn difference(&self, event: &ServerEvent, reading: Reading) -> Option<String> {
        let differs = |subset: &Option<Subset>, name, actual: Option<&Value>| {
            subset.as_ref()?.read(name, actual, reading)
        };
        let headers_differ = |headers: &Headers| {
            self.headers
                .as_ref()?
                .read("headers", Some(&json!(headers)), reading)
        };
        match (event, &self.http) {
            (ServerEvent::Remark { request, .. }, _) => {
                self.oauth.as_ref()?.difference(request, reading)
            }
            (ServerEvent::Sent { message, .. }, _) => differs(&self.sent, "message", Some(message)),
            (
                ServerEvent::Received {
                    message, headers, ..
                },
                _,
            ) => differs(&self.params, "params", message.get("params"))
                .or_else(|| differs(&self.result, "result", message.get("result")))
                .or_else(|| differs(&self.error, "error", message.get("error")))
                .or_else(|| differs(&self.message, "message", Some(message)))
                .or_else(|| headers_differ(headers)),
            (
                ServerEvent::Http {
                    path,
                    headers,
                    status,
                    ..
                },
                Some(http),
            ) => {
                let wrong_status = http.status.filter(|wanted| wanted != status);
                differs(&http.path, "path", Some(&json!(path)))
                    .or_else(|| {
                        wrong_status.map(|wanted| format!("the status is {status}, not {wanted}"))
                    })
                    .or_else(|| headers_differ(headers))
            }
            _ => None,
        }
    }
}

impl ProcessEvent {
    fn is(&self, change: &ProcessChange) -> bool {
        match change {
            ProcessChange::Started => self.0 == "started",
            ProcessChange::InputClosed => self.0 == "input_closed",
            ProcessChange::Exited(_) => self.0 == "exited",
            ProcessChange::Signal(name) => {
                self.0 == "signalled" || signal_number(name) == signal_number(&self.0)
            }
            _ => false,
        }
    }
}
