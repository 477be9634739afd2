//! An OAuth 2.1 authorization server on the fixture's own origin. It approves without asking.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};
use url::Url;

use super::message::{self, Request, Response, form, plain, random_token, with_header};
use crate::mcp::lock;
use crate::mcp::server::Server;
use crate::mcp::spec::{Discovery, OAuthOptions, ResourceMetadata};

const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";
/// Where no client would look unless told.
const ADVERTISED_METADATA: &str = "/metadata/resource.json";

/// An OAuth error code and its description.
type Refusal = (&'static str, &'static str);
type Fields = HashMap<String, String>;

pub struct Authority {
    options: OAuthOptions,
    grants: Mutex<Grants>,
}

#[derive(Default)]
struct Grants {
    /// The redirect URIs of each registered client.
    clients: HashMap<String, Vec<Url>>,
    /// The authorization request behind each unused code.
    codes: HashMap<String, Fields>,
    access_tokens: HashMap<String, Instant>,
    /// The client of each unused refresh token.
    refresh_tokens: HashMap<String, String>,
}

fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", String::as_str)
}

impl Authority {
    pub fn new(options: OAuthOptions) -> Self {
        Self {
            options,
            grants: Mutex::default(),
        }
    }

    pub fn accepts(&self, token: &str) -> bool {
        lock(&self.grants)
            .access_tokens
            .get(token)
            .is_some_and(|issued| issued.elapsed() < self.options.token_lifetime)
    }

    /// Returns whether there was a token.
    pub fn expire(&self, refresh_tokens_too: bool) -> bool {
        let mut grants = lock(&self.grants);
        let had_access = !std::mem::take(&mut grants.access_tokens).is_empty();
        (refresh_tokens_too && !std::mem::take(&mut grants.refresh_tokens).is_empty()) || had_access
    }

