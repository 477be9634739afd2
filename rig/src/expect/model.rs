//! What a request to the model is expected to hold.

mod answer;
mod parts;

use std::fmt;
use std::time::Duration;

use mcp_rig_servers::duration;
use mcp_rig_servers::model::{Request, ToolResult};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use self::parts::{ExpectedResult, Offered, Tool};
use super::subset::{Reading, Subset};
use crate::Text;
use crate::error::{Error, Result, shortened};
use crate::terminal::Found;
use crate::yaml::{Scalar, Short, without_empty_defaults};

/// What one main-turn request since the last prompt is expected to hold.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Fields")]
#[schemars(with = "Fields")]
pub struct ModelExpectation(Box<Fields>);

/// What one main request since the last prompt holds, and what the model answers in the end.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, rename = "ModelExpectationFields", transform = without_empty_defaults, extend("minProperties" = 1))]
struct Fields {
    /// The request offers this tool, directly or behind a tool search.
    offers: Option<Offered>,
    /// No request of the turn offers this tool.
    omits: Option<Tool>,
    /// It brings such a tool result for the first time.
    tool_result: Option<Short<ExpectedResult>>,
    /// It brings this user text for the first time.
    #[schemars(with = "Scalar")]
    user_text: Option<String>,
    /// Its body matches this subset.
    #[schemars(with = "Value")]
    request: Option<Subset>,
    /// Its headers match this subset.
    #[schemars(with = "Value")]
    headers: Option<Subset>,
    /// Whether strict mode refuses it.
    refused: Option<bool>,
    /// The model's last reply of the turn gives this answer, as a whole.
    #[schemars(with = "Scalar")]
    answer: Option<String>,
    /// A regular expression that the whole answer matches.
    #[schemars(with = "Scalar")]
    answer_regex: Option<String>,
    /// Where to look from, instead of the turn's start: a step's label, `prompt`, `launch` or `start`.
    since: Option<String>,
    /// Replaces the case's `wait`.
    #[serde(deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    wait: Option<Duration>,
}

impl ModelExpectation {
    /// The client offers this server's tool, directly or behind its tool search.
    pub fn offers(server: impl Into<String>, tool: impl Into<String>) -> Self {
        let offers = Offered {
            server: Some(server.into()),
            tool: tool.into(),
            ..Offered::default()
        };
        Self(Box::new(Fields {
            offers: Some(offers),
            ..Fields::default()
        }))
    }

    /// The client brings a tool result with this text in it.
    pub fn tool_result(text: impl Into<String>) -> Self {
        let result = ExpectedResult {
            text: Some(text.into()),
            ..ExpectedResult::default()
        };
        Self(Box::new(Fields {
            tool_result: Some(Short(result)),
            ..Fields::default()
        }))
    }

    /// The client brings a message of the user with this text in it.
    pub fn user_text(text: impl Into<String>) -> Self {
        Self(Box::new(Fields {
            user_text: Some(text.into()),
            ..Fields::default()
        }))
    }

    /// The model's last reply of the turn gives this answer, by the rule in `docs/evaluation.md`.
    pub fn answer(text: impl Into<String>) -> Self {
        Self(Box::new(Fields {
            answer: Some(text.into()),
            ..Fields::default()
        }))
    }

    /// Everything that an `expect_model` step can say, in the same form.
    pub fn from_json(step: Value) -> Result<Self> {
        serde_json::from_value(step).map_err(|cause| Error::invalid(cause.to_string()))
    }

    pub(crate) fn wait(&self) -> Option<Duration> {
        self.0.wait
    }

    pub(crate) fn since(&self) -> Option<&str> {
        self.0.since.as_deref()
    }

    /// The tools that it names, each after its server unless it is the client's own.
    pub(crate) fn tools(&self) -> impl Iterator<Item = (Option<&str>, &str)> {
        let offered = self
            .0
            .offers
            .as_ref()
            .map(|it| (it.server.as_deref(), it.tool.as_str()));
        offered.into_iter().chain(self.omitted())
    }

    pub(crate) fn omitted(&self) -> Option<(Option<&str>, &str)> {
        self.0
            .omits
            .as_ref()
            .map(|it| (it.server.as_deref(), it.tool.as_str()))
    }

    pub(crate) fn user_text_wanted(&self) -> Option<&str> {
        self.0.user_text.as_deref()
    }

    pub(crate) fn is_about_a_result(&self) -> bool {
        self.0.tool_result.is_some()
    }

    pub(crate) fn is_about_refusal(&self) -> bool {
        self.0.refused.is_some()
    }

    fn subsets(&self) -> impl Iterator<Item = &Subset> {
        let of_offer = self.0.offers.iter().flat_map(|it| [&it.name, &it.schema]);
        of_offer.chain([&self.0.request, &self.0.headers]).flatten()
    }

