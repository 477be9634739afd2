//! What became of a call's arguments on their way to the server, and of its result on the way to the model.

use mcp_rig_servers::model::{Request, ToolResult};
use serde_json::Value;

use super::offers::refusal;
use super::report::{Cost, Fate, Finding, Kind, Part, below, brief};
use super::text::{Received, is_same, leaves};
use crate::error::shortened;

/// Of structured content, spread evenly. Each is a search of the whole result.
const MOST_VALUES: usize = 1_000;
const AS_STRING: &str = "send a number over 2^53 as a string";
const AS_TEXT: &str = "say in a text block what the model needs of it";

pub(super) fn compare_arguments(sent: &Value, got: &Value) -> Vec<Finding> {
    let (mut findings, mut open) = (Vec::new(), vec![(String::new(), Some(sent), Some(got))]);
    while let Some((pointer, sent, got)) = open.pop() {
        let (kind, text, fix) =
            match (sent, got) {
                (Some(Value::Object(sent)), Some(Value::Object(got))) => {
                    let keys = sent
                        .keys()
                        .chain(got.keys().filter(|key| !sent.contains_key(*key)));
                    open.extend(
                        keys.rev()
                            .map(|key| (below(&pointer, key), sent.get(key), got.get(key))),
                    );
                    continue;
                }
                (Some(Value::Array(sent)), Some(Value::Array(got))) if sent.len() == got.len() => {
                    let pairs = sent.iter().zip(got).enumerate().rev();
                    open.extend(pairs.map(|(index, (sent, got))| {
                        (below(&pointer, index), Some(sent), Some(got))
                    }));
                    continue;
                }
                // A call without arguments need not have the key.
                (Some(Value::Object(sent)), Some(Value::Null))
                    if pointer.is_empty() && sent.is_empty() =>
                {
                    continue;
                }
                (Some(sent), Some(got)) if is_same(sent, got) => continue,
                (Some(sent), Some(got)) => {
                    let fix = if sent.is_number() && got.is_number() {
                        AS_STRING
                    } else {
                        "accept both forms"
                    };
                    (
                        Kind::Changed,
                        format!("{} became {}", brief(sent), brief(got)),
                        fix,
                    )
                }
                (Some(_), None) => (
                    Kind::Lost,
                    "the server does not get it".into(),
                    "declare it in the schema, and do not rely on null",
                ),
                (None, _) => (Kind::Added, "the client adds this".into(), ""),
            };
        findings.push(Finding::new(kind, Part::Arguments, text, fix).at(pointer));
    }
    findings
}

