//! A step of a sign-in that a server is expected to have seen.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::expect::subset::{Reading, Subset};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct OAuth {
    /// Any by default.
    step: Option<Step>,
    /// The request's path, without its query.
    path: Option<Subset>,
    /// A subset of its query, form or JSON.
    fields: Option<Subset>,
    /// The names in its `scope`, sorted.
    scopes: Option<Subset>,
    /// How the client proved itself.
    authentication: Option<Authentication>,
    /// Whether the server refused it.
    refused: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Step {
    ResourceMetadata,
    ServerMetadata,
    Register,
    Authorize,
    Callback,
    Token,
    Refresh,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Authentication {
    None,
    ClientSecretBasic,
    ClientSecretPost,
}

impl OAuth {
    pub(super) fn subsets(&mut self) -> impl Iterator<Item = &mut Subset> {
        let all = [&mut self.path, &mut self.fields, &mut self.scopes];
        all.into_iter().flatten()
    }

    pub(super) fn is_like(&self, request: &Value) -> bool {
        request.is_object() && self.step.is_none_or(|step| request["step"] == json!(step))
    }

    pub(super) fn difference(&self, request: &Value, reading: Reading) -> Option<String> {
        (self.parts()).find_map(|(name, subset)| subset.read(name, request.get(name), reading))
    }

    fn parts(&self) -> impl Iterator<Item = (&'static str, Subset)> {
        let authentication = self.authentication.map(|it| json!(it));
        let parts = [
            ("path", self.path.clone()),
            ("fields", self.fields.clone()),
            ("scopes", self.scopes.clone()),
            ("authentication", authentication.map(Subset::exactly)),
            ("refused", self.refused.map(|it| Subset::exactly(it.into()))),
        ];
        (parts.into_iter()).filter_map(|(name, subset)| Some((name, subset?)))
    }
}

impl fmt::Display for OAuth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("OAuth step")?;
        if let Some(step) = self.step {
            write!(f, " {}", json!(step))?;
        }
        (self.parts()).try_for_each(|(name, subset)| write!(f, " with {name} {subset}"))
    }
}