    /// Whether it rules something out that every request or result of its kind must avoid.
    pub(crate) fn rules_out(&self) -> bool {
        self.subsets().any(Subset::rules_out)
            || self.0.tool_result.iter().any(|Short(it)| it.rules_out())
    }

    /// See [`Subset::words`].
    pub(crate) fn words(&self, are_ruled_out: bool) -> Vec<String> {
        let of_result = self
            .0
            .tool_result
            .iter()
            .flat_map(|Short(it)| match are_ruled_out {
                true => [it.without.clone(), None],
                false => [it.text.clone(), it.regex.clone()],
            });
        let of_subsets = self.subsets().flat_map(|it| it.words(are_ruled_out));
        of_subsets.chain(of_result.flatten()).collect()
    }

    /// Whether it says what a request or a result holds, and so vouches for the one that meets it.
    pub(crate) fn vouches(&self) -> bool {
        !self.rules_out()
            && match &self.0.tool_result {
                Some(Short(it)) => it.text.is_some() || it.regex.is_some(),
                None => self.subsets().next().is_some(),
            }
    }

    /// Whether it must hold for every request of the turn, and not just for one.
    pub(crate) fn has_limits(&self) -> bool {
        self.0.omits.is_some() || self.0.refused == Some(false)
    }

    /// The answers that a reply gives: one, unless it hedges.
    pub(crate) fn answers_in(reply: &str) -> Vec<&str> {
        answer::answers_in(reply)
    }

    pub(crate) fn is_about_the_answer(&self) -> bool {
        self.0.answer.is_some() || self.0.answer_regex.is_some()
    }

    fn expected_answer(&self) -> Result<answer::Expected, String> {
        answer::Expected::new(self.0.answer.as_deref(), self.0.answer_regex.as_deref())
    }

    /// Why the model's last reply does not give the expected answer.
    pub(crate) fn answer_difference(&self, reply: &str) -> Option<String> {
        let wanted = self.0.answer.as_ref().or(self.0.answer_regex.as_ref())?;
        let is_right = self.expected_answer().is_ok_and(|it| it.is_given_by(reply));
        (!is_right).then(|| {
            format!(
                "the answer is {}, not {wanted:?}",
                listed(Self::answers_in(reply).into_iter())
            )
        })
    }

    pub(crate) fn validate(&self) -> Result {
        if self.is_about_the_answer() {
            self.expected_answer().map_err(Error::invalid)?;
        }
        let Fields {
            offers,
            tool_result,
            user_text,
            ..
        } = &*self.0;
        let result = tool_result.as_ref().map(|Short(result)| result);
        let literals = [
            user_text.as_ref(),
            offers
                .as_ref()
                .and_then(|offers| offers.description.as_ref()),
            result.and_then(|result| result.text.as_ref()),
            result.and_then(|result| result.without.as_ref()),
        ];
        let regex = result
            .and_then(|result| result.regex.as_ref())
            .map(Text::regex);
        literals
            .into_iter()
            .flatten()
            .map(Text::new)
            .chain(regex)
            .try_for_each(|text| text.compile().map(drop))
    }

    /// Whether the request has the expected user text, accepted by the provider or not.
    pub(crate) fn is_brought_by(&self, request: &Request) -> bool {
        let brings = |wanted| {
            request
                .new_user_texts
                .iter()
                .any(|text| holds(Text::new(wanted), text))
        };
        self.0.user_text.as_ref().is_none_or(brings)
    }

    /// The expected text that this request has only inside a longer word.
    pub(crate) fn doubtful_text(&self, request: &Request) -> Option<Text> {
        let results: Vec<_> = request
            .new_tool_results
            .iter()
            .map(|result| &result.text)
            .collect();
        let searches = [
            (
                self.0
                    .tool_result
                    .as_ref()
                    .and_then(|Short(result)| result.text.as_ref()),
                results,
            ),
            (
                self.0.user_text.as_ref(),
                request.new_user_texts.iter().collect(),
            ),
        ];
        searches.into_iter().find_map(|(wanted, texts)| {
            let wanted = Text::new(wanted?);
            let pattern = wanted.compile().ok()?;
            (texts.iter().filter_map(|text| pattern.find(text)).max() == Some(Found::InsideWord))
                .then_some(wanted)
        })
    }

    /// What this request has that none may have.
    pub(crate) fn excess(&self, request: &Request) -> Option<String> {
        if let Some(refusal) = request
            .refusal
            .as_ref()
            .filter(|_| self.0.refused == Some(false))
        {
            return Some(format!("the provider would refuse it: {refusal}"));
        }
        let (server, tool) = self.omitted()?;
        let name = match server {
            Some(server) => request.may_offer(server, tool),
            None => request.may_offer_built_in(tool),
        };
        name.map(|name| format!("it offers {}, as `{name}`", named(server, tool)))
    }

