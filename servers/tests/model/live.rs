//! A live endpoint in the script's place.

use mcp_rig_servers::Network;
use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::model::{Live, ScriptedModel, Turn};
use serde_json::{Value, json};

use crate::endpoint::{Endpoint, http};
use crate::support::*;

/// Cargo sets this variable, and a test cannot safely set one itself.
const KEY_ENV: &str = "CARGO_PKG_NAME";
const KEY: &str = env!("CARGO_PKG_NAME");

fn live(url: &str, more: &str) -> Bench {
    let live = yaml(&format!(
        "{{ base_url: '{url}', key_env: {KEY_ENV}, {more} }}"
    ));
    let rules = yaml("side_requests: [{ name: title, when: { last_user_text: a title } }]");
    let journal = Journal::new();
    let model = ScriptedModel::live(&live, rules, yaml("false"), journal.clone()).unwrap();
    let address = model
        .listen(&Network::host())
        .unwrap()
        .replace("http://", "");
    Bench {
        model,
        journal,
        address,
    }
}

fn script(bench: &Bench) -> Value {
    bench
        .model
        .live_turns()
        .unwrap()
        .iter()
        .map(Turn::to_json)
        .collect()
}

fn first_request(path: &str, stream: bool) -> Value {
    let mut body = greeting(path, &[("add", object())]);
    body["stream"] = stream.into();
    body
}

/// Each path with whether the body asks for a stream.
fn forms() -> impl Iterator<Item = (&'static str, bool)> {
    let streamed = [CHAT, RESPONSES, ANTHROPIC, GEMINI_STREAM, OLLAMA].map(|path| (path, true));
    APIS.map(|path| (path, false)).into_iter().chain(streamed)
}

fn events(events: &[Value]) -> String {
    events
        .iter()
        .map(|event| format!(": ping\r\n\r\ndata: {event}\r\n\r\n"))
        .collect()
}

fn assert_no_key(bench: &Bench, answer: &Answer) {
    let all = format!(
        "{} {} {} {:?}",
        answer.text,
        json!(bench.journal.entries()),
        script(bench),
        bench.model.failure()
    );
    assert!(!all.contains(KEY), "{all}");
}

#[tokio::test]
async fn each_api_is_passed_on_with_the_real_key_and_read_back() {
    let turn = json!({ "say": "Let me add", "calls": [{ "tool": "add", "arguments": { "a": "é" } }, { "tool": "add", "arguments": {} }] });
    for (path, stream) in forms() {
        let provider = Bench::new(&json!([turn]).to_string());
        let bench = live(&format!("http://{}", provider.address), "model: real");
        let head = ::http::Request::post(path)
            .header("authorization", "Bearer dummy")
            .header("anthropic-version", "1");
        let answer = bench
            .send(head, first_request(path, stream).to_string())
            .await
            .unwrap();
        assert_eq!(bench.model.failure(), None, "{path}");
        assert_eq!(script(&bench)[0], turn, "{path} {stream}");
        assert!(
            answer.text.contains("call_rig0002"),
            "{path}: {}",
            answer.text
        );
        assert_eq!(bench.event("reply", 1).await["calls"][1]["name"], "add");
        assert_no_key(&bench, &answer);

        let sent = provider.last_request();
        assert_eq!(
            (sent.api, sent.stream, &*sent.model),
            (bench.last_request().api, stream, "real")
        );
        assert_eq!(sent.headers["anthropic-version"], "1");
        let (header, value) = match path {
            ANTHROPIC => ("x-api-key", KEY.into()),
            GEMINI | GEMINI_STREAM => ("x-goog-api-key", KEY.into()),
            _ => ("authorization", format!("Bearer {KEY}")),
        };
        assert_eq!(sent.headers[header], value);
        assert!(!json!(sent.headers).to_string().contains("dummy"));
    }
}

#[tokio::test]
async fn a_broken_reply_is_the_endpoints_failure_in_each_api() {
    for (path, stream) in forms() {
        for broken in ["cut", "unfinished", "garbled"] {
            let provider = Bench::new(&format!("[{{ say: 4 and 2, broken: {broken} }}]"));
            let bench = live(&format!("http://{}", provider.address), "");
            let answer = bench.post(path, &first_request(path, stream)).await;
            let failure = bench
                .model
                .failure()
                .unwrap_or_else(|| panic!("{path} {stream} {broken}"));
            assert!(
                failure.contains("broke") && bench.model.endpoint_failed(),
                "{failure}"
            );
            assert_eq!(answer.status, 400);
            assert_eq!(bench.event("reply", 1).await["ends_turn"], false);
        }
    }
}

