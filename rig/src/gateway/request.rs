//! What can be sent to a gateway.

use std::time::Duration;

use mcp_rig_servers::duration;
use mcp_rig_servers::front::HttpRequest;
use mcp_rig_servers::journal::Headers;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::expect::subset::Subset;
use crate::variables::Variables;
use crate::yaml::{Scalar, Shorthand};

/// A JSON-RPC request to a gateway.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FrontRequest {
    pub(crate) method: String,
    pub(crate) params: Option<Value>,
    pub(crate) server: Option<String>,
    /// A tool of `server`, whose name at the gateway becomes `params.name`.
    pub(crate) tool: Option<String>,
    pub(crate) id: Option<Value>,
    pub(crate) headers: Headers,
    pub(crate) wait: Option<Duration>,
}

impl FrontRequest {
    /// A request without parameters.
    pub fn new(method: impl Into<String>) -> Self {
        Self {
            method: method.into(),
            ..Self::default()
        }
    }

    /// A call of a server's tool, under the name that the gateway gives it.
    pub fn call(server: impl Into<String>, tool: impl Into<String>, arguments: Value) -> Self {
        Self {
            tool: Some(tool.into()),
            ..Self::new("tools/call")
                .server(server)
                .params(json!({ "arguments": arguments }))
        }
    }

    /// Sets the parameters.
    pub fn params(mut self, params: Value) -> Self {
        self.params = Some(params);
        self
    }

    /// Whose endpoint to ask, if each server has its own. By default it is the first server's.
    pub fn server(mut self, server: impl Into<String>) -> Self {
        self.server = Some(server.into());
        self
    }

    /// The id, instead of one that the rig chooses.
    pub fn id(mut self, id: impl Into<Value>) -> Self {
        self.id = Some(id.into());
        self
    }

    /// Over HTTP, sends this header in place of the one that the rig would.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.insert(name.into(), value.into());
        self
    }

    /// How long to wait for the reply.
    pub fn wait(mut self, wait: Duration) -> Self {
        self.wait = Some(wait);
        self
    }

    pub(crate) fn filled(mut self, variables: &Variables) -> Self {
        self.params = self.params.map(|params| variables.fill_value(&params));
        self.server = self.server.map(|server| variables.fill(&server));
        self.headers
            .values_mut()
            .for_each(|value| *value = variables.fill(value));
        self
    }
}

/// A `request` or `notify` step.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "FrontMessage")]
pub(crate) struct Message {
    /// Its method.
    pub method: String,
    /// Its parameters.
    pub params: Option<Value>,
    /// Whose endpoint to ask, if each server has its own.
    pub server: Option<String>,
    /// Over HTTP, these replace the headers that the rig would send.
    #[serde(default)]
    #[schemars(with = "std::collections::BTreeMap<String, Scalar>")]
    pub headers: Headers,
    /// The JSON-RPC id.
    pub id: Option<Value>,
    /// With a label, the step does not wait for the reply.
    #[serde(rename = "as")]
    pub label: Option<String>,
    /// Replaces the case's `wait`.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub wait: Option<Duration>,
}

impl Shorthand for Message {
    const EXPECTED: &str = "a method, or a map with `method` and `params`";

    fn from_text(method: &str) -> Option<Self> {
        Some(Self {
            method: method.into(),
            ..Self::default()
        })
    }
}

impl Message {
    pub(crate) fn request(&self) -> FrontRequest {
        let Self {
            method,
            params,
            server,
            id,
            headers,
            wait,
            ..
        } = self.clone();
        FrontRequest {
            method,
            params,
            server,
            tool: None,
            id,
            headers,
            wait,
        }
    }
}

/// A `call_tool` step. Without `server`, `tool` is the name at the gateway.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "FrontCall", transform = with_name_alias)]
pub(crate) struct Call {
    /// The server behind the gateway that has the tool.
    pub server: Option<String>,
    /// The tool's name.
    #[serde(alias = "name")]
    pub tool: String,
    /// Its arguments.
    pub arguments: Option<Value>,
    /// The request's `_meta`.
    pub meta: Option<Value>,
    /// Over HTTP, these replace the headers that the rig would send.
    #[serde(default)]
    #[schemars(with = "std::collections::BTreeMap<String, Scalar>")]
    pub headers: Headers,
    /// The JSON-RPC id.
    pub id: Option<Value>,
    /// With a label, the step does not wait for the reply.
    #[serde(rename = "as")]
    pub label: Option<String>,
    /// Replaces the case's `wait`.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub wait: Option<Duration>,
}

/// The derived schema leaves out serde's alias.
fn with_name_alias(schema: &mut schemars::Schema) {
    if let Some(properties) = schema.get_mut("properties") {
        properties["name"] = properties["tool"].clone();
    }
    schema.remove("required");
    schema.insert(
        "oneOf".into(),
        json!([{ "required": ["tool"] }, { "required": ["name"] }]),
    );
}