    /// Why this request does not meet the expectation. Without `result`, any of its results may.
    pub(crate) fn difference(
        &self,
        request: &Request,
        result: Option<&ToolResult>,
        reading: Reading,
    ) -> Option<String> {
        let fields = &self.0;
        match (&request.refusal, fields.refused) {
            // What the provider refuses never reaches its model.
            (Some(refusal), None | Some(false)) => {
                return Some(format!("the provider would refuse it: {refusal}"));
            }
            (None, Some(true)) => return Some("the provider would accept it".into()),
            _ => {}
        }
        if request.searching && fields.omits.is_some() {
            return Some("the model was still searching for tools".into());
        }
        let user_text = || {
            let texts = request.new_user_texts.iter().map(String::as_str);
            (!self.is_brought_by(request))
                .then(|| format!("its new user text is {}", listed(texts)))
        };
        let tool_result = || {
            let Short(wanted) = fields.tool_result.as_ref()?;
            let misses: Option<Vec<_>> = (result
                .map_or(&request.new_tool_results[..], std::slice::from_ref)
                .iter())
            .map(|it| wanted.difference(it, reading))
            .collect();
            misses.map(|misses| {
                if misses.is_empty() && !request.stray_tool_results.is_empty() {
                    "its tool result answers no call of the model".into()
                } else if misses.is_empty() {
                    "it brings no tool result".into()
                } else {
                    misses.join("; ")
                }
            })
        };
        (fields
            .offers
            .as_ref()
            .and_then(|offers| offers.difference(request, reading)))
        .or_else(tool_result)
        .or_else(user_text)
        .or_else(|| {
            fields
                .request
                .as_ref()?
                .read("request", Some(&request.body), reading)
        })
        .or_else(|| {
            fields
                .headers
                .as_ref()?
                .read("headers", Some(&json!(request.headers)), reading)
        })
    }
}

fn named(server: Option<&str>, tool: &str) -> String {
    match server {
        Some(server) => format!("`{tool}` of `{server}`"),
        None => format!("the client's own `{tool}`"),
    }
}

fn holds(wanted: Text, text: &str) -> bool {
    wanted.compile().is_ok_and(|pattern| pattern.is_in(text))
}

fn listed<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let quoted: Vec<_> = texts
        .map(|text| format!("{:?}", shortened(text, 200)))
        .collect();
    if quoted.is_empty() {
        "none".into()
    } else {
        quoted.join(", ")
    }
}

impl TryFrom<Fields> for ModelExpectation {
    type Error = String;

    fn try_from(mut fields: Fields) -> Result<Self, String> {
        fields.headers = fields.headers.map(Subset::with_lower_case_keys);
        let expectation = Self(Box::new(fields));
        if expectation.parts().is_empty() {
            return Err("say what to expect: `offers`, `omits`, `tool_result`, `user_text`, `request`, `headers`, `refused` or `answer`".into());
        }
        expectation
            .validate()
            .map_err(|error| error.message().to_owned())?;
        Ok(expectation)
    }
}

impl ModelExpectation {
    fn parts(&self) -> Vec<String> {
        let fields = &self.0;
        let parts = [
            fields
                .offers
                .as_ref()
                .map(|it| format!("offers {}", named(it.server.as_deref(), &it.tool))),
            fields
                .omits
                .as_ref()
                .map(|it| format!("omits {}", named(it.server.as_deref(), &it.tool))),
            fields.tool_result.as_ref().map(|Short(it)| {
                let call = it.call.map(|call| format!(" for call {call}"));
                let call = call.unwrap_or_default();
                match it.text.as_ref().or(it.regex.as_ref()) {
                    Some(text) => format!("brings a tool result{call} with {text:?}"),
                    None => format!("brings such a tool result{call}"),
                }
            }),
            fields
                .user_text
                .as_ref()
                .map(|text| format!("brings the user text {:?}", shortened(text, 200))),
            fields
                .request
                .as_ref()
                .map(|subset| format!("has {subset}")),
            fields
                .headers
                .as_ref()
                .map(|subset| format!("has the headers {subset}")),
            fields.refused.map(|refused| {
                format!(
                    "the provider would {}",
                    if refused { "refuse" } else { "accept" }
                )
            }),
            self.is_about_the_answer()
                .then(|| "leads to that answer".into()),
        ];
        parts.into_iter().flatten().collect()
    }
}

impl fmt::Display for ModelExpectation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a model request that {}", self.parts().join(" and "))
    }
}
