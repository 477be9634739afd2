//! What a turn can choose about its reply. The providers' SDKs read reasoning and usage, in the `e2e` package.

use mcp_rig_servers::model::{ClientRules, Turn};
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_turn_chooses_the_size_of_its_chunks() {
    for path in [CHAT, RESPONSES, ANTHROPIC, GEMINI_STREAM, OLLAMA] {
        let bench = Bench::new("[{say: AéBCDEF, reasoning: UVWX, chunk_size: [2, 3]}]");
        let mut body = greeting(path, &[]);
        body["stream"] = true.into();
        let text = bench.post(path, &body).await.text;
        let places = ["UV", "WX", "Aé", "BCD", "EF"].map(|it| text.find(&format!("\"{it}\"")));
        assert!(places[0].is_some() && places.is_sorted(), "{text}");
    }
}

#[tokio::test]
async fn only_a_forced_call_needs_no_offer() {
    let bench = Bench::new(
        "[calls: [{server: calc, tool: sub, force: true}, {tool: nope, force: true}], call: {tool: nope}]",
    );
    let calls = bench.chat(&[user("hi")]).await["tool_calls"].take();
    assert_eq!(
        [0, 1].map(|at| &calls[at]["function"]["name"]),
        ["mcp__calc__sub", "nope"]
    );
    assert_eq!(bench.model.failure(), None);
    bench.chat(&[user("again")]).await;
    assert!(bench.model.failure().unwrap().contains("does not offer"));
}

#[tokio::test]
async fn side_turns_answer_their_own_rule_in_order() {
    let bench = Bench::with(
        "[{side: title, say: One}, say: Main, {side: title, say: Two}, {side: route, say: Left, repeat: true}, {side: never, say: x}]",
        "side_requests: [{name: title, when: {last_user_text: name}, reply: Usual}, {name: route, when: {last_user_text: way}}]",
        "false",
    );
    for (asked, answer) in [
        ("name", "One"),
        ("name", "Two"),
        ("name", "Usual"),
        ("way", "Left"),
        ("way", "Left"),
        ("hi", "Main"),
    ] {
        assert_eq!(bench.chat(&[user(asked)]).await["content"], answer);
    }
    assert_eq!(
        bench.model.unused_turns(),
        [(4, "for the side request `never`, say \"x\"".to_owned())]
    );
}

#[tokio::test]
async fn a_built_in_tool_is_loaded_through_the_tool_search() {
    let rules = "tool_search: {tool: search, arguments: {query: '{name}'}, listed_after: Deferred}";
    let bench = Bench::with("[call: {tool: Fetch}]", rules, "false");
    bench.model.probe_built_in("Other");
    let mut body = greeting(CHAT, &[("search", object())]);
    body["messages"] = json!([user("Deferred:\nFetch\nOther"), user("hi")]);
    let searched = bench.post(CHAT, &body).await.json()["choices"][0]["message"].take();
    let queries = [0, 1].map(|at| &searched["tool_calls"][at]["function"]["arguments"]);
    assert_eq!(queries, [r#"{"query":"Fetch"}"#, r#"{"query":"Other"}"#]);
    let request = bench.last_request();
    assert!(request.offer_built_in("Fetch").unwrap().deferred);
    assert_eq!(request.offer_built_in("fetch"), None);
    assert_eq!(
        ["fetch", "Fetc"].map(|it| request.may_offer_built_in(it)),
        [Some("Fetch"), None]
    );

    let mut body = greeting(CHAT, &[("search", object()), ("Fetch", object())]);
    body["messages"] = json!([user("hi"), searched, result(&searched, "loaded")]);
    assert!(
        bench
            .post(CHAT, &body)
            .await
            .text
            .contains(r#""name":"Fetch""#)
    );
    bench.assert_played_out();
}

#[test]
fn a_cases_rules_go_on_top_of_a_profiles() {
    let rules = |names: [&str; 2]| -> ClientRules {
        let side = names.map(|name| json!({ "name": name, "when": { "no_tools": true } }));
        serde_json::from_value(json!({ "side_requests": side })).unwrap()
    };
    assert_eq!(
        rules(["a", "b"]).merged(rules(["c", "b"])).side_rules(),
        ["c", "b", "a"]
    );
}

#[test]
fn filling_reaches_every_text_of_a_turn() {
    let turn = "{side: X, reasoning: {text: X, signature: X}, say: X, call: {server: X, tool: X, arguments: {X: [X]}}}";
    for mut turn in [turn, "error: {status: 500, message: X, code: X}"].map(yaml::<Turn>) {
        turn.fill(&|text| text.replace('X', "filled"));
        assert!(!format!("{turn:?}").contains('X'), "{turn:?}");
    }
}

#[test]
fn keys_that_would_do_nothing_are_refused() {
    for (turn, cause) in [
        ("{error: 500, usage: {}}", "cannot be combined"),
        (
            "{say: a, usage: {input: 1, cached: 2}}",
            "a part of `input`",
        ),
        ("{say: a, chunk_size: 0}", "nonzero"),
        ("{side: title}", "a turn needs"),
    ] {
        let error = Turn::from_json(yaml::<Value>(turn))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}
