//! A live endpoint in the script's place. `docs/evaluation.md` is the reference.
//!
//! A reply is read whole before the client gets any of it. So a broken one is never acted on, and
//! a key is found even where a stream splits it.

mod decode;
mod key;
mod script;
mod translate;
mod upstream;

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::Api;
use crate::mcp::SpecError;
pub(super) use script::Transcript;
pub(super) use upstream::Upstream;

const USUAL_MAX_REQUESTS: usize = 50;

/// A model endpoint that answers in the script's place: a case's `live:` key.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "LiveFields")]
#[schemars(with = "LiveFields")]
pub struct Live {
    base_url: Url,
    key_env: Option<String>,
    model: Option<String>,
    api: Option<Api>,
    max_requests: usize,
}

/// A model endpoint that answers in the script's place.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a map with `base_url` and `key_env`")]
#[schemars(inline, extend("anyOf" = [
    { "required": ["key_env"] },
    { "required": ["no_key"], "properties": { "no_key": { "const": true } } },
]))]
struct LiveFields {
    /// The endpoint's address, as its provider's SDK takes it.
    base_url: String,
    /// The name of the environment variable that holds the key.
    key_env: Option<String>,
    /// The endpoint needs no key.
    #[serde(default)]
    no_key: bool,
    /// The model's name, in place of the one that the client asks for.
    #[schemars(with = "Option<crate::schema::Scalar>")]
    model: Option<String>,
    /// The endpoint's API; the client's by default. With `chat`, any client's requests are translated.
    api: Option<Api>,
    /// The most requests that one run may send; 50 by default.
    max_requests: Option<NonZeroUsize>,
}

impl Live {
    /// Reads it as a case file writes it: `{"base_url": ..., "key_env": ...}`.
    pub fn from_json(live: Value) -> Result<Self, SpecError> {
        Ok(serde_json::from_value(live)?)
    }

    /// The environment variable that holds the key; `None` if the endpoint needs none.
    pub fn key_env(&self) -> Option<&str> {
        self.key_env.as_deref()
    }

    /// Without its query, which some providers keep a key in.
    fn shown(url: &Url) -> String {
        format!("{}{}", url.origin().ascii_serialization(), url.path())
    }
}

impl std::fmt::Display for Live {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let model = self.model.as_deref().unwrap_or("the client's model");
        write!(f, "{model} at {}", Self::shown(&self.base_url))?;
        self.api.map_or(Ok(()), |api| {
            write!(f, " (api: {})", json!(api).as_str().unwrap_or_default())
        })
    }
}

impl TryFrom<LiveFields> for Live {
    type Error = String;

    // No message quotes a value: it may be a key in the wrong place.
    fn try_from(fields: LiveFields) -> Result<Self, String> {
        let base_url = Url::parse(&fields.base_url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or("`base_url` must be a URL that begins with http:// or https://")?;
        let has_key = |(name, _): (std::borrow::Cow<str>, _)| {
            ["key", "token"]
                .iter()
                .any(|ending| name.to_lowercase().ends_with(ending))
        };
        if !base_url.username().is_empty()
            || base_url.password().is_some()
            || base_url.query_pairs().any(has_key)
        {
            return Err("`base_url` must hold no key or password; use `key_env`".into());
        }
        match (&fields.key_env, fields.no_key) {
            (Some(_), true) => return Err("give `key_env` or `no_key: true`, not both".into()),
            (None, false) => {
                return Err(
                    "name the key's environment variable with `key_env`, or say `no_key: true`"
                        .into(),
                );
            }
            (Some(name), _) if !is_variable_name(name) => {
                return Err("`key_env` takes the name of an environment variable, such as OPENAI_API_KEY, and not its value".into());
            }
            _ => {}
        }
        if fields
            .model
            .as_ref()
            .is_some_and(|name| name.trim().is_empty())
        {
            return Err("`model` is empty".into());
        }
        Ok(Self {
            base_url,
            key_env: fields.key_env,
            model: fields.model,
            api: fields.api,
            max_requests: fields
                .max_requests
                .map_or(USUAL_MAX_REQUESTS, NonZeroUsize::get),
        })
    }
}

/// Some keys are only letters, digits and `_`. Unlike names, they are long and have small letters.
fn is_variable_name(name: &str) -> bool {
    let looks_like_a_key = name.len() > 30 && name.contains(|c: char| c.is_ascii_lowercase());
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !looks_like_a_key
}
