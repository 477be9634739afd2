//! Each rule refuses a request that breaks it, and only in strict mode.

use std::collections::BTreeSet;

use mcp_rig_servers::model::RequestKind;
use serde_json::{Value, json};

use crate::support::*;

const RULES: &str = include_str!("../../src/model/strict/rules.json");
const PNG: &str = "iVBORw0KGgoAAAANSUhEUg==";

fn named(path: &str, name: &str) -> Value {
    greeting(path, &[(name, object())])
}

fn many(path: &str, count: usize) -> Value {
    let names: Vec<_> = (0..count).map(|index| format!("t{index}")).collect();
    greeting(
        path,
        &names
            .iter()
            .map(|name| (name.as_str(), object()))
            .collect::<Vec<_>>(),
    )
}

fn twice(path: &str) -> Value {
    greeting(path, &[("t", object()), ("t", object())])
}

fn root(path: &str, schema: &str) -> Value {
    greeting(path, &[("t", yaml(schema))])
}

fn property(path: &str, schema: &str) -> Value {
    let schema = json!({ "type": "object", "properties": { "a": yaml::<Value>(schema) } });
    greeting(path, &[("t", schema)])
}

fn strict_tool(schema: &str) -> Value {
    let mut body = root(RESPONSES, schema);
    body["tools"][0]["strict"] = true.into();
    body
}

fn as_json_schema(body: Value) -> Value {
    serde_json::from_str(
        &body
            .to_string()
            .replace("\"parameters\"", "\"parametersJsonSchema\""),
    )
    .unwrap()
}

fn image(media_type: &str, data: &str) -> Value {
    let image = json!({ "type": "image", "source": { "media_type": media_type, "data": data } });
    let result = json!({ "type": "tool_result", "tool_use_id": "1", "content": [image] });
    history(
        ANTHROPIC,
        &[
            call_message(ANTHROPIC, Some("1"), "t"),
            json!({ "role": "user", "content": [result] }),
        ],
    )
}

fn picture(path: &str, media_type: &str, data: &str) -> Value {
    let url = format!("data:{media_type};base64,{data}");
    let message = match path {
        GEMINI => json!({ "parts": [{ "inlineData": { "mimeType": media_type, "data": data } }] }),
        OLLAMA => json!({ "images": [data] }),
        _ => return linked(path, &url),
    };
    history(path, &[message])
}

fn linked(path: &str, url: &str) -> Value {
    history(
        path,
        &[json!({ "content": [{ "type": "image_url", "image_url": url }] })],
    )
}

#[tokio::test]
async fn an_image_on_the_web_is_taken() {
    assert_eq!(
        refusal("true", CHAT, &linked(CHAT, "https://example.com/a.png")).await,
        None
    );
}

/// Each word is a call (`c1`), a result (`r1`), or the user's text (`u`).
fn dialogue(path: &str, words: &str) -> Value {
    let messages = words.split(' ').map(|word| match word.split_at(1) {
        ("c", id) => call_message(path, Some(id), "t"),
        ("r", id) => result_message(path, Some(id), "t"),
        _ => json!({ "role": "user", "content": "hi", "parts": [{ "text": "hi" }] }),
    });
    history(path, &messages.collect::<Vec<_>>())
}

async fn refusal(strict: &str, path: &str, body: &Value) -> Option<String> {
    let bench = Bench::with("[say: a]", "{}", strict);
    let status = bench.post(path, body).await.status;
    let refusal = bench.last_request().refusal;
    assert_eq!(
        (status, bench.model.unused_turns().len()),
        if refusal.is_some() {
            (400, 1)
        } else {
            (200, 0)
        }
    );
    refusal
}

async fn assert_refused_by(rule: &str, strict: &str, path: &str, body: &Value) {
    let reason = refusal(strict, path, body).await.unwrap_or_default();
    assert!(
        reason.contains(&format!("(rule {rule}")),
        "{rule}: {reason}"
    );
    assert_eq!(refusal("false", path, body).await, None);
}