#[tokio::test]
async fn a_history_of_any_api_is_translated_to_chat() {
    let histories = [
        (
            ANTHROPIC,
            json!({ "system": "Be brief", "messages": [
            user("hi"),
            { "role": "assistant", "content": [
                { "type": "thinking", "thinking": "hm" },
                { "type": "text", "text": "Adding" },
                { "type": "tool_use", "id": "c1", "name": "add", "input": { "a": 2 } },
            ] },
            { "role": "user", "content": [
                { "type": "text", "text": "go on" },
                { "type": "tool_result", "tool_use_id": "c1", "content": "five" },
            ] },
        ] }),
        ),
        (
            RESPONSES,
            json!({ "instructions": "Be brief", "input": [
            user("hi"),
            { "type": "reasoning", "summary": [] },
            { "role": "assistant", "content": [{ "type": "output_text", "text": "Adding" }] },
            { "type": "function_call", "call_id": "c1", "name": "add", "arguments": "{\"a\": 2}" },
            { "type": "function_call_output", "call_id": "c1", "output": "five" },
            user("go on"),
        ] }),
        ),
        (
            GEMINI,
            json!({ "systemInstruction": { "parts": [{ "text": "Be brief" }] }, "contents": [
            { "role": "user", "parts": [{ "text": "hi" }] },
            { "role": "model", "parts": [
                { "text": "hm", "thought": true },
                { "text": "Adding" },
                { "functionCall": { "id": "c1", "name": "add", "args": { "a": 2 } } },
            ] },
            { "role": "user", "parts": [{ "functionResponse": { "name": "add", "response": { "output": "five" } } }, { "text": "go on" }] },
        ] }),
        ),
        (
            OLLAMA,
            json!({ "messages": [
            { "role": "system", "content": "Be brief" },
            user("hi"),
            { "role": "assistant", "content": "Adding", "tool_calls": [{ "id": "c1", "function": { "name": "add", "arguments": { "a": 2 } } }] },
            { "role": "tool", "content": "five" },
            user("go on"),
        ] }),
        ),
    ];
    for (path, history) in histories {
        let provider = Bench::new("[{ say: Five }]");
        let bench = live(&format!("http://{}", provider.address), "api: chat");
        let mut body = first_request(path, false);
        body.as_object_mut()
            .unwrap()
            .extend(history.as_object().unwrap().clone());
        let answer = bench.post(path, &body).await;
        assert!(
            answer.text.contains("Five") && !answer.text.contains("choices"),
            "{}",
            answer.text
        );
        let sent = provider.last_request().body;
        let call = json!({ "id": "c1", "type": "function", "function": { "name": "add", "arguments": "{\"a\":2}" } });
        let expected = json!([
            { "role": "system", "content": "Be brief" },
            user("hi"),
            { "role": "assistant", "content": "Adding", "tool_calls": [call] },
            { "role": "tool", "tool_call_id": "c1", "content": "five" },
            user("go on"),
        ]);
        assert_eq!(sent["messages"], expected, "{path}");
        assert_eq!(sent["tools"], first_request(CHAT, false)["tools"], "{path}");
    }
}

#[tokio::test]
async fn another_mismatch_is_refused_before_anything_is_sent() {
    let endpoint = Endpoint::always(http("200 OK", "{}"));
    let bench = live(&endpoint.url, "api: gemini");
    bench.post(CHAT, &first_request(CHAT, false)).await;
    assert!(
        bench
            .model
            .failure()
            .unwrap()
            .contains("translated only for `api: chat`")
    );
    assert!(endpoint.received().is_empty());
}

#[tokio::test]
async fn signed_reasoning_reaches_the_client_unless_the_key_is_in_it() {
    let delta =
        |index, delta| json!({ "type": "content_block_delta", "index": index, "delta": delta });
    let (start, end) = KEY.split_at(7);
    for (thought, is_kept) in [("nothing", true), (end, false)] {
        let stream = events(&[
            json!({ "type": "content_block_start", "index": 0, "content_block": { "type": "thinking" } }),
            delta(0, json!({ "thinking": start })),
            delta(0, json!({ "thinking": thought })),
            delta(0, json!({ "signature": "c2lnbmVk" })),
            json!({ "type": "content_block_start", "index": 1, "content_block": { "type": "text", "text": "" } }),
            delta(1, json!({ "text": "Five" })),
            json!({ "type": "message_stop" }),
        ]);
        let endpoint = Endpoint::always(http("200 OK", &stream));
        let bench = live(&endpoint.url, "");
        let answer = bench.post(ANTHROPIC, &first_request(ANTHROPIC, true)).await;
        assert_eq!(
            (answer.text == stream, answer.text.contains(thought)),
            (is_kept, is_kept)
        );
        assert_eq!(script(&bench), json!([{ "say": "Five" }]));
    }
}

