use mcp_rig::mcp::Tool;
use mcp_rig::{McpExpectation, ModelExpectation, Result, ServerSpec, Turn, json};

use crate::{assert_fails, with_calc};

fn round_trip() -> [Turn; 2] {
    [
        Turn::call("calc", "add", json!({ "a": 2 })),
        Turn::say("Finished"),
    ]
}

#[tokio::test]
async fn each_model_expectation_can_hold_and_fail() -> Result {
    let other = ServerSpec::default().tool(Tool::new("add_many"));
    let mut rig = with_calc()
        .server("other", other)
        .model(round_trip())
        .launch()
        .await?;
    rig.prompt("add them").await?;
    let offers =
        |key: &str, value| json!({ "offers": { "server": "calc", "tool": "add", key: value } });
    for (holds, fails, cause) in [
        (
            offers("tool", json!("add")),
            offers("server", json!("other")),
            "it offers only",
        ),
        (
            offers("description", json!("adds up")),
            offers("description", json!("subtracts")),
            "the description is",
        ),
        (
            offers("schema", json!({ "type": "object" })),
            offers("schema", json!({ "required": ["a"] })),
            "schema.required is missing",
        ),
        (
            json!({ "omits": { "server": "other", "tool": "add" } }),
            json!({ "omits": { "server": "calc", "tool": "add" } }),
            "it offers `add`",
        ),
        (
            json!({ "tool_result": "sum is 5" }),
            json!({ "tool_result": "sum is 6" }),
            "lacks that text",
        ),
        (
            json!({ "tool_result": { "call": 1 } }),
            json!({ "tool_result": { "call": 2 } }),
            "does not answer call 2",
        ),
        (
            json!({ "tool_result": { "without": "6" } }),
            json!({ "tool_result": { "without": "5" } }),
            "has \"5\" in it",
        ),
        (
            json!({ "tool_result": { "max_bytes": 99 } }),
            json!({ "tool_result": { "max_bytes": 3 } }),
            "bytes",
        ),
        (
            json!({ "tool_result": { "image": false } }),
            json!({ "tool_result": { "is_error": true } }),
            "not marked as an error",
        ),
        (
            json!({ "user_text": "add them" }),
            json!({ "user_text": "sum is 5" }),
            "its new user text",
        ),
        (
            json!({ "request": { "stream": true } }),
            json!({ "request": { "model": "other" } }),
            "request.model is",
        ),
        (
            json!({ "headers": { "Authorization": "Bearer dummy" } }),
            json!({ "headers": { "x-no": "1" } }),
            "is missing",
        ),
        (
            json!({ "refused": false }),
            json!({ "refused": true }),
            "would accept it",
        ),
    ] {
        rig.expect_model(ModelExpectation::from_json(holds)?)
            .await?;
        let error = assert_fails(
            rig.expect_model(ModelExpectation::from_json(fails)?).await,
            cause,
        );
        assert!(!error.message().contains("timed out"), "{error}");
    }
    rig.finish().await
}

#[tokio::test]
async fn a_result_counts_only_in_the_turn_that_first_brings_it() -> Result {
    let mut rig = with_calc()
        .model(round_trip())
        .model([Turn::say("Again")])
        .launch()
        .await?;
    rig.prompt("first").await?;
    rig.expect_model(ModelExpectation::tool_result("sum is 5"))
        .await?;
    rig.prompt("second").await?;
    assert_fails(
        rig.expect_model(ModelExpectation::tool_result("sum is 5"))
            .await,
        "no tool result",
    );
    assert_fails(
        rig.expect_model(ModelExpectation::user_text("first")).await,
        "the turn ended",
    );
    Ok(())
}

#[tokio::test]
async fn a_script_that_is_too_short_fails_even_after_the_last_step() -> Result {
    let mut rig = with_calc()
        .model([Turn::call("calc", "add", json!({}))])
        .launch()
        .await?;
    let outcome = match rig.prompt("add them").await {
        Ok(()) => rig.finish().await,
        failed => failed,
    };
    assert_fails(outcome, "no turn left");
    Ok(())
}

