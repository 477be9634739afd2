//! The rules for six real clients, against requests in the shape that those send.

use mcp_rig_servers::model::RequestKind;
use serde_json::{Value, json};

use crate::support::*;

const CLAUDE: &str = include_str!("clients/claude.yaml");
const CODEX: &str = include_str!("clients/codex.yaml");
const COPILOT: &str = include_str!("clients/copilot.yaml");
const GEMINI_CLI: &str = include_str!("clients/gemini.yaml");
const OPENCODE: &str = include_str!("clients/opencode.yaml");
const QWEN: &str = include_str!("clients/qwen.yaml");
const CALL_ADD: &str = "[call: {server: calc, tool: add, arguments: {a: 2}}]";
const ANNOUNCEMENT: &str = "The following deferred tools are now available via ToolSearch:\nWebFetch\nmcp__calc__add\n\nmcp__calc__elsewhere";

fn append(list: &mut Value, items: impl IntoIterator<Item = Value>) {
    list.as_array_mut().unwrap().extend(items);
}

fn system(text: &str) -> Value {
    json!({ "role": "system", "content": text })
}

#[tokio::test]
async fn side_requests_are_answered_and_use_no_turn() {
    let schema = |key: &str| json!({ "properties": { key: {} } });
    let cases = [
        (
            CLAUDE,
            ANTHROPIC,
            json!({ "messages": [user("hi")], "output_config": { "format": { "schema": schema("title") } } }),
            "title",
            "Untitled",
        ),
        (
            CODEX,
            RESPONSES,
            greeting(RESPONSES, &[("shell", object())]),
            "title",
            "Untitled",
        ),
        (
            GEMINI_CLI,
            GEMINI,
            json!({ "contents": [], "generationConfig": { "responseJsonSchema": schema("complexity_score") } }),
            "router",
            "complexity_score",
        ),
        (
            OPENCODE,
            CHAT,
            chat(&[system("You are a title generator."), user("hi")]),
            "title",
            "Untitled",
        ),
        (
            QWEN,
            CHAT,
            chat(&[system(
                "You are now acting as the managed memory extraction subagent",
            )]),
            "memory",
            "OK",
        ),
    ];
    for (rules, path, body, name, reply) in cases {
        let bench = Bench::with("[say: Main]", rules, "false");
        let head = http::Request::post(path).header(
            "x-codex-turn-metadata",
            r#"{"thread_source":"thread_title"}"#,
        );
        assert!(
            bench
                .send(head, body.to_string())
                .await
                .unwrap()
                .text
                .contains(reply)
        );
        assert_eq!(bench.last_request().kind, RequestKind::Side(name.into()));
        assert_eq!(bench.event("reply", 1).await["ends_turn"], false);

        let path = if path == GEMINI { GEMINI_STREAM } else { path };
        assert!(
            bench
                .post(path, &greeting(path, &[("shell", object())]))
                .await
                .text
                .contains("Main")
        );
        assert_eq!(bench.last_request().new_user_texts, ["hi"]);
    }
}

#[tokio::test]
async fn a_profiles_name_form_rules_out_the_others() {
    let bench = Bench::with("[say: a]", COPILOT, "false");
    bench
        .post(
            CHAT,
            &greeting(
                CHAT,
                &[("calc-a-b", object()), ("mcp__calc__add", object())],
            ),
        )
        .await;
    assert_eq!(
        bench.last_request().offer("calc", "a.b").unwrap().name,
        "calc-a-b"
    );
    assert_eq!(bench.last_request().offer("calc", "add"), None);
}

#[tokio::test]
async fn a_deferred_tool_is_loaded_before_it_is_called() {
    let bench = Bench::with(CALL_ADD, CLAUDE, "true");
    let mut body = greeting(ANTHROPIC, &[("ToolSearch", object())]);
    append(&mut body["messages"], [system(ANNOUNCEMENT)]);
    let search = bench.post(ANTHROPIC, &body).await.json()["content"][0].take();
    assert_eq!(search["input"], json!({ "query": "select:mcp__calc__add" }));
    let request = bench.last_request();
    assert_eq!(
        request.offered_names(),
        ["ToolSearch", "WebFetch", "mcp__calc__add"]
    );
    assert!(request.searching && request.offer("calc", "add").unwrap().deferred);
    assert_eq!(bench.model.unused_turns().len(), 1);

    append(
        &mut body["tools"],
        [json!({ "name": "mcp__calc__add", "input_schema": object(), "defer_loading": true })],
    );
    append(
        &mut body["messages"],
        [
            json!({ "role": "assistant", "content": [search] }),
            json!({ "role": "user", "content": [{ "type": "tool_result", "tool_use_id": search["id"], "content": "loaded" }] }),
        ],
    );
    assert_eq!(
        bench.post(ANTHROPIC, &body).await.json()["content"][0]["name"],
        "mcp__calc__add"
    );
    let request = bench.last_request();
    assert_eq!(
        (&request.kind, request.new_tool_results.len()),
        (&RequestKind::Main, 0)
    );
    assert_eq!(request.offer("calc", "add").unwrap().schema, Some(object()));
    bench.assert_played_out();
}

