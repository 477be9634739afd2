//! Bugs in getting, sending, refreshing and saving tokens.

use std::sync::OnceLock;

use futures::FutureExt;
use http::header::AUTHORIZATION;
use http::{HeaderValue, Method, Request};
use rmcp::transport::auth::{
    AuthorizationManager, CredentialStore, InMemoryCredentialStore, StoredCredentials,
};
use serde_json::json;

use super::auth::{field, replace_at};
use super::auth_discovery::{with_json, with_path};
use super::edits::without;
use super::{Bug, Hook};

pub static BUGS: &[Bug] = &[
    (
        "token-not-refreshed",
        Hook::Authorization(|manager| manager.then(forget_refresh_token).boxed()),
    ),
    (
        "access-token-as-refresh",
        Hook::HttpResponse(|response, _| {
            with_json(response, |tokens| {
                tokens["refresh_token"] = tokens.get("access_token")?.clone();
                Some(())
            })
        }),
    ),
    (
        "refresh-token-required",
        Hook::HttpResponse(|response, _| {
            with_json(response, |tokens| {
                if tokens.get("refresh_token").is_none() {
                    tokens.as_object_mut()?.shift_remove("access_token");
                }
                Some(())
            })
        }),
    ),
    (
        "resource-misnamed-at-token",
        Hook::HttpRequest(|it| replace_at(it, "/token", "&resource=", "&audience=")),
    ),
    (
        "refresh-without-resource",
        Hook::HttpRequest(|request| match field(request.body(), "refresh_token") {
            Some(_) => replace_at(request, "/token", "&resource=", "&audience="),
            None => request,
        }),
    ),
    (
        "token-also-in-url",
        Hook::HttpRequest(|request| {
            let header = request.headers().get(AUTHORIZATION).cloned();
            with_path(request, |path| {
                Some(format!(
                    "{path}?access_token={}",
                    header?.to_str().ok()?.strip_prefix("Bearer ")?
                ))
            })
        }),
    ),
    (
        "stream-without-token",
        Hook::HttpRequest(|request| without_token(request, |it| it.method() == Method::GET)),
    ),
    (
        "goodbye-without-token",
        Hook::HttpRequest(|request| without_token(request, |it| it.method() == Method::DELETE)),
    ),
    (
        "call-without-token",
        Hook::HttpRequest(|request| without_token(request, |it| it.body().contains("tools/call"))),
    ),
    (
        "first-token-kept",
        Hook::HttpRequest(|mut request| {
            static FIRST: OnceLock<HeaderValue> = OnceLock::new();
            if let Some(header) = request.headers_mut().get_mut(AUTHORIZATION) {
                *header = FIRST.get_or_init(|| header.clone()).clone();
            }
            request
        }),
    ),
    ("sign-ins-uncounted", Hook::SignInLimit(|_| usize::MAX)),
    (
        "earlier-scopes-forgotten",
        Hook::SavedTokens(|mut saved, _| {
            saved.granted_scopes.clear();
            saved
        }),
    ),
    (
        "issuer-saved-with-slash",
        Hook::SavedTokens(|mut saved, _| {
            saved.issuer = saved.issuer.take().map(|it| it + "/");
            saved
        }),
    ),
    (
        "saved-issuer-ignored",
        Hook::SavedTokens(|saved, now| saved.with_issuer(now.issuer.clone())),
    ),
];

fn without_token(
    mut request: Request<String>,
    is_meant: fn(&Request<String>) -> bool,
) -> Request<String> {
    if is_meant(&request) {
        request.headers_mut().remove(AUTHORIZATION);
    }
    request
}

async fn forget_refresh_token(mut manager: AuthorizationManager) -> AuthorizationManager {
    if let Ok((client_id, tokens)) = manager.get_credentials().await {
        let tokens = without(
            without(json!(tokens), "", "refresh_token"),
            "",
            "expires_in",
        );
        let store = InMemoryCredentialStore::new();
        let kept = StoredCredentials::new(
            client_id,
            serde_json::from_value(tokens).ok(),
            Vec::new(),
            None,
        );
        if store.save(kept).await.is_ok() {
            manager.set_credential_store(store);
        }
    }
    manager
}
