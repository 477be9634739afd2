//! What a gateway's reply is expected to hold.

use std::time::Duration;

use mcp_rig_servers::duration;
use mcp_rig_servers::front::Reply;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::{Listed, Naming};
use crate::error::{Error, Result, shortened};
use crate::expect::subset::Subset;
use crate::variables::Variables;
use crate::yaml::{Scalar, Short, Shorthand};

/// What a gateway's reply must hold. An error meets it only if it asks for one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Short<Fields>")]
#[schemars(with = "Short<Fields>")]
pub struct ReplyExpectation(Box<Fields>);

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
struct Fields {
    /// The `as` of a request; the last request by default.
    to: Option<String>,
    /// `success` by default, unless another key asks for an error.
    outcome: Option<Outcome>,
    /// The JSON-RPC error has this code.
    error_code: Option<i64>,
    /// The HTTP status is this.
    status: Option<u16>,
    /// A text block, the error's message or a plain HTTP body contains this.
    #[schemars(with = "Option<Scalar>")]
    text: Option<String>,
    /// Chooses what `equals`, `contains`, `matches` and `not_empty` look at.
    #[schemars(with = "Option<Scalar>")]
    path: Option<String>,
    /// The value is exactly this.
    #[serde(deserialize_with = "even_null")]
    equals: Option<Value>,
    /// The text has this part, the list has such an item, or the map has this subset.
    contains: Option<Subset>,
    /// The value matches this subset.
    matches: Option<Subset>,
    /// The value is there, and is neither null nor empty.
    not_empty: bool,
    /// Each of these is listed exactly once.
    tools: Vec<Short<ToolName>>,
    /// None of these is listed.
    without_tools: Vec<Short<ToolName>>,
    /// The reply took no longer.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    within: Option<Duration>,
    /// Replaces the case's `wait`.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    wait: Option<Duration>,
    /// Sends the request again at this interval until the expectation holds.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    poll: Option<Duration>,
}

fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Outcome {
    Success,
    /// A JSON-RPC error, or a result with `isError`.
    Error,
    /// That, or an HTTP status from 400 to 499.
    Refused,
    Any,
}

/// Without `server`, `tool` is the name at the gateway.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ListedTool")]
struct ToolName {
    server: Option<String>,
    tool: String,
    matches: Option<Subset>,
}

impl Shorthand for ToolName {
    const EXPECTED: &str = "a tool's name, or a map with `server` and `tool`";

    fn from_text(tool: &str) -> Option<Self> {
        Some(Self {
            server: None,
            tool: tool.into(),
            matches: None,
        })
    }
}

impl Shorthand for Fields {
    const EXPECTED: &str =
        "text of a tool's result, or a map such as `{ path: result.a, equals: 1 }`";

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            text: Some(text.into()),
            ..Self::default()
        })
    }
}

impl TryFrom<Short<Fields>> for ReplyExpectation {
    type Error = &'static str;

    fn try_from(Short(it): Short<Fields>) -> Result<Self, Self::Error> {
        let compares =
            it.equals.is_some() || it.contains.is_some() || it.matches.is_some() || it.not_empty;
        let says_more = [
            compares,
            it.to.is_some(),
            it.outcome.is_some(),
            it.error_code.is_some(),
            it.status.is_some(),
            it.text.is_some(),
            it.within.is_some(),
            !it.tools.is_empty(),
            !it.without_tools.is_empty(),
        ];
        if it.path.is_some() && !compares {
            Err("`path` needs `equals`, `contains`, `matches` or `not_empty: true`")
        } else if !says_more.contains(&true) {
            Err("this expects nothing of the reply")
        } else if it.text.as_deref() == Some("")
            || it.contains.as_ref().is_some_and(Subset::is_empty)
        {
            Err("every reply contains what is empty, so this can never fail")
        } else if it.error_code.is_some() && it.outcome == Some(Outcome::Success) {
            Err("no reply is a success and has an `error_code`")
        } else if it.poll.is_some_and(|poll| poll.is_zero()) {
            Err("`poll` needs a time between the requests, such as 50ms")
        } else if it.without_tools.iter().any(|tool| tool.0.matches.is_some()) {
            Err("a tool that is not listed has nothing that `matches`")
        } else {
            Ok(Self(Box::new(it)))
        }
    }
}