#[tokio::test]
async fn a_name_that_is_withdrawn_or_only_mentioned_is_not_offered() {
    let withdrawn =
        "The following deferred tools are no longer available (their MCP server disconnected):\n";
    let cases = [
        (
            "ToolSearch",
            vec![
                system(ANNOUNCEMENT),
                system(&format!("{withdrawn}mcp__calc__add")),
            ],
        ),
        (
            "ToolSearch",
            vec![
                system(ANNOUNCEMENT),
                system(&format!("{withdrawn}mcp__calc__* (3)")),
            ],
        ),
        ("ToolSearch", vec![user("mcp__calc__add")]),
        ("Bash", vec![system(ANNOUNCEMENT)]),
    ];
    for (own_tool, messages) in cases {
        let bench = Bench::with(CALL_ADD, CLAUDE, "false");
        let mut body = greeting(ANTHROPIC, &[(own_tool, object())]);
        append(&mut body["messages"], messages);
        bench.post(ANTHROPIC, &body).await;
        assert_eq!(bench.last_request().offer("calc", "add"), None);
        assert!(bench.model.failure().unwrap().contains("does not offer"));
    }
}

#[tokio::test]
async fn a_tool_that_may_not_be_called_is_not_offered() {
    for (choice, offered) in [("auto", true), ("none", false)] {
        let bench = Bench::new("[say: a]");
        let mut body = greeting(ANTHROPIC, &[("mcp__calc__add", object())]);
        body["tool_choice"] = json!({ "type": choice });
        bench.post(ANTHROPIC, &body).await;
        assert_eq!(bench.last_request().offer("calc", "add").is_some(), offered);
    }
}

#[tokio::test]
async fn a_withdrawn_tool_is_not_offered_though_still_declared() {
    let bench = Bench::with("[say: a]", CLAUDE, "false");
    let mut body = greeting(
        ANTHROPIC,
        &[("ToolSearch", object()), ("mcp__calc__add", object())],
    );
    for (news, offered) in [("no longer available", false), ("available again", true)] {
        append(
            &mut body["messages"],
            [system(&format!(
                "The following deferred tools are {news}:\nmcp__calc__add"
            ))],
        );
        bench.post(ANTHROPIC, &body).await;
        assert_eq!(bench.last_request().offer("calc", "add").is_some(), offered);
    }
}

#[tokio::test]
async fn a_list_in_the_system_prompt_is_read_without_its_descriptions() {
    let prompt = "## Deferred Tools\n\nCall `tool_search` (e.g. `select:mcp__calc__example`).\n\n> A note.\n\n\
        - \"mcp__calc__add\": \"Like mcp__calc__sum\"\n- \"mcp__calc__a.b\": \"\"";
    let bench = Bench::with("[say: a]", QWEN, "false");
    let mut body = greeting(CHAT, &[("tool_search", object())]);
    append(&mut body["messages"], [system(prompt)]);
    bench.post(CHAT, &body).await;
    assert_eq!(
        bench.last_request().offered_names(),
        ["tool_search", "mcp__calc__add", "mcp__calc__a.b"]
    );
}

#[tokio::test]
async fn names_can_be_withdrawn_in_a_line_or_by_a_whole_new_list() {
    let rules = r"tool_search: { tool: find, arguments: {}, listed_after: 'Deferred:', withdrawn_after: 'Gone: \[(?<names>.*)\]', reset_by: 'All tools' }";
    let bench = Bench::with("[say: a, say: b, say: c]", rules, "false");
    let mut body = greeting(CHAT, &[("find", object())]);
    for (news, offered) in [
        ("All tools\nDeferred:\na\nb\nc_1\nc_2", "find a b c_1 c_2"),
        ("Gone: [\"a\", \"c_*\"]\nDeferred:\nd", "find b d"),
        ("All tools\nDeferred:\ne", "find e"),
    ] {
        append(&mut body["messages"], [user(news)]);
        bench.post(CHAT, &body).await;
        assert_eq!(bench.last_request().offered_names().join(" "), offered);
    }
}