impl Shorthand for Call {
    const EXPECTED: &str = "a tool's name, or a map with `server`, `tool` and `arguments`";

    fn from_text(tool: &str) -> Option<Self> {
        Some(Self {
            tool: tool.into(),
            ..Self::default()
        })
    }
}

impl Call {
    pub(crate) fn request(&self) -> FrontRequest {
        let Self {
            server,
            tool,
            arguments,
            meta,
            id,
            headers,
            wait,
            ..
        } = self.clone();
        let mut params = json!({ "name": tool, "arguments": arguments.unwrap_or(json!({})) });
        if let Some(meta) = meta {
            params["_meta"] = meta;
        }
        FrontRequest {
            method: "tools/call".into(),
            params: Some(params),
            tool: server.is_some().then_some(tool),
            server,
            id,
            headers,
            wait,
        }
    }
}

/// A message that a gateway is expected to send by itself.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
#[must_use]
pub struct Notification {
    /// Its method.
    pub(crate) method: String,
    /// A subset of its parameters.
    pub(crate) params: Option<Subset>,
    /// Replaces the case's `wait`.
    #[schemars(with = "duration::Written")]
    #[serde(default, deserialize_with = "duration::optional")]
    pub(crate) wait: Option<Duration>,
}

impl Notification {
    /// Any with this method.
    pub fn new(method: impl Into<String>) -> Self {
        Self {
            method: method.into(),
            params: None,
            wait: None,
        }
    }

    /// Everything that an `expect_notification` step can say, in the same form.
    pub fn from_json(step: Value) -> crate::Result<Self> {
        crate::expect::from_json(step).map(|crate::yaml::Short(it)| it)
    }
}

impl Shorthand for Notification {
    const EXPECTED: &str = "a method, or a map with `method` and `params`";

    fn from_text(method: &str) -> Option<Self> {
        Some(Self::new(method))
    }
}

/// A plain HTTP request to a gateway's port, such as a health check.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Probe {
    /// The path, such as `/health`.
    path: String,
    /// GET by default, or POST with a body.
    method: Option<String>,
    /// The request's headers.
    #[serde(default)]
    #[schemars(with = "std::collections::BTreeMap<String, Scalar>")]
    headers: Headers,
    /// Text is sent as it is, and anything else as JSON.
    body: Option<Value>,
    /// Replaces the case's `wait`.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub(crate) wait: Option<Duration>,
}

impl Probe {
    /// A GET of this path, or a POST once it has a body.
    pub fn new(path: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            ..Self::default()
        }
    }

    /// Sets the method.
    pub fn method(mut self, method: impl Into<String>) -> Self {
        self.method = Some(method.into());
        self
    }

    /// Adds a header.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.insert(name.into(), value.into());
        self
    }

    /// A string is sent as it is, and anything else as JSON.
    pub fn body(mut self, body: Value) -> Self {
        self.body = Some(body);
        self
    }

    /// How long to wait for the response.
    pub fn wait(mut self, wait: Duration) -> Self {
        self.wait = Some(wait);
        self
    }

    pub(crate) fn problem(&self) -> Option<String> {
        let is_wrong = |method: &&String| {
            method.is_empty() || !method.chars().all(|c| c.is_ascii_alphabetic())
        };
        match self.method.as_ref().filter(is_wrong) {
            Some(method) => Some(format!("`{method}` is not an HTTP method")),
            None => super::front::path_problem(&self.path),
        }
    }

    pub(crate) fn filled(&self, variables: &Variables) -> Self {
        let headers = self.headers.iter();
        Self {
            path: variables.fill(&self.path),
            headers: headers
                .map(|(name, value)| (name.clone(), variables.fill(value)))
                .collect(),
            body: self.body.as_ref().map(|body| variables.fill_value(body)),
            ..self.clone()
        }
    }

    pub(crate) fn request(&self) -> HttpRequest {
        let usual = if self.body.is_some() { "POST" } else { "GET" };
        let mut headers = Headers::new();
        let body = match &self.body {
            None => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(data) => {
                headers.insert("content-type".into(), "application/json".into());
                data.to_string()
            }
        };
        headers.extend(
            (self.headers.iter()).map(|(name, value)| (name.to_lowercase(), value.clone())),
        );
        HttpRequest {
            method: self.method.as_deref().unwrap_or(usual).to_uppercase(),
            path: self.path.clone(),
            headers,
            body,
        }
    }
}

impl Shorthand for Probe {
    const EXPECTED: &str = "a path, or a map with `path`";

    fn from_text(path: &str) -> Option<Self> {
        Some(Self::new(path))
    }
}
