//! HTTP requests and responses in the shapes that the handlers use.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use bytes::Bytes;
use http::{HeaderName, HeaderValue, StatusCode, Uri};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use serde_json::Value;

use crate::journal::Headers;
use crate::mcp::rpc::{self, RpcError};

pub type Response = http::Response<UnsyncBoxBody<Bytes, io::Error>>;

/// An error closes the connection without a response.
pub type Handled = io::Result<Response>;

pub struct Request {
    pub verb: String,
    pub uri: Uri,
    /// The scheme and authority by which the client came.
    pub origin: String,
    pub headers: Arc<Headers>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    pub fn query(&self) -> HashMap<String, String> {
        form(self.uri.query().unwrap_or_default().as_bytes())
    }

    /// The credentials in `Authorization`, if it has this scheme.
    pub fn credentials(&self, scheme: &str) -> Option<&str> {
        let (given, credentials) = self.header("authorization")?.split_once(' ')?;
        given
            .eq_ignore_ascii_case(scheme)
            .then_some(credentials.trim())
    }
}

pub fn form(encoded: &[u8]) -> HashMap<String, String> {
    url::form_urlencoded::parse(encoded).into_owned().collect()
}

pub fn plain(status: u16, body: impl Into<Bytes>) -> Response {
    let mut response = http::Response::new(
        Full::new(body.into())
            .map_err(|never| match never {})
            .boxed_unsync(),
    );
    *response.status_mut() =
        StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    response
}

pub fn json(status: u16, body: &Value) -> Response {
    with_header(
        plain(status, rpc::encode(body)),
        "content-type",
        "application/json",
    )
}

/// A JSON-RPC error that answers no particular request.
pub fn refusal(status: u16, error: RpcError) -> Response {
    json(status, &rpc::response(&Value::Null, Err(error)))
}

pub fn with_header(mut response: Response, name: &str, value: &str) -> Response {
    if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) {
        response.headers_mut().insert(name, value);
    }
    response
}

pub fn hang_up() -> io::Error {
    io::ErrorKind::ConnectionAborted.into()
}

pub fn random_token(prefix: &str) -> String {
    use ring::rand::SecureRandom;
    let mut bytes = [0; 16];
    ring::rand::SystemRandom::new()
        .fill(&mut bytes)
        .expect("the system has random numbers");
    format!("{prefix}-{:032x}", u128::from_be_bytes(bytes))
}