#[tokio::test]
async fn a_call_of_a_tool_that_is_not_offered_fails() -> Result {
    let mut rig = with_calc()
        .model([Turn::call("calc", "subtract", json!({}))])
        .launch()
        .await?;
    assert_fails(
        rig.prompt("subtract")
            .await
            .and(rig.expect_text("never").await),
        "calc__add",
    );
    Ok(())
}

#[tokio::test]
async fn an_absence_waits_for_the_end_of_the_turn() -> Result {
    let [call, say] = round_trip();
    let slow = call.delayed(std::time::Duration::from_millis(500));
    let mut rig = with_calc().model([slow, say]).launch().await?;
    rig.prompt("add them").await?;
    let no_call = McpExpectation::from_json(json!({ "method": "tools/call", "absent": true }))?;
    assert_fails(rig.expect_mcp(no_call).await, "there were 1");
    assert_fails(rig.expect_no_text("Finished").await, "should not be");
    Ok(())
}

#[tokio::test]
async fn a_prompt_that_was_typed_by_hand_is_waited_for_too() -> Result {
    let mut rig = with_calc().model(round_trip()).launch().await?;
    rig.type_text("add them\r").await?;
    let no_call = McpExpectation::from_json(json!({ "method": "tools/call", "absent": true }))?;
    assert_fails(rig.expect_mcp(no_call).await, "there were 1");
    rig.expect_model(ModelExpectation::tool_result("um is 5"))
        .await?;
    assert!(rig.warnings()[0].contains("inside a longer word"));
    Ok(())
}

#[tokio::test]
async fn a_held_reply_comes_when_it_is_released() -> Result {
    let mut rig = with_calc()
        .model([Turn::say("At last").held()])
        .launch()
        .await?;
    rig.prompt("hello").await?;
    let soon = mcp_rig::Text::new("At last").wait(std::time::Duration::from_millis(200));
    assert_fails(rig.expect_text(soon).await, "timed out");
    rig.release_model()?;
    rig.expect_text("At last").await?;
    rig.finish().await
}

/// With these actions in place of the reference client's own.
async fn with_actions(actions: &str) -> Result<mcp_rig::TestRig> {
    let folder = tempfile::tempdir().unwrap();
    let base = std::path::absolute("profiles/reference.yaml").unwrap();
    let profile = format!(
        "extends: {}\nprogram: {}\nactions: {actions}",
        base.display(),
        env!("CARGO_BIN_EXE_reference-client")
    );
    std::fs::write(folder.path().join("clumsy.yaml"), profile).unwrap();
    let builder = with_calc().client(mcp_rig::Profile::load(folder.path().join("clumsy.yaml"))?);
    builder
        .ask_approval()
        .model(round_trip())
        .wait(std::time::Duration::from_secs(4))
        .launch()
        .await
}

#[tokio::test]
async fn an_action_that_has_no_effect_fails() {
    let prompt = async {
        with_actions("{ prompt: [{ paste: '{{text}}' }] }")
            .await?
            .prompt("hello")
            .await
    };
    let answer = async |action: &str| {
        let mut rig = with_actions(&format!(
            "{{ {action}: [{{ wait: {{ title: asking }} }}, {{ press: left }}] }}"
        ))
        .await?;
        rig.prompt("add them").await?;
        rig.perform(action).await
    };
    let (prompt, approve, deny) = tokio::join!(prompt, answer("approve"), answer("deny"));
    assert_fails(prompt, "the prompt to reach the model");
    assert_fails(approve, "the approved call to reach a server");
    assert_fails(deny, "the denial to reach the model");
}

#[tokio::test]
async fn a_tool_that_the_client_loses_is_traced_to_the_servers_side() -> Result {
    let odd =
        Tool::new("any").input_schema(json!({ "type": "object", "properties": { "a": true } }));
    let builder = with_calc()
        .server("odd", ServerSpec::default().tool(odd))
        .env("REFERENCE_CLIENT_BUG", "boolean-schema-hides-server");
    let mut rig = builder.model([Turn::say("Hello")]).launch().await?;
    rig.prompt("greet me").await?;
    assert_fails(
        rig.expect_model(ModelExpectation::offers("odd", "any"))
            .await,
        "the client did not pass it on",
    );
    Ok(())
}
