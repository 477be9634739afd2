//! The two documents by which a client finds its way, and where they are.

use serde_json::{Value, json};

use super::{Asked, Authority};
use crate::mcp::spec::{Discovery, ResourceMetadata};

const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";
/// Where no client would look unless told.
const ADVERTISED_METADATA: &str = "/metadata/resource.json";

impl Authority {
    /// The path that a challenge names.
    pub(super) fn advertised_metadata(&self, endpoint: &str) -> Option<String> {
        match self.options.resource_metadata {
            ResourceMetadata::Both => Some(format!("{RESOURCE_METADATA}{endpoint}")),
            ResourceMetadata::Advertised => Some(ADVERTISED_METADATA.into()),
            ResourceMetadata::WellKnown | ResourceMetadata::Absent => None,
        }
    }

    pub(super) fn is_resource_metadata(&self, path: &str, endpoint: &str) -> bool {
        match self.options.resource_metadata {
            ResourceMetadata::Advertised => path == ADVERTISED_METADATA,
            ResourceMetadata::Absent => false,
            _ => path
                .strip_prefix(RESOURCE_METADATA)
                .is_some_and(|rest| rest.is_empty() || rest == endpoint),
        }
    }

    pub(super) fn is_server_metadata(&self, path: &str, base: &str) -> bool {
        path == match self.options.discovery {
            Discovery::Oauth => format!("/.well-known/oauth-authorization-server{base}"),
            Discovery::Openid => format!("{base}/.well-known/openid-configuration"),
        }
    }

    pub(super) fn resource_metadata(&self, asked: &Asked) -> Value {
        let mut document = json!({
            "resource": asked.resource,
            "authorization_servers": [asked.issuer()],
            "bearer_methods_supported": ["header"],
        });
        if !self.options.scopes.is_empty() {
            document["scopes_supported"] = json!(self.options.scopes);
        }
        asked.patched(document, &self.options.resource_metadata_patch)
    }

    pub(super) fn server_metadata(&self, asked: &Asked) -> Value {
        let (options, issuer) = (&self.options, asked.issuer());
        let grant_types = &["authorization_code", "refresh_token"][..=usize::from(options.refresh)];
        let methods = match options.authentication {
            Some(only) => json!([only]),
            None => json!(["none", "client_secret_basic", "client_secret_post"]),
        };
        let mut document = json!({
            "issuer": issuer,
            "authorization_endpoint": format!("{issuer}/authorize"),
            "token_endpoint": format!("{issuer}/token"),
            "response_types_supported": ["code"],
            "grant_types_supported": grant_types,
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": methods,
            "authorization_response_iss_parameter_supported": true,
        });
        if options.registration {
            document["registration_endpoint"] = format!("{issuer}/register").into();
        }
        if options.client_documents {
            document["client_id_metadata_document_supported"] = true.into();
        }
        if options.discovery == Discovery::Openid {
            document["jwks_uri"] = format!("{issuer}/jwks").into();
            document["subject_types_supported"] = json!(["public"]);
            document["id_token_signing_alg_values_supported"] = json!(["RS256"]);
        }
        asked.patched(document, &options.server_metadata_patch)
    }
}