impl ReplyExpectation {
    /// The reply is no error of any kind.
    pub fn success() -> Self {
        Self(Box::new(Fields {
            outcome: Some(Outcome::Success),
            ..Fields::default()
        }))
    }

    /// Everything that an `expect_reply` step can say, in the same form.
    pub fn from_json(step: Value) -> Result<Self> {
        serde_json::from_value(step).map_err(|cause| Error::invalid(cause.to_string()))
    }

    pub(crate) fn label(&self) -> Option<&str> {
        self.0.to.as_deref()
    }

    pub(crate) fn wait(&self) -> Option<Duration> {
        self.0.wait
    }

    pub(crate) fn poll(&self) -> Option<Duration> {
        self.0.poll
    }

    pub(crate) fn servers(&self) -> impl Iterator<Item = &str> {
        let tools = self.0.tools.iter().chain(&self.0.without_tools);
        tools.filter_map(|it| it.0.server.as_deref())
    }

    /// The server and the name of each tool that must be absent.
    pub(crate) fn omitted(&self) -> impl Iterator<Item = (&str, &str)> {
        let tools = self.0.without_tools.iter();
        tools.filter_map(|Short(it)| Some((it.server.as_deref()?, it.tool.as_str())))
    }

    pub(crate) fn filled(&self, variables: &Variables) -> Self {
        let mut it = self.0.clone();
        for text in it.path.iter_mut().chain(&mut it.text) {
            *text = variables.fill(text);
        }
        it.equals = it.equals.map(|value| variables.fill_value(&value));
        for subset in it.contains.iter_mut().chain(&mut it.matches) {
            subset.fill(variables);
        }
        Self(it)
    }

    /// The first thing that is not as expected.
    pub(crate) fn difference(
        &self,
        reply: &Reply,
        listing: Option<&[Listed]>,
        naming: &Naming,
    ) -> Option<String> {
        let it = &self.0;
        let unlike = |name, wanted: Value, actual| Subset::exactly(wanted).difference(name, actual);
        let status = reply.status.map(Value::from);
        let late = it.within.filter(|limit| reply.took > *limit);
        (it.status
            .and_then(|wanted| unlike("the HTTP status", wanted.into(), status.as_ref())))
        .or_else(|| it.wrong_outcome(reply))
        .or_else(|| {
            unlike(
                "error.code",
                it.error_code?.into(),
                reply.body.pointer("/error/code"),
            )
        })
        .or_else(|| it.missing_text(&reply.body))
        .or_else(|| it.difference_at_path(&reply.body))
        .or_else(|| it.wrong_tools(listing, naming))
        .or_else(|| {
            Some(format!(
                "it took {:.1?}, which is over {:?}",
                reply.took, late?
            ))
        })
    }
}

impl Fields {
    fn steps_of_path(&self) -> Vec<&str> {
        let steps = self
            .path
            .iter()
            .flat_map(|path| path.split(['.', '[', ']']));
        steps.filter(|step| !step.is_empty()).collect()
    }

    fn wrong_outcome(&self, reply: &Reply) -> Option<String> {
        let Reply { body, status, .. } = reply;
        let is_error = body["error"]["code"].is_i64() && body["error"]["message"].is_string()
            || body["result"]["isError"] == true;
        let is_message = body["jsonrpc"] == "2.0";
        let is_success = status.is_none_or(|status| status < 300)
            && !(is_message
                && (is_error || body.get("error").is_some() || body.get("result").is_none()));
        let looks_at_failure = self.error_code.is_some()
            || self.status.is_some_and(|status| status >= 300)
            || matches!(
                self.steps_of_path()[..],
                ["error", ..] | ["result", "isError"]
            ) && self.difference_at_path(&json!({})).is_some();
        let usual = if looks_at_failure {
            Outcome::Any
        } else {
            Outcome::Success
        };
        let wanted = match self.outcome.unwrap_or(usual) {
            Outcome::Success if !is_success => "a success",
            Outcome::Error if !is_error => "a JSON-RPC error or a result with `isError`",
            Outcome::Refused if !is_error && !matches!(status, Some(400..500)) => {
                "an error or a 4xx status"
            }
            _ => return None,
        };
        Some(format!("it is not {wanted}"))
    }

