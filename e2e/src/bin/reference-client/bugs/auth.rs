//! Bugs in signing in and certificates.

use futures::FutureExt;
use rmcp::transport::auth::{
    AuthorizationManager, AuthorizationMetadata, CredentialStore, InMemoryCredentialStore,
    StoredCredentials,
};
use serde_json::json;
use url::Url;

use super::edits::without;
use super::{Bug, Hook};

pub static BUGS: &[Bug] = &[
    (
        "token-not-refreshed",
        Hook::Authorization(|manager| manager.then(forget_refresh_token).boxed()),
    ),
    (
        "metadata-url-ignored",
        Hook::OauthMetadata(metadata_url_ignored),
    ),
    (
        "ca-ignored",
        Hook::HttpClient(|_| reqwest::Client::builder().no_proxy().tls_certs_only([])),
    ),
    (
        "certificate-unchecked",
        Hook::HttpClient(|builder| builder.tls_danger_accept_invalid_certs(true)),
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
