//! The neutral view of each API. The providers' SDKs check the replies, in the `e2e` package.

use mcp_rig_servers::model::RequestKind;
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn every_api_shows_its_tools_and_text() {
    for path in APIS {
        let bench = Bench::new("[say: Hello]");
        let body = greeting(path, &[("mcp__calc__add", object())]);
        assert!(bench.post(path, &body).await.text.contains("Hello"));
        let request = bench.last_request();
        let offer = request.offer("calc", "add").unwrap();
        assert_eq!(
            (offer.schema, offer.description.as_deref(), offer.deferred),
            (Some(object()), Some("A tool."), false)
        );
        assert_eq!(request.offer("calc", "subtract"), None);
        assert_eq!(request.new_user_texts, ["hi"]);
        assert_eq!(request.body, body);
        assert_eq!(bench.event("reply", 1).await["ends_turn"], true);
        bench.assert_played_out();
    }
}

fn with_system_and_result() -> [(&'static str, Value, Option<bool>); 5] {
    let url = "data:image/png;base64,AAAA";
    let system = json!({ "role": "system", "content": "Be brief." });
    let called = json!({ "role": "assistant", "content": null });
    let chat = json!({ "messages": [
        system, called,
        { "role": "tool", "tool_call_id": "1", "content": [{ "type": "text", "text": "five" }] },
        { "role": "user", "content": [{ "type": "image_url", "image_url": { "url": url } }] },
    ] });
    let responses = json!({ "instructions": "Be brief.", "input": [
        { "type": "function_call", "call_id": "1" },
        { "type": "function_call_output", "call_id": "1", "output": [
            { "type": "input_text", "text": "five" }, { "type": "input_image", "image_url": url },
        ] },
    ] });
    let anthropic = json!({ "messages": [called, { "role": "user", "content": [
        { "type": "tool_result", "tool_use_id": "1", "is_error": true, "content": [
            { "type": "text", "text": "five" },
            { "type": "image", "source": { "media_type": "image/png", "data": "AAAA" } },
        ] },
    ] }, system] });
    let gemini = json!({ "system_instruction": { "parts": [{ "text": "Be brief." }] }, "contents": [
        { "role": "model", "parts": [] },
        { "role": "user", "parts": [
            { "functionResponse": { "name": "add", "response": { "error": "five" } } },
            { "inlineData": { "mimeType": "image/png", "data": "AAAA" } },
        ] },
    ] });
    let ollama = json!({ "messages": [system, called, { "role": "tool", "content": "five", "images": ["AAAA"] }] });
    [
        (CHAT, chat, None),
        (RESPONSES, responses, None),
        (ANTHROPIC, anthropic, Some(true)),
        (GEMINI, gemini, Some(true)),
        (OLLAMA, ollama, None),
    ]
}

#[tokio::test]
async fn every_api_shows_its_system_text_and_results() {
    for (path, body, is_error) in with_system_and_result() {
        let bench = Bench::new("[say: Hello]");
        bench.post(path, &body).await;
        let request = bench.last_request();
        assert_eq!(request.system, "Be brief.", "{path}");
        assert!(request.new_user_texts.is_empty(), "{path}");
        let [result] = &request.stray_tool_results[..] else {
            panic!("{request:?}")
        };
        assert_eq!(
            (&*result.text, result.is_error, &*result.images[0].data),
            ("five", is_error, "AAAA"),
            "{path}"
        );
    }
}

#[tokio::test]
async fn broken_streams_lack_their_ending() {
    let endings = [
        (CHAT, "[DONE]"),
        (RESPONSES, "response.completed"),
        (ANTHROPIC, "message_stop"),
        (GEMINI_STREAM, "STOP"),
        (OLLAMA, "done_reason"),
    ];
    for (path, ending) in endings {
        let bench = Bench::new(
            "[{say: Half, broken: cut}, {say: Half, broken: unfinished}, {say: Half, broken: garbled}, say: Whole]",
        );
        let mut body = greeting(path, &[]);
        body["stream"] = true.into();
        for (nth, cut, garbled) in [(1, true, false), (2, false, false), (3, false, true)] {
            let answer = bench.post(path, &body).await;
            assert!(
                answer.text.contains("Half") && !answer.text.contains(ending),
                "{}",
                answer.text
            );
            assert_eq!(
                (answer.cut, answer.text.contains("not json")),
                (cut, garbled),
                "{path}"
            );
            let reply = bench.event("reply", nth).await;
            assert_eq!(
                [&reply["broken"], &reply["aborted"], &reply["ends_turn"]],
                [true, false, false]
            );
        }
        assert!(bench.post(path, &body).await.text.contains(ending));
        bench.assert_played_out();
    }
}

#[tokio::test]
async fn gemini_streams_a_json_array_unless_asked_for_events() {
    let bench = Bench::new("[say: one two]");
    let answer = bench
        .post(
            "/v1beta/models/m:streamGenerateContent",
            &greeting(GEMINI, &[]),
        )
        .await;
    assert_eq!(
        answer.json()[1]["candidates"][0]["content"]["parts"][0]["text"],
        " two"
    );
}

#[tokio::test]
async fn a_request_that_leaves_history_to_the_provider_is_all_new() {
    let bench = Bench::new("[say: a, say: b]");
    let first = bench
        .post(RESPONSES, &json!({ "input": "go" }))
        .await
        .json();
    bench
        .post(
            RESPONSES,
            &json!({ "input": "go", "previous_response_id": first["id"] }),
        )
        .await;
    assert_eq!(bench.last_request().new_user_texts, ["go"]);
    bench.assert_played_out();
}

#[tokio::test]
async fn housekeeping_uses_no_turn() {
    let rules = "side_requests: [{name: ping, when: {path: /ping}, body: {pong: 1}}]";
    let bench = Bench::with("[say: Hello]", rules, "false");
    for (path, key) in [
        ("/v1/messages/count_tokens", "input_tokens"),
        ("/v1beta/models/m:countTokens", "totalTokens"),
    ] {
        assert!(bench.post(path, &json!({ "messages": [] })).await.json()[key].is_u64());
        assert_eq!(
            bench.last_request().kind,
            RequestKind::Side("count_tokens".into())
        );
    }
    let get = async |head| bench.send(head, String::new()).await.unwrap();
    assert_eq!(
        get(http::Request::get("/v1/models")).await.json()["data"][0]["object"],
        "model"
    );
    assert_eq!(
        get(http::Request::get("/ping")).await.json(),
        json!({ "pong": 1 })
    );
    assert_eq!(get(http::Request::head("/api/hello")).await.status, 404);
    assert_eq!(
        get(http::Request::get(RESPONSES).header("upgrade", "websocket"))
            .await
            .status,
        426
    );
    assert_eq!(bench.event("http", 3).await["path"], "/api/hello");
    assert_eq!(
        (bench.model.failure(), bench.model.unused_turns().len()),
        (None, 1)
    );
}

#[tokio::test]
async fn an_unreadable_request_fails_the_script() {
    for (body, cause) in [
        ("{", "as JSON"),
        ("[1]", "no list `messages`"),
        (&"[".repeat(500), "recursion limit"),
    ] {
        let bench = Bench::new("[say: Hello]");
        assert_eq!(
            bench
                .send(http::Request::post(CHAT), body.into())
                .await
                .unwrap()
                .status,
            400
        );
        assert!(bench.model.failure().unwrap().contains(cause));
    }
}

#[tokio::test]
async fn values_of_the_wrong_type_are_survived() {
    let odd = json!([null, 1, "x", [], { "type": 1, "role": [], "content": 2, "parts": 3, "function": 4 }, { "content": [null, []], "parts": [7] }]);
    for path in APIS {
        let bench = Bench::new("[say: Hello]");
        let body = json!({ "messages": odd, "input": odd, "contents": odd, "tools": odd, "system": odd, "model": 5 });
        assert!(
            bench.post(path, &body).await.text.contains("Hello"),
            "{path}"
        );
    }
}
