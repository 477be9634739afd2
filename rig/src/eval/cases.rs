//! The two cases of a question: the one that asks it, and the one that replays the exchange.

use serde_json::{Value, json};

use super::file::{Evaluation, Question};
use super::score::Scored;
use crate::case::Stage;
use crate::yaml::write::section;

/// The step of a live case that waits for the answer and judges it.
pub(super) fn answer_step(evaluation: &Evaluation) -> Stage {
    Stage::Step(awaited_servers(evaluation).count() + 1)
}

/// Each has a step before the prompt, since a server that never came up says nothing of the model.
pub(super) fn awaited_servers(evaluation: &Evaluation) -> impl Iterator<Item = &String> {
    let servers = evaluation.servers.iter();
    servers
        .filter(|(_, spec)| spec["ready"] != false)
        .map(|(name, _)| name)
}

pub(super) fn live(evaluation: &Evaluation, question: &Question) -> String {
    let mut expectation = question.expectation();
    let limit = evaluation.time_for(question);
    expectation["wait"] = humantime::format_duration(limit).to_string().into();
    let model = section("live", &evaluation.live);
    case(
        evaluation,
        question,
        &model,
        [json!({ "expect_model": expectation })],
    )
}

/// It passes if the client makes the same calls again, whether or not the answer was right.
pub(super) fn replay(evaluation: &Evaluation, scored: &Scored, script: &str) -> String {
    let calls = scored.server_calls.iter().map(|(server, tool)| {
        json!({ "expect_mcp": { "server": server, "method": "tools/call", "params": { "name": tool } } })
    });
    let description = format!(
        "Question {} of {}, as the live model answered it ({}).",
        scored.index + 1,
        evaluation.name,
        scored.words()
    );
    let question = &evaluation.questions[scored.index];
    section("description", &description.into())
        + "wait: 2m\n"
        + &case(
            evaluation,
            question,
            script,
            calls.chain(["expect_idle".into()]),
        )
}

fn case(
    evaluation: &Evaluation,
    question: &Question,
    model: &str,
    checks: impl IntoIterator<Item = Value>,
) -> String {
    // At the start of a prompt, `/` or `!` would make it one of the client's commands.
    let prompt = format!(
        "Question: {}\n\n{}",
        question.question.trim(),
        evaluation.instructions
    );
    let has_answered = |server| json!({ "expect_mcp": { "server": server, "sent": { "result": {} }, "wait": "1s" } });
    let steps = awaited_servers(evaluation)
        .map(has_answered)
        .chain([json!({ "prompt": prompt.trim_end() })])
        .chain(checks)
        .collect();
    let mut text = section("servers", &evaluation.servers.clone().into());
    text.extend(
        evaluation
            .shared
            .iter()
            .map(|(name, value)| section(name, value)),
    );
    if !evaluation.passed_env.is_empty() {
        text += &section("requires", &json!({ "env": evaluation.passed_env }));
    }
    if evaluation.host_network {
        text += "network: host\n";
    }
    text + model + &section("steps", &steps)
}
