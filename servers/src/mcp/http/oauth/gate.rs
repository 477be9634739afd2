//! What the MCP endpoint demands of a token, and how it says so.

use serde_json::{Value, json};

use super::{Authority, Scopes};
use crate::mcp::http::message::{self, Request, Response, with_header};
use crate::mcp::server::Server;
use crate::mcp::{Revision, lock, rpc};

impl Authority {
    pub fn accepts(&self, token: &str) -> bool {
        let issuer = lock(&self.issuers).last().cloned().unwrap_or_default();
        let age = lock(&self.grants).age_of(token, &issuer);
        age.is_some_and(|age| age < self.options.token_lifetime)
    }

    /// The `WWW-Authenticate` of a 401, with these parameters first.
    pub fn challenge(&self, server: &Server, request: &Request, first: &str) -> String {
        self.header(server, request, first, &self.options.scopes)
    }

    /// Judges the grant behind a token that it accepts. Returns the refusal, if it lacks a scope.
    pub fn check_grant(&self, server: &Server, request: &Request) -> Option<Response> {
        let grant = lock(&self.grants).grant_of(request.credentials("bearer")?)?;
        let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
        // Only now does it show which revision the sign-in was for.
        let revision = (request.header("mcp-protocol-version"))
            .or(body["params"]["protocolVersion"].as_str())
            .and_then(Revision::parse)
            .filter(|it| server.spec.spoken().contains(it));
        if let Some(step) = grant.without_resource
            && revision >= Some(Revision::V2025_06_18)
        {
            let text = format!("the {step} request for this token lacked `resource`");
            server.recorder.violation("missing-resource", text);
        }
        let messages = body.as_array().map_or(std::slice::from_ref(&body), |it| it);
        let of_tools =
            (messages.iter().filter(|it| rpc::method(it) == "tools/call")).filter_map(|call| {
                self.options
                    .tool_scopes
                    .get(call["params"]["name"].as_str()?)
            });
        let needed = of_tools.chain([&self.options.required_scopes]).flatten();
        let needed: Scopes = needed.cloned().collect();
        if needed.is_subset(&grant.scopes) {
            return None;
        }
        let error = r#"error="insufficient_scope""#;
        let header = self.header(server, request, error, &Vec::from_iter(needed));
        let response = message::json(403, &json!({"error": "insufficient_scope"}));
        Some(with_header(response, "www-authenticate", &header))
    }

    fn header(&self, server: &Server, request: &Request, first: &str, scopes: &[String]) -> String {
        let mut header = format!("Bearer {first}");
        if let Some(path) = self.advertised_metadata(&server.spec.http.path.0) {
            header += &format!(r#", resource_metadata="{}{path}""#, request.origin);
        }
        if !scopes.is_empty() {
            header += &format!(r#", scope="{}""#, scopes.join(" "));
        }
        header
    }
}