#[rustfmt::skip]
fn breaches() -> Vec<(&'static str, &'static str, Value)> {
    let closed = "type: object, additionalProperties: false";
    vec![
        ("openai-name-pattern", RESPONSES, named(RESPONSES, "a.b")),
        ("openai-name-length", CHAT, named(CHAT, &"a".repeat(65))),
        ("openai-tool-count", CHAT, many(CHAT, 129)),
        ("openai-root-object", CHAT, root(CHAT, "type: string")),
        ("openai-root-keywords", CHAT, root(CHAT, "{type: object, anyOf: [{}]}")),
        ("openai-root-properties", CHAT, root(CHAT, "type: object")),
        ("openai-array-items", CHAT, property(CHAT, "{type: array, items: {type: array}}")),
        ("openai-required-list", CHAT, property(CHAT, "required: true")),
        ("openai-strict-closed", RESPONSES, strict_tool("{type: object, properties: {}}")),
        ("openai-strict-required", RESPONSES, strict_tool(&format!("{{{closed}, properties: {{a: {{}}}}}}"))),
        ("openai-strict-formats", RESPONSES, strict_tool(&format!("{{{closed}, required: [a], properties: {{a: {{format: uri}}}}}}"))),
        ("anthropic-name", ANTHROPIC, named(ANTHROPIC, &"a".repeat(129))),
        ("anthropic-unique-names", ANTHROPIC, twice(ANTHROPIC)),
        ("anthropic-property-keys", ANTHROPIC, root(ANTHROPIC, "properties: {'a<': {}}")),
        ("anthropic-root-keywords", ANTHROPIC, root(ANTHROPIC, "oneOf: [{}]")),
        ("anthropic-valid-schema", ANTHROPIC, property(ANTHROPIC, "{type: array, items: [{}]}")),
        ("anthropic-image-types", ANTHROPIC, image("image/svg+xml", "PHN2Zy8+")),
        ("anthropic-image-bytes", ANTHROPIC, image("image/jpeg", PNG)),
        ("gemini-name-pattern", GEMINI, named(GEMINI, "1a")),
        ("gemini-name-length", GEMINI, named(GEMINI, &"a".repeat(129))),
        ("gemini-tool-count", GEMINI, many(GEMINI, 513)),
        ("gemini-unique-names", GEMINI, twice(GEMINI)),
        ("gemini-keywords", GEMINI, root(GEMINI, "{type: object, $schema: x}")),
        ("gemini-single-type", GEMINI, property(GEMINI, "type: [string, number]")),
        ("gemini-type-required", GEMINI, property(GEMINI, "description: x")),
        ("gemini-string-enums", GEMINI, property(GEMINI, "{type: integer, enum: [1]}")),
        ("gemini-formats", GEMINI, property(GEMINI, "{type: STRING, format: uri}")),
        ("gemini-refs-resolve", GEMINI, as_json_schema(property(GEMINI, "$ref: '#/$defs/X'"))),
        ("gemini-required-loops", GEMINI, as_json_schema(root(GEMINI, "{required: [a], properties: {a: {$ref: '#'}}}"))),
        ("openai-image-types", CHAT, picture(CHAT, "image/svg+xml", "PHN2Zy8+")),
        ("openai-image-bytes", RESPONSES, picture(RESPONSES, "image/png", "PHN2Zy8+")),
        ("openai-image-bytes", CHAT, picture(CHAT, "image/png", &format!("{PNG}?"))),
        ("openai-image-url", CHAT, linked(CHAT, PNG)),
        ("openai-image-url", RESPONSES, linked(RESPONSES, "file:///a.png")),
        ("anthropic-image-base64", ANTHROPIC, image("image/png", &format!("{PNG}?"))),
        ("gemini-image-types", GEMINI, picture(GEMINI, "image/svg+xml", "PHN2Zy8+")),
        ("gemini-image-base64", GEMINI, picture(GEMINI, "image/png", "https://x")),
        ("ollama-image-base64", OLLAMA, picture(OLLAMA, "", "data:image/png;base64,AAAA")),
        ("openai-call-result", CHAT, dialogue(CHAT, "u c1 u r1")),
        ("openai-call-result", CHAT, dialogue(CHAT, "u c1 r2")),
        ("openai-result-call", CHAT, dialogue(CHAT, "u c1 r1 r1")),
        ("openai-call-output", RESPONSES, dialogue(RESPONSES, "u c1 c2 r2 u")),
        ("openai-output-call", RESPONSES, dialogue(RESPONSES, "u r1")),
        ("anthropic-call-result", ANTHROPIC, dialogue(ANTHROPIC, "u c1 u r1")),
        ("anthropic-result-call", ANTHROPIC, dialogue(ANTHROPIC, "u c1 r1 c2 r2 r1")),
        ("gemini-call-result", GEMINI, dialogue(GEMINI, "u c1 c2 r1 c3 r2 r3")),
        ("gemini-result-call", GEMINI, dialogue(GEMINI, "u c1 r1 r2")),
        ("ollama-properties", OLLAMA, property(OLLAMA, "true")),
    ]
}

#[tokio::test]
async fn every_rule_refuses_its_breach() {
    for (rule, path, body) in breaches() {
        assert_refused_by(rule, "true", path, &body).await;
    }
}

#[test]
fn every_rule_is_tested_sourced_and_documented() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/model.md")).unwrap();
    let rules: Vec<Value> = serde_json::from_str(RULES).unwrap();
    let mut untested = BTreeSet::new();
    for rule in &rules {
        let [id, source, date] = ["id", "source", "date"].map(|key| rule[key].as_str().unwrap());
        let row = manual
            .lines()
            .find(|line| line.starts_with(&format!("| `{id}` |")))
            .expect(id);
        assert!(row.contains(&format!("[{date}]({source})")), "{row}");
        assert!(untested.insert(id), "{id} is there twice");
    }
    untested.retain(|id| !breaches().iter().any(|(rule, ..)| rule == id));
    assert!(untested.is_empty(), "{untested:?}");
}

