//! The tools and tool results that an expectation about the model can describe.

use std::num::NonZeroUsize;

use mcp_rig_servers::model::{Request, ToolResult};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{holds, listed};
use crate::Text;
use crate::error::shortened;
use crate::expect::subset::{Reading, Subset};
use crate::yaml::{Scalar, Shorthand, without_empty_defaults};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Tool {
    /// The tool's server; none for one of the client's own.
    #[schemars(with = "Option<Scalar>")]
    pub server: Option<String>,
    /// The tool, as its server names it.
    #[schemars(with = "Scalar")]
    pub tool: String,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct Offered {
    /// The tool's server; none for one of the client's own.
    #[schemars(with = "Option<Scalar>")]
    pub server: Option<String>,
    /// The tool, as its server names it.
    #[schemars(with = "Scalar")]
    pub tool: String,
    /// The client's name for it matches this.
    #[schemars(with = "Option<Value>")]
    pub name: Option<Subset>,
    /// Its description has this text.
    #[schemars(with = "Option<Scalar>")]
    pub description: Option<String>,
    /// Its schema matches this subset.
    #[schemars(with = "Option<Value>")]
    pub schema: Option<Subset>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
pub(super) struct ExpectedResult {
    /// It answers this call of the model, counted from 1 over the whole case.
    pub call: Option<NonZeroUsize>,
    /// It has this text.
    #[schemars(with = "Scalar")]
    pub text: Option<String>,
    /// It has a match of this regular expression.
    #[schemars(with = "Scalar")]
    pub regex: Option<String>,
    /// It does not have this text.
    #[schemars(with = "Scalar")]
    pub without: Option<String>,
    /// Rejects a match inside a longer word.
    pub word: bool,
    /// Whether it is marked as an error.
    pub is_error: Option<bool>,
    /// Whether it has an image.
    pub image: Option<bool>,
    /// The longest that its text may be.
    pub max_bytes: Option<usize>,
}

impl Offered {
    pub(super) fn difference(&self, request: &Request, reading: Reading) -> Option<String> {
        let offer = match &self.server {
            Some(server) => request.offer(server, &self.tool),
            None => request.offer_built_in(&self.tool),
        };
        let Some(offer) = offer else {
            // The server's tools first, since the list is cut.
            let mut names = request.offered_names();
            names.sort_by_key(|name| !name.contains(self.server.as_ref().unwrap_or(&self.tool)));
            return Some(format!(
                "it offers only {}",
                shortened(&names.join(", "), 300)
            ));
        };
        let description = offer.description.as_deref().unwrap_or_default();
        if self
            .description
            .as_ref()
            .is_some_and(|wanted| !holds(Text::new(wanted), description))
        {
            return Some(format!(
                "the description is {:?}",
                shortened(description, 200)
            ));
        }
        (self
            .name
            .as_ref()
            .and_then(|name| name.read("name", Some(&json!(offer.name)), reading)))
        .or_else(|| {
            let wanted = self.schema.as_ref()?;
            match &offer.schema {
                Some(schema) => wanted.read("schema", Some(schema), reading),
                None => Some("it names the tool without its schema".into()),
            }
        })
    }
}

impl ExpectedResult {
    pub(super) fn rules_out(&self) -> bool {
        self.without.is_some() || self.max_bytes.is_some() || self.image == Some(false)
    }

    pub(super) fn difference(&self, result: &ToolResult, reading: Reading) -> Option<String> {
        let rules_out = reading != Reading::Selecting;
        let wanted = self
            .text
            .iter()
            .map(Text::new)
            .chain(self.regex.iter().map(Text::regex));
        let mut wanted = wanted.map(|text| if self.word { text.word() } else { text });
        let other_call = self.call.filter(|it| Some(it.get()) != result.call_number);
        let problem = if let Some(call) = other_call {
            format!("does not answer call {call}")
        } else if !wanted.all(|text| holds(text, &result.text)) {
            "lacks that text".to_owned()
        } else if let Some(unwanted) = self
            .without
            .as_ref()
            .filter(|text| rules_out && holds(Text::new(*text), &result.text))
        {
            format!("has {unwanted:?} in it")
        } else if self
            .is_error
            .is_some_and(|wanted| wanted != result.is_error.unwrap_or_default())
        {
            format!(
                "is {}marked as an error",
                if result.is_error == Some(true) {
                    ""
                } else {
                    "not "
                }
            )
        } else if self
            .image
            .is_some_and(|wanted| (wanted || rules_out) && wanted == result.images.is_empty())
        {
            format!("has {} images", result.images.len())
        } else if self
            .max_bytes
            .is_some_and(|limit| rules_out && result.text.len() > limit)
        {
            format!("has {} bytes", result.text.len())
        } else {
            return None;
        };
        Some(format!(
            "the tool result {} {problem}",
            listed([result.text.as_str()].into_iter())
        ))
    }
}

impl Shorthand for ExpectedResult {
    const EXPECTED: &str = "text, or a map such as `{ text: ..., is_error: true }`";

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            text: Some(text.into()),
            ..Self::default()
        })
    }
}
