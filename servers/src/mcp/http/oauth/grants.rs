//! Clients, codes and tokens, and the three endpoints that hand them out.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};
use url::Url;

use super::{Asked, RETURNED, Refusal, Scopes};
use crate::mcp::http::browser::REPORT_TO;
use crate::mcp::http::message::{self, Response, plain, random_token, with_header};
use crate::mcp::spec::{Authentication, OAuthOptions};

/// The path of an issuer, and an id that only this issuer knows.
type ClientKey = (String, String);

#[derive(Default)]
pub struct Grants {
    clients: HashMap<ClientKey, Client>,
    codes: HashMap<String, Code>,
    access_tokens: HashMap<String, (Instant, Grant)>,
    refresh_tokens: HashMap<String, Grant>,
}

#[derive(Default)]
struct Client {
    /// Empty for one that did not register itself, which may use any.
    redirect_uris: Vec<Url>,
    secret: Option<String>,
}

struct Code {
    challenge: String,
    redirect_uri: String,
    grant: Grant,
}

#[derive(Clone)]
pub struct Grant {
    client: ClientKey,
    pub scopes: Scopes,
    /// The first request on the way to it that named no `resource`.
    pub without_resource: Option<&'static str>,
}

impl Asked<'_> {
    fn client(&self) -> ClientKey {
        (self.base.into(), self.field("client_id").into())
    }

    /// Refuses a wrong `resource`, and returns whether there is none.
    fn lacks_resource(&self, options: &OAuthOptions) -> Result<bool, Refusal> {
        match self.field("resource") {
            "" if options.require_resource => Err(("invalid_target", "`resource` is missing")),
            "" => Ok(true),
            target if covers(target, &self.resource) => Ok(false),
            _ => Err(("invalid_target", "`resource` is not this server")),
        }
    }
}

impl Grants {
    pub fn new(options: &OAuthOptions, base: &str) -> Self {
        let mut grants = Self::default();
        if let Some(id) = &options.client_id {
            let client = grants.clients.entry((base.into(), id.clone())).or_default();
            client.secret.clone_from(&options.client_secret);
        }
        grants
    }

    /// If the issuer at this path gave it out.
    pub fn age_of(&self, token: &str, base: &str) -> Option<Duration> {
        let (issued, grant) = self.access_tokens.get(token)?;
        (grant.client.0 == base).then(|| issued.elapsed())
    }

    pub fn grant_of(&self, token: &str) -> Option<Grant> {
        Some(self.access_tokens.get(token)?.1.clone())
    }

    pub fn expire(&mut self, refresh_tokens_too: bool) -> bool {
        let had_access = !std::mem::take(&mut self.access_tokens).is_empty();
        (refresh_tokens_too && !std::mem::take(&mut self.refresh_tokens).is_empty()) || had_access
    }

    pub fn register(&mut self, options: &OAuthOptions, asked: &Asked) -> Result<Response, Refusal> {
        let mut reply = asked.fields.clone();
        let parse = |uri: &Value| Url::parse(uri.as_str()?).ok();
        let redirect_uris = (reply["redirect_uris"].as_array())
            .filter(|uris| !uris.is_empty())
            .and_then(|uris| uris.iter().map(parse).collect())
            .ok_or((
                "invalid_redirect_uri",
                "`redirect_uris` must be a list of URLs",
            ))?;
        let id = random_token("client");
        let method = options.authentication.unwrap_or(Authentication::None);
        let secret = (method != Authentication::None).then(|| random_token("secret"));
        reply["client_id"] = json!(id);
        reply["token_endpoint_auth_method"] = json!(method);
        if let Some(secret) = &secret {
            reply["client_secret"] = json!(secret);
            reply["client_secret_expires_at"] = json!(0);
        }
        let client = Client {
            redirect_uris,
            secret,
        };
        self.clients.insert((asked.base.into(), id), client);
        Ok(message::json(201, &reply))
    }

