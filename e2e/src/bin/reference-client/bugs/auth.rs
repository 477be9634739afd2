//! Bugs in certificates, in registering, and in the browser's round trip.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use http::Request;
use http::header::AUTHORIZATION;
use rmcp::transport::auth::AuthorizationMetadata;
use serde_json::{Value, json};
use url::Url;

use super::{Bug, Hook};

const SENDS_ISS: &str = "authorization_response_iss_parameter_supported";
const METHODS: &str = "token_endpoint_auth_methods_supported";

pub static BUGS: &[Bug] = &[
    (
        "ca-ignored",
        Hook::HttpClient(|_| reqwest::Client::builder().no_proxy().tls_certs_only([])),
    ),
    (
        "first-authority-only",
        Hook::Authorities(|all| all.into_iter().take(1).collect()),
    ),
    (
        "certificate-unchecked",
        Hook::HttpClient(|builder| builder.tls_danger_accept_invalid_certs(true)),
    ),
    (
        "certificate-name-unchecked",
        Hook::HttpClient(|builder| builder.tls_danger_accept_invalid_hostnames(true)),
    ),
    (
        "other-redirect-registered",
        Hook::HttpRequest(|it| replace_at(it, "/register", "127.0.0.1", "localhost")),
    ),
    (
        "registers-as-web",
        Hook::HttpRequest(|it| replace_at(it, "/register", "native", "web")),
    ),
    (
        "refresh-grant-unregistered",
        Hook::HttpRequest(|it| replace_at(it, "/register", r#","refresh_token""#, "")),
    ),
    (
        "registration-before-settings",
        Hook::SignInRequest(|mut request, issuer| {
            request
                .client_id
                .take_if(|_| issuer.registration_endpoint.is_some());
            request
        }),
    ),
    (
        "secret-cut-at-equals",
        Hook::SignInRequest(|mut request, _| {
            let cut = |secret: String| Some(secret.split('=').next()?.to_owned());
            request.client_secret = request.client_secret.take().and_then(cut);
            request
        }),
    ),
    (
        "registration-before-document",
        Hook::SignInRequest(|mut request, issuer| {
            request
                .client_metadata_url
                .take_if(|_| issuer.registration_endpoint.is_some());
            request
        }),
    ),
    (
        "secret-always-in-form",
        Hook::OauthMetadata(|it, _| with_field(it, METHODS, json!(["client_secret_post"]))),
    ),
    (
        "secret-always-in-header",
        Hook::OauthMetadata(|it, _| with_field(it, METHODS, json!(["client_secret_basic"]))),
    ),
    (
        "empty-secret-in-header",
        Hook::HttpRequest(empty_secret_in_header),
    ),
    (
        "verifier-padded",
        Hook::HttpRequest(|request| {
            request.map(|body| match field(&body, "code_verifier") {
                Some(verifier) => body.replace(&verifier, &format!("{verifier}%3D")),
                None => body,
            })
        }),
    ),
    (
        "first-pkce-method",
        Hook::SignInPage(|page, issuer| {
            let mut methods = issuer.code_challenge_methods_supported.iter().flatten();
            with_query(page, "code_challenge_method", |_| methods.next().cloned())
        }),
    ),
    (
        "pkce-support-assumed",
        Hook::OauthMetadata(|issuer, _| assume_pkce(issuer)),
    ),
    (
        "openid-pkce-assumed",
        Hook::OauthMetadata(|issuer, _| match issuer.jwks_uri {
            Some(_) => assume_pkce(issuer),
            None => issuer,
        }),
    ),
    (
        "state-only-required",
        Hook::Callback(|url, page, _| with_query(url, "state", |it| it.and(query(page, "state")))),
    ),
    (
        "state-checked-if-present",
        Hook::Callback(|url, page, _| with_query(url, "state", |it| it.or(query(page, "state")))),
    ),
    (
        "iss-not-decoded",
        Hook::Callback(|url, _, _| with_query(url, "iss", |it| Some(it?.replace(':', "%3A")))),
    ),
    (
        "iss-always-required",
        Hook::OauthMetadata(|it, _| with_field(it, SENDS_ISS, json!(true))),
    ),
    (
        "iss-checked-if-present",
        Hook::OauthMetadata(|it, _| with_field(it, SENDS_ISS, json!(false))),
    ),
    (
        "iss-compared-by-prefix",
        Hook::Callback(|url, _, issuer| {
            let is_prefix =
                |wanted: &String| query(&url, "iss").is_some_and(|it| it.starts_with(wanted));
            let accepted = issuer.issuer.clone().filter(is_prefix);
            with_query(url, "iss", |it| accepted.or(it))
        }),
    ),
    (
        "iss-checked-if-announced",
        Hook::Callback(|url, _, issuer| {
            with_query(url, "iss", |it| {
                it.filter(|_| issuer.additional_fields.contains_key(SENDS_ISS))
            })
        }),
    ),
    (
        "iss-slash-trimmed",
        Hook::Callback(|url, _, _| {
            with_query(url, "iss", |it| Some(it?.trim_end_matches('/').into()))
        }),
    ),
    (
        "error-before-iss",
        Hook::Callback(|url, _, _| {
            let is_a_success = query(&url, "error").is_none();
            with_query(url, "iss", |it| it.filter(|_| is_a_success))
        }),
    ),
];

/// Of a form, or a query.
pub fn field(form: &str, name: &str) -> Option<String> {
    let mut fields = url::form_urlencoded::parse(form.as_bytes());
    Some(fields.find(|it| it.0 == name)?.1.into())
}

pub fn query(url: &Url, name: &str) -> Option<String> {
    field(url.query()?, name)
}

pub fn with_query(
    mut url: Url,
    name: &str,
    edit: impl FnOnce(Option<String>) -> Option<String>,
) -> Url {
    let edited = edit(query(&url, name)).map(|value| (name.to_owned(), value));
    let others = url.query_pairs().into_owned().filter(|it| it.0 != name);
    let all: Vec<_> = others.chain(edited).collect();
    url.query_pairs_mut().clear().extend_pairs(all);
    url
}

/// In the body of a request for this path.
pub fn replace_at(request: Request<String>, path: &str, old: &str, new: &str) -> Request<String> {
    match request.uri().path() == path {
        true => request.map(|body| body.replace(old, new)),
        false => request,
    }
}

fn with_field(
    mut issuer: AuthorizationMetadata,
    name: &str,
    value: Value,
) -> AuthorizationMetadata {
    issuer.additional_fields.insert(name.into(), value);
    issuer
}

fn assume_pkce(mut issuer: AuthorizationMetadata) -> AuthorizationMetadata {
    issuer
        .code_challenge_methods_supported
        .get_or_insert(vec!["S256".into()]);
    issuer
}

fn empty_secret_in_header(mut request: Request<String>) -> Request<String> {
    if let Some(client) = field(request.body(), "client_id")
        && let Ok(value) = format!("Basic {}", BASE64_STANDARD.encode(client + ":")).parse()
    {
        request.headers_mut().insert(AUTHORIZATION, value);
    }
    request
}
