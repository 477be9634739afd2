//! Bugs in reading a challenge and metadata, and in choosing the resource and the scopes.

use std::sync::OnceLock;

use http::header::WWW_AUTHENTICATE;
use http::{Request, Response, StatusCode};
use rmcp::transport::auth::AuthorizationMetadata;
use serde_json::{Value, json};
use url::Url;

use super::auth::with_query;
use super::{Bug, Hook};

const RESOURCE: &str = "/.well-known/oauth-protected-resource";
const OAUTH: &str = "/.well-known/oauth-authorization-server";
const OPENID: &str = "/.well-known/openid-configuration";

pub static BUGS: &[Bug] = &[
    (
        "metadata-url-ignored",
        Hook::OauthMetadata(metadata_url_ignored),
    ),
    (
        "well-known-appended",
        Hook::HttpRequest(|it| {
            with_path(it, |path| {
                Some(format!("{}{OAUTH}", path.strip_prefix(OAUTH)?))
            })
        }),
    ),
    (
        "issuer-metadata-under-endpoint",
        Hook::HttpRequest(|it| {
            with_path(it, |path| (path == OAUTH).then(|| format!("{path}/mcp")))
        }),
    ),
    (
        "openid-only-appended",
        Hook::HttpRequest(|it| {
            with_path(it, |path| {
                Some(format!("{}{OPENID}", path.strip_prefix(OPENID)?))
            })
        }),
    ),
    (
        "openid-misspelt",
        Hook::HttpRequest(|it| with_path(it, |path| Some(path.replace("openid-", "openid_")))),
    ),
    (
        "root-metadata-with-slash",
        Hook::HttpRequest(|it| {
            with_path(it, |path| (path == RESOURCE).then(|| format!("{path}/")))
        }),
    ),
    (
        "root-metadata-first",
        Hook::HttpRequest(|it| {
            with_path(it, |path| {
                path.starts_with(RESOURCE).then(|| RESOURCE.into())
            })
        }),
    ),
    (
        "well-known-before-challenge",
        Hook::HttpResponse(|it, _| {
            with_challenge(it, |all| Some(all.split_once(", resource_metadata")?.0))
        }),
    ),
    (
        "issuer-compared-by-origin",
        Hook::HttpResponse(|response, _| {
            with_json(response, |document| {
                let issuer = Url::parse(document["issuer"].as_str()?).ok()?;
                document["issuer"] = json!(issuer.origin().ascii_serialization());
                Some(())
            })
        }),
    ),
    (
        "foreign-resource-adopted",
        Hook::HttpResponse(foreign_resource_adopted),
    ),
    (
        "resource-is-origin",
        Hook::SignInPage(|page, _| {
            let origin = page.origin().ascii_serialization();
            with_query(page, "resource", |_| Some(origin))
        }),
    ),
    (
        "metadata-scopes-preferred",
        Hook::HttpResponse(|response, _| without_scope(response)),
    ),
    (
        "step-up-with-old-scope",
        Hook::HttpResponse(|response, _| match response.status() {
            StatusCode::FORBIDDEN => without_scope(response),
            _ => response,
        }),
    ),
    (
        "first-scope-only",
        Hook::SignInPage(|page, _| {
            with_query(page, "scope", |all| Some(all?.split(' ').next()?.into()))
        }),
    ),
    (
        "issuer-scopes-requested",
        Hook::SignInPage(|page, issuer| {
            let all = issuer.scopes_supported.as_ref().map(|it| it.join(" "));
            with_query(page, "scope", |own| own.or(all))
        }),
    ),
    (
        "offline-access-always",
        Hook::SignInPage(|page, _| with_query(page, "scope", |own| Some(own? + " offline_access"))),
    ),
];

fn metadata_url_ignored(
    mut metadata: AuthorizationMetadata,
    server: &Url,
) -> AuthorizationMetadata {
    let origin = server.origin().ascii_serialization();
    metadata.authorization_endpoint = format!("{origin}/authorize");
    metadata.token_endpoint = format!("{origin}/token");
    metadata.registration_endpoint = Some(format!("{origin}/register"));
    metadata
}

/// `rmcp` does compare it, so it gets the right one, and the named one goes into the sign-in page.
fn foreign_resource_adopted(
    response: Response<String>,
    request: &Request<String>,
) -> Response<String> {
    static NAMED: OnceLock<String> = OnceLock::new();
    with_json(response, |document| {
        if let Some(named) = document["resource"].as_str() {
            NAMED.get_or_init(|| named.into());
            document["resource"] = json!(request.uri().to_string().replace(RESOURCE, ""));
        }
        let page = Url::parse(document["authorization_endpoint"].as_str()?).ok()?;
        let page = with_query(page, "resource", |_| NAMED.get().cloned());
        document["authorization_endpoint"] = json!(page.as_str());
        Some(())
    })
}

/// `edit` gets the query too.
pub fn with_path(
    mut request: Request<String>,
    edit: impl FnOnce(&str) -> Option<String>,
) -> Request<String> {
    let old = request.uri().path_and_query().map_or("", |it| it.as_str());
    let host = request.uri().authority().map_or("", |it| it.as_str());
    if let Some(Ok(uri)) = edit(old).map(|new| format!("http://{host}{new}").parse()) {
        *request.uri_mut() = uri;
    }
    request
}

pub fn with_json(
    response: Response<String>,
    edit: impl FnOnce(&mut Value) -> Option<()>,
) -> Response<String> {
    response.map(|body| match serde_json::from_str(&body) {
        Ok(mut document @ Value::Object(_)) => {
            edit(&mut document);
            document.to_string()
        }
        _ => body,
    })
}

fn with_challenge(
    mut response: Response<String>,
    edit: fn(&str) -> Option<&str>,
) -> Response<String> {
    let challenge = response.headers().get(WWW_AUTHENTICATE);
    if let Some(edited) = challenge.and_then(|it| edit(it.to_str().ok()?)?.parse().ok()) {
        response.headers_mut().insert(WWW_AUTHENTICATE, edited);
    }
    response
}

fn without_scope(response: Response<String>) -> Response<String> {
    with_challenge(response, |all| Some(all.split_once(", scope=")?.0))
}