    fn missing_text(&self, body: &Value) -> Option<String> {
        let wanted = self.text.as_ref()?;
        let blocks = body["result"]["content"].as_array().into_iter().flatten();
        let places = blocks
            .map(|block| &block["text"])
            .chain([&body["error"]["message"], body]);
        let mut texts = places.filter_map(Value::as_str);
        (!texts.any(|text| text.contains(wanted)))
            .then(|| format!("its text does not contain {wanted:?}"))
    }

    fn difference_at_path(&self, body: &Value) -> Option<String> {
        let name = self.path.as_deref().unwrap_or("the reply");
        let actual = self
            .steps_of_path()
            .into_iter()
            .try_fold(body, |value, step| match value {
                Value::Array(items) => items.get(step.parse::<usize>().ok()?),
                _ => value.get(step),
            });
        let is_empty =
            |value: &Value| [json!(null), json!(""), json!([]), json!({})].contains(value);
        let contains = self.contains.as_ref().map(|part| match actual {
            Some(Value::Object(_)) => part.clone(),
            Some(Value::String(_)) => part.mapped(|part| match part {
                Value::Number(_) | Value::Bool(_) => json!({ "$contains": part.to_string() }),
                _ => json!({ "$contains": part }),
            }),
            _ => part.mapped(|part| json!({ "$contains": part })),
        });
        let subsets = [
            self.equals.clone().map(Subset::exactly),
            contains,
            self.matches.clone(),
        ];
        match actual {
            None if self.not_empty => Some(format!("{name} is missing")),
            Some(value) if self.not_empty && is_empty(value) => Some(format!("{name} is empty")),
            _ => subsets
                .iter()
                .flatten()
                .find_map(|subset| subset.difference(name, actual)),
        }
    }

    fn wrong_tools(&self, listing: Option<&[Listed]>, naming: &Naming) -> Option<String> {
        let wanted = self.tools.iter().map(|it| (&it.0, true));
        let mut all = wanted.chain(self.without_tools.iter().map(|it| (&it.0, false)));
        all.find_map(
            |(
                ToolName {
                    server,
                    tool,
                    matches,
                },
                is_wanted,
            )| {
                let Some(listing) = listing else {
                    return Some("it is no list of tools".into());
                };
                let tools = || listing.iter().map(|it| &it.tool);
                let (what, found) = match server {
                    Some(server) => (
                        format!("`{tool}` of `{server}`"),
                        match is_wanted {
                            true => naming.find(listing, server, tool),
                            false => naming.suspect(listing, server, tool),
                        },
                    ),
                    None => (
                        format!("`{tool}`"),
                        tools().filter(|it| it["name"] == *tool).collect(),
                    ),
                };
                let names = || {
                    tools()
                        .filter_map(|it| it["name"].as_str())
                        .collect::<Vec<_>>()
                        .join(", ")
                };
                match (&found[..], is_wanted) {
                    ([], true) => Some(format!(
                        "{what} is not among the tools [{}]",
                        shortened(&names(), 300)
                    )),
                    ([], false) => None,
                    ([first, ..], false) => Some(format!("{what} is listed, as {}", first["name"])),
                    ([one], true) => matches.as_ref()?.difference(&what, Some(one)),
                    ([first, ..], true) => Some(format!(
                        "{} tools have the name {}",
                        found.len(),
                        first["name"]
                    )),
                }
            },
        )
    }
}