    pub fn authorize(
        &mut self,
        options: &OAuthOptions,
        asked: &Asked,
    ) -> Result<Response, Refusal> {
        let mut callback = Url::parse(asked.field("redirect_uri"))
            .map_err(|_| ("invalid_request", "`redirect_uri` is not a URL"))?;
        // The document is on the internet, so it is not fetched.
        let is_a_document = Url::parse(asked.field("client_id"))
            .is_ok_and(|url| url.scheme() == "https" && url.path() != "/");
        if options.client_documents && is_a_document {
            self.clients.entry(asked.client()).or_default();
        }
        let client = (self.clients.get(&asked.client()))
            .ok_or(("invalid_client", "the client is not registered"))?;
        // A native client may pick its port anew each time (RFC 8252).
        let same = |uri: &Url| {
            (uri.scheme(), uri.host(), uri.path())
                == (callback.scheme(), callback.host(), callback.path())
        };
        if !client.redirect_uris.is_empty() && !client.redirect_uris.iter().any(same) {
            return Err(("invalid_request", "`redirect_uri` is not registered"));
        }
        if asked.field("response_type") != "code" {
            return Err((
                "unsupported_response_type",
                "`response_type` must be `code`",
            ));
        }
        let challenge = asked.field("code_challenge");
        if asked.field("code_challenge_method") != "S256" || challenge.is_empty() {
            return Err(("invalid_request", "PKCE with S256 is required"));
        }
        let grant = Grant {
            client: asked.client(),
            scopes: asked.scopes(),
            without_resource: asked.lacks_resource(options)?.then_some("authorization"),
        };
        let mut query = json!({"error": "access_denied"});
        if !options.deny {
            let name = random_token("code");
            query = json!({"code": name});
            let code = Code {
                challenge: challenge.into(),
                redirect_uri: asked.field("redirect_uri").into(),
                grant,
            };
            self.codes.insert(name, code);
        }
        if asked.fields.get("state").is_some() {
            query["state"] = asked.field("state").into();
        }
        query["iss"] = asked.issuer().into();
        let query = asked.patched(query, &options.callback_patch);
        for (name, value) in query.as_object().into_iter().flatten() {
            let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
            callback.query_pairs_mut().append_pair(name, &text);
        }
        let redirect = with_header(plain(302, ""), "location", callback.as_str());
        Ok(match options.callback_patch.is_empty() {
            true => redirect,
            false => with_header(redirect, REPORT_TO, &(asked.issuer() + RETURNED)),
        })
    }

    pub fn token(&mut self, options: &OAuthOptions, asked: &Asked) -> Result<Response, Refusal> {
        let client = self.clients.get(&asked.client());
        let secret = client.and_then(|it| it.secret.as_deref());
        if secret.is_some_and(|wanted| wanted != asked.field("client_secret")) {
            return Err(("invalid_client", "the client secret is wrong"));
        }
        if (options.authentication).is_some_and(|only| only != asked.authentication) {
            return Err(("invalid_client", "the client authenticates in another way"));
        }
        let lacks_resource = asked.lacks_resource(options)?;
        let (step, mut grant) = match asked.field("grant_type") {
            "authorization_code" => ("token", self.redeem_code(asked)?),
            "refresh_token" => ("refresh", self.redeem_refresh_token(asked)?),
            _ => return Err(("unsupported_grant_type", "`grant_type` is not supported")),
        };
        if grant.client != asked.client() {
            return Err(("invalid_grant", "the grant belongs to another client"));
        }
        grant.without_resource = grant.without_resource.or(lacks_resource.then_some(step));
        let access = random_token("access");
        let seconds = options.token_lifetime.as_secs().max(1);
        let mut tokens =
            json!({"access_token": access, "token_type": "Bearer", "expires_in": seconds});
        if !grant.scopes.is_empty() {
            tokens["scope"] = Vec::from_iter(grant.scopes.clone()).join(" ").into();
        }
        if options.refresh {
            let refresh = random_token("refresh");
            tokens["refresh_token"] = refresh.as_str().into();
            self.refresh_tokens.insert(refresh, grant.clone());
        }
        self.access_tokens.insert(access, (Instant::now(), grant));
        let response = message::json(200, &tokens);
        Ok(with_header(response, "cache-control", "no-store"))
    }

    fn redeem_code(&mut self, asked: &Asked) -> Result<Grant, Refusal> {
        let code = (self.codes.remove(asked.field("code")))
            .ok_or(("invalid_grant", "the code is unknown or used"))?;
        let proof = digest(&SHA256, asked.field("code_verifier").as_bytes());
        if BASE64_URL_SAFE_NO_PAD.encode(proof) != code.challenge {
            return Err((
                "invalid_grant",
                "`code_verifier` does not match the challenge",
            ));
        }
        if !["", &code.redirect_uri].contains(&asked.field("redirect_uri")) {
            return Err(("invalid_grant", "`redirect_uri` has changed"));
        }
        Ok(code.grant)
    }

    /// The scopes stay as they were granted, whichever the request names.
    fn redeem_refresh_token(&mut self, asked: &Asked) -> Result<Grant, Refusal> {
        (self.refresh_tokens.remove(asked.field("refresh_token")))
            .ok_or(("invalid_grant", "the refresh token is unknown or used"))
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