/// Sends a Responses request, and appends the first item of the reply and the client's `output`.
async fn respond(bench: &Bench, body: &mut Value, mut output: Value) -> Value {
    let item = bench.post(RESPONSES, body).await.json()["output"][0].take();
    output["call_id"] = item["call_id"].clone();
    append(&mut body["input"], [item.clone(), output]);
    item
}

fn search_output(tool: &str) -> Value {
    let tools = json!([{ "type": "function", "name": tool, "parameters": object() }]);
    json!({ "type": "tool_search_output", "tools": [{ "type": "namespace", "name": "mcp__calc", "tools": tools }] })
}

fn hiding_names() -> Value {
    json!({ "input": [user("hi")], "tools": [{ "type": "tool_search", "execution": "client" }] })
}

#[tokio::test]
async fn a_hidden_tool_is_searched_for_once() {
    for (found, expected) in [
        ("add", json!(["mcp__calc", "add"])),
        ("add_many", json!([null, null])),
    ] {
        let (bench, mut body) = (Bench::with(CALL_ADD, CODEX, "true"), hiding_names());
        assert_eq!(
            respond(&bench, &mut body, search_output(found)).await["type"],
            "tool_search_call"
        );
        let call = respond(&bench, &mut body, json!({})).await;
        assert_eq!(json!([call["namespace"], call["name"]]), expected);
        assert_eq!(bench.model.failure().is_some(), found != "add");
    }
}

#[tokio::test]
async fn a_probe_proves_an_offer_without_a_turn() {
    let (bench, mut body) = (Bench::with("[say: Hello]", CODEX, "false"), hiding_names());
    bench.model.probe("calc", "add");
    bench.model.probe("calc", "absent");
    respond(&bench, &mut body, search_output("add")).await;
    assert_eq!(bench.last_request().offer("calc", "add"), None);
    assert_eq!(
        respond(&bench, &mut body, json!({})).await["content"][0]["text"],
        "Hello"
    );
    assert!(bench.last_request().offer("calc", "add").unwrap().deferred);
    assert_eq!(bench.last_request().offer("calc", "absent"), None);
    bench.assert_played_out();
}

#[tokio::test]
async fn code_mode_lists_the_tools_and_calls_through_code() {
    let bench = Bench::with(CALL_ADD, CODEX, "false");
    let tools =
        json!({ "type": "additional_tools", "tools": [{ "type": "custom", "name": "exec" }] });
    let mut body = json!({ "input": [tools, user("hi")] });
    let printed = |text: &str| json!({ "type": "custom_tool_call_output", "output": text });
    respond(
        &bench,
        &mut body,
        printed("Output:\n[\"shell\",\"mcp__calc__add\"]"),
    )
    .await;
    let call = respond(&bench, &mut body, printed("five")).await;
    assert_eq!(
        [&call["type"], &call["input"]],
        [
            "custom_tool_call",
            r#"text(await tools.mcp__calc__add({"a":2}))"#
        ]
    );
    assert!(bench.last_request().offer("calc", "add").is_some());
    bench.assert_played_out();

    append(&mut body["input"], [user("again")]);
    bench.post(RESPONSES, &body).await;
    assert_eq!(
        bench.last_request().offer("calc", "add"),
        None,
        "the listing is stale"
    );
}

#[tokio::test]
async fn an_errand_calls_its_tool_and_leaves_no_trace_in_the_script() {
    let bench = Bench::with("[say: Main]", r"errand: '^Sign in with (\S+)$'", "false");
    let mut body = greeting(CHAT, &[("log_in", object())]);
    let ask =
        async |body: &Value| bench.post(CHAT, body).await.json()["choices"][0]["message"].take();

    body["messages"] = json!([user("Sign in with nothing")]);
    assert_eq!(
        ask(&body).await["content"],
        "Errand impossible: no such tool"
    );

    body["messages"] = json!([user("Sign in with log_in"), user("<note>today</note>")]);
    let call = ask(&body).await;
    assert_eq!(call["tool_calls"][0]["function"]["name"], "log_in");
    append(&mut body["messages"], [call.clone(), result(&call, "in")]);
    let end = ask(&body).await;
    assert_eq!(end["content"], "Errand over");
    assert_eq!(
        bench.last_request().kind,
        RequestKind::Side("errand".into())
    );

    append(&mut body["messages"], [end, user("hi")]);
    assert_eq!(ask(&body).await["content"], "Main");
    let request = bench.last_request();
    assert_eq!(request.new_user_texts, ["hi"]);
    assert!(request.new_tool_results.is_empty() && request.stray_tool_results.is_empty());
}
