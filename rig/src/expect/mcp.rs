//! What a server is expected to have seen.

mod oauth;
mod search;

use std::fmt;
use std::time::Duration;

use mcp_rig_servers::duration;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use self::oauth::OAuth;
pub(crate) use self::search::Kind;
use super::names;
use super::subset::Subset;
use crate::error::{Error, Result, signal_number, unknown};
use crate::yaml::{Scalar, Short, Shorthand};

/// Something that a server is expected to see: by default, one message from the client.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Fields")]
#[schemars(with = "Fields")]
pub struct McpExpectation(Box<Fields>);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
struct Fields {
    /// The server that sees it; any by default.
    server: Option<String>,
    /// A request or notification from the client, with this method.
    method: Option<String>,
    /// A subset of its parameters.
    params: Option<Subset>,
    /// The client's response to a server's request with this method.
    response_to: Option<String>,
    /// A subset of that response's result.
    result: Option<Subset>,
    /// A subset of that response's error.
    error: Option<Subset>,
    /// Any message from the client, by a subset of the whole.
    message: Option<Subset>,
    /// A subset of the HTTP headers of the message or request.
    headers: Option<Subset>,
    /// A message from the server, by a subset of the whole.
    sent: Option<Subset>,
    /// An HTTP request.
    http: Option<Http>,
    /// A TCP connection, or a stdio process.
    connection: Option<ConnectionChange>,
    /// `started`, `input_closed`, `exited`, `signalled`, or a signal's name.
    process: Option<ProcessEvent>,
    /// The client broke this rule of the protocol, or `any`.
    violation: Option<String>,
    /// A `tls`, `oauth`, `stderr` or `stream` remark.
    remark: Option<Remark>,
    /// A step of a sign-in.
    oauth: Option<OAuth>,
    /// The server's fault with this number fired.
    fault: Option<usize>,
    /// It comes after the first event that matches this.
    after: Option<McpExpectation>,
    /// None so far has come sooner than this after that event, or before it.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    earliest: Option<Duration>,
    /// Where to look from: a step's label, `prompt`, `launch` or `start`.
    since: Option<String>,
    /// How many there are, not counting those that other steps take.
    count: Option<Short<Count>>,
    /// There is none in this launch.
    absent: bool,
    /// The pauses between the events.
    gaps: Option<Gaps>,
    /// Never more connections than this at once.
    most_open: Option<usize>,
    /// Replaces the case's `wait`.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    wait: Option<Duration>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Http {
    method: Option<String>,
    path: Option<Subset>,
    status: Option<u16>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Remark {
    topic: String,
    #[schemars(with = "Option<Scalar>")]
    text: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum ConnectionChange {
    Opened,
    Closed,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String")]
struct ProcessEvent(String);

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub(crate) struct Count {
    pub min: usize,
    pub max: Option<usize>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
struct Gaps {
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    min: Option<Duration>,
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    max: Option<Duration>,
    /// The last is at least 1.5 times the first.
    growing: bool,
}

impl McpExpectation {
    /// A request or notification with this method reaches the server.
    pub fn method(server: impl Into<String>, method: impl Into<String>) -> Self {
        Self(Box::new(Fields {
            server: Some(server.into()),
            method: Some(method.into()),
            ..Fields::default()
        }))
    }

    /// Everything that an `expect_mcp` step can say, in the same form.
    pub fn from_json(step: Value) -> Result<Self> {
        serde_json::from_value(step).map_err(|cause| Error::invalid(cause.to_string()))
    }

    pub(crate) fn servers(&self) -> Vec<&str> {
        let earlier = self.0.after.iter().flat_map(Self::servers);
        self.0
            .server
            .as_deref()
            .into_iter()
            .chain(earlier)
            .collect()
    }

    pub(crate) fn wait(&self) -> Option<Duration> {
        self.0.wait
    }

    pub(crate) fn server(&self) -> Option<&str> {
        self.0.server.as_deref()
    }

    pub(crate) fn since(&self) -> Option<&str> {
        self.0.since.as_deref()
    }

    pub(crate) fn earliest(&self) -> Option<Duration> {
        self.0.earliest
    }

    pub(crate) fn most_open(&self) -> Option<usize> {
        self.0.most_open
    }

    /// Whether an event that another step has taken still counts.
    pub(crate) fn is_absent(&self) -> bool {
        self.0.absent
    }

    /// What `after` names, the earliest first. Each is at the server of the one after it, unless it names its own.
    pub(crate) fn anchors(&self) -> Vec<Self> {
        let Some(mut earlier) = self.0.after.clone() else {
            return Vec::new();
        };
        earlier.0.server = earlier.0.server.or(self.0.server.clone());
        [earlier.anchors(), vec![earlier]].concat()
    }

    /// Whether it has a `$not` or an `$absent` that every event of its kind must meet.
    pub(crate) fn rules_out(&self) -> bool {
        self.count().min > 0 && self.0.clone().subsets().any(|subset| subset.rules_out())
    }

    /// The method of the message, or of the request that the message answers.
    pub(crate) fn named_method(&self) -> Option<&str> {
        let whole = self.0.sent.iter().chain(&self.0.message);
        (self.0.method.as_deref())
            .or(self.0.response_to.as_deref())
            .or(whole.filter_map(|it| it.text_of("method")).next())
    }

    pub(crate) fn is_about_the_handshake(&self) -> bool {
        let handshake = ["initialize", "notifications/initialized", "server/discover"];
        self.named_method()
            .is_some_and(|it| handshake.contains(&it))
    }

    pub(crate) fn is_about_an_end(&self) -> bool {
        self.0.connection == Some(ConnectionChange::Closed)
            || self.0.process.as_ref().is_some_and(|it| it.0 != "started")
    }

    /// See [`Subset::words`].
    pub(crate) fn words(&self, are_ruled_out: bool) -> Vec<String> {
        let mut fields = self.0.clone();
        fields
            .subsets()
            .flat_map(|it| it.words(are_ruled_out))
            .collect()
    }

    /// Whether it says that the client does not reach the server at all.
    pub(crate) fn denies_contact(&self) -> bool {
        let it = &self.0;
        let is_first_contact = match self.kind() {
            Kind::Connection => it.connection == Some(ConnectionChange::Opened),
            Kind::Process => it
                .process
                .as_ref()
                .is_some_and(|event| event.0 == "started"),
            Kind::Http => (it.http.as_ref()).is_some_and(|http| {
                http.path.is_none() && http.status.is_none() && http.method.is_none()
            }),
            Kind::Received => match it.method.as_deref() {
                Some(method) => ["initialize", "server/discover"].contains(&method),
                None => it.message.is_some() && it.response_to.is_none(),
            },
            _ => false,
        };
        is_first_contact
            && self.count().max == Some(0)
            && it.clone().subsets().all(|subset| subset.is_empty())
    }

    /// Whether only a turn of the model can bring it about.
    pub(crate) fn is_about_a_call(&self) -> bool {
        self.0.method.as_deref() == Some("tools/call")
    }

    pub(crate) fn count(&self) -> Count {
        match &self.0.count {
            _ if self.0.absent => Count {
                min: 0,
                max: Some(0),
            },
            Some(Short(count)) => *count,
            None => Count { min: 1, max: None },
        }
    }

    /// Whether later events can still break it.
    pub(crate) fn has_limits(&self) -> bool {
        self.count().max.is_some() || self.0.most_open.is_some()
    }
}

impl Fields {
    fn subsets(&mut self) -> impl Iterator<Item = &mut Subset> {
        let path = self.http.as_mut().and_then(|http| http.path.as_mut());
        let own = [
            &mut self.params,
            &mut self.result,
            &mut self.error,
            &mut self.message,
            &mut self.headers,
            &mut self.sent,
        ];
        let of_oauth = self.oauth.iter_mut().flat_map(OAuth::subsets);
        own.into_iter().flatten().chain(path).chain(of_oauth)
    }

    fn is_about_message(&self) -> bool {
        let subsets = [&self.params, &self.result, &self.error, &self.message];
        self.method.is_some()
            || self.response_to.is_some()
            || subsets.iter().any(|subset| subset.is_some())
    }
}

impl TryFrom<Fields> for McpExpectation {
    type Error = String;

    fn try_from(mut fields: Fields) -> Result<Self, String> {
        let methods = fields.method.iter().chain(&fields.response_to);
        let wrong_name = methods
            .filter_map(|name| names::wrong_method(name))
            .chain(fields.violation.as_deref().and_then(names::wrong_rule))
            .chain(
                fields
                    .remark
                    .as_ref()
                    .and_then(|remark| names::wrong_topic(&remark.topic)),
            )
            .next();
        if let Some(problem) = wrong_name {
            return Err(problem);
        }
        if fields.most_open.is_some() {
            fields.connection.get_or_insert(ConnectionChange::Opened);
        }
        fields.headers = fields.headers.map(Subset::with_lower_case_keys);
        let kinds = [
            fields.is_about_message() || fields.headers.is_some() && fields.http.is_none(),
            fields.sent.is_some(),
            fields.http.is_some(),
            fields.connection.is_some(),
            fields.process.is_some(),
            fields.violation.is_some(),
            fields.remark.is_some(),
            fields.oauth.is_some(),
            fields.fault.is_some(),
        ];
        let is_request = fields.method.is_some() || fields.params.is_some();
        let is_response =
            fields.response_to.is_some() || fields.result.is_some() || fields.error.is_some();
        let refusal = if kinds.iter().filter(|given| **given).count() != 1 {
            Some(
                "say which one kind of event to expect: a message (`method`, `response_to`, `message`), `sent`, \
                 `http`, `oauth`, `connection`, `process`, `fault`, `violation` or `remark`",
            )
        } else if is_request && is_response {
            Some("no message has both `method` or `params` and `response_to`, `result` or `error`")
        } else if fields.fault == Some(0) {
            Some("`fault` counts from 1")
        } else if fields.absent && fields.count.is_some() {
            Some("give `absent` or `count`, not both")
        } else if fields.earliest.is_some() && fields.after.is_none() {
            Some("`earliest` is measured from the event that `after` names")
        } else if fields.after.as_ref().is_some_and(|it| {
            let is_timed = it.0.gaps.is_some() || it.0.earliest.is_some();
            it.0.count.is_some() || it.has_limits() || is_timed || it.0.since.is_some()
        }) {
            Some("`after` names one event, without counts, gaps or `since`")
        } else {
            None
        };
        let mut expectation = Self(Box::new(fields));
        let Count { min, max } = expectation.count();
        if min == 0 {
            expectation.0.subsets().for_each(Subset::rule_out);
        }
        let refusal = refusal.or(match &expectation.0.gaps {
            _ if max.is_some_and(|max| max < min) => Some("`count.max` is below `count.min`"),
            _ if min == 0 && !expectation.has_limits() && expectation.earliest().is_none() => {
                Some("this `count` can never fail")
            }
            Some(Gaps {
                min: None,
                max: None,
                growing: false,
            }) => Some("`gaps` needs `min`, `max` or `growing`"),
            Some(gaps) if min < 2 + usize::from(gaps.growing) => {
                Some("`gaps` needs a `count` of at least 2, and of 3 to see them grow")
            }
            _ => None,
        });
        refusal.map_or(Ok(expectation), |refusal| Err(refusal.into()))
    }
}

impl Shorthand for Count {
    const EXPECTED: &str = "a number, or a map with `min` or `max`";

    fn from_number(number: u64) -> Option<Self> {
        let min = number.try_into().ok()?;
        Some(Self {
            min,
            max: Some(min),
        })
    }
}

impl ProcessEvent {
    const NAMES: [&str; 4] = ["started", "input_closed", "exited", "signalled"];
}

impl TryFrom<String> for ProcessEvent {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if Self::NAMES.contains(&name.as_str()) || signal_number(&name).is_ok() {
            Ok(Self(name))
        } else {
            Err(unknown(
                "process event",
                &name,
                Self::NAMES.into_iter().chain(["SIGTERM"]),
            ))
        }
    }
}

impl fmt::Display for McpExpectation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fields = &self.0;
        match self.count() {
            Count { max: Some(0), .. } => f.write_str("no ")?,
            Count { min: 1, max: None } => {}
            Count { min, max: None } => write!(f, "at least {min} of ")?,
            Count {
                min,
                max: Some(max),
            } if min == max => write!(f, "exactly {min} of ")?,
            Count {
                min,
                max: Some(max),
            } => write!(f, "{min} to {max} of ")?,
        }
        let subset = |name: &str, subset: &Option<Subset>| {
            subset.as_ref().map(|subset| format!("{name} {subset}"))
        };
        let http = fields.http.as_ref();
        let parts = [
            fields.method.as_ref().map(|method| format!("`{method}`")),
            fields
                .response_to
                .as_ref()
                .map(|method| format!("response to `{method}`")),
            subset("message", &fields.message),
            subset("sent message", &fields.sent),
            http.map(|http| format!("HTTP {}", http.method.as_deref().unwrap_or("request"))),
            http.and_then(|http| subset("path", &http.path)),
            http.and_then(|http| http.status)
                .map(|status| format!("status {status}")),
            fields
                .connection
                .map(|change| format!("connection {change:?}").to_lowercase()),
            fields
                .process
                .as_ref()
                .map(|event| format!("process {}", event.0)),
            fields.fault.map(|number| format!("fault {number}")),
            fields
                .violation
                .as_ref()
                .map(|rule| format!("violation `{rule}`")),
            fields.remark.as_ref().map(|it| {
                format!(
                    "{} remark {:?}",
                    it.topic,
                    it.text.as_deref().unwrap_or_default()
                )
            }),
            fields.oauth.as_ref().map(ToString::to_string),
            subset("params", &fields.params),
            subset("result", &fields.result),
            subset("error", &fields.error),
            subset("headers", &fields.headers),
        ];
        f.write_str(
            &parts
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" with "),
        )?;
        if let Some(server) = &fields.server {
            write!(f, " at the server `{server}`")?;
        }
        match &fields.after {
            Some(earlier) => write!(f, " after {earlier}"),
            None => Ok(()),
        }
    }
}
