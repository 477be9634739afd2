//! Bugs in the HTTP headers that mirror parts of a request on 2026-07-28.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use http::{HeaderValue, Request, Response};
use serde_json::Value;
use url::form_urlencoded;

use super::{Bug, Hook};

const NAME: &str = "mcp-name";
const PARAMETER: &str = "mcp-param-";
const MARK: &str = "x-mcp-header";

#[rustfmt::skip]
pub static BUGS: &[Bug] = &[
    ("name-header-in-lower-case", Hook::HttpRequest(|it| edit(it, NAME, |value| Some(value.to_lowercase())))),
    ("name-header-not-encoded", Hook::HttpRequest(|it| edit(it, NAME, |value| Some(decoded(value).unwrap_or(value.into()))))),
    ("prompt-header-with-prefix", Hook::HttpRequest(prompt_header_with_prefix)),
    ("uri-header-percent-encoded", Hook::HttpRequest(|it| edit(it, NAME, |value| Some(form_urlencoded::byte_serialize(value.as_bytes()).collect())))),
    ("version-header-of-older-revision", Hook::HttpRequest(version_header_of_older_revision)),
    ("boolean-header-capitalised", Hook::HttpRequest(|it| edit(it, PARAMETER, |value| Some(value.replace("true", "True"))))),
    ("falsy-header-dropped", Hook::HttpRequest(|it| edit(it, PARAMETER, |value| (!["", "0", "false"].contains(&value)).then(|| value.into())))),
    ("header-in-url-safe-base64", Hook::HttpRequest(|it| edit(it, PARAMETER, url_safe))),
    ("ascii-header-never-encoded", Hook::HttpRequest(|it| edit(it, PARAMETER, ascii_never_encoded))),
    ("null-header-sent", Hook::HttpRequest(null_header_sent)),
    ("retry-loses-headers", Hook::HttpRequest(retry_loses_headers)),
    ("retry-with-old-schema", Hook::ListsBeforeRetry(|_| false)),
    ("nested-mark-missed", Hook::HttpResponse(|it, _| overlook(it, |path, _, _| path.len() > 2))),
    ("marks-of-last-page-only", Hook::HttpResponse(|it, _| overlook(it, |_, _, page| page.get("nextCursor").is_some()))),
    ("header-names-compared-by-case", Hook::HttpResponse(|it, _| overlook(it, |_, schema, _| schema[MARK] == "ZONE"))),
    ("number-mark-allowed", Hook::HttpResponse(|it, _| overlook(it, |_, schema, _| schema["type"] == "number"))),
    ("marks-in-definitions-missed", Hook::HttpResponse(|it, _| overlook(it, |path, _, _| path.contains(&"$defs")))),
];

/// Changes or removes each header that begins with `prefix`.
fn edit(
    mut request: Request<String>,
    prefix: &str,
    change: fn(&str) -> Option<String>,
) -> Request<String> {
    for (name, value) in &request.headers().clone() {
        if name.as_str().starts_with(prefix) {
            let value = value.to_str().ok().and_then(change);
            match value.and_then(|it| HeaderValue::from_bytes(it.as_bytes()).ok()) {
                Some(value) => request.headers_mut().insert(name, value),
                None => request.headers_mut().remove(name),
            };
        }
    }
    request
}

fn decoded(value: &str) -> Option<String> {
    let encoded = value.strip_prefix("=?base64?")?.strip_suffix("?=")?;
    String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()
}

fn url_safe(value: &str) -> Option<String> {
    let encode = |text| format!("=?base64?{}?=", BASE64_URL_SAFE_NO_PAD.encode(text));
    Some(decoded(value).map_or(value.into(), encode))
}

fn ascii_never_encoded(value: &str) -> Option<String> {
    let is_plain = |text: &String| text.bytes().all(|byte| byte.is_ascii_graphic());
    Some(decoded(value).filter(is_plain).unwrap_or(value.into()))
}

fn prompt_header_with_prefix(request: Request<String>) -> Request<String> {
    if !request.body().contains("prompts/get") {
        return request;
    }
    edit(request, NAME, |value| Some(format!("/{value}")))
}

fn version_header_of_older_revision(request: Request<String>) -> Request<String> {
    if !request.body().contains("tools/call") {
        return request;
    }
    edit(request, "mcp-protocol-version", |_| {
        Some("2025-11-25".into())
    })
}

/// It takes the argument's name for the header's, which holds in the case.
fn null_header_sent(mut request: Request<String>) -> Request<String> {
    let call: Value = serde_json::from_str(request.body()).unwrap_or_default();
    for (name, value) in call["params"]["arguments"]
        .as_object()
        .into_iter()
        .flatten()
    {
        if let (Value::Null, Ok(name)) = (
            value,
            http::HeaderName::try_from(format!("{PARAMETER}{name}")),
        ) {
            request
                .headers_mut()
                .insert(name, HeaderValue::from_static("null"));
        }
    }
    request
}

fn retry_loses_headers(request: Request<String>) -> Request<String> {
    if !request.body().contains("inputResponses") {
        return request;
    }
    edit(request, PARAMETER, |_| None)
}

/// Hides from `rmcp` each mark for which `is_missed` holds, given its path, its schema and its page of tools.
fn overlook(
    response: Response<String>,
    is_missed: fn(&[&str], &Value, &Value) -> bool,
) -> Response<String> {
    let Ok(mut reply) = serde_json::from_str::<Value>(response.body()) else {
        return response;
    };
    let page = reply["result"].clone();
    if let Some(Value::Array(tools)) = reply.pointer_mut("/result/tools") {
        for tool in tools {
            unmark(&mut tool["inputSchema"], &[], &|path, schema| {
                is_missed(path, schema, &page)
            });
        }
    }
    response.map(|_| reply.to_string())
}

fn unmark(schema: &mut Value, path: &[&str], is_missed: &dyn Fn(&[&str], &Value) -> bool) {
    let is_hidden = is_missed(path, schema);
    if let Value::Object(keywords) = schema {
        keywords.retain(|keyword, _| !is_hidden || keyword != MARK);
        for (keyword, inner) in keywords {
            unmark(inner, &[path, &[keyword.as_str()]].concat(), is_missed);
        }
    }
}