#[tokio::test]
async fn requests_at_the_limits_pass() {
    let tree = "{type: array, items: {type: object, required: [b], properties: {b: {type: array, items: {$ref: '#/properties/a/items'}}}}}";
    let keywords_as_names = "{type: object, properties: {required: {type: string}, additionalProperties: {type: string}}}";
    let cases = [
        (CHAT, many(CHAT, 128)),
        (CHAT, named(CHAT, &"a".repeat(64))),
        (CHAT, property(CHAT, keywords_as_names)),
        (
            CHAT,
            property(
                CHAT,
                "{anyOf: [{type: string, format: uri}], default: {type: array}}",
            ),
        ),
        (RESPONSES, many(RESPONSES, 129)),
        (ANTHROPIC, property(ANTHROPIC, tree)),
        (ANTHROPIC, image("image/png", PNG)),
        (GEMINI, named(GEMINI, "a.b")),
        (GEMINI, named(GEMINI, &"a".repeat(128))),
        (CHAT, picture(CHAT, "image/jpeg", PNG)),
        (GEMINI, picture(GEMINI, "image/heic", "AA-_AA")),
        (CHAT, dialogue(CHAT, "u c1 r1 u c2 r2")),
        (RESPONSES, dialogue(RESPONSES, "u c1 c2 u r2 r1 r1")),
        (
            RESPONSES,
            json!({ "previous_response_id": "x", "input": [result_message(RESPONSES, Some("1"), "t")] }),
        ),
        (ANTHROPIC, dialogue(ANTHROPIC, "u c1 c2 r2 r1 u")),
        (GEMINI, dialogue(GEMINI, "u c1 c2 r7 u r8")),
        (OLLAMA, dialogue(OLLAMA, "u r1 c2")),
        (GEMINI, property(GEMINI, keywords_as_names)),
        (GEMINI, as_json_schema(property(GEMINI, tree))),
        (
            GEMINI,
            as_json_schema(property(GEMINI, "{enum: [1], additionalProperties: false}")),
        ),
    ];
    for (path, body) in cases {
        assert_eq!(refusal("true", path, &body).await, None);
    }
}

#[tokio::test]
async fn a_case_sets_its_own_limits() {
    let nested = property(CHAT, "{type: object, properties: {b: {format: int64}}}");
    let cases = [
        ("max_request_bytes", "100", CHAT, nested.clone()),
        ("max_tools", "1", OLLAMA, many(OLLAMA, 2)),
        ("max_name_length", "2", ANTHROPIC, named(ANTHROPIC, "abc")),
        ("name_pattern", "^x", CHAT, named(CHAT, "abc")),
        ("max_schema_depth", "2", CHAT, nested.clone()),
        ("forbidden_keywords", "[format]", CHAT, nested.clone()),
        ("forbidden_formats", "[int64]", CHAT, nested.clone()),
        ("no_recursion", "true", CHAT, property(CHAT, "$ref: '#'")),
        (
            "image_types",
            "[image/gif]",
            ANTHROPIC,
            image("image/png", PNG),
        ),
    ];
    for (limit, value, path, body) in cases {
        assert_refused_by(limit, &format!("{limit}: {value}"), path, &body).await;
        assert_eq!(refusal("true", path, &body).await, None);
    }
    assert_eq!(refusal("max_schema_depth: 3", CHAT, &nested).await, None);
    let shared = root(
        CHAT,
        "{type: object, $defs: {x: {}}, properties: {a: {$ref: '#/$defs/x'}, b: {$ref: '#/$defs/x'}}}",
    );
    assert_eq!(
        refusal(
            "{no_recursion: true, also: [gemini-refs-resolve]}",
            CHAT,
            &shared
        )
        .await,
        None
    );
}

#[tokio::test]
async fn a_case_chooses_among_the_providers_rules() {
    assert_refused_by(
        "anthropic-unique-names",
        "also: [anthropic-unique-names]",
        CHAT,
        &twice(CHAT),
    )
    .await;
    let dotted = named(CHAT, "a.b");
    assert_refused_by("openai-name-pattern", "max_tools: 9", CHAT, &dotted).await;
    assert_eq!(
        refusal("except: [openai-name-pattern]", CHAT, &dotted).await,
        None
    );
    assert_eq!(
        refusal("{provider: false, max_tools: 9}", CHAT, &dotted).await,
        None
    );
}

#[tokio::test]
async fn a_client_that_mends_a_refused_request_gets_the_turn() {
    let bench = Bench::with("[say: Hello]", "{}", "true");
    for kind in [RequestKind::Main, RequestKind::Retry] {
        let error = bench.post(CHAT, &many(CHAT, 129)).await.json()["error"].take();
        assert_eq!(
            [&error["type"], &error["code"]],
            ["invalid_request_error", "array_above_max_length"]
        );
        assert_eq!(bench.last_request().kind, kind);
    }
    assert!(
        bench
            .post(CHAT, &many(CHAT, 128))
            .await
            .text
            .contains("Hello")
    );
    let request = bench.last_request();
    assert_eq!(
        (request.kind, request.new_user_texts),
        (RequestKind::Main, vec!["hi".to_owned()])
    );
}