pub(super) fn compare_reply(
    reply: &Value,
    request: &Request,
    at_model: &ToolResult,
) -> Vec<Finding> {
    let got = Received::of(
        &[
            std::slice::from_ref(&at_model.text),
            &request.new_user_texts,
        ]
        .concat()
        .join("\n"),
    );
    let lost = |text: &str, fix: &str| Finding::new(Kind::Lost, Part::Result, text, fix);
    let of_text = |text: &str| {
        let kept = got.kept_of(text);
        match kept.fate() {
            Fate::Whole => None,
            Fate::Cut => Some(kept.cut(
                Part::Result,
                "return less at once: take a limit, or give pages",
            )),
            Fate::Absent => Some(lost(
                &format!(
                    "the model gets {} in its place",
                    brief(&at_model.text.as_str().into())
                ),
                "put what matters into one text block, and into the structured content if there is any",
            )),
        }
    };
    let Some(result) = reply.get("result") else {
        return Vec::from_iter(
            reply["error"]["message"]
                .as_str()
                .and_then(of_text)
                .map(|it| it.at("/error/message")),
        );
    };
    if result["isError"] != true && at_model.is_error == Some(true) {
        let text = format!(
            "the client turns the result into an error: {}",
            shortened(&at_model.text, 500)
        );
        return vec![Finding::new(
            Kind::Broken,
            Part::Result,
            text,
            "avoid what the error names",
        )];
    }
    let (structured, mut findings, mut is_mirrored) =
        (result.get("structuredContent"), Vec::new(), false);
    let mut images = at_model.images.iter();
    for (index, block) in result["content"]
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
    {
        let text = block["text"]
            .as_str()
            .or(block["resource"]["text"].as_str());
        let data = block["data"]
            .as_str()
            .or(block["resource"]["blob"].as_str());
        let kind = block["type"].as_str().unwrap_or("unknown");
        let finding = match (text, data) {
            (Some(text), _) => {
                let json = serde_json::from_str::<Value>(text).ok();
                let mirrors = json
                    .zip(structured)
                    .is_some_and(|(json, structured)| is_same(&json, structured));
                is_mirrored |= mirrors
                    && got.kept_of(text).fate() != Fate::Absent
                    && !got.has_text(text)
                    && text.len() > at_model.text.len();
                // The structured content may stand in for its copy.
                of_text(text).filter(|_| !mirrors || is_mirrored)
            }
            (_, Some(data)) if at_model.images.iter().any(|it| it.data == data) => {
                images.next().and(None)
            }
            (_, Some(data)) if got.has_text(data) => Some(Finding::new(
                Kind::Changed,
                Part::Result,
                format!("the {kind} block reaches the model as base64 text"),
                AS_TEXT,
            )),
            (_, Some(data)) if Received::of_body(&request.body).has_text(data) => None,
            _ if kind == "image" && images.next().is_some() => Some(Finding::new(
                Kind::Moved,
                Part::Result,
                "the image is encoded anew",
                "",
            )),
            _ if block["uri"].as_str().is_some_and(|uri| got.has_text(uri)) => None,
            _ => Some(lost(
                &format!("the model does not get this {kind} block"),
                AS_TEXT,
            )),
        };
        findings.extend(finding.map(|it| it.at(below("/content", index))));
    }
    // A cut copy has been reported already.
    findings.extend(
        structured
            .filter(|_| !is_mirrored)
            .into_iter()
            .flat_map(|it| compare_structured(it, &got)),
    );
    if result["isError"] == true && at_model.is_error == Some(false) {
        findings.push(
            lost(
                "the model is not told that it is an error",
                "begin the text with the word Error",
            )
            .at("/isError"),
        );
    }
    findings
}

fn compare_structured(content: &Value, got: &Received) -> Vec<Finding> {
    let all = leaves(content, "/structuredContent".into());
    let sample: Vec<_> = all
        .iter()
        .step_by(all.len().div_ceil(MOST_VALUES).max(1))
        .filter(|(_, it)| !it.is_null())
        .collect();
    let is_rounded = |leaf: &Value| leaf.as_f64().is_some_and(|it| got.has(&it.into()));
    let (rounded, missing): (Vec<_>, Vec<_>) = sample
        .iter()
        .filter(|(_, leaf)| !got.has(leaf))
        .partition(|(_, leaf)| is_rounded(leaf));
    let changed = rounded.iter().map(|&&&(ref pointer, leaf)| {
        let text = format!("{leaf} became {}", leaf.as_f64().unwrap_or_default());
        Finding::new(Kind::Changed, Part::Result, text, AS_STRING).at(pointer)
    });
    let lost = missing.first().map(|first: &&&(String, &Value)| {
        let text = match missing.len() == sample.len() {
            true => "the model does not get it".into(),
            false => format!("the model does not get all of it, such as {}", first.0),
        };
        Finding::new(
            Kind::Lost,
            Part::Result,
            text,
            "repeat it as JSON in a text block",
        )
        .at("/structuredContent")
    });
    changed.chain(lost).collect()
}

/// What the provider would object to because of the result, such as its image.
pub(super) fn refusals(before: Option<&Request>, after: &Request) -> Vec<Finding> {
    let known: Vec<_> = before
        .iter()
        .flat_map(|it| it.objections())
        .map(|it| it.rule)
        .collect();
    let new = after
        .objections()
        .into_iter()
        .filter(|it| it.tool.is_none() && !known.contains(&it.rule));
    new.map(|it| Finding {
        part: Part::Result,
        ..refusal(&it, Cost::Tool)
    })
    .collect()
}
