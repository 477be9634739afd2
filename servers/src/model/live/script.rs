//! What a live model said, kept as the turns of a script.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::model::reply::Reply;
use crate::model::turn::Call;
use crate::model::{ClientRules, Request, ToolCall, Turn};

/// Ends a replay whose live exchange had no end.
const CUT_SHORT: &str = "[mcp-rig: the live exchange ended here]";

#[derive(Default)]
pub(in crate::model) struct Transcript {
    /// By the id of the main request, so that the reply to a retry replaces the first.
    turns: BTreeMap<u64, Turn>,
    /// The latest main request that was sent on.
    latest: Option<u64>,
}

impl Transcript {
    pub fn begin(&mut self, main_request: u64) {
        self.latest = Some(main_request);
    }

    pub fn add(
        &mut self,
        main_request: u64,
        request: &Request,
        reply: &Reply,
        rules: &ClientRules,
    ) {
        let calls = reply
            .calls
            .iter()
            .filter_map(|call| scripted(call, request, rules));
        let turn = Turn {
            text: reply.text.clone(),
            calls: calls.collect(),
            ..Turn::default()
        };
        // With none of its calls left it would end the replay's turn.
        match turn.calls.is_empty() && !reply.calls.is_empty() {
            true => self.turns.remove(&main_request),
            false => self.turns.insert(main_request, turn),
        };
    }

    pub fn turns(&self) -> Vec<Turn> {
        let is_cut_short = self.latest.is_some_and(|latest| {
            self.turns
                .get(&latest)
                .is_none_or(|turn| !turn.calls.is_empty())
        });
        let ending = is_cut_short.then(|| Turn::say(CUT_SHORT).optional());
        self.turns.values().cloned().chain(ending).collect()
    }
}

/// `None` for a tool search, which a replay makes by itself, and for a tool that the model made up.
fn scripted(call: &ToolCall, request: &Request, rules: &ClientRules) -> Option<Call> {
    if rules
        .tool_search
        .as_ref()
        .is_some_and(|search| search.tool == call.name)
    {
        return None;
    }
    let dispatched = rules.dispatcher().and_then(|it| it.unwrap(call));
    let (name, arguments) = dispatched.unwrap_or((&call.name, &call.arguments));
    let offered = request.find(None, name)?;
    let (server, tool) = match request.resolver.owner(offered) {
        Some((server, tool)) => (Some(server.to_owned()), tool.to_owned()),
        None => (None, name.to_owned()),
    };
    let arguments = match arguments {
        map if map.is_object() => map.clone(),
        Value::Null => json!({}),
        text => json!({ "input": text }),
    };
    Some(Call {
        server,
        tool,
        arguments,
        force: false,
    })
}