#[tokio::test]
async fn a_key_that_a_stream_spells_out_is_masked() {
    let chunk = |delta| json!({ "choices": [{ "delta": delta }] });
    let call = |arguments: &str| {
        chunk(
            json!({ "tool_calls": [{ "index": 0, "function": { "name": "add", "arguments": arguments } }] }),
        )
    };
    let mut chunks: Vec<_> = KEY
        .chars()
        .map(|letter| chunk(json!({ "content": letter })))
        .collect();
    chunks.extend([call("{\"a\": \"\\u006d"), call(&KEY[1..]), call("\"}")]);
    let endpoint = Endpoint::always(http("200 OK", events(&chunks) + "data: [DONE]\n\n"));
    let bench = live(&endpoint.url, "");
    let answer = bench.post(CHAT, &first_request(CHAT, true)).await;
    let stars = "*".repeat(KEY.len());
    assert_eq!(
        script(&bench)[0],
        json!({ "say": stars, "call": { "tool": "add", "arguments": { "a": stars } } })
    );
    assert!(answer.text.contains(&stars));
    assert_no_key(&bench, &answer);
}

#[tokio::test]
async fn errors_say_what_happened_and_nothing_more_is_sent() {
    let elsewhere = Endpoint::always(http("200 OK", "{}"));
    let echo = json!({ "error": { "message": format!("Bad key {KEY}") } });
    let rows = [
        (
            http("401 Unauthorized", &echo),
            "401 Unauthorized: \"Bad key ***************\"; check the key in CARGO_PKG_NAME",
        ),
        (
            http("429 Too Many Requests\r\nretry-after: 7", "slow down"),
            "\"slow down\"; its Retry-After is \"7\"",
        ),
        (
            http(
                &format!("307 Moved\r\nlocation: {}/{KEY}", elsewhere.url),
                "",
            ),
            "redirects are not followed",
        ),
        (
            http("200 OK", events(&[echo])),
            "reported an error: \"Bad key *",
        ),
        (http("200 OK", "<html>"), "neither JSON nor a stream"),
        (http("200 OK", "{}"), "no finished reply"),
        (String::new(), "cannot be reached"),
    ];
    for (response, message) in rows {
        let endpoint = Endpoint::always(response);
        let bench = live(&endpoint.url, "");
        let answer = bench.post(CHAT, &first_request(CHAT, false)).await;
        bench.post(CHAT, &first_request(CHAT, false)).await;
        let failure = bench.model.failure().unwrap();
        assert!(
            failure.contains(message) && failure.contains(&endpoint.url),
            "{failure}"
        );
        assert!(bench.model.endpoint_failed());
        assert_eq!(endpoint.received().len(), 1);
        assert_no_key(&bench, &answer);
    }
    assert!(elsewhere.received().is_empty());
}

#[tokio::test]
async fn side_requests_stay_here_and_main_ones_are_limited() {
    let reply = json!({ "choices": [{ "message": { "content": "Hello" } }] });
    let endpoint = Endpoint::always(http("200 OK", reply));
    let bench = live(&endpoint.url, "max_requests: 2");
    assert_eq!(bench.chat(&[user("a title")]).await["content"], "OK");
    assert!(endpoint.received().is_empty());
    for _ in 0..2 {
        assert_eq!(bench.chat(&[user("hi")]).await["content"], "Hello");
    }
    assert_eq!(
        script(&bench),
        json!([{ "say": "Hello" }]),
        "a retry is no turn"
    );
    bench.chat(&[user("more")]).await;
    assert!(
        bench.model.failure().unwrap().contains("`max_requests`") && !bench.model.endpoint_failed()
    );
    let [first, _] = &endpoint.received()[..] else {
        panic!("not two requests")
    };
    assert!(first.head.starts_with("POST /v1/chat/completions "));
    assert_eq!(first.body["messages"], json!([user("hi")]));
}

#[test]
fn a_key_is_named_or_waived_and_never_written_down() {
    let url = "http://localhost";
    let rows = [
        (json!({ "base_url": url }), "`no_key: true`"),
        (
            json!({ "base_url": url, "key_env": "A", "no_key": true }),
            "not both",
        ),
        (
            json!({ "base_url": url, "key_env": "sk-secret" }),
            "not its value",
        ),
        (
            json!({ "base_url": "http://me:secret@localhost", "no_key": true }),
            "no key or password",
        ),
        (
            json!({ "base_url": "http://localhost?api-key=secret", "no_key": true }),
            "no key or password",
        ),
        (
            json!({ "base_url": "localhost:8080", "no_key": true }),
            "begins with http",
        ),
    ];
    for (live, message) in rows {
        let error = Live::from_json(live).unwrap_err().to_string();
        assert!(
            error.contains(message) && !error.contains("secret"),
            "{error}"
        );
    }
    let unset = Live::from_json(json!({ "base_url": url, "key_env": "MCP_RIG_UNSET" })).unwrap();
    let error = ScriptedModel::live(&unset, yaml("{}"), yaml("false"), Journal::new()).unwrap_err();
    assert_eq!(error.to_string(), "the variable MCP_RIG_UNSET is not set");
}
