//! Which request gets which turn.

use mcp_rig_servers::model::RequestKind;
use serde_json::json;

use crate::support::*;

const ADD: &str = "call: {server: calc, tool: add, arguments: {a: 2}}";

#[tokio::test]
async fn a_call_uses_the_clients_name_and_its_result_is_new_once() {
    let bench = Bench::new(&format!("[{ADD}, {ADD}, say: Done]"));
    let mut messages = vec![user("go")];
    for _ in 0..2 {
        let called = bench.chat(&messages).await;
        assert_eq!(
            called["tool_calls"][0]["function"],
            json!({ "name": "mcp__calc__add", "arguments": r#"{"a":2}"# })
        );
        messages.extend([called.clone(), result(&called, "five")]);
    }
    // A client may blank an old result; that does not make it new.
    messages[2]["content"] = "[cleared]".into();
    assert_eq!(bench.chat(&messages).await["content"], "Done");
    let request = bench.last_request();
    let texts: Vec<_> = request
        .new_tool_results
        .iter()
        .map(|result| &result.text)
        .collect();
    assert_eq!(texts, ["five"]);
    assert!(request.new_user_texts.is_empty());
    assert_eq!(bench.event("reply", 2).await["ends_turn"], false);
    bench.assert_played_out();
}

#[tokio::test]
async fn the_same_prompt_is_new_a_second_time_and_after_a_fresh_start() {
    let bench = Bench::new("[say: a, say: b, say: c]");
    let first = bench.chat(&[user("go")]).await;
    for messages in [vec![user("go"), first, user("go")], vec![user("go")]] {
        bench.chat(&messages).await;
        assert_eq!(bench.last_request().new_user_texts, ["go"]);
    }
    bench.assert_played_out();
}

#[tokio::test]
async fn a_retry_gets_the_same_reply_unless_a_prompt_was_noted() {
    let bench = Bench::new(&format!("[{ADD}, say: Next]"));
    let at = |time: &str| [json!({ "role": "system", "content": time }), user("go")];
    let first = bench.chat(&at("9:00")).await;
    assert_eq!(bench.chat(&at("9:01")).await, first);
    let retry = bench.last_request();
    assert_eq!(
        (retry.kind, retry.new_user_texts.len()),
        (RequestKind::Retry, 0)
    );
    assert_eq!(
        bench.model.unused_turns(),
        [(1, r#"say "Next""#.to_owned())]
    );

    bench.model.note_prompt();
    assert_eq!(bench.chat(&at("9:02")).await["content"], "Next");
    assert_eq!(bench.last_request().new_user_texts, ["go"]);
    assert_eq!(bench.chat(&at("9:03")).await["content"], "Next");
    bench.assert_played_out();
}

#[tokio::test]
async fn an_error_is_given_once_or_to_every_retry() {
    let bench = Bench::new(
        "[error: {status: 429, retry_after: 1500ms}, {error: 500, repeat: true}, say: Back]",
    );
    let limited = bench.post(CHAT, &chat(&[user("go")])).await;
    assert_eq!(
        (
            limited.status,
            limited.headers["retry-after"].to_str().unwrap()
        ),
        (429, "2")
    );
    for _ in 0..3 {
        assert_eq!(bench.post(CHAT, &chat(&[user("go")])).await.status, 500);
    }
    assert_eq!(bench.event("reply", 2).await["ends_turn"], false);
    assert_eq!(
        bench.chat(&[user("go"), user("again")]).await["content"],
        "Back"
    );
    bench.assert_played_out();
}

#[tokio::test]
async fn an_optional_turn_answers_a_denial_but_never_a_new_prompt() {
    let script = format!("[{ADD}, {{say: Understood, optional: true}}, say: Second]");
    let cases = [
        (None, "Understood"),
        (
            Some("<reminder>a</reminder>\n<note kind=\"x\">b</note>"),
            "Understood",
        ),
        (Some("Attached image"), "Understood"),
        (Some("<reminder>a</reminder> next"), "Second"),
        (Some("go"), "Second"),
    ];
    for (then, expected) in cases {
        let bench = Bench::with(&script, "injected_texts: [^Attached]", "false");
        let called = bench.chat(&[user("go")]).await;
        let mut messages = vec![user("go"), called.clone(), result(&called, "denied")];
        messages.extend(then.map(user));
        assert_eq!(bench.chat(&messages).await["content"], expected, "{then:?}");
    }
}

#[tokio::test]
async fn an_optional_turn_after_text_answers_the_next_prompt() {
    let bench = Bench::new("[say: a, {say: b, optional: true}]");
    let first = bench.chat(&[user("one")]).await;
    bench.assert_played_out();
    assert_eq!(
        bench.chat(&[user("one"), first, user("two")]).await["content"],
        "b"
    );
}

#[tokio::test]
async fn an_optional_turn_for_a_retry_is_skipped_if_none_comes() {
    let bench = Bench::new("[error: 400, {say: Retried, optional: true}, say: Second]");
    assert_eq!(bench.post(CHAT, &chat(&[user("one")])).await.status, 400);
    assert_eq!(bench.chat(&[user("two")]).await["content"], "Second");
}

#[tokio::test]
async fn a_request_past_the_end_fails_and_still_gets_a_reply() {
    let bench = Bench::new("[]");
    assert!(bench.chat(&[user("one")]).await["content"].is_string());
    bench.chat(&[user("two")]).await;
    let failure = bench.model.failure().unwrap();
    assert!(
        failure.contains("no turn left") && failure.contains("\"one\""),
        "{failure}"
    );
    assert_eq!(bench.event("failure", 1).await["text"], failure);
    assert_eq!(bench.event("reply", 1).await["ends_turn"], true);
}

#[tokio::test]
async fn a_call_to_a_tool_that_is_not_offered_fails_and_says_what_is() {
    for call in ["{server: calc, tool: shell}", "{tool: add}"] {
        let bench = Bench::new(&format!("[call: {call}]"));
        assert!(bench.chat(&[user("go")]).await["tool_calls"].is_null());
        let failure = bench.model.failure().unwrap();
        assert!(
            failure.contains("does not offer") && failure.contains("mcp__calc__add, shell"),
            "{failure}"
        );
    }
}

#[tokio::test]
async fn text_and_parallel_calls_share_a_turn() {
    let bench = Bench::new("[{say: Both, calls: [{server: calc, tool: add}, {tool: shell}]}]");
    let message = bench.chat(&[user("go")]).await;
    let calls = &message["tool_calls"];
    assert_eq!(
        [
            &message["content"],
            &calls[0]["function"]["name"],
            &calls[1]["function"]["name"]
        ],
        ["Both", "mcp__calc__add", "shell"]
    );
    assert_ne!(calls[0]["id"], calls[1]["id"]);
}

#[tokio::test]
async fn a_side_rule_needs_all_of_its_conditions() {
    let rules = "side_requests: [{name: s, reply: Side, when: {last_user_text: Summarise, equals: {/stream: false}}}]";
    let bench = Bench::with("[say: Main]", rules, "false");
    assert_eq!(bench.chat(&[user("Summarise it")]).await["content"], "Side");
    assert_eq!(
        bench.chat(&[user("Summarise it"), user("go")]).await["content"],
        "Main"
    );
    assert_eq!(bench.last_request().new_user_texts.len(), 2);
    bench
        .post(CHAT, &json!({ "messages": [user("Summarise it")] }))
        .await;
    assert_eq!(bench.last_request().kind, RequestKind::Main);
}