    /// Parameters for `WWW-Authenticate`.
    pub fn hints(&self, server: &Server, request: &Request) -> Vec<String> {
        let path = match self.options.resource_metadata {
            ResourceMetadata::Both => {
                Some(format!("{RESOURCE_METADATA}{}", server.spec.http.path.0))
            }
            ResourceMetadata::Advertised => Some(ADVERTISED_METADATA.into()),
            ResourceMetadata::WellKnown | ResourceMetadata::Absent => None,
        };
        let metadata = path.map(|path| format!(r#"resource_metadata="{}{path}""#, request.origin));
        let scope = (!self.options.scopes.is_empty())
            .then(|| format!(r#"scope="{}""#, self.options.scopes.join(" ")));
        metadata.into_iter().chain(scope).collect()
    }

    pub fn route(&self, server: &Server, request: &Request) -> Option<Response> {
        let (path, base) = (
            request.uri.path(),
            self.options.issuer_path.0.trim_end_matches('/'),
        );
        let issuer = format!("{}{base}", request.origin);
        let resource = format!("{}{}", request.origin, server.spec.http.path.0);
        let (step, outcome) = match (request.verb.as_str(), path.strip_prefix(base)) {
            ("GET", Some("/authorize")) => (
                "authorize",
                self.authorize(&request.query(), &issuer, &resource),
            ),
            ("POST", Some("/register")) if self.options.registration => {
                ("register", self.register(&request.body))
            }
            ("POST", Some("/token")) => {
                let fields = form(&request.body);
                let step = if field(&fields, "grant_type") == "refresh_token" {
                    "refresh"
                } else {
                    "token"
                };
                (step, self.token(request, &fields))
            }
            ("GET", _) if self.is_resource_metadata(path, &server.spec.http.path.0) => {
                let mut document = json!({"resource": resource, "authorization_servers": [issuer], "bearer_methods_supported": ["header"]});
                if !self.options.scopes.is_empty() {
                    document["scopes_supported"] = json!(self.options.scopes);
                }
                ("resource metadata", Ok(message::json(200, &document)))
            }
            ("GET", _) if self.is_server_metadata(path, base) => (
                "server metadata",
                Ok(message::json(200, &self.metadata(&issuer))),
            ),
            _ => return None,
        };
        server.recorder.remark(
            "oauth",
            match &outcome {
                Ok(_) => step.to_owned(),
                Err((_, reason)) => format!("refused {step}: {reason}"),
            },
        );
        Some(outcome.unwrap_or_else(|(code, reason)| {
            let status = if code == "invalid_client" { 401 } else { 400 };
            message::json(status, &json!({"error": code, "error_description": reason}))
        }))
    }

    fn is_resource_metadata(&self, path: &str, endpoint: &str) -> bool {
        match self.options.resource_metadata {
            ResourceMetadata::Advertised => path == ADVERTISED_METADATA,
            ResourceMetadata::Absent => false,
            _ => path
                .strip_prefix(RESOURCE_METADATA)
                .is_some_and(|rest| rest.is_empty() || rest == endpoint),
        }
    }

    fn is_server_metadata(&self, path: &str, base: &str) -> bool {
        match self.options.discovery {
            Discovery::Oauth => path == format!("/.well-known/oauth-authorization-server{base}"),
            Discovery::Openid => path == format!("{base}/.well-known/openid-configuration"),
        }
    }

    fn metadata(&self, issuer: &str) -> Value {
        let grant_types =
            &["authorization_code", "refresh_token"][..=usize::from(self.options.refresh)];
        let mut document = json!({
            "issuer": issuer,
            "authorization_endpoint": format!("{issuer}/authorize"),
            "token_endpoint": format!("{issuer}/token"),
            "response_types_supported": ["code"],
            "grant_types_supported": grant_types,
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none", "client_secret_basic", "client_secret_post"],
        });
        if self.options.registration {
            document["registration_endpoint"] = format!("{issuer}/register").into();
        }
        if self.options.discovery == Discovery::Openid {
            document["jwks_uri"] = format!("{issuer}/jwks").into();
            document["subject_types_supported"] = json!(["public"]);
            document["id_token_signing_alg_values_supported"] = json!(["RS256"]);
        }
        document
    }

    fn register(&self, body: &[u8]) -> Result<Response, Refusal> {
        let mut client: Value = serde_json::from_slice(body).unwrap_or_default();
        let uris = client["redirect_uris"]
            .as_array()
            .filter(|uris| !uris.is_empty());
        let uris = uris.and_then(|uris| {
            uris.iter()
                .map(|uri| Url::parse(uri.as_str()?).ok())
                .collect()
        });
        let uris = uris.ok_or((
            "invalid_redirect_uri",
            "`redirect_uris` must be a list of URLs",
        ))?;
        let id = random_token("client");
        lock(&self.grants).clients.insert(id.clone(), uris);
        client["client_id"] = id.into();
        client["token_endpoint_auth_method"] = "none".into();
        Ok(message::json(201, &client))
    }

    fn authorize(&self, query: &Fields, issuer: &str, resource: &str) -> Result<Response, Refusal> {
        let mut callback = Url::parse(field(query, "redirect_uri"))
            .map_err(|_| ("invalid_request", "`redirect_uri` is not a URL"))?;
        let mut grants = lock(&self.grants);
        let client = field(query, "client_id");
        if self.options.client_id.as_deref() != Some(client) {
            let known = grants
                .clients
                .get(client)
                .ok_or(("invalid_client", "the client is not registered"))?;
            // A native client may pick its port anew each time (RFC 8252).
            let same = |uri: &Url| {
                (uri.scheme(), uri.host(), uri.path())
                    == (callback.scheme(), callback.host(), callback.path())
            };
            known
                .iter()
                .find(|uri| same(uri))
                .ok_or(("invalid_request", "`redirect_uri` is not registered"))?;
        }
        if field(query, "response_type") != "code" {
            return Err((
                "unsupported_response_type",
                "`response_type` must be `code`",
            ));
        }
        if field(query, "code_challenge_method") != "S256"
            || field(query, "code_challenge").is_empty()
        {
            return Err(("invalid_request", "PKCE with S256 is required"));
        }
        let target = field(query, "resource");
        if !target.is_empty() && !covers(target, resource) {
            return Err(("invalid_target", "`resource` is not this server"));
        }
        let (name, value) = if self.options.deny {
            ("error", "access_denied".into())
        } else {
            ("code", random_token("code"))
        };
        if !self.options.deny {
            grants.codes.insert(value.clone(), query.clone());
        }
        callback
            .query_pairs_mut()
            .append_pair(name, &value)
            .extend_pairs(query.get_key_value("state"))
            .append_pair("iss", issuer);
        Ok(with_header(plain(302, ""), "location", callback.as_str()))
    }

    fn authenticate(&self, request: &Request, fields: &Fields) -> Result<String, Refusal> {
        let basic = request
            .credentials("basic")
            .and_then(|encoded| String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok());
        let in_body = (field(fields, "client_id"), field(fields, "client_secret"));
        let (client, secret) = basic
            .as_deref()
            .and_then(|pair| pair.split_once(':'))
            .unwrap_or(in_body);
        let is_preset = self.options.client_id.as_deref() == Some(client);
        if is_preset
            && self
                .options
                .client_secret
                .as_ref()
                .is_some_and(|wanted| wanted != secret)
        {
            return Err(("invalid_client", "the client secret is wrong"));
        }
        Ok(client.into())
    }

    fn token(&self, request: &Request, fields: &Fields) -> Result<Response, Refusal> {
        let client = self.authenticate(request, fields)?;
        let mut grants = lock(&self.grants);
        let owner = match field(fields, "grant_type") {
            "authorization_code" => {
                let asked = grants
                    .codes
                    .remove(field(fields, "code"))
                    .ok_or(("invalid_grant", "the code is unknown or used"))?;
                let proof = BASE64_URL_SAFE_NO_PAD
                    .encode(digest(&SHA256, field(fields, "code_verifier").as_bytes()));
                if proof != field(&asked, "code_challenge") {
                    return Err((
                        "invalid_grant",
                        "`code_verifier` does not match the challenge",
                    ));
                }
                if fields
                    .get("redirect_uri")
                    .is_some_and(|uri| uri != field(&asked, "redirect_uri"))
                {
                    return Err(("invalid_grant", "`redirect_uri` has changed"));
                }
                field(&asked, "client_id").to_owned()
            }
            "refresh_token" => (grants.refresh_tokens.remove(field(fields, "refresh_token")))
                .ok_or(("invalid_grant", "the refresh token is unknown or used"))?,
            _ => return Err(("unsupported_grant_type", "`grant_type` is not supported")),
        };
        if owner != client {
            return Err(("invalid_grant", "the grant belongs to another client"));
        }
        let access = random_token("access");
        let seconds = self.options.token_lifetime.as_secs().max(1);
        let mut tokens =
            json!({"access_token": access, "token_type": "Bearer", "expires_in": seconds});
        grants.access_tokens.insert(access, Instant::now());
        if self.options.refresh {
            let refresh = random_token("refresh");
            tokens["refresh_token"] = refresh.as_str().into();
            grants.refresh_tokens.insert(refresh, client);
        }
        Ok(with_header(
            message::json(200, &tokens),
            "cache-control",
            "no-store",
        ))
    }
}

/// Whether `target` has the origin of `resource`, and whole segments from the start of its path.
fn covers(target: &str, resource: &str) -> bool {
    let (Ok(target), Ok(resource)) = (Url::parse(target), Url::parse(resource)) else {
        return false;
    };
    let rest = resource
        .path()
        .strip_prefix(target.path().trim_end_matches('/'));
    target.origin() == resource.origin()
        && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
