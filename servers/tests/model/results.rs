//! Which results answer the model's calls, and what is new after a launch.

use mcp_rig_servers::model::RequestKind;
use serde_json::json;

use crate::support::*;

const GIVEN: Option<&str> = Some("call_rig0001");

/// Whether a result answers the model's call of `read`, after the client's own record of a call.
async fn answers(path: &str, call: (Option<&str>, &str), result: (Option<&str>, &str)) -> bool {
    let bench = Bench::new("[call: {tool: read}, say: Done]");
    bench
        .post(path, &greeting(path, &[("read", object())]))
        .await;
    let messages = [
        call_message(path, call.0, call.1),
        result_message(path, result.0, result.1),
    ];
    bench.post(path, &history(path, &messages)).await;
    let request = bench.last_request();
    assert_eq!(
        request.new_tool_results.len() + request.stray_tool_results.len(),
        1
    );
    for result in &request.new_tool_results {
        assert_eq!(result.call_number, Some(1), "{path}");
    }
    request.stray_tool_results.is_empty()
}

#[tokio::test]
async fn a_result_answers_its_call_by_id() {
    for path in APIS {
        let (own, none) = ((Some("own"), "read"), (None, "read"));
        assert!(
            answers(path, (GIVEN, "read"), (GIVEN, "read")).await,
            "{path}"
        );
        assert!(answers(path, own, own).await, "{path}");
        assert!(!answers(path, (GIVEN, "read"), own).await, "{path}");
        assert!(
            !answers(path, (Some("own"), "write"), (Some("own"), "write")).await,
            "{path}"
        );
        assert_eq!(
            answers(path, (GIVEN, "read"), none).await,
            [GEMINI, OLLAMA].contains(&path),
            "{path}"
        );
        assert!(!answers(path, none, (None, "write")).await, "{path}");
    }
}

#[tokio::test]
async fn after_a_launch_a_repeat_is_new_and_a_resumed_history_is_not() {
    let bench = Bench::new("[say: a, call: {tool: shell}, say: c, say: d, say: e]");
    bench.chat(&[user("hi")]).await;
    bench.model.note_launch();
    let called = bench.chat(&[user("hi")]).await;
    let request = bench.last_request();
    assert_eq!(
        (request.kind, request.new_user_texts),
        (RequestKind::Main, vec!["hi".to_owned()])
    );
    let mut first = vec![user("hi"), called.clone(), result(&called, "five")];
    let said = bench.chat(&first).await;
    first.extend([said, user("more")]);

    bench.model.note_launch();
    bench.chat(&[user("another conversation")]).await;
    bench.model.note_launch();
    assert_eq!(bench.chat(&first).await["content"], "e");
    let request = bench.last_request();
    assert_eq!(
        (request.new_user_texts, request.new_tool_results),
        (vec!["more".to_owned()], vec![])
    );
}

#[tokio::test]
async fn a_request_that_cannot_be_read_leaves_a_gap() {
    let bench = Bench::new("[]");
    bench.post(CHAT, &json!({ "messages": "secret" })).await;
    assert_eq!(json!(bench.journal.entries()[0])["lost"], "model_request");
}
