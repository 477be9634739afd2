//! An OAuth 2.1 authorization server on the fixture's own origin. It approves without asking.

mod gate;
mod grants;
mod metadata;

use std::collections::BTreeSet;
use std::sync::Mutex;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use self::grants::Grants;
use super::message::{self, Request, Response, plain};
use crate::mcp::server::Server;
use crate::mcp::spec::{Authentication, OAuthOptions};
use crate::mcp::{lock, rpc};
use crate::template::{self, Texts};

/// Where the browser reports that it has taken a patched callback to the client.
const RETURNED: &str = "/returned";

/// An OAuth error code and its description.
type Refusal = (&'static str, &'static str);
type Scopes = BTreeSet<String>;

pub struct Authority {
    options: OAuthOptions,
    /// The path of each issuer that there has been. The resource names the last.
    issuers: Mutex<Vec<String>>,
    grants: Mutex<Grants>,
}

/// A request to one of the issuers.
struct Asked<'a> {
    origin: &'a str,
    /// The issuer's path.
    base: &'a str,
    /// The URL of the MCP endpoint.
    resource: String,
    /// From the query, the form or the JSON. A name that is repeated has a list.
    fields: Value,
    authentication: Authentication,
}

impl<'a> Asked<'a> {
    fn new(server: &Server, request: &'a Request, base: &'a str) -> Self {
        let mut fields = match request.verb.as_str() {
            "GET" => form(request.uri.query().unwrap_or_default().as_bytes()),
            _ if request.uri.path().ends_with("/register") => serde_json::from_slice(&request.body)
                .ok()
                .filter(Value::is_object)
                .unwrap_or_else(|| json!({})),
            _ => form(&request.body),
        };
        let basic = request
            .credentials("basic")
            .and_then(|encoded| String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok());
        let authentication = match basic.as_deref().and_then(|pair| pair.split_once(':')) {
            Some((client, secret)) => {
                fields["client_id"] = percent_decoded(client);
                fields["client_secret"] = percent_decoded(secret);
                Authentication::ClientSecretBasic
            }
            None if fields["client_secret"].as_str().is_none_or(str::is_empty) => {
                Authentication::None
            }
            None => Authentication::ClientSecretPost,
        };
        Self {
            origin: &request.origin,
            base,
            resource: format!("{}{}", request.origin, server.spec.http.path.0),
            fields,
            authentication,
        }
    }

    fn issuer(&self) -> String {
        format!("{}{}", self.origin, self.base)
    }

    /// Empty if it is missing; the last, if it is repeated.
    fn field(&self, name: &str) -> &str {
        let value = &self.fields[name];
        let last = value.as_array().and_then(|all| all.last());
        last.unwrap_or(value).as_str().unwrap_or_default()
    }

    fn scopes(&self) -> Scopes {
        let names = self.field("scope").split_whitespace();
        names.map(Into::into).collect()
    }

    fn patched(&self, mut document: Value, patch: &serde_json::Map<String, Value>) -> Value {
        let mut patch = Value::Object(patch.clone());
        let value_of = |name: &str| (name == "origin").then(|| self.origin.to_owned());
        patch.rewrite(&|text| template::fill(text, value_of));
        rpc::merge(&mut document, &patch);
        document
    }
}

impl Authority {
    pub fn new(options: OAuthOptions) -> Self {
        let base = options.issuer_path.0.trim_end_matches('/').to_owned();
        Self {
            grants: Mutex::new(Grants::new(&options, &base)),
            issuers: Mutex::new(vec![base]),
            options,
        }
    }

    /// Returns whether there was a token.
    pub fn expire(&self, refresh_tokens_too: bool) -> bool {
        lock(&self.grants).expire(refresh_tokens_too)
    }

    pub fn move_issuer(&self, path: &str) -> Result<(), String> {
        let (mut issuers, base) = (lock(&self.issuers), path.trim_end_matches('/'));
        if issuers.iter().any(|it| it == base) {
            return Err(format!("there is an issuer at `{path}` already"));
        }
        issuers.push(base.into());
        self.expire(true);
        Ok(())
    }

    pub fn route(&self, server: &Server, request: &Request) -> Option<Response> {
        let issuers = lock(&self.issuers).clone();
        let mut newest_first = issuers.iter().rev();
        newest_first.find_map(|base| self.route_at(server, request, base))
    }

    fn route_at(&self, server: &Server, request: &Request, base: &str) -> Option<Response> {
        let (path, options) = (request.uri.path(), &self.options);
        let asked = Asked::new(server, request, base);
        let document = |document| Ok(message::json(200, &document));
        let grants = || lock(&self.grants);
        let (step, outcome) = match (request.verb.as_str(), path.strip_prefix(base)) {
            ("GET", Some("/authorize")) => ("authorize", grants().authorize(options, &asked)),
            ("GET", Some(RETURNED)) => ("callback", Ok(plain(204, ""))),
            ("POST", Some("/register")) if options.registration => {
                ("register", grants().register(options, &asked))
            }
            ("POST", Some("/token")) if asked.field("grant_type") == "refresh_token" => {
                ("refresh", grants().token(options, &asked))
            }
            ("POST", Some("/token")) => ("token", grants().token(options, &asked)),
            ("GET", _) if self.is_resource_metadata(path, &server.spec.http.path.0) => (
                "resource metadata",
                document(self.resource_metadata(&asked)),
            ),
            ("GET", _) if self.is_server_metadata(path, base) => {
                ("server metadata", document(self.server_metadata(&asked)))
            }
            _ => return None,
        };
        let text = match &outcome {
            Ok(_) => step.to_owned(),
            Err((_, reason)) => format!("refused {step}: {reason}"),
        };
        let record = json!({
            "step": step.replace(' ', "_"),
            "path": path,
            "fields": asked.fields,
            "scopes": asked.scopes(),
            "authentication": asked.authentication,
            "refused": outcome.is_err(),
        });
        server.recorder.remark_on("oauth", text, record);
        Some(outcome.unwrap_or_else(|(code, reason)| {
            let status = if code == "invalid_client" { 401 } else { 400 };
            message::json(status, &json!({"error": code, "error_description": reason}))
        }))
    }
}

fn form(encoded: &[u8]) -> Value {
    let mut fields = json!({});
    for (name, value) in url::form_urlencoded::parse(encoded) {
        match &mut fields[&*name] {
            field @ Value::Null => *field = value.into(),
            Value::Array(all) => all.push(value.into()),
            field => *field = json!([field.take(), value]),
        }
    }
    fields
}

/// Many clients do not encode Basic credentials at all, so a plus stays what it is.
fn percent_decoded(text: &str) -> Value {
    let field = format!("it={}", text.replace('+', "%2B").replace('&', "%26"));
    form(field.as_bytes())["it"].take()
}
