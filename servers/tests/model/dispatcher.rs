//! A client that has its deferred tools called through one of its own.

use mcp_rig_servers::Network;
use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::model::ScriptedModel;
use serde_json::{Value, json};

use crate::support::*;

const RULES: &str = "
tool_search:
  tool: search
  arguments: { query: '{name}' }
  listed_after: 'Reachable:'
  withdrawn_after: 'Gone:'
  dispatcher: { tool: invoke, name_key: target, arguments_key: input }";
const CALL_ADD: &str = "[call: {server: calc, tool: add, arguments: {a: 2}}, say: Done]";
const FOUND: &str =
    r#"<f>{"name":"mcp__calc__add","description":"Adds {a}.","parameters":{"type":"object"}}</f>"#;

fn first_request(own_tools: &[&str]) -> Value {
    let tools: Vec<_> = own_tools.iter().map(|name| (*name, object())).collect();
    let mut body = greeting(CHAT, &tools);
    let list = json!({ "role": "system", "content": "Reachable:\n- mcp__calc__add" });
    body["messages"].as_array_mut().unwrap().insert(0, list);
    body
}

/// Returns the name and arguments of the model's call, and appends it with `result`.
async fn answer(bench: &Bench, body: &mut Value, result: &str) -> (Value, Value) {
    let message = bench.post(CHAT, body).await.json()["choices"][0]["message"].take();
    let call = message["tool_calls"][0].clone();
    let result = json!({ "role": "tool", "tool_call_id": call["id"], "content": result });
    let messages = body["messages"].as_array_mut().unwrap();
    messages.extend([message, result]);
    let arguments = call["function"]["arguments"].as_str().unwrap();
    (call["function"]["name"].clone(), arguments.parse().unwrap())
}

#[tokio::test]
async fn a_tool_is_searched_for_and_then_called_through_it() {
    let bench = Bench::with(CALL_ADD, RULES, "true");
    let mut body = first_request(&["search", "invoke"]);
    assert_eq!(answer(&bench, &mut body, FOUND).await.0, "search");
    let offer = || bench.last_request().offer("calc", "add").unwrap();
    assert_eq!((offer().deferred, offer().schema), (true, None));

    let wrapped = json!({ "target": "mcp__calc__add", "input": { "a": 2 } });
    let call = answer(&bench, &mut body, "five").await;
    assert_eq!(call, (json!("invoke"), wrapped));
    assert_eq!(offer().schema, Some(json!({ "type": "object" })));
    assert_eq!(offer().description.unwrap(), "Adds {a}.");

    let messages = body["messages"].as_array_mut().unwrap();
    messages.push(user("<note>Gone:\n- mcp__calc__add\n</note>"));
    bench.post(CHAT, &body).await;
    assert_eq!(bench.last_request().new_tool_results[0].text, "five");
    assert_eq!(bench.last_request().offer("calc", "add"), None);
    bench.assert_played_out();
}

#[tokio::test]
async fn a_declared_tool_is_called_directly() {
    let bench = Bench::with(CALL_ADD, RULES, "true");
    let mut body = first_request(&["search", "invoke", "mcp__calc__add"]);
    let call = answer(&bench, &mut body, "five").await;
    assert_eq!(call, (json!("mcp__calc__add"), json!({ "a": 2 })));
}

#[tokio::test]
async fn a_live_models_call_is_kept_as_one_of_the_tool_itself() {
    let provider =
        Bench::new("[call: {tool: invoke, arguments: {target: mcp__calc__add, input: {a: 2}}}]");
    let live = format!(
        "{{ base_url: 'http://{}', key_env: CARGO_PKG_NAME }}",
        provider.address
    );
    let journal = Journal::new();
    let model =
        ScriptedModel::live(&yaml(&live), yaml(RULES), yaml("false"), journal.clone()).unwrap();
    let url = model.listen(&Network::host()).unwrap();
    let bench = Bench {
        model,
        journal,
        address: url.replace("http://", ""),
    };
    answer(&bench, &mut first_request(&["search", "invoke"]), "five").await;
    assert_eq!(
        bench.model.live_turns().unwrap()[0].to_json(),
        json!({ "call": { "tool": "mcp__calc__add", "arguments": { "a": 2 } } })
    );
}
